"""Sets of labelled points on a plane with equal scales, or along one axis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Ellipse, FancyArrowPatch
from numpy.typing import ArrayLike

from furtado_py._core.types import Floats, Indices
from furtado_py.errors import InputError, quoted
from furtado_py.plots._canvas import (
    MAX_LABELS,
    Style,
    add_legend,
    canvas,
    legend_width,
    set_ticks,
    set_titles,
    style,
    symbol,
    text_of,
)
from furtado_py.plots._labels import Labels, choose_labels
from furtado_py.plots._markers import add_markers, cloud_settings

JOIN = "_join"  # the label of a line through a set's points
_LARGEST_MASS_AREA = 11.0  # times that of an ordinary marker
_MAX_OBSTACLES = 30


@dataclass(frozen=True, eq=False)
class Points:
    """One set of points for :func:`point_map`, and how to draw it.

    Attributes
    ----------
    coordinates : DataFrame
        A row for each point, and one column or two.
    name : object
        The set's entry in the legend; None for no entry.
    color, marker : matplotlib colour and marker
        By default those of the set's place in a colour-blind-safe cycle.
    label_color : matplotlib colour
        By default a darker ``color``.
    hollow : bool
        Open markers, as supplementary points have.
    masses, shades : array_like
        From 0 to 1: the marker's share of the largest area, and its colour from white to full.
    labels : bool or array_like
        Whether to label the points, or a priority for each (NaN for no label). At most 100 are
        written: small sets come first, then high priorities, by default the distance from 0.
    symbols, arrows, lines : bool
        Draw markers; arrows from the origin; a line through the points in their order.
    stacked : bool
        Draw points that coincide as one translucent marker, its area proportional to their number.
    ellipses : DataFrame
        Columns ``x``, ``y``, ``width``, ``height`` and ``angle`` (degrees).

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> fp.plots.Points(pd.DataFrame({1: [0.2, -0.1]}, index=["a", "b"]), "Rows").name
    'Rows'
    """

    coordinates: pd.DataFrame
    name: object = None
    color: Any = None
    marker: str | None = None
    hollow: bool = False
    masses: ArrayLike | None = None
    shades: ArrayLike | None = None
    labels: bool | ArrayLike = True
    symbols: bool = True
    arrows: bool = False
    lines: bool = False
    stacked: bool = False
    ellipses: pd.DataFrame | None = None
    label_color: Any = None


def point_map(
    sets: Sequence[Points],
    titles: Sequence[str] = ("", ""),
    *,
    legend_title: object = None,
    limits: tuple[float, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw sets of points so that a unit has the same length on both axes.

    With one coordinate, each set gets a line of its own. Equal scales are what makes the
    distances of a map readable (Greenacre, *Correspondence Analysis in Practice*).

    Parameters
    ----------
    sets : sequence of Points
    titles : sequence of str
        The title of each axis.
    legend_title : object, optional
    limits : (float, float), optional
        The range of both axes. By default it holds the points, the ellipses and the origin.
    ax : Axes, optional

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> towns = pd.DataFrame([[0.2, 0.1], [-0.1, 0.3]], index=["Lavras", "Brno"])
    >>> ax = fp.plots.point_map([fp.plots.Points(towns)], ["East", "North"])
    >>> [text.get_text() for text in ax.texts], ax.get_aspect()
    (['Lavras', 'Brno'], 1.0)
    """
    looks = [_look(points, number) for number, points in enumerate(sets) if len(points.coordinates)]
    sets = _stack([points for points in sets if len(points.coordinates)])
    places = _places(sets)
    flat = sets[0].coordinates.shape[1] == 1
    chosen = choose_labels([_priorities(*each) for each in zip(sets, places, strict=True)])
    count = sum(map(len, chosen))
    entries = [
        (symbol(look, points.hollow), points.name)
        for points, look in zip(sets, looks, strict=True)
        if points.name is not None and len(sets) > 1
    ]
    width = 6.4 + 2.4 * max(count - 30, 0) / 70
    low, high = _range(sets, places) if limits is None else np.transpose([limits, limits])
    shape = float(np.clip((high - low)[1] / (high - low)[0], 0.55 + count / 400, 1.0))
    height = min(1.2 + 0.7 * len(sets) + count / 22, 10) if flat else 0.5 + (width - 0.8) * shape
    ax = canvas(ax, width + legend_width([name for _symbol, name in entries]), height)

    total = sum(map(len, places))
    radii = [_draw(ax, *each, total) for each in zip(sets, places, looks, chosen, strict=True)]
    guide: dict[str, Any] = {"color": "#BBBBBB", "linewidth": 0.8, "zorder": 0.5}
    ax.axvline(0, **guide)
    for y in range(0, -len(sets), -1) if flat else [0]:
        ax.axhline(y, **guide)
    if flat:
        ax.set(xlim=(low[0], high[0]), ylim=(0.3 - len(sets), 0.7))
        set_ticks(ax.yaxis, -np.arange(len(sets)), ["" if s.name is None else s.name for s in sets])
        ax.spines["left"].set_visible(False)
    else:
        _set_equal_scales(ax, low, high, shape)
        add_legend(ax, entries, legend_title)
    set_titles(ax, *titles[: 1 if flat else 2])
    if count:
        labels = Labels(
            ax,
            np.vstack([xy[rows] for xy, rows in zip(places, chosen, strict=True)]),
            [text_of(t) for s, i in zip(sets, chosen, strict=True) for t in s.coordinates.index[i]],
            [_ink(s, look) for s, look, i in zip(sets, looks, chosen, strict=True) for _row in i],
            np.concatenate([r[rows] for r, rows in zip(radii, chosen, strict=True)]),
            np.vstack(
                [_obstacles(*each) for each in zip(sets, places, radii, chosen, strict=True)]
            ),
        )
        if total > count + MAX_LABELS:
            labels.add_halo()
    return ax


