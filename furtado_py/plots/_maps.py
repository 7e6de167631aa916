"""The maps of correspondence analysis, and the circle of correlations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from furtado_py._core.correspondence.map_types import MAP_TYPES
from furtado_py._core.types import Floats
from furtado_py._display.language import Translate, translator
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._canvas import GREY, style
from furtado_py.plots._choices import axis_titles, both, positions, split
from furtado_py.plots._points import Points, point_map


@dataclass(frozen=True, eq=False)
class Cloud:
    """The rows or the columns of a correspondence analysis, for :func:`correspondence_map`.

    Attributes
    ----------
    standard : DataFrame
        Standard coordinates of the active points, a column for each axis.
    masses : array_like
    cos2 : array_like
        Squared cosines, shaped as ``standard``. Needed only to shade by them.
    supplementary : DataFrame
        Standard coordinates of the supplementary points.
    name : object
        What the legend calls these points.
    groups, supplementary_groups : array_like
        A label for each point. Each group gets its own colour and marker.
    look : (colour, marker)
        For points without groups.
    label_color : colour
        As in :class:`Points`.
    stacked : bool
        As in :class:`Points`, for the active points.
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
    groups: Any = None
    supplementary_groups: Any = None
    look: tuple[Any, str] | None = None
    stacked: bool = False
    ellipses: pd.DataFrame | None = None
    label_color: Any = None


def correspondence_map(
    rows: Cloud | None,
    columns: Cloud | None,
    singular_values: ArrayLike,
    percent: ArrayLike | None = None,
    *,
    axes: int | Sequence[int] | None = None,
    map: str = "symmetric",
    what: str | Sequence[str] = "all",
    mass: bool | Sequence[bool] = False,
    contrib: str | Sequence[str] = "none",
    arrows: bool | Sequence[bool] = False,
    lines: bool | Sequence[bool] = False,
    labels: bool | Sequence[bool] = True,
    symbols: bool | Sequence[bool] = True,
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
        The points to draw. This option and the next six take one value, or a pair for the
        rows and the columns.
    mass : bool
        Make the markers' areas proportional to the masses.
    contrib : {"none", "absolute", "relative"}
        Shade by the contribution to the inertia of the axes drawn, the largest in full colour;
        or by the squared cosine with them.
    arrows, lines, labels, symbols : bool
        As in :class:`Points`. Arrows take the place of markers, unless those show mass.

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
    kept = positions(axes, min((cloud.standard.shape[1] for cloud in clouds), default=0))
    sigma = np.asarray(singular_values, dtype=float)[kept]
    given = {"what": what, "mass": mass, "contrib": contrib, "arrows": arrows, "lines": lines}
    given |= {"labels": labels, "symbols": symbols}
    pairs = {name: both(name, value) for name, value in given.items()}
    sets: list[Points] = []
    for side, cloud in enumerate((rows, columns)):
        if cloud is None:
            continue
        name = (_("Rows"), _("Columns"))[side] if cloud.name is None else cloud.name
        cloud = replace(cloud, name=name, look=cloud.look or style(side))
        options = {name: pair[side] for name, pair in pairs.items()}
        sets += _side(cloud, kept, sigma, MAP_TYPES[map][side], _, **options)
    return point_map(sets, axis_titles(kept, percent, _), legend_title=legend_title, ax=ax)


def correlation_circle(
    first: pd.DataFrame,
    second: pd.DataFrame | None = None,
    titles: Sequence[str] = ("", ""),
    *,
    names: Sequence[object] = ("X", "Y"),
    inner: float = 0.5,
    labels: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw two sets of variables at their correlations with two uncorrelated variates.

    A variable's squared distance from the centre, r₁² + r₂², is the share of its variance that
    the two variates hold (González and others 2008, *Journal of Statistical Software* 23(12)).
    ``inner`` is the radius of the inner circle. With one column, the correlations lie on a line.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> x = pd.DataFrame([[0.9, 0.4], [0.9, -0.4]], index=["length", "breadth"])
    >>> [circle.get_radius() for circle in fp.plots.correlation_circle(x).patches]
    [1.0, 0.5]
    """
    if not 0 <= inner <= 1:
        raise InputError(f"The inner circle's radius must lie between 0 and 1; got {inner}.")
    frames = [first] if second is None else [first, second]
    sets = [Points(f, name, labels=bool(labels)) for f, name in zip(frames, names, strict=False)]
    ax = point_map(sets, titles, limits=(-1.25, 1.25), ax=ax)
    ax.set_xticks([-1, -0.5, 0, 0.5, 1])
    if first.shape[1] == 2:
        ax.set_yticks([-1, -0.5, 0, 0.5, 1])
        for radius, dashes in ((1.0, "-"), (inner, ":")):
            ax.add_artist(Circle((0, 0), radius, fill=False, color=GREY, linestyle=dashes))
    return ax


def _side(
    cloud: Cloud,
    kept: list[int],
    sigma: Floats,
    powers: tuple[float, float],
    _: Translate,
    *,
    what: str,
    mass: bool,
    contrib: str,
    arrows: bool,
    lines: bool,
    labels: bool,
    symbols: bool,
) -> Iterator[Points]:
    check_choice("what", what, ("all", "active", "passive", "none"))
    check_choice("contrib", contrib, ("none", "absolute", "relative"))
    assert cloud.look is not None
    if powers != (1, 0):
        cloud = replace(cloud, ellipses=None)
    masses, standard = np.asarray(cloud.masses, dtype=float), cloud.standard.iloc[:, kept]
    inertias = masses * (standard.to_numpy() ** 2 @ sigma**2)
    shades = None
    if contrib == "absolute":
        shades = inertias / inertias.max()
    elif contrib == "relative":
        if cloud.cos2 is None:
            raise InputError("These points have no squared cosines to shade by.")
        shades = np.nan_to_num(np.asarray(cloud.cos2, dtype=float)[:, kept]).sum(axis=1)
    common: dict[str, Any] = {"arrows": arrows, "symbols": symbols and (mass or not arrows)}
    common["label_color"] = cloud.label_color
    active = list(_groups(cloud, cloud.groups, len(masses), 0))
    if what in ("all", "active"):
        drawn = standard * (sigma ** powers[0] * masses[:, None] ** powers[1])
        for name, look, rows in active:
            yield Points(
                drawn.iloc[rows],
                name,
                color=look[0],
                marker=look[1],
                masses=masses[rows] / masses.max() if mass else None,
                shades=None if shades is None else shades[rows],
                labels=inertias[rows] if labels else False,
                lines=lines,
                stacked=cloud.stacked,
                ellipses=None if cloud.ellipses is None else cloud.ellipses.iloc[rows],
                **common,
            )
    if what in ("all", "passive") and cloud.supplementary is not None and not powers[1]:
        drawn = cloud.supplementary.iloc[:, kept] * sigma ** powers[0]
        groups = cloud.supplementary_groups
        for name, look, rows in _groups(cloud, groups, len(drawn), len(active)):
            name = _("{name} (supplementary)").format(name=name)
            # Stacked points are pale, so an open marker alone would not set these apart.
            marker = "X" if cloud.stacked else look[1]
            yield Points(
                drawn.iloc[rows], name, look[0], marker, hollow=True, labels=bool(labels), **common
            )


def _groups(cloud: Cloud, groups: Any, count: int, first: int) -> Iterator[tuple[Any, Any, Any]]:
    """The name, look and rows of each group of points."""
    if groups is None:
        yield cloud.name, cloud.look, np.arange(count)
        return
    for number, (name, rows) in enumerate(split(groups, count), first):
        yield name, style(number), rows
