"""What stands among categorical answers and is no answer: frequencies, headers and totals."""

from collections.abc import Collection, Hashable

import numpy as np
import pandas as pd

from furtado_py._inputs.crosstab import column_of
from furtado_py._inputs.frames import Column
from furtado_py._inputs.numeric import has_default_labels, label_at
from furtado_py._inputs.roles.frequencies import taken_for_weights
from furtado_py._inputs.roles.hints import is_called
from furtado_py._inputs.roles.rows import ROWS_OPTION, check_choice_of_rows, summary_mask
from furtado_py.errors import InputError, quoted, warn

_END_ROWS = 3
_SAMPLE = 100


def settle(
    frame: pd.DataFrame, weights: Column, named: Collection[Hashable], summary_rows: bool | None
) -> tuple[pd.DataFrame, Column]:
    """The rows of answers, and their weights: values, the name of a column, or None.

    The ``named`` columns are variables. With ``weights=False`` no column holds frequencies.
    """
    kinds = [kind.kind for kind in frame.dtypes.tolist()]
    numeric = [j for j, kind in enumerate(kinds) if kind in "biuf"]
    if len(numeric) > 2:
        _refuse_matrix(frame, numeric)
    has_names = not has_default_labels(frame.columns)
    if has_names and check_choice_of_rows(summary_rows) is not False:
        dropped = stray_rows(frame, summary_rows)
        parts = [frame.iloc[:, j].to_numpy()[:, None] for j in numeric if kinds[j] != "b"]
        parts = [part for part in parts if part.dtype != object]
        if not dropped and len(parts) > 1:
            mask = summary_mask(parts, frame.index, frame, summary_rows)
            dropped = [] if mask is None else np.flatnonzero(mask).tolist()
        if dropped:
            kept = np.delete(np.arange(len(frame)), dropped)
            if pd.api.types.is_list_like(weights):
                weights = column_of(frame, weights, "weights").iloc[kept]
            frame = frame.iloc[kept]
    if weights is None and numeric and has_names:
        weights = taken_for_weights(frame, named)
    return frame, None if weights is False else weights


def stray_rows(frame: pd.DataFrame, choice: bool | None) -> list[int]:
    """The first and last rows that share no answer with the rest, where answers do repeat.

    Each would take an axis of inertia 1 for itself.
    """
    n = len(frame)
    if n < 4 * _END_ROWS or frame.shape[1] < 2:
        return []
    ends = [*range(_END_ROWS), *range(n - _END_ROWS, n)]
    alone = dict.fromkeys(ends, 0)  # In how many categorical columns each has an answer of its own.
    for _, column in frame.items():
        sample = list(map(str, column.array[_END_ROWS : min(_SAMPLE, n - _END_ROWS)].tolist()))
        levels = set(sample)
        cells = column.array[ends]
        for row, cell, missing in zip(ends, cells.tolist(), pd.isna(cells), strict=True):
            if row in alone and not missing and 2 * len(levels) <= len(sample):
                if str(cell) in levels:
                    del alone[row]
                else:
                    alone[row] += 1
        if not alone:
            return []
    strays = [row for row, count in alone.items() if count and _is_alone(frame, row, count)]
    # They stand at the very ends, with no row of data beyond them.
    strays = [r for r in strays if set(range(r) if r < n / 2 else range(r, n)) <= set(strays)]
    for row in strays:
        cells = frame.iloc[row].dropna().tolist()
        questions = row < n / 2 and n >= 20 and alone[row] > 2 and len(set(cells)) == len(cells)
        total = row > n / 2 and any(is_called(x, "total") for x in [cells[0], frame.index[row]])
        what = f"Row {label_at(frame.index, row)} ({quoted(cells, 3)}) shares no answer with others"
        if not (questions or total or choice):
            raise InputError(f"{what}: it may be a header, a total or a note. {ROWS_OPTION}")
        warn(f"{what}, and was left out. To keep it, set summary_rows=False.")
    return strays


def _is_alone(frame: pd.DataFrame, row: int, count: int) -> bool:
    """Whether the sample's verdict holds for all rows. One answer counts if it is all there is."""
    cells = frame.iloc[row]
    if count < 2 and cells.count() > 1:
        return False
    given = cells.notna().to_numpy().nonzero()[0].tolist()
    return all((frame.iloc[:, j] == cells.iloc[j]).sum() == 1 for j in given)


def _refuse_matrix(frame: pd.DataFrame, numeric: list[int]) -> None:
    """An indicator or a Burt matrix has an analysis of its own, with other numbers."""
    square = len(frame) == len(numeric)
    if frame.shape[1] - len(numeric) > 1 or not (square or _is_binary(frame.iloc[:9, numeric[-1]])):
        return
    rows = frame.iloc[: len(frame) if square else 10 * _SAMPLE, numeric]
    values = rows.to_numpy(dtype=float, na_value=np.nan)
    sums, kind = values.sum(axis=1), ""
    if len(values) > 4 and np.isin(values, (0, 1)).all() and np.ptp(sums) == 0 < sums[0]:
        # Each variable's columns hold one 1 in every row, so the running sums agree at its end.
        ends = np.unique(values.cumsum(axis=1)[0, np.ptp(values.cumsum(axis=1), axis=0) == 0])
        kind = "an indicator" if np.count_nonzero(ends) == sums[0] else ""
    elif square and len(values) > 3 and np.array_equal(values, values.T) and values[0, 0] > 0:
        size = round(sums[0] / values[0, 0])
        kind = "a Burt" if size > 1 and np.allclose(sums, size * values.diagonal()) else ""
    if kind:
        raise InputError(
            f"This is {kind} matrix, and not answers. Use multiple_correspondence_from_matrix, "
            "with the number of levels of each variable. If its columns are variables, make them "
            "categorical or text."
        )


def _is_binary(column: pd.Series) -> bool:
    return set(column.dropna().tolist()) <= {0, 1}
