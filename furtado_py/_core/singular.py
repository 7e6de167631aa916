"""Leading singular triplets of a dense matrix of standardized residuals."""

import numpy as np
from scipy import linalg

from furtado_py._core.types import Floats

Triplets = tuple[Floats, Floats, Floats]
"""Left vectors, descending singular values and right vectors. Vectors are columns."""
SQUARING_RANGE = 1e-4
"""Squaring is safe for eigenvalues down to this share of the first: they keep 12 digits."""


def noise_level(size: int) -> float:
    """What rounding alone makes of a singular value, when the uncentred matrix has norm 1."""
    return float(np.finfo(float).eps) * 4 * (size + 16)


def full_svd(matrix: Floats, count: int) -> Triplets:
    """By gesdd of the matrix as it stands, which is how R's svd gets its signs."""
    left, values, right = linalg.svd(matrix, full_matrices=False, check_finite=False)
    return left[:, :count], values[:count], right[:count].T


def leading_svd(matrix: Floats, count: int) -> Triplets:
    """From the Gram matrix of the short side, unless squaring would cost digits."""
    if matrix.shape[0] < matrix.shape[1]:
        right, values, left = leading_svd(matrix.T, count)
        return left, values, right
    if count:
        squares, vectors = leading_eigh(matrix.T @ matrix, count)
        if squares[-1] > SQUARING_RANGE * squares[0]:
            values = np.sqrt(squares)
            return matrix @ (vectors / values), values, vectors
    return full_svd(matrix, count)


def leading_eigh(matrix: Floats, count: int | None = None) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a symmetric matrix, descending, and their vectors."""
    size = len(matrix)
    values = vectors = np.empty(0)
    if count and 8 * count < size:
        wanted = (size - count, size - 1)
        values, vectors = linalg.eigh(matrix, subset_by_index=wanted, check_finite=False)
    # Bisection can come back short when it has to cut through tied eigenvalues.
    if not count or len(values) < count:
        values, vectors = np.linalg.eigh(matrix)
    return values[::-1][:count], np.ascontiguousarray(vectors[:, ::-1][:, :count])
