"""Scatter plots by group, with their least-squares lines, and the grid of all variates."""

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from furtado_py._core.types import Floats, Indices
from furtado_py._display.language import Translate, translator
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError
from furtado_py.plots._canvas import (
    add_legend,
    canvas,
    legend_width,
    panel,
    set_titles,
    style,
    symbol,
    text_of,
)
from furtado_py.plots._choices import split
from furtado_py.plots._labels import Label, Labels, choose_labels
from furtado_py.plots._layers import rgb
from furtado_py.plots._markers import add_markers, cloud_settings
from furtado_py.plots._regions import Regions, corners, outline
from furtado_py.plots._tips import Described, Tips

type Parts = list[tuple[object, Indices]]


def scatter(
    x: pd.Series,
    y: pd.Series,
    groups: VectorLike | None = None,
    *,
    lines: bool = False,
    weights: ArrayLike | None = None,
    equal_scales: bool = False,
    labels: bool | ArrayLike = False,
    regions: Regions | None = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw y against x, with a colour and a marker for each group.

    Parameters
    ----------
    x, y : Series
        Their names are the axis titles.
    groups : array_like, optional
        A label for each row, matched by position. The name of a Series heads the legend.
    lines : bool
        Add each group's least-squares line, of slope cov(x, y) / var(x), and dashed that of all
        rows. Slopes of opposite signs are Simpson's paradox (Simpson 1951).
    weights : array_like, optional
        Of the rows, for the lines and the regions.
    equal_scales : bool
    labels : bool or array_like
        Whether to name the rows by the index of x, or a priority for each (NaN for no label). By
        default the rows farthest from the centre come first.
    regions : Regions, optional
        An outline round each group.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> rows = pd.DataFrame({"x": [1, 2, 5, 6], "y": [7, 8, 1, 2], "g": list("aabb")})
    >>> ax = fp.plots.scatter(rows.x, rows.y, rows.g, lines=True)
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['a', 'b', 'All groups']
    """
    _ = translator(lang)
    xs, ys, parts = np.asarray(x, dtype=float), np.asarray(y, dtype=float), _parts(x, y, groups)
    entries = _entries(parts)
    ax = canvas(ax, 5.8 + legend_width([name for _symbol, name in entries]), 5.0)
    xy = np.column_stack([xs, ys])
    w = np.ones(len(xs)) if weights is None else np.asarray(weights, dtype=float)
    _draw_points(ax, pd.Series(x), pd.Series(y), parts)
    reach = np.vstack([xy, *_add_regions(ax, xy, w, parts, regions)])
    if labels is not False:
        _add_labels(ax, xy, pd.Series(x).index, parts, labels, _)
    if lines:
        for number, (_name, rows) in enumerate(parts if entries else []):
            ax.plot(
                *_line(xs[rows], ys[rows], w[rows]),
                color=style(number).color,
                linewidth=2,
                zorder=4,
            )
        (pooled,) = ax.plot(
            *_line(xs, ys, w), color="#444444", linestyle="--", linewidth=2, zorder=4
        )
        entries += [(pooled, _("All groups"))] if entries else []
    if equal_scales:
        limits = _common_limits(*reach.T)
        ax.set(xlim=limits, ylim=limits, aspect="equal")
    set_titles(ax, getattr(x, "name", None) or "", getattr(y, "name", None) or "")
    add_legend(ax, entries, getattr(groups, "name", None))
    return ax


def pair_grid(
    u: pd.DataFrame, v: pd.DataFrame, groups: VectorLike | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw every column of v against every column of u, all on one scale.

    For canonical variates corr(Uᵢ, Vⱼ) is zero unless i = j (Hotelling 1936), so only the
    shaded diagonal shows a trend. The panels are the ``child_axes`` of the result, row by row.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> u = pd.DataFrame({"U1": [-1, 0, 1], "U2": [1, -2, 1]})
    >>> len(fp.plots.pair_grid(u, u.set_axis(["V1", "V2"], axis=1)).child_axes)
    4
    """
    parts = _parts(u, v, groups)
    entries = _entries(parts)
    us, vs = u.to_numpy(dtype=float), v.to_numpy(dtype=float)
    across, down = us.shape[1], vs.shape[1]
    side = min(3.0 + 1.2 * max(across, down), 9.0)
    host = canvas(ax, side + legend_width([name for _symbol, name in entries]), side)
    host.set_box_aspect(down / across)
    limits = _common_limits(us, vs)
    for row, column in np.ndindex(down, across):
        cell = panel(host, (column / across, 1 - (row + 0.95) / down, 0.95 / across, 0.95 / down))
        _draw_points(cell, u.iloc[:, column], v.iloc[:, row], parts, crowding=across)
        cell.set(xlim=limits, ylim=limits, facecolor="#F0F0F0" if row == column else "none")
        cell.locator_params(nbins=5)
        bottom, left = row == down - 1, column == 0
        cell.tick_params(labelbottom=bottom, labelleft=left)
        set_titles(cell, u.columns[column] if bottom else "", v.columns[row] if left else "")
    add_legend(host, entries, getattr(groups, "name", None))
    return host


def _parts(
    x: pd.Series | pd.DataFrame, y: pd.Series | pd.DataFrame, groups: VectorLike | None
) -> Parts:
    if len(x) != len(y) or not len(x):
        raise InputError(f"Both axes need the same rows; got {len(x):,} and {len(y):,}.")
    return [(None, np.arange(len(x)))] if groups is None else split(groups, len(x))


def _entries(parts: Parts) -> list[tuple[Artist, object]]:
    return [(symbol(style(i)), name) for i, (name, _rows) in enumerate(parts) if name is not None]


def _draw_points(ax: Axes, x: pd.Series, y: pd.Series, parts: Parts, crowding: int = 1) -> None:
    settings, described = cloud_settings(len(x) * crowding), []
    every = np.column_stack([x.to_numpy(dtype=float), y.to_numpy(dtype=float)])
    for number, (name, rows) in enumerate(parts):
        color, marker = style(number)
        xy = every[rows]
        # A few points in a crowd stay at full size and strength.
        own = cloud_settings(crowding) if len(rows) <= min(len(x) / 50, 60) else settings
        add_markers(ax, xy, len(x), color=color, marker=marker, **own)
        numbers = [(x.name, xy[:, 0]), (y.name, xy[:, 1])]
        described.append(Described(xy, x.index[rows], numbers, name, personal=True))
    Tips(ax, described)


def _add_regions(
    ax: Axes, xy: Floats, weights: Floats, parts: Parts, regions: Regions | None
) -> list[Floats]:
    """Outline each group, and return the corners of each outline."""
    reach = []
    for number, (_name, rows) in enumerate(parts):
        rows = rows[np.isfinite(xy[rows]).all(axis=1)]
        if regions and len(rows) and (shape := outline(regions, xy[rows], weights[rows])):
            color = rgb(style(number).color)
            shape.set(facecolor=(*color, regions.opacity), edgecolor=(*color, 0.7))
            reach.append(corners(shape))
            ax.add_patch(shape)
    return reach


def _add_labels(
    ax: Axes, xy: Floats, names: pd.Index, parts: Parts, labels: bool | ArrayLike, _: Translate
) -> None:
    priorities = np.asarray(labels, dtype=float)
    if not priorities.ndim:
        spread = np.nanstd(xy, axis=0)
        priorities = np.hypot(*((xy - np.nanmean(xy, axis=0)) / np.where(spread, spread, 1)).T)
    group = np.zeros(len(xy), dtype=int)
    for number, (_name, rows) in enumerate(parts):
        group[rows] = number
    radius = cloud_settings(len(xy))["s"] ** 0.5 / 2
    written = []
    for turn, (_set, row, _rank) in enumerate(choose_labels([priorities])):
        ink = 0.8 * np.array(rgb(style(group[row]).color))
        written.append(Label(text_of(names[row]), xy[row], tuple(ink), radius, turn))
    if written:
        Labels(ax, written, xy[~np.isnan(priorities)], xy, np.empty((0, 2, 2)), _)


def _common_limits(x: Floats, y: Floats) -> tuple[float, float]:
    low, high = min(np.nanmin(x), np.nanmin(y)), max(np.nanmax(x), np.nanmax(y))
    margin = 0.06 * (high - low) or 1.0
    return low - margin, high + margin


def _line(x: Floats, y: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The ends of the least-squares line; none where x does not vary."""
    known = np.isfinite(x) & np.isfinite(y) & (weights > 0)
    x, y, weights = x[known], y[known], weights[known]
    if not len(x) or x.min() == x.max():
        return np.empty(0), np.empty(0)
    x_mean, y_mean = np.average(x, weights=weights), np.average(y, weights=weights)
    lever = weights * (x - x_mean)
    ends = np.array([x.min(), x.max()])
    return ends, y_mean + (ends - x_mean) * (lever @ (y - y_mean)) / (lever @ (x - x_mean))
