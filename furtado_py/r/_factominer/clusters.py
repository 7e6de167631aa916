"""FactoMineR's HCPC."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from furtado_py._core.clustering import ward
from furtado_py._core.clustering.linkage import Tree, cut, require_few_objects
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import TableLike
from furtado_py.errors import InputError, check_count, check_number, warn_of_fault
from furtado_py.r._arguments import count_or_all, match_choice, refuse_unless
from furtado_py.r._clusters.partitions import kmeans
from furtado_py.r._clusters.trees import Hclust
from furtado_py.r._factominer.arguments import as_frequencies
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.components import PCA
from furtado_py.r._factominer.groups import (
    Frequencies,
    GroupDescription,
    GroupTables,
    describe_groups,
    describe_rows,
)
from furtado_py.r._factominer.printing import format_listing
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._names import numbered, r_names
from furtado_py.r._printing.values import format_value
from furtado_py.r._results import RList, SparseList

Analysis = CAResult | MCAResult | PCAResult
_TREE_CALL = "flashClust::hclust(d = dissi, method = method, members = weight)"
_CONTENTS = [
    ("$data.clust", "dataset with the cluster of the individuals", ""),
    ("$desc.var", "description of the clusters by the variables", ""),
    ("$desc.var$quanti.var", "description of the cluster var. by the continuous var.", "quanti"),
    ("$desc.var$quanti", "description of the clusters by the continuous var.", "quanti"),
    ("$desc.var$test.chi2", "description of the cluster var. by the categorical var.", "category"),
    ("$desc.axes$category", "description of the clusters by the categories.", "category"),
    ("$desc.axes", "description of the clusters by the dimensions", ""),
    ("$desc.axes$quanti.var", "description of the cluster var. by the axes", ""),
    ("$desc.axes$quanti", "description of the clusters by the axes", ""),
    ("$desc.ind", "description of the clusters by the individuals", ""),
    ("$desc.ind$para", "parangons of each clusters", ""),
    ("$desc.ind$dist", "specific individuals", ""),
    ("$call", "summary statistics", ""),
    ("$call$t", "description of the tree", ""),
]


class ByCluster(GroupTables):
    """For each cluster, some of its points and their distances."""

    def _layout(self, digits: int, path: str) -> str:
        blocks = (f"Cluster: {k}\n{format_value(v, digits, '')}" for k, v in self._items().items())
        return f"\n{'-' * 60} \n".join(blocks)


class TypicalPoints(RList):
    """The points nearest to their cluster's centre, and those farthest from all other centres."""

    para: ByCluster
    dist: ByCluster


class TreeCall(RList):
    """The tree, with the suggested ``nb_clust`` and the inertias that it is chosen from."""

    tree: Hclust
    nb_clust: int
    within: Floats
    inert_gain: Floats
    quot: Floats


class HCPCCall(SparseList):
    """``X`` has the coordinates and the clusters, in the order of the tree's labels."""

    t: TreeCall
    min: int
    max: int
    X: pd.DataFrame
    bw_before_consol: float
    bw_after_consol: float | None


class HCPCResult(SparseList):
    """What `HCPC` returns; its fields are listed there."""

    data_clust: pd.DataFrame
    desc_var: GroupDescription | Frequencies | None
    desc_axes: GroupDescription | None
    desc_ind: TypicalPoints | None
    call: HCPCCall
    _analysis: Analysis

    def __repr__(self) -> str:
        parts = self.desc_var.keys() if isinstance(self.desc_var, GroupDescription) else []
        lines = [(name, about) for name, about, part in _CONTENTS if part in ("", *parts)]
        title = "**Results for the Hierarchical Clustering on Principal Components**"
        return f"{title}\n{format_listing(lines, ['name', 'description'])}"


