"""The data of one run, and the Python statements that would repeat what is done to it."""

import re
import sys
from argparse import Namespace
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

import furtado_py as fp
from furtado_py._inputs.labels import is_nothing
from furtado_py.cli.names import resolve, resolve_one
from furtado_py.datasets import EXAMPLES, Example
from furtado_py.errors import InputError
from furtado_py.reading.options import ReadOptions
from furtado_py.reading.source import STANDARD_INPUT
lazy from furtado_py.reading.table import load_table

_PLAIN_NUMBER = re.compile(r"[-+]?\d+(\.\d{1,2})?", re.ASCII)
# The command sets counts and answers itself. Every other option of reading is a flag.
_READING = [field.name for field in fields(ReadOptions) if field.name not in ("counts", "answers")]


@dataclass
class Data:
    """``frame`` changes only through the methods, each of which adds its line to ``script``."""

    frame: pd.DataFrame
    script: list[str]
    description: str
    """What was read. `announce` prints it and empties it."""
    example: Example | None = None
    repeatable: bool = True

    def announce(self, *roles: str) -> None:
        """Say once what was read, and which roles its rows and columns took."""
        if self.description:
            print(self.description + "".join(f" {role}." for role in roles), file=sys.stderr)
        self.description = ""

    @contextmanager
    def announcing(self) -> Iterator[None]:
        """Say what was read even if an error comes before the roles are known."""
        try:
            yield
        finally:
            self.announce()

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

    def apply(self, method: str, *arguments: object) -> None:
        """Replace the frame by the result of one of its methods."""
        self.frame = getattr(self.frame, method)(*arguments)
        self.script.append(f"data = data.{method}({_listed(arguments, {})})")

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
        """Turn columns back into numbers that were read as codes, for cells such as 05 or +2."""
        codes = [name for name in names if name is not False and _holds_codes(self.frame[name])]
        if codes:
            self.apply("astype", dict.fromkeys(codes, "float64"))

    def analyse(self, function: str, *arguments: object, **options: object) -> Any:
        """Call one of the package's analyses, with the options that were given."""
        options = given(options)
        self.script.append(f"fit = fp.{function}({_listed(arguments, options)})")
        return getattr(fp, function)(*arguments, **options)


def _holds_codes(column: pd.Series) -> bool:
    if column.dtype.kind != "O" or column.dtype == "category":
        return False
    return all(_PLAIN_NUMBER.fullmatch(str(cell)) for cell in column.dropna().unique())


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Without the options that are None or an empty list."""
    return {key: value for key, value in options.items() if not is_nothing(value)}


def _listed(arguments: Sequence[object], options: dict[str, object]) -> str:
    """The arguments of a call, as Python source."""

    def code(value: object) -> str:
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
        frame = example.load()
        about = f"Read the example {options.example}: {len(frame)} rows, {frame.shape[1]} columns."
        return Data(frame, [f"data = fp.datasets.{options.example}()"], about, example)
    if options.file is None:
        raise InputError(
            "Give a FILE, before the options that take lists of names; or - for standard input; "
            "or --example NAME."
        )
    if options.analysis == "ca":
        holds_cases = options.rows and len(options.columns) == 1 and not options.counts
        if not holds_cases:
            reading["counts"] = True
        if options.supplementary_rows:  # One of them may be the total.
            reading["summary_rows"] = False
    elif options.analysis == "mca":
        reading["answers"] = True
    table = load_table(options.file, **reading)
    script = [f"data = fp.read_table({_listed([options.file], reading)})"]
    return Data(table.frame, script, table.description, repeatable=options.file != STANDARD_INPUT)
