"""The error between two matrices, column by column, and the factor that may explain it."""

import math
import re

import numpy as np
import pandas as pd

from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.comparison.labels import are_row_numbers, label_key
from furtado_py.crosscheck.wording import Remark, remark

_PVALUES = re.compile(r"(^|\$)(p[. -]?val(ue)?s?|Pr\(.*\))$", re.IGNORECASE)


def error_above(ours: np.ndarray, theirs: np.ndarray, zero: float) -> float:
    """The relative error, or none where both sides are below ``zero`` throughout."""
    error = relative_error(theirs, ours)
    is_zero = error > 0 and (np.abs(ours) < zero).all() and (np.abs(theirs) < zero).all()
    return 0.0 if is_zero else error


def error_by_column(
    name: str, ours: np.ndarray, theirs: np.ndarray, columns: tuple[str, ...] | None, zero: float
) -> float:
    """The worst column's error, so that percentages do not hide one in the eigenvalues."""
    errors = [0.0]
    for j, (mine, other) in enumerate(zip(ours.T, theirs.T, strict=True)):
        if _PVALUES.search(name) or (columns and _PVALUES.search(columns[j].strip())):
            errors.append(_pvalue_error(mine, other))
        else:
            errors.append(error_above(mine, other, zero))
    return max(errors)


def _pvalue_error(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The error of the logarithms, since a small p-value magnifies its statistic's error."""
    known = np.isfinite(ours)
    if not np.array_equal(known, np.isfinite(theirs)) or (theirs[known] < 0).any():
        return math.inf
    mine, other = (np.log(np.maximum(side[known], 1e-300)) for side in (ours, theirs))
    return float((np.abs(mine - other) / np.maximum(1, -mine)).max(initial=0.0))


def split_text(
    ours: np.ndarray, theirs: np.ndarray, may_respell: bool
) -> tuple[bool, list[int], np.ndarray, np.ndarray]:
    """Whether the text columns are equal, then the numeric columns' positions and values."""
    is_same, numeric, sides = True, [], []
    for j, columns in enumerate(zip(ours.T, theirs.T, strict=True)):
        try:
            sides.append([column.astype(float) for column in columns])
            numeric.append(j)
        except ValueError:
            mine, other = ([None if pd.isna(cell) else cell for cell in c] for c in columns)
            is_same &= mine == other or (may_respell and _are_respelled(mine, other))
    values = np.array(sides).reshape(len(numeric), 2, len(ours))
    return is_same, numeric, values[:, 0].T, values[:, 1].T


def _are_respelled(ours: list[object], theirs: list[object]) -> bool:
    are_numbered = are_row_numbers(ours) and are_row_numbers(theirs)
    return are_numbered or list(map(label_key, ours)) == list(map(label_key, theirs))


def other_sign_or_scale(ours: np.ndarray, theirs: np.ndarray, tolerance: float) -> Remark | None:
    """The remark on a factor that turns ours into theirs: one for all, or one for each column."""
    known = np.isfinite(ours) & np.isfinite(theirs)
    mine, other = np.where(known, ours, 0.0), np.where(known, theirs, 0.0)
    largest = np.abs(mine).argmax(axis=0), np.arange(ours.shape[1])
    pivots = mine[largest]
    factors = np.divide(other[largest], pivots, out=np.ones(len(pivots)), where=pivots != 0)
    if not factors.all() or error_by_column("", ours * factors, theirs, None, 0.0) > tolerance:
        return None
    if np.allclose(np.abs(factors), 1, rtol=tolerance, atol=0):
        flipped = ", ".join(map(str, np.flatnonzero(factors < 0) + 1))
        if not flipped:
            return None
        return remark("negated") if (factors < 0).all() else remark("columns flipped", k=flipped)
    shown = np.count_nonzero(mine, axis=0)  # Any two single numbers differ by a factor.
    if np.allclose(factors, factors[0], rtol=tolerance, atol=0) and shown.sum() > 1:
        return remark("times", factor=f"{factors[0]:.7g}")
    if (shown > 1).all():
        return remark("columns times", factors=", ".join(f"{k:.7g}" for k in factors[:8]))
    return None
