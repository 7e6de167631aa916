"""The arguments that CA and MCA share: labels, the roles of rows and columns, and weights."""

import sys

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import Labels, VectorLike
from furtado_py._inputs.numeric import has_default_labels, label_at, numeric_block
from furtado_py._inputs.supplementary import active_positions
from furtado_py.errors import InputError, check_count
from furtado_py.r._conventions import r_names
from furtado_py.r._positions import positions


def with_r_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """The same cells. Rows without labels become 1, 2, … and such columns V1, V2, …"""
    rows, columns = frame.axes
    if has_default_labels(rows):
        rows = pd.Index(np.arange(1, len(rows) + 1))
    if has_default_labels(columns):
        columns = pd.Index([f"V{j + 1}" for j in range(len(columns))])
    frame = frame.copy(deep=False)
    frame.index, frame.columns = _plain(rows), _plain(columns)
    return frame


def _plain(labels: pd.Index) -> pd.Index:
    return pd.Index(r_names(labels)) if labels.nlevels > 1 else labels.rename(None)


def roles(labels: pd.Index, what: str, **supplementary: Labels) -> list[Indices]:
    """The active positions, followed by those that each argument picks."""
    picked = {name: positions(chosen, labels, name) for name, chosen in supplementary.items()}
    return [active_positions(labels, what, **picked), *picked.values()]


def from_one(indices: Indices) -> Indices | None:
    return indices + 1 if len(indices) else None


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
