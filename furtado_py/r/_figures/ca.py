"""``plot`` for the results of R's ca package."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError
from furtado_py.plots._canvas import INDIVIDUALS, Style, style
from furtado_py.plots._categories import MAX_COLOURED_VARIABLES
from furtado_py.plots._choices import AxisNumbers, both
from furtado_py.r._arguments import match_choice
from furtado_py.r._ca.results import Ca, Mjca
from furtado_py.r._figures.colors import Colors, r_colors
from furtado_py.r._figures.graphics import PCH

type Sides = str | Sequence[str]
type Flags = bool | Sequence[bool]
type SymbolCodes = int | Sequence[int]


def plot_ca(
    x: Ca,
    dim: AxisNumbers = None,
    map: str = "symmetric",
    what: Sides = "all",
    mass: Flags = False,
    contrib: Sides = "none",
    col: Colors = None,
    pch: SymbolCodes | None = None,
    labels: SymbolCodes = 2,
    arrows: Flags = False,
    lines: Flags = False,
    *,
    col_lab: Colors = None,
    lang: str,
    ax: Axes | None,
) -> Axes:
    looks = _looks(col, col_lab, pch, (style(0), style(1)))
    rows, columns = ca_cloud(x, "row", **looks[0]), ca_cloud(x, "col", **looks[1])
    percent = 100 * x.sv**2 / (x.sv**2).sum()
    return plots.correspondence_map(
        rows, columns, x.sv, percent, axes=dim, map=map, what=what, mass=mass, contrib=contrib,
        arrows=arrows, lines=lines, lang=lang, ax=ax, **_marks(labels),
    )  # fmt: skip


def plot_mjca(
    x: Mjca,
    dim: AxisNumbers = None,
    map: str = "symmetric",
    centroids: bool = False,
    *,
    what: Sides = ("none", "all"),
    mass: Flags = False,
    contrib: Sides = "none",
    col: Colors = None,
    pch: SymbolCodes | None = None,
    labels: SymbolCodes = 2,
    collabels: str = "both",
    arrows: Flags = False,
    lines: Flags = False,
    col_lab: Colors = None,
    lang: str,
    ax: Axes | None,
) -> Axes:
    if centroids:
        raise InputError("plot does not draw centroids; leave centroids=False.")
    _ = translator(lang)
    variables, levels = x.factors.to_numpy().T
    names = {"both": x.levelnames, "level": levels, "factor": variables}
    chosen = names[match_choice("collabels", collabels, list(names))]
    looks = _looks(col, col_lab, pch, (INDIVIDUALS, style(1)))
    rows = ca_cloud(x, "row", name=_("Individuals"), **looks[0])
    columns = ca_cloud(x, "col", chosen, name=_("Categories"), **looks[1])
    active = ~np.isnan(x.colmass)
    columns = replace(columns, cos2=_category_cos2(x)[active])
    if col is None and pch is None:
        few = len(set(variables[active])) <= MAX_COLOURED_VARIABLES
        groups = variables[active] if few else None
        columns = replace(columns, groups=groups, supplementary_groups=variables[~active])
    percent = 100 * np.resize(x.inertia_e, len(x.sv))
    return plots.correspondence_map(
        rows, columns, x.sv, percent, axes=dim, map=map, what=what, mass=mass, contrib=contrib,
        arrows=arrows, lines=lines, lang=lang, ax=ax, **_marks(labels),
    )  # fmt: skip


def ca_cloud(
    x: Ca | Mjca, side: str, names: VectorLike | None = None, **fields: Any
) -> plots.Cloud:
    """The points of the side "row" or "col", under their own names unless others are given."""
    values, masses = np.asarray(x[f"{side}coord"]), x[f"{side}mass"]
    names = x[f"{side}names"] if names is None else names
    standard = pd.DataFrame(
        values, np.arange(1, len(values) + 1) if names is None else np.asarray(names)
    )
    with np.errstate(invalid="ignore", divide="ignore"):
        cos2 = (values * x.sv[: values.shape[1]] / np.reshape(x[f"{side}dist"], (-1, 1))) ** 2
    active = ~np.isnan(masses)
    extra = ~active & ~np.isnan(values).any(axis=1)  # an empty supplementary row has no place
    fields["supplementary_cos2"] = cos2[extra]
    return plots.Cloud(standard[active], masses[active], cos2[active], standard[extra], **fields)


def _category_cos2(x: Mjca) -> Floats:
    """JCA gives one squared correlation for its axes together, which is shared out among them."""
    if x.colcor.ndim == 2:
        return x.colcor
    squares = x.colpcoord**2
    with np.errstate(invalid="ignore"):
        return x.colcor[:, None] * squares / squares[:, : x.nd].sum(axis=1, keepdims=True)


def _looks(
    col: Colors, col_lab: Colors, pch: SymbolCodes | None, usual: tuple[Style, Style]
) -> list[dict[str, Any]]:
    """How to draw the rows and the columns. A symbol that we lack gives way to the usual one."""
    symbols = np.resize(np.array(pch, dtype=object), 4)[[0, 2]]
    given = zip(usual, r_colors(col, 2), r_colors(col_lab, 2), symbols, strict=True)
    return [
        {"look": (color or own.color, PCH.get(symbol, own.marker)), "label_color": ink}
        for own, color, ink, symbol in given
    ]


def _marks(labels: SymbolCodes) -> dict[str, Any]:
    """R's ``labels``: 0 for symbols alone, 1 for labels alone, 2 for both."""
    codes = both("labels", labels)
    if any(code not in (0, 1, 2) for code in codes):
        raise InputError(f"labels must be 0, 1 or 2; got {labels!r}.")
    return {"labels": [code > 0 for code in codes], "symbols": [code != 1 for code in codes]}
