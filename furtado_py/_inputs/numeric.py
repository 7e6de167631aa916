"""Numeric tables: their values, their labels, and errors that name the cell at fault."""

import decimal
import numbers
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.frames import to_pandas
from furtado_py.errors import InputError

COPY_CELLS = 2**16  # up to here, copying a frame is quicker than viewing each column
_NUMERIC_KINDS = "fiub"


class Block(NamedTuple):
    """A float matrix, which may be the caller's own memory, and its labels if it had any."""

    values: Floats
    columns: pd.Index | None
    index: pd.Index | None  # type: ignore[assignment]


class Parts(NamedTuple):
    """A numeric table left where it lies: matrices of any real type, side by side."""

    parts: list[np.ndarray]
    shape: tuple[int, int]
    columns: pd.Index | None
    index: pd.Index | None  # type: ignore[assignment]

    def stacked(self) -> Floats:
        """The table as one float matrix, which is a view where it can be."""
        if len(self.parts) == 1:
            return self.parts[0].astype(np.float64, copy=False)
        return np.concatenate([part.T for part in self.parts], dtype=np.float64).T


def numeric_block(values: object, name: str) -> Block:
    """A frame, series, array or nested list as a matrix. A vector is one column; NaN may stay."""
    table = numeric_parts(values, name)
    return Block(table.stacked(), table.columns, table.index)


def numeric_parts(values: object, name: str) -> Parts:
    """As `numeric_block`, without copying a large table."""
    values = to_pandas(values, name)
    if isinstance(values, pd.DataFrame | pd.Series):
        return _frame_parts(values.to_frame() if isinstance(values, pd.Series) else values, name)
    if type(values) is not np.ndarray:
        values = _as_array(values, name)
    if values.ndim == 1:
        values = values[:, None]
    if values.ndim != 2 or not values.size:
        raise InputError(f"{name} must be a table of numbers; got shape {values.shape}.")
    if values.dtype.kind not in _NUMERIC_KINDS:
        columns = [_numbers(column, name, j, None, None) for j, column in enumerate(values.T)]
        values = np.column_stack(columns)
    return Parts([values], values.shape, None, None)


def cell_name(
    name: str, row: int, column: int, columns: pd.Index | None, index: pd.Index | None
) -> str:
    """``x, column 'Ca', row 3``: by label where there is one, else counting from 1."""
    return f"{name}, column {label_at(columns, column)}, row {label_at(index, row)}"


def label_at(labels: pd.Index | None, position: int | np.integer) -> str:
    """The label at a position, for a message. Default labels give the position, from 1."""
    label = None if labels is None or has_default_labels(labels) else labels[int(position)]
    if label is None or (isinstance(label, numbers.Integral) and label == position + 1):
        return str(position + 1)
    return repr(str(label)) if isinstance(label, str) else f"labelled {label}"


def has_default_labels(labels: pd.Index) -> bool:
    """Whether pandas made these labels up."""
    return isinstance(labels, pd.RangeIndex) and labels.start == 0 and labels.step == 1


def refuse_cells(
    table: Block | Parts, name: str, is_bad: Callable[[np.ndarray], Mask], advice: str
) -> None:
    """Name the first cell for which ``is_bad`` holds, if there is one."""
    start = 0
    for part in table.parts if isinstance(table, Parts) else [table.values]:
        for j, column in enumerate(part.T, start):
            bad = is_bad(column)
            if bad.any():
                row = int(bad.argmax())
                value = "is missing" if np.isnan(column[row]) else f"holds {column[row]}"
                cell = cell_name(name, row, j, table.columns, table.index)
                raise InputError(f"{cell} {value}. {advice}")
        start += part.shape[1]


def require_finite(table: Block | Parts, name: str, *, allow_missing: bool = False) -> None:
    """Name the first infinite cell, or else the first missing one."""
    if isinstance(table, Block) and np.isfinite(table.values).all():
        return
    refuse_cells(table, name, np.isinf, "Only finite numbers can be analysed.")
    if not allow_missing:
        refuse_cells(table, name, np.isnan, "Leave out or fill in the incomplete rows.")


def _as_array(values: object, name: str) -> np.ndarray:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"The rows of {name} have unequal lengths.") from error
    if not array.ndim:
        raise InputError(f"{name} must be a table of numbers; got {values!r:.60}.")
    # numpy turns every number into text when one cell is text.
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def _frame_parts(frame: pd.DataFrame, name: str) -> Parts:
    shape = frame.shape
    if 0 in shape:
        raise InputError(f"{name} is empty: it has shape {shape}.")
    if (values := as_one_array(frame)) is not None:
        parts = [values]
    else:
        parts = [
            _numbers(column, name, j, frame.columns, frame.index)[:, None]
            for j, (_, column) in enumerate(frame.items())
        ]
    columns = None if has_default_labels(frame.columns) else frame.columns
    return Parts(parts, shape, columns, frame.index)


def as_one_array(frame: pd.DataFrame) -> np.ndarray | None:
    """The cells of a frame of plain numbers, unless that would copy a large one."""
    height, width = frame.shape
    small = height * width <= COPY_CELLS
    if small and width > 1 and height < 1000:
        # Asking for the types takes ten times longer. Only one block of plain columns is a view.
        values = frame.to_numpy()
        if values.dtype.kind in _NUMERIC_KINDS and not values.flags.writeable:
            return values
    types = frame.dtypes.tolist()
    if all(map(_is_plain_number, types)) and (small or _is_one_array(frame)):
        return frame.to_numpy(dtype=None if len(set(types)) == 1 else np.float64)
    return None


def _is_plain_number(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in _NUMERIC_KINDS


def _is_one_array(frame: pd.DataFrame) -> bool:
    first_row = frame.iloc[:1]
    return np.may_share_memory(first_row.to_numpy(), first_row.iloc[:, 0].to_numpy())


def _numbers(
    column: pd.Series | np.ndarray,
    name: str,
    position: int,
    columns: pd.Index | None,
    index: pd.Index | None,
) -> np.ndarray:
    if _is_plain_number(column.dtype):
        return np.asarray(column)
    if column.dtype.kind in _NUMERIC_KINDS:
        return pd.Series(column).to_numpy(dtype=np.float64, na_value=np.nan)
    if isinstance(column.dtype, pd.CategoricalDtype) or str(column.dtype).startswith("dictionary"):
        raise InputError(
            f"{name}, column {label_at(columns, position)} holds categories, not numbers."
        )
    cells = pd.Series(column).to_numpy(dtype=object)
    missing = pd.isna(cells)
    real = (numbers.Real, decimal.Decimal, np.bool_)
    wrong = ~missing & np.array([not isinstance(cell, real) for cell in cells])
    if not wrong.any():
        return np.where(missing, np.nan, cells).astype(np.float64)
    # One stray word makes a whole column text, so name that word rather than the first number.
    digits = pd.Series(cells, dtype=object).map(str).str.replace(r"[.,\s]", "", regex=True)
    unreadable = wrong & pd.to_numeric(digits, errors="coerce").isna().to_numpy()
    row = int((unreadable if unreadable.any() else wrong).argmax())
    cell = cell_name(name, row, position, columns, index)
    what = f"the text {str(cells[row])!r:.60}" if isinstance(cells[row], str) else cells[row]
    raise InputError(f"{cell} holds {what}, which is not a number.")
