"""From the cells of a text file or a sheet to a labelled frame."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from furtado_py._inputs.roles.rows import summary_rows
from furtado_py._inputs.roles.tables import DASHES
from furtado_py._inputs.roles.totals import zero_dashes
from furtado_py.errors import InputError, quoted, warn
from furtado_py.reading.cells import tidy
from furtado_py.reading.columns import DistinctCells, as_whole, decimal_mark, text_columns
from furtado_py.reading.labels import holds_row_labels, label_matrix
from furtado_py.reading.options import ReadOptions
from furtado_py.reading.rows import HEADER_OPTION, DataRegion, Grid, Row, check_length


def columns_of(rows: Sequence[Row], width: int) -> list[np.ndarray]:
    """The cells of rows, by column."""
    for row in rows:
        check_length(row, width)
    return list(np.array([row.cells[:width] for row in rows], dtype=object).T)


def to_frame(grid: Grid, options: ReadOptions) -> tuple[pd.DataFrame, list[str]]:
    """The frame, and phrases that say how it was read."""
    names, cells = _named_columns(grid)
    columns, mark, doubt = _typed(names, cells, grid, options)
    roles = []
    if options.dash != "missing" and (
        zeroed := _dashes_as_zero(names, cells, columns, grid, options)
    ):
        cells = zeroed
        columns, mark, doubt = _typed(names, cells, grid, options)
        roles.append("dashes as zero")
    if options.summary_rows is not False and (rows := _summaries(cells, columns, options)):
        cells = [np.delete(column, list(rows)) for column in cells]
        columns, mark, doubt = _typed(names, cells, grid, options)
        roles.append(f"left out row{'s' * (len(rows) > 1)} {', '.join(list(rows.values())[:10])}")
    if doubt:
        warn(doubt)
    row_labels = options.row_labels
    _warn_of_unmarked_notes(grid.layout)
    if row_labels is None:
        row_labels = holds_row_labels(names, cells[0], columns, grid)
    frame = _assemble(columns, cells, grid, row_labels)
    if row_labels:
        frame.index = pd.Index(frame.pop(frame.columns[0])).rename(names.pop(0) or None)
    frame.columns = pd.Index([name or f"V{j}" for j, name in enumerate(names, 1)])
    label_matrix(frame, has_names=grid.layout.names is not None, has_labels=row_labels)
    return frame, _account(grid.layout, mark) + roles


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
    """Two files were joined, unless each name is a usual answer, as "milk" is beside "no milk"."""
    last = np.flatnonzero(columns[-1] == names[-1])
    again = [row for row in last[:100] if [tidy(str(c[row])) for c in columns] == names]
    pairs = zip(columns, names, strict=True)
    if again and len(names) > 1 and all(np.count_nonzero(c == x) <= len(again) for c, x in pairs):
        raise InputError(f"The names {quoted(names, 3)} come again among the data. {HEADER_OPTION}")


def _dashes_as_zero(
    names: list[str],
    cells: list[np.ndarray],
    columns: list[np.ndarray | DistinctCells],
    grid: Grid,
    options: ReadOptions,
) -> list[np.ndarray] | None:
    """The cells with 0 for each dash among numbers, if the caller or the totals say so."""
    # A column of nothing but dashes was taken for text.
    columns = [np.full(len(cells[0]), np.nan) if _is_all_dashes(c) else c for c in columns]
    numbers = {j: column for j, column in enumerate(columns) if isinstance(column, np.ndarray)}
    numeric = list(numbers)
    marked = [j for j in numeric if cells[j].dtype == object and np.isnan(numbers[j]).any()]
    dashes = {j: mask for j in marked if (mask := pd.Index(cells[j]).isin(DASHES)).any()}
    if not dashes or (grid.layout.triangle and not options.dash):
        return None
    if not options.dash:
        mask = np.column_stack([dashes.get(j, np.zeros(len(cells[j]), bool)) for j in numeric])
        values = np.where(mask, 0, np.column_stack(list(numbers.values())))
        labels = pd.Index(cells[0]), pd.Index(names)[numeric]
        countable = options.counts or not np.nansum(values % 1)
        if not (countable and zero_dashes(values, mask, *labels)):
            if not options.counts:
                return None
            row, j = np.argwhere(mask)[0]
            raise InputError(
                f"Column {names[numeric[j]]!r} has a dash in the row of {quoted([cells[0][row]])}, "
                "and no totals prove that it is zero. Set dash='zero' or dash='missing'."
            )
    return [np.where(dashes[j], "0", c) if j in dashes else c for j, c in enumerate(cells)]


def _is_all_dashes(column: np.ndarray | DistinctCells) -> bool:
    return isinstance(column, DistinctCells) and all(cell in DASHES for cell in column.cells)


def _summaries(
    cells: list[np.ndarray], columns: list[np.ndarray | DistinctCells], options: ReadOptions
) -> dict[int, str]:
    parts = [column[:, None] for column in columns if isinstance(column, np.ndarray)]
    texts = [
        raw for raw, column in zip(cells, columns, strict=True) if isinstance(column, DistinctCells)
    ]
    # Counts that have a row for each cell show their margins only once they are crossed.
    cellwise = len(parts) == 1 < len(texts) and all(raw[-1] for raw in texts)
    if cellwise or not parts:
        return {}
    return summary_rows(parts, texts, options.summary_rows, lambda row: f"{row + 1} of the data")


def _typed(
    names: list[str], cells: list[np.ndarray], grid: Grid, options: ReadOptions
) -> tuple[list[np.ndarray | DistinctCells], str, str]:
    """Each column as numbers, or as a Column when it is text; the decimal mark; a doubt."""
    decimal, counts = options.decimal, options.counts
    unparsed = {
        j: DistinctCells(name or f"V{j + 1}", column)
        for j, (name, column) in enumerate(zip(names, cells, strict=True))
        if column.dtype == object
    }
    for own in unparsed.values() if options.answers or not (decimal or counts) else ():
        own.keep_codes(surely=options.answers)
    evidence = [*unparsed.values(), *grid.samples]
    mark, doubt = (decimal, "") if decimal else decimal_mark(evidence, grid.sep, counts)
    columns: list[np.ndarray | DistinctCells] = []
    for j, column in enumerate(cells):
        numbers = unparsed[j].numbers(mark, bool(decimal)) if j in unparsed else as_whole(column)
        columns.append(unparsed[j] if numbers is None else numbers)
    return columns, mark, doubt


def _assemble(
    columns: list[np.ndarray | DistinctCells], cells: list[np.ndarray], grid: Grid, row_labels: bool
) -> pd.DataFrame:
    texts = {j: column for j, column in enumerate(columns) if isinstance(column, DistinctCells)}
    na_among_numbers = any("NA" in column.cells for column in texts.values()) and any(
        "NA" in raw if raw.dtype == object else np.isnan(raw).any()
        for j, raw in enumerate(cells)
        if j not in texts
    )
    labels = texts.get(0) if row_labels else None
    converted = text_columns(list(texts.values()), grid.quotes_text, na_among_numbers, labels)
    arrays = dict(enumerate(columns)) | dict(zip(texts, converted, strict=True))
    return pd.DataFrame(arrays, copy=False)


def _warn_of_unmarked_notes(layout: DataRegion) -> None:
    """Of the lines left out, those that had the place and the length of a row of data."""
    for row in layout.left_out:
        if row.line > layout.rows[0].line and row.fits(layout.width) and not row.is_remark():
            warn(f"Line {row.line} ({_excerpt(row)!r}) was taken for a note, and left out.")


def _account(layout: DataRegion, decimal: str) -> list[str]:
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
