"""The five methods: each takes the Burt matrix to axes, and says what they explain."""

import functools
from dataclasses import dataclass

import numpy as np

from furtado_py._core.correspondence import multiple
from furtado_py._core.correspondence.decomposition import Cloud
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.joint import MAX_ROUNDS, joint_fit
from furtado_py._core.correspondence.singular import noise_level
from furtado_py._core.types import Floats
from furtado_py._display.progress import progress
from furtado_py.errors import InputError

METHODS = ("indicator", "burt", "benzecri", "greenacre", "joint")
MAX_JOINT_CATEGORIES = 1000


@dataclass(frozen=True, eq=False)
class MethodAxes:
    """The categories on the axes kept."""

    categories: Cloud
    shares: Floats
    """Each axis's share of the inertia."""
    variances: Floats
    """Of the individuals, when each is the mean of its categories' standard coordinates."""
    above_average: int
    """How many of all the indicator inertias exceed 1 / Q."""
    converged: bool = True
    bounded: bool = False
    """Whether joint analysis had to keep its diagonal blocks within the observed ones."""


def check_method(method: str, answers: Indicator) -> None:
    if method in ("benzecri", "greenacre", "joint") and len(answers.sizes) < 2:
        raise InputError(f"The method {method!r} needs at least two active variables; got one.")
    if method == "joint" and sum(answers.sizes) > MAX_JOINT_CATEGORIES:
        raise InputError(
            f"Joint analysis takes up to {MAX_JOINT_CATEGORIES:,} categories; got "
            f"{sum(answers.sizes):,}. The method 'greenacre' approximates it."
        )


def solve(
    method: str, burt: Floats, answers: Indicator, weights: Floats | None, n_axes: int | None
) -> MethodAxes:
    n_variables, masses = len(answers.sizes), multiple.burt_masses(burt)
    residuals = multiple.burt_residuals(burt, masses)
    if method in ("indicator", "burt"):
        axes = multiple.burt_axes(
            residuals, masses, multiple.exact_solver(answers, weights, masses)
        )
        variances = axes.singular_values
        above = int(np.count_nonzero(variances > 1 / n_variables + noise_level(len(masses))))
        axes = multiple.indicator_axes(axes, n_variables) if method == "indicator" else axes
    else:
        between = multiple.between_variables(residuals, answers.variable_of)
        axes = multiple.burt_axes(between, masses)
        variances, above = axes.singular_values + 1 / n_variables, len(axes.singular_values)
        if method == "joint" and above:
            return _joint(residuals, masses, answers, min(n_axes or 2, above), above)
        correct = multiple.benzecri_axes if method == "benzecri" else multiple.greenacre_axes
        axes = correct(axes, n_variables)
    kept = axes.first(n_axes).oriented()
    return MethodAxes(kept, kept.singular_values**2 / axes.total_inertia, variances[:n_axes], above)


def _joint(
    residuals: Floats, masses: Floats, answers: Indicator, n_axes: int, above: int
) -> MethodAxes:
    iterate = functools.partial(
        joint_fit, residuals, masses, answers.variable_of, n_axes, tolerance=1e-13 / len(masses)
    )
    with progress(2 * MAX_ROUNDS, "Joint analysis") as advance:
        free = iterate(advance=advance)
        # 1 / Q is the eigenvalue of an observed diagonal block.
        fit = free if free.converged else iterate(advance=advance, ceiling=1 / len(answers.sizes))
    kept = multiple.burt_axes(fit.residuals, masses).first(n_axes).oriented()
    vectors = kept.standard * np.sqrt(masses)[:, None]
    variances = np.einsum("jk,jk->k", vectors, residuals @ vectors)
    return MethodAxes(
        kept, fit.shares[: len(variances)], variances, above, fit.converged, fit is not free
    )
