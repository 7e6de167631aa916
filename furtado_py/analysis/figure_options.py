"""Choosing a kind of figure, and checking its options."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py._display.language import LANGUAGES
from furtado_py.errors import InputError, check_choice, quoted

MAP_OPTIONS = ("map", "what", "mass", "contrib", "arrows", "lines", "labels")


def draw(kinds: Mapping[str, Callable[..., Axes]], fit: Any, kind: str, **options: Any) -> Axes:
    """Call the function of that kind. One that ends in ``**options`` takes ``MAP_OPTIONS`` too."""
    check_choice("kind", kind, kinds)
    check_choice("lang", options["lang"], LANGUAGES)
    signature = inspect.getfullargspec(kinds[kind])
    known = [*signature.kwonlyargs, *(MAP_OPTIONS if signature.varkw else ())]
    if unknown := [name for name in options if name not in known]:
        raise InputError(
            f"The {kind!r} figure has no option {quoted(unknown)}; it takes {quoted(known, 20)}."
        )
    return kinds[kind](fit, **options)


def groups_of(by: Any, rows: pd.Index) -> pd.Series | None:
    """The group of each analysed row. A Series is matched by label, so it may hold more rows."""
    if by is None:
        return None
    if np.ndim(by) != 1:
        raise InputError(f"by must hold each row's group, as data['species'] does; got {by!r:.60}.")
    if not isinstance(by, pd.Series):
        if len(by) != len(rows):
            raise InputError(
                f"by has {len(by):,} labels for {len(rows):,} analysed rows. Pass a Series, which "
                "is matched by its index."
            )
        return pd.Series(by)
    if by.index.equals(rows):
        return by
    if not by.index.is_unique:
        raise InputError("by repeats labels in its index, so it cannot be matched to the rows.")
    if len(absent := rows[~rows.isin(by.index)]):
        raise InputError(f"by has no group for the rows {quoted(absent)}.")
    return by.loc[rows]
