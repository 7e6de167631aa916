"""Numbers as a book prints them: their values, their last digit, and the labels beside them."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.numeric import has_default_labels, numeric_block
from furtado_py.errors import InputError

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?")
_DECIMAL = re.compile(r"\d[.,]\d")
_R_POSITION = re.compile(r"\[\d*,?\d*\]")
_MINUS = str.maketrans("−–", "--", "%")


@dataclass(frozen=True, eq=False)
class Printed:
    """A matrix, with one unit of each entry's last digit. NaN stands for a blank."""

    values: np.ndarray
    units: np.ndarray
    labels: tuple[str, ...] | None = None

    @property
    def transposed(self) -> "Printed":
        return Printed(self.values.T, self.units.T)


def read_printed(numbers: Any) -> Printed:
    """Text keeps its trailing zeros. Floats have lost theirs, so their neighbours stand in."""
    if isinstance(numbers, str):
        printed = _from_text(numbers)
    elif not isinstance(numbers, pd.DataFrame | pd.Series | dict) and _is_text(numbers):
        rows = np.atleast_2d(np.asarray(numbers, dtype=object))
        printed = _from_text("\n".join(" ".join(map(str, row)) for row in rows))
    else:
        printed = _from_floats([numbers] if np.isscalar(numbers) else numbers)
    if np.isinf(printed.values).any() or not np.nan_to_num(printed.values).any():
        raise InputError("The numbers to identify must be finite, and not all zero or missing.")
    return printed


def _is_text(numbers: Any) -> bool:
    return any(isinstance(item, str) for item in np.asarray(numbers, dtype=object).flat)


def _from_text(text: str) -> Printed:
    rows: list[list[Decimal]] = []
    labels = []
    # A comma between digits is a decimal mark, unless the text has decimal points.
    separators = r"[\s;,|]+" if re.search(r"\.\d", text) else r",?[\s;|]+"
    for line in _R_POSITION.sub(" ", text).splitlines():
        words = [word for word in re.split(separators, line.strip() + " ") if word]
        is_number = [bool(_NUMBER.fullmatch(word.translate(_MINUS))) for word in words]
        start = max((k + 1 for k, number in enumerate(is_number) if not number), default=0)
        cells = [Decimal(word.translate(_MINUS).replace(",", ".")) for word in words[start:]]
        if _DECIMAL.search(" ".join(words[:start])):
            raise InputError(f"{words[start - 1]!r} is not a number, in the line {line.strip()!r}.")
        is_heading = start and not rows and all(map(_is_whole, cells)) and _DECIMAL.search(text)
        if cells and not is_heading:
            rows.append(cells)
            labels.append(" ".join(words[:start]))
    if len(rows) > 1 and _counts_up(rows[0]) and not all(map(_is_whole, rows[1])):
        rows, labels = rows[1:], labels[1:]  # the numbers of the pairs, as a heading
    if not rows:
        raise InputError(f"There are no numbers in {text!r:.60}.")
    if len({len(row) for row in rows}) > 1:
        lengths = ", ".join(str(len(row)) for row in rows)
        raise InputError(f"The rows have unequal lengths: {lengths}.")
    if len(rows) > 1 and len(rows[0]) > 1 and _counts_up([row[0] for row in rows]):
        labels = [
            f"{label} {row[0]}" if label else "" for label, row in zip(labels, rows, strict=True)
        ]
        rows = [row[1:] for row in rows]
    units = [[10.0 ** int(cell.as_tuple().exponent) for cell in row] for row in rows]
    named = tuple(labels) if all(labels) else None
    return Printed(np.array(rows, dtype=float), np.array(units), named)


def _is_whole(cell: Decimal) -> bool:
    return cell.as_tuple().exponent == 0


def _counts_up(cells: list[Decimal]) -> bool:
    return all(_is_whole(cell) and cell == k for k, cell in enumerate(cells, 1))


def _from_floats(numbers: Any) -> Printed:
    values, _, index = numeric_block(numbers, "numbers")
    given = np.isfinite(values) & (values != 0)
    cells = [Decimal(f"{value:.15g}").normalize() for value in values[given].tolist()]
    # A table has a fixed number of decimals or of significant digits: allow for the looser.
    finest = min([0, *(int(cell.as_tuple().exponent) for cell in cells)])
    longest = max([1, *(len(cell.as_tuple().digits) for cell in cells)])
    units = np.full(values.shape, 10.0**finest)
    units[given] = [10.0 ** max(finest, cell.adjusted() + 1 - longest) for cell in cells]
    has_labels = index is not None and not has_default_labels(index)
    return Printed(
        values, units, tuple(map(str, index)) if has_labels and index is not None else None
    )
