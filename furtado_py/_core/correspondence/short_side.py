"""The axes of answers with more categories than individuals, without their Burt matrix."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from furtado_py._core.correspondence.burt import out_of_between
from furtado_py._core.correspondence.contingency import (
    Margins,
    Selection,
    margins_of,
    standardized_residuals,
)
from furtado_py._core.correspondence.decomposition import PointCloud, decompose
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.placing import place_individuals
from furtado_py._core.correspondence.singular import leading_eigh, noise_level
from furtado_py._core.types import Floats, Indices


@dataclass(frozen=True, eq=False)
class ShortSide:
    """A wide indicator matrix, with the methods of `Burt`."""

    answers: Indicator
    weights: Floats | None
    kept: Selection

    @property
    def n_variables(self) -> int:
        return len(self.answers.sizes)

    @property
    def variable_of(self) -> Indices:
        return self.answers.variable_of

    @property
    def frequencies(self) -> Floats:
        return self._margins.column_sums

    def rows(self, categories: Selection) -> Floats:
        return (self._table[:, categories] > 0).T @ self._table

    def indicator_axes(self) -> PointCloud:
        margins = self._margins.subset(columns=self.kept)
        return decompose(self._table[:, self.kept], margins=margins).columns

    def greenacre_axes(self) -> PointCloud:
        margins, q = self._margins.subset(columns=self.kept), self.n_variables
        residuals = standardized_residuals(self._table[:, self.kept], margins)
        masses = margins.column_masses
        # The residuals of the Burt matrix with a zero diagonal are (Q S'S + √c √c' − I) / (Q − 1).
        stacked = np.vstack([np.sqrt(q) * residuals, np.sqrt(masses)])
        squares, vectors = leading_eigh(stacked @ stacked.T)
        values = (squares - 1) / (q - 1)
        real = values > noise_level(len(masses))
        vectors = stacked.T @ (vectors[:, real] / np.sqrt(squares[real]))
        axes = PointCloud.of(masses, vectors, values[real], np.zeros_like(masses))
        # A variable's own block of S'S is I / Q − √c √c'.
        variable_of = self.variable_of[self.kept]
        within = 1 / q**2 - 2 * masses / q + masses * np.bincount(variable_of, masses)[variable_of]
        whole = np.einsum("ij,ij->j", residuals, residuals @ residuals.T @ residuals)
        return out_of_between(axes, np.maximum(whole - within, 0), q)

    def mean_scores(self, axes: PointCloud) -> Floats:
        scores = place_individuals(self.answers, axes, self.kept).principal
        return (self._table.T @ scores / self.frequencies[:, None])[self.kept]

    @cached_property
    def _table(self) -> Floats:
        return self.answers.weighted(self.weights)

    @cached_property
    def _margins(self) -> Margins:
        return margins_of(self._table)
