"""``plot`` of `lda`."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.typing import ColorType

from furtado_py.errors import InputError
from furtado_py.plots import Points, point_map
from furtado_py.plots._canvas import canvas, panel, set_titles, style
from furtado_py.r._discriminants.linear import Lda
from furtado_py.r._figures.colors import Colors, r_colors


def plot_discriminants(
    x: Lda,
    *,
    dimen: int | None = None,
    col: Colors = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """The groups on two discriminants, on each pair of more, or as histograms of one."""
    scores, groups = x.scores(dimen), x.groups()
    count, palette = scores.shape[1], _palette(col, groups)

    def draw(across: int, up: int, ax: Axes | None) -> Axes:
        shown = scores.iloc[:, [across, up]]
        points = Points(shown, groups=groups, palette=palette, labels=False)
        return point_map([points], list(shown.columns), lang=lang, ax=ax)

    if count == 1:
        return _histograms(scores.iloc[:, 0], groups, palette, ax)
    if count == 2:
        return draw(0, 1, ax)
    host, side = canvas(ax, 9, 7.5), 1 / (count - 1)
    for row, column in np.transpose(np.tril_indices(count, -1)).tolist():
        bounds = (0.82 * column * side, 1 - row * side, 0.76 * side, 0.92 * side)
        cell = draw(column, row, panel(host, bounds))
        if column:
            cell.set_ylabel("")
        if row < count - 1:
            cell.set_xlabel("")
        if row > 1 and (legend := cell.get_legend()):
            legend.remove()
        elif legend := cell.get_legend():
            legend.set_bbox_to_anchor((0.8, 1.0), host.transAxes)
    return host


def _palette(col: Colors, groups: pd.Categorical) -> list[ColorType]:
    """A colour for each group, from one for each group or for each row. A factor asks for ours."""
    count = len(groups.categories)
    if col is None or isinstance(getattr(col, "dtype", None), pd.CategoricalDtype):
        return [style(k).color for k in range(count)]
    if np.size(col) != len(groups):
        return r_colors(col, count)
    by_group = pd.Series(r_colors(col, len(groups))).groupby(groups.codes)
    if by_group.nunique().max() > 1:
        raise InputError("The colours stand for the groups, so col needs one for each group.")
    return by_group.first().tolist()


def _histograms(
    scores: pd.Series, groups: pd.Categorical, palette: list[ColorType], ax: Axes | None
) -> Axes:
    count, edges = len(groups.categories), np.histogram_bin_edges(scores, 24)
    host = canvas(ax, 6, min(1 + 1.4 * count, 10))
    for k, name in enumerate(groups.categories):
        cell = canvas(panel(host, (0, 1 - (k + 0.9) / count, 1, 0.85 / count)), 0, 0)
        cell.hist(scores[groups.codes == k], edges.tolist(), density=True, color=palette[k])
        cell.tick_params(labelbottom=k == count - 1)
        set_titles(cell, scores.name if k == count - 1 else "", name)
    return host
