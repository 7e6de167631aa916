"""Reading a figure's options: which axes, which side, which groups."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from furtado_py._core.types import Indices
from furtado_py._display.language import Translate
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError

type AxisNumbers = int | Sequence[int] | None
"""Axes or pairs, counted from 1."""


def listed(value: object) -> list[Any]:
    """The values of an option that takes one value or several."""
    return np.ravel(np.array(value, dtype=object)).tolist()


def largest(sizes: ArrayLike, count: int) -> Indices:
    """The positions of the ``count`` largest sizes, the largest first. NaN comes last."""
    return np.argsort(-np.asarray(sizes, dtype=float), kind="stable")[:count]


def axis_positions(
    numbers: AxisNumbers, available: int, noun: str = "axis", most: int = 2
) -> list[int]:
    """Turn axes or pairs counted from 1 into positions. None stands for the first ``most``."""
    if not available:
        raise InputError(f"There is no {noun} to draw: the data show no association.")
    if numbers is None:
        return list(range(min(most, available)))
    chosen = listed(numbers)
    for number in chosen:
        if not isinstance(number, Integral) or not 1 <= int(number) <= available:
            raise InputError(f"There is no {noun} {number!r}: they count from 1 to {available}.")
    if not 1 <= len(chosen) <= most or len(set(chosen)) < len(chosen):
        allowed = f"one {noun}" + (f", or up to {most} that differ" if most > 1 else "")
        raise InputError(f"This figure takes {allowed}; got {numbers!r}.")
    return [int(number) - 1 for number in chosen]


def axis_titles(kept: Sequence[int], percent: ArrayLike | None, _: Translate) -> list[str]:
    """Each axis's number and, where it has one, its share of the inertia."""
    shares = np.full(len(kept), np.nan) if percent is None else np.asarray(percent, float)[kept]
    return [
        _("Axis {k}").format(k=k + 1) + ("" if np.isnan(share) else f" ({share:.1f}%)")
        for k, share in zip(kept, shares, strict=True)
    ]


def both(name: str, value: object) -> tuple[Any, Any]:
    """An option's values for the rows and for the columns."""
    values = listed(value)
    if len(values) not in (1, 2):
        raise InputError(f"{name} takes one value, or one for the rows and one for the columns.")
    return values[0], values[-1]


def split(groups: VectorLike) -> list[tuple[object, Indices]]:
    """Each group's label and rows: in the order of a categorical's levels, else as first seen."""
    labels = pd.Series(groups)
    ordered = isinstance(labels.dtype, pd.CategoricalDtype)
    codes, names = pd.factorize(labels, sort=ordered, use_na_sentinel=False)
    rows = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    return [("NA" if pd.isna(n) is True else n, r) for n, r in zip(names, rows, strict=False)]
