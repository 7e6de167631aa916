"""Finding R's printed blocks in pasted text, among prompts, code and prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from furtado_py.crosscheck.printouts.pages import numbered_lines
from furtado_py.crosscheck.printouts.tables import PrintedTable, is_cell, is_number, is_whole

_OUTPUT_MARK = re.compile(r"^\s*(##|#>) ?")
_CODE = re.compile(r"^\s*(>|\+ |#)|<-|^\s*[\w.:]+\(.*[,(]\s*$")
_VECTOR_START, _MATRIX_START = re.compile(r"\[\d+\]"), re.compile(r"\[\d+,\]")
_PATH = re.compile(r"[\w.]*(\$[\w. ]+)*")
_WRAPPED = re.compile(r"(?:print|round|signif|head)\((.*?)(,[^()]*)?\)")
_STANDARDIZED = re.compile(r"padroniz|standardi[sz]|estandariz", re.IGNORECASE)
_GARBLED = re.compile(r"(?<= )(?=\S{8}(?!\S))(\d(?:\.\d+)?e-0[4-6])0+(?!\S)")
_FRAME_SUMMARY = re.compile(r"(Min\.|Qu\.|Median|Mean|Max\.|NA's) *:|: +\d+ *$")
_SPACED_BOUND = re.compile(r"(?<= <) (?=\d)")
_STARS = re.compile(r" (\*+|\.) *$")
_CELL = r"(<? ?[-+\d.,e]*\d|NaN|NA)"
STATEMENTS = {
    "Total:": rf"^\s*Total: +{_CELL}(?: +{_CELL})?\s*$",
    "chi square of independence": rf"variables is equal to {_CELL} \(p-value = +{_CELL}",
    "categories of the table": rf"row variable has +{_CELL} +categories; .* has +{_CELL} +categ",
    "X-squared": rf"X-squared = {_CELL}, df = {_CELL}, p-value =? ?{_CELL}",
    "Diagonal inertia": rf"Diagonal inertia discounted from eigenvalues: {_CELL}",
    "Percentage explained by JCA": rf"explained by JCA in {_CELL} dimensions: {_CELL}%",
    "Iterations in JCA": rf"Iterations in JCA: {_CELL} , epsilon = {_CELL}",
}
"""The sentences in which R prints numbers."""
STRAY = "?"
"""The name of a line that is mostly numbers, but is no row of a table."""


@dataclass(frozen=True, eq=False)
class Passage:
    """Numbers that R printed together."""

    readings: tuple[PrintedTable, ...]
    """Each way to split it, the widest first. A row's first whole numbers may be in its label."""
    lines: list[list[int]]
    """The line of each row, or, for a vector, of each of its entries."""
    name: str = ""
    """The variable, the field or the sentence that was printed, where the text shows it."""
    is_standardized: bool = False
    """Whether the prose before it speaks of standardized variables."""
    is_garbled: bool = False
    """Whether the ca package has padded an exponent with zeros, which were read as padding."""


class _Line(NamedTuple):
    number: int
    text: str
    words: list[str]
    run: int
    """The count of numbers at the end of the line, which is 0 for code."""
    is_code: bool

    @property
    def width(self) -> int:
        """The run without the whole numbers that begin it, which may belong to a label."""
        cells = self.words[len(self.words) - self.run :]
        first = next((k for k, word in enumerate(cells) if not is_whole(word)), self.run)
        return max(self.run - min(first, 2), min(self.run, 1))

    @property
    def has_fractions(self) -> bool:
        return any(is_cell(word) and not is_whole(word) for word in self.words)

    @property
    def starts_vector(self) -> bool:
        return bool(self.run and _VECTOR_START.fullmatch(self.words[0]))

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


def _lines(text: str) -> list[_Line]:
    lines, depth = [], 0
    for number, raw in numbered_lines(text):
        bare = _OUTPUT_MARK.sub("", raw)
        is_code = bare == raw and bool(raw.strip()) and (depth > 0 or bool(_CODE.search(raw)))
        # A call may go on over several lines, but not past a blank one or in a comment.
        code = raw.partition("#")[0]
        is_continued = is_code and (depth > 0 or not raw.lstrip().startswith((">", "+")))
        depth = max(0, depth + code.count("(") - code.count(")")) if is_continued else 0
        cells = _STARS.sub("", _SPACED_BOUND.sub("", _GARBLED.sub(r"\1", bare)))
        words = [word for word in cells.replace("|", " ").split() if word.strip("*")]
        if words[-2:] == ["scree", "plot"]:
            words = words[:-2]
        if words and not set("".join(words)) - set("-:") and "|" in bare:
            continue  # the rule under the header of a Markdown table
        if len(words) == 1 and bare.rstrip().endswith("|") and words[0].isdecimal():
            words = []  # a row's number before its last bar, which R has wrapped
        run = next((k for k, word in enumerate(reversed(words)) if not is_cell(word)), len(words))
        is_row = not (is_code or _FRAME_SUMMARY.search(bare))
        lines.append(_Line(number, bare, words, run if is_row else 0, is_code))
    return lines


def _headers(lines: list[_Line]) -> list[bool]:
    """Which lines stand above columns. Their labels may be whole numbers, or end in them."""
    above = [_Line(0, "", [], 0, False), *lines[:-1]]
    found = list(map(_is_under_a_title, above, lines, strict=True))
    found[-1] = False
    for k in reversed(range(len(lines) - 1)):
        line, below = lines[k], lines[k + 1]
        found[k] = (
            _may_head(line, below)
            and not found[k + 1]
            and (
                found[k]
                or not line.run
                or _is_over_fractions(line, below)
                or (not found[k - 1] and _is_over_counts(above[k], line, below))
            )
        )
    return found


