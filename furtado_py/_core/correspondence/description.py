"""How variables and categories lie on the axes (Lebart, Morineau and Piron 1995).

``scores`` are standard coordinates: each column has weighted mean 0 and weighted variance 1.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincc

from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.moments import Columns, centred_rows
from furtado_py._core.types import Floats, Indices, Mask


@dataclass(frozen=True, eq=False)
class CategoryMeans:
    """Each category's mean score and total weight. An empty category has the mean NaN."""

    means: Floats
    counts: Floats
    variable_of: Indices

    @property
    def totals(self) -> Floats:
        """The weight of all individuals, summed by variable so that a constant is exact."""
        return self._by_variable(self.counts)[self.variable_of]

    @property
    def odds_against(self) -> Floats:
        """(N - n) / n, which is a category's squared distance in the indicator matrix."""
        return (self.totals - self.counts) / _positive(self.counts)

    @property
    def squared_correlations(self) -> Floats:
        """Of each category's indicator with each axis."""
        return self.means**2 / _positive(self.odds_against)[:, None]

    @property
    def effects(self) -> Floats:
        """Each mean less the plain average of its variable's: a model with sum-to-zero effects."""
        sums = self._summed(np.nan_to_num(self.means))
        return self.means - (sums / self.levels[:, None])[self.variable_of]

    @property
    def levels(self) -> Floats:
        """How many categories of each variable are in use."""
        return self._by_variable(self.counts > 0)

    def eta2(self, counted: Mask | bool = True) -> Floats:
        """The share of each axis's variance that lies between a variable's counted categories."""
        shares = counted * self.counts / self.totals
        return self._summed(shares[:, None] * np.nan_to_num(self.means) ** 2)

    def v_tests(self, coordinates: Floats, n: float) -> Floats:
        """Coordinates over the standard error of a mean drawn from ``n`` without replacement."""
        return coordinates * np.sqrt((n - 1) / _positive(self.odds_against))[:, None]

    def _by_variable(self, values: Floats | Mask) -> Floats:
        return np.bincount(self.variable_of, values).astype(float)

    def _summed(self, rows: Floats) -> Floats:
        sums = np.zeros((len(self.levels), rows.shape[1]))
        np.add.at(sums, self.variable_of, rows)
        return sums


def category_means(answers: Indicator, scores: Floats, weights: Floats | None) -> CategoryMeans:
    with np.errstate(invalid="ignore"):
        means = answers.category_means(scores, weights)
    return CategoryMeans(means, answers.counts(weights), answers.variable_of)


def axis_correlations(values: Floats, scores: Floats, masses: Floats) -> Floats:
    """The weighted correlation of each column of ``values`` with each axis; NaN for a constant.

    A column with missing values is correlated over the rows that have it.
    """
    missing = np.isnan(values)
    complete = ~missing.any(axis=0)
    correlations = np.empty((values.shape[1], scores.shape[1]))
    if complete.any():
        unit = _unit_columns(values[:, complete], masses)
        correlations[complete] = (unit * np.sqrt(masses)[:, None]).T @ scores
    for column in np.flatnonzero(~complete):
        rows = ~missing[:, column]
        unit = _unit_columns(np.column_stack([values[rows, column], scores[rows]]), masses[rows])
        correlations[column] = unit[:, 0] @ unit[:, 1:]
    return np.clip(correlations, -1, 1)


def _unit_columns(values: Floats, masses: Floats) -> Floats:
    _, centred = centred_rows(Columns([values], masses))
    centred /= _positive(np.abs(centred).max(axis=0))  # or large units would overflow when squared
    return centred / np.linalg.norm(centred, axis=0)


def r2_pvalues(r2: Floats, predictors: Floats | int, n: Floats | float) -> Floats:
    """The F test of a linear model from its R²; NaN where either sum of squares has no freedom."""
    model, residual = np.asarray(predictors, float), np.asarray(n - 1.0 - predictors)
    return betaincc(_positive(model) / 2, _positive(residual) / 2, np.minimum(r2, 1))


def _positive(values: Floats) -> Floats:
    return np.where(values > 0, values, np.nan)
