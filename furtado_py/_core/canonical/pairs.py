"""Canonical pairs of two whitened sets, and what is read from them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh_tridiagonal, eigvalsh_tridiagonal, lapack, svd

from furtado_py._core.canonical.whitening import (
    NEAR_ONE,
    Whitening,
    column_norms,
    whiten_data,
    whiten_matrix,
)
from furtado_py._core.moments import Centre, Columns
from furtado_py._core.types import Floats, Indices

_EXACT = 64 * np.finfo(np.float64).eps  # a sine or cosine below this is rounding error
TIED = 1e-8  # loadings closer than this differ by rounding alone
_FEW_PAIRS = 30  # up to here a whole SVD is as quick as a part
_LEAST_SHARE = 1e-2  # an eigenvalue this share of the largest has lost two digits to it


class Variates(NamedTuple):
    """One set in an orthonormal basis: its variables and its variates, both as columns."""

    variables: Floats
    variates: Floats
    coefficients: Floats

    @property
    def norms(self) -> Floats:
        return column_norms(self.variables)

    def correlate(self, directions: Floats) -> Floats:
        """The correlation of each variable with each unit vector of these coordinates."""
        return np.minimum(np.maximum((self.variables / self.norms).T @ directions, -1.0), 1.0)

    def signed(self, signs: Floats) -> Variates:
        return Variates(self.variables, self.variates * signs, self.coefficients * signs)

    def take(self, pairs: Indices) -> Variates:
        return Variates(self.variables, self.variates[:, pairs], self.coefficients[:, pairs])

    def rescaled(self, divisor: float) -> Variates:
        root = math.sqrt(divisor)
        return Variates(self.variables / root, self.variates, self.coefficients * root)


class CanonicalPairs(NamedTuple):
    """The pairs. ``complements`` is 1 - rho^2, with its own digits when rho is near 1.

    Where only the first pairs were asked for, ``later`` has the correlations and complements of
    the rest, which the tests need.
    """

    correlations: Floats
    complements: Floats
    x: Variates
    y: Variates
    cross: Floats
    later: tuple[Floats, Floats] = (np.empty(0), np.empty(0))

    def signed(self, signs: Floats) -> CanonicalPairs:
        return self._replace(x=self.x.signed(signs), y=self.y.signed(signs))

    def take(self, pairs: Indices) -> CanonicalPairs:
        x, y = self.x.take(pairs), self.y.take(pairs)
        return CanonicalPairs(self.correlations[pairs], self.complements[pairs], x, y, self.cross)

    def first(self, count: int | None) -> CanonicalPairs:
        """At most this many pairs."""
        if count is None or count >= len(self.correlations):
            return self
        correlations, complements = self.spectrum()
        later = correlations[count:], complements[count:]
        return self.take(np.arange(count))._replace(later=later)

    def spectrum(self) -> tuple[Floats, Floats]:
        """Every correlation and complement, the later ones included."""
        correlations, complements = self.later
        return np.append(self.correlations, correlations), np.append(self.complements, complements)

    def rescaled(self, divisor: float) -> CanonicalPairs:
        """From sums of products to covariances with this divisor."""
        return self._replace(x=self.x.rescaled(divisor), y=self.y.rescaled(divisor))

    def swapped(self) -> CanonicalPairs:
        return self._replace(x=self.y, y=self.x, cross=self.cross.T)

    def loadings(self) -> Floats:
        return self.x.correlate(self.x.variates)

    def cross_loadings(self) -> Floats:
        return self.x.correlate(self.cross @ self.y.variates)

    def products(self, *, standardized: bool = False) -> Floats:
        """The joint covariance or correlation matrix."""
        x, y = (side.variables / (side.norms if standardized else 1) for side in (self.x, self.y))
        between = x.T @ self.cross @ y
        return np.block([[x.T @ x, between], [between.T, y.T @ y]])


def decompose_cosines(cross: Floats, *, complete: bool = False) -> tuple[Floats, Floats, Floats]:
    """``gesdd`` of the cosines, as U, rho and V. ``complete`` makes U and V square."""
    if cross.size <= 625:  # too small for LAPACK to block, so its least workspace serves
        left, values, right, info = lapack.dgesdd(cross, full_matrices=complete)
        if not info:
            return left, np.minimum(values, 1.0), right.T
    left, values, right = svd(cross, full_matrices=complete, check_finite=False)
    return left, np.minimum(values, 1.0), right.T


def decompose_tall(cross: Floats) -> tuple[Floats, Floats, Floats]:
    """As `decompose_cosines`, but transposing a wide matrix, which gives CCA's signs."""
    if cross.shape[0] >= cross.shape[1]:
        return decompose_cosines(cross)
    right, values, left = decompose_cosines(cross.T)
    return left, values, right


def complements_of(correlations: Floats) -> Floats:
    """1 - rho^2 from rho alone."""
    return (1 - correlations) * (1 + correlations)


