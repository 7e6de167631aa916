"""Specific multiple correspondence analysis (Le Roux and Rouanet 2010).

Excluded categories count in the margins but do not shape the axes. With none it is plain MCA.
"""

from dataclasses import dataclass, replace

import numpy as np

from furtado_py._core.correspondence.contingency import margins_of, standardized_residuals
from furtado_py._core.correspondence.decomposition import Cloud, Projection, decompose, project
from furtado_py._core.correspondence.description import CategoryMeans, category_means
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.multiple import (
    burt_axes,
    burt_residuals,
    indicator_axes,
    individual_masses,
    place_individuals,
)
from furtado_py._core.correspondence.singular import full_svd
from furtado_py._core.types import Floats, Indices, Mask

MAX_CELLS_FOR_LAPACK_SIGN = 2**17


@dataclass(frozen=True, eq=False)
class MultipleAxes:
    """The individuals and every category on the first axes of the indicator matrix."""

    answers: Indicator
    weights: Floats | None
    kept: Mask
    shaping: Cloud
    """The kept categories, on all axes."""
    individuals: Cloud
    means: CategoryMeans
    """Of the individuals' standard coordinates, which are the categories' principal ones."""

    @property
    def categories(self) -> Cloud:
        values = self.individuals.singular_values
        masses = self.means.counts / self.means.counts.sum()
        return Cloud(masses, self.means.means / values, values, self.means.odds_against)

    @property
    def burt_categories(self) -> Cloud:
        """The categories as rows of the Burt matrix, when all are kept."""
        cloud = replace(self.shaping, singular_values=self.shaping.singular_values**2)
        cloud = replace(cloud, squared_distances=(cloud.principal**2).sum(axis=1))
        return cloud.first(len(self.individuals.singular_values))

    def place_individuals(self, answers: Indicator) -> Projection:
        first = self.shaping.first(len(self.individuals.singular_values))
        return _place_individuals(answers, first, self.kept)

    def place_categories(self, others: Indicator, burt: bool) -> tuple[CategoryMeans, Projection]:
        """The categories of other variables, by the indicator matrix or by the Burt matrix."""
        means = category_means(others, self.individuals.standard, self.weights)
        if not burt:
            return means, Projection(means.means, means.odds_against)
        with np.errstate(invalid="ignore"):
            return means, project(others.cross(self.answers, self.weights), self.burt_categories)


def multiple_axes(
    answers: Indicator, weights: Floats | None, excluded: Indices, n_axes: int
) -> MultipleAxes:
    """With FactoMineR's signs. Every category must be in use."""
    counts = answers.counts(weights)
    kept = ~np.isin(np.arange(len(counts)), excluded)
    shaping = _shaping_categories(answers, weights, counts, kept).oriented()
    if n_axes == 1 and len(kept) < answers.n <= MAX_CELLS_FOR_LAPACK_SIGN / len(kept):
        table = _weighted_indicator(answers, weights)
        shaping = shaping.flipped(lone_axis_sign(table, kept, shaping))
    first = shaping.first(n_axes)
    placed, values = _place_individuals(answers, first, kept), first.singular_values
    masses = individual_masses(answers.n, weights)
    individuals = Cloud(masses, placed.principal / values, values, placed.squared_distances)
    principal = np.empty((len(kept), len(values)))
    if not kept.all():
        principal = answers.category_means(individuals.standard, weights)
    principal[kept] = first.principal
    means = CategoryMeans(principal, counts, answers.variable_of)
    return MultipleAxes(answers, weights, kept, shaping, individuals, means)


def lone_axis_sign(table: Floats, kept: Mask, columns: Cloud) -> Floats:
    """FactoMineR leaves the only kept axis of a tall table as gesdd gives it: this turns ours so.

    ``columns`` are the kept ones. R shrinks the others rather than drop them, which gesdd notices.
    """
    residuals = standardized_residuals(table, margins_of(table))
    residuals[:, ~kept] *= 1e-7
    theirs = full_svd(residuals, 1)[2][kept]
    ours = columns.standard[:, :1] * np.sqrt(columns.masses)[:, None]
    return np.sign((ours * theirs).sum(axis=0))


def _shaping_categories(
    answers: Indicator, weights: Floats | None, counts: Floats, kept: Mask
) -> Cloud:
    if answers.n <= len(counts):  # a wide indicator matrix is smaller than its Burt matrix
        table = _weighted_indicator(answers, weights)
        return decompose(table[:, kept], margins=margins_of(table).subset(columns=kept)).columns
    masses = counts / counts.sum()
    residuals = burt_residuals(answers.burt(weights), masses)[np.ix_(kept, kept)]
    return indicator_axes(burt_axes(residuals, masses[kept]), len(answers.sizes))


def _weighted_indicator(answers: Indicator, weights: Floats | None) -> Floats:
    return answers.dense() * (1.0 if weights is None else weights[:, None])


def _place_individuals(answers: Indicator, categories: Cloud, kept: Mask) -> Projection:
    if kept.all():
        return place_individuals(answers, categories)
    standard, terms = np.zeros((len(kept), categories.standard.shape[1])), np.zeros(len(kept))
    standard[kept] = categories.standard
    # The sum of (z / Q - c)² / c over the kept categories, expanded so that it is linear in z.
    terms[kept] = 1 / (len(answers.sizes) * categories.masses) - 2
    return Projection(
        answers.row_means(standard - categories.masses @ categories.standard),
        np.maximum(answers.row_means(terms) + categories.masses.sum(), 0),
    )
