"""The role of each row and column of a table: active, supplementary or left out."""

import itertools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ALL, Margins, Selection, is_sparse
from furtado_py._core.types import Mask
from furtado_py._inputs.counts import Counts, check_cells
from furtado_py._inputs.kinds import Labels
from furtado_py._inputs.labels import chosen_by_label, is_nothing
from furtado_py._inputs.numeric import label_at
from furtado_py._inputs.roles.proof import DOUBT, PROOF, Role
from furtado_py._inputs.roles.rows import (
    ROWS_OPTION,
    Findings,
    LeftOut,
    column_numbers,
    described,
    settled,
)
from furtado_py._inputs.roles.tables import COLUMNS_OPTION
from furtado_py._inputs.roles.totals import is_plain, share_rows, total_rows
from furtado_py.errors import InputError

_SMALL_CELLS = 10_000
_ROWS, _COLUMNS = 0, 1
type _Step = tuple[Callable[[Counts, bool], Findings], int]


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

    ``choice`` is as ``summary_rows``: with False, all are taken for counts.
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
    extra_rows, extra_columns = _extra(rows, whole.index), _extra(columns, whole.columns)
    found_rows, found_columns = _judge(whole, (rows, columns), (extra_rows, extra_columns))
    row_totals, kept_rows = _settle(found_rows, whole.index, rows)
    column_totals, kept_columns = _settle(found_columns, whole.columns, columns)
    whole = whole.take(kept_rows, kept_columns)
    extra_rows, extra_columns = extra_rows[kept_rows], extra_columns[kept_columns]

    checked = whole.values
    if extra_rows.any() and extra_columns.any() and not is_sparse(checked):
        # Nothing uses the cells where a supplementary row meets a supplementary column.
        checked = np.where(np.outer(extra_rows, extra_columns), 0.0, checked)
    check_cells(Counts(checked, whole.index, whole.columns))
    idle_rows, idle_columns = extra_rows | row_totals, extra_columns | column_totals
    row_sums, column_sums = checked @ (1.0 - idle_columns), (1.0 - idle_rows) @ checked
    if extra_rows.any() or extra_columns.any():
        # A supplementary point is empty if its counts lie where no active one has any.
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


def _extra(lines: Lines, labels: pd.Index) -> Mask:
    chosen = chosen_by_label(lines.supplementary, labels, f"supplementary_{lines.noun}s")
    if chosen.all():
        raise InputError(f"Every {lines.noun} is supplementary, so nothing is left to analyse.")
    return chosen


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
    if not is_plain(whole, row_sums, column_sums) or _header(whole, integers=True):
        return None
    no_rows, no_columns = np.zeros(len(sums), bool), np.zeros(len(column_sums), bool)
    down = Side(whole.index, no_rows, no_rows, no_rows, rows.others)
    across = Side(whole.columns, no_columns, no_columns, no_columns, columns.others)
    return TableRoles(whole, down, across, whole, Margins(total, row_sums, column_sums))


def _judge(
    whole: Counts, sides: tuple[Lines, Lines], extra: tuple[Mask, Mask]
) -> tuple[Findings, Findings]:
    """The rows and the columns that hold no plain counts. Supplementary ones are not judged.

    Each step looks at what the steps before it have left. It is told whether those are integers.
    """
    found: tuple[Findings, Findings] = {}, {}
    table, places = whole.take(*map(_selection, extra)), [np.flatnonzero(~mask) for mask in extra]
    integers = is_sparse(table.values) or table.is_whole
    steps: list[_Step] = [(_totals, _COLUMNS), (_statistics, _ROWS)]
    if not is_sparse(table.values):
        first = itertools.product((_blanks, share_rows), (_COLUMNS, _ROWS))
        steps = [(_header, _ROWS), *first, *steps, (_rates, _COLUMNS)]
    for step, side in steps:
        lines = _as_rows(table, side)
        if sides[side].choice is not False and (findings := step(lines, integers)):
            found[side].update((int(places[side][at]), role) for at, role in findings.items())
            rest = np.delete(np.arange(len(places[side])), list(findings))
            places[side], table = places[side][rest], _as_rows(lines.take(rest), side)
            integers = integers or table.is_whole
    for side, other in ((_ROWS, _COLUMNS), (_COLUMNS, _ROWS)):
        if extra[side].any() and sides[side].choice is not False:  # Totals may count them too.
            lines = _as_rows(whole, side).take(columns=_selection(extra[other]))
            for at, role in _totals(lines, sums_only=True).items():
                if role.is_proved and not extra[side][at]:
                    found[side][at] = role
    return found


def _as_rows(table: Counts, side: int) -> Counts:
    return table if side == _ROWS else table.transposed


def _is_numbered(table: Counts) -> bool:
    """Whether it has no names, on either side."""
    return table.index.dtype.kind in "iuf" and table.columns.dtype.kind in "iuf"


def _header(table: Counts, integers: bool) -> Findings:
    return {} if _is_numbered(table) else column_numbers([table.values])


def _blanks(table: Counts, integers: bool) -> Findings:
    if integers or _is_numbered(table):
        return {}
    blank = np.isnan(table.values).all(axis=1)
    return {} if blank.all() else dict.fromkeys(blank.nonzero()[0], Role("blank", PROOF))


def _totals(table: Counts, sums_only: bool) -> Findings:
    sums = table.values @ np.ones(table.values.shape[1])
    if not (sums.min() >= 0 and sums.max() < 1e150):
        return {}  # check_cells names the cell.
    # Numbered tables come from a program, often by the thousand, so suspicion does not stop them.
    numbered = _is_numbered(table)
    findings = total_rows(table.values, sums, table.index, sums_only or numbered)
    return {row: role for row, role in findings.items() if role.is_proved or not numbered}


def _statistics(table: Counts, integers: bool) -> Findings:
    """People round a row of means to whole numbers too, so rows of integers are also tried."""
    return _totals(table, sums_only=False)


def _rates(table: Counts, integers: bool) -> Findings:
    """A few columns of fractions among whole counts are rates or measurements."""
    if integers or table.index.dtype.kind in "iuf" or table.values.shape[1] < 3:
        return {}
    fractions = (table.values % 1 > 0).mean(axis=1)
    if 2 * np.count_nonzero(fractions) >= len(fractions):
        return {}
    return dict.fromkeys((fractions > 0.5).nonzero()[0], Role("rate", DOUBT))


def _settle(found: Findings, labels: pd.Index, lines: Lines) -> tuple[Mask, Selection]:
    """The totals among the lines that stay, and those lines. The others are noted in ``lines``."""
    totals, others = np.zeros((2, len(labels)), dtype=bool)
    advice = ROWS_OPTION if lines.noun == "row" else COLUMNS_OPTION
    for at in settled(found, lines.choice, lambda at: label_at(labels, at), lines.noun, advice):
        if found[at].name == "sum":
            totals[at] = True
        else:
            others[at], lines.others[labels[at]] = True, found[at].name
    return totals[~others], _selection(others)
