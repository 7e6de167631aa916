"""A frame as a table of counts: which columns are crossed, which label the rows, which count."""

import re
from collections.abc import Collection, Hashable

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import is_sparse
from furtado_py._inputs.counts import Counts, as_counts, holds_names
from furtado_py._inputs.frames import Column
from furtado_py._inputs.numeric import COPY_CELLS, as_one_array, cell_name
from furtado_py._inputs.roles.codes import code_columns
from furtado_py._inputs.roles.frequencies import BY_GROUPING, CONVENTIONAL, filled_share
from furtado_py._inputs.roles.hints import is_called
from furtado_py._inputs.roles.rows import LeftOut
from furtado_py._inputs.roles.totals import DASHES, zero_dashes
from furtado_py.errors import InputError, quoted, warn

COLUMNS_OPTION = "Name the columns of counts with counts=."
_FLAWED_COUNT = re.compile(r"[\W\d]*\d[\W\d]*[a-z]?(?<!%)")  # such as <5, 12 (30%) or 7a


def long_form(frame: pd.DataFrame, counts: Column) -> tuple[Hashable, Hashable, Column] | None:
    """The two variables to cross and their counts, if each row is a case or a cell."""
    names = frame.columns
    if not 2 <= len(names) <= 3 or not names.is_unique:
        return None
    pair: list[Hashable]
    if counts is not None and counts is not False:
        pair = [name for name in names if pd.api.types.is_list_like(counts) or name != counts]
        return (pair[0], pair[1], counts) if len(pair) == 2 else None
    if frame.index.dtype.kind != "i" and len(names) == 3:
        return None
    words = [names[j] for j in _text_columns(frame) if holds_names(frame.iloc[:, j])]
    worded = len(words) == 2
    first, second = pair = list(words if worded else names[:2])
    if len(names) == 2:
        return (first, second, counts) if worded else None
    (third,) = (name for name in names if name not in pair)
    named = is_called(third, "frequency") or third in BY_GROUPING
    # Variables in numeric codes show by crossing each other, or by the name of their counts.
    could_cross = worded or named or (len(frame) > 4 and not frame[first].is_unique)
    share = filled_share(frame[pair]) if could_cross and frame[third].dtype.kind in "iuf" else 0
    if worded and share and counts is None:
        warn(f"{third!r} was taken for the counts of each {first!r} and {second!r}.")
        return first, second, third
    fills_every_cell = share == 1 and len(frame) > 4
    if third in CONVENTIONAL or fills_every_cell or (named and (worded or share >= 0.5)):
        return first, second, counts
    return None


def frame_of_counts(
    frame: pd.DataFrame,
    chosen: list[Hashable] | None,
    extra: Collection[Hashable],
    row_labels: bool | None,
) -> tuple[Counts, LeftOut]:
    """The counts of a frame under their labels, and the columns that are neither.

    The caller named the ``chosen`` columns as the counts, and the ``extra`` as supplementary.
    """
    said = [*extra, *(chosen or ()), *(frame.columns[:1] if row_labels is False else ())]
    leading: Collection[Hashable] = ()
    left_out: LeftOut = {}
    plain = not row_labels and chosen is None and frame.size <= COPY_CELLS
    cells = as_one_array(frame) if plain else None
    if cells is not None and not (_lacks_labels(frame.index) and "Freq" in frame):
        table = Counts(cells.astype(np.float64, copy=False), frame.index, frame.columns)
    else:
        labels = 0 if row_labels else None
        if _lacks_labels(frame.index) and row_labels is None:
            labels = _label_column(frame, said, strict=chosen is None)
        if labels is not None:
            # Counts stand after their labels, so a few numbers before them are likely codes.
            leading = frame.columns[:labels] if 2 * labels < frame.shape[1] - 1 else ()
            frame = _labelled(frame, labels)
        if chosen is None:
            frame, left_out = _without_remarks(frame, said)
        else:
            frame = frame.loc[:, frame.columns.isin(said)]
        table = _with_dashes(frame) if _text_columns(frame) else as_counts(frame, check=False)
    needs_labels = not row_labels and _lacks_labels(frame.index)
    names = table.columns
    if chosen is not None or names.dtype.kind in "iuf" or is_sparse(table.values):
        return table, left_out
    codes = code_columns(table.values, names, needs_labels, leading)
    codes = {j: match for j, match in codes.items() if names[j] not in said}
    for j, role in codes.items():
        column = frame.iloc[:, j]
        if not role.is_proved:
            raise _in_doubt(column, "row labels" if needs_labels and not j else f"{role.name}s")
        if needs_labels and column.is_unique:
            table, needs_labels = Counts(table.values, pd.Index(column), names), False
        else:
            left_out[names[j]] = role.name
    if codes:
        table = table.take(columns=np.delete(np.arange(len(names)), list(codes)))
    return table, left_out