def _stack(sets: list[Points]) -> list[Points]:
    """Keep the first of the points that coincide, with their number as its mass."""
    piles: dict[int, Any] = {}
    for i, points in enumerate(sets):
        if points.stacked and points.masses is None:
            xy = points.coordinates.to_numpy(dtype=float)
            grid = np.round(xy / (np.abs(xy).max() or 1.0), 9)
            pile = pd.factorize(grid @ [1, 1j][: xy.shape[1]], use_na_sentinel=False)[0]
            piles[i] = np.unique(pile, return_index=True, return_counts=True)[1:]
    largest: Any = max([_LARGEST_MASS_AREA, *(counts.max() for _first, counts in piles.values())])
    stacked = list(sets)
    for i, (first, counts) in piles.items():
        points, shown = sets[i], sets[i].coordinates.iloc[first]
        if points.labels is not False:
            pairs = zip(shown.index, counts, strict=True)
            shown.index = [f"{text_of(name)} (+{n - 1})" if n > 1 else name for name, n in pairs]
        own = {name: getattr(points, name) for name in ("labels", "shades")}
        own = {name: np.asarray(values)[first] for name, values in own.items() if np.ndim(values)}
        stacked[i] = replace(points, coordinates=shown, masses=counts / largest, **own)
    return stacked


def _look(points: Points, number: int) -> Style:
    usual = style(number)
    color = usual.color if points.color is None else points.color
    return Style(_rgb(color), points.marker or usual.marker)


def _rgb(color: Any) -> tuple[float, ...]:
    try:
        return to_rgb(color)
    except ValueError:
        raise InputError(f"{color!r} is not a colour.") from None


def _ink(points: Points, look: Style) -> tuple[float, ...]:
    if points.label_color is not None:
        return _rgb(points.label_color)
    return tuple(0.75 * part for part in look.color)


def _obstacles(points: Points, xy: Floats, radii: Floats, labelled: Indices) -> Floats:
    """Discs over a small set's unlabelled markers, and along its arrows."""
    if len(xy) > _MAX_OBSTACLES:
        return np.empty((0, 3))
    discs = [np.delete(np.column_stack([xy, radii]), labelled, axis=0)]
    if points.arrows and points.coordinates.shape[1] == 2:
        discs += [np.column_stack([xy * t, np.ones(len(xy))]) for t in np.arange(0.2, 1, 0.03)]
    return np.vstack(discs)


def _places(sets: Sequence[Points]) -> list[Floats]:
    if not sets:
        raise InputError("There are no points to draw.")
    widths = {points.coordinates.shape[1] for points in sets}
    if widths not in ({1}, {2}):
        raise InputError(f"A map takes one coordinate or two; got {quoted(sorted(widths))}.")
    places = []
    for line, points in enumerate(sets):
        xy = points.coordinates.to_numpy(dtype=float)
        if not (finite := np.isfinite(xy).all(axis=1)).all():
            raise InputError(f"No coordinates for {quoted(points.coordinates.index[~finite])}.")
        if widths == {1}:
            # Intervals on one line would hide each other, so they climb a stair.
            stair = (xy[:, 0].argsort().argsort() - (len(xy) - 1) / 2) * 0.7 / len(xy)
            xy = np.column_stack([xy, stair * (points.ellipses is not None) - line])
        places.append(xy)
    return places


