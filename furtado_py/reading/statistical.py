"""The files of R, SPSS and Stata, whose columns have their types already."""

import io
from typing import Any

import pandas as pd

from furtado_py.errors import InputError, import_extra
from furtado_py.reading.cells import as_text, tidy
from furtado_py.reading.options import ReadOptions
from furtado_py.reading.r_files import classes_of, converted, long_counts, members
from furtado_py.reading.r_serialized import RObject, unserialize
from furtado_py.reading.source import parsing
from furtado_py.reading.workbook import choose

SPSS_SIGNATURES = (b"$FL2", b"$FL3")
STATA_SIGNATURE = b"<stata_dta>"


def read_r_table(
    data: bytes, name: str, sheet: str | int | None, value_labels: bool
) -> tuple[pd.DataFrame, list[str]]:
    """The data.frame, matrix or table of an R file, and phrases that say which it was."""
    whole = unserialize(data, name)
    objects = {name: whole} if _is_table(whole) else members(whole)
    tables = {}
    for title, item in objects.items():
        inner = members(item)
        if _is_table(item):
            tables[title] = item
        elif inner and all("data.frame" in classes_of(member) for member in inner.values()):
            tables |= {f"{title}${key}".replace("$[", "["): frame for key, frame in inner.items()}
    if not tables:
        raise InputError(f"{name} holds no data.frame, matrix or table.")
    title = choose(list(tables), sheet, name)
    phrases = ["R object" if title == name else f"R object {title!r}"]
    value = converted(tables[title], name if title == name else f"{title!r} of {name}")
    if isinstance(value, pd.Series) or "ftable" in classes_of(tables[title]):
        return long_counts(value), [*phrases, "a row for each cell of the table"]
    frame = pd.DataFrame(value)
    frame.attrs = {}
    if isinstance(frame.columns, pd.RangeIndex):
        frame.columns = pd.Index([f"V{j + 1}" for j in frame.columns])
    for variable, column in members(tables[title]).items():
        if value_labels and column and (labels := column.attributes.get("labels")):
            frame[variable] = _with_labels(frame[variable], _declared_labels(column, labels))
    return frame, phrases


def _is_table(item: RObject | None) -> bool:
    if item is None or item.kind == "list":
        return "data.frame" in classes_of(item)
    dimensions = item.attributes.get("dim")
    if dimensions and len(dimensions.values) == 2:
        return True
    return "table" in classes_of(item) and "dimnames" in item.attributes


def _declared_labels(column: RObject, labels: RObject) -> dict[Any, str]:
    """haven's labels by their codes, without those that the column declares missing."""
    rules = {name: slot for name, slot in column.attributes.items() if name.startswith("na_")}
    codes = converted(labels._replace(attributes=labels.attributes | rules), "A value label")
    return {code: text for text, code in pd.Series(codes).dropna().items() if isinstance(text, str)}


def read_labelled(
    data: bytes, name: str, program: str, options: ReadOptions
) -> tuple[pd.DataFrame, list[str]]:
    """An SPSS or Stata file. What it declares missing is missing."""
    pyreadstat = import_extra("pyreadstat", f"Reading {program} files")
    read = pyreadstat.read_sav if program == "SPSS" else pyreadstat.read_dta
    with parsing(name, f"a file of {program}"):
        frame, metadata = read(io.BytesIO(data), encoding=options.encoding)
    for variable, column in frame.items():
        if column.dtype.kind == "O":  # These programs write a missing string as an empty one.
            frame[variable] = column.mask(column == "").infer_objects()
    if options.value_labels:
        for variable, labels in metadata.variable_value_labels.items():
            frame[variable] = _with_labels(frame[variable], labels)
    return frame, [program]


def _with_labels(codes: pd.Series, labels: dict[Any, str]) -> pd.Series | pd.Categorical:
    """Levels in the order of their codes. A measurement with a few labelled values stays one."""
    present = set(codes.dropna().unique())
    if 2 * len(present & set(labels)) <= len(present):
        return codes
    known = sorted(present | set(labels), key=lambda code: (isinstance(code, str), code))
    levels = {code: tidy(labels.get(code) or as_text(code)) for code in known}
    texts = list(levels.values())
    # Two codes that share a label are still two levels.
    levels = {
        code: f"{text} ({as_text(code)})" if texts.count(text) > 1 else text
        for code, text in levels.items()
    }
    return pd.Categorical(codes.map(levels), categories=list(levels.values()))
