"""The objects of R's rds and RData files, as numpy and pandas hold them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import FilePath
from furtado_py.errors import InputError
from furtado_py.reading.r_serialized import (
    NA_INTEGER,
    WORKSPACE_SIGNATURES,
    RObject,
    unserialize,
)
from furtado_py.reading.source import name_of, read_bytes

_USED = frozenset(
    [
        "class",
        "col.vars",
        "dim",
        "levels",
        "na_range",
        "na_values",
        "names",
        "row.names",
        "row.vars",
        "tzone",
    ]
)


def read_r_objects(path: FilePath) -> dict[str, Any]:
    """Every object of an RData file by its name, or the one of an rds file by the file's name.

    Values are as `with_dimnames` builds them. What is not data, such as a function, becomes None,
    and so does an object of a workspace or a member of a list that cannot be converted.
    """
    data, name = read_bytes(path), name_of(path)
    whole = unserialize(data, name)
    if data.startswith(WORKSPACE_SIGNATURES):
        return {title: _or_none(item) for title, item in members(whole).items()}
    return {name: converted(whole, name)}


def members(item: RObject | None) -> dict[str, RObject | None]:
    """The members of a list, by name or else by number."""
    if item is None or item.kind != "list":
        return {}
    names = item.attributes.get("names")
    found: dict[str, RObject | None] = {}
    for i, member in enumerate(item.values):
        name = names.values[i] if names else None
        is_named = name and isinstance(name, str) and name not in found
        found[str(name) if is_named else f"[[{i + 1}]]"] = member
    return found


def classes_of(item: RObject | None) -> list[str]:
    classes = item.attributes.get("class") if item else None
    return list(classes.values) if classes else []


def converted(item: RObject | None, name: str) -> Any:
    """The value of an object, or an error that names it."""
    try:
        return _value(item)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise InputError(f"{name} cannot be converted: {str(error).rstrip('.')}.") from error


def _or_none(item: RObject | None) -> Any:
    try:
        return converted(item, "")
    except InputError:
        return None


def _value(item: RObject | None) -> Any:
    if item is None or item.kind == "symbol":
        return None
    attributes = {name: _value(slot) for name, slot in item.attributes.items() if name in _USED}
    if (dimnames := item.attributes.get("dimnames")) is not None:
        titles = _value(dimnames.attributes.get("names"))
        attributes["dimnames"] = [
            axis and pd.Index(_vector(axis), name=None if titles is None else titles[i] or None)
            for i, axis in enumerate(dimnames.values)
        ]
    if item.kind != "list":
        return with_dimnames(_vector(item), attributes)
    convert = _column if "data.frame" in classes_of(item) else _or_none
    return with_dimnames([convert(member) for member in item.values], attributes)


def _column(item: RObject | None) -> Any:
    value = _value(item)
    if item and item.kind == "logical" and value.ndim == 1 and value.dtype != bool:
        return pd.array(np.asarray(value), dtype="boolean")
    return value


def _vector(item: RObject) -> np.ndarray:
    values: np.ndarray = item.values
    if item.kind == "unreadable":
        raise ValueError(f"it holds {values}")
    if item.kind == "character" and bytes in set(map(type, values)):
        text = next(value for value in values if isinstance(value, bytes))
        raise ValueError(
            f"the text {text!r:.60} is not in the encoding that the file declares. "
            "Convert it in R with iconv(), and save it again"
        )
    if "integer64" in classes_of(item):  # Its integers lie in the bits of doubles.
        return values.view(np.int64)
    if item.kind == "double":  # R's NA is a signalling NaN, on which numpy warns.
        return np.where(np.isnan(values), np.nan, values)
    if item.kind not in ("integer", "logical"):
        return values
    if (missing := values == NA_INTEGER).any():
        return np.where(missing, np.nan, values)
    return values.astype(bool if item.kind == "logical" else np.int64)


def with_dimnames(values: np.ndarray | list[Any], attributes: Mapping[str, Any]) -> Any:
    """An R vector or list with its attributes, as pandas holds it.

    A named list is a dict, a data.frame or a matrix with dimnames a DataFrame, a named vector a
    Series and a factor a Categorical. A table is as ``r.table`` gives it. Other vectors are arrays,
    those of length one too.
    """
    classes = list(attributes.get("class", ()))
    names = attributes.get("names")
    if isinstance(values, list):
        if "data.frame" in classes:
            return _frame(values, () if names is None else names, attributes["row.names"])
        fields = values if names is None else dict(zip(names, values, strict=True))
        return _from_fields(fields) if "POSIXlt" in classes else fields
    if "factor" in classes:
        return _factor(values, attributes["levels"], ordered="ordered" in classes)
    if "dim" not in attributes:
        vector = _by_class(values, classes, attributes)
        return vector if names is None else pd.Series(vector, index=names)
    array = values.reshape(tuple(attributes["dim"]), order="F")
    if "ftable" in classes and "row.vars" in attributes:
        return _flat_table(array, attributes["row.vars"], attributes["col.vars"])
    if attributes.get("dimnames") is None:
        return array
    axes = [
        axis.to_numpy() if isinstance(axis, pd.Series) else axis for axis in attributes["dimnames"]
    ]
    return _named_array(array, axes, "table" in classes)


def long_counts(table: pd.Series | pd.DataFrame) -> pd.DataFrame:
    """R's ``as.data.frame`` of a table: a factor for each way, and ``Freq``."""
    ways = [axis.get_level_values(i) for axis in table.axes for i in range(axis.nlevels)]
    levels = [way.dropna().unique().rename(None) for way in ways]
    cells = table.to_numpy().reshape([len(way.unique()) for way in ways])
    places = np.indices(cells.shape).reshape(cells.ndim, -1, order="F")
    columns = [
        pd.Series(pd.Categorical(way.unique()[at], known), name=way.name or f"Var{i}")
        for i, (way, known, at) in enumerate(zip(ways, levels, places, strict=True), 1)
    ]
    return pd.concat([*columns, pd.Series(cells.ravel(order="F"), name="Freq")], axis=1)