def decompose_leading(cross: Floats, count: int | None) -> tuple[Floats, Floats, Floats]:
    """As `decompose_cosines`, but U and V may hold the first ``count`` vectors alone.

    Those come from the eigenvectors of the Gram matrix, where that is quicker and as accurate.
    """
    order = min(cross.shape)
    if count is None or order < _FEW_PAIRS + 4 * count:
        return decompose_cosines(cross)
    wide = cross if len(cross) == order else cross.T
    packed, diagonal, beside, scales, _ = lapack.dsytrd(
        (wide @ wide.T).T, lower=1, lwork=64 * order, overwrite_a=1
    )
    squares = eigvalsh_tridiagonal(diagonal, beside, lapack_driver="sterf")[::-1]
    if not squares[count - 1] > _LEAST_SHARE * squares[0] or 1 - squares[0] < NEAR_ONE:
        return decompose_cosines(cross)
    wanted = order - count, order - 1
    left = eigh_tridiagonal(diagonal, beside, select="i", select_range=wanted)[1][:, ::-1].copy()
    left[1:] = lapack.dormqr("L", "N", packed[1:, :-1], scales, left[1:], 64 * count + 4160)[0]
    values = np.sqrt(np.maximum(squares, 0.0))
    right = wide.T @ left / values[:count]
    return (left, values, right) if wide is cross else (right, values, left)


def solve_data(
    data: Columns, p: int, count: int | None = None
) -> tuple[Centre, Whitening, CanonicalPairs | None]:
    """The first pairs of the data, on the scale of sums of products; None if a set is constant."""
    centre, whitening = whiten_data(data, p)
    pairs = _solve(whitening, lambda: whiten_data(data, p, reflect=True)[1], count)
    return centre, whitening, pairs


def solve_matrix(
    matrix: Floats, p: int, count: int | None = None
) -> tuple[Whitening, CanonicalPairs | None]:
    """The first pairs of a covariance matrix."""
    whitening = whiten_matrix(matrix, p)
    return whitening, _solve(whitening, lambda: whiten_matrix(matrix, p, reflect=True), count)


def _solve(
    whitening: Whitening, reflected: Callable[[], Whitening], count: int | None
) -> CanonicalPairs | None:
    if not whitening.cross.size:
        return None
    left, correlations, right = decompose_leading(whitening.cross, count)
    complements = complements_of(correlations)
    if complements[0] < NEAR_ONE:
        near = np.count_nonzero(complements < NEAR_ONE)
        if whitening.vectors is None:
            return _solve(reflected(), reflected, count)
        x_vectors, y_vectors = whitening.vectors
        # Not whitening.cross: once refined, it is no longer the product of these vectors.
        residuals = y_vectors - x_vectors @ (x_vectors.T @ y_vectors)
        sines = np.linalg.svd(residuals, compute_uv=False)
        complements[:near] = np.where(sines > _EXACT, sines**2, 0.0)[::-1][:near]
        correlations[:near] = np.sqrt(1 - complements[:near])
    left, right = left[:, :count], right[:, :count]
    x = Variates(whitening.x.factor, left, whitening.x.solve(left))
    y = Variates(whitening.y.factor, right, whitening.y.solve(right))
    k = left.shape[1]
    later = correlations[k:], complements[k:]
    return CanonicalPairs(correlations[:k], complements[:k], x, y, whitening.cross, later)


def with_sign_rule(pairs: CanonicalPairs) -> CanonicalPairs:
    """Make each pair's largest X loading positive; of tied ones, the first.

    A pair with no correlation does not bind V to U, so there Y follows the same rule on its own.
    """
    x_signs = y_signs = _sign_of_largest(pairs.x)
    if pairs.correlations[-1] < _EXACT:
        own = _sign_of_largest(pairs.y)
        y_signs = np.where(pairs.correlations < _EXACT, own, x_signs)
    return pairs._replace(x=pairs.x.signed(x_signs), y=pairs.y.signed(y_signs))


def _sign_of_largest(side: Variates) -> Floats:
    loadings = side.correlate(side.variates)
    sizes = np.abs(loadings)
    first = (sizes >= np.maximum.reduce(sizes) * (1 - TIED)).argmax(axis=0)
    return np.copysign(1.0, loadings[first, np.arange(len(first))])


def score_correlations(pairs: CanonicalPairs) -> Floats:
    """The correlation of each U with its V, which a ridge makes differ from ``correlations``."""
    return np.minimum((pairs.x.variates * (pairs.cross @ pairs.y.variates)).sum(axis=0), 1.0)


def variance_shares(pairs: CanonicalPairs) -> tuple[Floats, Floats]:
    """The variance extracted from X and its redundancy: what each pair adds to those before it.

    Only ridge variates are correlated; classical ones give the mean squared loading.
    """
    own, other = (
        lapack.dorgqr(*lapack.dgeqrf(side.variates)[:2])[0] for side in (pairs.x, pairs.y)
    )
    shares = (pairs.x.correlate(np.hstack([own, pairs.cross @ other])) ** 2).mean(axis=0)
    return shares[: own.shape[1]], shares[own.shape[1] :]


def variance_inflation(side: Variates) -> Floats:
    """The diagonal of the inverse correlation matrix; infinite where there is none."""
    unit = side.variables / side.norms
    if unit.shape[0] != unit.shape[1]:
        return np.full(unit.shape[1], np.inf)
    return (np.linalg.inv(unit) ** 2).sum(axis=1)
