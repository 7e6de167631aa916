"""Sets of labelled points on a plane with equal scales, or along one axis."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Ellipse, Patch
from matplotlib.typing import ColorType

from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py.plots._canvas import (
    GRADIENT,
    MAX_LABELS,
    Sheet,
    Style,
    add_colorbar,
    add_legend,
    canvas,
    legend_width,
    set_ticks,
    set_titles,
    symbol,
)
from furtado_py.plots._layers import Layer, Points, layers_of, rgb
from furtado_py.plots._painting import add_labels, described, paint
from furtado_py.plots._regions import corners
from furtado_py.plots._tips import Tips

_FEW_LABELS = 15
_MOST_WIDENED = 1.6
_MARGIN = 0.055
_SHAPES = (0.45, 1.7)  # the least and the greatest height of a frame, over its width
_GUIDE: dict[str, Any] = {"color": "#CCCCCC", "linewidth": 0.8, "zorder": 0.5}


def point_map(
    sets: Sequence[Points],
    titles: Sequence[str] = ("", ""),
    *,
    legend_title: object = None,
    colorbar_title: object = "",
    gradient: Sequence[ColorType] = GRADIENT,
    limits: tuple[float, float] | None = None,
    ranked_together: bool = False,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw sets of points so that a unit has the same length on both axes.

    With one coordinate, each set or group gets a line of its own. Equal scales are what makes the
    distances of a map readable (Greenacre, *Correspondence Analysis in Practice*).

    Parameters
    ----------
    sets : sequence of Points
    titles : sequence of str
        The title of each axis.
    legend_title, colorbar_title : object, optional
    gradient : sequence of colours
        From the least of the sets' ``values`` to the greatest.
    limits : (float, float), optional
        The range of both axes. By default it holds the points, the ellipses and the origin.
    ranked_together : bool
        Compare the labels' priorities across the sets. By default small sets are labelled first.
    ax : Axes, optional

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> towns = pd.DataFrame([[0.2, 0.1], [-0.1, 0.3]], index=["Lavras", "Brno"])
    >>> ax = fp.plots.point_map([fp.plots.Points(towns)], ["East", "North"])
    >>> [text.get_text() for text in ax.texts], ax.get_aspect()
    (['Lavras', 'Brno'], 1.0)
    """
    _ = translator(lang)
    layers = layers_of(sets)
    flat = layers[0].points.coordinates.shape[1] == 1
    places = [_place(layer) for layer in layers]
    shapes = [[] if flat else _shapes(layer) for layer in layers]
    scale = _scale(layers, gradient)
    colors = [_colors(layer, scale) for layer in layers]
    priorities = [_priorities(*each) for each in zip(layers, places, strict=True)]
    count = min(sum(int((~np.isnan(own)).sum()) for own in priorities), MAX_LABELS)
    rows = [layer for layer in layers if not layer.is_centre]
    entries = [] if flat or len(rows) == 1 else _entries(rows)

    low, high = _range(layers, places, shapes) if limits is None else np.transpose([limits] * 2)
    shape = float(np.clip((high - low)[1] / (high - low)[0], *_SHAPES))
    width, height = _size(count, shape, len(rows) if flat else 0)
    beside = max(legend_width([name for _symbol, name in entries]), 1.1 if scale else 0)
    if count > _FEW_LABELS and isinstance(ax, Axes) and not isinstance(ax.figure, Sheet):
        # In the caller's Axes, width that a tall map would leave unused is room for its labels.
        cell = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
        shape = float(np.clip(cell.height / cell.width, shape / _MOST_WIDENED, shape))
    ax = canvas(ax, width + beside, height)

    total = sum(map(len, places))
    drawn = [paint(ax, *each, total) for each in zip(layers, places, colors, shapes, strict=True)]
    ax.axvline(0, **_GUIDE)
    for y in range(0, -len(rows), -1) if flat else [0]:
        ax.axhline(y, **_GUIDE)
    if flat:
        ax.set(xlim=(low[0], high[0]), ylim=(0.3 - len(rows), 0.7))
        names = ["" if layer.points.name is None else layer.points.name for layer in rows]
        set_ticks(ax.yaxis, -np.arange(len(rows)), names)
        ax.spines["left"].set_visible(False)
    else:
        _set_equal_scales(ax, low, high, shape)
    add_legend(ax, entries, legend_title)
    if scale:
        add_colorbar(ax, scale, colorbar_title)
    set_titles(ax, *titles[: 1 if flat else 2])
    if count:
        add_labels(ax, drawn, priorities, ranked_together, _)
    Tips(ax, [described(each, titles) for each in drawn])
    return ax


