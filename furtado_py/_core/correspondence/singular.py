"""Leading singular triplets of a dense matrix of standardized residuals."""

import sys

import numpy as np
from scipy import linalg
from scipy.linalg import lapack

from furtado_py._core.threads import sum_over_stripes, threads_if_wide
from furtado_py._core.types import Floats

type Triplets = tuple[Floats, Floats, Floats]
"""Left vectors, descending singular values and right vectors. Vectors are columns."""
SQUARING_RANGE = 1e-4
"""Squaring is safe for eigenvalues down to this share of the first: they keep 12 digits."""
_FEW_CELLS = 2**10  # for so few, the calls cost more than the arithmetic


def noise_level(size: int) -> float:
    """What rounding alone makes of a singular value, when the uncentred matrix has norm 1."""
    return sys.float_info.epsilon * 4 * (size + 16)


def full_svd(matrix: Floats, count: int) -> Triplets:
    """By gesdd of the matrix as it stands, which is how R's svd gets its signs."""
    if 0 < matrix.size <= _FEW_CELLS:
        left, values, right, failed = lapack.dgesdd(matrix, full_matrices=False)
        if not failed:
            return left[:, :count], values[:count], right[:count].T
    length, width = sorted(matrix.shape, reverse=True)
    if length < 2 * width or matrix.size <= 10_000 or not count:
        with threads_if_wide(length, width):
            left, values, right = linalg.svd(matrix, full_matrices=False, check_finite=False)
        return left[:, :count], values[:count], right[:count].T
    # gesdd's own route for a long matrix, and so its signs, but with the faster recursive QR.
    tall = len(matrix) == length
    reflectors, factors, _ = lapack.dgeqrt(min(width, 32), matrix if tall else matrix.T)
    triangle = np.triu(reflectors[:width])
    left, values, right = full_svd(triangle if tall else triangle.T, count)
    long = np.zeros((length, len(values)), order="F")
    long[:width] = left if tall else right
    long = lapack.dgemqrt(reflectors, factors, long, overwrite_c=True)[0]
    return (long, values, right) if tall else (left, values, long)


def leading_svd(matrix: Floats, count: int) -> Triplets:
    """From the Gram matrix of the short side, unless squaring would cost digits."""
    if matrix.size <= _FEW_CELLS:
        return full_svd(matrix, count)
    if matrix.shape[0] < matrix.shape[1]:
        right, values, left = leading_svd(matrix.T, count)
        return left, values, right
    if count:
        gram = sum_over_stripes(lambda rows: matrix[rows].T @ matrix[rows], *matrix.shape)
        squares, vectors = leading_eigh(gram, count + 1)
        if _survive_squaring(squares, count):
            values, vectors = np.sqrt(squares[:count]), vectors[:, :count]
            return matrix @ (vectors / values), values, vectors
    return full_svd(matrix, count)


def _survive_squaring(squares: Floats, count: int) -> bool:
    """A vector's error is about eps λ₁ / gap; near λ₁, the SVD would do no better."""
    first, wanted = squares[0], squares[:count]
    gaps = -np.diff(squares, append=0.0)[:count]
    apart = (gaps > SQUARING_RANGE / 10 * first) | (wanted > first / 10)
    return bool(wanted[-1] > SQUARING_RANGE * first and apart.all())


def leading_eigh(matrix: Floats, count: int | None = None) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a symmetric matrix, descending, and their vectors."""
    size = len(matrix)
    values = vectors = np.empty(0)
    if count and 8 * count < size:
        wanted = (size - count, size - 1)
        with threads_if_wide(size, size):
            values, vectors = linalg.eigh(matrix, subset_by_index=wanted, check_finite=False)
    # Bisection can come back short when it has to cut through tied eigenvalues.
    if not count or len(values) < count:
        with threads_if_wide(size, size):
            values, vectors = np.linalg.eigh(matrix)
    return values[::-1][:count], np.ascontiguousarray(vectors[:, ::-1][:, :count])
