"""R's ``rect.hclust``."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from furtado_py._display.tables import Matrix
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_count
from furtado_py.r._arrays import named
from furtado_py.r._clusters import Hclust, cutree
from furtado_py.r._diagrams.quantiles import current_axes
from furtado_py.r._figures.colors import Colors, r_colors
from furtado_py.r._positions import positions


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
) -> list[Matrix]:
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
