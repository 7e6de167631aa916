"""k-means from given centres, by three algorithms. Clusters are numbered from 0."""

import contextlib
import math
import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from furtado_py._core.types import Floats, Indices
from furtado_py.errors import InputError

_GAIN = 1 - 1e-13  # a move must gain more than rounding can, or a row could go to and fro for ever
_BLOCK_ROWS = 512
_FEW_CELLS = 300  # for centres of up to so many cells, a loop is quicker than scipy's cdist
_LLOYD_STEPS = 1000
MAX_ROWS_AS_IN_R = 10_000
"""Beyond these, single moves are too slow a start, and the partition may differ from R's."""

type Point = tuple[float, ...]


class KmeansFit(NamedTuple):
    """``iterations`` is one more than the limit if the search was cut short."""

    cluster: Indices
    centres: Floats
    within: Floats
    iterations: int


def hartigan_wong(values: Floats, centres: Floats, limit: float = math.inf) -> KmeansFit:
    """Move single rows until no move lowers the sum of squares (Hartigan and Wong 1979)."""
    count = len(centres)
    if count == 1:
        return lloyd(values, centres)
    if len(values) > MAX_ROWS_AS_IN_R:
        with contextlib.suppress(InputError):  # unlike single moves, it can empty a cluster
            centres = lloyd(values, centres, _LLOYD_STEPS).centres
    search = _Transfers(values, centres)
    iterations = 1
    while iterations <= limit and search.optimal_stage():
        search.quick_stage()
        if count == 2:  # the quick stage has tried the only other cluster
            break
        iterations += 1
    return _partition(values, search.cluster, count, iterations)


def lloyd(values: Floats, centres: Floats, limit: float = math.inf) -> KmeansFit:
    """Give every row to its nearest centre, take the means, and repeat (Lloyd 1982)."""
    values, iterations = np.ascontiguousarray(values), 1
    cluster = np.full(len(values), -1 if len(centres) > 1 else 0)
    margins = np.zeros(len(values))  # a lower bound on how much nearer a row's own centre is
    while iterations <= limit:
        rows = np.flatnonzero(margins <= 0)
        squares, at = cdist(values.take(rows, axis=0), centres, "sqeuclidean"), np.arange(len(rows))
        nearest = squares.argmin(axis=1)
        if (nearest == cluster[rows]).all():
            break
        own, squares[at, nearest] = squares[at, nearest], np.inf
        cluster[rows], margins[rows] = nearest, np.sqrt(squares.min(axis=1)) - np.sqrt(own)
        previous, centres = centres, _filled_means(values, cluster, len(centres))
        margins -= 2 * np.linalg.norm(centres - previous, axis=1).max()
        iterations += 1
    return _partition(values, cluster, len(centres), iterations)


def macqueen(values: Floats, centres: Floats, limit: float = math.inf) -> KmeansFit:
    """As `lloyd`, but the means follow each row that moves (MacQueen 1967)."""
    search = _Transfers(values, centres)
    iterations = 1
    while iterations <= limit and search.nearest_stage():
        iterations += 1
    return _partition(values, search.cluster, len(centres), iterations)


def group_means(values: Floats, groups: Indices, count: int) -> Floats:
    """The mean row of each group. None is empty."""
    rows = len(groups)
    members = sparse.csc_array((np.ones(rows), groups, np.arange(rows + 1)), shape=(count, rows))
    return members @ values / np.bincount(groups, minlength=count)[:, None]


def _filled_means(values: Floats, cluster: Indices, count: int) -> Floats:
    sizes = np.bincount(cluster, minlength=count)
    if not sizes.all():
        raise InputError(
            f"No row is nearest to centre {sizes.argmin() + 1}, so its cluster is empty. "
            "Start from other centres."
        )
    return group_means(values, cluster, count)


def _partition(values: Floats, cluster: Indices, count: int, iterations: int) -> KmeansFit:
    shifted = values - values[0]
    centres = group_means(shifted, cluster, count)
    shifted -= centres[cluster]
    within = np.bincount(cluster, np.einsum("ij,ij->i", shifted, shifted), count)
    return KmeansFit(cluster, centres + values[0], within, iterations)


