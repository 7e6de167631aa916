"""From the cells of a text file or a sheet to a labelled frame."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from furtado_py.errors import InputError, quoted, warn
from furtado_py.reading.cells import tidy
from furtado_py.reading.columns import Column, as_whole, decimal_mark, text_columns
from furtado_py.reading.labels import count_summary_rows, holds_row_labels, label_matrix
from furtado_py.reading.rows import HEADER_OPTION, Placement, Row, check_length


@dataclass
class Grid:
    """The data's columns, each as cells or as numbers that are parsed already.

    ``samples`` are cells of the parsed columns, which still show the decimal mark.
    """

    layout: Placement
    columns: list[np.ndarray]
    sep: str | None = None
    quotes_text: bool = False
    samples: Sequence[Column] = field(default=())


def columns_of(rows: Sequence[Row], width: int) -> list[np.ndarray]:
    """The cells of rows, by column."""
    for row in rows:
        check_length(row, width)
    return list(np.array([row.cells[:width] for row in rows], dtype=object).T)


def to_frame(
    grid: Grid, decimal: str | None, row_labels: bool | None, counts: bool, summary_rows: bool
) -> tuple[pd.DataFrame, list[str]]:
    """The frame, and phrases that say how it was read."""
    names, cells = _named_columns(grid)
    columns, mark, doubt = _typed(names, cells, grid, decimal, counts)
    if summary_rows and (summaries := count_summary_rows(cells, columns)):
        cells = [column[:-summaries] for column in cells]
        columns, mark, doubt = _typed(names, cells, grid, decimal, counts)
    if doubt:
        warn(doubt)
    _warn_of_unmarked_notes(grid.layout)
    if row_labels is None:
        row_labels = holds_row_labels(names, cells[0], columns, grid)
    frame = _assemble(columns, cells, grid, row_labels)
    index = pd.Index(frame.pop(0), name=names.pop(0) or None) if row_labels else frame.index
    frame.index = index.rename(None) if index.name == 0 else index
    frame.columns = pd.Index([name or f"V{j}" for j, name in enumerate(names, 1)])
    label_matrix(frame, has_names=grid.layout.names is not None, has_labels=row_labels)
    return frame, _account(grid.layout, mark)


def _named_columns(grid: Grid) -> tuple[list[str], list[np.ndarray]]:
    """Without the columns that have neither a name nor a value."""
    names = grid.layout.names or [""] * grid.layout.width
    kept = [
        (name, cells)
        for name, cells in zip(names, grid.columns, strict=True)
        if name or cells.dtype != object or any(str(cell).strip() for cell in cells)
    ]
    names, columns = [name for name, _ in kept], [cells for _, cells in kept]
    if grid.layout.names and all(cells.dtype == object for cells in columns):
        again = np.flatnonzero(columns[-1] == names[-1])
        if len(names) > 1 and any([tidy(str(c[i])) for c in columns] == names for i in again):
            raise InputError(
                f"The names {quoted(names, 3)} come again among the data. {HEADER_OPTION}"
            )
    return names, columns


def _typed(
    names: list[str], cells: list[np.ndarray], grid: Grid, decimal: str | None, counts: bool
) -> tuple[list[np.ndarray | Column], str, str]:
    """Each column as numbers, or as a Column when it is text; the decimal mark; a doubt."""
    unparsed = {
        j: Column(name or f"V{j + 1}", column)
        for j, (name, column) in enumerate(zip(names, cells, strict=True))
        if column.dtype == object
    }
    evidence = [*unparsed.values(), *grid.samples]
    mark, doubt = (decimal, "") if decimal else decimal_mark(evidence, grid.sep, counts)
    columns: list[np.ndarray | Column] = []
    for j, column in enumerate(cells):
        numbers = unparsed[j].numbers(mark, bool(decimal)) if j in unparsed else as_whole(column)
        columns.append(unparsed[j] if numbers is None else numbers)
    return columns, mark, doubt


def _assemble(
    columns: list[np.ndarray | Column], cells: list[np.ndarray], grid: Grid, row_labels: bool
) -> pd.DataFrame:
    texts = {j: column for j, column in enumerate(columns) if isinstance(column, Column)}
    na_among_numbers = any("NA" in column.cells for column in texts.values()) and any(
        "NA" in raw if raw.dtype == object else np.isnan(raw).any()
        for j, raw in enumerate(cells)
        if j not in texts
    )
    labels = texts.get(0) if row_labels else None
    converted = text_columns(list(texts.values()), grid.quotes_text, na_among_numbers, labels)
    arrays = dict(enumerate(columns)) | dict(zip(texts, converted, strict=True))
    return pd.DataFrame(arrays, copy=False)


def _warn_of_unmarked_notes(layout: Placement) -> None:
    """Of the lines left out, those that had the place and the length of a row of data."""
    for row in layout.left_out:
        if row.line > layout.rows[0].line and row.fits(layout.width) and not row.is_remark():
            warn(f"Line {row.line} ({_excerpt(row)!r}) was taken for a note, and left out.")


def _account(layout: Placement, decimal: str) -> list[str]:
    phrases = ["decimal comma"] * (decimal == ",")
    phrases += ["no header"] * (layout.names is None)
    phrases += ["lower triangle"] * layout.triangle
    if layout.left_out:
        shown = [f"{row.line} ({_excerpt(row)!r})" for row in layout.left_out[:3]]
        more = f" and {len(layout.left_out) - 3} more" if len(layout.left_out) > 3 else ""
        phrases.append(f"left out line{'s' * (len(shown) > 1)} {', '.join(shown)}{more}")
    return phrases


def _excerpt(row: Row) -> str:
    text = tidy(" ".join(row.filled))
    return text if len(text) <= 24 else f"{text[:21]}..."
