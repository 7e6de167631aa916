"""Printed numbers: their values, their last digit, and the words around them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

_NUMBER = re.compile(r"<?[-+−–]?(\d+[.,]?\d*|[.,]\d+)([eE][-+−–]?\d{1,3})?%?")
_PLAIN = str.maketrans("−–,", "--.", "%<")
_MISSING = ("NA", "<NA>", "NaN", "NaN%", "Inf", "-Inf")


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def is_cell(word: str) -> bool:
    return word in _MISSING or is_number(word)


def is_whole(word: str) -> bool:
    return word.lstrip("-−+<").isdecimal()


def as_decimal(word: str) -> Decimal:
    return Decimal("NaN" if word in _MISSING else word.translate(_PLAIN))


@dataclass(frozen=True, eq=False)
class PrintedTable:
    """A matrix as it is printed. A vector is one row."""

    values: np.ndarray
    units: np.ndarray
    """One unit of each entry's last digit."""
    texts: np.ndarray
    stubs: tuple[str, ...] = ()
    """The words before each row, if every row has some."""
    header: tuple[str, ...] = ()
    """The words above the columns. One label may be several of them."""

    @classmethod
    def of(
        cls, rows: Sequence[Sequence[str]], stubs: Sequence[str] = (), header: Sequence[str] = ()
    ) -> PrintedTable:
        cells = [[as_decimal(word) for word in row] for row in rows]
        units = [[_unit(cell) for cell in row] for row in cells]
        labels = tuple(stubs) if all(stubs) else ()
        values = np.array(cells, dtype=float)
        return cls(values, np.array(units), np.array(rows, dtype=object), labels, tuple(header))

    @cached_property
    def digits(self) -> np.ndarray:
        """Each entry's significant digits. Zero and NA have none."""
        counted = np.nan_to_num(np.abs(self.values) / self.units)
        return np.floor(np.log10(np.maximum(counted, 0.1)) + 1 + 1e-9)

    @cached_property
    def is_bound(self) -> np.ndarray:
        """Which entries are upper bounds, as in ``p-value < 2.2e-16``."""
        return np.strings.startswith(self.texts.astype(str), "<") & ~np.isnan(self.values)


def _unit(cell: Decimal) -> float:
    return float(Decimal(1).scaleb(int(cell.as_tuple().exponent))) if cell.is_finite() else 1.0
