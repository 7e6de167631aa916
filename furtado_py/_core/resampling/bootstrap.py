"""The bootstrap of a canonical analysis: aligned resamples, and intervals from them."""

from typing import NamedTuple

import numpy as np

from furtado_py._core.canonical.pairs import CanonicalPairs, variance_shares
from furtado_py._core.canonical.ridge import Ridge
from furtado_py._core.resampling.refits import refit
from furtado_py._core.types import Advance, Floats
from furtado_py.errors import InputError


class Draws(NamedTuple):
    """Bootstrap statistics, one row for each resample. Both sets' variables are stacked."""

    correlations: Floats
    coefficients: Floats
    standardized_coefficients: Floats
    loadings: Floats
    redundancy: Floats


def statistics_of(solution: CanonicalPairs) -> Draws:
    """The statistics of one solution."""
    sides = solution, solution.swapped()
    return Draws(
        solution.correlations,
        np.vstack([side.x.coefficients for side in sides]),
        np.vstack([side.x.coefficients * side.x.norms[:, None] for side in sides]),
        np.vstack([side.loadings() for side in sides]),
        np.array([variance_shares(side)[1] for side in sides]),
    )


def bootstrap(
    rows: Floats,
    fitted: CanonicalPairs,
    ridge: Ridge | None,
    n_resamples: int,
    rng: np.random.Generator,
    advance: Advance,
) -> Draws:
    """Refit on rows drawn with replacement, each time matching the pairs to the fitted ones."""
    n, p = len(rows), len(fitted.x.coefficients)
    draws = Draws(*(np.empty((n_resamples, *own.shape)) for own in statistics_of(fitted)))
    done = failed = 0
    while done < n_resamples:
        drawn = rows.take(rng.integers(n, size=n), axis=0)
        solution = _complete_refit(drawn, p, ridge, len(fitted.correlations))
        if solution is None:
            failed += 1
            if failed > 100 + 3 * done:
                raise InputError(
                    "Most resamples leave a variable constant or collinear: the rows are too few "
                    "for a bootstrap, or a variable varies in too few of them."
                )
            continue
        for kept, own in zip(draws, statistics_of(aligned(solution, fitted)), strict=True):
            kept[done] = own
        # The k-th correlation is the k-th largest, whichever variates have it.
        draws.correlations[done] = solution.correlations[: len(fitted.correlations)]
        done += 1
        advance(1)
    return draws


def _complete_refit(rows: Floats, p: int, ridge: Ridge | None, pairs: int) -> CanonicalPairs | None:
    if not (rows != rows[0]).any(axis=0).all():
        return None
    solution = refit(rows, p, ridge)[1]
    assert solution is not None  # every variable varies
    every_variable = solution.x.norms.all() and solution.y.norms.all()
    return solution if every_variable and len(solution.correlations) >= pairs else None


def aligned(solution: CanonicalPairs, fitted: CanonicalPairs) -> CanonicalPairs:
    """Reorder and flip pairs to follow the fitted variates on the original rows."""
    likeness = np.zeros((len(fitted.correlations), len(solution.correlations)))
    for old, new in ((fitted.x, solution.x), (fitted.y, solution.y)):
        variates = old.variables @ new.coefficients
        likeness += old.variates.T @ variates / np.linalg.norm(variates, axis=0)
    from scipy.optimize import linear_sum_assignment

    matched = linear_sum_assignment(np.abs(likeness), maximize=True)
    return solution.take(matched[1]).signed(np.where(likeness[matched] < 0, -1.0, 1.0))


def percentile_interval(draws: Floats, confidence: float) -> Floats:
    """The two quantiles of the draws that leave equal tails."""
    return np.quantile(draws, [(1 - confidence) / 2, (1 + confidence) / 2], axis=0)


def debiased_interval(estimate: Floats, bias: Floats, percentiles: Floats) -> Floats:
    """The estimate less its bias, and the ends, for a statistic from 0 up that overstates.

    The draws overstate the estimate as that overstates the truth, so the lower percentile moves
    down by twice the bias. The upper one moves once: the bias is itself noisy, and taking it off
    twice there misses small true values.
    """
    low, high = percentiles - bias
    excess = np.maximum(bias, 0.0)
    return np.maximum(
        [estimate - excess, np.minimum(low, estimate) - excess, np.maximum(high, estimate)], 0.0
    )


def redundancy_interval(estimate: Floats, draws: Floats, confidence: float) -> Floats:
    """`debiased_interval` of a share."""
    bias = draws.mean(axis=0) - estimate
    return np.minimum(debiased_interval(estimate, bias, percentile_interval(draws, confidence)), 1)


def correlation_interval(estimate: Floats, draws: Floats, confidence: float) -> Floats:
    """`debiased_interval` on the scale of -log(1 - rho^2), where the bias is nearly constant.

    A resample of few distinct rows can have a correlation of 1, so the bias is winsorized.
    """
    fitted, drawn = (-np.log1p(-np.minimum(rho**2, 1 - 1e-16)) for rho in (estimate, draws))
    bias = np.minimum(drawn, np.median(drawn, axis=0) + 2).mean(axis=0) - fitted
    ends = debiased_interval(fitted, bias, percentile_interval(drawn, confidence))
    return np.sqrt(-np.expm1(-ends))
