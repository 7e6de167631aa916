"""Multiple correspondence analysis by each method: from a table of answers to its axes.

Excluded categories count in the margins but do not shape the axes. That is specific analysis
(Le Roux and Rouanet 2010), or subset analysis (Greenacre 2017, chapter 21).
"""

from dataclasses import dataclass, replace

import numpy as np

from furtado_py._core.correspondence.burt import Burt
from furtado_py._core.correspondence.contingency import ALL, Selection
from furtado_py._core.correspondence.decomposition import PointCloud, Projection
from furtado_py._core.correspondence.description import CategoryMeans
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.placing import (
    individual_masses,
    place_categories,
    place_individuals,
)
from furtado_py._core.correspondence.short_side import ShortSide
from furtado_py._core.correspondence.singular import noise_level
from furtado_py._core.types import Floats, Indices

type Tabulated = Burt | ShortSide


@dataclass(frozen=True, eq=False)
class MultipleAxes:
    """The axes kept, and what it takes to place points on them."""

    categories: PointCloud
    """Those that shape the axes, in the method's scaling."""
    kept: Selection
    """Their places among all the active categories."""
    deviations: Floats
    """Of the individuals, when each is the mean of its categories' standard coordinates."""
    means: CategoryMeans
    """Of the individuals' standard coordinates, in every active category."""
    excluded: Projection
    of_indicator: bool

    @property
    def excluded_places(self) -> Indices:
        """Among all the active categories, those that do not shape the axes."""
        return np.delete(np.arange(len(self.means.counts)), self.kept)

    def individuals(
        self, answers: Indicator, weights: Floats | None, n_axes: int | None = None
    ) -> PointCloud:
        placed, deviations = self.place_individuals(answers, n_axes), self.deviations[:n_axes]
        masses = individual_masses(answers.n, weights)
        return PointCloud(
            masses, placed.principal / deviations, deviations, placed.squared_distances
        )

    def place_individuals(self, answers: Indicator, n_axes: int | None = None) -> Projection:
        return place_individuals(answers, self.categories.first(n_axes), self.kept)

    def place_categories(
        self, crossed: Floats, variable_of: Indices
    ) -> tuple[CategoryMeans, Projection]:
        """The categories of other variables, from their counts against the active categories."""
        totals = crossed.sum(axis=1)
        shares = totals / self.means.counts.sum() if self.of_indicator else None
        placed = place_categories(crossed, self.categories, self.kept, shares)
        means = placed.principal if self.of_indicator else placed.principal / self.deviations
        return CategoryMeans(means, totals / len(self.means.levels), variable_of), placed


def tabulate(answers: Indicator, weights: Floats | None, kept: Selection = ALL) -> Tabulated:
    """The Burt matrix, unless the indicator matrix is smaller. Every category must be in use."""
    if answers.n <= sum(answers.sizes):
        return ShortSide(answers, weights, kept)
    return counted(answers, weights, kept)


def counted(answers: Indicator, weights: Floats | None, kept: Selection = ALL) -> Burt:
    counts = answers.burt(weights)
    masses = counts.diagonal() / counts.trace()
    return Burt(counts, masses, answers.variable_of, kept, answers, weights)


def above_average(inertias: Floats, n_variables: int) -> int:
    """How many indicator inertias exceed 1 / Q."""
    return int(np.count_nonzero(inertias > 1 / n_variables + noise_level(len(inertias))))


def rescaled(indicator: PointCloud, method: str, n_variables: int) -> PointCloud:
    """All the axes of the indicator matrix, with the inertias of "burt" or "benzecri"."""
    if method == "indicator":
        return indicator
    values = indicator.singular_values**2
    if method == "benzecri":
        above = values[: above_average(values, n_variables)]
        values = (n_variables * above - 1) / (n_variables - 1)
    return replace(indicator.first(len(values)), singular_values=values).within_axes()


def nested_axes(
    table: Tabulated, indicator: PointCloud, method: str, n_axes: int | None
) -> MultipleAxes:
    """The first axes of a method that only rescales those of the ``indicator`` matrix."""
    categories = rescaled(indicator, method, table.n_variables).first(n_axes)
    first = indicator.first(len(categories.singular_values))
    return _completed(
        table, categories, first.singular_values, first.principal, method == "indicator"
    )


def fitted_axes(table: Tabulated, categories: PointCloud) -> MultipleAxes:
    """Axes that were fitted to the tables between variables, by Greenacre's or the joint method."""
    means = table.mean_scores(categories)
    deviations = np.sqrt(categories.masses @ (categories.standard * means))
    return _completed(table, categories, deviations, means / deviations, of_indicator=False)


def _completed(
    table: Tabulated,
    categories: PointCloud,
    deviations: Floats,
    kept_means: Floats,
    of_indicator: bool,
) -> MultipleAxes:
    counts, variable_of = table.frequencies, table.variable_of
    means = CategoryMeans(np.empty((len(counts), len(deviations))), counts, variable_of)
    means.means[table.kept] = kept_means
    nobody = Projection.of_nothing(len(deviations))
    axes = MultipleAxes(categories, table.kept, deviations, means, nobody, of_indicator)
    if len(kept_means) == len(counts):
        return axes
    excluded = axes.excluded_places
    theirs, placed = axes.place_categories(table.rows(excluded), variable_of[excluded])
    means.means[excluded] = theirs.means
    return replace(axes, excluded=placed)
