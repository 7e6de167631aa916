"""The arbiter's linear algebra, in exact or 120-digit arithmetic.

Sums of products of doubles are exact. The reductions work on Python integers that stand for
multiples of 2**-BITS, which are ten times as quick as mpmath's numbers, and mpmath finds the
eigenvalues. 120 digits leave 50 in a singular value as small as 1e-17 at a condition of 1e9.
"""

import math
from fractions import Fraction
from typing import Any

import mpmath
import numpy as np
from mpmath.matrices.eigen_symmetric import tridiag_eigen

from furtado_py._core.types import Advance

BITS = 400
ONE = 1 << BITS
ZERO_BITS = 300
"""An eigenvalue below 2**-300 is zero."""
RANK_TOLERANCE = Fraction(1, 10**14)
"""R's rule, squared: a column whose residual is under 1e-7 of its own norm is dropped."""

_SLICE_BITS = 19
BLOCK_ROWS = 1 << (52 - 2 * _SLICE_BITS)
"""So many products of two slices add up without rounding."""

mp = mpmath.mp.clone()
mp.prec = BITS

_isqrt: Any = np.frompyfunc(math.isqrt, 1, 1)


def cross_products(blocks: list[np.ndarray], advance: Advance) -> np.ndarray:
    """Z'Z as exact fractions, where Z is these blocks of finite doubles side by side.

    Each column is cut into slices of a few bits, whose products BLAS adds up exactly (Ozaki,
    Ogita, Oishi and Rump 2012). ``advance`` counts rows.
    """
    width = sum(block.shape[1] for block in blocks)
    lowest = np.concatenate([_lowest_bits(block) for block in blocks])
    total = np.zeros((width, width), dtype=object)
    for start in range(0, len(blocks[0]), BLOCK_ROWS):
        rows = np.hstack([block[start : start + BLOCK_ROWS] for block in blocks])
        slices, columns, exponents = _slices(rows, lowest)
        shifts = (exponents - lowest[columns]).astype(object)
        products = (slices @ slices.T).astype(np.int64).astype(object)
        np.add.at(total, np.ix_(columns, columns), products << np.add.outer(shifts, shifts))
        advance(len(rows))
    units = np.array([Fraction(2) ** int(exponent) for exponent in lowest])
    return total * np.outer(units, units)


def _lowest_bits(block: np.ndarray) -> np.ndarray:
    """For each column, a power of two that divides all its values."""
    smallest = (abs(column[column != 0]).min(initial=1.0) for column in block.T)
    return np.array([math.frexp(value)[1] - 53 for value in smallest])


def _slices(rows: np.ndarray, lowest: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows of small integers, with the column that each came from and its power of two."""
    rest, columns = np.array(rows.T, order="C"), np.arange(rows.shape[1])
    parts = []
    while len(columns):
        top: Any = np.frexp(abs(rest).max(axis=1))[1]
        exponents = np.maximum(top - _SLICE_BITS, lowest[columns])
        part = np.trunc(np.ldexp(rest, -exponents[:, None]))
        rest -= np.ldexp(part, exponents[:, None])
        parts.append((part, columns, exponents))
        unfinished = rest.any(axis=1)
        rest, columns = rest[unfinished], columns[unfinished]
    slices, origins, powers = map(np.concatenate, zip(*parts, strict=True))
    return slices, origins, powers


def integers(values: np.ndarray) -> np.ndarray:
    """Doubles or fractions as exact integers, all multiplied by one number."""
    ratios = [value.as_integer_ratio() for value in values.ravel().tolist()]
    common = math.lcm(*{denominator for _, denominator in ratios})
    whole = [numerator * (common // denominator) for numerator, denominator in ratios]
    return np.array(whole, dtype=object).reshape(values.shape)


def normalised(matrix: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """matrix[i, j] / sqrt(rows[i] * columns[j]) in fixed point, from integers."""
    return (matrix << 3 * BITS) // np.outer(_isqrt(rows << 2 * BITS), _isqrt(columns << 2 * BITS))


def whitened(block: np.ndarray, others: np.ndarray, advance: Advance) -> np.ndarray:
    """L⁻¹ ``others``, where LL' is the correlation matrix ``block`` without dependent columns."""
    size = len(block)
    work = np.hstack([block, others])
    kept = []
    for k in range(size):
        if work[k, k] >= RANK_TOLERANCE * ONE:
            row = (work[k, k + 1 :] << BITS) // math.isqrt(work[k, k] << BITS)
            work[k + 1 :, k + 1 :] -= np.outer(row[: size - k - 1], row) >> BITS
            kept.append(row[size - k - 1 :])
        advance(1)
    return np.array(kept, dtype=object).reshape(len(kept), others.shape[1])


def squared_singular_values(matrix: np.ndarray, advance: Advance) -> list[mpmath.mpf]:
    """The eigenvalues of the smaller Gram matrix. ``advance`` counts twice the short side."""
    short = matrix if len(matrix) <= matrix.shape[1] else matrix.T
    gram = np.empty((len(short), len(short)), dtype=object)
    for k, row in enumerate(short):
        gram[k, : k + 1] = gram[: k + 1, k] = (short[: k + 1] @ row) >> BITS
        advance(1)
    return eigenvalues(gram, advance)


def eigenvalues(symmetric: np.ndarray, advance: Advance) -> list[mpmath.mpf]:
    """From the largest down, after Householder's reduction. ``advance`` counts columns."""
    work = symmetric
    diagonal, beside = [], []
    while len(work):
        diagonal.append(work[0, 0])
        vector, work = work[1:, 0] << BITS, work[1:, 1:]
        norm = math.isqrt(vector @ vector) if len(vector) else 0
        beside.append(norm >> BITS)
        if norm:
            vector[0] += norm if vector[0] >= 0 else -norm
            unit = (vector << BITS) // math.isqrt(vector @ vector)
            image = (work @ unit) >> BITS
            image -= (unit * (unit @ image)) >> 2 * BITS
            update = np.outer(unit, image) >> (BITS - 1)
            work = work - update - update.T
        advance(1)
    # The shift keeps mpmath's relative test of convergence within reach beside null values.
    values = [real(value) + 4 for value in diagonal]
    tridiag_eigen(mp, values, [real(value) for value in beside])
    shifted_back = (value - 4 for value in reversed(values))
    return [v if abs(v) > mp.ldexp(1, -ZERO_BITS) else mp.zero for v in shifted_back]


def real(fixed: int) -> mpmath.mpf:
    """A fixed-point integer as a number of mpmath."""
    return mp.ldexp(mp.mpf(fixed), -BITS)
