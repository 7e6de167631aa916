"""The CCA package's leave-one-out score of a ridge, over a whole grid at once.

That score correlates uncentred projections, so it depends on the sign of every refit. Each refit
therefore takes the route whose signs ``rcc`` has; the grid shares everything before the last SVD.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import blas, lapack

from furtado_py._core.covariance import centre_present, pairwise_correlation, pairwise_covariance
from furtado_py._core.threads import in_threads
from furtado_py._core.types import Advance, Floats, Indices
from furtado_py.errors import InputError

_BATCH_CELLS = 2**16
_MOST_LEVERAGE = 1 - 1e-5  # a downdate loses as many digits as 1 less the leverage has zeros


def left_out_correlations(
    x: Floats, y: Floats, x_ridges: Floats, y_ridges: Floats, advance: Advance
) -> Floats:
    """For each pair of ridges, the correlation of the first variates of the left-out rows."""
    if x.shape[1] < y.shape[1]:
        return left_out_correlations(y, x, y_ridges, x_ridges, advance).T
    (n, p), q, rows = x.shape, y.shape[1], np.hstack([x, y])
    whitened = _whitener(rows, p, x_ridges, y_ridges)

    def first_scores(some: Indices) -> Floats:
        halves, y_inverses = whitened(some)
        if p >= 11 * q // 6:
            # gesdd begins so tall a matrix with its QR, whose Q a triangular Ry⁻¹ leaves alone.
            halves = np.linalg.qr(halves, mode="r")[..., :q, :]
        halves, y_inverses = halves[:, None], y_inverses[None]
        left, _, right = np.linalg.svd(halves[..., :q] @ y_inverses, full_matrices=False)
        x_scores = np.vecdot(halves[..., q], left[..., 0])
        y_scores = np.vecdot((y[some, None] @ y_inverses)[..., 0, :], right[..., 0, :])
        advance(len(some))
        return np.stack([x_scores, y_scores])

    cells = len(x_ridges) * q * max(p, len(y_ridges) * q)
    batches = np.array_split(np.arange(n), min(n, 1 + n * cells // _BATCH_CELLS))
    u, v = np.concatenate(in_threads(first_scores, batches), axis=-1).reshape(2, -1, n)
    scores = [pairwise_correlation(a[:, None], b[:, None]) for a, b in zip(u, v, strict=True)]
    return np.reshape(scores, (len(x_ridges), len(y_ridges)))


def _whitener(
    rows: Floats, p: int, x_ridges: Floats, y_ridges: Floats
) -> Callable[[Indices], tuple[Floats, Floats]]:
    """The function that gives, by ridge and left-out row, Rx⁻ᵀ [Sxy, the row of X] and Ry⁻¹.

    Rx and Ry are the Cholesky factors without that row. They follow from those of all rows by a
    downdate, unless that would cancel digits or cells are missing.
    """
    n, q, centred = len(rows), rows.shape[1] - p, centre_present(rows)
    products = centred.T @ centred / (n - 2)
    scaled = centred * np.sqrt(n / ((n - 1) * (n - 2)))
    sides = np.hstack([products[:p, p:], rows[:, :p].T, scaled[:, :p].T])
    x_solved = _solved(products[:p, :p], x_ridges, sides)
    y_solved = _solved(products[p:, p:], y_ridges, np.hstack([np.eye(q), scaled[:, p:].T]))
    x_steps, y_steps = x_solved[..., -n:].mT, y_solved[..., -n:].mT
    leverages = np.vstack([np.vecdot(x_steps, x_steps), np.vecdot(y_steps, y_steps)]).max(axis=0)
    afresh = np.isnan(rows).any() | (leverages > _MOST_LEVERAGE)
    x_steps[:, afresh] = y_steps[:, afresh] = 0.0

    def whitened(some: Indices) -> tuple[Floats, Floats]:
        between = x_solved[:, None, :, :q] - x_steps[:, some, :, None] * scaled[some, None, p:]
        halves = np.concatenate([between, x_solved.mT[:, q + some, :, None]], axis=-1)
        halves = _downdated(x_steps[:, some], halves)
        y_inverses = _downdated(y_steps[:, some], y_solved[:, None, :, :q])
        for k in np.flatnonzero(afresh[some]):
            s = pairwise_covariance(np.delete(rows, some[k], axis=0))
            halves[:, k] = _solved(
                s[:p, :p], x_ridges, np.column_stack([s[:p, p:], rows[some[k], :p]])
            )
            y_inverses[:, k] = _solved(s[p:, p:], y_ridges, np.eye(q))
        return halves, y_inverses.mT

    return whitened


def _downdated(w: Floats, matrices: Floats) -> Floats:
    """L⁻¹ times each matrix, for the lower Cholesky factor L of I - ww' (Gill and others 1974)."""
    after = 1 - np.cumsum(w**2, axis=-1)
    before = after + w**2
    terms = w[..., None] * matrices
    solved = np.cumsum(terms, axis=-2)
    solved *= (w / before)[..., None]
    solved += (after / before)[..., None] * matrices
    solved *= np.sqrt(before / after)[..., None]
    return solved


def _solved(covariances: Floats, ridges: Floats, sides: Floats) -> Floats:
    """For each ridge, R⁻ᵀ ``sides``, with R the Cholesky factor of the covariances plus it."""
    solved = np.empty((len(ridges), *sides.shape))
    for own, ridge in zip(solved, ridges, strict=True):
        ridged = covariances + ridge * np.eye(len(covariances))
        factor, failed = lapack.dpotrf(ridged)
        if failed or not (factor.diagonal() ** 2 > 1e-14 * ridged.diagonal()).all():
            raise InputError(
                f"With a row left out and a ridge of {ridge:g}, the covariances of a set are not "
                "positive definite. Use a larger ridge."
            )
        own[:] = blas.dtrsm(1.0, factor, sides, trans_a=1)
    return solved
