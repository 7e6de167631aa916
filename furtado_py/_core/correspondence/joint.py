"""Joint correspondence analysis: a fit to the tables between variables (Greenacre 1988)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
lazy from scipy.sparse.linalg import LinearOperator, eigsh

from furtado_py._core.correspondence.burt import between_variables
from furtado_py._core.correspondence.singular import leading_eigh
from furtado_py._core.types import Advance, Floats, Indices

MAX_ROUNDS = 1000
type Step = Callable[[Floats], tuple[Floats, float]]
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
    excess: Floats
    """How far the axes overshoot the ceiling in a diagonal block, along each ``held`` vector."""
    held: Floats


def joint_fit(
    residuals: Floats,
    masses: Floats,
    variable_of: Indices,
    n_axes: int,
    *,
    start: Floats | None = None,
    tolerance: float = 1e-15,
    min_rounds: int = 1,
    max_rounds: int = MAX_ROUNDS,
    accelerate: bool = True,
    ceiling: float = np.inf,
    advance: Advance = lambda rounds: None,
) -> JointFit:
    """Replace the diagonal blocks by their fit on ``n_axes`` axes until they stop changing.

    They begin as those of ``start``, or else from the axes of the corrected analysis. Left free,
    a block can outgrow the observed one, even without end (a Heywood case). A ``ceiling`` on the
    eigenvalues of each block prevents that.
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
        excess, held = _excess(model, variable_of, ceiling)
        fitted = (model - (held * excess) @ held.T)[within] if len(excess) else model[within]
        matrix[within] = fitted
        return fitted, float(((matrix - model) ** 2).sum())

    if start is None:
        values, vectors = axes(np.zeros(len(scales)))
        n_variables = len(np.unique(variable_of))
        start = (vectors * (values * n_variables / max(n_variables - 1, 1)) ** 2) @ vectors.T
    cells, rounds, change = start[within], 0, np.inf
    while rounds < min_rounds or (change >= tolerance and rounds < max_rounds):
        previous, (cells, misfit) = cells, step(cells)
        change = float(np.abs((cells - previous) * scales).max())
        if accelerate and change >= tolerance:
            cells = _extrapolate(step, previous, cells, misfit)
        rounds += 1
        advance(1)
    values, vectors = axes(cells)
    model = (vectors * values) @ vectors.T
    total, misfit = (between**2).sum(), (between_variables(between - model, variable_of) ** 2).sum()
    shares = (1 - misfit / total) * values**2 / (values**2).sum() if values.any() else values
    excess, held = _excess(model, variable_of, ceiling * (1 + 1e-9))
    return JointFit(matrix, shares, rounds, change, change < tolerance, excess, held)


def least_curvature(fit: JointFit, vectors: Floats, variable_of: Indices, ceiling: float) -> float:
    """How firmly the tables between variables fix the diagonal blocks.

    Change the blocks by an admissible D, and let the axes (unit ``vectors``) follow as best they
    can: the squared misfit rises by about this times ‖D‖², or more. At 0, other maps fit as well.
    """
    within = np.nonzero(variable_of[:, None] == variable_of)
    change = np.zeros((len(variable_of),) * 2)
    # Lowering a held block by t costs 2 × excess × t, and t is at most the ceiling.
    pressed = fit.held * np.sqrt(2 * fit.excess / ceiling)

    def free_part(cells: Floats) -> Floats:
        """What the axes take up, P D + D P − P D P with P = V V', less what the ceiling resists."""
        change[within] = cells
        symmetric = (change + change.T) / 2
        product = symmetric @ vectors
        half = (product - vectors @ (vectors.T @ product) / 2) @ vectors.T
        resisted = fit.held @ (pressed.T @ symmetric @ pressed) @ fit.held.T
        return (half + half.T - resisted)[within]

    size = len(within[0])
    start = np.random.default_rng(0).standard_normal(size)
    operator = LinearOperator((size, size), free_part, dtype=float)
    return 1 - float(eigsh(operator, 1, which="LA", v0=start, tol=1e-9)[0][0])


def _excess(model: Floats, variable_of: Indices, ceiling: float) -> tuple[Floats, Floats]:
    """The diagonal blocks' eigenvalues above the ceiling, less it, and their vectors."""
    excess, held = np.empty(0), np.empty((len(model), 0))
    for variable in np.flatnonzero(np.bincount(variable_of, model.diagonal()) > ceiling):
        own = np.flatnonzero(variable_of == variable)
        values, vectors = np.linalg.eigh(model[np.ix_(own, own)])
        over = values > ceiling
        padded = np.zeros((len(model), over.sum()))
        padded[own] = vectors[:, over]
        excess, held = np.concatenate([excess, values[over] - ceiling]), np.hstack([held, padded])
    return excess, held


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
