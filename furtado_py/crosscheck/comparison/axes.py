"""How their axes lie against ours: which are flipped, and which tied ones are rotated."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

TIED = 1e-6
"""Values this close, as a fraction of the largest, leave their vectors under 10 digits."""
NULL = 1e-7
"""A singular value this small is the root of an eigenvalue that is zero to rounding."""


@dataclass(frozen=True, eq=False)
class Alignment:
    """``ours @ turns[side]`` should equal theirs."""

    turns: tuple[np.ndarray, np.ndarray]
    groups: list[range]
    """Runs of tied axes. The last may reach past the axes that were kept."""
    free: list[range]
    """Groups whose other members neither result holds, so that any direction may be right."""
    flipped: list[int]
    """The axes that have a sign, and another than ours."""


def tied_groups(spectrum: np.ndarray, count: int) -> list[range]:
    """Runs of equal values that cover the first ``count`` axes. Those past the last are zero."""
    values = np.concatenate([spectrum, np.zeros(max(0, count - len(spectrum)))])
    steps = np.abs(np.diff(values)) > max(TIED * values.max(initial=0.0), NULL**2)
    steps &= values[:-1] > NULL * values.max(initial=0.0)
    bounds = [0, *(np.flatnonzero(steps) + 1).tolist(), len(values)]
    return [range(a, b) for a, b in pairwise(bounds) if a < count]


def align(
    leads: Sequence[tuple[np.ndarray, np.ndarray]],
    spectrum: np.ndarray,
    tolerance: float,
    spans_all: bool,
) -> Alignment:
    """Find the flips and rotations from each side's leading field, ours and theirs.

    Both sides must turn alike, except where the correlation is zero: nothing pairs them there.
    ``spans_all`` says that the columns include every null direction, as ``cancor``'s do.
    """
    turns = tuple(np.eye(ours.shape[1], theirs.shape[1]) for ours, theirs in leads)
    groups = tied_groups(spectrum, max(turn.shape[1] for turn in turns))
    free = []
    flipped: list[int] = []
    for group in groups:
        values = spectrum[group.start : group.stop]
        is_null = values.max(initial=0.0) <= max(NULL * spectrum.max(initial=0.0), NULL**2)
        span = slice(group.start, group.stop)
        is_cut = group.stop > min(turn.shape[0] for turn in turns)
        if (is_null and not spans_all) or (is_cut and not is_null):
            free.append(group)
        found = [_turn(ours[:, span], theirs[:, span]) for ours, theirs in leads]
        if not is_null:
            if found[0].shape != found[1].shape or np.abs(found[0] - found[1]).max(initial=0) > 0.1:
                continue
            # A rotation must leave the values in place too: close is not tied.
            rows, columns = found[0].shape
            moved = found[0] * np.subtract.outer(values[:rows], values[:columns])
            if np.abs(moved).max(initial=0.0) > tolerance * spectrum.max():
                continue
            found[1] = found[0]
            flipped += group if len(group) == 1 and (found[0] < 0).any() else []
        for turn, block in zip(turns, found, strict=True):
            turn[span, span] = block
    return Alignment((turns[0], turns[1]), groups, free, flipped)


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
