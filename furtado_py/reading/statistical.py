"""The files of R, SPSS and Stata, whose columns have their types already."""

import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from furtado_py.errors import InputError, import_extra
from furtado_py.reading.cells import as_text, tidy
from furtado_py.reading.r_files import as_table, r_objects
from furtado_py.reading.source import parsing
from furtado_py.reading.workbook import choose

SPSS_SIGNATURES = (b"$FL2", b"$FL3")
STATA_SIGNATURE = b"<stata_dta>"


def read_r_table(data: bytes, name: str, sheet: str | int | None) -> tuple[pd.DataFrame, list[str]]:
    """The data.frame, matrix or two-way table of an R file, and a phrase that names it."""
    objects = r_objects(data, name)
    if isinstance(objects.get(name), dict):  # An rds file of a list of tables.
        objects = objects[name]
    tables = {
        key: table for key, value in objects.items() if (table := as_table(value)) is not None
    }
    if not tables:
        raise InputError(f"{name} holds no data.frame, matrix or two-way table.")
    title = choose(list(tables), sheet, name)
    return tables[title], ["R object" if title == name else f"R object {title!r}"]


def read_labelled(
    data: bytes, name: str, program: str, encoding: str | None, value_labels: bool
) -> tuple[pd.DataFrame, list[str]]:
    """An SPSS or Stata file. What it declares missing is missing."""
    pyreadstat = import_extra("pyreadstat", f"Reading {program} files")
    read = pyreadstat.read_sav if program == "SPSS" else pyreadstat.read_dta
    with parsing(name, f"a file of {program}"), tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "data")  # pyreadstat before 1.3 reads paths only.
        copy.write_bytes(data)
        frame, metadata = read(str(copy), encoding=encoding)
    for variable, column in frame.items():
        if column.dtype.kind == "O":  # These programs write a missing string as an empty one.
            frame[variable] = column.mask(column == "").infer_objects()
    if value_labels:
        for variable, labels in metadata.variable_value_labels.items():
            frame[variable] = _with_labels(frame[variable], labels)
    return frame, [program]


def _with_labels(codes: pd.Series, labels: dict[Any, str]) -> Any:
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
