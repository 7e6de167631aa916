"""The role of each row and column of a table: active, supplementary or left out."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ALL, Margins, Selection, is_sparse
from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.counts import Counts, check_cells
from furtado_py._inputs.labels import chosen_by_label
from furtado_py._inputs.totals import labelled_totals, summing_rows, total_rows
from furtado_py.errors import InputError


@dataclass(frozen=True, eq=False)
class Side:
    """The rows, or the columns, of the table as it was given."""

    labels: pd.Index
    supplementary: Mask
    totals: Mask
    empty: Mask
    false_totals: Mask
    """Named like totals but not equal to the sums, and so analysed."""
    unnamed_totals: Mask
    """Equal to the sums but not named so, and so analysed."""

    @property
    def active(self) -> Selection:
        return _selection(~(self.supplementary | self.totals | self.empty))

    @property
    def kept(self) -> Selection:
        return _selection(~(self.totals | self.empty))

    @property
    def projected(self) -> Mask:
        return self.supplementary & ~self.empty


@dataclass(frozen=True, eq=False)
class TableRoles:
    """The whole table, the roles of its rows and columns, and its active part."""

    whole: Counts
    rows: Side
    columns: Side
    active: Counts
    margins: Margins

    @property
    def transposed(self) -> "TableRoles":
        whole, active = self.whole.transposed, self.active.transposed
        return TableRoles(whole, self.columns, self.rows, active, self.margins.transposed)

    @property
    def supplementary_rows(self) -> Counts:
        return self.whole.take(self.rows.projected, self.columns.active)


def _selection(mask: Mask) -> Selection:
    return ALL if mask.all() else mask


def lay_out(whole: Counts, supplementary_rows: Any, supplementary_columns: Any) -> TableRoles:
    """Check the cells, and find the totals and what is empty."""
    extra_rows = chosen_by_label(supplementary_rows, whole.index, "supplementary_rows")
    extra_columns = chosen_by_label(supplementary_columns, whole.columns, "supplementary_columns")
    if extra_rows.all() or extra_columns.all():
        side = "row" if extra_rows.all() else "column"
        raise InputError(f"Every {side} is supplementary, so nothing is left to analyse.")
    corner = extra_rows.any() and extra_columns.any() and not is_sparse(whole.values)
    # Nothing uses the cells where a supplementary row meets a supplementary column.
    unused = np.outer(extra_rows, extra_columns) if corner else None
    checked = whole.values if unused is None else np.where(unused, 0.0, whole.values)
    table = Counts(checked, whole.index, whole.columns)
    check_cells(table)

    row_sums, column_sums = checked @ (1.0 - extra_columns), (1.0 - extra_rows) @ checked
    row_totals = _totals(table, row_sums, extra_rows, extra_columns)
    column_totals = _totals(table.transposed, column_sums, extra_columns, extra_rows)
    if row_totals.any() or column_totals.any() or extra_rows.any() or extra_columns.any():
        # A supplementary point is empty if it has counts only where no active point has any.
        idle_rows = extra_rows | row_totals | (row_sums == 0)
        idle_columns = extra_columns | column_totals | (column_sums == 0)
        row_sums, column_sums = checked @ (1.0 - idle_columns), (1.0 - idle_rows) @ checked
    rows = _side(table, row_sums, extra_rows, row_totals)
    columns = _side(table.transposed, column_sums, extra_columns, column_totals)
    total = float(row_sums[rows.active].sum())
    if not total:
        raise InputError("The table has no counts to analyse: every active cell is zero.")
    margins = Margins(total, row_sums[rows.active], column_sums[columns.active])
    return TableRoles(whole, rows, columns, whole.take(rows.active, columns.active), margins)


def _totals(table: Counts, sums: Floats, extra_rows: Mask, extra_columns: Mask) -> Mask:
    """A row of totals, which may count the supplementary rows or not."""
    totals = np.zeros(len(sums), dtype=bool)
    for among in [~extra_rows, ~totals] if extra_rows.any() else [~extra_rows]:
        rows = _selection(among)
        if len(labelled_totals(table.index[rows], sums[rows])):
            found = total_rows(table.take(rows, _selection(~extra_columns)), sums[rows])
            totals[np.flatnonzero(among)[found]] = True
    return totals & ~extra_rows


def _side(table: Counts, sums: Floats, supplementary: Mask, totals: Mask) -> Side:
    false_totals, unnamed = np.zeros((2, len(sums)), dtype=bool)
    active = np.where(supplementary | totals, 0, sums)
    if not totals.any():
        for row in labelled_totals(table.index, active):
            # "Total agreement" is an answer, unless it is as large as a total.
            end = r"\b" if active[row] >= 0.45 * active.sum() else r"\W*$"
            false_totals[row] = bool(
                re.match(rf"\W*tota(l|ls|is){end}", str(table.index[row]), re.I)
            )
    if 2 * active.max() >= active.sum() * (1 - 1e-9) > 0:
        rows = np.flatnonzero(active)
        unnamed[rows[summing_rows(table.take(active > 0), active[rows])]] = True
    return Side(table.index, supplementary, totals, sums == 0, false_totals, unnamed)
