"""Tables of counts. Finding what is odd in one is kept apart from acting on it."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.contingency import ALL, Selection, Table, is_sparse
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.numeric import cell_name, numeric_block
from furtado_py.errors import InputError

MAX_DENSE_CELLS = 200_000_000
_TOTAL = re.compile(
    r"\b((sub)?tota(l|ls|is|les|ux)|sum|summe|som+[ae]|suma|all|tod[oa]s|geral|overall|margins?"
    r"|margem|marginal|celkem|sou[cč]et)\b|Σ",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Counts:
    """A table as float64, dense or scipy CSR, with its labels. ``values`` may be the caller's."""

    values: Table
    index: pd.Index
    columns: pd.Index

    @property
    def transposed(self) -> "Counts":
        return Counts(self.values.T, self.columns, self.index)

    def take(self, rows: Selection = ALL, columns: Selection = ALL) -> "Counts":
        values = self.values if rows is ALL else self.values[rows]
        values = values if columns is ALL else values[:, columns]
        return Counts(values, self.index[rows], self.columns[columns])

    def frame(self, values: Floats) -> pd.DataFrame:
        """Values of the table's shape, under its labels."""
        return pd.DataFrame(values, self.index, self.columns, copy=False)

    def dense(self) -> Floats:
        if not is_sparse(self.values):
            return self.values
        refuse_dense(self.values.shape, "This result")
        return self.values.toarray()


def refuse_dense(shape: tuple[int, ...], what: str, advice: str = "") -> None:
    """Refuse to build a dense matrix past the limit."""
    if shape[0] * shape[1] > MAX_DENSE_CELLS:
        raise InputError(
            f"{what} needs a dense matrix of {shape[0]:,} × {shape[1]:,} cells, past the limit of "
            f"{MAX_DENSE_CELLS:,}. {advice}".strip()
        )


def as_counts(table: Any, name: str = "table", *, check: bool = True) -> Counts:
    """Counts from an array, a frame or a sparse matrix; ``check`` runs ``check_cells``."""
    counts = _sparse_counts(table, name)
    if counts is None:
        values, columns, index = numeric_block(table, name)
        counts = Counts(
            values,
            pd.RangeIndex(values.shape[0]) if index is None else index,
            pd.RangeIndex(values.shape[1]) if columns is None else columns,
        )
    if 0 in counts.values.shape:
        raise InputError(f"{name} is empty: its shape is {counts.values.shape}.")
    if check:
        check_cells(counts, name)
    return counts


def _is_sparse(dtype: Any) -> bool:
    return isinstance(dtype, pd.SparseDtype) and bool(
        pd.notna(dtype.fill_value) and not dtype.fill_value
    )


def _sparse_counts(table: Any, name: str) -> Counts | None:
    labels = None
    if isinstance(table, pd.DataFrame) and not table.empty and all(map(_is_sparse, table.dtypes)):
        table, labels = table.sparse.to_coo(), table.axes
    if not is_sparse(table):
        return None
    from scipy import sparse

    if table.ndim != 2 or table.dtype.kind not in "biuf":
        raise InputError(f"{name} must be a matrix of real numbers; got {table!r}.")
    # Repeated cells are summed as floats, since small integer types would overflow.
    values = sparse.csr_array(table.astype(np.float64, copy=True))
    values.sum_duplicates()
    values.eliminate_zeros()
    return Counts(values, *(labels or map(pd.RangeIndex, values.shape)))


def check_cells(counts: Counts, name: str = "table") -> None:
    """Refuse a missing, infinite or negative count, and name its cell."""
    values = counts.values
    cells = values.data if is_sparse(values) else values
    if not cells.size or (cells.min() >= 0 and cells.max() < 1e290):
        return
    if is_sparse(values):
        values = values.tocoo()
        bad = np.flatnonzero(~((values.data >= 0) & (values.data < 1e290)))
        rows, columns, value = values.row[bad], values.col[bad], values.data[bad[0]]
    else:
        rows, columns = np.nonzero(~((cells >= 0) & (cells < 1e290)))
        value = cells[rows[0], columns[0]]
    more = f" Cells at fault: {len(rows):,}." if len(rows) > 1 else ""
    cell = cell_name(name, rows[0], columns[0], counts.columns, counts.index)
    raise InputError(f"{cell}: the count is {describe_count(value)}.{more}")


def describe_count(value: float) -> str:
    """What is wrong with a count or a weight."""
    if np.isnan(value):
        return "missing"
    return f"negative ({value:g})" if value < 0 else f"too large ({value:g})"


def labelled_totals(labels: pd.Index, row_sums: Floats) -> Indices:
    """The rows that are named like totals and hold about half of the table, or more."""
    large = np.flatnonzero((row_sums >= 0.45 * row_sums.sum()) & (row_sums > 0))
    return large[[bool(_TOTAL.search(str(labels[row]).replace("_", " "))) for row in large]]


def total_rows(counts: Counts, row_sums: Floats | None = None) -> Indices:
    """The row, if any, that is labelled as a total and equals the sum of the others.

    For columns pass ``counts.transposed``.
    """
    values = counts.values
    row_sums = values @ np.ones(values.shape[1]) if row_sums is None else row_sums
    for row in labelled_totals(counts.index, row_sums)[::-1]:
        own = np.arange(values.shape[0]) == row
        if np.allclose(own @ values, ~own @ values, rtol=1e-9, atol=0):
            return np.array([row])
    return np.empty(0, dtype=np.intp)
