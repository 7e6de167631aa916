"""Values as Python or R source. Users' labels enter the code only here, and only as strings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

_WIDTH = 88


def _r_string(text: str) -> str:
    def escaped(char: str) -> str:
        if char in '\\"':
            return "\\" + char
        if char == "\0" or "\ud800" <= char <= "\udfff":  # R's strings cannot hold these
            return "\ufffd"
        return char if char.isprintable() else f"\\U{{{ord(char):x}}}"

    return f'"{"".join(map(escaped, text))}"'


@dataclass(frozen=True)
class Language:
    """How a language writes a string, a list, and a column of categories."""

    string: Callable[[str], str]
    vector: str
    factor: str
    first_position: int

    def literal(self, value: Any) -> str:
        if isinstance(value, str):
            return self.string(str(value))
        if isinstance(value, pd.Categorical):
            codes = self.literal(value.codes.astype(int) + self.first_position)
            return self.factor.format(codes=codes, levels=self.literal(value.categories))
        if pd.api.types.is_list_like(value):
            return self.vector.format(_filled([self.literal(item) for item in value]))
        return repr(float(value)).removesuffix(".0")


PYTHON = Language(repr, "[{}]", "pd.Categorical.from_codes({codes}, {levels})", 0)
R = Language(_r_string, "c({})", "factor({codes}, labels = {levels})", 1)


def _filled(items: Sequence[str]) -> str:
    """Items on one line if they are few, or else on indented lines of their own."""
    if sum(len(item) + 2 for item in items) <= _WIDTH - 25:
        return ", ".join(items)
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _WIDTH:
            lines.append("")
        lines[-1] += f" {item},"
    return "".join(f"\n   {line}" for line in lines).removesuffix(",") + "\n"


def names_of(labels: Iterable[object]) -> list[str]:
    """Labels as distinct strings that are not empty, which is what R's names must be."""
    names: dict[str, None] = {}
    for label in labels:
        stem = (":".join(map(str, label)) if isinstance(label, tuple) else str(label)) or "X"
        names[stem if stem not in names else f"{stem} ({len(names) + 1})"] = None
    return list(names)


def categories_of(values: pd.Series) -> pd.Categorical[str]:
    """Categories that are all used and named by strings. Missing is a category."""
    ordered = isinstance(values.dtype, pd.CategoricalDtype)
    codes, levels = pd.factorize(values, sort=ordered, use_na_sentinel=False)
    names = names_of(np.where(pd.isna(levels), "NA", levels.astype(object)))
    return pd.Categorical.from_codes(codes, pd.Index(names))
