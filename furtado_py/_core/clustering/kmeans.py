"""k-means from given centres, by three algorithms. Clusters are numbered from 0."""

import contextlib
import math
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from furtado_py._core.types import Floats, Indices
from furtado_py.errors import InputError

_GAIN = 1 - 1e-13  # a move must gain more than rounding can, or a row could go to and fro for ever
_FEW_ROWS = 32
_LLOYD_STEPS = 1000
MAX_ROWS_AS_IN_R = 10_000
"""Beyond these, single moves are too slow a start, and the partition may differ from R's."""


class Partition(NamedTuple):
    """``iterations`` is one more than the limit if the search was cut short."""

    cluster: Indices
    centres: Floats
    within: Floats
    iterations: int


def hartigan_wong(values: Floats, centres: Floats, limit: float = math.inf) -> Partition:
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


def lloyd(values: Floats, centres: Floats, limit: float = math.inf) -> Partition:
    """Give every row to its nearest centre, take the means, and repeat (Lloyd 1982)."""
    values, iterations = np.ascontiguousarray(values), 1
    cluster = np.full(len(values), -1 if len(centres) > 1 else 0)
    margins = np.zeros(len(values))  # by how much at least each row's own centre is the nearest
    while iterations <= limit:
        rows = np.flatnonzero(margins <= 0)
        squares, at = _squares(values.take(rows, axis=0), centres), np.arange(len(rows))
        nearest = squares.argmin(axis=1)
        if (nearest == cluster[rows]).all():
            break
        own, squares[at, nearest] = squares[at, nearest], np.inf
        cluster[rows], margins[rows] = nearest, np.sqrt(squares.min(axis=1)) - np.sqrt(own)
        previous, centres = centres, _filled_means(values, cluster, len(centres))
        margins -= 2 * np.linalg.norm(centres - previous, axis=1).max()
        iterations += 1
    return _partition(values, cluster, len(centres), iterations)


def macqueen(values: Floats, centres: Floats, limit: float = math.inf) -> Partition:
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


def _squares(rows: Floats, centres: Floats) -> Floats:
    return cdist(rows, centres, "sqeuclidean")


def _partition(values: Floats, cluster: Indices, count: int, iterations: int) -> Partition:
    shifted = values - values[0]
    centres = group_means(shifted, cluster, count)
    shifted -= centres[cluster]
    within = np.bincount(cluster, np.einsum("ij,ij->i", shifted, shifted), count)
    return Partition(cluster, centres + values[0], within, iterations)


class _Transfers:
    """Rows are visited in turn. Each stage looks ahead over a block for the next one that moves."""

    def __init__(self, values: Floats, centres: Floats) -> None:
        ranked = np.argsort(_squares(values, centres), axis=1, kind="stable")
        self.cluster, self.second = ranked[:, 0].copy(), ranked[:, min(1, len(centres) - 1)].copy()
        self.values = np.subtract(values, values[0], order="C")
        self.centres = _filled_means(self.values, self.cluster, len(centres))
        self.sizes = np.bincount(self.cluster).astype(np.float64)
        self.joining = self.sizes / (self.sizes + 1)
        self.leaving = _GAIN * self.sizes * (self.sizes > 1) / np.maximum(self.sizes - 1, 1)
        self.live_until = np.full(len(centres), len(values))
        self.quiet = 0  # rows that the optimal stage has visited since the last move

    def move(self, row: int, target: int) -> None:
        source = self.cluster[row]
        for cluster, change in ((source, -1), (target, 1)):
            size = self.sizes[cluster] = float(self.sizes[cluster]) + change
            self.centres[cluster] += (self.values[row] - self.centres[cluster]) / (change * size)
            self.joining[cluster] = size / (size + 1)
            self.leaving[cluster] = _GAIN * size / (size - 1) if size > 1 else 0.0
        self.cluster[row], self.second[row], self.quiet = target, source, 0

    def optimal_stage(self) -> bool:
        """Try each row in every cluster that could have become better. False once none can move."""
        total, start, width = len(self.values), 0, _FEW_ROWS
        while start < total:
            stop = min(start + width, total, start + total - self.quiet)
            at, own, second = np.arange(stop - start), *self._clusters(start, stop)
            squares = _squares(self.values[start:stop], self.centres)
            costs = squares * self.joining
            known = costs[at, second]
            live = (start + at)[:, None] < self.live_until
            costs[~(live | live[at, own][:, None])] = np.inf
            costs[at, own] = np.inf
            best = costs.argmin(axis=1)
            least = costs[at, best]
            best = np.where((least < known) & (self.sizes[own] > 1), best, second)
            moves = np.minimum(least, known) < squares[at, own] * self.leaving[own]
            first = int(moves.argmax())
            seen = first + 1 if moves[first] else len(at)
            self.second[start : start + seen] = best[:seen]
            self.quiet += seen
            if moves[first]:
                self.live_until[[own[first], best[first]]] = total + start + first
                self.move(start + first, best[first])
            if self.quiet == total:
                return False
            start, width = start + seen, _FEW_ROWS + 2 * seen
        self.live_until -= total
        return True

    def quick_stage(self) -> None:
        """Try each row in its second cluster alone, until a whole round moves none."""
        total, start, width, quiet = len(self.values), 0, _FEW_ROWS, 0
        while quiet < total:
            stop = min(start + width, total)
            at, own, second = np.arange(stop - start), *self._clusters(start, stop)
            squares = _squares(self.values[start:stop], self.centres)
            gains = squares[at, own] * self.leaving[own]
            moves = squares[at, second] * self.joining[second] < gains
            first = int(moves.argmax())
            seen = first + 1 if moves[first] else len(at)
            quiet += seen
            if moves[first]:
                self.live_until[own[first]] = self.live_until[second[first]] = total
                self.move(start + first, second[first])
                quiet = 0
            start, width = (start + seen) % total, _FEW_ROWS + 2 * seen

    def nearest_stage(self) -> bool:
        """Give each row to its nearest centre. Whether any moved."""
        start, width, moved = 0, _FEW_ROWS, False
        while start < len(self.values):
            rows = slice(start, start + width)
            nearest = _squares(self.values[rows], self.centres).argmin(axis=1)
            own = self.cluster[rows]
            moves = (nearest != own) & (self.sizes[own] > 1)
            first = int(moves.argmax())
            seen = first + 1 if moves[first] else len(moves)
            if moves[first]:
                self.move(start + first, nearest[first])
                moved = True
            start, width = start + seen, _FEW_ROWS + 2 * seen
        return moved

    def _clusters(self, start: int, stop: int) -> tuple[Indices, Indices]:
        return self.cluster[start:stop], self.second[start:stop]
