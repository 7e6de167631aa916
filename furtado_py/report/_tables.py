"""The tables of a fit as a workbook, CSV, LaTeX or Markdown."""

import csv
import io
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import pandas as pd
lazy import xlsxwriter
lazy from xlsxwriter.format import Format
lazy from xlsxwriter.worksheet import Worksheet

from furtado_py._display.summary import PVALUE, Section, Summary
from furtado_py._inputs.kinds import FilePath
from furtado_py.analysis.protocol import Fit
from furtado_py.errors import InputError
from furtado_py.r._results import RList
from furtado_py.report._extras import summaries_of
from furtado_py.report._files import check_destination, replacing
from furtado_py.report._from_r import as_fit
from furtado_py.report._grid import Cell, head_of, rows_of
from furtado_py.report._markup import is_number, template

TABLE_SUFFIXES = (".xlsx", ".csv", ".tex", ".md")
_SHEET_ROWS, _SHEET_COLUMNS, _SHEET_NAME = 1_048_576, 16_384, 31


def write_tables(
    fit: Fit | RList,
    path: FilePath,
    *,
    lang: str = "en",
    extras: object = (),
    source: FilePath | None = None,
) -> None:
    """Write the tables of ``fit.summary()`` in the format that the path's ending names.

    ``.xlsx`` (a sheet for each table) and ``.csv`` (one table under another) hold every row at
    full precision. ``.tex`` (a document that compiles) and ``.md`` hold the tables as printed.
    Portuguese CSV has semicolons and decimal commas, as R's ``write.csv2``.

    Parameters
    ----------
    fit : the result of a labelled analysis, or of such an analysis in ``r``
    path : path
        Written whole or not at all.
    lang : {"en", "pt"}
    extras, source
        As in :func:`write_report`.

    Examples
    --------
    >>> import furtado_py as fp, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "streaming.md")
    ...     fp.write_tables(fp.correspondence(fp.datasets.streaming()), path)
    ...     print(path.read_text("utf-8").splitlines()[0])
    # Correspondence analysis
    """
    target = check_destination(path, source, TABLE_SUFFIXES)
    summaries = summaries_of(as_fit(fit), extras, lang)
    suffix = target.suffix.lower()
    with replacing(target) as file:
        if suffix == ".xlsx":
            _write_workbook(summaries, file)
        elif suffix == ".csv":
            _write_csv(summaries, file, decimal="," if lang == "pt" else ".")
        else:
            template(f"tables{suffix}").stream(summaries=summaries).dump(file, "utf-8", "replace")


def _write_csv(summaries: Sequence[Summary], file: BinaryIO, decimal: str) -> None:
    def field(value: Cell) -> str:
        if isinstance(value, str):
            # A spreadsheet runs text that starts like a formula, unless an apostrophe leads it.
            formula = value.lstrip().startswith(("=", "+", "-", "@")) and not is_number(value)
            return f"'{value}" if formula else value
        return "" if pd.isna(value) else str(value).replace(".", decimal)

    def rows() -> Iterator[Sequence[Cell]]:
        for summary in summaries:
            yield from ([line] for line in (summary.title, *summary.notes))
            for section in summary.sections:
                yield from ([], [section.title], *head_of(section.table))
                yield from rows_of(section.table)
                if section.note:
                    yield [section.note]
            yield []

    # Excel reads UTF-8 only behind a byte order mark.
    text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
    csv.writer(text, delimiter=";" if decimal == "," else ",").writerows(
        map(field, row) for row in rows()
    )
    text.detach()


def _write_workbook(summaries: Sequence[Summary], file: BinaryIO) -> None:
    for section in (section for summary in summaries for section in summary.sections):
        rows, columns = section.table.shape
        if rows + 10 > _SHEET_ROWS or columns + 10 > _SHEET_COLUMNS:
            raise InputError(
                f"The table {section.title!r} is {rows:,} × {columns:,}, more than a sheet of "
                "Excel holds. Write .csv instead."
            )
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"constant_memory": True, "use_zip64": True}) as book:
        bold = book.add_format({"bold": True})
        cover = _add_sheet(book, summaries[0].title)
        row = itertools.count()
        for summary in summaries:
            _write_cell(cover, next(row), 0, summary.title, bold)
            for note in (*summary.notes, ""):
                _write_cell(cover, next(row), 0, note, None)
            for section in summary.sections:
                _write_sheet(book, section, bold)
    file.write(packed.getbuffer())


def _write_sheet(book: xlsxwriter.Workbook, section: Section, bold: Format) -> None:
    table, sheet = section.table, _add_sheet(book, section.title)
    head, stubs = head_of(table), table.index.nlevels
    numbers = [book.add_format({"num_format": _number_format(spec)}) for spec in section.specs]
    over_numbers = book.add_format({"bold": True, "bottom": 1, "align": "right"})
    over_stubs = book.add_format({"bold": True, "bottom": 1})
    for j, column in enumerate(zip(*head, *rows_of(table.iloc[:100]), strict=True)):
        longest = max(len(cell) for cell in column if isinstance(cell, str))
        sheet.set_column(j, j, min(max(longest + 2, 13), 60))
    sheet.freeze_panes(1 + len(head), stubs)
    _write_cell(sheet, 0, 0, section.title, bold)
    for i, cells in enumerate(head, 1):
        for j, cell in enumerate(cells):
            _write_cell(sheet, i, j, cell, over_stubs if j < stubs else over_numbers)
    styles = [None] * stubs + numbers
    for i, values in enumerate(rows_of(table), 1 + len(head)):
        for j, value in enumerate(values):
            _write_cell(sheet, i, j, value, styles[j])
    _write_cell(sheet, len(head) + len(table) + 2, 0, section.note, None)


def _write_cell(sheet: Worksheet, row: int, column: int, value: Cell, style: Format | None) -> None:
    if not isinstance(value, str):
        if pd.isna(value):
            return
        if math.isfinite(value):
            sheet.write_number(row, column, float(value), style)
            return
    text = str(value)
    if text.startswith("<r>") and text.endswith("</r>"):
        # xlsxwriter would take this for its own rich-text XML, and store it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    elif text:
        sheet.write_string(row, column, text, style)


def _number_format(spec: str) -> str:
    if spec == PVALUE:
        return "[<0.0001]0.00E+00;0.000000"
    fixed = re.fullmatch(r",?\.(\d+)([f%])", spec)
    if not fixed:
        return "General"
    return f"0.{'0' * int(fixed[1])}".rstrip(".") + fixed[2].strip("f")


def _add_sheet(book: xlsxwriter.Workbook, title: str) -> Worksheet:
    """A sheet named after the title, within Excel's rules."""
    stem = " ".join(re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", title).split()) or "1"
    taken = {sheet.name.lower() for sheet in book.worksheets()} | {"history"}
    endings = itertools.chain([""], (f" ({k})" for k in itertools.count(2)))
    names = (stem[: _SHEET_NAME - len(ending)].rstrip() + ending for ending in endings)
    return book.add_worksheet(next(name for name in names if name.lower() not in taken))