def _place(layer: Layer) -> Floats:
    xy = layer.points.coordinates.to_numpy(dtype=float)
    if xy.shape[1] == 2:
        return xy
    # Intervals on one line would hide each other, so they climb a stair.
    stair = (xy[:, 0].argsort().argsort() - (len(xy) - 1) / 2) * 0.7 / len(xy)
    return np.column_stack([xy, stair * (layer.points.ellipses is not None) - layer.line])


def _shapes(layer: Layer) -> list[Patch]:
    """Each point's ellipse, and the outline of them all."""
    shapes: list[Patch] = [] if layer.outline is None else [layer.outline]
    if layer.points.ellipses is not None:
        rows = layer.points.ellipses[["x", "y", "width", "height", "angle"]].to_numpy(float)
        shapes += [Ellipse((x, y), width, height, angle=a) for x, y, width, height, a in rows]
    return shapes


def _scale(layers: Sequence[Layer], gradient: Sequence[ColorType]) -> ScalarMappable | None:
    given = [np.asarray(own, float) for layer in layers if (own := layer.points.values) is not None]
    values = np.concatenate([np.empty(0), *given])
    values = values[np.isfinite(values)]
    if not len(values):
        return None
    low, high = values.min(), values.max()
    if high - low <= 1e-9 * abs(high):  # rounding noise must not get the whole range of colours
        low, high = min(low, 0), max(high, 0) if high else 1
    stops = [rgb(color) for color in gradient]
    colors = LinearSegmentedColormap.from_list("", stops if len(stops) > 1 else stops * 2)
    return ScalarMappable(Normalize(low, high), colors.with_extremes(bad="#999999"))


def _colors(layer: Layer, scale: ScalarMappable | None) -> Floats:
    """One colour, or one for each point."""
    points = layer.points
    if points.values is not None and scale is not None:
        return scale.to_rgba(np.asarray(points.values, dtype=float))[:, :3]
    if points.colors is not None:
        codes, distinct = pd.factorize(np.asarray(points.colors))
        return np.array([rgb(color) for color in distinct.tolist()]).reshape(-1, 3)[codes]
    return np.array([layer.color])


def _priorities(layer: Layer, xy: Floats) -> Floats:
    labels = layer.points.labels
    if np.ndim(labels):
        return np.asarray(labels, dtype=float)
    width = layer.points.coordinates.shape[1]
    return np.linalg.norm(xy[:, :width], axis=1) if labels else np.full(len(xy), np.nan)


def _entries(layers: Sequence[Layer]) -> list[tuple[Any, object]]:
    entries = []
    for layer in layers:
        points = layer.points
        if points.name is not None and points.legend:
            plain = points.values is None and points.colors is None
            sample = symbol(Style(layer.color if plain else "#555555", layer.marker), points.hollow)
            if points.arrows and not points.symbols:
                sample.set(marker="", linestyle="--" if points.hollow else "-")
            entries.append((sample, points.name))
    return entries


def _range(
    layers: Sequence[Layer], places: Sequence[Floats], shapes: Sequence[Sequence[Patch]]
) -> tuple[Floats, Floats]:
    extremes = [np.zeros((1, 2)), *places, *(corners(shape) for own in shapes for shape in own)]
    width = layers[0].points.coordinates.shape[1]
    for layer, xy in zip(layers, places, strict=True):
        if width == 1 and layer.points.ellipses is not None:
            reach = layer.points.ellipses[["width"]].to_numpy(float) / 2
            extremes += [xy - reach, xy + reach]
    every = np.vstack(extremes)
    low, high = np.nanmin(every, axis=0), np.nanmax(every, axis=0)
    margin = _MARGIN * ((high - low)[:width].max() or 1.0) * np.array([1.5, 1])
    return low - margin, high + margin


def _size(labels: int, shape: float, lines: int) -> tuple[float, float]:
    """The figure's inches, without its legend. It grows with the labels that it must hold."""
    area = float(np.interp(labels, (10, 45, 150), (24, 44, 56)))
    if lines:
        return 1.4 * area**0.5, min(1.2 + 0.7 * lines + labels / 22, 10)
    width = min((area / shape) ** 0.5, 10, 7.2 / shape)
    return width + 0.8, width * shape + 0.6


def _set_equal_scales(ax: Axes, low: Floats, high: Floats, shape: float) -> None:
    """Widen the shorter range, so that a lopsided map leaves room for its labels."""
    span = max((high - low)[0], (high - low)[1] / shape) * np.array([1.0, shape])
    low, high = (low + high - span) / 2, (low + high + span) / 2
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set_aspect("equal", adjustable="box")
