"""How far out each row of a canonical fit lies, and how much it moves the first correlation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.canonical import diagnostics as core
from furtado_py._core.canonical.pairs import decompose_cosines, score_correlations
from furtado_py._core.canonical.partial import Covariates, adjust, covariate_leverages
from furtado_py._core.moments import centred_product
from furtado_py._core.resampling.refits import refit
from furtado_py._core.types import Floats, Mask
from furtado_py.analysis.canonical.tables import CanonicalTables
from furtado_py.analysis.canonical.variables import kept_columns

OUTLIER_LEVEL = 0.02
"""The chance that normal data have any outlying row."""
INFLUENCE_LEVEL = 0.03
"""At most about the chance that normal data have any influential row."""

_WHOLE_LEVERAGE = 1 - 1e-4  # from here on, a row is taken out by refitting
_LARGEST_CORRELATION = 1 - 1e-10


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """The result of `CanonicalFit.diagnostics`.

    ``rows`` has, by label, each row's ``squared_distance`` (Mahalanobis's, near chi² on ``df``
    degrees of freedom), the ``correlation_without`` it, and whether it is ``outlying`` (past
    ``cutoff``) or ``influential``. ``correlation`` is the first one, with every row.
    """

    rows: pd.DataFrame
    df: int
    cutoff: float
    correlation: float


class CanonicalRows(NamedTuple):
    """A fit's rows in canonical coordinates. A ridge fit has those of its first pair alone.

    ``leverages`` are those of one repeat of each row on the mean and the covariates. Weights that
    are not whole are scaled to average 1. ``n`` is their sum, less what the covariates use.
    """

    u: Floats
    v: Floats
    correlations: Floats
    joint: Floats
    weights: Floats
    leverages: Floats
    n: float


def diagnose(fit: CanonicalTables) -> Diagnostics:
    """Each row's Mahalanobis distance, and the first correlation without it.

    A ridge fit gets both from the scores of its first pair, with the coefficients held fixed.
    Reference: Wilks (1963), Multivariate statistical outliers, Sankhyā A 25.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> fit.diagnostics().rows.columns.tolist()
    ['squared_distance', 'correlation_without', 'outlying', 'influential']
    """
    rows = canonical_rows(fit)
    distances, df = squared_distances(rows), rows.joint.shape[1]
    cutoff = core.distance_cutoff(rows.n, df, OUTLIER_LEVEL)
    without, influential = influence(fit, rows, INFLUENCE_LEVEL, every_row=True)
    table = {
        "squared_distance": distances,
        "correlation_without": without,
        "outlying": distances > cutoff,
        "influential": influential,
    }
    return Diagnostics(pd.DataFrame(table, fit.index), df, cutoff, float(rows.correlations[0]))


def canonical_rows(fit: CanonicalTables) -> CanonicalRows:
    """The rows of a fit that kept them."""
    sample, analysed = fit._rows("Diagnostics")
    assert fit._centre is not None
    pairs = fit._pairs
    if fit.ridge is None:
        left, _, right = decompose_cosines(pairs.cross, complete=True)
        a, b = np.linalg.solve(pairs.x.variables, left), np.linalg.solve(pairs.y.variables, right)
        correlations, complements = pairs.spectrum()
    else:
        a, b = pairs.x.coefficients[:, :1], pairs.y.coefficients[:, :1]
        correlations = score_correlations(pairs)[:1]
        complements = 1 - correlations**2
    weights = np.ones(len(analysed)) if sample.weights is None else sample.weights
    if sample.fractional_weight is not None:
        weights = weights / weights.mean()
    n = float(weights.sum())
    scale = np.sqrt(sample.n / (sample.n - 1) * (n - 1) / n)
    u, v = (
        centred_product(
            analysed[:, names.columns], fit._centre.of(names.columns), coefficients * scale
        )
        for names, coefficients in zip(fit._names, (a, b), strict=True)
    )
    covariates = _covariates(fit)
    leverages = (
        np.full(len(u), 1 / n) if covariates is None else covariate_leverages(covariates, weights)
    )
    joint = core.joint_coordinates(u, v, correlations, complements)
    return CanonicalRows(u, v, correlations, joint, weights, leverages, n - fit.n_covariates)


def squared_distances(rows: CanonicalRows) -> Floats:
    """Mahalanobis's. Residuals are first given the variance that rows about their mean have."""
    squares = np.einsum("ij,ij->i", rows.joint, rows.joint) / (rows.weights.sum() - 1)
    return squares * (rows.n - 1) ** 2 / rows.n * _reciprocal(1 - rows.leverages)


