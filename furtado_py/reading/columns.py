"""Turn columns of cells into numbers or text, and tell decimal marks from marks of thousands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from furtado_py._inputs.labels import folded
from furtado_py.errors import InputError, warn
from furtado_py.reading.cells import (
    ALWAYS_MISSING,
    MISSING_AMONG_NUMBERS,
    NUMBER,
    OTHER_MARK,
    SPACES,
    as_text,
    tidy,
)
from furtado_py.reading.options import ReadOptions

EXACT_DIGITS = 15
_MAX_LEVELS = 1000
_MAX_GRADES = 12
# What a mark usually stands for in a file with a given separator, as (separator, mark).
_DECIMALS = {(",", "."), (" ", "."), (";", ",")}
_THOUSANDS = {(";", "."), (",", ",")}
# These search a column's cells, one to a line.
_ALL_NUMBERS = {
    mark: re.compile(rf"(?:(?:{number.pattern})\n)*+", re.ASCII) for mark, number in NUMBER.items()
}
_EITHER_MARK = re.compile(rf"(?:(?:{NUMBER['.'].pattern})\n|(?:{NUMBER[','].pattern})\n)*+", re.A)
_AMBIGUOUS = re.compile(r"^[-+−]?[1-9]\d{0,2}([.,])\d{3}$", re.MULTILINE)
_WHOLE = re.compile(r"^[-+−]?\d+$", re.MULTILINE)
_UNGROUPED = re.compile(r"^[-+−]?\d{4,}$", re.MULTILINE)
_CODE = re.compile(rf"^(?:0\d+|\d{{{EXACT_DIGITS + 1},}})$", re.MULTILINE)


class DistinctCells:
    """A column as its distinct cells, so that each is examined once.

    ``lines`` holds those that are text and not missing, one to a line. ``marks`` are the decimal
    marks under which all of them are numbers: none for a column of text.
    """

    def __init__(self, name: str, cells: np.ndarray, options: ReadOptions) -> None:
        self.name = name
        self._positions, distinct = pd.factorize(cells)
        self.cells = [cell.strip() if isinstance(cell, str) else cell for cell in distinct]
        self._typed = [
            isinstance(cell, str) and cell not in MISSING_AMONG_NUMBERS for cell in self.cells
        ]
        texts = [cell for cell, typed in zip(self.cells, self._typed, strict=True) if typed]
        self.lines = "\n".join([*texts, ""])
        self.marks = [mark for mark in ".," if _ALL_NUMBERS[mark].fullmatch(self.lines)]
        only_missing = not texts and all(isinstance(cell, str) for cell in self.cells)
        whole = "." not in self.lines and "," not in self.lines
        codes = self.marks and whole and _CODE.search(self.lines)
        has_breaks = self.lines.count("\n") != len(texts)
        self.is_text = bool(only_missing or codes or has_breaks or self._are_answers(options))
        if self.is_text:
            self.marks = []

    def _are_answers(self, options: ReadOptions) -> bool:
        """Whether numbers would merge two answers, such as 2 and +2, or 1.1 and 1.10.

        Unless the caller said that the cells are answers, they must be few and often repeated.
        """
        if not options.answers and (options.decimal or options.counts):
            return False
        few = _MAX_LEVELS if options.answers else min(_MAX_GRADES, len(self._positions) / 3)
        if not self.marks or len(self.cells) > few:
            return False
        # 2 and 2.0 are one answer: that is how programs write whole codes.
        spellings = {re.sub(r"[.,]0{1,2}$", "", cell) for cell in self.lines.split("\n")[:-1]}
        numbers = {re.sub(r"^\+|(?<=[.,]\d)0+$|(?<=[.,]\d\d)0+$", "", cell) for cell in spellings}
        return len(numbers) < len(spellings) or bool(options.answers and self.ambiguous)

    @property
    def ambiguous(self) -> re.Match[str] | None:
        """A cell such as 1.234, in a column that does not show what its mark means."""
        return _AMBIGUOUS.search(self.lines) if len(self.marks) == 2 else None

    def numbers(self, decimal: str, imposed: bool) -> np.ndarray | None:
        """The column's values, or None when it is text. ``imposed`` rules out the other mark."""
        if decimal in self.marks or (self.marks and not imposed):
            decimal = decimal if decimal in self.marks else self.marks[0]
            lines = self.lines.replace(OTHER_MARK[decimal], "")
        elif self._mixes_marks() and not imposed:
            lines = self.lines
        else:
            return None
        for old, new in [(",", "."), ("−", "-"), *((space, "") for space in SPACES)]:
            lines = lines.replace(old, new)
        values = np.array([np.nan if isinstance(cell, str) else cell for cell in self.cells], float)
        values[self._typed] = list(map(float, lines.split()))
        return _as_whole(values)[self._positions]

    def _mixes_marks(self) -> bool:
        """Whether it was typed with both 2.5 and 2,5, and with nothing that could be thousands."""
        if self.is_text or not _EITHER_MARK.fullmatch(self.lines):
            return False
        return not re.search(r"\d[.,]\d{3}\b", self.lines)

    def texts(self, na_is_missing: bool) -> ExtensionArray:
        """The column's labels."""
        missing = ALWAYS_MISSING | {"NA"} if na_is_missing else ALWAYS_MISSING
        # Tidied as one string, which is quick on a million identifiers.
        texts = "\0".join([c if isinstance(c, str) else as_text(c) for c in self.cells])
        pairs = zip(self.cells, tidy(texts).split("\0"), strict=True)
        labels = [np.nan if cell in missing else label for cell, label in pairs]
        return pd.Series(labels).array.take(self._positions)

    def na_is_a_code(self) -> bool:
        """Whether NA stands among codes like itself, as in EU, NA, SA."""
        others = [cell for cell in self.cells if cell not in ("", "NA")]
        return bool(others) and all(re.fullmatch("[A-Z]{2,4}", str(cell)) for cell in others)


