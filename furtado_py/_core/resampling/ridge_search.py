"""The held-out first correlation over a grid of ridges.

Each fold decomposes each set once. A point of the grid then needs only the leading singular
vectors of the reweighted cosines, which Lanczos iteration finds quickly from its neighbour's.
"""

import contextlib

import numpy as np
from scipy.linalg import blas, eigh

from furtado_py._core.canonical.ridge import Components, both_components
from furtado_py._core.canonical.whitening import short_rows, unit_columns
from furtado_py._core.moments import Columns
from furtado_py._core.resampling.refits import correlations_of_sums
from furtado_py._core.types import Advance, Floats, Indices

_LANCZOS_FROM = 200  # rows of a symmetric matrix; below, reducing it whole is as quick
_LANCZOS_VECTORS = 16


def ridge_grid(rows: Floats) -> Floats:
    """For one set: from a thousandth of its least variance to a hundred times its mean one."""
    variances = rows.var(axis=0, ddof=1)
    varying = variances[variances > 0] if variances.any() else np.ones(1)
    usual = varying.mean() * np.logspace(-2, 2, 9)
    return np.append(np.geomspace(varying.min() / 1000, usual[0], 3, endpoint=False), usual)


def held_out_over_grid(
    rows: Floats, p: int, folds: Indices, x_ridges: Floats, y_ridges: Floats, advance: Advance
) -> Floats:
    """A row for each X ridge, and a column for each Y ridge."""
    sums = np.zeros((3, len(x_ridges), len(y_ridges)))
    for fold in range(folds.max() + 1):
        train = rows[folds != fold]
        centre, short = short_rows(Columns([train]))
        x, y, cross = both_components(short / np.sqrt(len(train) - 1), p)
        if len(cross) >= len(cross.T):
            left, right = _first_variates(x, y, cross, x_ridges, y_ridges)
        else:
            right, left = (
                own.swapaxes(0, 1) for own in _first_variates(y, x, cross.T, y_ridges, x_ridges)
            )
        # Only the cross-products of the held-out rows matter, so a tall fold is made short.
        test = centre.remove(rows[folds == fold])
        if len(test) > test.shape[1]:
            test = np.linalg.qr(test, mode="r")
        u = left @ (x.axes @ test[:, :p].T / x.deviations[:, None])
        v = right @ (y.axes @ test[:, p:].T / y.deviations[:, None])
        sums += np.sum([u * v, u * u, v * v], axis=-1)
        advance(1)
    return correlations_of_sums(sums)


def _first_variates(
    x: Components, y: Components, cross: Floats, x_ridges: Floats, y_ridges: Floats
) -> tuple[Floats, Floats]:
    """At each point of the grid, the first variates of variance 1, in terms of the components."""
    x_shrinkage, y_shrinkage = x.shrinkage(x_ridges[:, None]), y.shrinkage(y_ridges[:, None])
    right = np.empty((len(x_ridges), *y_shrinkage.shape))
    # The ridges of Y go from the largest, where the leading pair stands clearest from the next.
    for i, x_weights in enumerate(x_shrinkage):
        shrunk = x_weights[:, None] * cross
        gram = shrunk.T @ shrunk
        vector = np.random.default_rng(0).normal(size=len(gram))
        for j in reversed(range(len(y_ridges))):
            vector = _leading_vector(gram, y_shrinkage[j], vector)
            right[i, j] = vector * y_shrinkage[j]
    left = right @ cross.T * x_shrinkage[:, None] ** 2
    return unit_columns(left.T).T, unit_columns(right.T).T


def _leading_vector(gram: Floats, weights: Floats, start: Floats) -> Floats:
    """Of the symmetric matrix with its rows and columns multiplied by ``weights``."""
    order = len(gram)
    if order >= _LANCZOS_FROM:
        from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

        def times(vector: Floats) -> Floats:
            return weights * blas.dsymv(1.0, gram.T, weights * vector)

        operator = LinearOperator((order, order), times, dtype=np.float64)
        # Nearly tied eigenvalues converge slowly; after these restarts the direct way is quicker.
        with contextlib.suppress(ArpackError):
            return eigsh(
                operator,
                1,
                which="LA",
                v0=start,
                ncv=_LANCZOS_VECTORS,
                maxiter=order // 25,
                tol=1e-13,
            )[1][:, 0]
    weighted = weights[:, None] * gram * weights
    last = [order - 1, order - 1]
    return eigh(weighted.T, subset_by_index=last, overwrite_a=True, check_finite=False)[1][:, 0]
