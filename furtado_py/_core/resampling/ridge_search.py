"""The held-out first correlation over a grid of ridges.

Each fold decomposes each set once. A point of the grid then needs only the leading singular
vectors of the reweighted cosines, which Lanczos iteration finds quickly.
"""

import numpy as np
from scipy.linalg import eigh, eigh_tridiagonal

from furtado_py._core.canonical.ridge import Components, both_components
from furtado_py._core.canonical.whitening import short_rows, unit_columns
from furtado_py._core.moments import Columns
from furtado_py._core.resampling.refits import correlations_of_sums
from furtado_py._core.threads import in_threads
from furtado_py._core.types import Advance, Floats, Indices, Mask

_LANCZOS_FROM = 200  # rows of a symmetric matrix; below, reducing it whole is as quick
_STEPS_BETWEEN_CHECKS = 12
_RESIDUAL = 1e-12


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

    def sums_of(fold: int) -> Floats:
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
        advance(1)
        return np.sum([u * v, u * u, v * v], axis=-1)

    each = range(folds.max() + 1)
    is_wide = min(p, rows.shape[1] - p, len(rows)) >= _LANCZOS_FROM  # else Python's lock binds
    sums = in_threads(sums_of, each) if is_wide else list(map(sums_of, each))
    return correlations_of_sums(np.sum(sums, axis=0))


def _first_variates(
    x: Components, y: Components, cross: Floats, x_ridges: Floats, y_ridges: Floats
) -> tuple[Floats, Floats]:
    """At each point of the grid, the first variates of variance 1, in terms of the components."""
    x_shrinkage, y_shrinkage = x.shrinkage(x_ridges[:, None]), y.shrinkage(y_ridges[:, None])
    right = np.empty((len(x_ridges), *y_shrinkage.shape))
    for own, x_weights in zip(right, x_shrinkage, strict=True):
        shrunk = x_weights[:, None] * cross
        own[:] = _leading_vectors(shrunk.T @ shrunk, y_shrinkage) * y_shrinkage
    left = right @ cross.T * x_shrinkage[:, None] ** 2
    return unit_columns(left.T).T, unit_columns(right.T).T


def _leading_vectors(gram: Floats, weights: Floats) -> Floats:
    """For each row of ``weights``, of the Gram matrix with its rows and columns times that row."""
    order = len(gram)
    vectors = np.empty_like(weights)
    found = np.zeros(len(weights), dtype=bool)
    if order >= _LANCZOS_FROM:
        vectors, found = _lanczos(gram, weights)
    for j in np.flatnonzero(~found):
        weighted = weights[j, :, None] * gram * weights[j]
        last = order - 1, order - 1
        vectors[j] = eigh(weighted.T, subset_by_index=last, overwrite_a=True)[1][:, 0]
    return vectors


def _lanczos(gram: Floats, weights: Floats) -> tuple[Floats, Mask]:
    """Lanczos iteration for all the weights at once, and which of its vectors converged.

    One matrix product serves them all, which makes this several times as quick as ARPACK on each.
    """
    count, order = weights.shape
    steps = order // 4  # nearly tied eigenvalues that need more are quicker to find directly
    basis = np.zeros((steps + 1, count, order))
    basis[0] = unit_columns(np.random.default_rng(0).normal(size=(order, 1))).T
    diagonal, beside = np.zeros((2, steps, count))
    vectors, active = np.zeros_like(weights), np.arange(count)
    for step in range(steps):
        last = basis[step, active]
        images = (last * weights[active]) @ gram * weights[active]
        if step:
            images -= beside[step - 1, active, None] * basis[step - 1, active]
        diagonal[step, active] = along = np.vecdot(images, last)
        images -= along[:, None] * last
        beside[step, active] = norms = np.sqrt(np.vecdot(images, images))
        basis[step + 1, active] = images / np.where(norms > 0, norms, 1.0)[:, None]
        if (step + 1) % _STEPS_BETWEEN_CHECKS:
            continue
        for j in active:
            tridiagonal = diagonal[: step + 1, j], beside[:step, j]
            value, ritz = eigh_tridiagonal(*tridiagonal, select="i", select_range=(step, step))
            if beside[step, j] * abs(ritz[-1, 0]) <= _RESIDUAL / 10 * value[0]:
                vectors[j], active = ritz[:, 0] @ basis[: step + 1, j], active[active != j]
        if not len(active):
            break
    # The basis is not kept orthogonal, which spares most of the work, so each vector is checked.
    vectors = unit_columns(vectors.T).T
    images = (vectors * weights) @ gram * weights
    values = np.vecdot(images, vectors)
    residuals = np.linalg.norm(images - values[:, None] * vectors, axis=1)
    return vectors, residuals < _RESIDUAL * values
