"""Orthonormal bases of two sets of variables, and the cosines between them.

Each set is factored as Q R. Where a Cholesky factor of the cross-products is provably accurate it
gives R in one quick pass over the data; otherwise Householder reflections do.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, lapack

from furtado_py._core.moments import (
    Centre,
    Columns,
    centred_rows,
    compressed_rows,
    cross_products,
    projected_products,
)
from furtado_py._core.roots import gram_factor
from furtado_py._core.types import Floats, Indices

RANK_TOLERANCE = 1e-7
"""R's rule: a column is collinear when its residual is under this share of its own norm."""
NEAR_ONE = 1e-3
"""Below this, 1 - rho^2 is taken from the residual of Y on X, since rho has lost its digits."""

_LEAST_EIGENVALUE = 1e-3  # of a set's correlations; above it, Cholesky errs by under 3e-13
_WORTH_REFINING = 100  # about the condition number; below it 13 digits are right already
_SAFE_SQUARES = (1e-280, 1e280)
_FEW_CELLS = 1500  # reflections on so few cells take fewer calls than the cross-products


class NotFinite(ArithmeticError):
    """The data hold NaN or an infinity. The caller knows the labels, and finds the cell."""


class Basis(NamedTuple):
    """The independent columns of a set, and their R factor in the upper triangle of ``packed``."""

    kept: Indices
    packed: Floats
    norms: Floats

    @property
    def factor(self) -> Floats:
        positions = np.arange(len(self.packed))
        return np.where(positions[:, None] <= positions, self.packed, 0.0)

    def solve(self, directions: Floats) -> Floats:
        """The coefficients of the variates that have these coordinates in the basis."""
        return blas.dtrsm(1.0, self.packed, directions)

    def set_aside(self) -> tuple[Indices, Indices]:
        """The positions of the constant columns, and of the collinear ones."""
        if len(self.kept) == len(self.norms):
            return self.kept[:0], self.kept[:0]
        dropped = np.setdiff1d(np.arange(len(self.norms)), self.kept)
        constant = self.norms[dropped] == 0
        return dropped[constant], dropped[~constant]


class Whitening(NamedTuple):
    """Both bases, Qx'Qy, and Qx and Qy themselves where reflections made them."""

    x: Basis
    y: Basis
    cross: Floats
    vectors: tuple[Floats, Floats] | None = None

    def signed(self, x_signs: Floats, y_signs: Floats) -> Whitening:
        """The same with some basis vectors reversed."""
        x = self.x._replace(packed=self.x.packed * x_signs[:, None])
        y = self.y._replace(packed=self.y.packed * y_signs[:, None])
        vectors = self.vectors and (self.vectors[0] * x_signs, self.vectors[1] * y_signs)
        return Whitening(x, y, self.cross * x_signs[:, None] * y_signs, vectors)


def whiten_data(
    data: Columns, p: int, *, householder_signs: bool = False, reflect: bool = False
) -> tuple[Centre, Whitening]:
    """Whiten the first ``p`` columns and the rest. ``reflect`` rules the Cholesky route out."""
    with np.errstate(all="ignore"):
        if data.length * data.width <= _FEW_CELLS or data.length <= data.width:
            centre, rows = centred_rows(data)
            return centre, _by_reflections(rows, p)
        centre, products, squares = cross_products(data)
        whitening = None if reflect else _by_cholesky(products, squares, p)
        if whitening is None:
            if not np.isfinite(centre.mean).all():
                raise NotFinite
            whitening = _by_reflections(compressed_rows(data, centre), p)
            return centre, _refined(whitening, data, centre)
        if householder_signs:
            head = centre.remove(data.rows(slice(max(p, data.width - p))))
            x_signs = _reflection_signs(head[:p, :p], whitening.x)
            y_signs = _reflection_signs(head[: data.width - p, p:], whitening.y)
            whitening = whitening.signed(x_signs, y_signs)
        return centre, whitening


def whiten_matrix(matrix: Floats, p: int, *, reflect: bool = False) -> Whitening:
    """Whiten from a covariance matrix. Raises `Indefinite` unless it is semidefinite."""
    # With the whole matrix safely definite, no correlation can reach 1.
    if not reflect and _is_safe(matrix, matrix.diagonal()):
        whitening = _by_cholesky(matrix, matrix.diagonal(), p)
        if whitening is not None:
            return whitening
    return _by_reflections(gram_factor(matrix), p)


def short_rows(data: Columns) -> tuple[Centre, Floats]:
    """Few rows with the cross-products of the centred data, and with its QR factor's signs."""
    with np.errstate(all="ignore"):
        if data.length * data.width <= _FEW_CELLS or data.length < 2 * data.width:
            centre, rows = centred_rows(data)
        else:
            centre, products, squares = cross_products(data)
            if _is_safe(products, squares):
                basis = _cholesky_basis(products)
                signs = _reflection_signs(centre.remove(data.rows(slice(data.width))), basis)
                return centre, basis.factor * signs[:, None]
            rows = compressed_rows(data, centre)
    if not np.isfinite(rows).all():
        raise NotFinite
    return centre, rows


def column_norms(matrix: Floats) -> Floats:
    """Euclidean norms that neither overflow nor underflow."""
    if matrix.size <= _FEW_CELLS:
        return np.asarray(np.hypot.reduce(matrix, initial=0.0))
    largest = np.maximum(np.abs(matrix).max(axis=0), np.finfo(np.float64).tiny)
    scaled = matrix / largest
    return largest * np.sqrt(np.einsum("i...,i...->...", scaled, scaled))