def _may_head(line: _Line, below: _Line) -> bool:
    if not (line.words and below.run) or below.starts_vector:
        return False
    if line.is_code or line.has_fractions or line.words[0].startswith("$"):
        return False
    is_matrix_row = line.run and _MATRIX_START.fullmatch(line.words[0])
    return not (is_matrix_row or _statement(line) or _statement(below))


def _is_under_a_title(above: _Line, line: _Line) -> bool:
    """``table`` puts the name of the columns' variable alone above their levels."""
    is_title = len(above.words) == 1 and not (above.run or above.is_code)
    return is_title and above.indent > line.indent and 2 <= line.run < len(line.words)


def _is_over_counts(above: _Line, line: _Line, below: _Line) -> bool:
    """Whether a line that ends in whole numbers heads a table of them, and is not its first row."""
    has_label = 2 <= line.run < len(line.words)
    if has_label and not (above.run or above.is_code) and len(above.words) >= line.width:
        return False  # The line above is the header.
    is_first = not above.run or line.indent > above.indent + 1
    return is_first and (line.run < below.run or len(line.words) < len(below.words))


def _is_over_fractions(line: _Line, below: _Line) -> bool:
    has_fractions = any(is_number(word) and not is_whole(word) for word in below.words)
    return has_fractions and not line.starts_vector


def find_blocks(text: str) -> Iterator[Passage]:
    """Every block of numbers. Numbers in code and in prose are passed over."""
    lines = _lines(text)
    is_header = _headers(lines)
    name, is_standardized, is_new_prose, k = "", False, True, 0
    while k < len(lines):
        line, start = lines[k], k + is_header[k]
        block, stop = _statement(line), k + 1
        if block is None and lines[start].run:
            stop = _end(lines, is_header, start)
            block = _block(line.words if is_header[k] else [], lines[start:stop], name)
        if block is None and (block := _stray(line)) is None:
            stop = k + 1
            name = _printed_name(line) if line.words else name
            if _is_prose(line):
                is_standardized &= not is_new_prose
                is_standardized |= bool(_STANDARDIZED.search(line.text))
                is_new_prose = False
        else:
            yield replace(block, is_standardized=is_standardized)
            is_wrapped = stop < len(lines) and is_header[stop] and is_header[k]
            name = name if is_wrapped and lines[stop].words[0] != line.words[0] else ""
            is_new_prose = True
        k = stop


def _statement(line: _Line) -> Passage | None:
    for name, pattern in STATEMENTS.items() if not line.is_code else ():
        if found := re.search(pattern, _GARBLED.sub(r"\1", line.text)):
            cells = [cell.replace(" ", "") for cell in found.groups() if cell]
            if all(map(is_cell, cells)):
                return Passage((PrintedTable.of([cells]),), [[line.number]], name)
    return None


def _end(lines: list[_Line], is_header: list[bool], start: int) -> int:
    first, stop = lines[start], start + 1
    while stop < len(lines) and not is_header[stop] and not _statement(line := lines[stop]):
        if first.starts_vector:
            last = lines[stop - 1]
            goes_on = line.run > 0 and line.words[0] == f"[{int(last.words[0][1:-1]) + last.run}]"
        else:
            goes_on = first.width <= line.run <= first.run + 2 and not line.starts_vector
        if not goes_on:
            break
        stop += 1
    return stop


def _block(header: list[str], rows: list[_Line], name: str) -> Passage | None:
    first = rows[0]
    if first.starts_vector:
        cells = [word for row in rows for word in row.words[-row.run :]]
        start = int(first.words[0][1:-1])
        places = [f"[,{start + j}]" for j in range(len(cells))] if start > 1 else []
        lines = [[row.number for row in rows for _ in range(row.run)]]
        return Passage((PrintedTable.of([cells], header=places),), lines, name)
    n_words = len(first.words) - first.run
    is_matrix = bool(_MATRIX_START.fullmatch(first.words[0]))
    if len(rows) == 1 and not is_matrix and n_words > (4 if header or first.run > 1 else 0):
        return None  # a sentence that ends in a number
    widest = min(row.run for row in rows)
    readings = []
    for width in range(widest, widest - 1 if is_matrix else min(first.width, widest) - 1, -1):
        stubs = [" ".join(row.words[:-width]) for row in rows]
        readings.append(PrintedTable.of([row.words[-width:] for row in rows], stubs, header))
    is_garbled = any(_GARBLED.search(row.text) for row in rows)
    return Passage(tuple(readings), [[row.number] for row in rows], name, is_garbled=is_garbled)


def _stray(line: _Line) -> Passage | None:
    cells = [word for word in line.words if is_number(word)]
    if line.is_code or not line.has_fractions or 2 * len(cells) < max(len(line.words), 3):
        return None
    stub = "" if is_number(line.words[0]) else line.words[0]
    others = " ".join(word for word in line.words[1:] if not is_number(word))
    return Passage((PrintedTable.of([cells], [stub], [others]),), [[line.number]], STRAY)


def _printed_name(line: _Line) -> str:
    """``x`` for ``x <- f(y); x``, and ``$cor`` for ``> round(fit$cor, 3)``."""
    statements = line.text.partition("#")[0].strip().removeprefix(">").split(";")
    printing = [text.strip() for text in statements if text.strip() and "<-" not in text]
    if len(printing) != 1:
        return ""
    shown = printing[0].replace("`", "")
    while wrapped := _WRAPPED.fullmatch(shown):
        shown = wrapped[1]
    if not _PATH.fullmatch(shown):
        return ""
    return shown[shown.index("$") :] if "$" in shown else shown


def _is_prose(line: _Line) -> bool:
    return "<-" not in line.text and sum(word.isalpha() for word in line.words) >= 3
