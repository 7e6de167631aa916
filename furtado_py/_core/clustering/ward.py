"""Clusters of weighted points on principal axes: Ward's tree, cut, then consolidated by k-means.

See Husson, Lê and Pagès (2010), chapter 4. Clusters are numbered from 0, and masses sum to 1.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial.distance import pdist

from furtado_py._core.clustering.kmeans import hartigan_wong
from furtado_py._core.clustering.linkage import MAX_OBJECTS, Tree, agglomerate, cut, row_starts
from furtado_py._core.types import Floats, Indices

LEAST_SUGGESTED, MOST_SUGGESTED = 3, 10
MAX_LEAVES = 10_000
"""More distinct points than this are first gathered into `GATHERED` groups."""
GATHERED = 2000
MAX_ROUNDS = 100


class Leaves(NamedTuple):
    """Groups of points that the tree starts from, and each point's group."""

    points: Floats
    masses: Floats
    of_point: Indices

    @classmethod
    def of(cls, points: Floats, masses: Floats, groups: Indices) -> Leaves:
        return cls(group_centres(points, masses, groups), np.bincount(groups, masses), groups)

    def spread(self, points: Floats, masses: Floats) -> float:
        """The inertia of the points within their leaves."""
        return float(masses @ np.square(points - self.points[self.of_point]).sum(axis=1))


def ward_tree(points: Floats, masses: Floats) -> Tree:
    """Each height is the inertia between the two clusters that it joins."""
    losses = pdist(points, "sqeuclidean")
    for row, start in enumerate(row_starts(len(points)).tolist()):
        later = masses[row + 1 :]
        losses[start + row + 1 : start + len(points)] *= masses[row] * later / (masses[row] + later)
    return agglomerate(losses, "ward.D", masses)


def within_inertias(tree: Tree) -> Floats:
    """The inertia within 1, 2, … clusters."""
    return tree.height.cumsum()[::-1]


def inertia_ratios(within: Floats, least: int, most: int) -> Floats:
    """For ``least`` to ``most`` clusters: the inertia within them, over that within one fewer."""
    within = np.pad(within, (0, most))
    return within[least - 1 : most] / np.where(within > 0, within, np.nan)[least - 2 : most - 1]


def suggested_count(within: Floats, least: int, most: int) -> int:
    """The number of clusters whose last split removes the largest share of the inertia within."""
    return least + int(np.nan_to_num(inertia_ratios(within, least, most), nan=1).argmin())


def most_suggested(n_points: int) -> int:
    return max(min(MOST_SUGGESTED, round(n_points / 2)), 2)


def members(masses: Floats, groups: Indices) -> sparse.csc_array:
    """The matrix that sums rows, times their masses, by group."""
    return sparse.csc_array((masses, groups, np.arange(len(groups) + 1)))


def group_centres(points: Floats, masses: Floats, groups: Indices) -> Floats:
    return members(masses, groups) @ points / np.bincount(groups, masses)[:, None]


def between_inertia(points: Floats, masses: Floats, groups: Indices) -> float:
    centred = group_centres(points, masses, groups) - masses @ points
    return float(np.bincount(groups, masses) @ np.square(centred).sum(axis=1))


def along_first_axis(points: Floats, masses: Floats, groups: Indices) -> Indices:
    """The same groups, numbered by their centres' first coordinates."""
    order = np.argsort(group_centres(points, masses, groups)[:, 0], kind="stable")
    return np.argsort(order)[groups]


def transferred(points: Floats, groups: Indices, rounds: int) -> Indices:
    """Hartigan and Wong's k-means from the groups' plain means. The rows' order can matter."""
    centres = group_centres(points, np.ones(len(points)), groups)
    return hartigan_wong(points, centres, rounds).cluster


def nearest_centres(points: Floats, centres: Floats) -> Indices:
    """The centre c with the largest x·c − ‖c‖² / 2, in blocks of rows that stay in the cache."""
    nearest, halves = np.empty(len(points), dtype=np.intp), np.square(centres).sum(axis=1) / 2
    step = max(2**16 // len(centres), 1)
    for start in range(0, len(points), step):
        products = points[start : start + step] @ centres.T
        products -= halves
        nearest[start : start + step] = products.argmax(axis=1)
    return nearest


def reassigned(points: Floats, masses: Floats, groups: Indices) -> Indices:
    """Lloyd's k-means with masses. It stops before it would empty a group."""
    for _ in range(MAX_ROUNDS):
        centres = group_centres(points, masses, groups)
        nearest = nearest_centres(points, centres)
        if (nearest == groups).all() or not np.bincount(nearest, minlength=len(centres)).all():
            break
        groups = nearest
    return groups


def distinct(points: Floats, masses: Floats) -> Leaves:
    """Equal points as one. Ward's tree would join them first, at no loss."""
    rounded = np.round(points / (np.abs(points).max() or 1), 11) + 0.0
    rows = np.ascontiguousarray(rounded).view(f"V{rounded.shape[1] * rounded.itemsize}").ravel()
    _, first, of_point = np.unique(rows, return_index=True, return_inverse=True)
    return Leaves(points[first], np.bincount(of_point, masses), of_point)


def gathered(leaves: Leaves) -> Leaves:
    """Few enough groups for a tree: each point goes to the nearest of a seeded sample."""
    if len(leaves.masses) <= MAX_LEAVES:
        return leaves._replace(of_point=np.arange(len(leaves.masses)))
    shares = leaves.masses / leaves.masses.sum()
    seeds = np.random.default_rng(0).choice(leaves.points, GATHERED, replace=False, p=shares)
    groups = np.unique(nearest_centres(leaves.points, seeds), return_inverse=True)[1]
    return Leaves.of(leaves.points, leaves.masses, groups)


def partition(
    points: Floats, masses: Floats, leaves: Leaves, count: int | None, consolidate: bool
) -> tuple[Indices, Floats]:
    """Each point's cluster, and the tree's heights from the top. ``leaves`` are `distinct`."""
    few = gathered(leaves)
    tree = ward_tree(few.points, few.masses)
    if count is None:
        most = min(most_suggested(len(points)), len(few.masses))
        # The inertia within the gathered leaves adds to that of every partition.
        spread = few.spread(leaves.points, leaves.masses)
        count = suggested_count(within_inertias(tree) + spread, min(LEAST_SUGGESTED, most), most)
    groups = cut(tree.merge, count)[few.of_point]
    # Moving single rows finds a better optimum, but cannot take unequal masses.
    if consolidate and len(points) <= MAX_OBJECTS and not np.ptp(masses):
        order = np.argsort(points[:, 0], kind="stable")
        moved = transferred(points[order], groups[leaves.of_point[order]], MAX_ROUNDS)
        groups = moved[np.argsort(order)]
    elif consolidate:
        groups = reassigned(leaves.points, leaves.masses, groups)[leaves.of_point]
    else:
        groups = groups[leaves.of_point]
    return along_first_axis(points, masses, groups), tree.height[::-1]
