"""Scatter plots by group, with their least-squares lines, and the grid of all variates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError
from furtado_py.plots._canvas import add_legend, canvas, legend_width, panel, set_titles
from furtado_py.plots._layers import Layer, Points, layers_of, take
from furtado_py.plots._painting import draw_layers, legend_entries
from furtado_py.plots._regions import Regions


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
    layers = _layers(x, y, groups, weights=weights, labels=labels, regions=regions)
    entries, titles = legend_entries(layers), [getattr(own, "name", None) or "" for own in (x, y)]
    ax = canvas(ax, 5.8 + legend_width(entries), 5.0)
    draw_layers(ax, layers, titles, _)
    reach = np.vstack([layer.reach for layer in layers])
    ax.update_datalim(reach)
    if lines:
        parts = [layer for layer in layers if not layer.is_centre]
        if entries:
            for layer in parts:
                ax.plot(*_line([layer]), color=layer.color, linewidth=2, zorder=4)
        (pooled,) = ax.plot(*_line(parts), color="#444444", linestyle="--", linewidth=2, zorder=4)
        if entries:
            entries.append((pooled, _("All groups")))
    if equal_scales:
        limits = _common_limits(*reach.T)
        ax.set(xlim=limits, ylim=limits, aspect="equal")
    set_titles(ax, *titles)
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
    entries = legend_entries(_layers(u.iloc[:, 0], v.iloc[:, 0], groups))
    us, vs = u.to_numpy(dtype=float), v.to_numpy(dtype=float)
    across, down = us.shape[1], vs.shape[1]
    side = min(3.0 + 1.2 * max(across, down), 9.0)
    host = canvas(ax, side + legend_width(entries), side)
    host.set_box_aspect(down / across)
    limits = _common_limits(us, vs)
    for row, column in np.ndindex(down, across):
        cell = panel(host, (column / across, 1 - (row + 0.95) / down, 0.95 / across, 0.95 / down))
        x, y = u.iloc[:, column], v.iloc[:, row]
        draw_layers(cell, _layers(x, y, groups, size=across**-0.25), [x.name, y.name], str)
        cell.set(xlim=limits, ylim=limits, facecolor="#F0F0F0" if row == column else "none")
        cell.locator_params(nbins=5)
        bottom, left = row == down - 1, column == 0
        cell.tick_params(labelbottom=bottom, labelleft=left)
        set_titles(cell, x.name if bottom else "", y.name if left else "")
    add_legend(host, entries, getattr(groups, "name", None))
    return host


def _layers(
    x: pd.Series,
    y: pd.Series,
    groups: VectorLike | None,
    labels: bool | ArrayLike = False,
    **fields: Any,
) -> list[Layer]:
    """The layers of the rows that have both coordinates."""
    if len(x) != len(y) or not len(x):
        raise InputError(f"Both axes need the same rows; got {len(x):,} and {len(y):,}.")
    xy = pd.DataFrame(np.column_stack([x, y]), pd.Series(x).index, dtype=float)
    if labels is True:
        labels = ((xy - xy.mean()) / xy.std()).pow(2).sum(axis=1).to_numpy()
    points = Points(xy, labels=labels, groups=groups, personal=True, **fields)
    return layers_of([take(points, np.isfinite(xy.to_numpy()).all(axis=1))])


def _common_limits(x: Floats, y: Floats) -> tuple[float, float]:
    low, high = min(np.nanmin(x), np.nanmin(y)), max(np.nanmax(x), np.nanmax(y))
    margin = 0.06 * (high - low) or 1.0
    return low - margin, high + margin


def _line(layers: Sequence[Layer]) -> tuple[Floats, Floats]:
    """The ends of the least-squares line; none where x does not vary."""
    weights = np.concatenate([layer.weights for layer in layers])
    x, y = np.vstack([layer.xy for layer in layers])[weights > 0].T
    weights = weights[weights > 0]
    if not len(x) or x.min() == x.max():
        return np.empty(0), np.empty(0)
    x_mean, y_mean = np.average(x, weights=weights), np.average(y, weights=weights)
    lever = weights * (x - x_mean)
    ends = np.array([x.min(), x.max()])
    return ends, y_mean + (ends - x_mean) * (lever @ (y - y_mean)) / (lever @ (x - x_mean))
