"""The dendrogram, and R's ``rect.hclust``."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from furtado_py._core.clustering.linkage import child_nodes
from furtado_py._display.language import translator
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_count
from furtado_py.plots._canvas import LITERAL, canvas, inches, set_titles, text_of
from furtado_py.plots._painting import JOIN
from furtado_py.r._arrays import named
from furtado_py.r._clusters.trees import Hclust, cutree
from furtado_py.r._figures.colors import Colors, r_colors
from furtado_py.r._figures.graphics import current_axes, point_names
from furtado_py.r._positions import positions

_MAX_LEAF_LABELS = 200
_HANGING: dict[str, Any] = {"rotation": 90, "ha": "center", "va": "top"}


def rect_hclust(
    tree: Hclust,
    k: int | None = None,
    which: VectorLike | None = None,
    x: VectorLike | None = None,
    h: float | None = None,
    border: Colors = 2,
    cluster: VectorLike | None = None,
    *,
    ax: Axes | None = None,
) -> list[FrameOrArray]:
    """Draw boxes around the clusters of a dendrogram, and return the rows in each, from 1.

    Parameters
    ----------
    tree : Hclust
    k, h
        The number of clusters, or the height of the cut.
    which, x
        The clusters to box: counted from the left, or by a place on the horizontal axis.
    border
        Their colours.
    cluster
        Ignored: R takes it only to save time.
    ax : Axes, optional
        Those of ``r.plot(tree)``. By default the current ones.

    Examples
    --------
    >>> import furtado_py as fp
    >>> tree = fp.r.hclust(fp.r.dist([1, 9, 2, 6]))
    >>> [rows.tolist() for rows in fp.r.rect_hclust(tree, 2, ax=fp.r.plot(tree))]
    [[1, 3], [2, 4]]
    """
    if (k is None) == (h is None) or not np.isscalar(h if k is None else k):
        raise InputError("Give one k, the number of clusters, or one h, the height of the cut.")
    clusters = np.asarray(cutree(tree, k, h))
    count = check_count("The number of clusters", clusters.max(), 2, len(clusters) - 1)
    ordered = clusters[tree.order - 1]
    edges = np.flatnonzero(np.diff(ordered, prepend=0, append=0))
    if x is not None:
        which = np.clip(edges.searchsorted(np.ravel(x)), 1, count)
    chosen = np.arange(count) if which is None else positions(which, count, "which")
    ax = current_axes(ax, "r.plot(tree)")
    bottom, top = ax.get_ylim()[0], tree.height[len(clusters) - count - 1 :][:2].mean()
    members = []
    for i, color in zip(chosen, r_colors(border, len(chosen)), strict=True):
        size = edges[i + 1] - edges[i] - 0.1, top - bottom
        ax.add_patch(
            Rectangle((edges[i] + 0.55, bottom), *size, fill=False, ec=color, clip_on=False)
        )
        rows = np.flatnonzero(clusters == ordered[edges[i]])
        members.append(named(rows + 1, None if tree.labels is None else tree.labels[rows]))
    return members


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
    names, colors = _leaf_names(x, labels), r_colors(col, 1)
    width = min(max(2 + 0.15 * count, 5), 16)
    size = min(9.0, 60 * (width - 1) / count)
    room = inches(names, size) + 0.15 if names else 0.1
    ax = canvas(ax, width, 4.2 + room)
    span = float(np.ptp(x.height)) or float(x.height.max()) or 1.0
    tips = np.zeros((2 * count - 1, 2))  # of the leaves, and then of the steps
    tips[x.order - 1, 0], tips[count:, 1] = np.arange(1, count + 1), x.height
    children = child_nodes(x.merge)
    for step, pair in enumerate(children):
        tips[count + step, 0] = tips[pair, 0].mean()
        tips[pair[pair < count], 1] = x.height[step] - hang * span if hang >= 0 else 0.0
    corners = tips[children[:, [0, 0, 1, 1]]]
    corners[:, 1:3, 1] = x.height[:, None]
    ax.add_collection(LineCollection(list(corners), colors=colors, lw=0.9, label=JOIN))
    for name, (across, up) in zip(names, tips, strict=False):
        ax.text(across, up - 0.01 * span, text_of(name), size=size, **_HANGING, **LITERAL)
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
    return list(point_names("labels", None if labels is True else labels, tree.labels, count))
