"""Which part of the data a saved result was computed from, and whether from these data at all."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.comparison.fields import Fields, count_scores
from furtado_py.crosscheck.comparison.labels import are_row_numbers, find_all
from furtado_py.crosscheck.result import Check
from furtado_py.r.twins import Twin

_ECHOES = ("N", "Burt", "xcenter", "ycenter")
"""Fields that repeat the input."""
_MARGINS = ("call$N", "call$marge.row", "call$marge.col")


class Part(NamedTuple):
    """The rows and columns that a saved result names, and the labels of the others."""

    table: pd.DataFrame
    not_data: list[object]
    """Those whose values prove them to be totals or identifiers."""
    dropped: list[object]


def used_part(table: pd.DataFrame, result: object, fields: Fields, twin: Twin) -> Part:
    """The part of a table that went into R."""
    used = [np.ones(size, dtype=bool) for size in table.shape]
    for axis, names in enumerate(_named(result, fields, twin)):
        found = find_all(names, list(table.axes[axis]))
        if found and not are_row_numbers(names):
            used[axis] = np.isin(np.arange(table.shape[axis]), found)
    part = Part(table.iloc[used[0], used[1]], [], [])
    lines = [(row, part.table.T) for _, row in table.iloc[~used[0], used[1]].iterrows()]
    lines += [(column, part.table) for _, column in table.iloc[used[0], ~used[1]].items()]
    for line, rest in lines:
        is_identifier = line.is_unique if twin.analysis == "mca" else _numbers(line) is None
        if is_identifier or _is_total(line, rest):
            part.not_data.append(line.name)
        else:
            part.dropped.append(line.name)
    return part


def _numbers(values: pd.Series | pd.DataFrame) -> np.ndarray | None:
    try:
        return values.to_numpy(dtype=float)
    except TypeError, ValueError:
        return None


def _is_total(line: pd.Series, rest: pd.DataFrame) -> bool:
    totals, cells = _numbers(line), _numbers(rest)
    return totals is not None and cells is not None and relative_error(totals, cells.sum(1)) < 1e-9


def _named(result: object, fields: Fields, twin: Twin) -> Sequence[Sequence[object]]:
    """The labels of the rows and of the columns that went into R."""
    if twin.package == "FactoMineR":
        return input_labels(result, twin.name == "MCA")
    names = [fields[key].as_labels if key in fields else () for key in ("rownames", "colnames")]
    if twin.name == "mjca":
        return (), names[1]
    # With a subset, the table in N is larger than the result's labels.
    shape = fields["N"].values.shape if "N" in fields else (0, 0)
    for axis, key in enumerate(("rowsup", "colsup")):
        passive = 0 if key not in fields or fields[key].is_blank else len(fields[key].values)
        if shape[axis] + passive > len(names[axis]):
            names[axis] = ()
    return names


def input_labels(result: object, is_multiple: bool) -> list[list[object]]:
    """The row and column labels of FactoMineR's copy of its input, supplementary ones included."""
    call = result.get("call") if isinstance(result, Mapping) else None
    whole = call.get("X" if is_multiple else "Xtot") if isinstance(call, Mapping) else None
    return list(map(list, whole.axes)) if isinstance(whole, pd.DataFrame) else [[], []]


def is_rounded(ours: Fields, theirs: Fields, check: Check) -> bool:
    """Whether each field that differs is ours to its last digit, as if copied from a printout."""
    for row in (row for row in check.findings if row.failed):
        if not row.digits >= 2 or theirs[row.field].has_text:
            return False
        mine, other = (
            np.sort(np.abs(side[row.field].values), axis=None) for side in (ours, theirs)
        )
        if len(mine) != len(other):
            return False
        for value, given in zip(mine.tolist(), other.tolist(), strict=True):
            place = Decimal(repr(given)).as_tuple().exponent
            if isinstance(place, int) and abs(value - given) > 0.51 * 10.0**place:
                return False
    return True


def sign_of_other_input(ours: Fields, theirs: Fields, check: Check) -> str | None:
    """A field by which the two results show that their inputs differ."""
    signs = [name for name in _ECHOES if name in check.different]
    signs += [name for name in _MARGINS if not _same_values(ours, theirs, name)]
    if count_scores(ours) and count_scores(ours) != count_scores(theirs):
        signs.append("scores$xscores")
    return next(iter(signs), None)


def _same_values(ours: Fields, theirs: Fields, name: str) -> bool:
    """Whether a field has the same numbers in any order. It has if either result lacks it."""
    if name not in ours or name not in theirs or theirs[name].has_text:
        return True
    left, right = (np.sort(side[name].values, axis=None) for side in (ours, theirs))
    return relative_error(right, left) <= 1e-8
