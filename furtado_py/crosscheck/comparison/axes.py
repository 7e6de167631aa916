"""Which of R's axes are flipped, and which tied ones are rotated, relative to ours."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

TIED = 1e-6
"""Values this close, relative to the largest, fix their vectors to fewer than 10 digits."""
NULL = 1e-7
"""A singular value this small is the root of an eigenvalue that is zero to rounding."""


@dataclass(frozen=True, eq=False)
class Alignment:
    """``ours @ turns[side]`` should equal theirs."""

    turns: tuple[np.ndarray, ...]
    groups: list[range]
    """Runs of tied axes. The last may reach past the axes that were kept."""
    free: list[range]
    """Ties that include axes which neither result kept, so that any direction may be right."""
    flipped: list[int]
    """The untied axes whose sign is the opposite of ours."""


def tied_groups(spectrum: np.ndarray, count: int) -> list[range]:
    """Runs of equal values that cover the first ``count`` axes. Those past the last are zero."""
    values = np.concatenate([spectrum, np.zeros(max(0, count - len(spectrum)))])
    steps = np.abs(np.diff(values)) > max(TIED * np.abs(values).max(initial=0.0), NULL**2)
    bounds = [0, *(np.flatnonzero(steps) + 1).tolist(), len(values)]
    return [range(a, b) for a, b in pairwise(bounds) if a < count]


def align(
    leads: Sequence[tuple[np.ndarray, np.ndarray]], spectrum: np.ndarray, tolerance: float
) -> Alignment:
    """Find the flips and rotations from each side's leading field, ours and theirs.

    Two sides must turn alike, except where the correlation is zero: nothing pairs them there.
    """
    turns = tuple(np.eye(ours.shape[1], theirs.shape[1]) for ours, theirs in leads)
    groups = tied_groups(spectrum, max((turn.shape[1] for turn in turns), default=0))
    # Square fields, such as cancor's, hold every null direction.
    spans_all = all(len(ours) == ours.shape[1] for ours, _ in leads)
    largest = np.abs(spectrum).max(initial=0.0)
    free = []
    flipped: list[int] = []
    for group in groups:
        values = spectrum[group.start : group.stop]
        is_null = np.abs(values).max(initial=0.0) <= max(NULL * largest, NULL**2)
        span = slice(group.start, group.stop)
        is_cut = group.stop > min(turn.shape[0] for turn in turns)
        if (is_null and not spans_all) or (is_cut and not is_null):
            free.append(group)
        found = [_turn(ours[:, span], theirs[:, span]) for ours, theirs in leads]
        if not is_null:
            first, last = found[0], found[-1]
            if first.shape != last.shape or np.abs(first - last).max(initial=0) > 0.1:
                continue
            # Refuse a rotation that mixes values which are close but differ by the tolerance.
            values = np.resize(values, len(group))
            moved = first * np.subtract.outer(values[: len(first)], values[: first.shape[1]])
            if np.abs(moved).max(initial=0.0) > tolerance * largest:
                continue
            found = [first] * len(leads)
            if len(group) == 1 and (first < 0).any():
                flipped += group
        for turn, block in zip(turns, found, strict=True):
            turn[span, span] = block
    return Alignment(turns, groups, free, flipped)


def _turn(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """The matrix with orthonormal columns that best takes our columns to theirs."""
    if len(ours) != len(theirs) or not ours.size or not theirs.size:
        return np.eye(ours.shape[1], theirs.shape[1])
    rows = np.isfinite(ours).all(axis=1) & np.isfinite(theirs).all(axis=1)
    if ours.shape[1] == theirs.shape[1] == 1:
        return np.where(ours[rows].T @ theirs[rows] < 0, -1.0, 1.0)
    left, _, right = np.linalg.svd(
        np.linalg.lstsq(ours[rows], theirs[rows])[0], full_matrices=False
    )
    return left @ right
