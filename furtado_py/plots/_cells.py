"""Tables drawn as coloured cells: the heat map of correlations and the mosaic of residuals."""

from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PolyCollection
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.ticker import FuncFormatter, Locator

from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py.errors import InputError
from furtado_py.plots._canvas import (
    GREY,
    SMALLEST_FONT,
    add_colorbar,
    canvas,
    inches,
    set_ticks,
    set_titles,
    text_of,
)

MAX_TILES = 10_000
_MAX_NAMES = 150
_MAX_NUMBERS = 14
_RESIDUAL_COLORS = ("#B2182B", "#F4A582", "#EEEEEE", "#92C5DE", "#2166AC")


def correlation_heat_map(
    correlations: pd.DataFrame,
    p: int | None = None,
    *,
    colorbar: bool = True,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw a matrix of correlations, ruled after the first ``p`` variables.

    The rules set R₁₁ and R₂₂ apart from R₁₂, the block that canonical correlation summarises
    (González and others 2008, *Journal of Statistical Software* 23(12)). Red is positive, as in
    R's ``img.matcor``. Where the names do not all fit, every second or third is written.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> ax = fp.plots.correlation_heat_map(pd.DataFrame([[1, -0.24], [-0.24, 1]]), p=1)
    >>> [text.get_text() for text in ax.texts]
    ['1.00', '-0.24', '-0.24', '1.00']
    """
    _ = translator(lang)
    values = correlations.to_numpy(dtype=float)
    count = max(values.shape)
    if not values.size or not (p is None or 0 < p < min(values.shape)):
        raise InputError(f"A matrix of shape {values.shape} cannot be ruled after {p} variables.")
    side = min(2.4 + 0.35 * count, 7.5)
    size = float(np.clip(55 * side / count, SMALLEST_FONT, 10))
    margin = inches(correlations.index, size)
    ax = canvas(ax, side + margin + 1.2, side + 0.75 * margin + 0.3)
    image = ax.imshow(values, cmap="RdBu_r", vmin=-1, vmax=1)
    slant: dict[str, Any] = {"rotation": 45 if count < 20 else 90, "rotation_mode": "anchor"}
    _name_cells(ax.xaxis, correlations.columns, size, ha="right", va="center", **slant)
    _name_cells(ax.yaxis, correlations.index, size)
    ax.tick_params(axis="x", pad=7)
    ax.spines[:].set_visible(False)
    ax.grid(False)
    if count <= _MAX_NUMBERS:
        for (i, j), r in np.ndenumerate(values):
            ink = "white" if abs(r) > 0.6 else "black"
            ax.text(
                j, i, f"{r:z.2f}" if r == r else "", color=ink, ha="center", va="center", size=9
            )
    if p is not None:
        ax.axhline(p - 0.5, color="black", linewidth=2)
        ax.axvline(p - 0.5, color="black", linewidth=2)
    if colorbar:
        add_colorbar(ax, image, _("Correlation"), [-1, -0.5, 0, 0.5, 1])
    return ax


def mosaic(
    table: pd.DataFrame, residuals: pd.DataFrame, *, lang: str = "en", ax: Axes | None = None
) -> Axes:
    """Draw a tile for each cell, its area the count and its colour the Pearson residual.

    Each row is a strip as high as its mass, divided by its profile. The residual is
    (observed − expected) / √expected, and the colours change at ±2 and ±4 (Friendly 1994,
    *Journal of the American Statistical Association* 89). At most 10,000 cells.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> table = pd.DataFrame([[30, 10], [10, 30]])
    >>> ax = fp.plots.mosaic(table, (table - 20) / 20**0.5)
    >>> ax.collections[0].get_array().round(1).tolist()
    [2.2, -2.2, -2.2, 2.2]
    """
    _ = translator(lang)
    if not 0 < table.size <= MAX_TILES:
        raise InputError(f"A mosaic takes 1 to {MAX_TILES:,} cells; got {table.size:,}.")
    if residuals.shape != table.shape:
        raise InputError(f"The table has shape {table.shape} and the residuals {residuals.shape}.")
    counts = table.to_numpy(dtype=float)
    totals = counts.sum(axis=1)
    top, bottom = _divide(totals / totals.sum())
    left, right = _divide(counts / totals[:, None])
    upper, lower = (np.broadcast_to(edge[:, None], counts.shape) for edge in (top, bottom))
    corners = np.array([[left, upper], [right, upper], [right, lower], [left, lower]])
    tiles = PolyCollection(
        list(corners.transpose(2, 3, 0, 1).reshape(-1, 4, 2)),
        array=residuals.to_numpy(dtype=float).ravel(),
        edgecolors=GREY,
        linewidths=0.5,
        **residual_colors(),
    )
    width, height = min(4.5 + 0.2 * table.shape[1], 8.0), min(3.0 + 0.22 * len(table), 9.0)
    # Columns are named along the strip whose narrowest pair of neighbours is widest apart,
    # of the two strips that touch an edge.
    centres = (left + right)[[0, -1]] / 2
    room = np.diff(centres, axis=1).min(axis=1, initial=1.0)
    edge = int(room[1] > room[0])
    upright = inches(table.columns) > room[edge] * width
    height_of_names = inches(table.columns) if upright else 0.2
    ax = canvas(ax, width + inches(table.index) + 1.5, height + height_of_names + 0.4)
    ax.add_collection(tiles)
    ax.set(xlim=(-0.005, 1.005), ylim=(1.005, -0.005))
    ax.spines[:].set_visible(False)
    ax.grid(False)
    if not edge:
        ax.xaxis.tick_top()
        ax.xaxis.set_label_position("top")
    for axis, at, names, length, angle in (
        (ax.xaxis, centres[edge], table.columns, width, 90 * upright),
        (ax.yaxis, (top + bottom) / 2, table.index, height, 0),
    ):
        named = spaced(at, 0.15 / length)
        set_ticks(axis, at[named], names[named], rotation=angle, size=9)
    set_titles(ax, table.columns.name or "", table.index.name or "")
    add_colorbar(ax, tiles, _("Pearson residual"), [-4, -2, 2, 4])
    return ax


def residual_colors() -> dict[str, Any]:
    """The ``cmap`` and ``norm`` of Pearson residuals, which change colour at ±2 and ±4."""
    norm = BoundaryNorm([-4, -2, 2, 4], 5, extend="both")
    return {"cmap": ListedColormap(_RESIDUAL_COLORS), "norm": norm}


class _NamesThatFit(Locator):
    """A tick at every cell, or at every few, so that names of this size do not touch."""

    def __init__(self, count: int, size: float) -> None:
        self.count, self.size = count, size

    def __call__(self) -> list[float]:
        axis = cast(Axis, self.axis)
        ends = axis.axes.transData.transform([(0, 0), (1, 1)])
        cell = np.ptp(ends, axis=0)[int(axis is axis.axes.yaxis)] * 72 / axis.axes.figure.dpi
        step = max(1.2 * self.size / max(cell, 1e-3), self.count / _MAX_NAMES)
        return list(range(0, self.count, int(np.ceil(step))))


def _name_cells(axis: Axis, names: pd.Index, size: float, **font: Any) -> None:
    # The ticks made here are reused for whichever names fit, and keep their literal text.
    first = names[:_MAX_NAMES]
    set_ticks(axis, range(len(first)), first, size=size, **font)
    axis.set_major_locator(_NamesThatFit(len(names), size))
    texts = dict(enumerate(map(text_of, names)))
    axis.set_major_formatter(FuncFormatter(lambda at, _position: texts.get(round(at), "")))


def _divide(shares: Floats) -> tuple[Floats, Floats]:
    """Where each share of the unit length starts and ends, with gaps between them."""
    count = shares.shape[-1]
    gap = min(0.025, 0.15 / count)
    lengths = shares * (1 - gap * (count - 1))
    ends = lengths.cumsum(axis=-1) + gap * np.arange(count)
    return ends - lengths, ends


def spaced(positions: Floats, gap: float) -> list[int]:
    """Which of these rising positions get a label, if labels must lie ``gap`` apart."""
    kept = [0]
    for i, position in enumerate(positions):
        if position - positions[kept[-1]] >= gap:
            kept.append(i)
    return kept