@dataclass
class TypedColumns:
    """A table's columns. Each is in ``numbers`` or in ``texts``, under its position.

    ``samples`` are cells of the columns that came as numbers, and still show the decimal mark.
    """

    names: list[str]
    cells: list[np.ndarray]
    options: ReadOptions
    sep: str | None
    samples: Sequence[DistinctCells]

    def __post_init__(self) -> None:
        distinct = {
            j: DistinctCells(self.names[j] or f"V{j + 1}", cells, self.options)
            for j, cells in enumerate(self.cells)
            if cells.dtype == object
        }
        given = self.options.decimal
        evidence = [*distinct.values(), *self.samples]
        self.mark, self.doubt = (
            (given, "") if given else decimal_mark(evidence, self.sep, self.options.counts)
        )
        self.numbers: dict[int, np.ndarray] = {}
        self.texts: dict[int, DistinctCells] = {}
        for j, cells in enumerate(self.cells):
            if j not in distinct:
                self.numbers[j] = _as_whole(cells)
            elif (numbers := distinct[j].numbers(self.mark, bool(given))) is not None:
                self.numbers[j] = numbers
            else:
                self.texts[j] = distinct[j]

    def frame(self, row_labels: bool, quotes_text: bool) -> pd.DataFrame:
        """NA among text is missing, as in R, unless it labels a row or is one of several codes."""
        arrays: dict[int, np.ndarray | ExtensionArray] = dict(self.numbers)
        for j, column in self.texts.items():
            is_index = row_labels and j == 0
            missing = "NA" in column.cells and not is_index
            if missing and not quotes_text:
                missing = not column.na_is_a_code()
                if missing and not self._has_na_among_numbers:
                    warn(
                        f"NA in column {column.name!r} was read as a missing value. "
                        'If it is a level, rename it, or put it in quotes: "NA".'
                    )
            if not is_index and len(column.cells) <= _MAX_LEVELS:
                _warn_of_twins(column)
            arrays[j] = column.texts(na_is_missing=missing)
        return pd.DataFrame({j: arrays[j] for j in sorted(arrays)}, copy=False)

    @cached_property
    def _has_na_among_numbers(self) -> bool:
        columns = (self.cells[j] for j in self.numbers)
        return any("NA" in c if c.dtype == object else np.isnan(c).any() for c in columns)


def _as_whole(values: np.ndarray) -> np.ndarray:
    """Integers in place of floats, when all are whole."""
    if values.dtype.kind == "i" or not all(value.is_integer() for value in values[:10]):
        return values
    whole = (np.abs(values) < 10.0**EXACT_DIGITS).all() and (values == np.trunc(values)).all()
    return values.astype(np.int64) if whole else values


def decimal_mark(
    columns: Sequence[DistinctCells], sep: str | None, counts: bool = False
) -> tuple[str, str]:
    """The decimal mark for cells such as 1.234, and a doubt about it if one remains.

    Other numbers of the table settle it where they can (0.523, 2,5), and else its separator.
    Among ``counts`` the separator alone never makes it a number with decimals.
    """
    shown = {column.marks[0] for column in columns if len(column.marks) == 1}
    unsettled = [(column, found) for column in columns if (found := column.ambiguous)]
    if len(shown) == 1 or not unsettled:
        return ("," if shown == {","} else "."), ""
    column, found = unsettled[0]
    mark, value = found.group(1), found.group()
    question = (
        f"In column {column.name!r}, {value} could be {value.replace(mark, '')} or a number with "
        "three decimals. Set decimal='.' or decimal=','."
    )
    if len(shown) == 2 or any(OTHER_MARK[mark] in other.lines for other, _ in unsettled):
        raise InputError(question)
    beside_whole = any(_WHOLE.search(other.lines) for other, _ in unsettled)
    if beside_whole and not counts and _whole_among_decimals(column):
        raise InputError(question)
    expects_whole = beside_whole or counts
    if (sep, mark) in _DECIMALS and not expects_whole:
        return mark, ""
    if (sep, mark) in _THOUSANDS and not any(_UNGROUPED.search(c.lines) for c, _ in unsettled):
        if expects_whole:
            return OTHER_MARK[mark], ""
        if sep == ";" and any(c.marks and _WHOLE.search(c.lines) for c in columns):
            return ",", f"Points were read as marks of thousands. {question}"
    raise InputError(question)


def _whole_among_decimals(column: DistinctCells) -> bool:
    """Whether its whole numbers fit the others best as decimals, as 1 does beside 1.087."""
    wholes = [abs(int(cell.replace("−", "-"))) for cell in _WHOLE.findall(column.lines)]
    fronts = [int(cell.group().lstrip("-+−")[:-4]) for cell in _AMBIGUOUS.finditer(column.lines)]
    return bool(wholes) and min(fronts) - 1 <= min(wholes) and max(wholes) <= max(fronts) + 1


def _warn_of_twins(column: DistinctCells) -> None:
    """Não and nao are likely one level, but AA and Aa are two: only the user can tell."""
    spellings: dict[str, str] = {}
    for label in (tidy(as_text(cell)) for cell in column.cells):
        twin = spellings.setdefault(" ".join(folded(label).rstrip(".").split()), label)
        if twin != label and any(map(str.isalpha, label)):
            warn(
                f"Column {column.name!r} has both {twin!r} and {label!r}, which were read as "
                "different levels. If they are one, spell them alike."
            )
            return
