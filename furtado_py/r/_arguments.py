"""R's habits with arguments: choices by their first letters, pairing by position, and weights."""

import sys
from collections.abc import Sequence

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import VectorLike
from furtado_py._inputs.numeric import has_default_labels, label_at, numeric_block
from furtado_py._inputs.sets import require_same_rows
from furtado_py.errors import InputError, check_choice, check_count


def match_choice(argument: str, value: str, choices: Sequence[str]) -> str:
    """The choice that ``value`` names, or that it alone begins: ``use="pair"``."""
    begun = [choice for choice in choices if isinstance(value, str) and choice.startswith(value)]
    if len(begun) == 1:
        return begun[0]
    check_choice(argument, value, choices)
    return value


def refuse_other_order(first: pd.Index | None, second: pd.Index | None, *names: str) -> None:
    """Any labels may be paired by position, as in R, but not the same ones in another order."""
    if first is None or second is None or first.equals(second):
        return
    if set(first) == set(second):
        require_same_rows(first, second, names)


def require_paired(first: pd.Index | None, second: pd.Index | None, *names: str) -> None:
    """Refuse rows whose labels disagree. R's numbers from 1 agree with pandas' own from 0."""
    for own, other in ((first, second), (second, first)):
        if own is None or other is None:
            return
        is_from_r = not isinstance(other, pd.RangeIndex)  # which a slice of a frame would be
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
    if bad := np.flatnonzero(~((weights > 0) & np.isfinite(weights)))[:1].tolist():
        raise InputError(
            f"row_w is {weights[bad[0]]:g} for row {label_at(rows, bad[0])}. Weights are positive "
            "and finite; make a row supplementary to give it none."
        )
    return weights


def refuse_unless(argument: str, value: object, default: object, reason: str) -> None:
    """Refuse an argument of R's that is supported at its default only."""
    if value is not default and not (np.isscalar(value) and value == default):
        raise InputError(f"{argument} is supported only as {default!r}: {reason}.")
