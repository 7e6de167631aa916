"""A quick look at two columns, which spares clean data the proof of `proof`."""

import math
from collections.abc import Sequence

import numpy as np

from furtado_py._core.types import Floats
from furtado_py._inputs.roles.proof import SUM_SLACK, moment_statistics

RUN = 10
"""The most unlabelled rows of statistics that are looked for under a table."""
_FIRST_RUN = 4
_LARGEST = 1e140


def probe(parts: Sequence[np.ndarray]) -> set[int]:
    """The rows at which a last run of statistics could start, and −k for a first run of k rows.

    It looks at two middle columns, since codes and percentages stand at the sides.
    """
    places = [(part, j) for part in parts for j in range(min(part.shape[1], 4))]
    middle = (len(places) - 1) // 2
    found = None
    for part, j in places[middle : middle + 2]:
        own = _candidates(part[:, j].astype(float, copy=False))
        found = own if found is None else found & own
        if not found:
            break
    return {start for start, _ in found or ()}


def _candidates(column: Floats) -> set[tuple[int, str]]:
    """Each start of a run, with the statistic that the run's last cell, or its first, could be."""
    start = max(len(column) - RUN, len(column) // 2, 2)
    head, tail = column[:start], column[start:].tolist()
    if not np.vdot(head, head) < _LARGEST**2:
        head = head[np.abs(head) < _LARGEST]
    if len(head) < 2:
        return set()
    n, mean = float(len(head)), float(np.add.reduce(head)) / len(head)
    deviations = head - mean
    squares = float(deviations.dot(deviations))
    if squares <= n * (1e-6 * mean) ** 2:  # Every cell would pass for the mean.
        return set()
    # A value that the data repeat proves nothing, so the last one that they do not is tried.
    sample = head[:: len(head) // 200 + 1].tolist()
    telling = [x for x in tail if abs(x) < _LARGEST and sample.count(x) < 2]
    target = telling[-1] if telling else math.nan
    low, high = target - (rounding := _rounding(target)), target + rounding
    below, above = int(np.count_nonzero(head < low)), int(np.count_nonzero(head > high))
    least, most = float(head[head.argmin()]), float(head[head.argmax()])
    found = set()
    for row, x in enumerate(tail, start):
        for name, value in moment_statistics(n, mean, squares, least, most):
            if low <= value <= high:
                found.add((row, name))
        in_the_middle = telling and abs(below - above) <= n - below - above
        if in_the_middle and low <= _median(column[:row]) <= high:
            found.add((row, "median"))
        if x in telling and _is_mean_or_sum(x, n, n * mean):
            found.add((row, "first"))
        if abs(x) < _LARGEST:  # Welford's update
            n, step = n + 1, x - mean
            mean += step / n
            squares += step * (x - mean)
            below, above = below + (x < low), above + (x > high)
            least, most = min(least, x), max(most, x)
    total = n * mean
    for length, x in enumerate(head[: min(_FIRST_RUN, int(n) - 2)].tolist(), 1):
        total -= x
        if _is_mean_or_sum(sample[0], n - length, total) and sample.count(sample[0]) < 2:
            found.add((-length, "first"))
    return found


def _median(cells: Floats) -> float:
    return float(np.median(cells[np.abs(cells) < _LARGEST]))


def _is_mean_or_sum(value: float, n: float, total: float) -> bool:
    size = abs(value)
    miss = min(abs(value - total) - SUM_SLACK * size, abs(value - total / n))
    return miss < 1 + 1e-6 * size and miss <= _rounding(value)  # The first test is the quicker.


def _rounding(value: float) -> float:
    """At least what `Group.match` allows a cell."""
    half_unit = 0.5 if value % 1 == 0 else 0.05 if (10 * value + 1e-6) % 1 < 2e-6 else 0.005
    return 1.001 * half_unit + 1e-6 * abs(value)
