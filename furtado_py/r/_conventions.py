"""Habits that R's functions share: abbreviated choices, and names that follow the values."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.numeric import has_default_labels
from furtado_py.errors import InputError, check_choice


def match_choice(argument: str, value: str, choices: Sequence[str]) -> str:
    """The choice that ``value`` names, or that it alone begins: ``use="pair"``."""
    begun = [choice for choice in choices if isinstance(value, str) and choice.startswith(value)]
    if len(begun) == 1:
        return begun[0]
    check_choice(argument, value, choices)
    return value


def with_names(values: np.ndarray, index: pd.Index | None, columns: pd.Index | None = None) -> Any:
    """A Series or a frame if an axis has names, and otherwise the array itself."""
    if all(axis is None or has_default_labels(axis) for axis in (index, columns)):
        return values
    if values.ndim == 1:
        return pd.Series(values, index, copy=False)
    return pd.DataFrame(values, index, columns, copy=False)


def require_same_rows(inputs: Mapping[str, Any]) -> None:
    """Refuse inputs of unequal lengths, and pandas objects whose rows have other labels."""
    (first_name, first), *others = inputs.items()
    for name, values in others:
        if len(values) != len(first):
            raise InputError(
                f"{first_name} has {len(first):,} rows, but {name} has {len(values):,}."
            )
    indexes = {k: v.index for k, v in inputs.items() if isinstance(v, pd.Series | pd.DataFrame)}
    for (name, index), (other, other_index) in itertools.pairwise(indexes.items()):
        if not index.equals(other_index):
            raise InputError(
                f"{name} and {other} have different indexes, so their rows may not belong "
                "together. Align them, or pass arrays to pair the rows by position."
            )