def unit_columns(matrix: Floats) -> Floats:
    """Each column over its norm. One of zeros stays as it is."""
    norms = column_norms(matrix)
    return matrix / np.where(norms > 0, norms, 1.0)


def orthonormalize(rows: Floats) -> tuple[Basis, Floats]:
    """Q and R of the columns that R's rank rule keeps, from left to right."""
    norms = column_norms(rows)
    if not np.add.reduce(norms) < np.inf:
        raise NotFinite
    height, width = rows.shape
    if width <= height:
        packed, scales, _, _ = lapack.dgeqrf(rows, lwork=64 * width)
        if (np.abs(packed.diagonal()) > RANK_TOLERANCE * norms).all():
            vectors = lapack.dorgqr(packed, scales, lwork=64 * width)[0]
            return Basis(np.arange(width), packed[:width], norms), vectors
    kept = _independent_columns(rows, norms)
    vectors, factor = np.linalg.qr(rows[:, kept])
    return Basis(kept, factor, norms), vectors


def _independent_columns(rows: Floats, norms: Floats) -> Indices:
    found = np.empty((min(rows.shape), len(rows)))
    kept: list[int] = []
    for j in np.flatnonzero(norms):
        if len(kept) == len(found):
            break
        basis, residual = found[: len(kept)], rows[:, j] / norms[j]
        for _ in range(2):  # twice is enough to make Gram-Schmidt as good as reflections
            residual -= (basis @ residual) @ basis
        size = np.linalg.norm(residual)
        if size > RANK_TOLERANCE:
            found[len(kept)] = residual / size
            kept.append(int(j))
    return np.array(kept, dtype=np.intp)


def _by_reflections(rows: Floats, p: int) -> Whitening:
    x, x_vectors = orthonormalize(rows[:, :p])
    y, y_vectors = orthonormalize(rows[:, p:])
    return Whitening(x, y, x_vectors.T @ y_vectors, (x_vectors, y_vectors))


def _refined(whitening: Whitening, data: Columns, centre: Centre) -> Whitening:
    """Take the cosines of ill-conditioned sets again, from the whitened rows themselves.

    Rounding in the few compressed rows costs as many digits as the condition number has. In the
    rows themselves it averages out, and whitened they are safe for Cholesky.
    """
    (p, q), start = whitening.cross.shape, len(whitening.x.norms)
    if not p or not q:
        return whitening
    inverse = np.zeros((data.width, p + q))
    inverse[whitening.x.kept, :p] = whitening.x.solve(np.eye(p))
    inverse[whitening.y.kept + start, p:] = whitening.y.solve(np.eye(q))
    norms = np.concatenate([whitening.x.norms, whitening.y.norms])
    if np.abs(inverse * norms[:, None]).max() < _WORTH_REFINING:
        return whitening
    products = projected_products(data, centre, inverse)
    again = _by_cholesky(products, products.diagonal(), p)
    return whitening if again is None else whitening._replace(cross=again.cross)


def _by_cholesky(products: Floats, squares: Floats, p: int) -> Whitening | None:
    if not all(_is_safe(products[own, own], squares[own]) for own in (slice(p), slice(p, None))):
        return None
    x, y = _cholesky_basis(products[:p, :p]), _cholesky_basis(products[p:, p:])
    half = blas.dtrsm(1.0, x.packed, products[p:, :p].T, trans_a=1)
    return Whitening(x, y, blas.dtrsm(1.0, y.packed, half, side=1, overwrite_b=1))


def _cholesky_basis(products: Floats) -> Basis:
    factor = lapack.dpotrf(products.T)[0]
    return Basis(np.arange(len(products)), factor, np.sqrt(products.diagonal()))


def _is_safe(products: Floats, squares: Floats) -> bool:
    """Whether every eigenvalue, on the scale of ``squares``, exceeds the least allowed.

    That the matrix itself has a Cholesky factor proves nothing; that the lowered one has, does.
    """
    if not (_SAFE_SQUARES[0] < squares.min() and squares.max() < _SAFE_SQUARES[1]):
        return False
    lowered = products.copy()
    lowered.flat[:: len(lowered) + 1] -= _LEAST_EIGENVALUE * squares
    return bool(lapack.dpotrf(lowered.T, clean=0, overwrite_a=1)[1] == 0)


def _reflection_signs(head: Floats, basis: Basis) -> Floats:
    """The signs that Householder's QR would give R's diagonal, from the top rows of Q alone.

    Ballard and others (2015), "Reconstructing Householder vectors from tall-skinny QR".
    """
    return _eliminate(blas.dtrsm(1.0, basis.packed, head, side=1))


def _eliminate(square: Floats) -> Floats:
    """Eliminate without pivoting, moving each pivot one further from zero; minus their signs."""
    order = len(square)
    if order > 32:
        half = order // 2
        first = _eliminate(square[:half, :half])
        solved = lapack.dgesv(square[:half, :half] - np.diag(first), square[:half, half:])[2]
        rest = blas.dgemm(-1.0, square[half:, :half], solved, beta=1.0, c=square[half:, half:])
        return np.concatenate([first, _eliminate(rest)])
    # Most pivots keep the diagonal's sign, so guess that, and mend the first wrong guess each time.
    # With the right signs no pivot is under 1 and no other entry over it, so LAPACK swaps no rows.
    signs = np.where(square.diagonal() < 0, 1.0, -1.0)
    for _ in range(order):
        factors, swaps, _ = lapack.dgetrf(square - np.diag(signs))
        wrong = (factors.diagonal() * signs > -1 + 1e-13) | (swaps != np.arange(order))
        if not wrong.any():
            break
        signs[wrong.argmax()] *= -1
    return signs