def influence(
    fit: CanonicalTables, rows: CanonicalRows, level: float, *, every_row: bool
) -> tuple[Floats, Mask]:
    """The first correlation without each row, and which rows are influential.

    Unless ``every_row``, the correlation is NaN for rows that are too central to be influential.
    """
    weights, first = rows.weights, rows.correlations[0]
    scales = np.sqrt(weights * _reciprocal(1 - weights * rows.leverages) / (weights.sum() - 1))
    u, v = rows.u * scales[:, None], rows.v * scales[:, None]
    leverages, reach = core.largest_changes(u, v)
    # A row's repeats leave together, so the limit is for each of them.
    limits = np.maximum(weights, 1) * _influence_limit(rows, level)
    wanted = every_row | (fisher(first + reach) - fisher(first) > limits)
    without = np.full(len(u), np.nan)
    quick = wanted & (leverages < _WHOLE_LEVERAGE)
    without[quick] = core.first_correlation_without(u[quick], v[quick], rows.correlations)
    for row in np.flatnonzero(wanted & ~quick):
        without[row] = correlation_without(fit, np.arange(len(u)) == row)
    # A row without which there is no correlation at all is influential too.
    return without, wanted & ~(np.abs(fisher(without) - fisher(first)) <= limits)


def _influence_limit(rows: CanonicalRows, level: float) -> float:
    """On Fisher's scale: a standard error or, in a small sample, what chance alone can give.

    A normal row moves Fisher's z by about the product of two standard normals over the degrees of
    freedom, and that product exceeds t with a chance of about exp(-t - 1). Any row may
    do so, and any pair may take the first one's place.
    """
    spare = rows.n - rows.u.shape[1] - rows.v.shape[1] - 1
    if spare < 1:
        return np.inf
    return float(max(spare**-0.5, (np.log(rows.n * len(rows.correlations) / level) - 1) / spare))


def correlation_without(fit: CanonicalTables, left_out: Mask) -> float:
    """The correlation of the first pair's scores, refitted without some rows; NaN if undefined."""
    sample, _ = fit._rows("Diagnostics")
    kept, p = ~left_out, len(fit.x.names)
    values = kept_columns(sample.parts[0], fit._names)[kept]
    weights = None if sample.weights is None else sample.weights[kept]
    n = len(values) if weights is None else weights.sum()
    if len(values) < 2 or n <= 1:
        return np.nan
    if (covariates := _covariates(fit)) is not None:
        groups = np.unique(covariates.groups[kept], return_inverse=True)[1]
        values = adjust(values, Covariates(groups, covariates.numbers[kept]), weights)[1]
    if not ((varies := (values != values[0]).any(axis=0))[:p].any() and varies[p:].any()):
        return np.nan
    pairs = refit(values, p, fit.ridge, weights)[1]
    assert pairs is not None  # each set varies
    return float((pairs.correlations if fit.ridge is None else score_correlations(pairs))[0])


def _covariates(fit: CanonicalTables) -> Covariates | None:
    frame = fit.covariates
    return None if fit._partial is None or frame is None else fit._partial.design.encode(frame)


def fisher(correlations: Floats) -> Floats:
    """Fisher's z, kept finite: correlations that round to 1 are all alike."""
    return np.arctanh(np.minimum(correlations, _LARGEST_CORRELATION))


def _reciprocal(shares: Floats) -> Floats:
    """Zero for a row that the covariates fit exactly, which has no residual to take out."""
    return np.divide(1, shares, out=np.zeros(len(shares)), where=shares > 1e-10)
