"""The five methods of multiple analysis, and what each one's axes explain."""

import functools
from dataclasses import dataclass

from furtado_py._core.correspondence.burt import Burt, burt_axes
from furtado_py._core.correspondence.joint import joint_fit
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


@dataclass(frozen=True, eq=False)
class MethodFit:
    """The axes kept, with FactoMineR's signs."""

    axes: MultipleAxes
    spectrum: Floats
    """The singular values of all the method's axes, kept or not."""
    shares: Floats
    """Each kept axis's share of the inertia."""
    above_average: int
    """How many of all the indicator inertias exceed 1 / Q."""
    converged: bool = True
    bounded: bool = False
    """Whether joint analysis had to keep its diagonal blocks within the observed ones."""


def direct_fit(method: str, table: Tabulated, n_axes: int | None) -> MethodFit:
    """By any method but the joint one."""
    if method == "greenacre":
        every = table.greenacre_axes()
        axes, above = fitted_axes(table, every.first(n_axes).oriented()), len(every.singular_values)
    else:
        indicator = table.indicator_axes().oriented()
        every = rescaled(indicator, method, table.n_variables)
        axes = nested_axes(table, indicator, method, n_axes)
        above = above_average(indicator.singular_values**2, table.n_variables)
    shares = axes.categories.singular_values**2 / every.total_inertia
    return MethodFit(axes, every.singular_values, shares, above)


def joint_method_fit(burt: Burt, n_axes: int, advance: Advance) -> MethodFit:
    corrected = direct_fit("greenacre", burt, n_axes)
    if not (n_axes := len(corrected.shares)):
        return corrected
    iterate = functools.partial(
        joint_fit,
        burt.residuals,
        burt.masses,
        burt.variable_of,
        n_axes,
        tolerance=1e-13 / len(burt.masses),
        advance=advance,
    )
    free = iterate()
    # 1 / Q is the eigenvalue of an observed diagonal block.
    fit = free if free.converged else iterate(ceiling=1 / burt.n_variables)
    kept = burt_axes(fit.residuals, burt.masses).first(n_axes).oriented()
    values = kept.singular_values
    return MethodFit(
        fitted_axes(burt, kept),
        values,
        fit.shares[: len(values)],
        corrected.above_average,
        fit.converged,
        fit is not free,
    )
