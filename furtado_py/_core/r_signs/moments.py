"""Moments of small data with R's very rounding: sums in long double, about a mean in double.

The last bit of a matrix decides the signs of its eigenvectors, so ``eigen(cov(x))`` needs this.
Larger data, and data that R's rounding would cost digits, go the core's way.
"""

import numpy as np

from furtado_py._core.covariance import covariance
from furtado_py._core.types import Floats

_MAX_PRODUCTS = 1_000_000  # 3 ms of long doubles, for which there is no BLAS
_FARTHEST_MEAN = 1e4  # in ranges of the column; rounding such a mean moves a cell by 1e-12


def means_to_the_bit(values: Floats, *, two_passes: bool = False) -> Floats | None:
    """R's column means, or None for data that are large, incomplete, or far from zero."""
    if not _is_small(values):
        return None
    precise = _sum(values) / len(values)
    if two_passes:
        precise += _sum(values - precise) / len(values)
    means = precise.astype(np.float64)
    return means if (np.abs(means) <= _FARTHEST_MEAN * np.ptp(values, axis=0)).all() else None


def covariance_to_the_bit(values: Floats) -> Floats:
    """The covariance matrix of the columns."""
    means = means_to_the_bit(values, two_passes=True)
    if means is None:
        return covariance(values)
    centred = np.subtract(values, means, dtype=np.longdouble, order="F")
    return (np.dot(centred.T, centred) / (len(values) - 1)).astype(np.float64)


def sum_of_squares(values: Floats) -> Floats:
    """Of each column."""
    if _is_small(values):
        return _sum(np.square(values)).astype(np.float64)
    return np.einsum("ij,ij->j", values, values)


def _sum(values: np.ndarray) -> np.ndarray:
    return values.cumsum(axis=0, dtype=np.longdouble)[-1]  # in order, where sum goes pairwise


def _is_small(values: Floats) -> bool:
    return values.size * values.shape[1] <= _MAX_PRODUCTS
