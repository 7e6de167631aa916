"""What FactoMineR's functions read alike: the table, the roles of its columns, and weights."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.answers import Answers, answers_frame
from furtado_py._inputs.kinds import Label, Labels, TableLike
from furtado_py._inputs.numeric import numeric_block, require_finite
from furtado_py._inputs.supplementary import active_positions
from furtado_py.errors import InputError, quoted
from furtado_py.r._names import with_r_labels
from furtado_py.r._positions import positions


def read_frame(table: TableLike, name: str) -> pd.DataFrame:
    return with_r_labels(answers_frame(table, name))


def read_newdata(newdata: TableLike, columns: pd.Index, what: str = "column") -> pd.DataFrame:
    """The analysed columns of new rows, found by name."""
    frame = read_frame(newdata, "newdata")
    if len(absent := columns.difference(frame.columns, sort=False)):
        raise InputError(f"newdata lacks the {what} {quoted(absent)}.")
    return frame[columns]


def roles(labels: pd.Index, what: str, **supplementary: Labels) -> list[Indices]:
    """The active positions, followed by those that each argument picks."""
    picked = {name: positions(chosen, labels, name) for name, chosen in supplementary.items()}
    return [active_positions(labels, what, **picked), *picked.values()]


def from_one(indices: Indices) -> Indices | None:
    return indices + 1 if len(indices) else None


def completed_numbers(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """With R's value for a missing number: the plain mean of all rows, supplementary ones too."""
    block = numeric_block(frame, name)
    require_finite(block, name, allow_missing=True)
    missing = np.isnan(block.values)
    if missing.all(axis=0).any():
        raise InputError(f"{name}: {quoted(frame.columns[missing.all(axis=0)])} has no values.")
    values = np.where(missing, np.nanmean(block.values, axis=0), block.values)
    return pd.DataFrame(values, frame.index, frame.columns, copy=False)


def as_analysed(
    frame: pd.DataFrame, groups: Sequence[Answers], numbers: pd.DataFrame | None
) -> pd.DataFrame:
    """The table with R's levels and its missing numbers filled in."""
    columns: dict[Label, object] = {v.name: v.factor() for group in groups for v in group.variables}
    if numbers is not None:
        columns |= {name: column.to_numpy() for name, column in numbers.items()}
    analysed = pd.DataFrame(dict(enumerate(map(columns.get, frame.columns))), frame.index)
    analysed.columns = frame.columns
    return analysed


def are_shares(weights: Floats) -> bool:
    """Weights that sum to 1 or less do not count individuals."""
    return bool(weights.sum() <= 1 + 1e-9)


def weighted_size(weights: Floats) -> float:
    """The sample size: the sum of the weights or, if they are shares, the number of rows."""
    return len(weights) if are_shares(weights) else float(weights.sum())


def as_frequencies(weights: Floats) -> Floats:
    """How many individuals each row stands for."""
    return weights * (weighted_size(weights) / weights.sum())
