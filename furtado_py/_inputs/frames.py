"""The one door for tables: any library's frame or column becomes pandas', with its names."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
lazy import narwhals

from furtado_py._inputs.kinds import Label, VectorLike
from furtado_py.errors import InputError

type Column = Label | VectorLike
"""A column of a frame by its name, or a value for each row."""
_NOT_FOREIGN = ("builtins", "numpy", "pandas", "scipy")


def to_pandas(values: Any, name: str) -> Any:
    """A frame for whatever has named columns, and a Series for another library's column.

    That takes in polars, Arrow, mappings and records. Masked cells become missing.
    Everything else, such as an array, a list or a label, is returned as it is.
    """
    if values is None or isinstance(values, (pd.DataFrame, pd.Series)):
        return values
    if isinstance(values, np.ndarray):
        if values.dtype.names:
            return _from_columns({key: values[key].ravel() for key in values.dtype.names}, name)
        return _unmasked(values) if isinstance(values, np.ma.MaskedArray) else values
    if isinstance(values, Mapping):
        return _from_columns(values, name)
    if isinstance(values, list) and values and all(isinstance(row, Mapping) for row in values):
        return pd.DataFrame(values)
    if type(values).__module__.startswith(_NOT_FOREIGN):
        return values  # without the time that importing narwhals takes
    return _from_other_library(values, name)


def as_frame(values: Any, name: str) -> pd.DataFrame:
    """Any table as a pandas frame, which may share the caller's memory."""
    values = to_pandas(values, name)
    return values if isinstance(values, pd.DataFrame) else _new_frame(values, name)


def _new_frame(values: Any, name: str) -> pd.DataFrame:
    try:
        return pd.DataFrame(values, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} is not a table: {error}.") from error


def _from_columns(columns: Mapping[Any, Any], name: str) -> pd.DataFrame:
    converted = {
        key: column if isinstance(column, Mapping) else to_pandas(column, name)
        for key, column in columns.items()
    }
    return _new_frame(converted, name)


def _unmasked(values: np.ma.MaskedArray) -> np.ndarray:
    if not np.ma.is_masked(values):
        return np.asarray(values)
    kind = np.float64 if values.dtype.kind in "fiub" else object
    return np.where(np.ma.getmaskarray(values), np.nan, np.asarray(values, dtype=kind))


def _from_other_library(values: Any, name: str) -> Any:
    if type(values).__module__.startswith("pyarrow") and hasattr(values, "to_pandas"):
        return values.to_pandas()  # narwhals takes neither a RecordBatch nor a plain Array
    try:
        table = narwhals.from_native(values, pass_through=True, allow_series=True)
    except narwhals.exceptions.NarwhalsError as error:
        raise InputError(f"{name} is not a table: {error}") from error
    if isinstance(table, narwhals.LazyFrame):
        raise InputError(f"{name} is a lazy frame. Collect it first.")
    if isinstance(table, narwhals.Series):
        return _column(table)
    if isinstance(table, narwhals.DataFrame):
        return pd.DataFrame({c.name: _column(c) for c in table.iter_columns()}, copy=False)
    return values


def _column(column: narwhals.Series[Any]) -> pd.Series:
    """Through numpy, because polars' own ``to_pandas`` needs pyarrow."""
    name, kind = column.name or None, column.dtype
    if kind.is_nested():
        return pd.Series(column.to_list(), name=name, dtype=object)
    if not isinstance(kind, narwhals.Enum | narwhals.Categorical):
        cells = column.to_numpy()
        return pd.Series(cells, name=name, dtype=cells.dtype, copy=False)
    texts = pd.Series(column.cast(narwhals.String).to_numpy(), name=name, dtype=object)
    if isinstance(kind, narwhals.Enum):  # Only an Enum has levels of its own, in an order.
        return texts.astype(pd.CategoricalDtype(list(kind.categories)))
    return texts
