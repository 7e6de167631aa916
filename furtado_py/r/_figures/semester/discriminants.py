"""``plot`` of `lda`."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py.plots import scatter
from furtado_py.plots._canvas import canvas, panel, set_titles, style
from furtado_py.r._discriminants.linear import Lda
from furtado_py.r._figures.colors import Colors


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
    count = scores.shape[1]
    if count == 1:
        return _histograms(scores.iloc[:, 0], groups, ax)
    if count == 2:
        return scatter(scores["LD1"], scores["LD2"], groups, equal_scales=True, lang=lang, ax=ax)
    host, side = canvas(ax, 9, 7.5), 1 / (count - 1)
    for row, column in np.transpose(np.tril_indices(count, -1)).tolist():
        cell = panel(host, (0.82 * column * side, 1 - row * side, 0.76 * side, 0.92 * side))
        scatter(
            scores[scores.columns[column]], scores[scores.columns[row]], groups, lang=lang, ax=cell
        )
        if column:
            cell.set_ylabel("")
        if row < count - 1:
            cell.set_xlabel("")
        if row > 1 and (legend := cell.get_legend()):
            legend.remove()
        elif legend := cell.get_legend():
            legend.set_bbox_to_anchor((0.8, 1.0), host.transAxes)
    return host


def _histograms(scores: pd.Series, groups: pd.Categorical, ax: Axes | None) -> Axes:
    count, edges = len(groups.categories), np.histogram_bin_edges(scores, 24)
    host = canvas(ax, 6, min(1 + 1.4 * count, 10))
    for k, name in enumerate(groups.categories):
        cell = canvas(panel(host, (0, 1 - (k + 0.9) / count, 1, 0.85 / count)), 0, 0)
        cell.hist(scores[groups.codes == k], edges.tolist(), density=True, color=style(k).color)
        cell.tick_params(labelbottom=k == count - 1)
        set_titles(cell, scores.name if k == count - 1 else "", name)
    return host
