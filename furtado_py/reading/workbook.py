"""Excel and ODS workbooks."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np
lazy from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from furtado_py._inputs.labels import folded
from furtado_py.errors import InputError, quoted
from furtado_py.reading.cells import as_text
from furtado_py.reading.layout import find_layout
from furtado_py.reading.rows import Grid, Row
from furtado_py.reading.source import check_size, parsing

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_END_ROWS = 200
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_workbook(
    data: bytes, name: str, sheet: str | int | None, header: bool | int | None
) -> tuple[Grid, list[str]]:
    """The cells of one sheet, and a phrase that names it."""
    with parsing(name, "an Excel or ODS workbook"):
        if data.startswith(b"PK"):
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
            check_size(sum(member.file_size for member in members), name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        if sheet is None:
            titles = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        else:
            titles = [choose([s.name for s in sheets], sheet, name)]
        contents = {title: book.get_sheet_by_name(title) for title in titles}
        if len(titles) > 1:
            titles = [t for t in titles if _holds_table(contents[t].to_python(nrows=_END_ROWS))]
        title = choose(titles, None, name)
        values = contents[title].to_python()
        corner = contents[title].start or (0, 0)
        merged = contents[title].merged_cell_ranges
        for first, last in _merged_in_ods(data, title) if merged is None else merged:
            _fill_merged(values, np.subtract(first, corner), np.subtract(last, corner))
    return _grid(values, corner[0] + 1, header), [f"sheet {title!r}"]


def choose(titles: list[str], wanted: str | int | None, name: str) -> str:
    """One of a file's tables, by its name or its number from 1; unasked, the only one."""
    if not titles:
        raise InputError(f"{name} holds no table.")
    if wanted is None and len(titles) == 1:
        return titles[0]
    if wanted in titles:
        return str(wanted)
    alike = [title for title in titles if folded(title) == folded(wanted)]
    if isinstance(wanted, str) and len(alike) == 1:
        return alike[0]
    if str(wanted).isdecimal() and 1 <= int(str(wanted)) <= len(titles):
        return titles[int(str(wanted)) - 1]
    cause = "holds several tables" if wanted is None else f"has no table {wanted!r}"
    raise InputError(
        f"{name} {cause}. Set sheet= to one of {quoted(titles, 20)}, "
        "or to its number, counted from 1."
    )


def _merged_in_ods(data: bytes, title: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The first and last cell of each merged range, which calamine gives for Excel only."""
    if b"opendocument.spreadsheet" not in data[:100]:
        return
    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    if b"-spanned=" not in content:
        return

    def number(element: ElementTree.Element, name: str) -> int:
        return int(element.get(f"{_ODS}number-{name}", 1))

    tables = ElementTree.fromstring(content).iter(f"{_ODS}table")
    top = 0
    for row in next(t for t in tables if t.get(f"{_ODS}name") == title).iter(f"{_ODS}table-row"):
        left = 0
        for cell in row:
            height, width = number(cell, "rows-spanned"), number(cell, "columns-spanned")
            if height * width > 1:
                yield (top, left), (top + height - 1, left + width - 1)
            left += number(cell, "columns-repeated")
        top += number(row, "rows-repeated")


def _fill_merged(values: list[list[Any]], first: np.ndarray, last: np.ndarray) -> None:
    """Give each cell of a merged range its value, which only the first holds."""
    (top, left), (bottom, right) = first, last
    if min(top, left) < 0 or top >= len(values) or left >= len(values[top]):
        return
    if right > left and len(values[top]) - values[top].count("") == 1:
        return  # A title or a note stays one cell.
    value = values[top][left]
    for row in values[top : bottom + 1]:
        row[left : right + 1] = [value] * len(row[left : right + 1])


def _holds_table(values: list[list[Any]]) -> bool:
    return sum(len(row) - row.count("") > 1 for row in values) > 1


def _grid(values: list[list[Any]], first_line: int, header: bool | int | None) -> Grid:
    lines = [i for i, row in enumerate(values) if any(str(cell).strip() for cell in row)]
    ends = lines[:_END_ROWS] + lines[_END_ROWS:][-_END_ROWS:]
    if values and abs(len(lines) - len(values[0])) < 10:
        ends = lines  # It may be a triangle, which shows only when all its rows are seen.
    rows = [Row(first_line + i, list(map(as_text, values[i]))) for i in ends]
    layout = find_layout(rows, header)
    first, last = layout.rows[0].line - first_line, layout.rows[-1].line - first_line
    cells = np.array([values[i] for i in lines if first <= i <= last], dtype=object)
    if not layout.triangle and cells.shape[1] > layout.width:  # Columns that both ends lack
        extra, layout.width = cells.shape[1] - layout.width, cells.shape[1]
        layout.names = layout.names and layout.names + [""] * extra
    return Grid(layout, [_column(column) for column in cells.T[: layout.width]])


def _column(cells: np.ndarray) -> np.ndarray:
    """Numbers stay the stored doubles. Dates and logical values become text."""
    kinds = set(map(type, cells))
    if kinds <= {float, int}:
        return cells.astype(float)
    if kinds <= {float, int, str}:
        return cells
    return np.array([c if type(c) in (float, int) else as_text(c) for c in cells], dtype=object)
