"""Tables of counts. Finding what is odd in one is kept apart from acting on it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
lazy from scipy import sparse

from furtado_py._core.correspondence.contingency import (
    ALL,
    BLOCK_CELLS,
    Selection,
    Table,
    is_sparse,
)
from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.numeric import as_one_array, cell_name, has_default_labels, numeric_block
from furtado_py.errors import InputError, quoted

MAX_DENSE_CELLS = 100_000_000
LARGEST_COUNT = 1e290
_NUMBER = re.compile(r"\s*(-?[\d.,][\d.,\s]*(e[-+]?\d+)?%?|[-–—])", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Counts:
    """A table as float64, dense or scipy CSR, with its labels. ``values`` may be the caller's."""

    values: Table
    index: pd.Index
    columns: pd.Index

    @property
    def transposed(self) -> Counts:
        return Counts(self.values.T, self.columns, self.index)

    @property
    def is_whole(self) -> bool:
        cells = self.values.data if is_sparse(self.values) else self.values
        flat = cells.ravel(order="K")
        blocks = (flat[at : at + BLOCK_CELLS] for at in range(0, len(flat), BLOCK_CELLS))
        return not any(np.count_nonzero(block != np.rint(block)) for block in blocks)

    def take(self, rows: Selection = ALL, columns: Selection = ALL) -> Counts:
        if rows is ALL and columns is ALL:
            return self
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
    table = to_pandas(table, name)
    cells = as_one_array(table) if isinstance(table, pd.DataFrame) else None
    if cells is not None:
        refuse_dense(cells.shape, f"This {name}", "Pass it as a scipy sparse matrix.")
        counts = Counts(cells.astype(np.float64, copy=False), table.index, table.columns)
    elif (sparse := _sparse_counts(table, name)) is not None:
        counts = sparse
    else:
        if len(getattr(table, "shape", ())) == 2:
            refuse_dense(table.shape, f"This {name}", "Pass it as a scipy sparse matrix.")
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


def unstacked(table: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    """One column of counts under a nested index, as ``groupby(...).size()`` gives, as a table."""
    index = table.index
    if not isinstance(index, pd.MultiIndex) or table.shape[1:] > (1,):
        return table
    cells = table.iloc[:, 0] if isinstance(table, pd.DataFrame) else table
    if cells.index.has_duplicates:
        twice = cells.index[cells.index.duplicated()][0]
        raise InputError(f"The cell {twice} has more than one count. Add them up first.")
    refuse_dense(index.remove_unused_levels().levshape[-2:], "Unstacking the counts")
    return cells.unstack(fill_value=0)


def with_row_labels(table: Any) -> Any:
    """A frame without an index, whose first column is distinct text, takes that for its index."""
    table = to_pandas(table, "table")
    if isinstance(table, pd.Series | pd.DataFrame):
        table = unstacked(table)
    if not isinstance(table, pd.DataFrame) or table.empty or not has_default_labels(table.index):
        return table
    first = table.iloc[:, 0]
    if table.shape[1] < 2 or not holds_names(first) or not first.is_unique or first.hasnans:
        return table
    return table.iloc[:, 1:].set_axis(pd.Index(first))


def holds_names(column: pd.Series) -> bool:
    """Whether a column is categories, dates or text; not numbers with a stray word among them."""
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return column.dtype.kind in "OM"
    head = column.iloc[:1000].dropna().tolist()
    if not all(map(pd.api.types.is_hashable, head)):
        raise InputError(f"The column {quoted([column.name])} holds lists, and not single values.")
    cells = set(map(str, head))
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) < len(cells)


def _is_sparse(dtype: object) -> bool:
    return isinstance(dtype, pd.SparseDtype) and bool(
        pd.notna(dtype.fill_value) and not dtype.fill_value
    )


def _sparse_counts(table: Any, name: str) -> Counts | None:
    labels = None
    if (
        isinstance(table, pd.DataFrame)
        and not table.empty
        and all(map(_is_sparse, table.dtypes.tolist()))
    ):
        table, labels = table.sparse.to_coo(), table.axes  # type: ignore[attr-defined]
    if not is_sparse(table):
        return None
    if table.ndim != 2 or table.dtype.kind not in "biuf":
        raise InputError(f"{name} must be a matrix of real numbers; got {table!r}.")
    # Repeated cells are summed as floats, since small integer types would overflow.
    cells = table.tocoo(copy=False)
    index_type = np.int32 if max(cells.shape) < 2**31 else np.int64  # narrow ones are faster
    places = cells.row.astype(index_type, copy=False), cells.col.astype(index_type, copy=False)
    values = sparse.csr_array((cells.data.astype(np.float64, copy=False), places), cells.shape)
    values.eliminate_zeros()
    return Counts(values, *(labels or map(pd.RangeIndex, values.shape)))


def check_cells(counts: Counts, name: str = "table") -> None:
    """Refuse a missing, infinite or negative count, and name its cell."""
    cells = counts.values.data if is_sparse(counts.values) else counts.values
    if not cells.size or (cells.min() >= 0 and cells.max() < LARGEST_COUNT):
        return
    cell, value, faults = _first_cell(counts, name, lambda x: ~((x >= 0) & (x < LARGEST_COUNT)))
    more = f" Cells at fault: {faults:,}." if faults > 1 else ""
    raise InputError(f"{cell}: the count is {describe_count(value)}.{more}")


def describe_count(value: float) -> str:
    """What is wrong with a count that ``check_cells`` refuses."""
    if np.isnan(value):
        return "missing"
    return f"negative ({value:g})" if value < 0 else f"too large ({value:g})"


def check_whole(counts: Counts, name: str = "table", purpose: str = "Resampling") -> None:
    """Refuse cells that do not count individuals."""
    if not counts.is_whole:
        cell, value, _ = _first_cell(counts, name, lambda x: x != np.rint(x))
        raise InputError(f"{cell} holds {value}. {purpose} needs whole counts of individuals.")


def _first_cell(
    counts: Counts, name: str, is_bad: Callable[[Floats], Mask]
) -> tuple[str, float, int]:
    """The name and the value of the first bad cell, and how many there are."""
    if is_sparse(counts.values):
        cells = counts.values.tocoo()
        bad = is_bad(cells.data)
        row, column = cells.row[bad.argmax()], cells.col[bad.argmax()]
    else:
        bad = is_bad(counts.values)
        row, column = np.unravel_index(bad.argmax(), bad.shape)
    cell = cell_name(name, row, column, counts.columns, counts.index)
    return cell, float(counts.values[row, column]), int(bad.sum())
