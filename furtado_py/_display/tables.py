"""Labelled tables that the steps and the analyses share."""

from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.significance import Steps
from furtado_py._core.types import Floats

type FrameOrArray = pd.DataFrame | Any
"""A DataFrame where the input had labels, and an array where it had none.

``Any`` stands for the array, so that an editor completes a frame's names and asks for no narrowing.
"""
type SeriesOrArray = pd.Series | Any
type Axis = pd.Index | list[Any] | tuple[Any, ...] | range | np.ndarray | None


def pair_index(count: int) -> pd.Index:
    """The pairs, numbered from 1."""
    return pd.RangeIndex.from_range(range(1, count + 1), name="pair")


def labelled(values: Floats, index: Axis = None, columns: Axis = None) -> Any:
    """A frame or series over the same memory, or the bare array when there are no labels."""
    if index is None and columns is None:
        return values
    if values.ndim == 1:
        return pd.Series(values, index=index, copy=False)
    return pd.DataFrame(values, index=index, columns=columns, copy=False)


def steps_table(steps: Steps) -> pd.DataFrame:
    """A test table: row k tests that the correlations from pair k on are all zero."""
    return labelled(np.column_stack(steps), pair_index(len(steps.value)), Steps._fields)


def pvalue_text(pvalue: float) -> str:
    """A p-value for a sentence."""
    return "p < 0.0001" if pvalue < 1e-4 else f"p = {pvalue:.3g}"
