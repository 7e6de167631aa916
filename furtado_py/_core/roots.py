"""Square roots of positive semidefinite matrices, accurate whatever the variables' units."""

import numpy as np
from scipy.linalg import lapack

from furtado_py._core.types import Floats

_NOISE = 8 * np.finfo(np.float64).eps  # of the largest eigenvalue, for each root of the order
_ROUNDED = 1e-12  # a negative eigenvalue this small is put down to rounding


class Indefinite(ArithmeticError):
    """The matrix, scaled to a unit diagonal, has this negative eigenvalue."""

    def __init__(self, eigenvalue: float) -> None:
        super().__init__(eigenvalue)
        self.eigenvalue = eigenvalue


def gram_factor(matrix: Floats) -> Floats:
    """T with ``T.T @ T == matrix`` and one row for each dimension of its range.

    The rank is decided on the correlation scale, so that small units are not taken for zero.
    """
    scales = np.sqrt(np.abs(matrix.diagonal()))
    divisors = np.where(scales > 0, scales, 1.0)
    values, vectors = np.linalg.eigh(matrix / divisors / divisors[:, None])
    if values[0] < -_ROUNDED * values[-1] or matrix[scales == 0].any():
        raise Indefinite(float(min(values[0], 0.0)))
    kept = values > _NOISE * np.sqrt(len(values)) * values[-1]
    return (vectors[:, kept] * np.sqrt(values[kept])).T * scales


def symmetric_root(matrix: Floats, *, inverse: bool = False) -> Floats:
    """The symmetric root, or its pseudo-inverse. Raises `Indefinite`."""
    factor = gram_factor(matrix)
    if not len(factor):
        return np.zeros_like(matrix)
    values, vectors = _graded_spectrum(factor)
    root = (vectors / values if inverse else vectors * values) @ vectors.T
    return (root + root.T) / 2


def _graded_spectrum(factor: Floats) -> tuple[Floats, Floats]:
    """Singular values and right vectors by Jacobi rotations, which keep the small ones' digits."""
    if len(factor) == factor.shape[1]:
        values, _, vectors, work, _, info = lapack.dgejsv(factor, joba=0, jobp=0)
    else:
        values, vectors, _, work, _, info = lapack.dgejsv(factor.T, joba=2, jobp=0)
    if info:
        raise np.linalg.LinAlgError("The Jacobi SVD did not converge.")
    return values * (work[0] / work[1]), vectors
