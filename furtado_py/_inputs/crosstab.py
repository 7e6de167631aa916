"""Two categorical columns, with or without counts, to their contingency table."""

from typing import Any

import numpy as np
import pandas as pd
lazy from scipy import sparse

from furtado_py._core.correspondence.contingency import Table
from furtado_py._core.types import Floats
from furtado_py._inputs.answers import answers_frame, as_variable
from furtado_py._inputs.counts import Counts, check_cells
from furtado_py._inputs.frames import Column, to_pandas
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import numeric_block
from furtado_py.errors import InputError, quoted

MAX_CROSSED_CELLS = 10_000_000
"""A larger cross-tabulation is sparse."""


def column_of(data: pd.DataFrame | None, chosen: Any, argument: str) -> pd.Series:
    """A column of ``data`` by its name, or else values, one for each row."""
    chosen = to_pandas(chosen, argument)
    if not pd.api.types.is_list_like(chosen):
        if data is None:
            raise InputError(f"{argument} is the name {chosen!r}, so pass its table as data=.")
        if chosen not in data.columns:
            raise InputError(
                f"{argument}: there is no column {chosen!r} among {quoted(data.columns)}."
            )
        return data[chosen]
    try:
        column = pd.Series(chosen)
    except TypeError, ValueError:
        raise InputError(f"{argument} must be one column, or the name of one.") from None
    if data is None:
        return column
    if len(column) != len(data):
        raise InputError(f"{argument} has {len(column):,} values for {len(data):,} rows.")
    if not isinstance(chosen, pd.Series) or column.index.equals(data.index):
        return column.set_axis(data.index)
    if column.index.is_unique and data.index.is_unique and data.index.isin(column.index).all():
        return column.reindex(data.index)
    raise InputError(f"The index of {argument} does not match the rows'. Pass its values alone.")


def as_frequencies(column: pd.Series, argument: str) -> Floats:
    """Counts or weights as a new array. A missing or negative one is refused by its row."""
    values = numeric_block(column.to_frame(), argument).values
    name = pd.RangeIndex(1) if column.name is None else pd.Index([column.name])
    check_cells(Counts(values, column.index, name), argument)
    return values[:, 0].copy()


def cross_tabulate(
    rows: Column, columns: Column, data: TableLike | None = None, counts: Column = None
) -> Counts:
    """Levels in R's order, unused ones kept. A missing value is a last level, named NA."""
    frame = None if data is None else answers_frame(data, "data")
    first = column_of(frame, rows, "the row variable")
    if first.empty:
        raise InputError("The row variable is empty.")
    if frame is None and pd.api.types.is_list_like(columns):
        frame = first.to_frame()
    second = column_of(frame, columns, "the column variable")
    weights = None
    if counts is not None:
        weights = as_frequencies(column_of(frame, counts, "counts"), "counts")
    down, across = (as_variable(column, column.name, np.inf) for column in (first, second))
    shape = (len(down.levels), len(across.levels))
    values: Table
    if shape[0] * shape[1] <= MAX_CROSSED_CELLS:
        cells = down.codes.astype(np.intp) * shape[1] + across.codes
        values = np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape).astype(float)
    else:
        weights = np.ones(len(first)) if weights is None else weights
        values = sparse.csr_array((weights, (down.codes, across.codes)), shape)
        values.eliminate_zeros()
    return Counts(values, down.levels.rename(down.name), across.levels.rename(across.name))
