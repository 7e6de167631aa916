"""Checks of arguments by R's rules: choices, matrices, weights, and pairing by position."""

import sys
from collections.abc import Sequence

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.numeric import (
    Block,
    has_default_labels,
    label_at,
    numeric_block,
    require_finite,
)
from furtado_py._inputs.sets import require_same_rows
from furtado_py.errors import InputError, check_choice, check_count


def match_choice(argument: str, value: str, choices: Sequence[str]) -> str:
    """The choice that ``value`` names, or that it alone begins: ``use="pair"``."""
    begun = [choice for choice in choices if isinstance(value, str) and choice.startswith(value)]
    if len(begun) == 1:
        return begun[0]
    check_choice(argument, value, choices)
    return value


def is_flag(value: object) -> bool:
    """Whether an argument such as ``center`` is true or false, rather than numbers."""
    return isinstance(value, bool | np.bool_)


def is_vector(values: object) -> bool:
    """Whether input that is known to be numeric has one dimension."""
    return np.ndim(values) == 1  # type: ignore[arg-type]


def finite_block(x: TableLike, name: str, *, allow_missing: bool = False) -> Block:
    """A matrix of finite numbers. A vector is one column, and a number one cell."""
    block = numeric_block([x] if np.isscalar(x) else x, name)
    require_finite(block, name, allow_missing=allow_missing)
    return block


def square_block(x: TableLike, name: str, *, allow_missing: bool = False) -> Block:
    """A square matrix of finite numbers."""
    block = finite_block(x, name, allow_missing=allow_missing)
    rows, columns = block.values.shape
    if rows != columns:
        raise InputError(f"{name} must be square; it has {rows} rows and {columns} columns.")
    return block


def refuse_other_order(first: pd.Index | None, second: pd.Index | None, *names: str) -> None:
    """Any labels may be paired by position, as in R, but not the same ones in another order."""
    if first is None or second is None or first.equals(second):
        return
    if len(first) == len(second) and set(first) == set(second):
        require_same_rows(first, second, names)


def require_paired(first: pd.Index | None, second: pd.Index | None, *names: str) -> None:
    """Refuse rows whose labels disagree. R's row names 1, 2, … match pandas' 0, 1, …"""
    if first is None or second is None:
        return
    for own, other in ((first, second), (second, first)):
        is_from_r = not isinstance(other, pd.RangeIndex)  # frame[1:] has a RangeIndex from 1
        if has_default_labels(own) and is_from_r and other.equals(own + 1):
            return
    require_same_rows(first, second, names)


def count_or_all(argument: str, value: float, least: int = 1) -> int:
    """A whole number. R's ``Inf`` asks for all there are."""
    return sys.maxsize if np.array_equal(value, np.inf) else check_count(argument, value, least)


def row_weights(row_w: VectorLike | None, rows: pd.Index) -> Floats | None:
    """One positive weight for each active row, in the rows' order."""
    if row_w is None:
        return None
    values = numeric_block(row_w, "row_w").values
    if values.shape != (len(rows), 1):
        got = len(values) if values.shape[1] == 1 else f"the shape {values.shape}"
        raise InputError(f"row_w needs {len(rows):,} weights, one for each active row; got {got}.")
    weights = values[:, 0].copy()
    is_valid = (weights > 0) & np.isfinite(weights)
    if not is_valid.all():
        row = is_valid.argmin()
        raise InputError(
            f"row_w is {weights[row]:g} for row {label_at(rows, row)}. Weights are positive "
            "and finite; make a row supplementary to give it none."
        )
    return weights


def is_default(value: object, default: object) -> bool:
    return value is default or (np.isscalar(value) and value == default)


def refuse_unless(argument: str, value: object, default: object, reason: str) -> None:
    """Refuse an argument of R's that is supported at its default only."""
    if not is_default(value, default):
        raise InputError(f"{argument} is supported only as {default!r}: {reason}.")
