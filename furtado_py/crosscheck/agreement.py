"""The one measure of agreement, shared by the cross-check and the test suite."""

import math

import numpy as np
from numpy.typing import ArrayLike


def relative_error(values: ArrayLike, reference: ArrayLike) -> float:
    """The largest difference, as a fraction of the reference's largest entry.

    Missing and infinite entries must stand in the same places. Other shapes differ infinitely.
    """
    values, reference = np.atleast_1d(np.asarray(values), np.asarray(reference))
    if values.shape != reference.shape:
        return np.inf
    finite = np.isfinite(reference)
    if not np.array_equal(np.isfinite(values), finite):
        return np.inf
    if not np.array_equal(values[~finite], reference[~finite], equal_nan=True):
        return np.inf
    difference = np.abs(values[finite] - reference[finite]).max(initial=0.0)
    size = np.abs(reference[finite]).max(initial=0.0)
    if size == 0:
        return np.inf if difference else 0.0
    return float(difference / size)


def digits(error: float) -> float:
    """A relative error as a number of digits, from 0 to the 16 that a double holds."""
    return max(0.0, -math.log10(max(error, 1e-16)))