def _priorities(points: Points, xy: Floats) -> Floats:
    if isinstance(points.labels, bool):
        return np.hypot(*xy.T) if points.labels else np.empty(0)
    return np.asarray(points.labels, dtype=float)


def _range(sets: Sequence[Points], places: Sequence[Floats]) -> tuple[Floats, Floats]:
    corners = [np.zeros((1, 2)), *places]
    for ellipses in (points.ellipses for points in sets if points.ellipses is not None):
        centres, reach = _ellipse_boxes(ellipses)
        corners += [centres - reach, centres + reach]
    every = np.vstack(corners)
    low, high = np.nanmin(every, axis=0), np.nanmax(every, axis=0)
    margin = 0.12 * ((high - low)[: sets[0].coordinates.shape[1]].max() or 1.0)
    return low - margin, high + margin


def _ellipse_boxes(ellipses: pd.DataFrame) -> tuple[Floats, Floats]:
    """The centre of each ellipse, and how far it reaches along each axis."""
    x, y, width, height, angle = ellipses[["x", "y", "width", "height", "angle"]].to_numpy(float).T
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    reach = [np.hypot(width * cos, height * sin), np.hypot(width * sin, height * cos)]
    return np.column_stack([x, y]), np.column_stack(reach) / 2


def _set_equal_scales(ax: Axes, low: Floats, high: Floats, shape: float) -> None:
    """Widen the shorter range, so that a lopsided map leaves room for its labels."""
    span = max((high - low)[0], (high - low)[1] / shape) * np.array([1.0, shape])
    low, high = (low + high - span) / 2, (low + high + span) / 2
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set_aspect("equal", adjustable="box")


def _draw(
    ax: Axes, points: Points, xy: Floats, look: Style, labelled: Indices, total: int
) -> Floats:
    """Draw one set, and return the radius of each marker."""
    stands_out = len(xy) <= max(total / 50, 30) and not points.stacked
    settings = cloud_settings(1 if stands_out else total)
    if points.masses is not None:
        masses = np.asarray(points.masses, dtype=float)
        settings["s"] = _LARGEST_MASS_AREA * settings["s"] * masses
        settings["s"] = np.maximum(settings["s"], 2.0 * points.stacked)
    shades = np.reshape(np.asarray(1.0 if points.shades is None else points.shades), (-1, 1))
    # An outline keeps the palest point visible.
    faces, edges = (1 - shades.clip(least, 1) * (1 - np.array(look.color)) for least in (0, 0.35))
    if points.stacked and not settings["rasterized"]:
        # Outlines over a pale fill show each of the groups that share a place.
        faces = np.column_stack([faces, np.full(len(faces), 0.2)])
        settings |= {"alpha": None, "linewidths": 1.2}
    if points.hollow or points.shades is not None:
        settings["linewidths"] = 1.0
    if not points.symbols:
        settings["s"] = 2.0  # a dot still shows where a displaced label belongs
    if points.symbols or not points.arrows:
        colors = {"facecolors": "none" if points.hollow else faces, "edgecolors": edges}
        add_markers(ax, xy, total, marker=look.marker, **colors, **settings)
        if settings["rasterized"] and len(labelled):
            # A lone point of a crowd is too faint to carry a label.
            x, y = xy[labelled].T
            ax.scatter(x, y, s=10, color=look.color, marker=look.marker, zorder=3)
    if points.lines:
        ax.plot(*xy.T, color=look.color, linewidth=1, zorder=1, label=JOIN)
    if points.arrows:
        for (x, y), face in zip(xy, np.broadcast_to(faces, (len(xy), faces.shape[1])), strict=True):
            start = (0, 0 if points.coordinates.shape[1] == 2 else y)
            head: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 12, "shrinkB": 0}
            ax.add_artist(FancyArrowPatch(start, (x, y), fc=face, ec=look.color, shrinkA=0, **head))
    if points.ellipses is not None and points.coordinates.shape[1] == 1:
        reach = points.ellipses["width"].to_numpy() / 2
        ax.errorbar(xy[:, 0], xy[:, 1], xerr=reach, fmt="none", color=look.color, capsize=3)
    elif points.ellipses is not None:
        for e in points.ellipses.itertuples():
            tints = {"facecolor": (*look.color, 0.1), "edgecolor": (*look.color, 0.7)}
            ax.add_artist(Ellipse((e.x, e.y), e.width, e.height, angle=e.angle, **tints))
    return np.broadcast_to(np.sqrt(settings["s"]) / 2, len(xy))
