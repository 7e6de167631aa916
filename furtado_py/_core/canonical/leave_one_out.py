"""The CCA package's leave-one-out score of a ridge, over a whole grid at once.

That score correlates uncentred projections, so it depends on the sign of every refit. Each refit
therefore takes the route whose signs ``rcc`` has; the grid shares everything before the last SVD.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import blas, lapack

from furtado_py._core.covariance import centre_present, pairwise_correlation, pairwise_covariance
from furtado_py._core.threads import in_threads
from furtado_py._core.types import Advance, Floats
from furtado_py.errors import InputError

_CELLS_WORTH_A_THREAD = 2000


def left_out_correlations(
    x: Floats, y: Floats, x_ridges: Floats, y_ridges: Floats, advance: Advance
) -> Floats:
    """For each pair of ridges, the correlation of the first variates of the left-out rows."""
    if x.shape[1] < y.shape[1]:
        return left_out_correlations(y, x, y_ridges, x_ridges, advance).T
    p, rows = x.shape[1], np.hstack([x, y])
    heavy = len(x_ridges) * len(y_ridges) * y.shape[1] ** 2 >= _CELLS_WORTH_A_THREAD
    without = _covariances_without_a_row(rows)

    def of_row(i: int) -> Floats:
        found = _first_scores(without(i), rows[i], p, x_ridges, y_ridges)
        advance(1)
        return found

    scores = np.stack([*(in_threads if heavy else map)(of_row, range(len(rows)))], axis=-1)
    cells = [pairwise_correlation(pair.T)[0, 1] for pair in scores.reshape(-1, 2, len(rows))]
    return np.reshape(cells, scores.shape[:2])


def _covariances_without_a_row(rows: Floats) -> Callable[[int], Floats]:
    n, centred = len(rows), centre_present(rows)
    products = centred.T @ centred / (n - 2)
    scaled = centred * np.sqrt(n / ((n - 1) * (n - 2)))
    # Taking a row back out of the sums cancels digits when it holds most of a variance.
    afresh = np.isnan(rows).any() | (scaled**2 > 0.99 * products.diagonal()).any(axis=1)

    def without(i: int) -> Floats:
        if afresh[i]:
            return pairwise_covariance(np.delete(rows, i, axis=0))
        return blas.dger(-1.0, scaled[i], scaled[i], a=products.T)

    return without


def _first_scores(
    covariances: Floats, row: Floats, p: int, x_ridges: Floats, y_ridges: Floats
) -> Floats:
    q = len(row) - p
    y_inverses = np.array([lapack.dtrtri(_factor(covariances[p:, p:], r))[0] for r in y_ridges])
    between = np.column_stack([covariances[:p, p:], row[:p]])
    halves = []
    for ridge in x_ridges:
        half = blas.dtrsm(1.0, _factor(covariances[:p, :p], ridge), between, trans_a=1)
        # gesdd begins a matrix this tall with its QR, which a triangular factor on the right keeps.
        halves.append(np.triu(lapack.dgeqrf(half)[0][:q]) if p >= 11 * q // 6 else half)
    whitened = np.array(halves)[:, None]
    left, _, right = np.linalg.svd(whitened[..., :q] @ y_inverses, full_matrices=False)
    x_scores = np.einsum("...i,...i->...", whitened[..., q], left[..., 0])
    y_scores = np.einsum("...i,...i->...", row[p:] @ y_inverses, right[..., 0, :])
    return np.stack([x_scores, y_scores], axis=-1)


def _factor(covariances: Floats, ridge: float) -> Floats:
    ridged = np.array(covariances, order="F")
    ridged.flat[:: len(ridged) + 1] += ridge
    diagonal = ridged.diagonal().copy()
    factor, failed = lapack.dpotrf(ridged, overwrite_a=1)
    if failed or not (factor.diagonal() ** 2 > 1e-14 * diagonal).all():
        raise InputError(
            f"With a row left out and a ridge of {ridge:g}, the covariances of a set are not "
            "positive definite. Use a larger ridge."
        )
    return factor
