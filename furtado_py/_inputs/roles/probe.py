"""A quick look at two columns, which spares clean data the proof of `proof`."""

from collections.abc import Sequence

import numpy as np

from furtado_py._core.types import Floats
from furtado_py._inputs.roles.proof import SUM_SLACK, moment_statistics

RUN = 10
"""The most unlabelled rows of statistics that are looked for under a table."""
_LARGEST = 1e140


def probe(parts: Sequence[np.ndarray]) -> tuple[list[int], bool]:
    """Where a last run of statistics could start, and whether the first row could be the sum.

    The columns are two middle ones, since codes and percentages stand at the sides.
    """
    places = [(part, j) for part in parts for j in range(min(part.shape[1], 4))]
    middle = (len(places) - 1) // 2
    found = None
    for part, j in places[middle : middle + 2]:
        own = _candidates(part[:, j].astype(float, copy=False))
        found = own if found is None else found & own
        if not found:
            return [], False
    starts = {start for start, _ in found or ()}
    return sorted(starts - {0}), 0 in starts


def _candidates(column: Floats) -> set[tuple[int, str]]:
    """Each start of a run, with the statistic that the run's last cell, or its first, could be."""
    start = max(len(column) - RUN, len(column) // 2, 2)
    head, tail = column[:start], column[start:].tolist()
    head = head[np.abs(head) < _LARGEST]
    if len(head) < 2:
        return set()
    n, mean = float(len(head)), float(head.sum()) / len(head)
    deviations = head - mean
    squares = float(deviations.dot(deviations))
    if squares <= n * (1e-6 * mean) ** 2:  # Every cell would pass for the mean.
        return set()
    # A value that the data repeat proves nothing, so the last one that they do not is tried.
    sample = head[:: len(head) // 200 + 1].tolist()
    telling = [abs(x) < _LARGEST and sample.count(x) < 2 for x in tail]
    target = next((x for x, tells in zip(tail[::-1], telling[::-1], strict=True) if tells), np.nan)
    low, high = target - _rounding(target), target + _rounding(target)
    below, above = int(np.count_nonzero(head < low)), int(np.count_nonzero(head > high))
    found = set()
    for row, (x, tells) in enumerate(zip(tail, telling, strict=True), start):
        for name, value in moment_statistics(n, mean, squares):
            if low <= value <= high:
                found.add((row, name))
        # A minimum, a median or a maximum is one of the cells above, or lies between two.
        equal = n - below - above if low <= high else -1
        if equal > 0 and not (below and above):
            found.add((row, "maximum" if below else "minimum"))
        if abs(below - above) <= equal:
            found.add((row, "median"))
        if tells and (abs(x - mean) <= _rounding(x) or _is_near_sum(x, n * mean)):
            found.add((row, "first"))
        if abs(x) < _LARGEST:  # Welford's update
            n, step = n + 1, x - mean
            mean += step / n
            squares += step * (x - mean)
            below, above = below + (x < low), above + (x > high)
    if _is_near_sum(sample[0], n * mean - sample[0]):
        found.add((0, "sum"))
    return found


def _is_near_sum(value: float, total: float) -> bool:
    return abs(value - total) <= 0.5 + SUM_SLACK * abs(value)


def _rounding(value: float) -> float:
    """At least what `Group.match` allows a cell."""
    half_unit = 0.5 if value % 1 == 0 else 0.05 if (10 * value + 1e-6) % 1 < 2e-6 else 0.005
    return 1.001 * half_unit + 1e-6 * abs(value)
