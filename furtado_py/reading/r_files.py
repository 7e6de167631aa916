"""R's rds and RData files. They are parsed as data: no R code in them is run."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from furtado_py.errors import InputError, import_extra
from furtado_py.reading.source import Source, name_of, parsing, read_bytes

WORKSPACE_SIGNATURES = (b"RDX2\n", b"RDX3\n", b"RDA2\n", b"RDA3\n")
SIGNATURES = (*WORKSPACE_SIGNATURES, b"X\n\0\0\0")
_UTF8_FLAG, _LATIN1_FLAG = 1 << 3, 1 << 2


def read_r_objects(path: Source) -> dict[str, Any]:
    """Every object of an RData file by its name, or the one of an rds file by the file's name.

    Values are as `labelled` builds them. Functions, calls and environments become None.
    """
    return r_objects(read_bytes(path), name_of(path))


def r_objects(data: bytes, name: str) -> dict[str, Any]:
    """`read_r_objects` of a file's unpacked contents."""
    parser = import_extra("rdata.parser", "Reading R's files", "rdata")
    workspace = data.startswith(WORKSPACE_SIGNATURES)
    with parsing(name, "an rds or RData file"):
        parsed = parser.parse_data(data, extension=".rda" if workspace else ".rds")
        # Files of R before 3.5 do not record the encoding of their unmarked strings.
        encoding = parsed.extra.encoding or "utf-8"
        if workspace:
            return _pairs(parsed.object, encoding)
        return {name: _value(parsed.object, encoding)}


def with_dimnames(values: np.ndarray | list[Any], attributes: Mapping[str, Any]) -> Any:
    """An R vector or list with its attributes, as pandas holds it.

    A named list is a dict, a data.frame or a matrix with dimnames a DataFrame, a named vector a
    Series and a factor a Categorical. Other vectors are arrays, those of length one too.
    """
    classes = list(attributes.get("class", ()))
    names = attributes.get("names")
    if isinstance(values, list):
        if "data.frame" in classes:
            return _frame(values, names, attributes["row.names"])
        return values if names is None else dict(zip(names, values, strict=True))
    if "factor" in classes:
        return _factor(values, attributes["levels"], ordered="ordered" in classes)
    if "dim" not in attributes:
        return values if names is None else pd.Series(values, index=names)
    array = values.reshape(tuple(attributes["dim"]), order="F")
    if "dimnames" not in attributes or array.ndim > 2:
        return array
    axes = [getattr(axis, "values", axis) for axis in attributes["dimnames"]]
    return pd.Series(array, *axes) if array.ndim == 1 else pd.DataFrame(array, *axes)


def as_table(value: Any) -> pd.DataFrame | None:
    """A data.frame, matrix or two-way table as a frame, and None for anything else."""
    if isinstance(value, np.ndarray) and value.ndim == 2:
        value = pd.DataFrame(value)
    if not isinstance(value, pd.DataFrame):
        return None
    if isinstance(value.columns, pd.RangeIndex):
        return value.rename(columns=lambda j: f"V{j + 1}")
    return value


def _factor(codes: np.ndarray, levels: np.ndarray, ordered: bool) -> pd.Categorical:
    # addNA() makes a level of the missing value, which pandas does not allow.
    positions, categories = pd.factorize(np.asarray(levels, dtype=object))
    positions = np.concatenate([[-1], positions])
    return pd.Categorical.from_codes(
        positions[np.nan_to_num(codes).astype(int)], list(categories), ordered=ordered
    )


def _frame(items: list[Any], names: Any, row_names: np.ndarray) -> pd.DataFrame:
    columns, labels = [], []
    for name, item in zip(names, items, strict=True):
        inner = as_table(item)
        if inner is None:
            columns.append(item.to_numpy() if isinstance(item, pd.Series) else item)
            labels.append(name)
        else:  # A matrix as a column, which scale() leaves.
            columns += [column.array for _, column in inner.items()]
            labels += [name] if inner.shape[1] == 1 else [f"{name}.{part}" for part in inner]
    frame = pd.DataFrame(dict(enumerate(columns))).set_axis(labels, axis=1)
    return frame.set_axis(list(row_names)) if row_names.dtype == object else frame


def _pairs(node: Any, encoding: str) -> dict[str, Any]:
    pairs = {}
    while node is not None and node.info.type.name == "LIST":
        tag = node.tag.referenced_object or node.tag
        name, (item, node) = _string(tag.value, encoding) or "", node.value
        if name == "dimnames":  # Keep both axes when their names are the same, as table()'s are.
            pairs[name] = [_value(axis, encoding) for axis in item.value]
        else:
            pairs[name] = _value(item, encoding)
    return pairs


def _value(node: Any, encoding: str) -> Any:
    values: np.ndarray | list[Any]
    match node.info.type.name:
        case "VEC":
            values = [_value(item, encoding) for item in node.value]
        case "STR":
            values = np.array([_string(item, encoding) for item in node.value], dtype=object)
        case "REAL":  # R's NA is a signalling NaN, on which numpy warns.
            values = np.where(np.isnan(node.value), np.nan, node.value)
        case "INT" | "LGL" if np.ma.is_masked(node.value):
            values = node.value.astype(float).filled(np.nan)
        case "INT":
            values = np.asarray(node.value, dtype=np.int64)
        case "LGL" | "CPLX":
            values = np.asarray(node.value)
        case _:
            return None
    return with_dimnames(values, _pairs(node.attributes, encoding))


def _string(node: Any, encoding: str) -> str | None:
    if node.value is None:
        return None
    flags = node.info.gp
    encoding = "utf-8" if flags & _UTF8_FLAG else "cp1252" if flags & _LATIN1_FLAG else encoding
    try:
        return node.value.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            f"The text {node.value!r} is not in {encoding}, as its R file says. "
            "Convert it in R with iconv(), and save it again."
        ) from error
