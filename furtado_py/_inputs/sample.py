"""The rows of a labelled canonical analysis: both sets, weights, covariates and groups."""

import functools
import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.moments import Columns
from furtado_py._core.threads import in_threads, stripes
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.frames import as_frame, to_pandas
from furtado_py._inputs.labels import is_nothing
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import (
    COPY_CELLS,
    Parts,
    has_default_labels,
    numeric_block,
    refuse_cells,
    require_finite,
)
from furtado_py._inputs.roles.rows import summary_mask
from furtado_py._inputs.sets import (
    MAX_VARIABLES,
    as_names,
    locate,
    paired_sets,
    refuse_matrix_as_data,
    require_distinct,
    require_same_rows,
)
from furtado_py.errors import InputError, quoted

_COPIED_ROWS = 4096


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of both sets, with what was given beside them.

    ``parts`` are X then Y, and may be the caller's memory. ``usable`` marks the rows that are
    complete and have weight, and ``incomplete`` those with a missing cell. Both are None when
    every row is usable.
    """

    parts: list[np.ndarray]
    x_names: pd.Index
    y_names: pd.Index
    index: pd.Index
    usable: Mask | None = None
    weights: Floats | None = None
    covariates: pd.DataFrame | None = None
    groups: pd.Series | None = None
    incomplete: Mask | None = None

    @property
    def n(self) -> float:
        """The usable rows, each counted as often as its weight says."""
        if self.weights is None:
            return len(self.index) if self.usable is None else int(self.usable.sum())
        total = float(self.weights.sum(where=True if self.usable is None else self.usable))
        return int(total) if total.is_integer() else total

    @property
    def fractional_weight(self) -> float | None:
        """The first weight of a usable row that is not whole, if there is one."""
        if self.weights is None:
            return None
        weights = self.weights if self.usable is None else self.weights[self.usable]
        fractional = weights[weights != np.round(weights)]
        return float(fractional[0]) if len(fractional) else None

    def columns(self) -> Columns:
        """The data in place, with weight zero on the rows that are not usable."""
        if self.weights is None or self.usable is None:
            return Columns(self.parts, self.usable if self.weights is None else self.weights)
        return Columns(self.parts, np.where(self.usable, self.weights, 0.0))

    def copy(self, rows: Indices | None = None) -> Sample:
        """These rows, or else the usable ones, as one matrix that nobody else can change."""
        if rows is None and self.usable is not None:
            rows = np.flatnonzero(self.usable)
        which = slice(None) if rows is None else rows
        index = _detached(self.index) if rows is None else self.index[rows]
        shape = len(index), len(self.x_names) + len(self.y_names)
        by_rows = all(part.strides[1] < part.strides[0] for part in self.parts)
        values = np.empty(shape, order="C" if by_rows else "F")

        def fill(stripe: slice) -> None:
            # A few rows at a time, so that a piece gathered or transposed stays in the cache.
            for start in range(stripe.start, stripe.stop, _COPIED_ROWS):
                own = slice(start, min(start + _COPIED_ROWS, stripe.stop))
                pieces = [part[own if rows is None else rows[own]] for part in self.parts]
                np.concatenate(pieces, axis=1, out=values[own])

        in_threads(fill, stripes(*shape))
        return Sample(
            [values],
            self.x_names,
            self.y_names,
            index,
            weights=None if self.weights is None else self.weights[which].copy(),
            covariates=None if self.covariates is None else self.covariates.iloc[which].copy(),
        )


def select(
    x: object,
    y: object,
    data: object,
    by: object,
    partial: object,
    weights: object,
    summary_rows: bool | None,
) -> Sample:
    """Resolve the arguments of ``canonical_correlation``."""
    data = None if data is None else _checked_frame(data)
    first, second = paired_sets(_chosen(x, data, "x"), _chosen(y, data, "y"))
    index = next((i for i in (first.index, second.index) if i is not None), None)
    given = {"by": by, "partial": partial, "weights": weights}
    frames = {
        role: _side_frame(value, data, role, index, first.shape[0])
        for role, value in given.items()
        if not is_nothing(value)
    }
    x_names, y_names = _variable_names(first, "X", second), _variable_names(second, "Y", first)
    covariates = frames.get("partial")
    require_distinct(x=x_names, y=y_names, partial=() if covariates is None else covariates.columns)
    masks = [_missing_rows(first, "x"), _missing_rows(second, "y")]
    masks += [frame.isna().to_numpy().any(axis=1) for frame in frames.values()]
    found = [mask for mask in masks if mask is not None and mask.any()]
    incomplete = np.logical_or.reduce(found) if found else None
    usable = None if incomplete is None else ~incomplete
    parts = first.parts + second.parts
    if (summaries := summary_mask(parts, index, data, summary_rows)) is not None:
        usable = ~summaries if usable is None else usable & ~summaries
        incomplete = None if incomplete is None else incomplete & ~summaries
    counts = _weights(frames["weights"]) if "weights" in frames else None
    if counts is not None and not (counts > 0).all():
        usable = counts > 0 if usable is None else usable & (counts > 0)
    if usable is not None and not usable.any():
        _refuse_no_rows(x_names.append(y_names), np.hstack([first.stacked(), second.stacked()]))
    index = pd.RangeIndex(first.shape[0]) if index is None else index
    groups = _groups(frames["by"]) if "by" in frames else None
    return Sample(parts, x_names, y_names, index, usable, counts, covariates, groups, incomplete)


def _variable_names(table: Parts, letter: str, other: Parts) -> pd.Index:
    """The table's own names, or X1, X2, …"""
    if table.columns is not None:
        names = _detached(table.columns.to_flat_index())
        return names if names.name is None else names.rename(None)
    if table.index is not None and other.columns is not None and other.columns.dtype.kind == "i":
        return pd.Index(np.arange(table.shape[1]))  # both sets were cut from one numbered frame
    return _detached(_numbered(letter, table.shape[1]))