def HCPC(
    res: Analysis | TableLike,
    nb_clust: int = 0,
    consol: bool = True,
    iter_max: int = 10,
    min: int = 3,
    max: int | None = None,
    metric: str = "euclidean",
    method: str = "ward",
    order: bool = True,
    graph_scale: str = "inertia",
    nb_par: int = 5,
    graph: bool = True,
    proba: float = 0.05,
    cluster_CA: str = "rows",
    kk: float = np.inf,
    description: bool = True,
) -> HCPCResult:
    """Hierarchical clustering on principal components, as FactoMineR's ``HCPC``.

    Ward's tree is built on the coordinates that ``res`` holds, with the points' masses. It is cut,
    and k-means then consolidates the clusters. As in R, k-means gives every point the same weight.

    Parameters
    ----------
    res : CAResult, MCAResult, PCAResult or DataFrame
        With at most 20,000 active points. A frame goes through `PCA` first, unscaled.
    nb_clust : int
        With 0 or -1, the number from ``min`` to ``max`` whose last split removes the largest share
        of the inertia within the clusters.
    consol, iter_max
        Whether to run k-means, and for how many iterations at most.
    min, max : int
        By default ``max`` is 10, or half the number of points.
    order : bool
        Whether the tree's leaves are sorted along the first axis. The clusters always are.
    nb_par : int
        How many typical points each cluster lists.
    proba : float
        The largest p-value that the descriptions list.
    cluster_CA : {"rows", "columns"}
    description : bool
        Whether to describe the clusters.
    graph, graph_scale
        Accepted so that R's calls carry over. Nothing is drawn until `plot` is called.
    kk : int
        Start the tree from this many clusters of `kmeans`, which `set_seed` repeats. There is then
        no consolidation, and no limit on the points.
    metric, method
        Refused unless left at their defaults.

    Returns
    -------
    HCPCResult
        ``data_clust``; ``desc_var`` (of `catdes`, or of `descfreq` after `CA`) and ``desc_axes``;
        ``desc_ind`` (``para`` and ``dist``); and ``call``, whose ``t`` has the ``tree``.

    References
    ----------
    Husson, Lê and Pagès (2010), Exploratory Multivariate Analysis by Example Using R, chapter 4.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.PCA([[0, 0], [1, 0], [0, 1], [7, 8], [8, 8]], graph=False)
    >>> fp.r.HCPC(res, nb_clust=2, graph=False).data_clust["clust"].tolist()
    [1, 1, 1, 2, 2]
    """
    refuse_unless("metric", metric, "euclidean", "inertia is a Euclidean measure")
    refuse_unless("method", method, "ward", "for other trees use hclust on the coordinates")
    check_number("proba", proba, 0, 1)
    iter_max, nb_par = check_count("iter_max", iter_max), check_count("nb_par", nb_par)
    analysis = res if isinstance(res, Analysis) else PCA(res, scale_unit=False, ncp=np.inf)
    side = match_choice("cluster_CA", cluster_CA, ("rows", "columns"))
    coord, weights, data = _points(analysis, side)
    n, values, masses = len(coord), coord.to_numpy(), weights / weights.sum()
    is_gathered = count_or_all("kk", kk, least=3) < n
    if is_gathered:
        found = kmeans(values, int(kk), iter_max=100, nstart=4).cluster
        leaves = ward.Leaves.of(values, masses, np.asarray(found) - 1)
        starts = pd.DataFrame(leaves.points, np.arange(1, int(kk) + 1), coord.columns)
    else:
        require_few_objects(n)
        leaves, starts = ward.Leaves(values, masses, np.arange(n)), coord
    rows = np.argsort(leaves.points[:, 0], kind="stable") if order else np.arange(len(starts))
    tree = ward.ward_tree(leaves.points[rows], leaves.masses[rows])
    within = ward.within_inertias(tree)
    if is_gathered:
        within = np.append(within, 0) + leaves.spread(values, masses)
    least, most = _suggested_range(min, max, len(starts))
    tree_call = _tree_call(tree, starts.index[rows], within, least, most)
    count = _count(nb_clust, tree_call)

    groups, consol = cut(tree.merge, count), consol and not is_gathered
    if consol:
        groups = ward.transferred(values[rows], groups, iter_max)
    groups, equal = groups[np.argsort(rows)][leaves.of_point], np.full(n, 1 / n)
    groups = ward.along_first_axis(values, equal, groups)
    clust = pd.Categorical.from_codes(groups, pd.RangeIndex(1, count + 1))

    by_variables: GroupDescription | Frequencies | None = None
    by_axes = typical = None
    if description:
        names = [str(number) for number in clust.categories]
        if isinstance(analysis, CAResult):
            by_variables = describe_rows(data.groupby(groups + 1).sum(), proba)
        else:
            by_variables = describe_groups(data, groups, names, proba, weights)
        typical = _typical(coord, groups, names, nb_par)
        if not is_gathered:
            by_axes = describe_groups(_dotted(coord), groups, names, proba, weights)
            _warn_of_weights(weights, rows)
    first_points = np.unique(leaves.of_point, return_index=True)[1]
    starts = _dotted(starts) if isinstance(analysis, CAResult) else starts
    call = HCPCCall(
        t=tree_call,
        min=least,
        max=most,
        X=starts.assign(clust=clust[first_points]).iloc[rows],
        bw_before_consol=float(tree_call.inert_gain[: count - 1].sum()),
        bw_after_consol=ward.between_inertia(values, equal, groups) if consol else None,
    )
    data = data.copy()
    data.insert(data.shape[1], "clust", pd.Index(clust), allow_duplicates=True)
    if isinstance(analysis, CAResult) and side == "rows" and not is_gathered:
        data = data.iloc[rows]  # R leaves them in the order of the tree's labels
    return HCPCResult(data, by_variables, by_axes, typical, call, analysis)


