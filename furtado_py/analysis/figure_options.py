"""Choosing a kind of figure, and checking its options."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py._display.language import LANGUAGES
from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_choice, quoted
from furtado_py.plots import Regions
from furtado_py.plots._canvas import set_heading

MAP_OPTIONS = ("map", "what", "mass", "contrib", "arrows", "lines", "labels", "color", "top")
type Kinds = Mapping[str, Callable[..., Axes]]
_OUTLINES = {"means": "confidence", "hulls": "convex"}


def draw_kind(kinds: Kinds, fit: object, kind: str, title: object = None, **options: Any) -> Axes:
    """Call the function of that kind. One that ends in ``**options`` takes ``MAP_OPTIONS`` too."""
    check_choice("kind", kind, kinds)
    check_choice("lang", options["lang"], LANGUAGES)
    signature = inspect.getfullargspec(kinds[kind])
    known = [*signature.kwonlyargs, *(MAP_OPTIONS if signature.varkw else ()), "title"]
    if unknown := [name for name in options if name not in known]:
        raise InputError(
            f"The {kind!r} figure has no option {quoted(unknown)}; it takes {quoted(known, 20)}."
        )
    ax = kinds[kind](fit, **options)
    set_heading(ax, title)
    return ax


def regions_of(ellipses: object, groups: pd.Series | None) -> Regions | None:
    """The outline of each group: True holds 95% of its rows, and "means" is for its mean."""
    # The fills of many groups add up, and would hide the points.
    opacity = 0.1 if groups is None else min(0.1, 0.3 / groups.nunique(dropna=False))
    if ellipses is None or isinstance(ellipses, bool | np.bool_):
        return Regions(opacity=opacity) if ellipses else None
    if not isinstance(ellipses, str) or ellipses not in _OUTLINES:
        raise InputError(f"ellipses must be True, 'means' or 'hulls'; got {ellipses!r:.60}.")
    return Regions(_OUTLINES[ellipses], opacity=opacity, centres=ellipses == "means")


def groups_of(by: VectorLike | None, rows: pd.Index) -> pd.Series | None:
    """The group of each analysed row. A Series is matched by label, so it may hold more rows."""
    if by is None:
        return None
    by = to_pandas(by, "by")
    if np.ndim(by) != 1:
        raise InputError(f"by must hold each row's group, as data['species'] does; got {by!r:.60}.")
    if not isinstance(by, pd.Series):
        if np.size(by) != len(rows):
            raise InputError(
                f"by has {np.size(by):,} labels for {len(rows):,} analysed rows. Pass a Series, "
                "which is matched by its index."
            )
        return pd.Series(by)
    if by.index.equals(rows):
        return by
    if not by.index.is_unique:
        raise InputError("by repeats labels in its index, so it cannot be matched to the rows.")
    if len(absent := rows[~rows.isin(by.index)]):
        raise InputError(f"by has no group for the rows {quoted(absent)}.")
    return by.loc[rows]