def _detached(labels: pd.Index) -> pd.Index:
    """Labels that do not change with the caller's. Ranges and Arrow's arrays need no copy."""
    is_fixed = (
        isinstance(labels, pd.RangeIndex) or getattr(labels.dtype, "storage", "") == "pyarrow"
    )
    return labels[:] if is_fixed else labels.copy(deep=True)


@functools.lru_cache(maxsize=16)
def _numbered(letter: str, count: int) -> pd.Index:
    """Kept, since making an index of text takes as long as a small fit."""
    return pd.Index([f"{letter}{j}" for j in range(1, count + 1)])


def take_columns(data: pd.DataFrame, names: list[Hashable], argument: str) -> pd.DataFrame:
    """The named columns, without copying a large frame."""
    positions = locate(names, data.columns, argument)
    run = range(positions[0], positions[0] + len(positions))
    if positions == list(run):
        chosen = data.iloc[:, run.start : run.stop]
    elif len(data) < COPY_CELLS // 16:
        chosen = data.iloc[:, positions]
    else:
        chosen = pd.DataFrame(dict(enumerate(data.iloc[:, j] for j in positions)), copy=False)
    chosen.columns = pd.Index(names, tupleize_cols=False)
    return chosen


def _checked_frame(data: object) -> pd.DataFrame:
    data = to_pandas(data, "data")
    if not isinstance(data, pd.DataFrame):
        raise InputError(f"data must be a DataFrame; got a {type(data).__name__}.")
    if len(data) <= min(data.shape[1], MAX_VARIABLES):
        numbers = data.select_dtypes("number")
        if numbers.shape[1] == len(data):
            refuse_matrix_as_data(numbers.to_numpy(dtype=np.float64, na_value=np.nan))
    return data


