"""Agglomerative clustering by nearest-neighbour lists (Murtagh 1985), with R's choice among ties.

scipy's chains of neighbours merge tied pairs in another order, and take no sizes for the leaves.
Trees are in R's form: in ``merge``, -i is leaf i and +k the cluster of step k, both from 1.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from furtado_py._core.types import Floats, Indices
from furtado_py.errors import InputError

MAX_OBJECTS = 20_000
"""Their distances take 1.6 GB, and clustering them as much again."""

# Lance and Williams (1967): the distances to the union of two clusters. They are at ``a`` and ``b``
# from the rest and at ``ab`` from each other, and have sizes ``m`` and ``n``; the rest have ``k``.
# The order of the operations decides which distances tie, and is the one that gives R's trees.
_UPDATES: dict[str, Callable[[Floats, Floats, float, float, float, Floats], Floats]] = {
    "ward.D": lambda a, b, ab, m, n, k: ((m + k) * a + (n + k) * b - k * ab) / (m + n + k),
    "single": lambda a, b, ab, m, n, k: np.minimum(a, b),
    "complete": lambda a, b, ab, m, n, k: np.maximum(a, b),
    "average": lambda a, b, ab, m, n, k: (m * a + n * b) / (m + n),
    "mcquitty": lambda a, b, ab, m, n, k: (a + b) / 2,
    "median": lambda a, b, ab, m, n, k: (a + b - ab / 2) / 2,
    "centroid": lambda a, b, ab, m, n, k: (m * a + n * b - m * n * ab / (m + n)) / (m + n),
}
METHODS = (*_UPDATES, "ward.D2")


class Tree(NamedTuple):
    """R's ``merge`` and ``height``, and the leaves from left to right, counted from 0."""

    merge: Indices
    height: Floats
    order: Indices


def require_few_objects(count: int) -> None:
    """Refuse to take the distances between more than `MAX_OBJECTS`."""
    if count > MAX_OBJECTS:
        raise InputError(
            f"Distances are taken between at most {MAX_OBJECTS:,} rows, and there are {count:,}. "
            "Take a sample of them, or use kmeans."
        )


def row_starts(count: int) -> Indices:
    """The distance between i and j > i is at ``row_starts(count)[i] + j``."""
    rows = np.arange(count)
    return rows * (2 * count - rows - 3) // 2 - 1


def agglomerate(distances: Floats, method: str, members: Floats | None = None) -> Tree:
    """The tree of finite distances, in the order of scipy's ``pdist``, by one of `METHODS`.

    ``members`` are the sizes or weights of the leaves.
    """
    squared = method == "ward.D2"
    update = _UPDATES["ward.D" if squared else method]
    between = np.square(distances) if squared else np.array(distances, dtype=np.float64)
    count = round((1 + np.sqrt(1 + 8 * len(between))) / 2)  # there are n(n - 1)/2 distances
    sizes = np.ones(count) if members is None else np.array(members, dtype=np.float64)
    starts = row_starts(count)
    later = [between[start + i + 1 : start + count] for i, start in enumerate(starts.tolist())]
    # A cluster's index is that of its first leaf. For each we keep its nearest later cluster.
    neighbour, nearest = np.full(count, -1), np.full(count, np.inf)

    def find_neighbour(i: int) -> None:
        step = int(later[i].argmin())
        neighbour[i], nearest[i] = i + 1 + step, later[i][step]

    for i in range(count - 1):
        find_neighbour(i)
    alive, names = np.arange(count), list(range(-1, -count - 1, -1))
    pairs, height = [], np.empty(count - 1)
    for step in range(count - 1):
        i = int(nearest.argmin())
        j, least = neighbour.item(i), nearest.item(i)
        height[step] = least
        pairs.append((names[i], names[j]))
        names[i] = step + 1

        at_i, at_j = int(alive.searchsorted(i)), int(alive.searchsorted(j))
        alive[at_j:-1] = alive[at_j + 1 :]
        alive = alive[:-1]
        own = starts[alive[:at_j]]
        to_i, to_j = alive + starts[i], alive + starts[j]
        to_i[:at_i], to_j[:at_j] = own[:at_i] + i, own + j
        to_i[at_i] = to_j[at_i]  # The distance from i to i has no slot, so it overwrites i to j.
        m, n = sizes.item(i), sizes.item(j)
        between[to_i] = joined = update(between[to_i], between[to_j], least, m, n, sizes[alive])
        between[to_j[:at_j]] = np.inf
        sizes[i] = m + n

        neighbour[j], nearest[j] = -1, np.inf
        stale = (neighbour[:j] == i) | (neighbour[:j] == j)
        (closer,) = (joined[:at_i] < nearest[alive[:at_i]]).nonzero()
        if len(closer):
            rows = alive[closer]
            neighbour[rows], nearest[rows], stale[rows] = i, joined[closer], False
        for row in stale.nonzero()[0].tolist():
            find_neighbour(row)
    merge = np.array(pairs, dtype=np.intp).reshape(-1, 2)
    # R lists a leaf before a cluster, and otherwise the earlier of the two first.
    merge = np.where((merge < 0).all(axis=1, keepdims=True), merge, np.sort(merge))
    return Tree(merge, np.sqrt(height) if squared else height, leaf_order(merge))


def child_nodes(merge: Indices) -> Indices:
    """The two nodes that each step joins, counted from 0: first the leaves, and then the steps."""
    return np.where(merge < 0, -merge, merge + len(merge) + 1) - 1


def leaf_order(merge: Indices) -> Indices:
    """The leaves from left to right."""
    pairs, pending, order = merge.tolist(), [len(merge)], []
    while pending:
        node = pending.pop()
        if node < 0:
            order.append(-node - 1)
        else:
            pending += reversed(pairs[node - 1])
    return np.array(order)


def cut(merge: Indices, count: int) -> Indices:
    """Each leaf's cluster among ``count``, numbered from 0 in the order of their first leaves."""
    leaves, nodes = len(merge) + 1, child_nodes(merge).tolist()
    roots = list(range(2 * leaves - count))
    for step in reversed(range(leaves - count)):
        left, right = nodes[step]
        roots[left] = roots[right] = roots[leaves + step]
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(root, len(numbers)) for root in roots[:leaves]])
