"""Leading axes of a sparse table, by Lanczos iteration on residuals that are never formed."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, eigsh

from furtado_py._core.correspondence.contingency import Margins, Table
from furtado_py._core.correspondence.singular import SQUARING_RANGE, Triplets, full_svd, noise_level
from furtado_py._core.types import Floats

_CONVERGED, _ROUGH = 1e-15, 0.02


def sparse_svd(table: Table, margins: Margins, count: int) -> Triplets:
    """Up to ``count`` leading triplets of the standardized residuals.

    One Lanczos run can miss the copies of a repeated value, and blurs values far below the
    first. So runs go on, each outside the axes found, until nothing larger is left.
    """
    if table.shape[0] < table.shape[1]:
        right, values, left = sparse_svd(table.T, margins.transposed, count)
        return left, values, right
    scaled = sparse.csr_array(table, copy=True)
    scaled.data /= np.sqrt(margins.row_sums).repeat(np.diff(scaled.indptr))
    scaled.data /= np.sqrt(margins.column_sums).take(scaled.indices)
    # Rows of equal length side by side multiply a fifth faster, and S'S ignores their order.
    packed = scaled[np.argsort(np.diff(scaled.indptr))]
    # Removing the trivial axis is what centres the table.
    known = np.sqrt(margins.column_masses)[None, :]
    squares = np.empty(0)
    starts = np.random.default_rng(0)
    while True:
        start = _outside(known, starts.standard_normal(table.shape[1]))
        if np.linalg.norm(scaled @ start) <= noise_level(table.shape[0]) * np.linalg.norm(start):
            break
        if len(squares) >= count:
            largest_left = _lanczos(packed, known, start, 1, _ROUGH)[0][0]
            if largest_left <= np.sort(squares)[-count] * (1 + 1e-12):
                break
        found, vectors = _lanczos(packed, known, start, max(count - len(squares), 1), _CONVERGED)
        sharp = found >= SQUARING_RANGE * found.max()
        squares = np.concatenate([squares, found[sharp]])
        known = np.linalg.qr(np.hstack([known.T, vectors[:, sharp]]))[0].T
    basis = known[1:].T
    if not len(squares):
        return scaled @ basis, squares, basis
    left, values, turn = full_svd(scaled @ basis, count)
    return left, values, basis @ turn


def _outside(known: Floats, vector: Floats) -> Floats:
    return vector - (known @ vector) @ known


def _lanczos(
    scaled: Table, known: Floats, start: Floats, count: int, tolerance: float
) -> tuple[Floats, Floats]:
    size, transposed = len(start), scaled.T

    def square(vector: Floats) -> Floats:
        return _outside(known, transposed @ (scaled @ _outside(known, vector)))

    width = min(size, 12 if tolerance == _ROUGH else 2 * count + 20)
    operator = LinearOperator((size, size), square, dtype=float)
    return eigsh(operator, count, which="LA", v0=start, ncv=width, tol=tolerance, rng=0)