def _are_names(value: object, data: pd.DataFrame | None) -> bool:
    """Whether an argument names columns of ``data``, rather than holding a value for each row."""
    if data is None or isinstance(value, pd.Series | pd.DataFrame | pd.Categorical | dict):
        return False
    if isinstance(value, np.ndarray) and (value.ndim != 1 or value.dtype.kind == "f"):
        return False
    names = as_names(value)
    if not all(isinstance(name, Hashable) for name in names):
        return False
    return len(names) != len(data) or (len(names) <= data.shape[1] and set(names) <= set(data))


def _chosen(value: object, data: pd.DataFrame | None, argument: str) -> object:
    value = to_pandas(value, argument)
    if data is not None and _are_names(value, data):
        return take_columns(data, as_names(value), argument)
    if isinstance(value, str) or (
        isinstance(value, list | tuple) and value and all(isinstance(v, str) for v in value)
    ):
        raise InputError(f"{argument} holds names, {quoted(as_names(value))}, so pass data= too.")
    return value


def _side_frame(
    value: object, data: pd.DataFrame | None, role: str, index: pd.Index | None, n: int
) -> pd.DataFrame:
    one_each = isinstance(value, list | tuple) and len(value) == n
    if not one_each or _are_names(value, data):
        value = _chosen(value, data, role)
    mixed = isinstance(value, list) and len(set(map(pd.api.types.is_list_like, value))) > 1
    if mixed or not pd.api.types.is_list_like(value):
        raise InputError(
            f"{role} must be names in data, or a value for each row; got {value!r:.60}."
        )
    frame = as_frame(value, role).infer_objects()
    if len(frame) != n:
        raise InputError(f"{role} has {len(frame):,} rows, and the sets have {n:,}.")
    if isinstance(value, pd.Series | pd.DataFrame):
        require_same_rows(index, frame.index, ("x", role))
    if has_default_labels(frame.columns):
        single = frame.shape[1] == 1
        frame.columns = [role if single else f"{role}{j + 1}" for j in range(frame.shape[1])]
    return frame.set_axis(pd.RangeIndex(n) if index is None else index)


def _missing_rows(table: Parts, name: str) -> Mask | None:
    """The rows with a missing cell. An infinite cell is refused."""
    suspects = [part for part in table.parts if part.dtype.kind == "f" and _is_suspect(part)]
    if not suspects:
        return None
    require_finite(table, name, allow_missing=True)
    missing = np.zeros(table.shape[0], dtype=bool)
    for part in suspects:
        for column in part.T:
            missing |= np.isnan(column)
    return missing


def _is_suspect(part: np.ndarray) -> bool:
    if part.flags.forc:
        flat = part.ravel(order="K")
        return not math.isfinite(np.vdot(flat, flat))  # the quickest pass that NaN cannot slip by
    with np.errstate(all="ignore"):
        return not np.isfinite(part.sum())


def _weights(frame: pd.DataFrame) -> Floats:
    block = numeric_block(frame, "weights")
    if block.values.shape[1] != 1:
        raise InputError(f"weights must be one column; got {quoted(frame.columns)}.")
    advice = "A weight counts a row's repeats, so is finite and not negative."
    refuse_cells(block, "weights", lambda column: (column < 0) | np.isinf(column), advice)
    return block.values[:, 0]


def _groups(frame: pd.DataFrame) -> pd.Series:
    labels = frame.iloc[:, 0]
    for _, column in frame.iloc[:, 1:].items():
        both = labels.astype(str) + " / " + column.astype(str)
        labels = both.where(labels.notna() & column.notna())
    return pd.Series(as_factor(labels), frame.index, name=" / ".join(map(str, frame.columns)))


def _refuse_no_rows(names: pd.Index, values: Floats) -> None:
    empty = names[np.isnan(values).all(axis=0)]
    if len(empty):
        raise InputError(f"No row is complete: {quoted(empty)} has no value at all.")
    raise InputError("No row is left: each is incomplete or has weight zero.")
