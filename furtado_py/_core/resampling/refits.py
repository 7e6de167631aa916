"""Refitting on some of the rows, and the correlations on the others."""

from collections.abc import Iterator

import numpy as np

from furtado_py._core.canonical.pairs import CanonicalPairs, Side, solve_data
from furtado_py._core.canonical.ridge import Ridge, short_rows, solve_ridges
from furtado_py._core.moments import Centre, Columns
from furtado_py._core.types import Advance, Floats, Indices


def refit(
    rows: Floats, p: int, ridges: list[Ridge] | None
) -> tuple[Centre, Iterator[CanonicalPairs]]:
    """A solution for each ridge, or the classical one. Columns without variance get weight zero."""
    data = Columns([rows])
    if ridges is not None:
        centre, short = short_rows(data)
        return centre, solve_ridges(short / np.sqrt(len(rows) - 1), p, ridges)
    centre, whitening, solution = solve_data(data, p)
    if solution is None:
        return centre, iter(())
    if whitening.cross.shape != (p, data.width - p):
        x, y = (
            _widened(solution.x, whitening.x.kept, p),
            _widened(solution.y, whitening.y.kept, data.width - p),
        )
        solution = solution._replace(x=x, y=y)
    return centre, iter([solution.rescaled(len(rows) - 1)])


def _widened(side: Side, kept: Indices, width: int) -> Side:
    variables = np.zeros((len(side.variables), width))
    coefficients = np.zeros((width, side.variates.shape[1]))
    variables[:, kept], coefficients[kept] = side.variables, side.coefficients
    return Side(variables, side.variates, coefficients)


def assign_folds(origins: Indices, folds: int, rng: np.random.Generator) -> Indices:
    """Each row's fold, at random. The repeats of one row share a fold, or it would be seen."""
    distinct, which = np.unique(origins, return_inverse=True)
    return (rng.permutation(len(distinct)) % folds)[which]


def ridge_grid(rows: Floats, p: int) -> list[Ridge]:
    """For each set, from a thousandth of its least variance to a hundred times its mean one."""
    ladders = []
    for variances in np.split(rows.var(axis=0, ddof=1), [p]):
        varying = variances[variances > 0] if variances.any() else np.ones(1)
        usual = varying.mean() * np.logspace(-2, 2, 9)
        slight = np.geomspace(varying.min() / 1000, usual[0], 3, endpoint=False)
        ladders.append([*slight.tolist(), *usual.tolist()])
    return [(x_ridge, y_ridge) for x_ridge in ladders[0] for y_ridge in ladders[1]]


def held_out_sums(
    train: Floats, test: Floats, p: int, ridges: list[Ridge] | None, pairs: int
) -> Floats:
    """For each ridge and pair, the sums of uv, u² and v² on rows that the fit has not seen.

    Scores are centred on the training means, so these sums do not depend on a pair's sign.
    """
    centre, solutions = refit(train, p, ridges)
    centred = centre.remove(test)
    sums = np.zeros((1 if ridges is None else len(ridges), 3, pairs))
    for own, solution in zip(sums, solutions, strict=False):
        u = centred[:, :p] @ solution.x.coefficients[:, :pairs]
        v = centred[:, p:] @ solution.y.coefficients[:, :pairs]
        own[:, : u.shape[1]] = (u * v).sum(axis=0), (u * u).sum(axis=0), (v * v).sum(axis=0)
    return sums


def correlations_of_sums(sums: Floats) -> Floats:
    """From `held_out_sums`, added over the folds. A pair that no fold has is NaN."""
    with np.errstate(invalid="ignore"):
        return sums[..., 0, :] / np.sqrt(sums[..., 1, :] * sums[..., 2, :])


def best_ridge(
    rows: Floats, p: int, folds: Indices, advance: Advance
) -> tuple[list[Ridge], Floats]:
    """The grid, and the held-out first correlation at each of its points."""
    grid = ridge_grid(rows, p)
    sums = np.zeros((len(grid), 3, 1))
    for fold in range(folds.max() + 1):
        sums += held_out_sums(rows[folds != fold], rows[folds == fold], p, grid, 1)
        advance(1)
    return grid, correlations_of_sums(sums)[:, 0]
