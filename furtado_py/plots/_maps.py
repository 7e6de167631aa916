"""The maps of correspondence analysis."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike

from furtado_py._core.correspondence.map_types import MAP_TYPES
from furtado_py._core.types import Floats
from furtado_py._display.language import Translate, translator
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_choice, check_count
from furtado_py.plots._canvas import DARK, style
from furtado_py.plots._categories import MAX_LISTED_VARIABLES
from furtado_py.plots._choices import AxisNumbers, axis_positions, axis_titles, both, largest
from furtado_py.plots._layers import Points, take
from furtado_py.plots._points import point_map
from furtado_py.plots._regions import Regions


@dataclass(frozen=True, eq=False)
class Cloud:
    """The rows or the columns of a correspondence analysis, for :func:`correspondence_map`.

    Attributes
    ----------
    standard : DataFrame
        Standard coordinates of the active points, a column for each axis.
    masses : array_like
    cos2, supplementary_cos2 : array_like
        Squared cosines, shaped as the coordinates. Needed only to shade or colour by them.
    supplementary : DataFrame
        Standard coordinates of the supplementary points.
    name : object
        What the legend calls these points.
    groups, supplementary_groups : array_like
        A label for each point. Each group gets its own colour and marker.
    look : (colour, marker)
        For points without groups.
    label_color, texts
        As in :class:`Points`.
    stacked, regions, weights
        As in :class:`Points`, for the active points. Stacked points are taken for individuals.
    ellipses : DataFrame
        On the axes drawn; see :class:`Points`. Shown where this side is drawn in principal
        coordinates.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> fp.plots.Cloud(pd.DataFrame({1: [1.0, -1.0]}), masses=[0.5, 0.5], name="Age").name
    'Age'
    """

    standard: pd.DataFrame
    masses: ArrayLike
    cos2: ArrayLike | None = None
    supplementary: pd.DataFrame | None = None
    name: object = None
    groups: VectorLike | None = None
    supplementary_groups: VectorLike | None = None
    look: tuple[ColorType, str] | None = None
    stacked: bool = False
    ellipses: pd.DataFrame | None = None
    label_color: ColorType | None = None
    supplementary_cos2: ArrayLike | None = None
    texts: Mapping[Hashable, str] | None = None
    regions: Regions | None = None
    weights: ArrayLike | None = None


class _SideOptions(NamedTuple):
    """The options of :func:`correspondence_map` for the rows, or for the columns."""

    what: str
    mass: bool
    contrib: str
    arrows: bool
    lines: bool
    labels: bool
    symbols: bool
    color: str | None
    top: int | None


def correspondence_map(
    rows: Cloud | None,
    columns: Cloud | None,
    singular_values: ArrayLike,
    percent: ArrayLike | None = None,
    *,
    axes: AxisNumbers = None,
    map: str = "symmetric",
    what: str | Sequence[str] = "all",
    mass: bool | Sequence[bool] = False,
    contrib: str | Sequence[str] = "none",
    arrows: bool | Sequence[bool] = False,
    lines: bool | Sequence[bool] = False,
    labels: bool | Sequence[bool] = True,
    symbols: bool | Sequence[bool] = True,
    color: str | Sequence[str | None] | None = None,
    top: int | Sequence[int | None] | None = None,
    legend_title: object = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw a map of rows and columns, in any of the eight scalings of R's ``plot.ca``.

    A point of mass m and standard coordinate φ is drawn at φ σᵃ mᵇ, where σ is the axis's
    singular value and (a, b) is in ``MAP_TYPES`` (Greenacre, *Correspondence Analysis in
    Practice*). Supplementary points have no mass, and are left out of a side with b > 0.

    Parameters
    ----------
    rows, columns : Cloud or None
    singular_values, percent : array_like
        For each axis. The percentages of inertia go in the axis titles.
    axes : int or pair of int
        Counted from 1. By default the first two, or the only one.
    map : str
        A key of ``MAP_TYPES``.
    what : {"all", "active", "passive", "none"}
        The points to draw. This option and the next eight take one value, or a pair for the
        rows and the columns.
    mass : bool
        Make the markers' areas proportional to the masses.
    contrib : {"none", "absolute", "relative"}
        Shade by the contribution to the inertia of the axes drawn, the largest in full colour;
        or by the squared cosine with them.
    arrows, lines, labels, symbols : bool
        As in :class:`Points`. Arrows take the place of markers, unless those show mass.
    color : {"cos2", "contribution"}, optional
        Colour by the squared cosine with the axes drawn, or the contribution to their inertia.
    top : int, optional
        Draw only so many points: those that contribute most, or, of the supplementary ones, those
        farthest from the centre.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> ages = fp.plots.Cloud(pd.DataFrame({1: [1.0, -1.0]}, index=["young", "old"]), [0.5, 0.5])
    >>> ax = fp.plots.correspondence_map(ages, None, [0.2], [100])
    >>> ax.get_xlabel(), ax.collections[0].get_offsets()[:, 0].tolist()
    ('Axis 1 (100.0%)', [0.2, -0.2])
    """
    _ = translator(lang)
    check_choice("map", map, MAP_TYPES)
    clouds = [cloud for cloud in (rows, columns) if cloud is not None]
    kept = axis_positions(axes, min((cloud.standard.shape[1] for cloud in clouds), default=0))
    sigma = np.asarray(singular_values, dtype=float)[kept]
    given = (what, mass, contrib, arrows, lines, labels, symbols, color, top)
    pairs = [both(name, value) for name, value in zip(_SideOptions._fields, given, strict=True)]
    sides = [_SideOptions(*own) for own in zip(*pairs, strict=True)]
    if len(scales := {side.color for side in sides} - {None}) > 1:
        raise InputError(f"A map has one colour bar, and color asks for two: {color!r}.")
    grouped = any(cloud.groups is not None for cloud in clouds)
    sets: list[Points] = []
    for number, (cloud, side) in enumerate(zip((rows, columns), sides, strict=True)):
        if cloud is None:
            continue
        name = (_("Rows"), _("Columns"))[number] if cloud.name is None else cloud.name
        look = cloud.look or ((DARK, "X") if grouped else style(number))
        cloud = replace(cloud, name=name, look=look)
        sets += _sets(cloud, side, kept, sigma, MAP_TYPES[map][number], _)
    return point_map(
        sets,
        axis_titles(kept, percent, _),
        legend_title=legend_title,
        colorbar_title="cos²" if "cos2" in scales else _("Contribution (%)"),
        lang=lang,
        ax=ax,
    )


