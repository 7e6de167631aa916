"""A table of counts against independence: margins, residuals and Pearson's chi-square."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import chdtrc

from furtado_py._core.types import Floats, Indices, Mask

Table = Any
"""Counts as float64, in an array or in a scipy CSR or CSC array."""
type Selection = Indices | Mask | slice
ALL = slice(None)
BLOCK_CELLS = 1 << 16


@dataclass(frozen=True, eq=False)
class Margins:
    """The grand total of a table and the sums of its rows and columns."""

    total: float
    row_sums: Floats
    column_sums: Floats

    @property
    def row_masses(self) -> Floats:
        return self.row_sums / self.total

    @property
    def column_masses(self) -> Floats:
        return self.column_sums / self.total

    @property
    def expected(self) -> Floats:
        """The counts that independence predicts."""
        return np.outer(self.row_masses, self.column_sums)

    @property
    def transposed(self) -> Margins:
        return Margins(self.total, self.column_sums, self.row_sums)

    def subset(self, rows: Selection = ALL, columns: Selection = ALL) -> Margins:
        """The margins that a part of the table keeps in a subset analysis."""
        return Margins(self.total, self.row_sums[rows], self.column_sums[columns])


@dataclass(frozen=True)
class ChiSquareTest:
    """Pearson's statistic, its degrees of freedom and its p-value."""

    statistic: float
    df: int
    pvalue: float


def is_sparse(table: object) -> bool:
    return hasattr(table, "tocsr")


def densified(table: Table) -> Floats:
    return table.toarray() if is_sparse(table) else table


def margins_of(table: Table) -> Margins:
    rows, columns = table @ np.ones(table.shape[1]), np.ones(table.shape[0]) @ table
    return Margins(float(rows.sum()), rows, columns)


def profiles(table: Table, totals: Floats | None = None) -> Table:
    """Each row over its total."""
    totals = table @ np.ones(table.shape[1]) if totals is None else totals
    if is_sparse(table):
        return table.multiply(1 / totals[:, None]).tocsr()
    return table / totals[:, None]


def standardized_residuals(table: Floats, margins: Margins) -> Floats:
    """S = (P - r c') / sqrt(r c'), in the table's memory order."""
    if table.flags.f_contiguous and not table.flags.c_contiguous:
        return standardized_residuals(table.T, margins.transposed).T
    # n N - R C' is exact for whole counts, so small inertias keep their digits. Dividing by a
    # power of two near n is exact too, and prevents overflow.
    fraction, exponent = np.frexp(margins.total)
    rows = np.ldexp(margins.row_sums, -exponent)[:, None]
    row_scales = 1 / (fraction * np.sqrt(margins.row_sums))[:, None]
    column_scales = 1 / np.sqrt(margins.column_sums)
    residuals = np.empty(table.shape)
    step = max(BLOCK_CELLS // max(table.shape[1], 1), 1)  # so many rows stay in the cache
    for block in (slice(start, start + step) for start in range(0, len(table), step)):
        part = np.multiply(table[block], fraction, out=residuals[block])
        part -= rows[block] * margins.column_sums
        part *= row_scales[block]
        part *= column_scales
    return residuals


def row_inertias(table: Table, margins: Margins) -> Floats:
    """Each row's sum of squared standardized residuals. A sparse table keeps all its columns."""
    if is_sparse(table):
        return sparse_inertias(table, margins)[0]
    residuals = standardized_residuals(table, margins)
    return np.einsum("ij,ij->i", residuals, residuals)


def sparse_inertias(table: Table, margins: Margins) -> tuple[Floats, Floats]:
    """The inertias of the rows and of the columns, from the stored cells alone."""
    table = table.tocsr()
    fraction, exponent = np.frexp(margins.total)
    row_sums = margins.row_sums.repeat(np.diff(table.indptr))
    column_sums = margins.column_sums.take(table.indices)
    squares = table.data * fraction - np.ldexp(row_sums, -exponent) * column_sums
    squares /= fraction * np.sqrt(row_sums) * np.sqrt(column_sums)
    stored, pattern = (
        type(table)((cells, table.indices, table.indptr), table.shape)
        for cells in (np.square(squares, out=squares), np.ones(len(squares)))
    )

    def by_row(stored: Table, pattern: Table, margins: Margins) -> Floats:
        # An empty cell adds r_i c_j. In a full row, what the subtraction leaves is rounding.
        unmet = margins.total - pattern @ margins.column_sums
        unmet[unmet < margins.column_sums.min(initial=np.inf) / 2] = 0
        return stored @ np.ones(stored.shape[1]) + margins.row_masses * (unmet / margins.total)

    return by_row(stored, pattern, margins), by_row(stored.T, pattern.T, margins.transposed)


def chi_square_test(total_inertia: float, n: float, shape: tuple[int, ...]) -> ChiSquareTest:
    """Pearson's test, from the total inertia. A single row or column leaves nothing to test."""
    statistic, df = float(n * total_inertia), (shape[0] - 1) * (shape[1] - 1)
    return ChiSquareTest(statistic, df, float(chdtrc(df, statistic)) if df else 1.0)


def pearson_test(table: Table) -> ChiSquareTest:
    """Pearson's test of independence, with no continuity correction."""
    margins = margins_of(table)
    return chi_square_test(row_inertias(table, margins).sum(), margins.total, table.shape)
