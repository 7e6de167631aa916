"""Call R through rpy2. Values, labels and factor levels cross as data, never as R source."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from furtado_py.errors import MissingDependency, import_extra

_NA_INTEGER = -(2**31)


class RError(RuntimeError):
    """R stopped with an error."""


@functools.cache
def _rinterface() -> Any:
    try:
        rinterface = import_extra("rpy2.rinterface", "Calling R", "rpy2")
        rinterface.initr()
    except (OSError, RuntimeError, ValueError) as error:
        raise MissingDependency(f"R could not be started: {error}") from error
    return rinterface


def evaluate(source: str, /, **variables: Any) -> Any:
    """Run R source of our own, with ``variables`` bound as data, and return its value."""
    rinterface = _rinterface()
    base = rinterface.baseenv
    scope = base["new.env"](parent=rinterface.globalenv)
    for name, value in variables.items():
        scope[name] = to_r(value)
    scope[".source"] = to_r(source)
    runner = rinterface.parse(
        "tryCatch(list(value = suppressWarnings(suppressMessages(eval(parse(text = .source))))),"
        " error = function(e) list(error = conditionMessage(e)))"
    )
    outcome = from_r(base["eval"](runner, scope))
    if "error" in outcome:
        raise RError(outcome["error"][0])
    return outcome["value"]


def to_r(value: Any) -> Any:
    """A frame becomes a data.frame, a categorical a factor, a mapping a named list."""
    rinterface = _rinterface()
    base = rinterface.baseenv
    if value is None:
        return rinterface.NULL
    if isinstance(value, pd.DataFrame):
        columns = rinterface.ListSexpVector([to_r(column.array) for _, column in value.items()])
        counted = isinstance(value.index, pd.RangeIndex)
        rows = to_r(np.arange(1, len(value) + 1)) if counted else _strings(value.index)
        attributes = {"names": _strings(value.columns), "row.names": rows}
        return base["structure"](columns, **attributes, **{"class": "data.frame"})
    if isinstance(value, Mapping):
        items = rinterface.ListSexpVector([to_r(item) for item in value.values()])
        return base["structure"](items, names=_strings(value))
    if isinstance(getattr(value, "dtype", None), pd.CategoricalDtype):
        factor = pd.Categorical(value)
        codes = np.where(factor.codes < 0, _NA_INTEGER, factor.codes.astype(np.int32) + 1)
        attributes = {"levels": _strings(factor.categories), "class": "factor"}
        return base["structure"](_vector(codes), **attributes)
    array = np.asarray(value)
    vector = _vector(array.ravel(order="F"))
    return base["structure"](vector, dim=to_r(array.shape)) if array.ndim > 1 else vector


def _vector(values: np.ndarray) -> Any:
    rinterface = _rinterface()
    if values.dtype.kind == "b":
        return rinterface.BoolSexpVector(values.tolist())
    if values.dtype.kind in "iu" and np.array_equal(values, values.astype(np.int32)):
        return rinterface.IntSexpVector.from_memoryview(memoryview(values.astype(np.int32)))
    if values.dtype.kind in "iuf":
        return rinterface.FloatSexpVector.from_memoryview(memoryview(values.astype(np.float64)))
    return _strings(values)


def _strings(labels: Any) -> Any:
    rinterface = _rinterface()
    missing = rinterface.NA_Character
    return rinterface.StrSexpVector(
        [missing if pd.isna(label) is True else str(label) for label in labels]
    )


def from_r(value: Any) -> Any:
    """A named list becomes a dict, and whatever has names a pandas object. Calls become None."""
    kind = value.typeof.name
    if kind not in {"VECSXP", "REALSXP", "INTSXP", "LGLSXP", "STRSXP", "CPLXSXP"}:
        return None
    slots = set(value.list_attrs())

    def attribute(name: str) -> Any:
        return from_r(value.do_slot(name)) if name in slots else None

    classes = attribute("class") if "class" in slots else ()
    names = attribute("names")
    if kind == "VECSXP":
        items = [from_r(item) for item in value]
        if "data.frame" in classes:
            columns = {j: getattr(item, "values", item) for j, item in enumerate(items)}
            frame = pd.DataFrame(columns).set_axis(names, axis=1)
            rows = attribute("row.names")
            return frame.set_axis(rows) if rows.dtype == object else frame
        return items if names is None else dict(zip(names, items, strict=True))
    array = _array(value, kind)
    if "factor" in classes:
        codes = np.nan_to_num(array).astype(int) - 1
        return pd.Categorical.from_codes(codes, attribute("levels"))
    shape, dimnames = attribute("dim"), attribute("dimnames")
    if shape is None:
        return array if names is None else pd.Series(array, index=names)
    array = array.reshape(tuple(shape), order="F")
    if dimnames is None or array.ndim > 2:
        return array
    labels = [from_r(axis) for axis in value.do_slot("dimnames")]
    return pd.Series(array, *labels) if array.ndim == 1 else pd.DataFrame(array, *labels)


def _array(value: Any, kind: str) -> np.ndarray:
    if kind == "STRSXP":
        return np.array([item if isinstance(item, str) else None for item in value], dtype=object)
    if kind == "CPLXSXP" or not len(value):
        return np.array(list(value))
    array = np.array(value.memoryview()).ravel(order="F")
    if kind == "REALSXP":
        return array + 0.0 if not np.isnan(array).any() else np.where(np.isnan(array), np.nan, array)
    if (array == _NA_INTEGER).any():
        return np.where(array == _NA_INTEGER, np.nan, array)
    return array.astype(bool if kind == "LGLSXP" else np.int64)
