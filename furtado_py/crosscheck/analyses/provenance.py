"""Whether a saved result was computed from the data at hand, and from which part of them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.comparison.fields import Fields, are_counts, find_labels, labels_of
from furtado_py.crosscheck.layouts import Layout
from furtado_py.crosscheck.result import Check
from furtado_py.crosscheck.wording import Phrase as _
from furtado_py.errors import quoted

_ECHOES = ("N", "Burt", "xcenter", "ycenter")
"""Fields that repeat the input."""
_MARGINS = ("call$N", "call$marge.row", "call$marge.col")


def used_part(table: Any, result: Any, fields: Fields, layout: Layout) -> tuple[Any, list[str]]:
    """The rows and columns that a saved result names, and a note on any others."""
    notes: list[str] = []
    if not isinstance(table, pd.DataFrame):
        return table, notes
    for axis, names in enumerate(_named(result, fields, layout)):
        labels = table.axes[axis]
        found = find_labels(names, list(labels))
        if 0 < len(names) < len(labels) and None not in found and not are_counts(names):
            is_used = np.isin(np.arange(len(labels)), np.array(found))
            note = _("Left out, as the saved result does not have them: {labels}.")
            notes.append(note.format(labels=quoted(labels[~is_used])))
            table = table.take(np.flatnonzero(is_used), axis=axis)
    return table, notes


def _named(result: Any, fields: Fields, layout: Layout) -> tuple[Any, Any]:
    """The labels of the rows and of the columns that went into R."""
    if layout.package == "FactoMineR":
        whole = whole_input(result, layout.function == "MCA")
        return ((), ()) if whole is None else (list(whole.index), list(whole.columns))
    names = [labels_of(fields[key]) if key in fields else () for key in ("rownames", "colnames")]
    if layout.function == "mjca":
        return (), names[1]
    # With a subset, the table in N is larger than the result's labels.
    shape = fields["N"].values.shape if "N" in fields else (0, 0)
    for axis, key in enumerate(("rowsup", "colsup")):
        passive = 0 if key not in fields or fields[key].is_blank else len(fields[key].values)
        if shape[axis] + passive > len(names[axis]):
            names[axis] = ()
    return names[0], names[1]


def whole_input(result: Any, is_multiple: bool) -> pd.DataFrame | None:
    """FactoMineR's copy of its input, with the supplementary rows and columns."""
    call = result.get("call") if isinstance(result, Mapping) else None
    whole = call.get("X" if is_multiple else "Xtot") if isinstance(call, Mapping) else None
    return whole if isinstance(whole, pd.DataFrame) else None


def other_input(ours: Fields, theirs: Fields, check: Check) -> str | None:
    """Where the two results show that their inputs differ, say so."""
    signs = [name for name in _ECHOES if name in check.different]
    signs += [name for name in _MARGINS if not _same_values(ours, theirs, name, name)]
    scores = [side.get("scores$xscores") for side in (ours, theirs)]
    if scores[0] and scores[1] and len(scores[0].values) != len(scores[1].values):
        signs.append("scores$xscores")
    if not signs:
        return None
    crossed = [("rowmass", "colmass"), ("call$marge.row", "call$marge.col")]
    for row, column in crossed:
        if row in ours and column in ours and row in theirs and column in theirs:
            swapped = ((row, column), (column, row))
            if all(_same_values(ours, theirs, *names) for names in swapped):
                return _("R analysed this table transposed: its rows are our columns.")
    return _(
        "The inputs differ, as {field} shows: R had other data, or other rows, columns or levels. "
        "So the results say nothing of which side is right."
    ).format(field=signs[0])


def _same_values(ours: Fields, theirs: Fields, mine: str, other: str) -> bool:
    """In any order. What either result lacks says nothing."""
    if mine not in ours or other not in theirs or theirs[other].is_text:
        return True
    left, right = (np.sort(field.values, axis=None) for field in (ours[mine], theirs[other]))
    return relative_error(right, left) <= 1e-8
