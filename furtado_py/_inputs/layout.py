"""The role of each row and column of a table: active, supplementary or left out."""

import itertools
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ALL, Margins, Selection, is_sparse
from furtado_py._core.types import Mask
from furtado_py._inputs.counts import Counts, check_cells
from furtado_py._inputs.kinds import Labels
from furtado_py._inputs.labels import chosen_by_label, is_nothing
from furtado_py._inputs.numeric import label_at
from furtado_py._inputs.roles.proof import DOUBT, PROOF, ProvedStatistic
from furtado_py._inputs.roles.rows import ROWS_OPTION, Findings, LeftOut, described, settled
from furtado_py._inputs.roles.tables import COLUMNS_OPTION
from furtado_py._inputs.roles.totals import MOST_LINES, is_plain, share_rows, total_rows
from furtado_py.errors import InputError

_SMALL_CELLS = 10_000
_ROWS, _COLUMNS = 0, 1


@dataclass(frozen=True, eq=False)
class Side:
    """The rows, or the columns, of the table. ``others`` are those that held no counts."""

    labels: pd.Index
    supplementary: Mask
    totals: Mask
    empty: Mask
    others: LeftOut = field(default_factory=dict)

    @property
    def active(self) -> Selection:
        return _selection(self.supplementary | self.totals | self.empty)

    @property
    def kept(self) -> Selection:
        return _selection(self.totals | self.empty)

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
    def transposed(self) -> TableRoles:
        whole, active = self.whole.transposed, self.active.transposed
        return TableRoles(whole, self.columns, self.rows, active, self.margins.transposed)

    @property
    def supplementary_rows(self) -> Counts:
        return self.whole.take(self.rows.projected, self.columns.active)

    @property
    def left_out(self) -> dict[str, tuple[Hashable, ...]]:
        """The labels of what held no counts, such as percentages and codes."""
        sides = {"other_rows": self.rows, "other_columns": self.columns}
        return {key: tuple(side.others) for key, side in sides.items() if side.others}

    @property
    def notices(self) -> list[str]:
        """The same, in words."""
        sides = {"row": self.rows.others, "column": self.columns.others}
        return [
            f"Left out each {noun} that holds no counts: {described(others)}."
            for noun, others in sides.items()
            if others
        ]


@dataclass
class Lines:
    """The rows or the columns while their roles are being found.

    ``choice`` is as ``summary_rows``: with False, none is taken for anything but counts.
    """

    noun: str
    supplementary: Labels
    choice: bool | None = None
    others: LeftOut = field(default_factory=dict)


def _selection(excluded: Mask) -> Selection:
    return ~excluded if np.count_nonzero(excluded) else ALL


def lay_out(whole: Counts, rows: Lines, columns: Lines) -> TableRoles:
    """Check the cells, and find the totals, what is empty and what holds no counts."""
    none_extra = is_nothing(rows.supplementary) and is_nothing(columns.supplementary)
    if none_extra and (layout := _all_active(whole, rows, columns)) is not None:
        return layout
    extra_rows = chosen_by_label(rows.supplementary, whole.index, "supplementary_rows")
    extra_columns = chosen_by_label(columns.supplementary, whole.columns, "supplementary_columns")
    own_rows, own_columns = _selection(extra_rows), _selection(extra_columns)
    plain = own_rows is ALL and own_columns is ALL
    if not plain and (extra_rows.all() or extra_columns.all()):
        side = "row" if extra_rows.all() else "column"
        raise InputError(f"Every {side} is supplementary, so nothing is left to analyse.")
    own = whole.take(own_rows, own_columns)
    found_rows, found_columns = _judged(own, rows, columns)
    if own_rows is not ALL and rows.choice is not False:
        # A row of totals may count the supplementary rows too.
        found_rows |= _totals_with_extra(whole.take(ALL, own_columns), extra_rows)
    if own_columns is not ALL and columns.choice is not False:
        found_columns |= _totals_with_extra(whole.take(own_rows).transposed, extra_columns)
    row_totals, other_rows = _masks(found_rows, whole.index, extra_rows, rows)
    column_totals, other_columns = _masks(found_columns, whole.columns, extra_columns, columns)
    if other_rows is not ALL or other_columns is not ALL:
        whole = whole.take(other_rows, other_columns)
        extra_rows, row_totals = extra_rows[other_rows], row_totals[other_rows]
        extra_columns, column_totals = extra_columns[other_columns], column_totals[other_columns]

    checked = whole.values
    if own_rows is not ALL and own_columns is not ALL and not is_sparse(checked):
        # Nothing uses the cells where a supplementary row meets a supplementary column.
        checked = np.where(np.outer(extra_rows, extra_columns), 0.0, checked)
    check_cells(Counts(checked, whole.index, whole.columns))
    idle_rows, idle_columns = extra_rows | row_totals, extra_columns | column_totals
    row_sums, column_sums = checked @ (1.0 - idle_columns), (1.0 - idle_rows) @ checked
    if not plain:  # A supplementary point is empty if its counts lie where no active one has any.
        idle_rows, idle_columns = idle_rows | (row_sums == 0), idle_columns | (column_sums == 0)
        row_sums, column_sums = checked @ (1.0 - idle_columns), (1.0 - idle_rows) @ checked
    down = Side(whole.index, extra_rows, row_totals, row_sums == 0, rows.others)
    across = Side(whole.columns, extra_columns, column_totals, column_sums == 0, columns.others)
    active_rows, active_columns = down.active, across.active
    total = float(row_sums[active_rows].sum())
    if not total:
        raise InputError("The table has no counts to analyse: every active cell is zero.")
    margins = Margins(total, row_sums[active_rows], column_sums[active_columns])
    return TableRoles(whole, down, across, whole.take(active_rows, active_columns), margins)


