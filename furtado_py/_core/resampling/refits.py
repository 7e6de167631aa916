"""Refitting on some of the rows, and the correlations on the others."""

import numpy as np

from furtado_py._core.canonical.pairs import CanonicalPairs, Variates, solve_data
from furtado_py._core.canonical.ridge import Ridge, solve_ridge
from furtado_py._core.canonical.whitening import short_rows
from furtado_py._core.moments import Centre, Columns
from furtado_py._core.types import Floats, Indices


def refit(
    rows: Floats, p: int, ridge: Ridge | None, weights: Floats | None = None
) -> tuple[Centre, CanonicalPairs | None]:
    """The pairs of these rows. Columns without variance get weight zero."""
    data, n = Columns([rows], weights), len(rows) if weights is None else weights.sum()
    if ridge is not None:
        centre, short = short_rows(data)
        return centre, solve_ridge(short / np.sqrt(n - 1), p, ridge)
    centre, whitening, pairs = solve_data(data, p)
    if pairs is None:
        return centre, None
    if whitening.cross.shape != (p, data.width - p):
        x = _widened(pairs.x, whitening.x.kept, p)
        pairs = pairs._replace(x=x, y=_widened(pairs.y, whitening.y.kept, data.width - p))
    return centre, pairs.rescaled(n - 1)


def _widened(side: Variates, kept: Indices, width: int) -> Variates:
    variables = np.zeros((len(side.variables), width))
    coefficients = np.zeros((width, side.variates.shape[1]))
    variables[:, kept], coefficients[kept] = side.variables, side.coefficients
    return Variates(variables, side.variates, coefficients)


def assign_folds(origins: Indices, folds: int, rng: np.random.Generator) -> Indices:
    """Each row's fold, at random. The repeats of one row share a fold, or it would be seen."""
    distinct, which = np.unique(origins, return_inverse=True)
    return (rng.permutation(len(distinct)) % folds)[which]


def held_out_sums(train: Floats, test: Floats, p: int, ridge: Ridge | None, count: int) -> Floats:
    """For each of the first pairs, the sums of uv, u² and v² on rows that the fit has not seen.

    Scores are centred on the training means, so these sums do not depend on a pair's sign.
    """
    centre, pairs = refit(train, p, ridge)
    sums = np.zeros((3, count))
    if pairs is not None:
        centred = centre.remove(test)
        u = centred[:, :p] @ pairs.x.coefficients[:, :count]
        v = centred[:, p:] @ pairs.y.coefficients[:, :count]
        sums[:, : u.shape[1]] = (u * v).sum(axis=0), (u * u).sum(axis=0), (v * v).sum(axis=0)
    return sums


def correlations_of_sums(sums: Floats) -> Floats:
    """From `held_out_sums`, added over the folds. A pair that no fold has is NaN."""
    with np.errstate(invalid="ignore"):
        return sums[0] / np.sqrt(sums[1] * sums[2])
