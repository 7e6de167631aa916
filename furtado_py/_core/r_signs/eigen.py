"""The symmetric eigendecomposition, with the signs that R gives on reference BLAS.

LAPACK reduces the matrix to tridiagonal form and then solves that. From 3×3 up, the last bits of
the tridiagonal decide the signs of the vectors, and an optimized BLAS adds in another order than
the reference one. So the reduction is done here, with every sum in the reference order.
"""

import functools
import math

import numpy as np
from scipy.linalg import lapack

from furtado_py._core.types import Floats

LARGEST_ORDERED = 400
"""Up to this many columns the signs are R's. Beyond it they are the installed LAPACK's."""

# Reference LAPACK works in panels of this width while more than _UNBLOCKED columns remain.
_PANEL, _UNBLOCKED = 28, 32


def symmetric_eigen(matrix: Floats) -> tuple[Floats, Floats]:
    """Eigenvalues in decreasing order, and unit eigenvectors as columns.

    Only the lower triangle is read. The signs are R's if the matrix equals R's to the bit.
    """
    size = len(matrix)
    is_ordered = 2 < size <= LARGEST_ORDERED
    lower = np.where(_triangles(size)[1].T, matrix, 0.0) if is_ordered else None
    # LAPACK rescales a matrix outside this range, to keep clear of overflow and underflow.
    if lower is not None and 1e-145 < np.abs(lower).max() < 1e76:
        tridiagonal, reflectors, factors = _reduce(lower)
        values, vectors = _solve(tridiagonal)
        vectors[1:] = lapack.dormqr("L", "N", reflectors, factors, vectors[1:], 64 * size)[0]
    else:
        values, vectors = _solve(matrix)
    return values[::-1], vectors[:, ::-1]


def _solve(matrix: Floats) -> tuple[Floats, Floats]:
    if not len(matrix):
        return np.empty(0), np.empty((0, 0))
    values, vectors, *_, failed = lapack.dsyevr(matrix, lower=1, lwork=64 * len(matrix))
    if failed:
        raise np.linalg.LinAlgError("The eigenvalues did not converge.")
    return values, vectors


def _reduce(a: Floats) -> tuple[Floats, Floats, Floats]:
    """The tridiagonal form of ``a``, which is overwritten, and its Householder reflectors."""
    size = len(a)
    reflectors, factors = np.zeros((size, size)), np.zeros(size)
    start = 0
    while size - start > _UNBLOCKED:
        _reduce_panel(a[start:, start:], reflectors[start:, start:], factors[start:])
        start += _PANEL
    below, upper, band = _triangles(size)
    for i in range(start, size - 2):
        v, factor = _reflect(a[i + 1 :, i])
        reflectors[i, i + 1 :], factors[i] = v, factor
        rest = a[i + 1 :, i + 1 :]
        w = _sum_rows(rest.T * upper[i + 1 :, i + 1 :], factor * v)
        w += factor * _sum_rows(rest * below[i + 1 :, i + 1 :], v)
        w = _complete(w, v, factor)
        outer = v[:, None] * w
        rest -= outer
        rest -= outer.T
    return np.where(band, a, 0.0), reflectors[:-1, 1:].T, factors[:-1]


@functools.lru_cache(maxsize=4)
def _triangles(size: int) -> tuple[Floats, Floats, Floats]:
    """Masks of what lies below the diagonal, of the rest, and of the diagonal and the one below."""
    below = np.tri(size, k=-1)
    return below, 1.0 - below, np.eye(size) + np.eye(size, k=-1)


def _reduce_panel(a: Floats, vs: Floats, factors: Floats) -> None:
    """Reduce the first columns of ``a``, and only then update the others."""
    ws = np.zeros((_PANEL, len(a)))
    upper, below = np.triu(a.T), np.tril(a, -1)
    for i in range(_PANEL):
        done_v, done_w = vs[:i, i:], ws[:i, i:]
        a[i:, i] = _subtract(a[i:, i], done_v * done_w[:, :1], done_w * done_v[:, :1])
        v, factors[i] = _reflect(a[i + 1 :, i])
        done_v, done_w = done_v[:, 1:], done_w[:, 1:]
        w = _sum_rows(upper[i + 1 :, i + 1 :], v) + _sum_rows(below[i + 1 :, i + 1 :], v)
        along_w, along_v = _sum_rows(done_w.T, v), _sum_rows(done_v.T, v)
        w = _subtract(w, done_v * along_w[:, None], done_w * along_v[:, None])
        vs[i, i + 1 :], ws[i, i + 1 :] = v, _complete(factors[i] * w, v, factors[i])
    rest = a[_PANEL:, _PANEL:].copy()
    for v, w in zip(vs[:_PANEL, _PANEL:], ws[:, _PANEL:], strict=True):
        rest -= v[:, None] * w
        rest -= w[:, None] * v
    a[_PANEL:, _PANEL:] = rest


def _reflect(column: Floats) -> tuple[Floats, float]:
    """The reflector I − factor·vv' that folds ``column`` into its first entry, which it sets."""
    # A power of two changes no bit of the result, and keeps the squares in range.
    exponent = math.frexp(np.abs(column).max())[1]
    v = np.ldexp(column, -exponent)
    head, tail = float(v[0]), math.sqrt((v[1:] * v[1:]).cumsum()[-1])
    factor = 0.0
    if tail:
        small, large = sorted((abs(head), tail))
        ratio = small / large
        folded = -math.copysign(large * math.sqrt(1.0 + ratio * ratio), head)
        v *= 1.0 / (head - folded)
        column[0], factor = math.ldexp(folded, exponent), (folded - head) / folded
    v[0] = 1.0
    return v, factor


def _complete(w: Floats, v: Floats, factor: float) -> Floats:
    """From w = factor·Av, the vector with which the reflected matrix is A − vw' − wv'."""
    return w + (-0.5 * factor * (w * v).cumsum()[-1]) * v


def _sum_rows(rows: Floats, weights: Floats) -> Floats:
    """``weights @ rows``, added strictly from the first row to the last."""
    terms = np.multiply(rows, weights[:, None], order="C")
    # numpy adds in order along a slow axis, but pairwise down a single column.
    return np.add.reduce(terms) if terms.shape[1] != 1 else terms.cumsum()[-1:]


def _subtract(start: Floats, first: Floats, second: Floats) -> Floats:
    """``start`` less each row of ``first`` in turn, and then each row of ``second``."""
    return np.subtract.reduce(np.concatenate([start[None], first, second]))
