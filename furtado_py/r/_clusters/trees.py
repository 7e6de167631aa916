"""R's ``hclust``, ``cutree`` and ``cophenetic``."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cophenet

from furtado_py._core.clustering.linkage import METHODS, agglomerate, child_nodes, cut
from furtado_py._core.types import Floats, Indices
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_count, check_result
from furtado_py.r._arguments import finite_block, match_choice
from furtado_py.r._arrays import named
from furtado_py.r._clusters.distances import Dist, finite_distances
from furtado_py.r._names import r_names
from furtado_py.r._printing.calls import call_text
from furtado_py.r._results import RList


class Hclust(RList):
    """A tree. In ``merge``, -i is row i and +k the cluster of step k; ``order`` counts from 1."""

    merge: Indices
    height: Floats
    order: Indices
    labels: pd.Index | None
    method: str
    call: str
    dist_method: str | None

    def _layout(self, digits: int, path: str) -> str:
        lines = ["", "Call:", self.call, "", f"Cluster method   : {self.method} "]
        if self.dist_method:
            lines.append(f"Distance         : {self.dist_method} ")
        return "\n".join([*lines, f"Number of objects: {len(self.order)} ", ""])


def hclust(d: Dist, method: str = "complete", members: VectorLike | None = None) -> Hclust:
    """Hierarchical clustering, with R's merges and order of leaves, also where distances tie.

    Parameters
    ----------
    d : Dist
        From `dist` or `as_dist`, between at most 20,000 rows.
    method : str
        "ward.D", "ward.D2" (Ward's criterion), "single", "complete", "average", "mcquitty",
        "median" or "centroid". The last two are meant for ``d**2``.
    members : vector, optional
        The size of each leaf, when the leaves are clusters already.

    References
    ----------
    Murtagh (1985), *Multidimensional Clustering Algorithms*; Murtagh and Legendre (2014), Journal
    of Classification 31.

    Examples
    --------
    >>> import furtado_py as fp
    >>> tree = fp.r.hclust(fp.r.dist([1, 9, 2, 6]), "average")
    >>> tree.merge.tolist(), tree.height.tolist(), tree.order.tolist()
    ([[-1, -3], [-2, -4], [1, 2]], [1.0, 3.0, 6.0], [1, 3, 2, 4])
    """
    check_result(d, Dist, "dist, or of as_dist on a square matrix")
    call = call_text("hclust", "d = d", method=(method, "complete"), members=(members, None))
    method = match_choice("method", "ward.D" if method == "ward" else method, METHODS)
    if d.Size < 2:
        raise InputError("Clustering needs two rows or more.")
    sizes = None if members is None else finite_block(members, "members").values.ravel()
    if sizes is not None and (len(sizes) != d.Size or sizes.min() <= 0):
        raise InputError(f"members must be {d.Size:,} positive sizes, one for each leaf.")
    merge, height, order = agglomerate(finite_distances(d), method, sizes)
    return Hclust(merge, height, order + 1, d.Labels, method, call, d.method)


def cutree(tree: Hclust, k: VectorLike | None = None, h: VectorLike | None = None) -> FrameOrArray:
    """Each row's cluster, numbered from 1, when a tree is cut into ``k`` or at the height ``h``.

    Several values give a column for each.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.cutree(fp.r.hclust(fp.r.dist([1, 9, 2, 6])), k=2).tolist()
    [1, 2, 1, 2]
    """
    leaves = len(check_result(tree, Hclust, "hclust").order)
    if k is not None and np.size(k):
        asked = np.ravel(k)
        counts = [check_count("k", count, 1, leaves) for count in asked.tolist()]
    elif h is None:
        raise InputError("Give k, the number of clusters, or h, the height of the cut.")
    elif (np.diff(tree.height) < -1e-13 * np.abs(tree.height[1:])).any():
        raise InputError("The tree has inversions, so it cannot be cut at a height. Give k.")
    else:
        asked = finite_block(np.ravel(h), "h").values.ravel()
        counts = list(leaves - np.maximum.accumulate(tree.height).searchsorted(asked, "right"))
    clusters = np.column_stack([cut(tree.merge, count) + 1 for count in counts])
    if len(counts) == 1:
        return named(clusters[:, 0], tree.labels)
    return named(clusters, tree.labels, pd.Index(r_names(asked.tolist())))


def cophenetic(x: Hclust) -> Dist:
    """For each pair of rows, the height at which the tree joins them (Sokal and Rohlf 1962).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.cophenetic(fp.r.hclust(fp.r.dist([1, 2, 6])))
      1 2
    2 1
    3 5 5
    """
    leaves, nodes = len(check_result(x, Hclust, "hclust").order), child_nodes(x.merge)
    sizes = [1] * leaves
    for left, right in nodes.tolist():
        sizes.append(sizes[left] + sizes[right])
    # scipy gets the steps' numbers for heights, since it refuses negative ones.
    steps = np.column_stack([nodes, np.arange(leaves - 1.0), sizes[leaves:]])
    return Dist(x.height[cophenet(steps).astype(np.int32)], leaves, x.labels)
