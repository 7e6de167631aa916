"""The lines of a file as rows of cells, and the evidence on whether a row is data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from furtado_py.errors import InputError, quoted
from furtado_py.reading.cells import MISSING_AMONG_NUMBERS, is_number, tidy
from furtado_py.reading.columns import DistinctCells

HEADER_OPTION = "Set header=True or header=False, or header= to the number of the names' line."
_PROFILED_CELLS = 5000
_WORDING = re.compile(r"^[^\d<>]*[^\W\d]")
_SENTENCE = re.compile(r"[?{]|\w+ \w+ \w+|Response")
_REMARK = re.compile(
    r"[#*†]|```|(tab[eu]l[ak]*|table|quadro)\b\.? *\d"
    r"|(source|fonte|zdroj|not[ea]|obs|legend|pozn)\w*\.? *:",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """The cells of a line, without stray spaces. Lines count from 1."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def reach(self) -> int:
        """The position of the last cell that holds something."""
        return next((j for j in range(len(self.cells), 0, -1) if self.cells[j - 1]), 0)

    def fits(self, width: int) -> bool:
        return self.reach <= width <= len(self.cells)

    def is_remark(self) -> bool:
        """Whether it starts as comments, captions and notes do."""
        return bool(_REMARK.match(" ".join(self.filled[:2])))

    def is_apart_from(self, below: Row) -> bool:
        """Whether an empty line stands between the two."""
        return below.line > self.line + 1


@dataclass
class DataRegion:
    """The rows of data, and the lines left out. Without a header, ``names`` is None.

    A ``short_header`` has no name over the row labels, as R writes it.
    """

    width: int
    names: list[str] | None
    rows: Sequence[Row]
    left_out: list[Row] = field(default_factory=list)
    short_header: bool = False
    triangle: bool = False


@dataclass
class Grid:
    """The data's columns, each as cells or as numbers that are parsed already.

    With ``quotes_text`` the file puts all text in quotes. ``samples`` are as in `TypedColumns`.
    """

    layout: DataRegion
    columns: list[np.ndarray]
    sep: str | None = None
    quotes_text: bool = False
    samples: Sequence[DistinctCells] = ()


def check_length(row: Row, width: int) -> None:
    """Refuse a row of the wrong length, whose values may stand under the wrong names."""
    if not row.fits(width):
        raise InputError(
            f"Line {row.line} has {len(row.cells)} fields, where the table has {width}: "
            f"{quoted(map(tidy, row.cells))}. Give a missing value its empty field or NA, put "
            "quotes around text that holds the separator, or set sep=."
        )


def columns_of(rows: Sequence[Row], width: int) -> list[np.ndarray]:
    """The cells of rows, by column."""
    for row in rows:
        check_length(row, width)
    return list(np.array([row.cells[:width] for row in rows], dtype=object).T)


class Profile:
    """What the columns mostly hold. A row is data if it is like them."""

    def __init__(self, rows: Sequence[Row]) -> None:
        lengths: Counter[int] = Counter()  # Each cell votes for its row's length.
        for row in rows[1:] or rows:
            lengths[len(row.cells)] += 1 if row.is_remark() else 2 * len(row.filled)
        usual = lengths.most_common(1)[0][0]
        regular = [row for row in rows if len(row.cells) == usual]
        self.width = max(row.reach for row in regular)
        half = max(5, _PROFILED_CELLS // usual)
        sample = [tuple(row.cells) for row in regular[:half] + regular[half:][-half:]]
        self._copies = Counter(sample)
        columns = list(zip(*sample, strict=True))[: self.width]
        self._counts = [Counter(column) for column in columns]
        self._used = sum(any(column) for column in columns)
        self.numeric = [_mostly_numbers(column[1:] or column) for column in columns]

    def _placed(self, row: Row) -> list[tuple[int, str]]:
        cells = enumerate(row.cells[: self.width])
        return [(j, cell) for j, cell in cells if cell not in MISSING_AMONG_NUMBERS]

    def numbers(self, row: Row) -> list[str]:
        """Its numbers that stand in columns of numbers."""
        return [cell for j, cell in self._placed(row) if self.numeric[j] and is_number(cell)]

    def words(self, row: Row) -> int:
        """How many of its texts stand in columns of numbers."""
        return sum(self.numeric[j] and not is_number(cell) for j, cell in self._placed(row))

    def answers(self, row: Row) -> int:
        """How many of its texts come again in their own columns, in rows unlike itself."""
        copies = self._copies[tuple(row.cells)] if self.width > 1 else 1
        placed = self._placed(row)
        return sum(not self.numeric[j] and self._counts[j][cell] > copies for j, cell in placed)

    def holds_data(self, row: Row) -> bool:
        """Whether more of its cells are like their columns than unlike them."""
        alike = len(self.numbers(row)) + self.answers(row)
        return alike > 0 and alike >= self.words(row)

    def is_full(self, row: Row) -> bool:
        """Whether it fills most of the table's width. R's headers are one field short."""
        spans = row.fits(self.width) or len(row.cells) == self.width - 1
        return spans and 2 * len(row.filled) > self._used

    def holds_questions(self, row: Row) -> bool:
        """Whether it is a further header, as survey tools write: words over all the numbers."""
        over_numbers = [cell for j, cell in self._placed(row) if self.numeric[j]]
        worded = all(_WORDING.search(cell) and not is_number(cell) for cell in over_numbers)
        # One word in a row of data is a slip, so it takes several, or a sentence.
        enough = len(set(over_numbers)) > 1 or any(map(_SENTENCE.search, over_numbers))
        return worded and enough and not self.answers(row) and row.fits(self.width)

    def names_levels(self, row: Row) -> bool:
        """Whether its cells name their columns' levels, as "milk" does over "no milk"."""
        cells = self._placed(row)
        return len({cell for _, cell in cells}) == len(cells) > 1 and all(
            self._counts[j][cell] == 1 or any(_extends(x, cell) for x in self._counts[j])
            for j, cell in cells
        )

    def could_be_names(self, row: Row) -> bool:
        if not self.is_full(row) or self.holds_data(row):
            return False
        return self.words(row) > 0 or not any(self.numeric)


def _extends(level: str, name: str) -> bool:
    """Whether a level is the name with a word before it."""
    return level.endswith(tuple(f"{mark}{name}" for mark in " ._-"))


def _mostly_numbers(column: Sequence[str]) -> bool:
    present = [cell for cell in column if cell not in MISSING_AMONG_NUMBERS]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)