def _named_array(array: np.ndarray, axes: list[Any], is_table: bool) -> Any:
    result: pd.Series | pd.DataFrame
    if array.ndim == 1:
        result = pd.Series(array, axes[0])
    elif array.ndim == 2:
        result = pd.DataFrame(array, axes[0], axes[1])
    elif is_table and not any(axis is None for axis in axes):
        result = pd.Series(array.ravel(), pd.MultiIndex.from_product(axes))
    else:
        return array
    result.attrs = {"table": array.ndim} if is_table else {}
    if array.ndim == 2:
        result.attrs["matrix"] = True
    return result


def _flat_table(array: np.ndarray, *sides: Any) -> pd.DataFrame:
    axes: list[pd.Index | None] = []
    for side in sides:
        ways = side.items() if isinstance(side, dict) else [("", levels) for levels in side]
        levels = [pd.Index(labels, name=name or None) for name, labels in ways]
        axes.append(pd.MultiIndex.from_product(levels) if levels[1:] else next(iter(levels), None))
    flat = pd.DataFrame(array, axes[0], axes[1])
    flat.attrs = {"table": flat.index.nlevels + flat.columns.nlevels, "flat": True, "matrix": True}
    return flat


def _by_class(values: np.ndarray, classes: list[str], attributes: Mapping[str, Any]) -> Any:
    """Dates, times, bit64's integers, and the values that haven's SPSS columns declare missing."""
    if "integer64" in classes and values.dtype == np.int64:
        missing = values == np.iinfo(np.int64).min
        return pd.arrays.IntegerArray(values, missing) if missing.any() else values
    if "Date" in classes:
        return _times(np.floor(values) * 86400)
    if "POSIXct" in classes:
        zone = next(iter(attributes.get("tzone", ())), "") or "UTC"
        return pd.DatetimeIndex(_times(values), tz="UTC").tz_convert(zone).array
    declared = np.zeros(len(values), dtype=bool)
    if "na_values" in attributes:
        declared |= np.isin(values, attributes["na_values"])
    if "na_range" in attributes:
        low, high = attributes["na_range"]
        declared |= (values >= low) & (values <= high)
    return np.where(declared, np.nan, values) if declared.any() else values


def _times(seconds: np.ndarray) -> np.ndarray:
    microseconds = np.where(np.abs(seconds) < 9e12, np.round(seconds * 1e6), np.nan)
    return microseconds.astype("datetime64[us]")


def _from_fields(time: Any) -> np.ndarray:
    """What ``strptime`` returns, as the time on its clock."""
    months = (time["year"] - 70) * 12.0 + time["mon"]
    days = months.astype("datetime64[M]").astype("datetime64[D]").astype(float) + time["mday"] - 1
    return _times(days * 86400 + time["hour"] * 3600 + time["min"] * 60 + time["sec"])


def _factor(codes: np.ndarray, levels: np.ndarray, ordered: bool) -> pd.Categorical:
    # addNA() makes a level of the missing value, which pandas does not allow.
    positions, categories = pd.factorize(np.asarray(levels, dtype=object))
    positions = np.concatenate([[-1], positions])
    return pd.Categorical.from_codes(
        positions[np.nan_to_num(codes).astype(int)], pd.Index(list(categories)), ordered=ordered
    )


def _frame(items: list[Any], names: Sequence[str], row_names: np.ndarray) -> pd.DataFrame:
    columns, labels = [], []
    for name, item in zip(names, items, strict=True):
        if isinstance(item, list | dict):
            cells = list(item.values() if isinstance(item, dict) else item)
            item = np.fromiter(cells, dtype=object)
        if np.ndim(item) == 2:  # A matrix as a column, which scale() leaves.
            inner = pd.DataFrame(item)
            parts = inner.columns + 1 if isinstance(inner.columns, pd.RangeIndex) else inner.columns
            columns += [column.array for _, column in inner.items()]
            labels += [name] if len(parts) == 1 else [f"{name}.{part}" for part in parts]
        else:
            columns.append(item.array if isinstance(item, pd.Series) else item)
            labels.append(name)
    index = _row_labels(np.asarray(row_names))
    frame = pd.DataFrame(dict(enumerate(columns)), index=pd.RangeIndex(len(index)))
    return frame.set_axis(labels, axis=1).set_axis(index)


def _row_labels(names: np.ndarray) -> pd.Index:
    """R saves the row names 1 to n as NA and ±n."""
    if names.dtype == object:
        return pd.Index(list(names))
    if len(names) == 2 and np.isnan(names[0]):
        return pd.RangeIndex(abs(int(names[1])))
    counted = np.array_equal(names, np.arange(1, len(names) + 1))
    return pd.RangeIndex(len(names)) if counted else pd.Index(names)
