"""The frequencies, second headers and totals in a table of categorical answers."""

import itertools
from collections.abc import Collection, Hashable
from functools import partial

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py._inputs.crosstab import column_of
from furtado_py._inputs.frames import Column
from furtado_py._inputs.numeric import has_default_labels, label_at, numeric_parts
from furtado_py._inputs.roles.frequencies import frequency_column, margin_cells
from furtado_py._inputs.roles.hints import is_called
from furtado_py._inputs.roles.rows import (
    KEEP_OPTION,
    ROWS_OPTION,
    check_choice_of_rows,
    summary_mask,
)
from furtado_py.errors import InputError, quoted, warn

_END_ROWS = 3
_SAMPLE = 100
_LOGICAL = frozendict({"False": 0, "FALSE": 0, "True": 1, "TRUE": 1})


def settle(
    frame: pd.DataFrame, weights: Column, named: Collection[Hashable], summary_rows: bool | None
) -> tuple[pd.DataFrame, Column]:
    """The rows of answers, and their weights: values, the name of a column, or None.

    The ``named`` columns are variables. With ``weights=False`` no column holds frequencies.
    """
    _refuse_matrix(frame)
    kept, weights = answer_rows(frame, weights, named, summary_rows)
    if len(kept) < len(frame):
        if pd.api.types.is_list_like(weights):
            weights = column_of(frame, weights, "weights").iloc[kept]
        frame = frame.iloc[kept]
    return frame, weights


def answer_rows(
    frame: pd.DataFrame, weights: Column, named: Collection[Hashable], choice: bool | None
) -> tuple[Indices, Column]:
    """As `settle`, with the positions of the rows."""
    kept, has_names = np.arange(len(frame)), not has_default_labels(frame.columns)
    numeric = [j for j, kind in enumerate(frame.dtypes.tolist()) if kind.kind in "iuf"]
    if has_names and check_choice_of_rows(choice) is not False:
        dropped = _stray_rows(frame, choice)
        if not dropped and len(numeric) > 1:
            numbers = frame if len(numeric) == frame.shape[1] else frame.iloc[:, numeric]
            mask = summary_mask(numeric_parts(numbers, "answers").parts, frame.index, frame, choice)
            dropped = [] if mask is None else np.flatnonzero(mask).tolist()
        if dropped:
            kept = np.delete(kept, dropped)
            frame = frame.iloc[kept]
    if weights is None and numeric and has_names:
        weights = frequency_column(frame, "weights", named)
        if weights is not None:
            warn(f"{weights!r} was taken for the counts. If it is an answer, set weights=False.")
    if isinstance(weights, str) and weights in frame:
        kept = kept[~margin_cells(frame, weights, choice)]
    return kept, None if weights is False else weights


def _stray_rows(frame: pd.DataFrame, choice: bool | None) -> list[int]:
    """The first and last rows that share no answer with the rest, where answers do repeat.

    Each would take an axis of inertia 1 for itself.
    """
    n = len(frame)
    if n < 4 * _END_ROWS or frame.shape[1] < 2:
        return []
    ends = range(_END_ROWS), range(n - 1, n - _END_ROWS - 1, -1)
    strays = sorted([*itertools.takewhile(partial(_own_answers, frame), end) for end in ends])
    for row in strays:
        cells = frame.iloc[row].dropna().tolist()
        distinct = len(set(cells)) == len(cells)
        questions = row < n / 2 and n >= 20 and distinct and _own_answers(frame, row) > 2
        total = row > n / 2 and any(is_called(x, "total") for x in [cells[0], frame.index[row]])
        what = f"Row {label_at(frame.index, row)} ({quoted(cells, 3)}) shares no answer with others"
        if not (questions or total or choice):
            raise InputError(f"{what}: it may be a header, a total or a note. {ROWS_OPTION}")
        warn(f"{what}, and was left out. {KEEP_OPTION}")
    return strays


def _own_answers(frame: pd.DataFrame, row: int) -> int:
    """In how many categorical columns a row is alone, or 0 if it shares any of its answers."""
    count, given = 0, []
    for _, column in frame.items():
        cell = column.array[row]
        if pd.isna(cell) is True:
            continue
        sample = column.array[_END_ROWS : min(_SAMPLE, len(frame) - _END_ROWS)]
        levels = set(map(str, np.asarray(sample, dtype=object)))
        if str(cell) in levels:
            return 0
        count += 2 * len(levels) <= len(sample)
        given.append((column, cell))
    enough = count > 1 or len(given) == 1
    return count if enough and all((column == cell).sum() == 1 for column, cell in given) else 0


def _refuse_matrix(frame: pd.DataFrame) -> None:
    """An indicator or a Burt matrix has an analysis of its own, with other numbers."""
    if frame.shape[1] < 3:
        return
    head = set(map(str, frame.iloc[:, 1].array[:9].tolist()))  # The first column may be labels.
    if not (head <= {"0", "1", "0.0", "1.0", *_LOGICAL} or frame.shape[1] - len(frame) in (0, 1)):
        return
    rows = frame.iloc[: max(frame.shape[1], 10 * _SAMPLE)]
    if head <= _LOGICAL.keys():  # pandas' get_dummies, by way of a file
        texts = rows.columns[[kind != "category" and kind.kind == "O" for kind in rows.dtypes]]
        rows = rows.replace({name: dict(_LOGICAL) for name in texts}).infer_objects()
    rows = rows.loc[:, [kind.kind in "biuf" for kind in rows.dtypes]]
    if rows.shape[1] < max(3, frame.shape[1] - 1):
        return
    values, square = rows.to_numpy(dtype=float, na_value=np.nan), len(frame) == rows.shape[1]
    sums, kind = values.sum(axis=1), ""
    if len(values) > 4 and np.isin(values, (0, 1)).all() and np.ptp(sums) == 0 < sums[0]:
        # Each variable's columns hold one 1 in every row, so the running sums agree at its end.
        running = values.cumsum(axis=1)
        ends = np.unique(running[0, np.ptp(running, axis=0) == 0])
        kind = "an indicator" if np.count_nonzero(ends) == sums[0] else ""
    elif square and len(values) > 3 and np.array_equal(values, values.T) and values[0, 0] > 0:
        size = round(sums[0] / values[0, 0])
        kind = "a Burt" if size > 1 and np.allclose(sums, size * values.diagonal()) else ""
    if kind:
        raise InputError(
            f"This is {kind} matrix, and not answers. Use multiple_correspondence_from_matrix, "
            "with the number of levels of each variable. If its columns are variables, make them "
            "categorical."
        )
