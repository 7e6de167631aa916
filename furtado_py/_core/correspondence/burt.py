"""The axes of the Burt matrix (Greenacre 2017, chapters 18, 19 and 21).

The standardized residuals of the Burt matrix are S'S for those, S, of the indicator matrix, so
one symmetric eigenproblem gives the axes of both.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from furtado_py._core.correspondence.contingency import ALL, Selection
from furtado_py._core.correspondence.decomposition import PointCloud
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.placing import individual_masses, place_categories
from furtado_py._core.correspondence.singular import (
    SQUARING_RANGE,
    full_svd,
    leading_eigh,
    noise_level,
)
from furtado_py._core.types import Floats, Indices

type Eigensolver = Callable[[Floats], tuple[Floats, Floats]]
"""Takes a symmetric matrix to its descending eigenvalues and their vectors, as columns."""


@dataclass(frozen=True, eq=False)
class Burt:
    """The Burt matrix of the active variables. ``variable_of`` holds each category's variable.

    Only the ``kept`` categories shape the axes. They keep the masses and the centre of the whole.
    """

    counts: Floats
    masses: Floats
    variable_of: Indices
    kept: Selection = field(default_factory=lambda: ALL)
    answers: Indicator | None = None
    """With their ``weights``, they give small inertias all their digits."""
    weights: Floats | None = None

    @property
    def n_variables(self) -> int:
        return int(self.variable_of[-1]) + 1

    @property
    def frequencies(self) -> Floats:
        return self.counts.diagonal().copy()

    @cached_property
    def residuals(self) -> Floats:
        return burt_residuals(self.counts, self.masses)

    def cut[Values: (Floats, Indices)](self, values: Values) -> Values:
        """The kept part of a vector or a square matrix over the categories."""
        if isinstance(self.kept, slice):
            return values
        return values[np.ix_(*[self.kept] * values.ndim)]

    def rows(self, categories: Selection) -> Floats:
        return self.counts[categories]

    def indicator_axes(self) -> PointCloud:
        masses = self.cut(self.masses)
        axes = burt_axes(self.cut(self.residuals), masses, self._exact_eigh)
        counts = self.frequencies
        # Summed by variable, the total is exactly the count of an answer that everyone gave.
        distances = self.cut(
            (np.bincount(self.variable_of, counts)[self.variable_of] - counts) / counts
        )
        return PointCloud(masses, axes.standard, np.sqrt(axes.singular_values), distances)

    def greenacre_axes(self, solver: Eigensolver = leading_eigh) -> PointCloud:
        """The axes of the Burt matrix with a zero diagonal, out of the inertia between variables.

        With every category kept, the singular values are Q / (Q − 1) × (λ − 1/Q).
        """
        hollow = burt_residuals(self.counts - np.diag(self.frequencies), self.masses)
        axes = burt_axes(self.cut(hollow), self.cut(self.masses), solver)
        between = between_variables(self.cut(self.residuals), self.cut(self.variable_of))
        return out_of_between(axes, (between**2).sum(axis=1), self.n_variables)

    def mean_scores(self, axes: PointCloud) -> Floats:
        """Each kept category's mean of its individuals' coordinates."""
        return place_categories(self.counts[self.kept], axes, self.kept).principal

    def _exact_eigh(self, residuals: Floats) -> tuple[Floats, Floats]:
        """Squaring blurs small eigenvalues, so find them again from the individuals' scores."""
        values, vectors = leading_eigh(residuals)
        small = values < SQUARING_RANGE
        if self.answers is None or not (values[small] > noise_level(len(values))).any():
            return values, vectors
        standard = np.zeros((len(self.masses), small.sum()))
        standard[self.kept] = vectors[:, small] / np.sqrt(self.cut(self.masses))[:, None]
        standard -= self.masses @ standard
        roots = np.sqrt(individual_masses(self.answers.n, self.weights))[:, None]
        triangle, step = np.zeros((small.sum(),) * 2), max(2**21 // len(standard.T), 2048)
        for start in range(0, self.answers.n, step):
            block = slice(start, start + step)
            scores = roots[block] * self.answers.take(block).row_means(standard)
            triangle = np.linalg.qr(np.vstack([triangle, scores]), mode="r")
        _, singular_values, turn = full_svd(triangle, len(triangle))
        values[small], vectors[:, small] = singular_values**2, vectors[:, small] @ turn
        return values, vectors


def burt_residuals(burt: Floats, masses: Floats) -> Floats:
    """(P - c c') / sqrt(c c'), rounded step by step as in R, where the last bit decides signs."""
    scales = np.sqrt(1 / masses)
    residuals = burt / burt.sum()
    residuals -= np.outer(masses, masses)
    residuals *= scales[:, None]
    residuals *= scales
    return residuals


def between_variables(residuals: Floats, variable_of: Indices) -> Floats:
    """The residuals with zeros in the blocks that cross a variable with itself."""
    return np.where(variable_of[:, None] == variable_of, 0.0, residuals)


def burt_axes(residuals: Floats, masses: Floats, solver: Eigensolver = leading_eigh) -> PointCloud:
    """The categories on every axis of positive eigenvalue, which is that axis's singular value."""
    values, vectors = solver(residuals)
    values = values[values > noise_level(len(masses))]
    return PointCloud.of(masses, vectors, values, np.einsum("ij,ij->i", residuals, residuals))


def out_of_between(axes: PointCloud, inertias: Floats, n_variables: int) -> PointCloud:
    """Greenacre's total: the categories' ``inertias`` against other variables, as a mean."""
    if not len(axes.singular_values):
        return axes
    factor = n_variables / (n_variables - 1)
    return replace(axes, squared_distances=factor * inertias / axes.masses)
