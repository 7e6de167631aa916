"""One table of numbers, typed from a book or given as floats."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.numeric import has_default_labels, numeric_block
from furtado_py.crosscheck.comparison.labels import joined
from furtado_py.crosscheck.printouts.tables import PrintedTable, is_number, is_whole
from furtado_py.errors import InputError

_DECIMAL = re.compile(r"\d[.,]\d")
_R_POSITION = re.compile(r"\[\d*,?\d*\]")


def read_printed(numbers: str | MatrixLike) -> PrintedTable:
    """Text shows its last digit. For floats, that is inferred from the longest of the numbers."""
    if isinstance(numbers, str):
        printed = _from_text(numbers)
    elif not isinstance(numbers, pd.DataFrame | pd.Series | dict) and _is_text(numbers):
        rows = np.atleast_2d(np.asarray(numbers, dtype=object))
        printed = _from_text("\n".join(" ".join(map(str, row)) for row in rows))
    else:
        printed = _from_floats(np.atleast_1d(numbers) if np.isscalar(numbers) else numbers)
    if np.isinf(printed.values).any() or not np.nan_to_num(printed.values).any():
        raise InputError("The numbers to identify must be finite, and not all zero or missing.")
    return printed


def _is_text(numbers: MatrixLike) -> bool:
    return any(isinstance(item, str) for item in np.asarray(numbers, dtype=object).flat)


def _from_text(text: str) -> PrintedTable:
    rows: list[list[str]] = []
    labels, header = [], []
    # A comma between digits is a decimal mark, unless the text has decimal points.
    separators = r"[\s;,|]+" if re.search(r"\.\d", text) else r",?[\s;|]+"
    for line in _R_POSITION.sub(" ", text).splitlines():
        words = [word for word in re.split(separators, line.strip() + " ") if word]
        start = max((k + 1 for k, word in enumerate(words) if not is_number(word)), default=0)
        cells = words[start:]
        if _DECIMAL.search(" ".join(words[:start])):
            raise InputError(f"{words[start - 1]!r} is not a number, in the line {line.strip()!r}.")
        is_heading = start and not rows and all(map(is_whole, cells)) and _DECIMAL.search(text)
        if cells and not is_heading:
            rows.append(cells)
            labels.append(" ".join(words[:start]))
        elif words and not rows:
            header = words
    if len(rows) > 1 and _counts_up(rows[0]) and not all(map(is_whole, rows[1])):
        rows, labels = rows[1:], labels[1:]  # the numbers of the pairs, as a heading
    if not rows:
        raise InputError(f"There are no numbers in {text!r:.60}.")
    if len({len(row) for row in rows}) > 1:
        lengths = ", ".join(str(len(row)) for row in rows)
        raise InputError(f"The rows have unequal lengths: {lengths}.")
    if len(rows) > 1 and len(rows[0]) > 1 and _counts_up([row[0] for row in rows]):
        labels = [label and f"{label} {row[0]}" for label, row in zip(labels, rows, strict=True)]
        rows = [row[1:] for row in rows]
    return PrintedTable.of(rows, labels, header)


def _counts_up(cells: list[str]) -> bool:
    return cells == [str(k + 1) for k in range(len(cells))]


def _from_floats(numbers: MatrixLike) -> PrintedTable:
    values, columns, index = numeric_block(numbers, "numbers")
    given = np.isfinite(values) & (values != 0)
    cells = [Decimal(f"{value:.15g}").normalize() for value in values[given].tolist()]
    # A table has a fixed number of decimals or of significant digits: allow for the looser.
    finest = min([0, *(int(cell.as_tuple().exponent) for cell in cells)])
    longest = max([1, *(len(cell.as_tuple().digits) for cell in cells)])
    units = np.full(values.shape, 10.0**finest)
    units[given] = [10.0 ** max(finest, cell.adjusted() + 1 - longest) for cell in cells]
    stubs, header = (
        () if labels is None or has_default_labels(labels) else tuple(map(joined, labels))
        for labels in (index, columns if isinstance(numbers, pd.DataFrame) else None)
    )
    return PrintedTable(values, units, values.astype(str), stubs, header)
