"""Call R through rpy2. Values, labels and factor levels cross as data, never as R source."""

import functools
import logging
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
lazy from rpy2.rinterface import Sexp

from furtado_py.errors import InputError, MissingDependency, quoted
from furtado_py.r._arrays import ways_of
from furtado_py.reading.r_files import with_dimnames

_ATTRIBUTES = ("class", "dim", "dimnames", "levels", "names", "row.names")
_NA_INTEGER = -(2**31)
_GET_R = (
    "Install R from https://www.r-project.org so that `R` is on the PATH, then run: pip install "
    "rpy2. A saved result needs neither."
)
_RUNNER = """function(source, variables) {
  scope <- list2env(variables, parent = globalenv())
  run <- function() eval(parse(text = source, encoding = "UTF-8"), scope)
  tryCatch(list(suppressWarnings(suppressMessages(run()))), error = conditionMessage)
}"""


class RError(RuntimeError):
    """R stopped with an error."""


@contextmanager
def _quiet() -> Iterator[None]:
    """Hold back what rpy2 logs and warns of as it looks for R and sets its environment."""
    logger = logging.getLogger("rpy2")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.setLevel(level)


@functools.cache
def _rinterface() -> ModuleType:
    try:
        with _quiet():
            from rpy2 import rinterface

            rinterface.initr()
    except Exception as error:  # rpy2 fails in many ways when R is absent or of another version
        cause = f"{type(error).__name__}: {error}".splitlines()[0].rstrip(".")
        raise MissingDependency(f"R could not be started ({cause}). {_GET_R}") from error
    return rinterface


@functools.cache
def _function(source: str) -> Callable[..., Any]:
    rinterface = _rinterface()
    return rinterface.baseenv["eval"](rinterface.parse(source), rinterface.baseenv)


def evaluate(source: str, /, **variables: object) -> Any:
    """Run R source of our own, with ``variables`` bound as data, and return its value.

    R's warnings and messages are dropped, and its errors raise ``RError``.
    """
    outcome = _function(_RUNNER)(to_r(source), to_r(variables))
    if outcome.typeof.name == "STRSXP":
        raise RError(outcome[0])
    return from_r(outcome[0])


@functools.cache
def package_version(package: str) -> str:
    """Load an R package and give its version, or say how to install it."""
    try:
        source = "as.character(getNamespaceVersion(loadNamespace(package)))"
        return evaluate(source, package=package)[0]
    except RError as error:
        raise MissingDependency(
            f"R could not load its {package} package. "
            f'Install it in R with: install.packages("{package}")'
        ) from error


def to_r(value: Any) -> Sexp:
    """A frame becomes a data.frame, a categorical a factor, a mapping a named list."""
    rinterface = _rinterface()
    structure = _function("structure")
    if value is None:
        return rinterface.NULL
    if isinstance(value, pd.DataFrame):
        columns = rinterface.ListSexpVector([to_r(column.array) for _, column in value.items()])
        counted = isinstance(value.index, pd.RangeIndex)
        rows = to_r(np.arange(1, len(value) + 1)) if counted else _strings(value.index)
        attributes = {"names": _strings(value.columns), "row.names": rows}
        return structure(columns, **attributes, **{"class": "data.frame"})
    if isinstance(value, pd.Series) and value.attrs.get("table", 0) > 2:
        cells, ways = ways_of(value, "The table")
        levels = {way.name or f"Var{k}": way.astype(str) for k, way in enumerate(ways, start=1)}
        return structure(to_r(cells), dimnames=to_r(levels), **{"class": "table"})
    if isinstance(value, Mapping):
        items = rinterface.ListSexpVector([to_r(item) for item in value.values()])
        return structure(items, names=_strings(value))
    if isinstance(getattr(value, "dtype", None), pd.CategoricalDtype):
        factor = pd.Categorical(value)
        codes = np.where(factor.codes < 0, _NA_INTEGER, factor.codes.astype(np.int32) + 1)
        return structure(_vector(codes), levels=_strings(factor.categories), **{"class": "factor"})
    array = _plain(value)
    vector = _vector(array.ravel(order="F"))
    return structure(vector, dim=to_r(array.shape)) if array.ndim > 1 else vector


def _plain(value: Any) -> np.ndarray:
    """An array, in which the gaps of pandas' nullable numbers are NaN."""
    dtype = getattr(value, "dtype", None)
    if isinstance(dtype, pd.api.extensions.ExtensionDtype) and dtype.kind in "biuf":
        if pd.isna(value).any():
            return value.to_numpy(dtype=float, na_value=np.nan)
        return value.to_numpy(dtype=dtype.type)
    return np.asarray(value)


def _vector(values: np.ndarray) -> Sexp:
    rinterface = _rinterface()
    if values.dtype.kind == "b":
        return rinterface.BoolSexpVector(values.tolist())
    if values.dtype.kind in "iu" and np.array_equal(values, values.astype(np.int32)):
        return rinterface.IntSexpVector.from_memoryview(memoryview(values.astype(np.int32)))
    if values.dtype.kind in "iuf":
        return rinterface.FloatSexpVector.from_memoryview(memoryview(values.astype(np.float64)))
    return _strings(values)


def _strings(labels: Iterable[Any]) -> Sexp:
    rinterface = _rinterface()
    texts = [None if pd.isna(label) is True else str(label) for label in labels]
    if cut := [text for text in texts if text and "\0" in text]:
        raise InputError(f"R cannot hold the NUL character in {quoted(cut)}.")
    missing = rinterface.NA_Character
    return rinterface.StrSexpVector([missing if text is None else text for text in texts])


def from_r(value: Any) -> Any:
    """A named list becomes a dict, and whatever has names a pandas object. Calls become None."""
    kind = value.typeof.name
    if kind not in {"VECSXP", "REALSXP", "INTSXP", "LGLSXP", "STRSXP", "CPLXSXP"}:
        return None
    slots = {name: value.do_slot(name) for name in value.list_attrs() if name in _ATTRIBUTES}
    dimnames = slots.pop("dimnames", None)
    attributes = {name: from_r(slot) for name, slot in slots.items()}
    if dimnames is not None:  # as a list, since both axes of a table may have one name
        titles = dimnames.names or [None] * len(dimnames)
        attributes["dimnames"] = [
            _axis(from_r(axis), title) for axis, title in zip(dimnames, titles, strict=True)
        ]
    values = [from_r(item) for item in value] if kind == "VECSXP" else _array(value, kind)
    return with_dimnames(values, attributes)


def _axis(labels: np.ndarray | pd.Series | None, title: str | None) -> pd.Index | None:
    return None if labels is None else pd.Index(np.asarray(labels), name=title or None)


def _array(value: Any, kind: str) -> np.ndarray:
    if kind == "STRSXP":
        return np.array([item if isinstance(item, str) else None for item in value], dtype=object)
    if kind == "CPLXSXP" or not len(value):
        return np.array(list(value))
    array = np.array(value.memoryview()).ravel(order="F")
    if kind == "REALSXP":
        return np.where(np.isnan(array), np.nan, array)  # R's NA is a signalling NaN
    if (array == _NA_INTEGER).any():
        return np.where(array == _NA_INTEGER, np.nan, array)
    return array.astype(bool if kind == "LGLSXP" else np.int64)
