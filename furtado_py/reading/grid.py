"""From the cells of a text file or a sheet to a labelled frame."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._inputs.labels import folded
from furtado_py._inputs.roles.hints import names_labels
from furtado_py._inputs.roles.rows import summary_rows
from furtado_py._inputs.roles.totals import DASHES, zero_dashes
from furtado_py.errors import InputError, first_few, quoted, warn
from furtado_py.reading.cells import is_number, tidy
from furtado_py.reading.columns import TypedColumns
from furtado_py.reading.options import ReadOptions
from furtado_py.reading.rows import HEADER_OPTION, DataRegion, Grid, Row


def to_frame(grid: Grid, options: ReadOptions) -> tuple[pd.DataFrame, list[str]]:
    """The frame, and phrases that say how it was read."""
    names, cells = _named_columns(grid)
    table, roles = TypedColumns(names, cells, options, grid.sep, grid.samples), []
    if zeroed := _dashes_as_zero(table, grid.layout.triangle):
        table = replace(table, cells=zeroed)
        roles.append("dashes as zero")
    if rows := _summaries(table, has_header=grid.layout.names is not None):
        table = replace(table, cells=[np.delete(column, list(rows)) for column in table.cells])
        roles.append(f"left out {'rows' if len(rows) > 1 else 'row'} {first_few([*rows.values()])}")
    if table.doubt:
        warn(table.doubt)
    _warn_of_unmarked_notes(grid.layout)
    row_labels = options.row_labels
    if row_labels is None:
        row_labels = _holds_row_labels(table, grid)
    frame = table.frame(row_labels, grid.quotes_text)
    if row_labels:
        frame.index = pd.Index(frame.pop(frame.columns[0])).rename(names[0] or None)
        names = names[1:]
    frame.columns = pd.Index([name or f"V{j}" for j, name in enumerate(names, 1)])
    _label_matrix(frame, has_names=grid.layout.names is not None, has_labels=row_labels)
    return frame, _account(grid.layout, table.mark) + roles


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
        _refuse_repeated_names(names, columns)
    return names, columns


def _refuse_repeated_names(names: list[str], columns: list[np.ndarray]) -> None:
    """The header comes again where two files were joined. But "milk" may be a name and a level."""
    last = np.flatnonzero(columns[-1] == names[-1])
    again = [row for row in last[:100] if [tidy(str(c[row])) for c in columns] == names]
    pairs = zip(columns, names, strict=True)
    if again and len(names) > 1 and all(np.count_nonzero(c == x) <= len(again) for c, x in pairs):
        raise InputError(f"The names {quoted(names, 3)} come again among the data. {HEADER_OPTION}")


def _dashes_as_zero(table: TypedColumns, triangle: bool) -> list[np.ndarray] | None:
    """The cells with 0 for each dash among numbers, if the caller or the totals say so."""
    cells, options = table.cells, table.options
    if options.dash == "missing" or (triangle and not options.dash):
        return None
    numbers = table.numbers | {
        j: np.full(len(cells[j]), np.nan)  # A column of nothing but dashes was taken for text.
        for j, column in table.texts.items()
        if all(cell in DASHES for cell in column.cells)
    }
    numeric = sorted(numbers)
    dashes = {j: mask for j in numeric if (mask := _dashes(cells[j], numbers[j])).any()}
    if not dashes:
        return None
    if not options.dash:
        mask = np.column_stack([dashes.get(j, np.zeros(len(cells[j]), bool)) for j in numeric])
        values = np.where(mask, 0, np.column_stack([numbers[j] for j in numeric]))
        rows, columns = pd.Index(cells[0]), pd.Index(table.names)[numeric]
        countable = options.counts or not np.nansum(values % 1)
        if not (countable and zero_dashes(values, mask, rows, columns)):
            if not options.counts:
                return None
            row, j = np.argwhere(mask)[0].tolist()
            raise InputError(
                f"Column {columns[j]!r} has a dash in the row of {quoted([cells[0][row]])}, "
                "and no totals prove that it is zero. Set dash='zero' or dash='missing'."
            )
    return [np.where(dashes[j], "0", c) if j in dashes else c for j, c in enumerate(cells)]


def _dashes(cells: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Where a dash stands among the missing values. A sheet or a large file may pad it."""
    mask = np.isnan(numbers) & (cells.dtype == object)
    mask[mask] = [str(cell).strip() in DASHES for cell in cells[mask]]
    return mask


def _summaries(table: TypedColumns, has_header: bool) -> dict[int, str]:
    """The rows of totals and other statistics, each with its description."""
    parts = [column[:, None] for column in table.numbers.values()]
    texts, choice = [table.cells[j] for j in table.texts], table.options.summary_rows
    # Counts that have a row for each cell show their margins only once they are crossed.
    cellwise = len(parts) == 1 < len(texts) and all(column[-1] for column in texts)
    if choice is False or cellwise or not parts:
        return {}
    return summary_rows(parts, texts, choice, lambda row: f"{row + 1} of the data", has_header)


def _holds_row_labels(table: TypedColumns, grid: Grid) -> bool:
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


def _label_matrix(frame: pd.DataFrame, has_names: bool, has_labels: bool) -> None:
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


def _warn_of_unmarked_notes(layout: DataRegion) -> None:
    """Warn of each line left out that had the place and the length of a row of data."""
    for row in layout.left_out:
        if row.line > layout.rows[0].line and row.fits(layout.width) and not row.is_remark():
            warn(f"Line {row.line} ({_excerpt(row)!r}) was taken for a note, and left out.")


def _account(layout: DataRegion, decimal: str) -> list[str]:
    facts = {
        "decimal comma": decimal == ",",
        "no header": layout.names is None,
        "lower triangle": layout.triangle,
    }
    phrases = [phrase for phrase, holds in facts.items() if holds]
    if lines := [f"{row.line} ({_excerpt(row)!r})" for row in layout.left_out]:
        phrases.append(f"left out {'lines' if lines[1:] else 'line'} {first_few(lines, 3)}")
    return phrases


def _excerpt(row: Row) -> str:
    text = tidy(" ".join(row.filled))
    return text if len(text) <= 24 else f"{text[:21]}..."
