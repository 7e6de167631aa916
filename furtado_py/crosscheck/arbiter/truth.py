"""The exact correlations and inertias of stored doubles, and how far rounding could move them."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from mpmath import mpf
from numpy.typing import ArrayLike

from furtado_py._core.types import Advance
from furtado_py._display.progress import progress
from furtado_py.crosscheck.arbiter import exact
from furtado_py.errors import InputError

MAX_COLUMNS = 300
"""Of variables in both sets, of categories, or on a table's shorter side."""
MAX_PRODUCTS = 10**10
"""Rows times the square of the columns, for data."""
MAX_TABLE_PRODUCTS = 2 * 10**8
"""The longer side times the square of the shorter, for a table."""
MAX_CELLS = 2 * 10**6
UNIT_ROUNDOFF = 2.0**-53


class OutOfReach(InputError):
    """The arbiter cannot rule on this input."""


@dataclass(frozen=True)
class Truth:
    """Exact values, and about how far each moves when the data's last bits change."""

    values: list[mpf]
    uncertainty: float
    ranks: tuple[int, int] = (0, 0)


def _limit(size: int, most: int, what: str) -> None:
    if size > most:
        raise OutOfReach(f"The arbiter stops at {most:,} {what}, and this input has {size:,}.")


def canonical_correlations(
    x: np.ndarray, y: np.ndarray, xcenter: ArrayLike = True, ycenter: ArrayLike = True
) -> Truth:
    """As ``cancor`` defines them: its centres, and its rule for dependent columns."""
    (n, p), q = x.shape, y.shape[1]
    _limit(p + q, MAX_COLUMNS, "variables")
    _limit(n * (p + q) ** 2, MAX_PRODUCTS, "rows times variables squared")
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise OutOfReach("The arbiter needs complete rows, and these have missing values.")
    with progress(n, "Exact sums") as advance:
        products = exact.cross_products([np.ones((n, 1)), x, y], advance)
    sums, raw = products[0, 1:], products[1:, 1:]
    centres = np.concatenate([_centres(xcenter, sums[:p] / n), _centres(ycenter, sums[p:] / n)])
    shift = np.outer(centres, sums - centres * Fraction(n, 2))
    centred = raw - shift - shift.T
    varying = np.flatnonzero(np.diag(centred) > 0)
    magnification = (np.diag(raw)[varying] / np.diag(centred)[varying]).astype(float)
    whole = exact.integers(centred[np.ix_(varying, varying)])
    correlations = exact.normalised(whole, np.diag(whole), np.diag(whole))
    p = int((varying < p).sum())
    with progress(len(varying) + 2 * min(p, q), "Exact correlations") as advance:
        x_side, x_inflation = _whiten(correlations[:p, :p], correlations[:p, p:], advance)
        both, y_inflation = _whiten(correlations[p:, p:], x_side.T, advance)
        squares = exact.squared_singular_values(both, advance)
    condition = math.sqrt(np.concatenate([x_inflation, y_inflation]) @ magnification)
    ranks = (len(x_side), len(both))
    return Truth([exact.mp.sqrt(min(v, 1)) for v in squares], UNIT_ROUNDOFF * condition, ranks)


def _centres(centre: ArrayLike, means: np.ndarray) -> np.ndarray:
    if isinstance(centre, bool | np.bool_):
        return means * bool(centre)
    given = np.resize(np.asarray(centre, dtype=float), len(means))
    return np.array([Fraction(value) for value in given.tolist()])


def _whiten(
    block: np.ndarray, others: np.ndarray, advance: Advance
) -> tuple[np.ndarray, np.ndarray]:
    """L⁻¹ ``others``, and each column's variance inflation factor."""
    identity = np.eye(len(block), dtype=object) * exact.ONE
    solved = exact.whitened(block, np.hstack([identity, others]), advance)
    inverse = (solved[:, : len(block)] / exact.ONE).astype(float)
    return solved[:, len(block) :], (inverse**2).sum(axis=0)


def table_singular_values(table: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> Truth:
    """Of a table's standardized residuals, in these rows and columns."""
    short, long = sorted((len(rows), len(columns)))
    _limit(short, MAX_COLUMNS, "rows or columns on a table's shorter side")
    _limit(table.size, MAX_CELLS, "cells")
    _limit(long * short**2, MAX_TABLE_PRODUCTS, "for the longer side times the shorter squared")
    with progress(2 * short, "Exact inertias") as advance:
        residuals = _residuals(exact.integers(table), rows, columns)
        squares = exact.squared_singular_values(residuals, advance)
    return Truth([exact.mp.sqrt(value) for value in squares], UNIT_ROUNDOFF)


def _residuals(counts: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    row_sums, column_sums = counts.sum(axis=1), counts.sum(axis=0)
    total = row_sums.sum()
    rows, columns = rows[row_sums[rows] > 0], columns[column_sums[columns] > 0]
    excess = counts[np.ix_(rows, columns)] * total - np.outer(row_sums[rows], column_sums[columns])
    return exact.normalised(excess, row_sums[rows] * total, column_sums[columns] * total)


def burt_eigenvalues(
    codes: np.ndarray, weights: np.ndarray | None, kept: np.ndarray | None, between: bool
) -> Truth:
    """Of a Burt matrix's standardized residuals: the inertias of the indicator matrix.

    ``codes`` numbers the categories across all variables, and ``kept`` picks a subset of them.
    With ``between`` the diagonal is zeroed first, which gives the adjusted singular values.
    """
    size = int(codes.max()) + 1
    _limit(size, MAX_COLUMNS, "categories")
    _limit(len(codes) * size**2, MAX_PRODUCTS, "rows times categories squared")
    with progress(codes.shape[1], "Exact counts") as advance:
        burt = _burt(codes, size, weights, advance)
    if between:
        np.fill_diagonal(burt, 0)
    kept = np.arange(size) if kept is None else kept[kept < size]
    with progress(len(kept), "Exact inertias") as advance:
        return Truth(exact.eigenvalues(_residuals(burt, kept, kept), advance), UNIT_ROUNDOFF)


def _burt(codes: np.ndarray, size: int, weights: np.ndarray | None, advance: Advance) -> np.ndarray:
    whole = None if weights is None else exact.integers(weights)[:, None]
    burt = np.zeros(size * size, dtype=object)
    for column in codes.T:
        cells = column[:, None] * size + codes
        if whole is None:
            burt += np.bincount(cells.ravel(), minlength=size * size).astype(object)
        else:
            np.add.at(burt, cells, whole)
        advance(1)
    return burt.reshape(size, size)
