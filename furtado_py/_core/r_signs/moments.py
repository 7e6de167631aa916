"""Moments of small data with R's rounding.

The last bit of a matrix decides the signs of its eigenvectors, so ``eigen(cov(x))`` needs this.
R sums with 64 bits of precision, which nearly always gives the correctly rounded result. We reach
that result with doubles alone, by splitting each number into parts whose sums and products are
exact (Ozaki, Ogita, Oishi and Rump 2012), so it is the same on every system.
Larger data, and data that R's rounding would cost digits, use the ordinary sums.
"""

import math

import numpy as np

from furtado_py._core.covariance import covariance
from furtado_py._core.types import Floats

_MAX_PRODUCTS = 1_000_000
_FARTHEST_MEAN = 1e4  # times the column's range; rounding such a mean moves a cell by 1e-12
_SAFE_SIZES = 1e-120, 1e120  # within these no part, and no product of two, leaves the range


def means_to_the_bit(values: Floats) -> Floats | None:
    """R's column means, or None for data that are large, incomplete, or far from zero."""
    if not _is_small(values) or not _is_safe(values):
        return None
    high, low = map(np.add.reduce, _split(values, _room(len(values))))
    total = high + low  # For a mean near zero they cancel, so add them before dividing.
    means = _divided(total, low - (total - high), len(values))
    return means if (np.abs(means) <= _FARTHEST_MEAN * np.ptp(values, axis=0)).all() else None


def covariance_to_the_bit(values: Floats) -> Floats:
    """The covariance matrix of the columns, correctly rounded about the rounded means."""
    means = means_to_the_bit(values)
    if means is None:
        return covariance(values)
    centred = values - means
    back = centred - values
    lost = (values - (centred - back)) - (means + back)  # the subtraction's error (Knuth's sum)
    high, low = _split(centred, _room(len(values)) // 2)
    low += lost
    mixed = (high + low / 2).T @ low
    return _divided(high.T @ high, mixed + mixed.T, len(values) - 1)


def rounded_sums(values: Floats) -> Floats:
    """The sum of each column, correctly rounded if the data are small."""
    if values.size > _MAX_PRODUCTS or not _is_safe(values):
        return np.add.reduce(values)
    high, low = _split(values, _room(len(values)))
    return np.add.reduce(high) + np.add.reduce(low)


def sum_of_squares(values: Floats) -> Floats:
    """The sum of squares of each column, with R's rounding if the data are small."""
    if _is_small(values):
        return rounded_sums(np.square(values))
    return np.einsum("ij,ij->j", values, values)


def ordered_products(values: Floats) -> Floats:
    """R's ``crossprod``, which adds the rows' products one after another if the data are small."""
    if values.size * values.shape[1] > 20 * _MAX_PRODUCTS:
        return values.T @ values
    products = np.zeros((values.shape[1],) * 2)
    step = max(1, _MAX_PRODUCTS // products.size)
    for start in range(0, len(values), step):
        rows = values[start : start + step]
        terms = np.multiply(rows[:, :, None], rows[:, None, :], order="C")
        terms[0] += products
        products = np.add.reduce(terms)
    return products


def _room(count: int) -> int:
    """How many bits numbers may have for a sum of ``count`` of them to be exact."""
    return 52 - math.ceil(math.log2(count + 1))


def _split(values: Floats, bits: int) -> tuple[Floats, Floats]:
    """The leading bits, counted from each column's largest entry, and the exact rest."""
    exponents = np.frexp(np.maximum.reduce(np.abs(values)))[1]
    shift = np.ldexp(1.5, exponents + 52 - bits)
    high = (values + shift) - shift
    return high, values - high


def _divided(high: Floats, low: Floats, count: int) -> Floats:
    """(high + low) / count, with one rounding that matters."""
    # Veltkamp's split leaves a quotient of 26 bits, whose product with the count is exact.
    scaled = high / count * (2.0**27 + 1)
    quotient = scaled - (scaled - high / count)
    return quotient + ((high - quotient * count) + low) / count


def _is_small(values: Floats) -> bool:
    return values.size * values.shape[1] <= _MAX_PRODUCTS


def _is_safe(values: Floats) -> bool:
    sizes = np.maximum.reduce(np.abs(values))
    return bool(((sizes < _SAFE_SIZES[1]) & ((sizes > _SAFE_SIZES[0]) | (sizes == 0))).all())
