"""The data of one run, and the Python statements that would repeat what is done to it."""

import re
import sys
from argparse import Namespace
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import furtado_py as fp
from furtado_py.cli.names import resolve, resolve_one
from furtado_py.datasets import EXAMPLES, Example
from furtado_py.errors import InputError
from furtado_py.reading.source import STANDARD_INPUT
lazy from furtado_py.reading.table import load_table

_PLAIN_NUMBER = re.compile(r"[-+]?\d+(\.\d{1,2})?", re.ASCII)
_READING = (
    "sep",
    "decimal",
    "encoding",
    "header",
    "sheet",
    "row_labels",
    "value_labels",
    "summary_rows",
    "dash",
)


@dataclass
class Data:
    """``frame`` changes only through the methods, each of which adds its line to ``script``."""

    frame: pd.DataFrame
    script: list[str]
    example: Example | None = None
    repeatable: bool = True
    description: str = ""
    """What was read, until that has been said."""
    summary_rows: bool | None = None

    def announce(self, *roles: str) -> None:
        """Say once what was read, and which roles its rows and columns took."""
        if self.description:
            print(self.description + "".join(f" {role}." for role in roles), file=sys.stderr)
        self.description = ""

    @property
    def has_row_labels(self) -> bool:
        return not isinstance(self.frame.index, pd.RangeIndex)

    @property
    def recipe(self) -> str | None:
        return "\n".join(self.script) if self.repeatable else None

    def variables(self, typed: Sequence[str], option: str) -> list[Hashable]:
        """Columns by their typed names. The column taken for row labels can be named too."""
        found = resolve(typed, self._names, option)
        self._restore_labels(found)
        return found

    def variable(self, typed: str | None, option: str) -> Hashable | None:
        """One column. For frequencies, "no" means that there are none, and gives False."""
        if typed == "no" and option in ("--counts", "--weights") and "no" not in self._names:
            return False
        found = resolve_one(typed, self._names, option)
        self._restore_labels([found])
        return found

    @property
    def _names(self) -> pd.Index:
        name, columns = self.frame.index.name, self.frame.columns
        return columns if name is None or name in columns else columns.insert(0, name)

    def _restore_labels(self, names: Sequence[Hashable]) -> None:
        if any(name is not None and name not in self.frame for name in names):
            self.apply("reset_index")

    def apply(self, method: str, *arguments: Any, **options: Any) -> None:
        """Replace the frame by the result of one of its methods."""
        self.frame = getattr(self.frame, method)(*arguments, **options)
        self.script.append(f"data = data.{method}({_listed(arguments, options)})")

    def keep(self, names: Sequence[Hashable]) -> None:
        if list(names) != list(self.frame.columns):
            self.frame = self.frame[list(names)]
            self.script.append(f"data = data[{list(names)!r}]")

    def drop_rows(self, positions: list[int]) -> None:
        self.frame = self.frame.iloc[np.delete(np.arange(len(self.frame)), positions)]
        self.script.append(f"data = data.iloc[sorted(set(range(len(data))) - {set(positions)})]")

    def number_rows(self) -> None:
        """Rows without labels are numbered from 1, as in R."""
        if not self.has_row_labels:
            self.frame = self.frame.set_axis(self.frame.index + 1)
            self.script.append("data.index += 1")

    def as_numbers(self, names: Sequence[Hashable]) -> None:
        """Cells such as 05 or +2 were read as codes; where numbers are needed, they are numbers."""
        texts = [name for name in names if name is not False and self.frame[name].dtype.kind == "O"]
        plain = [name for name in texts if self.frame[name].dtype != "category"]
        digits = [
            n
            for n in plain
            if all(map(_PLAIN_NUMBER.fullmatch, map(str, self.frame[n].dropna().unique())))
        ]
        if digits:
            self.apply("astype", dict.fromkeys(digits, "float64"))

    def analyse(self, function: str, *arguments: Any, **options: Any) -> Any:
        """Call one of the package's analyses, with the options that were given."""
        if not function.endswith("from_matrix"):
            options["summary_rows"] = self.summary_rows
        options = given(options)
        self.script.append(f"fit = fp.{function}({_listed(arguments, options)})")
        return getattr(fp, function)(*arguments, **options)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Without the options that are None or an empty list."""
    empty = [key for key, value in options.items() if isinstance(value, list) and not value]
    return {key: value for key, value in options.items() if value is not None and key not in empty}


def _listed(arguments: Sequence[Any], options: dict[str, Any]) -> str:
    def code(value: Any) -> str:
        return "data" if isinstance(value, pd.DataFrame) else repr(value)

    keywords = (f"{key}={code(value)}" for key, value in options.items())
    return ", ".join([*map(code, arguments), *keywords])


def load(options: Namespace) -> Data:
    """The example or the file. The analysis announces it, once it knows the roles in it."""
    reading = given({name: getattr(options, name) for name in _READING})
    if options.example:
        if reading:
            option = next(iter(reading)).replace("_", "-")
            raise InputError(f"--{option} is for a file, and not for --example.")
        example = EXAMPLES[options.example]
        data = Data(example.load(), [f"data = fp.datasets.{options.example}()"], example)
        rows, columns = data.frame.shape
        data.description = f"Read the example {options.example}: {rows} rows, {columns} columns."
        return data
    if options.file is None:
        raise InputError(
            "Give a FILE, before the options that take lists of names; or - for standard input; "
            "or --example NAME."
        )
    if options.analysis == "ca" and (
        options.counts or not options.rows or len(options.columns) != 1
    ):
        reading["counts"] = True
    if options.analysis == "mca":
        reading["answers"] = True
    if getattr(options, "supplementary_rows", None):  # One of them may be the total.
        reading["summary_rows"] = False
    table = load_table(options.file, **reading)
    script = [f"data = fp.read_table({_listed([options.file], reading)})"]
    repeatable = options.file != STANDARD_INPUT
    return Data(table.frame, script, None, repeatable, table.description, options.summary_rows)
