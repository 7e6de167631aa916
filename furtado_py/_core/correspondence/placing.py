"""Individuals and categories on the axes of a multiple analysis.

``onto`` holds the categories that shape the axes, and ``kept`` their places among all the active
ones.
"""

import numpy as np

from furtado_py._core.correspondence.contingency import Selection
from furtado_py._core.correspondence.decomposition import PointCloud, Projection, project
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.types import Floats


def individual_masses(n: int, weights: Floats | None) -> Floats:
    return np.full(n, 1 / n) if weights is None else weights / weights.sum()


def place_individuals(answers: Indicator, onto: PointCloud, kept: Selection) -> Projection:
    """Each individual at the mean of its categories' standard coordinates, less the centroid."""
    size = sum(answers.sizes)
    standard, terms = np.zeros((size, onto.standard.shape[1])), np.zeros(size)
    standard[kept] = onto.standard
    # The sum of (z / Q - c)² / c over the kept categories, expanded so that it is linear in z.
    terms[kept] = 1 / (len(answers.sizes) * onto.masses) - 2
    return Projection(
        answers.row_means(standard - onto.masses @ onto.standard),
        np.maximum(answers.row_means(terms + onto.masses.sum()), 0),
    )


def place_categories(
    crossed: Floats, onto: PointCloud, kept: Selection, shares: Floats | None = None
) -> Projection:
    """Categories from their counts against the active ones, as further rows of the Burt matrix.

    Given the ``shares`` of the individuals that chose them, they are placed as further columns of
    the indicator matrix instead, and ``onto`` must have its singular values.
    """
    placed = project(crossed[:, kept], onto, crossed.sum(axis=1))
    if shares is None:
        return placed
    odds_against = np.maximum(1 / np.where(shares > 0, shares, np.nan) - 1, 0)
    return Projection(placed.principal / onto.singular_values, odds_against)
