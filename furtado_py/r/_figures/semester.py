"""``plot`` of principal components, discriminants and trees."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from furtado_py._display.language import translator
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_count
from furtado_py.plots import scatter
from furtado_py.plots._canvas import (
    COLORS,
    LITERAL,
    canvas,
    inches,
    panel,
    set_titles,
    style,
    text_of,
)
from furtado_py.r._clusters import Hclust
from furtado_py.r._components import Prcomp, PrcompSummary, Princomp, PrincompSummary
from furtado_py.r._conventions import match_choice
from furtado_py.r._discriminants import Lda
from furtado_py.r._figures.colors import Colors, r_colors

_MAX_LEAF_LABELS = 200


def plot_variances(
    x: Prcomp | Princomp,
    npcs: int | None = None,
    type: str = "barplot",
    *,
    col: Colors = COLORS[0],
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    _ = translator(lang)
    variances = np.asarray(x.sdev) ** 2
    shown = variances[: 10 if npcs is None else check_count("npcs", npcs, 1, len(variances))]
    at, ax = np.arange(1, len(shown) + 1), canvas(ax, 5.5, 3.8)
    if match_choice("type", type, ["barplot", "lines"]) == "barplot":
        ax.bar(at, shown, color=r_colors(col, len(at)), width=0.7)
    else:
        ax.plot(at, shown, marker="o", color=r_colors(col, 1)[0])
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True))
    set_titles(ax, _("Component"), _("Variances"))
    return ax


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


def plot_tree(
    x: Hclust,
    labels: VectorLike | bool | None = None,
    hang: float = 0.1,
    *,
    col: Colors = "#333333",
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """The dendrogram. As in R, the leaves stand at 1, 2, … and hang by a share of the height."""
    _, count = translator(lang), len(x.order)
    names = _leaf_names(x, labels)
    width = min(max(2 + 0.15 * count, 5), 16)
    size = min(9.0, 60 * (width - 1) / count)
    room = inches(names, size) + 0.15 if names else 0.1
    ax = canvas(ax, width, 4.2 + room)
    span = float(np.ptp(x.height)) or float(x.height.max()) or 1.0
    tips = np.zeros((2 * count - 1, 2))  # of the leaves, and then of the steps
    tips[x.order - 1, 0], tips[count:, 1] = np.arange(1, count + 1), x.height
    children = np.where(x.merge < 0, -x.merge, x.merge + count) - 1
    for step, pair in enumerate(children):
        tips[count + step, 0] = tips[pair, 0].mean()
        tips[pair[pair < count], 1] = x.height[step] - hang * span if hang >= 0 else 0.0
    corners = tips[children[:, [0, 0, 1, 1]]]
    corners[:, 1:3, 1] = x.height[:, None]
    ax.add_collection(LineCollection(list(corners), colors=r_colors(col, 1), linewidths=0.9))
    for name, (across, up) in zip(names, tips, strict=False):
        ax.text(
            across,
            up - 0.01 * span,
            text_of(name),
            rotation=90,
            ha="center",
            va="top",
            size=size,
            **LITERAL,
        )
    low, high = tips[:, 1].min(), x.height.max() + 0.04 * span
    share = min(room / (ax.bbox.height / ax.figure.dpi), 0.6)
    ax.set(xlim=(0, count + 1), ylim=(low - (high - low) * share / (1 - share), high), xticks=[])
    ticks = MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(max(low, min(0, x.height.min())), high)
    ax.set_yticks([tick for tick in ticks if min(0, x.height.min()) <= tick <= high])
    ax.spines["bottom"].set_visible(False)
    ax.spines["left"].set_bounds(ax.get_yticks()[0], high)
    ax.set_title(_("Cluster Dendrogram"))
    set_titles(ax, ", ".join(filter(None, [x.dist_method, x.method])), _("Height"))
    return ax


def _leaf_names(tree: Hclust, labels: VectorLike | bool | None) -> list[object]:
    count = len(tree.order)
    if labels is False or (labels is None and count > _MAX_LEAF_LABELS):
        return []
    if labels is None or labels is True:
        return list(range(1, count + 1) if tree.labels is None else tree.labels)
    if np.size(labels) != count:
        raise InputError(f"labels must name the {count:,} leaves; it has {np.size(labels):,}.")
    return list(np.ravel(labels))


METHODS: dict[type, Callable[..., Axes]] = {
    **dict.fromkeys([Prcomp, PrcompSummary, Princomp, PrincompSummary], plot_variances),
    Lda: plot_discriminants,
    Hclust: plot_tree,
}