def _all_active(whole: Counts, rows: Lines, columns: Lines) -> TableRoles | None:
    """The roles in a small table that is plainly all counts, which is the usual case."""
    values = whole.values
    if is_sparse(values) or values.size > _SMALL_CELLS or values.min() < 0 or not whole.is_whole:
        return None
    row_sums, column_sums = np.add.reduce(values, 1), np.add.reduce(values, 0)
    sums = row_sums.tolist()
    total = sum(sums)
    if 0 in sums or 0 in column_sums.tolist() or total > 2**53:
        return None
    if not is_plain(whole, row_sums, column_sums):
        return None
    no_rows, no_columns = np.zeros(len(sums), bool), np.zeros(len(column_sums), bool)
    down = Side(whole.index, no_rows, no_rows, no_rows, rows.others)
    across = Side(whole.columns, no_columns, no_columns, no_columns, columns.others)
    return TableRoles(whole, down, across, whole, Margins(total, row_sums, column_sums))


def _judged(table: Counts, rows: Lines, columns: Lines) -> tuple[Findings, Findings]:
    """The rows and the columns that hold no plain counts.

    Each step looks at what the steps before it have left, in the columns and then in the rows.
    """
    found: tuple[Findings, Findings] = {}, {}
    places = [np.arange(size) for size in table.values.shape]
    whole = is_sparse(table.values) or table.is_whole
    steps = [(_totals, _COLUMNS), (_statistics, _ROWS)]
    if not is_sparse(table.values):
        first = itertools.product((_blanks, _shares), (_COLUMNS, _ROWS))
        steps = [*first, *steps, (_measures, _COLUMNS)]
    for step, side in steps:
        lines = table.transposed if side == _COLUMNS else table
        if (rows, columns)[side].choice is not False and (findings := step(lines, whole)):
            found[side].update((int(places[side][at]), x) for at, x in findings.items())
            rest = np.delete(np.arange(len(places[side])), list(findings))
            places[side], lines = places[side][rest], lines.take(rest)
            table = lines.transposed if side == _COLUMNS else lines
            whole = whole or table.is_whole
    return found


def _blanks(table: Counts, whole: bool) -> Findings:
    if whole or (table.index.dtype.kind in "iuf" and table.columns.dtype.kind in "iuf"):
        return {}
    blank = np.isnan(table.values).all(axis=1)
    return {} if blank.all() else dict.fromkeys(blank.nonzero()[0], ProvedStatistic("blank", PROOF))


def _shares(table: Counts, whole: bool) -> Findings:
    if table.index.dtype.kind in "iuf" or len(table.index) > MOST_LINES:
        return {}
    return share_rows(table.values, table.index.tolist(), whole)


def _totals(table: Counts, whole: bool) -> Findings:
    values = table.values
    sums = values @ np.ones(values.shape[1])
    if not (sums.min() >= 0 and sums.max() < 1e150):
        return {}  # check_cells names the cell.
    # Numbered rows come from a program, often by the thousand, so suspicion does not stop them.
    numbered = table.index.dtype.kind in "iuf" and table.columns.dtype.kind in "iuf"
    findings = total_rows(values, sums, table.index, whole or numbered)
    return {row: x for row, x in findings.items() if x.evidence >= PROOF or not numbered}


def _statistics(table: Counts, whole: bool) -> Findings:
    """People round a row of means to whole numbers too, so no row is spared for being whole."""
    return _totals(table, whole=False)


def _measures(table: Counts, whole: bool) -> Findings:
    """A few columns of fractions among whole counts are rates or measurements."""
    if whole or table.index.dtype.kind in "iuf" or table.values.shape[1] < 3:
        return {}
    fractions = (table.values % 1 > 0).mean(axis=1)
    if 2 * np.count_nonzero(fractions) >= len(fractions):
        return {}
    return dict.fromkeys((fractions > 0.5).nonzero()[0], ProvedStatistic("rate", DOUBT))


def _totals_with_extra(table: Counts, extra: Mask) -> Findings:
    own = np.cumsum(~extra) - 1
    found = _totals(table, True).items()
    return {int(own[row]): x for row, x in found if not extra[row] and x.evidence >= PROOF}


def _masks(found: Findings, labels: pd.Index, extra: Mask, lines: Lines) -> tuple[Mask, Selection]:
    """Which lines are totals, and which stay in the table. The others are noted in ``lines``."""
    totals = np.zeros(len(labels), dtype=bool)
    if not found:
        return totals, ALL
    own, others = np.flatnonzero(~extra), totals.copy()
    found = {int(own[at]): match for at, match in found.items()}
    advice = ROWS_OPTION if lines.noun == "row" else COLUMNS_OPTION
    for at in settled(found, lines.choice, lambda at: label_at(labels, at), lines.noun, advice):
        if found[at].statistic == "sum":
            totals[at] = True
        else:
            others[at], lines.others[labels[at]] = True, found[at].statistic
    return totals, _selection(others)
