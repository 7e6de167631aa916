"""Delimited text. Its two ends give the layout, and pandas parses the bulk of a large file."""

import re

from furtado_py.reading.bulk import TextStream, bulk_columns
from furtado_py.reading.cells import QUOTED_NA
from furtado_py.reading.decoding import as_utf8
from furtado_py.reading.layout import find_layout
from furtado_py.reading.options import ReadOptions
from furtado_py.reading.records import SEPARATORS, filled_rows, find_separator
from furtado_py.reading.rows import DataRegion, Grid, Row, columns_of

END_BYTES = 2**14
END_LINES = 30
"""Each end of a large file is this many bytes and then this many lines long."""

_EXCEL_HINT = re.compile(rb'"?sep=(.)"?[,;\t]*$', re.MULTILINE)


def read_delimited(data: bytes, options: ReadOptions) -> tuple[Grid, list[str]]:
    """The cells of a text file, and phrases that say how it was read."""
    sep, header = options.sep, options.header
    data, encoding = as_utf8(data, options.encoding)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b'"' in data:
        data = data.replace(b'"NA"', f'"{QUOTED_NA}"'.encode())
    if hint := _EXCEL_HINT.match(data):
        sep, data = sep or hint.group(1).decode(), data[hint.end() :]
    head_end, tail_start = _ends(data)
    head = data[:head_end].decode()
    sep = sep or find_separator(head)
    escaped = re.escape(sep)
    all_quoted = rf'"[^"\n]*"(?:{escaped}"[^"\n]*")+'
    with_number = rf"(?:.*{escaped})?-?[\d.]+(?:{escaped}|\n)"
    if header is None and re.match(rf"{all_quoted}\n{with_number}", head):
        header = True  # R puts names in quotes, and never numbers.
    rows = filled_rows(head, sep, whole=head_end == len(data))
    tail_line = TextStream(data, 0).occurrences("\n") - data.count(b"\n", tail_start) + 1
    layout = find_layout(rows + filled_rows(data[tail_start:].decode(), sep, tail_line), header)
    # The rows of a triangle grow, and a long preamble may fill the head.
    irregular = len({len(row.cells) for row in rows[-END_LINES:]}) > END_LINES // 2
    if head_end < tail_start and (irregular or layout.rows[0].line >= tail_line or _tapers(rows)):
        layout, head_end = find_layout(filled_rows(data.decode(), sep), header), tail_start
    if head_end < tail_start:
        body = _body(data, layout, tail_start, tail_line)
        columns, samples = bulk_columns(body, layout, sep, options)
    else:
        columns, samples = columns_of(layout.rows, layout.width), []
    quotes_text = bool(re.search(f"^{all_quoted}$", head, re.MULTILINE))
    phrases = [SEPARATORS.get(sep, f"separator {sep!r}"), encoding]
    return Grid(layout, columns, sep, quotes_text, samples), phrases


def _ends(data: bytes) -> tuple[int, int]:
    """Where the head ends and the tail starts, outside quotes. A small file is all head."""
    head_end, tail_start = END_BYTES, max(0, len(data) - END_BYTES)
    for _ in range(END_LINES):
        head_end = data.find(b"\n", head_end) + 1 or len(data)
        tail_start = data.rfind(b"\n", 0, max(0, tail_start - 1)) + 1
    for _ in range(END_LINES):
        if data.count(b'"', 0, head_end) % 2:
            head_end = data.find(b"\n", head_end) + 1 or len(data)
        if data.count(b'"', tail_start) % 2:
            tail_start = data.rfind(b"\n", 0, max(0, tail_start - 1)) + 1
    return (head_end, tail_start) if head_end < tail_start else (len(data), len(data))


def _tapers(rows: list[Row]) -> bool:
    """Whether each of the last rows fills one cell more than the row above."""
    return len(rows) > 2 and rows[-3].reach + 2 == rows[-2].reach + 1 == rows[-1].reach


def _body(data: bytes, layout: DataRegion, tail_start: int, tail_line: int) -> TextStream:
    """The lines from the first row of data to the last."""
    notes = [row.line for row in layout.left_out if row.line > layout.rows[-1].line]
    end = _skip_lines(data, tail_start, notes[0] - tail_line) if notes else len(data)
    while data[end - 2 : end] == b"\n\n":
        end -= 1
    return TextStream(data[:end], _skip_lines(data, 0, layout.rows[0].line - 1))


def _skip_lines(data: bytes, offset: int, count: int) -> int:
    for _ in range(count):
        offset = data.index(b"\n", offset) + 1
    return offset
