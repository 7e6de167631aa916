"""What the results of a multivariate course share: their names, and the text of their calls."""

import re
import textwrap
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from furtado_py.r._printing import format_number
from furtado_py.r._results import RList

_CALL_WIDTH = 60  # R breaks a call at the first comma or operator past this


@dataclass(frozen=True, eq=False, repr=False)
class Trimmed(RList):
    """A list that lacks a field whose default is None for as long as the field is None."""

    def _items(self) -> dict[str, Any]:
        optional = {field.name.replace("_", ".") for field in fields(self) if field.default is None}
        return {k: v for k, v in super()._items().items() if v is not None or k not in optional}


def counted(count: int, prefix: str = "") -> pd.Index:
    """The names "PC1", "PC2", … for the prefix "PC"."""
    return pd.Index([f"{prefix}{number}" for number in range(1, count + 1)])


def format_test(test: RList, figures: dict[str, float]) -> str:
    """R's printout of a test, with the named ``figures`` before its p-value."""
    title = textwrap.wrap(" ".join(test["method"].split()), 71, break_on_hyphens=False)
    p_value = test["p.value"]
    shown = [f"{name} = {format_number(value, 5)}" for name, value in figures.items()]
    shown.append(
        "p-value < 2.2e-16" if p_value < 2**-52 else f"p-value = {format_number(p_value, 4)}"
    )
    lines = [*(f"\t{line}" for line in title), "", f"data:  {test['data.name']}", ", ".join(shown)]
    return "\n".join(["", *lines, ""])


def call_text(function: str, *unnamed: str, **arguments: tuple[object, object]) -> str:
    """A call as R prints it. Each argument is its value and its default, which is not shown.

    Python does not know the caller's expressions, so a table goes by its argument's name.
    """
    given = [
        f"{name.replace('_', '.')} = {_argument_text(name, value)}"
        for name, (value, default) in arguments.items()
        if value is not default and not (np.isscalar(value) and value == default)
    ]
    lines = [""]
    for piece in re.split(r"(?<=, )|(?<= [-+*~] )", f"{function}({', '.join([*unnamed, *given])})"):
        if len(lines[-1]) > _CALL_WIDTH:
            lines.append("    ")
        lines[-1] += piece
    return "\n".join(lines)


def _argument_text(name: str, value: object) -> str:
    if name == "na_action" or (isinstance(value, str) and "~" in value):
        return str(value)
    if isinstance(value, str):
        return f'"{value}"'
    return format_number(value) if np.isscalar(value) else name