def _sets(
    cloud: Cloud,
    side: _SideOptions,
    kept: list[int],
    sigma: Floats,
    powers: tuple[float, float],
    _: Translate,
) -> Iterator[Points]:
    """The active points of one side, and its supplementary ones."""
    check_choice("what", side.what, ("all", "active", "passive", "none"))
    check_choice("contrib", side.contrib, ("none", "absolute", "relative"))
    if side.color is not None:
        check_choice("color", side.color, ("cos2", "contribution"))
    if cloud.cos2 is None and (side.contrib == "relative" or side.color == "cos2"):
        raise InputError("These points have no squared cosines to shade or colour by.")
    assert cloud.look is not None
    color, marker = cloud.look
    points_of = partial(
        Points,
        label_color=cloud.label_color,
        texts=cloud.texts,
        personal=cloud.stacked,
        arrows=side.arrows,
        symbols=side.symbols and (side.mass or not side.arrows),
    )
    if side.what in ("all", "active"):
        masses = np.asarray(cloud.masses, dtype=float)
        standard = cloud.standard.iloc[:, kept]
        shares = masses * (standard.to_numpy() ** 2 @ sigma**2) / (sigma @ sigma)
        cos2 = _in_plane(cloud.cos2, kept, len(masses))
        shades = {"absolute": shares / shares.max(initial=1e-300), "relative": np.nan_to_num(cos2)}
        notes = {_("Mass"): masses, _("Contribution (%)"): 100 * shares, "cos²": cos2}
        points = points_of(
            standard * (sigma ** powers[0] * masses[:, None] ** powers[1]),
            cloud.name,
            color,
            marker if cloud.groups is None else None,
            groups=cloud.groups,
            labels=shares if side.labels else False,
            masses=masses / masses.max(initial=1e-300) if side.mass else None,
            shades=shades.get(side.contrib),
            values={"cos2": cos2, "contribution": 100 * shares}.get(side.color or ""),
            notes=pd.DataFrame(notes),
            lines=side.lines,
            stacked=cloud.stacked,
            ellipses=cloud.ellipses if powers == (1, 0) else None,
            regions=cloud.regions,
            weights=cloud.weights,
        )
        yield _leading(points, shares, side.top)
    if side.what in ("all", "passive") and cloud.supplementary is not None and not powers[1]:
        drawn = cloud.supplementary.iloc[:, kept] * sigma ** powers[0]
        distances = (drawn.to_numpy() ** 2).sum(axis=1)
        cos2 = _in_plane(cloud.supplementary_cos2, kept, len(drawn))
        name = _("{name} (supplementary)").format
        groups = cloud.supplementary_groups
        if groups is not None and side.what == "all":
            groups = [name(name=group) for group in pd.Series(groups)]
        own_marker = marker if groups is None else None
        points = points_of(
            drawn,
            name(name=cloud.name),
            color if side.color is None else DARK,
            # Stacked points are pale, so an open marker alone would not set these apart.
            "X" if cloud.stacked else own_marker,
            hollow=True,
            groups=groups,
            labels=distances if side.labels else False,
            values=cos2 if side.color == "cos2" else None,
            notes=pd.DataFrame({"cos²": cos2}),
            legend=groups is None or pd.Series(groups).nunique() <= MAX_LISTED_VARIABLES,
        )
        yield _leading(points, distances, side.top)


def _in_plane(cos2: ArrayLike | None, kept: list[int], count: int) -> Floats:
    if cos2 is None:
        return np.full(count, np.nan)
    return np.asarray(cos2, dtype=float)[:, kept].sum(axis=1)


def _leading(points: Points, sizes: Floats, top: int | None) -> Points:
    if top is None:
        return points
    return take(points, np.sort(largest(sizes, check_count("top", top))))