def _suggested_range(least: int, most: int | None, n: int) -> tuple[int, int]:
    most = ward.most_suggested(n) if most is None else check_count("max", most, least=2)
    most = min(most, max(n - 1, 2))
    return min(check_count("min", least, least=2), most), most


def _tree_call(tree: Tree, labels: pd.Index, within: Floats, least: int, most: int) -> TreeCall:
    names = pd.Index(r_names(labels))
    hclust = Hclust(tree.merge, tree.height, tree.order + 1, names, "ward", _TREE_CALL, "euclidean")
    # Equal points differ by rounding, which is no inertia to split.
    within = np.where(within > 1e-20 * within[0], within, 0)
    suggested = ward.suggested_count(within, least, most)
    ratios = ward.inertia_ratios(within, least, most)
    return TreeCall(hclust, suggested, within, tree.height[::-1], ratios)


def _count(nb_clust: int, tree: TreeCall) -> int:
    count = check_count("nb_clust", nb_clust, least=-1)
    different = np.count_nonzero(tree.within[: len(tree.inert_gain)]) + 1
    if count == 1 or count > different:
        raise InputError(
            f"HCPC makes from 2 to {different} clusters of these points, which is how many differ "
            f"on the axes; got {count}."
        )
    return count if count > 0 else min(tree.nb_clust, int(different))


def _warn_of_weights(weights: Floats, rows: Indices) -> None:
    if not np.allclose(weights[rows], weights, rtol=1e-12, atol=0):
        warn_of_fault(
            "HCPC-axes-weights",
            "For desc.axes, R sorts the points but not their weights. Here each keeps its own.",
        )


def _points(res: Analysis, side: str) -> tuple[pd.DataFrame, Floats, pd.DataFrame]:
    """The active points' coordinates, how many individuals each stands for, and their data."""
    if not res.call.ncp:
        raise InputError("res has no axis, so there is nothing to cluster on.")
    if isinstance(res, CAResult):
        call, (rows, columns) = res.call, res._active
        if side == "rows":
            coord, masses = res.row.coord, call.marge_row.to_numpy()
            holds_counts = np.ones(call.Xtot.shape[1], dtype=bool)
            for variables in (call.quanti_sup, call.quali_sup):
                if variables is not None:
                    holds_counts[variables - 1] = False
            counts = call.Xtot.iloc[rows, holds_counts]
        else:
            coord, masses = res.col.coord, call.marge_col.to_numpy()
            counts = call.Xtot.iloc[:, columns].T
        has_mass = masses > 0  # an excluded column has none
        return coord[has_mass], call.N * masses[has_mass], counts[has_mass]
    data, passive = res.call.X, res.call.ind_sup
    if passive is not None:
        data = data.iloc[np.delete(np.arange(len(data)), passive - 1)]
    weights = res.call.row_w_init if isinstance(res, PCAResult) else res.call.row_w
    return res.ind.coord, as_frequencies(weights), data


def _dotted(coord: pd.DataFrame) -> pd.DataFrame:
    return coord.set_axis(numbered(coord.shape[1], "Dim."), axis=1)


def _typical(coord: pd.DataFrame, groups: Indices, names: list[str], count: int) -> TypicalPoints:
    values = coord.to_numpy()
    distances = cdist(values, ward.group_centres(values, np.ones(len(values)), groups))
    own = distances[np.arange(len(values)), groups]
    distances[np.arange(len(values)), groups] = np.inf

    def first(distance: Floats, ascending: bool) -> ByCluster:
        every = pd.Series(distance, coord.index)
        ranked = (
            every[groups == group].sort_values(ascending=ascending, kind="stable")
            for group in range(len(names))
        )
        return ByCluster({name: own.head(count) for name, own in zip(names, ranked, strict=True)})

    return TypicalPoints(first(own, True), first(distances.min(axis=1), False))
