"""Whether a file's first column labels its rows."""

import re

import numpy as np
import pandas as pd

from furtado_py._inputs.labels import folded
from furtado_py._inputs.roles.hints import names_labels
from furtado_py.errors import InputError, quoted
from furtado_py.reading.cells import is_number
from furtado_py.reading.columns import TypedColumns
from furtado_py.reading.rows import HEADER_OPTION, Grid


def holds_row_labels(table: TypedColumns, grid: Grid) -> bool:
    """Whether the first column labels the rows."""
    first, width = table.cells[0], len(table.cells)
    if grid.layout.triangle:
        return width > len(first)
    unnamed = grid.layout.names is not None and not table.names[0]
    has_other_text = any(j > 0 for j in table.texts)
    if width == 1 or (has_other_text and not unnamed):
        return False
    if 0 in table.texts:
        cells = table.texts[0].cells
        # Numbers with one mistyped among them must not pass for labels.
        numbers = sum(not isinstance(cell, str) or is_number(cell) for cell in cells[:1000])
        are_words = 2 * numbers < len(cells[:1000])
        labels = len(cells) == len(first) and "" not in cells and (unnamed or are_words)
    else:
        column = table.numbers[0]
        if unnamed:
            labels = column.dtype.kind == "i" or not grid.layout.short_header
        else:
            all_whole = all(numbers.dtype.kind == "i" for numbers in table.numbers.values())
            labels = all_whole and names_labels(table.names[0])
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
