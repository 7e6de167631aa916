"""The five methods of multiple analysis, and what each one's axes explain."""

from dataclasses import dataclass

import numpy as np

from furtado_py._core.correspondence.burt import Burt, burt_axes
from furtado_py._core.correspondence.joint import joint_fit, least_curvature
from furtado_py._core.correspondence.multiple import (
    MultipleAxes,
    Tabulated,
    above_average,
    fitted_axes,
    nested_axes,
    rescaled,
)
from furtado_py._core.types import Advance, Floats

METHODS = ("indicator", "burt", "benzecri", "greenacre", "joint")
FEWEST_TO_JUDGE = 200
"""A smaller sample is judged as one of this size, so that few rows alone cause no refusal."""


@dataclass(frozen=True, eq=False)
class MethodFit:
    """The axes kept, with FactoMineR's signs."""

    axes: MultipleAxes
    spectrum: Floats
    """The indicator matrix's singular values on the method's axes, kept or not."""
    shares: Floats
    """Each kept axis's share of the inertia."""
    above_average: int
    """How many of all the indicator inertias exceed 1 / Q."""
    is_cut: bool
    """Whether the caller chose the number of axes."""
    converged: bool = True
    at_bound: tuple[int, ...] = ()
    """The variables whose diagonal blocks joint analysis had to keep within the observed ones."""


def direct_fit(method: str, table: Tabulated, n_axes: int | None) -> MethodFit:
    """By any method but the joint one."""
    if method == "greenacre":
        every, q = table.greenacre_axes(), table.n_variables
        spectrum = np.sqrt(((q - 1) * every.singular_values + 1) / q)
        axes, above = fitted_axes(table, every.first(n_axes).oriented()), len(every.singular_values)
    else:
        indicator = table.indicator_axes().oriented()
        every = rescaled(indicator, method, table.n_variables)
        axes, spectrum = nested_axes(table, indicator, method, n_axes), indicator.singular_values
        above = above_average(indicator.singular_values**2, table.n_variables)
    shares = axes.categories.singular_values**2 / every.total_inertia
    return MethodFit(axes, spectrum, shares, above, n_axes is not None)


def joint_method_fit(burt: Burt, n_axes: int, n: float, advance: Advance) -> MethodFit | None:
    """The best admissible fit, or None if the answers of ``n`` individuals do not determine it."""
    corrected = direct_fit("greenacre", burt, n_axes)
    if not (n_axes := len(corrected.shares)):
        return corrected
    ceiling = 1 / burt.n_variables  # the eigenvalue of an observed diagonal block
    fit = joint_fit(
        burt.residuals,
        burt.masses,
        burt.variable_of,
        n_axes,
        tolerance=1e-13 / len(burt.masses),
        ceiling=ceiling,
        advance=advance,
    )
    every = burt_axes(fit.residuals, burt.masses)
    kept = every.first(n_axes).oriented()
    # Two variables never fix the blocks. They get the symmetric fit: their simple analysis.
    if burt.n_variables > 2:
        vectors = kept.standard * np.sqrt(burt.masses)[:, None]
        curvature = least_curvature(fit, vectors, burt.variable_of, ceiling)
        # A block's eigenvalues, as shares of the ceiling, have the variance 2 / (n × curvature).
        # Past 1, their standard error is wider than all that is admissible.
        if max(n, FEWEST_TO_JUDGE) * curvature < 2:
            return None
    return MethodFit(
        fitted_axes(burt, kept),
        corrected.spectrum,
        fit.shares[: len(kept.singular_values)],
        corrected.above_average,
        is_cut=True,
        converged=fit.converged,
        at_bound=tuple(np.unique(burt.variable_of[fit.held.any(axis=1)]).tolist()),
    )
