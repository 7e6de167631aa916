"""The rows of a large text file, parsed by pandas and checked for what it passes in silence."""

import io
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._inputs.roles.totals import DASHES
from furtado_py.errors import InputError
from furtado_py.reading.cells import MISSING_AMONG_NUMBERS, OTHER_MARK, SPACES
from furtado_py.reading.columns import EXACT_DIGITS, DistinctCells, decimal_mark
from furtado_py.reading.options import ReadOptions
from furtado_py.reading.records import records
from furtado_py.reading.rows import DataRegion, check_length, columns_of

_BLOCK_BYTES = 2**18
_SAMPLED_CELLS = 20_000


class TextStream(NamedTuple):
    """UTF-8 text from an offset on, which is never copied."""

    data: bytes
    start: int

    def stream(self) -> io.BytesIO:
        stream = io.BytesIO(self.data)
        stream.seek(self.start)
        return stream

    def blocks(self, overlap: int = 0) -> Iterator[np.ndarray]:
        text = np.frombuffer(self.data, np.uint8)
        for at in range(self.start, len(text), _BLOCK_BYTES):
            yield text[at : at + _BLOCK_BYTES + overlap]

    def occurrences(self, character: str) -> int:
        return sum(int(np.count_nonzero(block == ord(character))) for block in self.blocks())


def bulk_columns(
    body: TextStream, layout: DataRegion, sep: str, options: ReadOptions
) -> tuple[list[np.ndarray], list[DistinctCells]]:
    """The columns, as numbers where they are plainly so, and samples of those columns.

    ``layout`` holds the rows of the file's two ends.
    """
    width, first_line, answers = layout.width, layout.rows[0].line, options.answers
    sampled = layout.rows[: max(8, _SAMPLED_CELLS // width)]
    names = layout.names or [f"V{j + 1}" for j in range(width)]
    samples = [
        DistinctCells(names[j], c, options) for j, c in enumerate(columns_of(sampled, width))
    ]
    mark = options.decimal or _shown_mark(samples, sep)
    # pandas parses the columns of plain numbers, each with its own marks for a missing value.
    plain = {
        j: ["", "NA", *MISSING_AMONG_NUMBERS.intersection(sample.cells)]
        for j, sample in enumerate(samples)
        if _is_plain(sample, mark) and not (answers and mark and mark in sample.lines)
    }
    try:
        columns = _parse(body, sep, width, plain, mark)
        regular = _is_regular(columns, body, sep)
        filled = None if regular else _check_records(body, sep, width, first_line)
    except pd.errors.ParserError, pd.errors.ParserWarning:
        filled = _check_records(body, sep, width, first_line)  # Only spare separators pass.
        columns = _parse(body, sep, width, plain, mark, list(range(width)))
    if filled is not None and len(filled) != len(columns[0]):
        raise InputError("The file's quotes do not pair up: its rows cannot be told apart.")

    # Those that turn out to hold text, or codes such as 007, are read again as text.
    suspect = {j for j in plain if columns[j].dtype.kind not in "if"}
    whole = [j for j in plain if j not in suspect and not (mark and mark in samples[j].lines)]
    if whole and (_has_leading_zero(body, sep) or (answers and b"+" in body.data)):
        suspect.update(whole)
    suspect.update(j for j in whole if np.fmax.reduce(columns[j]) >= 10**EXACT_DIGITS)
    if suspect:
        again = sorted(suspect)
        for j, cells in zip(again, _parse(body, sep, width, {}, mark, again), strict=True):
            columns[j] = cells
    if filled is not None:
        columns = [column[filled] for column in columns]
    return columns, [samples[j] for j in plain if j not in suspect]


def _shown_mark(samples: list[DistinctCells], sep: str) -> str | None:
    """The decimal mark that the samples show, or None when they leave it open."""
    try:
        mark, _ = decimal_mark(samples, sep)
    except InputError:
        return None
    return mark if any(mark in s.marks and mark in s.lines for s in samples) else None


def _is_plain(sample: DistinctCells, mark: str | None) -> bool:
    """Whether it holds numbers that pandas can parse."""
    foreign = (OTHER_MARK[mark] if mark else ".,") + SPACES + "−"
    if not set(DASHES).isdisjoint(sample.cells):  # They may stand for zero.
        return False
    return bool(sample.marks) and not any(character in sample.lines for character in foreign)


def _parse(
    body: TextStream,
    sep: str,
    width: int,
    numeric: dict[int, list[str]],
    mark: str | None,
    wanted: list[int] | None = None,
) -> list[np.ndarray]:
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        warnings.simplefilter("error", pd.errors.ParserWarning)
        frame = pd.read_csv(
            body.stream(),
            sep=r"\s+" if sep == " " else sep,
            decimal=mark or "\1",  # While the mark is open, a cell that has one stays text.
            names=range(width),
            usecols=wanted,
            index_col=False,
            dtype=dict.fromkeys(set(range(width)) - set(numeric), object),
            na_values=numeric,  # type: ignore[arg-type]
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    return [column.to_numpy() for _, column in frame.items()]


def _is_regular(columns: list[np.ndarray], body: TextStream, sep: str) -> bool:
    """Whether each line surely gave one full row: pandas pads short and empty rows in silence."""
    if len(columns[0]) != body.occurrences("\n") + (not body.data.endswith(b"\n")):
        return False
    maybe_short = maybe_empty = np.flatnonzero(_is_blank(columns[-1]))
    for cells in columns[:-1]:
        maybe_empty = maybe_empty[_is_blank(cells[maybe_empty])]
    if not maybe_short.size or maybe_empty.size or sep == " ":
        return not maybe_short.size
    texts = [cells for cells in columns if cells.dtype == object] if b'"' in body.data else []
    quoted = sum("".join(map(str, cells)).count(sep) for cells in texts)
    return body.occurrences(sep) - quoted == len(columns[0]) * (len(columns) - 1)


def _is_blank(cells: np.ndarray) -> np.ndarray:
    return (cells == "") | (cells != cells) if cells.dtype == object else np.isnan(cells)


def _check_records(body: TextStream, sep: str, width: int, first_line: int) -> np.ndarray:
    """Refuse a row of the wrong length, and tell which records hold something."""
    filled = []
    for row in records(io.TextIOWrapper(body.stream(), "utf-8", newline="\n"), sep, first_line):
        filled.append(any(row.cells))
        if filled[-1] and len(row.cells) != width:
            check_length(row, width)
    return np.array(filled)


def _has_leading_zero(body: TextStream, sep: str) -> bool:
    """Whether some field starts as 007 does."""
    starts = np.zeros(256, dtype=bool)
    starts[list(f'{sep}\n" '.encode())] = True
    for block in body.blocks(overlap=2):
        zeros = np.flatnonzero((block[1:-1] == ord("0")) & (block[2:] - ord("0") < 10))
        if starts[block[zeros]].any():
            return True
    return False
