"""``plot`` for the results of R's ca package."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py.errors import InputError
from furtado_py.plots._canvas import INDIVIDUALS, style
from furtado_py.plots._choices import both
from furtado_py.r._ca import Ca, Mjca
from furtado_py.r._conventions import match_choice
from furtado_py.r._figures.colors import r_colors

# The shapes of R's plotting symbols. Whether one is open is decided by the point's role.
_PCH = {
    pch: marker
    for marker, numbers in {
        "o": (1, 16, 19, 20, 21),
        "s": (0, 15, 22),
        "^": (2, 17, 24),
        "v": (6, 25),
        "D": (5, 18, 23),
        "P": (3,),
        "X": (4,),
        "*": (8,),
    }.items()
    for pch in numbers
}


def plot_ca(
    x: Ca,
    dim: Any = None,
    map: str = "symmetric",
    what: Any = "all",
    mass: Any = False,
    contrib: Any = "none",
    col: Any = None,
    pch: Any = None,
    labels: Any = 2,
    arrows: Any = False,
    lines: Any = False,
    *,
    col_lab: Any = None,
    ax: Axes | None,
) -> Axes:
    looks = _looks(col, col_lab, pch, (style(0), style(1)))
    rows = _cloud(x, "row", x.rownames, x.rowdist**2, looks[0])
    columns = _cloud(x, "col", x.colnames, x.coldist**2, looks[1])
    options = {"what": what, "mass": mass, "contrib": contrib, "arrows": arrows, "lines": lines}
    percent = 100 * x.sv**2 / (x.sv**2).sum()
    return plots.correspondence_map(
        rows, columns, x.sv, percent, axes=dim, map=map, ax=ax, **_marks(labels), **options
    )


def plot_mjca(
    x: Mjca,
    dim: Any = None,
    map: str = "symmetric",
    centroids: bool = False,
    *,
    what: Any = ("none", "all"),
    mass: Any = False,
    contrib: Any = "none",
    col: Any = None,
    pch: Any = None,
    labels: Any = 2,
    collabels: str = "both",
    arrows: Any = False,
    lines: Any = False,
    col_lab: Any = None,
    ax: Axes | None,
) -> Axes:
    if centroids:
        raise InputError("plot does not draw centroids; leave centroids=False.")
    variables, levels = x.factors.to_numpy().T
    names = {"both": x.levelnames, "level": levels, "factor": variables}
    chosen = names[match_choice("collabels", collabels, list(names))]
    looks = _looks(col, col_lab, pch, (INDIVIDUALS, style(1)))
    rows = replace(_cloud(x, "row", x.rownames, x.rowdist**2, looks[0]), name="Individuals")
    columns = replace(_cloud(x, "col", chosen, 1.0, looks[1]), name="Categories")
    active = ~np.isnan(x.colmass)
    columns = replace(columns, cos2=_category_cos2(x)[active])
    if col is None and pch is None:
        columns = replace(
            columns, groups=variables[active], supplementary_groups=variables[~active]
        )
    options = {"what": what, "mass": mass, "contrib": contrib, "arrows": arrows, "lines": lines}
    percent = 100 * np.resize(x.inertia_e, len(x.sv))
    return plots.correspondence_map(
        rows, columns, x.sv, percent, axes=dim, map=map, ax=ax, **_marks(labels), **options
    )


def _cloud(x: Ca | Mjca, prefix: str, names: Any, squared_distances: Any, look: Any) -> plots.Cloud:
    values, masses = np.asarray(x[f"{prefix}coord"]), x[f"{prefix}mass"]
    standard = pd.DataFrame(values, np.arange(1, len(values) + 1) if names is None else names)
    with np.errstate(invalid="ignore", divide="ignore"):
        cos2 = (values * x.sv[: values.shape[1]]) ** 2 / np.reshape(squared_distances, (-1, 1))
    active = ~np.isnan(masses)
    return plots.Cloud(standard[active], masses[active], cos2[active], standard[~active], **look)


def _category_cos2(x: Mjca) -> np.ndarray:
    """JCA gives one squared correlation for its axes together, which is shared out among them."""
    if x.colcor.ndim == 2:
        return x.colcor
    squares = x.colpcoord**2
    with np.errstate(invalid="ignore"):
        return x.colcor[:, None] * squares / squares[:, : x.nd].sum(axis=1, keepdims=True)


def _looks(col: Any, col_lab: Any, pch: Any, usual: tuple[Any, Any]) -> list[dict[str, Any]]:
    """How to draw the rows and the columns. A symbol that we lack gives way to the usual one."""
    symbols = np.resize(np.array(pch, dtype=object), 4)[[0, 2]]
    given = zip(usual, r_colors(col, 2), r_colors(col_lab, 2), symbols, strict=True)
    return [
        {"look": (color or own.color, _PCH.get(symbol, own.marker)), "label_color": ink}
        for own, color, ink, symbol in given
    ]


def _marks(labels: Any) -> dict[str, Any]:
    """R's ``labels``: 0 for symbols alone, 1 for labels alone, 2 for both."""
    codes = both("labels", labels)
    if any(code not in (0, 1, 2) for code in codes):
        raise InputError(f"labels must be 0, 1 or 2; got {labels!r}.")
    return {"labels": [code > 0 for code in codes], "symbols": [code != 1 for code in codes]}
