"""The layout of R's console. Each function returns text with no final newline.

A pandas axis stands for R's names, except a ``RangeIndex``, which stands for none.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from furtado_py._inputs.kinds import MatrixLike
from furtado_py.errors import check_count

WIDTH = 80
MAX_PRINT = 99_999

_ESCAPES = {
    ord(raw): f"\\{code}" for raw, code in zip("\\\a\b\f\n\r\t\v", "\\abfnrtv", strict=True)
}
_CONTROLS = {code: f"\\{code:03o}" for code in [*range(32), 127]} | _ESCAPES
_MODES = {"b": "logical", "i": "integer", "u": "integer", "f": "numeric", "c": "complex"}
_SYNTACTIC = re.compile(r"([^\W\d_]|\.(?!\d))[\w.]*")


def format_numbers(values: MatrixLike, digits: int = 7) -> list[str]:
    """R's ``format``: one width, and the decimals that show ``digits`` digits of every number."""
    return align(_cells(np.ravel(values), digits))


def format_cells(values: np.ndarray, digits: int = 7) -> np.ndarray:
    """As `format_numbers`, in an array of the same shape."""
    return np.array(format_numbers(values, digits), dtype=object).reshape(values.shape)


def format_number(value: Any, digits: int = 7) -> str:
    """One number, as ``cat`` and ``format`` show it."""
    return format_numbers(value, digits)[0]


