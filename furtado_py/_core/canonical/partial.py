"""Removing covariates: one factor by its group means, and the rest by regression."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from furtado_py._core.canonical.whitening import RANK_TOLERANCE, column_norms, orthonormalize
from furtado_py._core.moments import group_sums
from furtado_py._core.types import Floats, Indices


class Covariates(NamedTuple):
    """Each row's group, counted from 0, and its numeric covariates. Groups need no dummies."""

    groups: Indices
    numbers: Floats


class Adjustment(NamedTuple):
    """What the covariates predict of some variables."""

    shift: Floats
    group_means: Floats
    kept: Indices
    slopes: Floats

    @property
    def rank(self) -> int:
        """The degrees of freedom used, beyond the mean's."""
        return len(self.group_means) - 1 + len(self.kept)

    def residuals(self, values: Floats, covariates: Covariates, columns: slice | Indices) -> Floats:
        """Of new rows, whose ``values`` are these columns of the variables."""
        width = self.slopes.shape[1]
        means = self.group_means[covariates.groups]
        numbers = covariates.numbers - self.shift[width:] - means[:, width:]
        within = values - self.shift[columns] - means[:, columns]
        return within - numbers[:, self.kept] @ self.slopes[:, columns]


def adjust(
    values: Floats, covariates: Covariates, weights: Floats | None
) -> tuple[Adjustment, Floats]:
    """The least-squares adjustment and its residuals. A variable fully explained becomes zero."""
    weights = np.ones(len(values)) if weights is None else weights
    roots, width = np.sqrt(weights)[:, None], values.shape[1]
    within = np.hstack([values, covariates.numbers])
    shift = within[0].copy()
    within -= shift
    spreads = column_norms((within - weights @ within / weights.sum()) * roots)
    means = group_sums(within * weights[:, None], covariates.groups)
    means /= np.bincount(covariates.groups, weights)[:, None]
    within -= means[covariates.groups]
    within[:, column_norms(within * roots) <= RANK_TOLERANCE * spreads] = 0.0
    residuals, numbers = within[:, :width], within[:, width:]
    kept, slopes = np.empty(0, dtype=np.intp), np.empty((0, width))
    if numbers.any():
        basis, vectors = orthonormalize(numbers * roots)
        kept, slopes = basis.kept, basis.solve(vectors.T @ (residuals * roots))
        residuals = residuals - numbers[:, kept] @ slopes
        residuals[:, column_norms(residuals * roots) <= RANK_TOLERANCE * spreads[:width]] = 0.0
    return Adjustment(shift, means, kept, slopes), residuals


def covariate_leverages(covariates: Covariates, weights: Floats) -> Floats:
    """The diagonal of the hat matrix of the mean and the covariates, for one repeat of each row."""
    groups, numbers = covariates
    leverages = 1 / np.bincount(groups, weights)[groups]
    if numbers.size:
        within = adjust(numbers, Covariates(groups, numbers[:, :0]), weights)[1]
        vectors = orthonormalize(within * np.sqrt(weights)[:, None])[1]
        leverages += (vectors**2).sum(axis=1) / weights
    return leverages


def _rotate_out_groups(centred: Floats, groups: Indices) -> Floats:
    """Rows centred in their groups, in an orthonormal basis with one row fewer for each group.

    Residuals are not exchangeable, since they sum to zero; these rows are (Huh and Jhun 2001).
    """
    _, first, sizes = np.unique(groups, return_index=True, return_counts=True)
    reflected = centred - (centred[first] / (np.sqrt(sizes) + 1)[:, None])[groups]
    return np.delete(reflected, first, axis=0)


def _rotate_out(rows: Floats, directions: Floats) -> Floats:
    """Rows in an orthonormal basis of the complement of independent ``directions``."""
    if not directions.shape[1]:
        return rows
    packed, scales, _, _ = lapack.dgeqrf(directions)
    rotated = lapack.dormqr("L", "T", packed, scales, rows, 64 * rows.shape[1] + 4160)[0]
    return rotated[directions.shape[1] :]


def exchangeable_rows(residuals: Floats, covariates: Covariates) -> tuple[Floats, Indices]:
    """Residuals rotated out of every covariate and the mean, and the row that each comes from."""
    groups, numbers = covariates
    rows = _rotate_out_groups(residuals, groups)
    if numbers.size:
        numbers = adjust(numbers, Covariates(groups, numbers[:, :0]), None)[1]
        rows = _rotate_out(rows, orthonormalize(_rotate_out_groups(numbers, groups))[1])
    origins = np.delete(np.arange(len(groups)), np.unique(groups, return_index=True)[1])
    return rows, origins[len(origins) - len(rows) :]