class _Transfers:
    """Rows are visited in turn, and each move shifts two centres.

    A cost is the root of the change in the sum of squares: a distance times a weight, which
    depends on the cluster's size and on whether the row joins or leaves it.
    """

    def __init__(self, values: Floats, centres: Floats) -> None:
        ranked = np.argsort(cdist(values, centres, "sqeuclidean"), axis=1, kind="stable")
        self.cluster, self.second = ranked[:, 0].copy(), ranked[:, min(1, len(centres) - 1)].copy()
        self.values = np.subtract(values, values[0], order="C")
        self.centres = _filled_means(self.values, self.cluster, len(centres))
        self.points = list(map(tuple, self.centres.tolist()))  # the centres, for math.dist
        self.sizes = np.bincount(self.cluster).tolist()
        self.joining, self.leaving = map(list, zip(*map(_weights, self.sizes), strict=True))
        self.live_until = [len(values)] * len(centres)
        self.quiet = 0  # rows that the optimal stage has visited since the last move
        self.shifted: list[int] = []

    def move(self, row: int, source: int, target: int) -> None:
        for cluster, change in ((source, -1), (target, 1)):
            size = self.sizes[cluster] = self.sizes[cluster] + change
            centre = self.centres[cluster]
            centre += (self.values[row] - centre) / (change * size)
            self.points[cluster] = tuple(centre.tolist())
            self.joining[cluster], self.leaving[cluster] = _weights(size)
        self.cluster[row], self.second[row], self.shifted = target, source, [source, target]

    def optimal_stage(self) -> bool:
        """Try each row in every cluster that could have become better. False once none can move."""
        total, live_until = len(self.values), self.live_until
        last_move = -1 - self.quiet
        for row, point, own in self._doubtful(self._optimal_leads):
            if row > last_move + total:
                return False
            if self.sizes[own] == 1:
                continue
            distances = self._distances(row, point)
            best, is_live = self.second.item(row), row < live_until[own]
            least = distances[best] * self.joining[best]
            for other, cost in enumerate(map(operator.mul, distances, self.joining, strict=True)):
                if cost < least and other != own and (is_live or row < live_until[other]):
                    best, least = other, cost
            self.second[row] = best
            if least < distances[own] * self.leaving[own]:
                live_until[own] = live_until[best] = total + row
                self.move(row, own, best)
                last_move = row
        self.quiet = total - 1 - last_move
        self.live_until = [until - total for until in live_until]
        return self.quiet < total

    def quick_stage(self) -> None:
        """Try each row in its second cluster alone, until a whole round moves none."""
        moved = True
        while moved:
            moved = False
            for row, point, own in self._doubtful(self._quick_leads):
                second = self.second.item(row)
                cost = math.dist(point, self.points[second]) * self.joining[second]
                if cost < math.dist(point, self.points[own]) * self.leaving[own]:
                    self.live_until[own] = self.live_until[second] = len(self.values)
                    self.move(row, own, second)
                    moved, self.quiet = True, 0

    def nearest_stage(self) -> bool:
        """Give each row to its nearest centre. Whether any moved."""
        moved = False
        for row, point, own in self._doubtful(self._nearest_leads):
            distances = self._distances(row, point)
            nearest = distances.index(min(distances))
            if nearest != own and self.sizes[own] > 1:
                self.move(row, own, nearest)
                moved = True
        return moved

    def _distances(self, row: int, point: Point) -> list[float]:
        if self.centres.size > _FEW_CELLS:
            return cdist(self.values[row, None], self.centres)[0].tolist()
        return [math.dist(point, centre) for centre in self.points]

    def _doubtful(
        self, leads_of: Callable[[Floats, Indices, Indices], Floats]
    ) -> Iterator[tuple[int, Point, int]]:
        """The rows that a stage could change, with their clusters, while the caller moves them.

        A row's lead is the margin by which it stays as it is. Leads are taken for a block at once,
        and a row is passed over while its lead exceeds what the moves since can have taken from it.
        """
        step = max(_BLOCK_ROWS, len(self.values) // 256)
        for start in range(0, len(self.values), step):
            block = slice(start, start + step)
            distances = cdist(self.values[block], self.centres)
            reach = float(distances.max())
            leads = leads_of(distances, self.cluster[block], self.second[block]) - 1e-12 * reach
            if leads.min() > 0:
                continue
            points, joining, leaving = self.points[:], self.joining[:], self.leaving[:]
            drift = 0.0
            for row, lead in enumerate(leads.tolist(), start):
                if lead > drift:
                    continue
                yield row, tuple(self.values[row].tolist()), self.cluster.item(row)
                while self.shifted:
                    k = self.shifted.pop()
                    shift = math.dist(points[k], self.points[k]) * max(1.0, self.leaving[k])
                    change = abs(self.joining[k] - joining[k]) + abs(self.leaving[k] - leaving[k])
                    drift = max(drift, 2 * (shift + change * reach))

    def _quick_leads(self, distances: Floats, own: Indices, second: Indices) -> Floats:
        rows = np.arange(len(own))
        cost = distances[rows, second] * np.array(self.joining)[second]
        return cost - distances[rows, own] * np.array(self.leaving)[own]

    def _optimal_leads(self, distances: Floats, own: Indices, second: Indices) -> Floats:
        rows, costs = np.arange(len(own)), distances * self.joining
        known = costs[rows, second]
        costs[rows, own] = costs[rows, second] = np.inf
        return np.minimum(costs.min(axis=1) - known, self._quick_leads(distances, own, second))

    def _nearest_leads(self, distances: Floats, own: Indices, second: Indices) -> Floats:
        rows, others = np.arange(len(own)), distances.copy()
        others[rows, own] = np.inf
        return others.min(axis=1) - distances[rows, own]


def _weights(size: int) -> tuple[float, float]:
    """The weights of a row's distance when it joins a cluster of this size, and when it leaves."""
    return math.sqrt(size / (size + 1)), math.sqrt(_GAIN * size / (size - 1)) if size > 1 else 0.0
