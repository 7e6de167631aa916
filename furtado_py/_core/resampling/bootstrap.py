"""The bootstrap of a canonical analysis: aligned resamples, and intervals from them."""

from typing import NamedTuple

import numpy as np
lazy from scipy.optimize import linear_sum_assignment

from furtado_py._core.canonical.pairs import CanonicalPairs, variance_shares
from furtado_py._core.canonical.ridge import Ridge
from furtado_py._core.canonical.whitening import unit_columns
from furtado_py._core.resampling.refits import refit
from furtado_py._core.types import Advance, Floats, Indices
from furtado_py.errors import InputError

_LEAST_LEFT_OUT = 3


class Draws(NamedTuple):
    """Bootstrap statistics, one row for each resample. Both sets' variables are stacked."""

    correlations: Floats
    coefficients: Floats
    standardized_coefficients: Floats
    loadings: Floats
    redundancy: Floats


def statistics_of(pairs: CanonicalPairs) -> Draws:
    """The statistics of one fit."""
    sides = pairs, pairs.swapped()
    return Draws(
        pairs.correlations,
        np.vstack([side.x.coefficients for side in sides]),
        np.vstack([side.x.coefficients * side.x.norms[:, None] for side in sides]),
        np.vstack([side.loadings() for side in sides]),
        np.array([variance_shares(side)[1] for side in sides]),
    )


def bootstrap(
    rows: Floats,
    origins: Indices,
    fitted: CanonicalPairs,
    ridge: Ridge | None,
    n_resamples: int,
    rng: np.random.Generator,
    advance: Advance,
) -> Draws:
    """Refit on rows drawn with replacement, each time matching the pairs to the fitted ones.

    With a ridge, the correlations and the redundancy are those of the rows that were not drawn.
    So that these are unseen, the repeats of a row, which share its origin, are drawn together.
    """
    p, count = len(fitted.x.coefficients), len(fitted.correlations)
    units = np.arange(len(rows)) if ridge is None else np.unique(origins, return_inverse=True)[1]
    n = units.max() + 1
    draws = Draws(*(np.empty((n_resamples, *own.shape)) for own in statistics_of(fitted)))
    done = failed = 0
    while done < n_resamples:
        times = np.bincount(rng.integers(n, size=n), minlength=n)
        pairs = None
        if ridge is None or np.count_nonzero(times == 0) >= _LEAST_LEFT_OUT:
            pairs = _complete_refit(rows.repeat(times[units], axis=0), p, ridge, count)
        if pairs is None:
            failed += 1
            if failed > 100 + 3 * done:
                raise InputError(
                    "Most resamples leave a variable constant or collinear: the rows are too few "
                    "for a bootstrap, or a variable varies in too few of them."
                )
            continue
        found = statistics_of(aligned(pairs, fitted))
        # The k-th correlation is the k-th largest, whichever variates have it.
        if ridge is None:
            found = found._replace(correlations=pairs.correlations[:count])
        else:
            correlations, redundancy = _on_new_rows(pairs.first(count), rows[times[units] == 0])
            found = found._replace(correlations=correlations, redundancy=redundancy)
        for kept, own in zip(draws, found, strict=True):
            kept[done] = own
        done += 1
        advance(1)
    return draws


def _on_new_rows(pairs: CanonicalPairs, rows: Floats) -> tuple[Floats, Floats]:
    """The pairs' correlations, and each set's redundancy, less what chance adds to a square."""
    x, y = np.hsplit(rows - rows.mean(axis=0), [len(pairs.x.coefficients)])
    u, v = x @ pairs.x.coefficients, y @ pairs.y.coefficients
    redundancy = []
    for variables, scores, side in ((x, v, pairs.y), (y, u, pairs.x)):
        # As in the fit, a variate counts for what it adds to those before it.
        added = np.linalg.solve(np.linalg.qr(side.variates, mode="r").T, scores.T).T
        squares = ((unit_columns(variables).T @ unit_columns(added)) ** 2).mean(axis=0)
        redundancy.append(squares - (1 - squares) / (len(rows) - 2))
    return (unit_columns(u) * unit_columns(v)).sum(axis=0).clip(-1, 1), np.array(redundancy)


def _complete_refit(rows: Floats, p: int, ridge: Ridge | None, count: int) -> CanonicalPairs | None:
    """None if these rows lose a variable or a pair."""
    pairs = refit(rows, p, ridge)[1] if (rows != rows[0]).any(axis=0).all() else None
    if pairs is None or not (pairs.x.norms.all() and pairs.y.norms.all()):
        return None
    return pairs if len(pairs.correlations) >= count else None


def aligned(pairs: CanonicalPairs, fitted: CanonicalPairs) -> CanonicalPairs:
    """Reorder and flip pairs to follow the fitted variates on the original rows."""
    likeness = np.zeros((len(fitted.correlations), len(pairs.correlations)))
    for old, new in ((fitted.x, pairs.x), (fitted.y, pairs.y)):
        variates = old.variables @ new.coefficients
        likeness += old.variates.T @ variates / np.linalg.norm(variates, axis=0)
    matched = linear_sum_assignment(np.abs(likeness), maximize=True)
    return pairs.take(matched[1]).signed(np.where(likeness[matched] < 0, -1.0, 1.0))


def percentile_interval(draws: Floats, confidence: float) -> Floats:
    """The two quantiles of the draws that leave equal tails."""
    return np.quantile(draws, [(1 - confidence) / 2, (1 + confidence) / 2], axis=0)


def held_out_interval(draws: Floats, confidence: float) -> Floats:
    """The median and the ends, for draws that do not overstate."""
    return np.concatenate([[np.median(draws, axis=0)], percentile_interval(draws, confidence)])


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
