"""Covariances and correlations, of complete rows or pair by pair."""

import numpy as np

from furtado_py._core.moments import Columns, cross_products
from furtado_py._core.types import Floats

_CANCELLATION = 1e-3  # a pair is centred again if centring leaves less of its sums of squares


def covariance(*parts: Floats) -> Floats:
    """The covariances of matrices side by side, with divisor n - 1. NaN spreads, as in R."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return cross_products(Columns(parts)).centred / (len(parts[0]) - 1)


def to_correlation(covariances: Floats) -> Floats:
    """Scale to a unit diagonal. A variable without variance gets NaN."""
    with np.errstate(invalid="ignore", divide="ignore"):
        deviations = np.sqrt(covariances.diagonal())
        correlations = covariances / np.outer(deviations, deviations)
    np.fill_diagonal(correlations, 1.0)
    return correlations


def pairwise_covariance(x: Floats, y: Floats | None = None) -> Floats:
    """Each column of x with each of y, on the rows where both are present."""
    counts, products, _, _ = _pairwise_sums(x, x if y is None else y)
    return np.where(counts > 1, products / np.maximum(counts - 1, 1), np.nan)


def pairwise_correlation(x: Floats, y: Floats | None = None) -> Floats:
    """As `pairwise_covariance`, with both spreads taken on the pair's own rows."""
    _, products, x_squares, y_squares = _pairwise_sums(x, x if y is None else y)
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip(products / (np.sqrt(x_squares) * np.sqrt(y_squares)), -1.0, 1.0)


def _pairwise_sums(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """For each pair: its rows, and its centred products and squares on those rows."""
    x_present, y_present = ~np.isnan(x), ~np.isnan(y)
    a, b = centre_present(x), centre_present(y)
    if x_present.all() and y_present.all():
        ones = np.ones((x.shape[1], y.shape[1]))
        x_squares, y_squares = np.einsum("ij,ij->j", a, a), np.einsum("ij,ij->j", b, b)
        return len(x) * ones, a.T @ b, x_squares[:, None] * ones, y_squares * ones
    in_x, in_y = x_present.astype(np.float64), y_present.astype(np.float64)
    counts = in_x.T @ in_y
    divisor = np.maximum(counts, 1)
    x_sums, y_sums = a.T @ in_y, in_x.T @ b
    x_raw, y_raw = (a * a).T @ in_y, in_x.T @ (b * b)
    products = a.T @ b - x_sums * y_sums / divisor
    x_squares, y_squares = x_raw - x_sums**2 / divisor, y_raw - y_sums**2 / divisor
    cancelled = (x_squares < _CANCELLATION * x_raw) | (y_squares < _CANCELLATION * y_raw)
    for i, j in np.argwhere(cancelled):
        rows = x_present[:, i] & y_present[:, j]
        u, v = centre_present(np.column_stack([x[rows, i], y[rows, j]])).T
        products[i, j], x_squares[i, j], y_squares[i, j] = u @ v, u @ u, v @ v
    return counts, products, x_squares, y_squares


def centre_present(values: Floats) -> Floats:
    """Centre each column on the mean of its present cells, and put zero in the missing ones."""
    missing = np.isnan(values)
    # Shifting by a cell first keeps a large mean from costing digits, and a constant exact.
    centred = values - values[missing.argmin(axis=0), np.arange(values.shape[1])]
    centred[missing] = 0.0
    centred -= centred.sum(axis=0) / np.maximum(len(values) - missing.sum(axis=0), 1)
    centred[missing] = 0.0
    return centred
