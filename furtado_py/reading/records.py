"""Text as rows of fields, and the separator that splits it best."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from furtado_py.errors import InputError
from furtado_py.reading.cells import is_number
from furtado_py.reading.rows import Row

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
"""The order settles ties: 2,3;1,7 has as many commas in each line as it has semicolons."""

_SNIFFED_CHARACTERS = 2**14
_R_POSITION = re.compile(r"\[\d*,\d*\]")
_UNSPLIT = re.compile(r'\d[ ;\t|]+[-+]?\d|\t|"')


def records(lines: Iterable[str], sep: str, first_line: int = 1) -> Iterator[Row]:
    """Every record, the empty ones too. A record is a line, unless quotes hold a line break."""
    consumed: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            consumed.append(line.expandtabs(1).strip() + "\n" if sep == " " else line)
            yield consumed[-1]

    line = first_line
    try:
        for cells in csv.reader(remembered(), delimiter=sep, skipinitialspace=True):
            if len(consumed) > 1:  # A stray quote would swallow the rows below it.
                next(csv.reader(consumed, delimiter=sep, skipinitialspace=True, strict=True))
            yield Row(line, [cell.strip() for cell in cells])
            line += len(consumed)
            consumed.clear()
    except csv.Error as error:
        cause = "a quote that is not closed" if '"' in "".join(consumed) else "an overlong field"
        raise InputError(f"Line {line} has {cause}: {consumed[0][:60].rstrip()!r}.") from error


def filled_rows(text: str, sep: str, first_line: int = 1, whole: bool = False) -> list[Row]:
    """The records that hold something. ``whole`` tells that the text is all of the file."""
    rows = [row for row in records(io.StringIO(text), sep, first_line) if any(row.cells)]
    return _join_labels(rows) if whole and sep == " " else rows


def _join_labels(rows: list[Row]) -> list[Row]:
    """R's console prints São Luís without quotes. Labels of unequal length show where they end."""
    words = [next((j for j, c in enumerate(row.cells) if is_number(c)), 0) for row in rows]
    labelled = [(row, k) for row, k in zip(rows, words, strict=True) if k and not row.is_remark()]
    lengths = {len(row.cells) - k for row, k in labelled}
    if len(lengths) != 1 or len({k for _, k in labelled}) == 1:
        return rows
    if not all(is_number(cell) for row, k in labelled for cell in row.cells[k:]):
        return rows
    joined = {row.line: [" ".join(row.cells[:k]), *row.cells[k:]] for row, k in labelled}
    return [Row(row.line, joined.get(row.line, row.cells)) for row in rows]


def find_separator(text: str) -> str:
    """The separator that gives the first lines the most regular fields."""
    lines = [line for line in text.split("\n", 500)[:500] if line.strip()]
    lines = lines[: max(8, _SNIFFED_CHARACTERS // max(map(len, lines), default=1))]
    scores = {sep: _regularity(lines, sep) for sep in SEPARATORS if any(sep in x for x in lines)}
    best = max(scores, key=scores.__getitem__, default=",")
    return best if scores.get(best) else ","


def _regularity(lines: list[str], sep: str) -> float:
    """The number of lines that are of the usual length, or one longer than the last (a triangle).

    A line counts less when its fields look as if another separator should have split them.
    """
    rows = []
    for line in lines:
        try:
            rows.append(next(records([line], sep)).cells)
        except InputError:
            rows.append([])
    usual = Counter(len(row) for row in reversed(rows) if len(row) > 1).most_common(1)
    if not usual or 3 * sum(len(row) > 1 for row in rows) < len(rows):
        return 0
    score = 0.0
    for before, row in zip([[], *rows], rows, strict=False):
        if len(row) > 1 and len(row) in (usual[0][0], len(before) + 1):
            score += 0.4 if any(_is_unsplit(cell, sep) for cell in row[:50]) else 1
    # Spaces also split whatever tabs do, and the titles besides.
    return score * (0.7 if sep == " " and any("\t" in line for line in lines) else 1)


def _is_unsplit(cell: str, sep: str) -> bool:
    if is_number(cell) or _R_POSITION.fullmatch(cell):
        return False
    return bool(_UNSPLIT.search(cell)) or (sep == " " and ("," in cell or ";" in cell))
