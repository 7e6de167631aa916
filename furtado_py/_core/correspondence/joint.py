"""Joint correspondence analysis: a fit to the tables between variables (Greenacre 1988)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from furtado_py._core.correspondence.burt import between_variables
from furtado_py._core.correspondence.singular import leading_eigh
from furtado_py._core.types import Advance, Floats, Indices

MAX_ROUNDS = 1000
Step = Callable[[Floats], tuple[Floats, float]]
"""Takes the cells of the diagonal blocks to their fit, and gives the fit's squared residual."""


@dataclass(frozen=True, eq=False)
class JointFit:
    """The Burt residuals with fitted diagonal blocks, whose ``burt_axes`` are the solution.

    ``change`` is the largest change of a cell of B / sum(B) in the last round. ``shares`` split
    the explained part of the inertia between variables among the axes, by their inertias.
    """

    residuals: Floats
    shares: Floats
    rounds: int
    change: float
    converged: bool


def joint_fit(
    residuals: Floats,
    masses: Floats,
    variable_of: Indices,
    n_axes: int,
    *,
    start: Floats | None = None,
    tolerance: float = 1e-15,
    max_rounds: int = MAX_ROUNDS,
    accelerate: bool = True,
    ceiling: float | None = None,
    advance: Advance = lambda rounds: None,
) -> JointFit:
    """Replace the diagonal blocks by their fit on ``n_axes`` axes until they stop changing.

    They begin as those of ``start``, or else from the axes of the corrected analysis.
    The best fit may lie at infinity (a Heywood case). An accelerated run then gives up once an
    inertia passes 1; a ``ceiling`` on the eigenvalues of each block prevents that.
    """
    within = np.nonzero(variable_of[:, None] == variable_of)
    scales = np.sqrt(masses[within[0]] * masses[within[1]])
    between = between_variables(residuals, variable_of)
    matrix = between.copy()

    def axes(cells: Floats) -> tuple[Floats, Floats]:
        matrix[within] = cells
        values, vectors = leading_eigh(matrix, n_axes)
        return np.maximum(values, 0), vectors

    def step(cells: Floats) -> tuple[Floats, float]:
        values, vectors = axes(cells)
        model = (vectors * values) @ vectors.T
        fitted = model if ceiling is None else _capped(model, variable_of, ceiling)
        matrix[within] = fitted[within]
        return fitted[within], float(((matrix - model) ** 2).sum())

    if start is None:
        values, vectors = axes(np.zeros(len(scales)))
        n_variables = len(np.unique(variable_of))
        start = (vectors * (values * n_variables / max(n_variables - 1, 1)) ** 2) @ vectors.T
    cells, rounds, change = start[within], 0, np.inf
    while change >= tolerance and rounds < max_rounds:
        previous, (cells, misfit) = cells, step(cells)
        change = float(np.abs((cells - previous) * scales).max())
        if accelerate and change >= tolerance:
            cells = _extrapolate(step, previous, cells, misfit)
        rounds += 1
        advance(1)
        if accelerate and np.linalg.norm(cells) > 1 and axes(cells)[0][0] > 1 + 1e-9:
            change = np.inf
            break
    values, vectors = axes(cells)
    total = (between**2).sum()
    misfit = ((between - between_variables((vectors * values) @ vectors.T, variable_of)) ** 2).sum()
    shares = (1 - misfit / total) * values**2 / (values**2).sum() if values.any() else values
    return JointFit(matrix, shares, rounds, change, change < tolerance)


def _capped(model: Floats, variable_of: Indices, ceiling: float) -> Floats:
    capped = model.copy()
    for variable in np.unique(variable_of):
        block = np.ix_(*[variable_of == variable] * 2)
        if np.trace(model[block]) > ceiling:
            values, vectors = np.linalg.eigh(model[block])
            capped[block] = (vectors * np.minimum(values, ceiling)) @ vectors.T
    return capped


def _extrapolate(step: Step, before: Floats, after: Floats, misfit: float) -> Floats:
    """SQUAREM (Varadhan and Roland 2008): a long stride along two steps, if it fits no worse."""
    third = step(after)[0]
    velocity, bend = after - before, third - 2 * after + before
    stride = min(float(np.linalg.norm(velocity) / (np.linalg.norm(bend) or np.inf)), 1e4)
    while stride > 1.5:
        cells, new_misfit = step(before + 2 * stride * velocity + stride**2 * bend)
        if new_misfit <= misfit * (1 + 1e-13):
            return cells
        stride /= 4
    return third
