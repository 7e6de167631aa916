"""The arguments of a simple analysis, in any of their forms, to a table with its roles."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import is_sparse
from furtado_py._inputs.answers import answers_frame
from furtado_py._inputs.counts import Counts, as_counts, unstacked
from furtado_py._inputs.crosstab import cross_tabulate
from furtado_py._inputs.frames import Column, to_pandas
from furtado_py._inputs.layout import Lines
from furtado_py._inputs.roles.frequencies import frequency_column, margin_cells
from furtado_py._inputs.roles.tables import frame_of_counts, long_form
from furtado_py._inputs.roles.totals import grand_total
from furtado_py._inputs.sets import as_names
from furtado_py.errors import InputError, quoted, warn


def contingency_table(
    table: Any,
    second: Any,
    data: Any,
    counts: Any,
    row_labels: bool | None,
    rows: Lines,
    columns: Lines,
) -> Counts:
    """The table, in memory that the caller cannot change.

    What this settles about its ``rows`` and ``columns`` is noted in them.
    """
    table, second = to_pandas(table, "table"), to_pandas(second, "columns")
    data, counts = to_pandas(data, "data"), to_pandas(counts, "counts")
    chosen = None
    if second is None and data is None and isinstance(table, pd.DataFrame | pd.Series):
        table = unstacked(table)
        if isinstance(table, pd.DataFrame):
            chosen = _chosen_columns(table, counts)
            if chosen is None and row_labels is None and (form := long_form(table, counts)):
                data, (table, second, counts) = table, form
    if second is not None:
        return _crossed(table, second, data, counts, rows, columns)
    if data is not None or (counts is not None and chosen is None) or isinstance(table, str):
        raise InputError(
            "Pass a table of counts, or two variables, as in "
            "correspondence('species', 'island', data=frame). To read a file, use read_table."
        )
    if isinstance(table, pd.DataFrame) and not table.empty:
        extra = as_names(columns.supplementary)
        found, columns.others = frame_of_counts(table, chosen, extra, row_labels)
        columns.choice = None if chosen is None else False
        values = found.values if is_sparse(found.values) else found.values.copy(order="K")
        return Counts(values, found.index.view(), found.columns.view())
    found = as_counts(table, check=False)
    values = found.values
    converted = is_sparse(values) or (
        values.flags.owndata and values is not table and isinstance(table, np.ndarray)
    )
    return found if converted else Counts(values.copy(order="K"), found.index, found.columns)


def _crossed(
    first: Column, second: Column, data: Any, counts: Column, rows: Lines, columns: Lines
) -> Counts:
    """The table of two variables, without the totals that counts for each cell may bring."""
    counts = _frequencies(data, [first, second]) if counts is None else counts
    if counts is None or counts is False:  # Cases add up to no totals of their own.
        counts, rows.choice, columns.choice = None, False, False
    elif data is not None and isinstance(first, str) and isinstance(second, str):
        data = answers_frame(data, "data")
        if isinstance(counts, str) and counts in data and data.shape[1] > 3:
            data = data[~margin_cells(data, counts, rows.choice, (first, second))]
    crossed = cross_tabulate(first, second, data, counts)
    if rows.choice is False or (row := grand_total(crossed.values)) is None:
        return crossed
    rows.others[crossed.index[row]] = "grand total"
    return crossed.take(np.delete(np.arange(len(crossed.index)), row))


def _chosen_columns(table: pd.DataFrame, counts: object) -> list[Hashable] | None:
    """The columns of a table's counts, if ``counts`` names several."""
    if not isinstance(counts, list | tuple | pd.Index):
        return None
    if unknown := [name for name in counts if name not in table.columns]:
        if isinstance(unknown[0], str):
            raise InputError(f"counts: there is no {quoted(unknown)} in {quoted(table.columns)}.")
        return None
    return list(counts)


def _frequencies(data: object, variables: list[Any]) -> Hashable | None:
    if not isinstance(data, pd.DataFrame) or not data.columns.is_unique:
        return None
    pair = {x for x in variables if not pd.api.types.is_list_like(x) and x in data}
    found = frequency_column(data, "counts", pair, crossed=True) if len(pair) == 2 else None
    if found is not None:
        warn(f"{found!r} was taken for the counts. If each row is one case, set counts=False.")
    return found
