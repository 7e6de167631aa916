"""Habits of R's arguments: choices by their first letters, and values paired by position."""

from collections.abc import Sequence

import pandas as pd

from furtado_py._inputs.sets import require_same_rows
from furtado_py.errors import check_choice


def match_choice(argument: str, value: str, choices: Sequence[str]) -> str:
    """The choice that ``value`` names, or that it alone begins: ``use="pair"``."""
    begun = [choice for choice in choices if isinstance(value, str) and choice.startswith(value)]
    if len(begun) == 1:
        return begun[0]
    check_choice(argument, value, choices)
    return value


def refuse_other_order(first: pd.Index | None, second: pd.Index | None, *names: str) -> None:
    """Any labels may be paired by position, as in R, but not the same ones in another order."""
    if first is None or second is None or first.equals(second):
        return
    if set(first) == set(second):
        require_same_rows(first, second, names)