def _lacks_labels(index: pd.Index) -> bool:
    return index.dtype.kind == "i" and index.name is None


def _without_remarks(frame: pd.DataFrame, said: list[Hashable]) -> tuple[pd.DataFrame, LeftOut]:
    texts = (j for j in _text_columns(frame) if frame.columns[j] not in said)
    remarks = [j for j in texts if _is_remark(frame.iloc[:, j])]
    if not remarks:
        return frame, {}
    if not frame.index.is_unique:  # The rows may be cases or cells, and the text a variable.
        raise _no_table(f"{frame.columns[remarks[0]]!r} is text, and the row labels repeat")
    others = np.delete(np.arange(frame.shape[1]), remarks)
    return frame.iloc[:, others], dict.fromkeys(frame.columns[remarks], "text")


def _text_columns(frame: pd.DataFrame) -> list[int]:
    return [j for j, kind in enumerate(frame.dtypes.tolist()) if kind.kind not in "biuf"]


def _label_column(frame: pd.DataFrame, said: list[Hashable], strict: bool) -> int | None:
    """The column of text that names each row. With ``strict``, any other text is refused."""
    texts = [j for j in _text_columns(frame) if frame.columns[j] not in said]
    words = {j: frame.iloc[:, j] for j in texts if holds_names(frame.iloc[:, j])}
    # A row of totals may have no label.
    if unique := [j for j, column in words.items() if column.dropna().is_unique]:
        return max(unique, key=lambda j: words[j].count())
    if strict and words:
        column = words[min(words)]
        repeated = quoted(column[column.duplicated()].dropna().unique(), 3)
        cause = f"{column.name!r} is text that does not label each row (it repeats {repeated})"
        raise _no_table(cause)
    if strict and "Freq" in frame.columns and "Freq" not in said:
        raise _no_table("'Freq' counts each combination of the other columns")
    if strict and 0 in texts and not _holds_digits(frame.iloc[:, 0]):
        raise _in_doubt(frame.iloc[:, 0], "row labels")
    return None


def _labelled(frame: pd.DataFrame, j: int) -> pd.DataFrame:
    others = np.delete(np.arange(frame.shape[1]), j)
    labels = frame.iloc[:, j]
    labels = labels.astype(object).fillna("") if labels.hasnans else labels
    return frame.iloc[:, others].set_axis(pd.Index(labels))


def _holds_digits(column: pd.Series) -> bool:
    """Whether a column of text is whole numbers and dashes."""
    cells = map(str, column.dropna())
    return column.dtype != "category" and all(x.isdecimal() or x.strip() in DASHES for x in cells)


def _is_remark(column: pd.Series) -> bool:
    """Whether a column of text holds remarks or codes, and not counts with a flaw such as <5."""
    cells = list(map(str, column.iloc[:1000].dropna()))
    if _holds_digits(column.iloc[:1000]):
        return any(len(cell) > 3 and cell.startswith("0") for cell in cells)
    return column.dtype.kind == "M" or not any(map(_FLAWED_COUNT.fullmatch, cells))


def _with_dashes(frame: pd.DataFrame) -> Counts:
    """Counts from a frame with digits as text, and with dashes where totals prove them zero."""
    frame, dashes = frame.copy(deep=False), np.zeros(frame.shape, dtype=bool)
    for j, (_, column) in enumerate(frame.items()):
        if column.dtype.kind == "O" and _holds_digits(column):
            dashes[:, j] = column.astype(str).str.strip().isin(DASHES)
            frame.isetitem(j, column.astype(object).mask(dashes[:, j], 0).to_numpy(float))
    table = as_counts(frame, check=False)
    if dashes.any() and not zero_dashes(table.values, dashes, table.index, table.columns):
        row, j = np.argwhere(dashes)[0].tolist()
        cell = cell_name("table", row, j, table.columns, table.index)
        raise InputError(
            f"{cell} holds a dash, and no totals prove that it is zero. If it is, pass "
            "table.replace('-', 0), or read the file with dash='zero'."
        )
    return table


def _no_table(cause: str) -> InputError:
    return InputError(
        f"This is not a table of counts: {cause}. To cross two variables, name them as the rows "
        f"and the columns. {COLUMNS_OPTION}"
    )


def _in_doubt(column: pd.Series, role: str) -> InputError:
    cells = quoted(column.iloc[:5].tolist(), 4)
    if role == "row labels":
        return InputError(
            f"The first column, {column.name!r}, could hold row labels or counts: {cells}. "
            "Set row_labels=True or row_labels=False."
        )
    return InputError(
        f"The column {column.name!r} could hold {role} or counts: {cells}. {COLUMNS_OPTION}"
    )
