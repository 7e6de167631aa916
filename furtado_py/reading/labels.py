"""Whether a file's first column labels its rows."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from furtado_py._inputs.labels import folded
from furtado_py._inputs.roles.codes import names_labels
from furtado_py.errors import InputError, quoted
from furtado_py.reading.cells import is_number
from furtado_py.reading.columns import DistinctCells
from furtado_py.reading.rows import HEADER_OPTION, Grid


def holds_row_labels(
    names: list[str], first: np.ndarray, columns: Sequence[np.ndarray | DistinctCells], grid: Grid
) -> bool:
    """Whether the first column labels the rows. ``first`` holds its cells."""
    column, others = columns[0], columns[1:]
    unnamed = grid.layout.names is not None and not names[0]
    if grid.layout.triangle:
        return len(columns) > len(first)
    if not (unnamed or all(isinstance(other, np.ndarray) for other in others)) or not others:
        return False
    if isinstance(column, DistinctCells):
        labels = len(column.cells) == len(first) and "" not in column.cells
        # Numbers with one mistyped among them must not pass for labels.
        numbers = sum(not isinstance(c, str) or is_number(c) for c in column.cells[:1000])
        labels &= unnamed or 2 * numbers < len(column.cells[:1000])
    else:
        counts = (isinstance(o, np.ndarray) and o.dtype.kind == "i" for o in others)
        named_so = names_labels(names[0]) and all(counts)
        whole = column.dtype.kind == "i"
        labels = (unnamed and not grid.layout.short_header) or (whole and bool(unnamed or named_so))
        labels = labels and pd.Index(column).is_unique
        if grid.layout.short_header and grid.sep == "," and not grid.quotes_text:
            # A decimal comma without quotes also makes each row one field longer.
            labels = labels and bool((np.diff(column) > 0).all())
    if grid.layout.short_header and not labels:
        raise InputError(
            f"The header has one name fewer than the rows have fields, but the first column "
            f"({quoted(first[:3].tolist())}, ...) does not hold row labels. Add the missing name, "
            f"or set sep=. {HEADER_OPTION}"
        )
    return labels


def label_matrix(frame: pd.DataFrame, has_names: bool, has_labels: bool) -> None:
    """Give a symmetric matrix, whole or triangular, the names of one side on the other too."""
    if not len(frame) == frame.shape[1] > 1 or any(d.kind not in "if" for d in frame.dtypes):
        return
    values = frame.to_numpy(dtype=float)
    mirrored = (values == values.T) | (np.isnan(values) != np.isnan(values.T))
    if not (mirrored.all() or (has_labels and not np.triu(values, 1).any())):
        return
    if not has_labels:
        frame.index = frame.columns
    elif not has_names:
        frame.columns = frame.index.astype(str)
    else:  # Typed twice, or passed through R's make.names, the two sides differ in small ways.
        rows, columns = ([re.sub(r"\W", "", folded(x)) for x in side] for side in frame.axes)
        if rows == columns:
            frame.index = frame.columns.rename(frame.index.name)
