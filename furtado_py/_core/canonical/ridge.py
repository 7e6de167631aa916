"""Canonical correlation with a ridge on each set's covariances (Vinod 1976).

Each set is decomposed once, whatever its width; a ridge then only reweights the components.
"""

from typing import NamedTuple

import numpy as np

from furtado_py._core.canonical.pairs import (
    CanonicalPairs,
    Variates,
    complements_of,
    decompose_cosines,
)
from furtado_py._core.canonical.whitening import orthonormalize
from furtado_py._core.types import Floats
from furtado_py.errors import InputError

type Ridge = tuple[float, float]
_NULL = 1e-12


class Components(NamedTuple):
    """The thin SVD of a centred set over sqrt(n - 1), without its null part."""

    vectors: Floats
    deviations: Floats
    axes: Floats

    def shrinkage(self, ridge: float | Floats) -> Floats:
        return self.deviations / np.sqrt(self.deviations**2 + ridge)

    def side(self, directions: Floats, ridge: float) -> Variates:
        """The variates of these singular vectors, scaled to variance 1."""
        variates = directions * self.shrinkage(ridge)[:, None]
        variates /= np.linalg.norm(variates, axis=0)
        coefficients = self.axes.T @ (variates / self.deviations[:, None])
        return Variates(self.deviations[:, None] * self.axes, variates, coefficients)


def components(rows: Floats) -> Components:
    """Decompose one set. Its rank is decided on unit columns, so that small units survive."""
    basis, vectors = orthonormalize(rows)
    left, deviations, axes = np.linalg.svd(vectors.T @ rows, full_matrices=False)
    real = deviations > _NULL * basis.norms[basis.kept].min(initial=np.inf)
    return Components(vectors @ left[:, real], deviations[real], axes[real])


def both_components(rows: Floats, p: int) -> tuple[Components, Components, Floats]:
    """Those of the first ``p`` columns and of the rest, and the cosines between them."""
    x, y = components(rows[:, :p]), components(rows[:, p:])
    cross = x.vectors.T @ y.vectors
    if not cross.size:
        raise InputError("A set has no variance in these rows.")
    return x, y, cross


def solve_ridge(rows: Floats, p: int, ridge: Ridge) -> CanonicalPairs:
    """The regularized pairs. ``rows.T @ rows`` is the covariance matrix."""
    x, y, cross = both_components(rows, p)
    left, values, right = decompose_cosines(
        x.shrinkage(ridge[0])[:, None] * cross * y.shrinkage(ridge[1])
    )
    sides = x.side(left, ridge[0]), y.side(right, ridge[1])
    return CanonicalPairs(values, complements_of(values), *sides, cross)
