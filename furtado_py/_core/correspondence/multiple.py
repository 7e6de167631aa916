"""Multiple correspondence analysis from the Burt matrix (Greenacre 2017, chapters 18 and 19).

The standardized residuals of the Burt matrix are S'S for those, S, of the indicator matrix, so
one symmetric eigenproblem gives the axes of both. ``variable_of`` holds each category's variable.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from furtado_py._core.correspondence.decomposition import Cloud, Projection
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.singular import (
    SQUARING_RANGE,
    full_svd,
    leading_eigh,
    noise_level,
)
from furtado_py._core.types import Floats, Indices

Eigensolver = Callable[[Floats], tuple[Floats, Floats]]
"""Takes a symmetric matrix to its descending eigenvalues and their vectors, as columns."""


def burt_masses(burt: Floats) -> Floats:
    counts = np.diag(burt)
    return counts / counts.sum()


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


def burt_axes(residuals: Floats, masses: Floats, solver: Eigensolver = leading_eigh) -> Cloud:
    """The categories on every axis of positive eigenvalue, which is that axis's singular value.

    For a subset analysis pass the subset's rows and columns of the residuals, and its masses.
    """
    values, vectors = solver(residuals)
    real = int(np.count_nonzero(values > noise_level(len(masses))))
    distances = np.einsum("ij,ij->i", residuals, residuals) / masses
    standard = vectors[:, :real] / np.sqrt(masses)[:, None]
    return Cloud(masses, standard, values[:real], distances if real else np.zeros_like(masses))


def exact_solver(answers: Indicator, weights: Floats | None, masses: Floats) -> Eigensolver:
    """A solver for the Burt residuals that is as accurate as an SVD of the indicator matrix.

    The Burt matrix is a square, which blurs small eigenvalues. Where there are any, their axes
    are found again from the individuals' scores on them.
    """

    def solve(residuals: Floats) -> tuple[Floats, Floats]:
        values, vectors = leading_eigh(residuals)
        small = values < SQUARING_RANGE
        if not (values[small] > noise_level(len(values))).any():
            return values, vectors
        standard = vectors[:, small] / np.sqrt(masses)[:, None]
        standard -= masses @ standard
        roots = np.sqrt(individual_masses(answers.n, weights))[:, None]
        triangle, step = np.zeros((small.sum(),) * 2), max(2**21 // len(standard.T), 2048)
        for start in range(0, answers.n, step):
            block = slice(start, start + step)
            scores = roots[block] * answers.take(block).row_means(standard)
            triangle = np.linalg.qr(np.vstack([triangle, scores]), mode="r")
        _, singular_values, turn = full_svd(triangle, len(triangle))
        values[small], vectors[:, small] = singular_values**2, vectors[:, small] @ turn
        return values, vectors

    return solve


def individual_masses(n: int, weights: Floats | None) -> Floats:
    return np.full(n, 1 / n) if weights is None else weights / weights.sum()


def indicator_axes(burt: Cloud, n_variables: int) -> Cloud:
    """The same axes, with the inertias and distances of the indicator matrix."""
    distances = np.maximum(1 / (n_variables * burt.masses) - 1, 0)
    return Cloud(burt.masses, burt.standard, np.sqrt(burt.singular_values), distances)


def greenacre_axes(between: Cloud, n_variables: int) -> Cloud:
    """Corrected inertias (Q / (Q - 1))² (λ - 1/Q)², out of the mean inertia between variables.

    ``between`` is ``burt_axes`` of ``between_variables``, whose eigenvalues are λ - 1/Q.
    """
    factor = n_variables / (n_variables - 1)
    return replace(
        between,
        singular_values=factor * between.singular_values,
        squared_distances=factor * between.squared_distances,
    )


def benzecri_axes(between: Cloud, n_variables: int) -> Cloud:
    """The same corrected inertias, out of their own sum."""
    corrected = greenacre_axes(between, n_variables)
    return replace(corrected, squared_distances=(corrected.principal**2).sum(axis=1))


def place_individuals(answers: Indicator, categories: Cloud) -> Projection:
    """Each individual at the mean of its categories' standard coordinates, less the centroid.

    A category outside a subset analysis has a row of zeros in ``standard``.
    """
    centroid = categories.masses @ categories.standard
    inverse = 1 / (len(answers.sizes) * categories.masses)
    return Projection(
        answers.row_means(categories.standard - centroid),
        np.maximum(answers.row_means(inverse) - 1, 0),
    )


def correlation_ratios(means: Floats, shares: Floats, variable_of: Indices) -> Floats:
    """eta² of each variable and axis.

    ``means`` are the categories' means of scores with mean 0 and variance 1, and ``shares`` their
    shares of the individuals' weight.
    """
    ratios = np.zeros((variable_of.max(initial=-1) + 1, means.shape[1]))
    np.add.at(ratios, variable_of, shares[:, None] * means**2)
    return ratios