def format_vector(values: MatrixLike, digits: int = 7, quote: bool = True) -> str:
    """A vector, with its names above it if it is a Series."""
    names = _names(values.index) if isinstance(values, pd.Series) else None
    values = np.ravel(values)
    if not len(values):
        return f"{'' if names is None else 'named '}{_MODES.get(values.dtype.kind, 'character')}(0)"
    shown = len(values) if len(values) <= MAX_PRINT + 1 else MAX_PRINT
    cells = _cells(values[:shown], digits, quote)
    lines = []
    if names is None:
        cells = align(cells, right=values.dtype.kind in _MODES)
        margin = len(f"[{shown}]")
        step = max(1, (WIDTH - margin) // (width_of(cells[0]) + 1))
        for i in range(0, shown, step):
            lines.append(" ".join([f"[{i + 1}]".rjust(margin), *cells[i : i + step]]))
    else:
        both = align(names[:shown] + cells)
        step = max(1, WIDTH // (width_of(both[0]) + 1))
        for i in range(0, shown, step):
            lines += [" ".join(row[i : i + step]) + " " for row in (both[:shown], both[shown:])]
    return "\n".join(lines + _omitted(entries=len(values) - shown))


def format_matrix(
    values: MatrixLike, digits: int = 7, quote: bool = True, right: bool = False, na: str = "NA"
) -> str:
    """A matrix. Each column has its own decimals, and ``right`` aligns text to the right."""
    array = np.asarray(values)
    if array.shape == (0, 0):
        return "<0 x 0 matrix>"
    axes = values.axes if isinstance(values, pd.DataFrame) else []
    rows, heads = (_names(axis) for axis in axes) if axes else (None, None)
    n_rows, n_columns = array.shape
    shown_columns = min(n_columns, MAX_PRINT)
    shown_rows = min(n_rows, max(1, MAX_PRINT // max(1, n_columns)))
    right = right or array.dtype.kind in _MODES
    columns = []
    for j in range(shown_columns):
        cells = _cells(array[:, j], digits, quote, na, shown_rows)
        column = align([heads[j] if heads else f"[,{j + 1}]", *cells], right)
        if not heads and array.dtype.kind not in _MODES:
            column[0] = column[0].strip().ljust(len(column[0]))
        columns.append(column)
    if rows is None:
        size = len(f"[{n_rows + 1},]")
        stub = [" " * size] + [f"[{i + 1},]".rjust(size) for i in range(shown_rows)]
    else:
        stub = align(["", *rows], right=False)[: shown_rows + 1]
    above = []
    if any(axis.name is not None for axis in axes):
        corner, title = ("" if axis.name is None else str(axis.name) for axis in axes)
        indent = " " * max(2, width_of(corner) - width_of(stub[0]))
        stub = align([corner] + [indent + label for label in stub[1:]], right=False)
        above = [" " * width_of(stub[0]) + title]
    omitted = _omitted(rows=n_rows - shown_rows, columns=n_columns - shown_columns)
    return "\n".join([*_wrap(stub, columns, above), *omitted])


def format_data_frame(
    frame: pd.DataFrame, digits: int = 7, right: bool = True, row_names: bool = True
) -> str:
    """A data frame. Rows without names are numbered from 1."""
    heads = [text_of(label) for label in frame.columns]
    if not heads:
        return f"data frame with 0 columns and {len(frame)} row{'s' * (len(frame) != 1)}"
    if not len(frame):
        return format_vector(heads, quote=False) + "\n<0 rows> (or 0-length row.names)"
    shown = frame.iloc[: MAX_PRINT // len(heads)]
    rows = _names(shown.index) or [str(i + 1) for i in range(len(shown))]
    columns = []
    for head, (_, column) in zip(heads, shown.items(), strict=True):
        is_factor = isinstance(column.dtype, pd.CategoricalDtype)
        array = column.to_numpy(dtype=object if is_factor else None)
        cells = _cells(array, digits, quote=False)
        columns.append(align([head, *align(cells, right or array.dtype.kind in _MODES)], right))
    stub = align(["", *rows], right=False) if row_names else [""] * (len(rows) + 1)
    return "\n".join([*_wrap(stub, columns), *_omitted(rows=len(frame) - len(shown))])


def format_value(value: Any, digits: int = 7, path: str = "") -> str:
    """Anything that a result holds. Mappings, and lists of more than scalars, are R's lists."""
    if value is None:
        return "NULL"
    if hasattr(value, "_format"):
        return value._format(digits, path)
    if isinstance(value, Mapping):
        tags = [f"${name}" if _SYNTACTIC.fullmatch(str(name)) else f"$`{name}`" for name in value]
        return _format_list(tags, list(value.values()), digits, path)
    if isinstance(value, list | tuple) and not (value and all(map(np.isscalar, value))):
        return _format_list([f"[[{i + 1}]]" for i in range(len(value))], value, digits, path)
    if isinstance(value, pd.DataFrame) and not {t.kind for t in value.dtypes} <= set(_MODES):
        return format_data_frame(value, digits)
    if np.ndim(value) > 2:
        slices = (index[::-1] for index in np.ndindex(value.shape[:1:-1]))
        return "\n".join(
            f", , {', '.join(str(i + 1) for i in index)}\n\n"
            f"{format_matrix(value[:, :, *index], digits)}\n"
            for index in slices
        )
    return format_matrix(value, digits) if np.ndim(value) == 2 else format_vector(value, digits)


def _format_list(tags: list[str], items: Sequence[object], digits: int, path: str) -> str:
    blocks = [
        f"{path}{tag}\n{format_value(item, digits, path + tag)}\n"
        for tag, item in zip(tags, items, strict=True)
    ]
    return "\n".join(blocks) or "list()"


def _cells(
    values: np.ndarray, digits: int, quote: bool = True, na: str = "NA", shown: int | None = None
) -> list[str]:
    """The text of the first ``shown`` values, in the notation that suits them all."""
    kind = values.dtype.kind
    if kind == "f":
        return _floats(values, digits, na, shown)
    if kind == "c":
        parts = (
            _floats(values.real, digits, na, shown),
            _floats(abs(values.imag), digits, na, shown),
        )
        signs = np.where(values.imag[:shown] < 0, "-", "+")
        return [f"{a}{s}{b}i" for a, b, s in zip(*map(align, parts), signs, strict=True)]
    if kind in "biu":
        return [str(value).upper() for value in values[:shown].tolist()]
    if kind == "M" or (kind == "O" and infer_dtype(values) == "datetime"):
        times = pd.Series(pd.DatetimeIndex(values).tz_localize(None)).dt.floor("s")
        values = times.astype(str).where(times.notna()).to_numpy(dtype=object)
    elif kind == "O" and infer_dtype(values) == "boolean":
        return [na if pd.isna(value) else str(value).upper() for value in values[:shown]]
    if quote:
        return [
            na if pd.isna(v) else '"{}"'.format(text_of(v).replace('"', '\\"'))
            for v in values[:shown]
        ]
    return [text_of(value, "<NA>" if na == "NA" else na) for value in values[:shown]]


def _floats(values: np.ndarray, digits: int, na: str, shown: int | None) -> list[str]:
    check_count("digits", digits)
    numbers = (values + 0.0).tolist()  # the sum turns −0 into 0
    finite = [number for number in numbers if math.isfinite(number)]
    decimals = mantissa_decimals = 0
    exponent_size = 3
    for number in finite:
        mantissa, _, exponent = f"{abs(number):.{digits - 1}e}".partition("e")
        needed = len(mantissa[2:].rstrip("0"))
        mantissa_decimals = max(mantissa_decimals, needed)
        decimals = max(decimals, needed - int(exponent))
        exponent_size = max(exponent_size, len(exponent))
    extremes = min(finite, default=0.0), max(finite, default=0.0)
    # R leaves room for a carry that rounding to so many digits would make: 99999.999 needs six.
    rounded = (float(f"{x:.{digits}g}") if abs(x) < 10**digits else round(x, 0) for x in extremes)
    fixed = max(len(f"{number:.{decimals}f}") for number in rounded)
    scientific = (extremes[0] < 0) + 2 + (mantissa_decimals > 0) + mantissa_decimals + exponent_size
    style = f"{fixed}.{decimals}f" if fixed <= scientific else f"{scientific}.{mantissa_decimals}e"
    words = {math.inf: "Inf", -math.inf: "-Inf"}
    return [format(x, style) if math.isfinite(x) else words.get(x, na) for x in numbers[:shown]]


def _wrap(stub: list[str], columns: list[list[str]], above: Sequence[str] = ()) -> Iterator[str]:
    """Lines of as many columns as fit the console beside the row labels, then of the next."""
    blocks, used = [[stub]], width_of(stub[0])
    for column in columns:
        size = width_of(column[0]) + 1
        if used + size >= WIDTH and len(blocks[-1]) > 1:
            blocks.append([stub])
            used = width_of(stub[0])
        blocks[-1].append(column)
        used += size
    for block in blocks:
        yield from above
        yield from map(" ".join, zip(*block, strict=True))


def _omitted(**counts: int) -> list[str]:
    parts = [f"{n} {noun[:-1] if n == 1 else noun}" for noun, n in counts.items() if n]
    notice = f" [ reached 'max' / getOption(\"max.print\") -- omitted {' and '.join(parts)} ]"
    return [notice] if parts else []


def _names(axis: pd.Index) -> list[str] | None:
    return None if isinstance(axis, pd.RangeIndex) else [text_of(label) for label in axis]


def text_of(value: object, na: str = "<NA>") -> str:
    """A label or a cell of text as R prints it, with control characters escaped."""
    if isinstance(value, str):
        return value.translate(_CONTROLS)
    if pd.isna(value) is True:
        return na
    if isinstance(value, float | bool | np.bool_):
        return format_number(value, 15)
    return str(value)


def align(texts: list[str], right: bool = True) -> list[str]:
    widths = [width_of(text) for text in texts]
    size = max(widths, default=0)
    pairs = zip(texts, widths, strict=True)
    return [" " * (size - w) + text if right else text + " " * (size - w) for text, w in pairs]


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in spacing)
