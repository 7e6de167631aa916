"""A matrix as a grid of glyphs, whose areas show the sizes of its cells."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Circle, Ellipse, Patch, Rectangle, Wedge

from furtado_py._core.types import Floats, Mask
from furtado_py.errors import InputError
from furtado_py.plots._canvas import canvas, inches, set_ticks

GLYPHS = ("circle", "square", "ellipse", "shade", "color", "pie")
MAX_GLYPHS = 10_000
_RADIUS = 0.46


def glyph_grid(table: pd.DataFrame, ruled: Mask, has_names: bool, ax: Axes | None) -> Axes:
    """Square cells around the whole numbers, with the names above and to the left."""
    if table.size > MAX_GLYPHS:
        raise InputError(f"This figure takes up to {MAX_GLYPHS:,} cells; got {table.size:,}.")
    height, width = table.shape
    cell = _cell_inches(table.shape)
    size = min(10.0, 62 * cell)
    is_upright = inches(table.columns, size) > cell
    above = inches(table.columns, size) if is_upright else 0.2
    ax = canvas(ax, cell * width + inches(table.index, size) + 1.6, cell * height + above + 0.9)
    ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5), aspect="equal")
    ax.spines[:].set_visible(False)
    ax.grid(False)
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    rows, columns = (list(names) if has_names else [] for names in table.axes)
    set_ticks(ax.xaxis, range(len(columns)), columns, size=size, rotation=90 * is_upright)
    set_ticks(ax.yaxis, range(len(rows)), rows, size=size)
    cells = [_square(column, row, 1) for row, column in np.argwhere(ruled).tolist()]
    ax.add_collection(
        PatchCollection(
            cells, facecolors="none", edgecolors="#CCCCCC", linewidths=0.6, clip_on=False
        )
    )
    return ax


def add_glyphs(ax: Axes, glyph: str, shares: Floats, colors: Floats) -> None:
    """``shares`` run from −1 to 1, and NaN draws nothing. ``colors`` are RGBA, cell by cell."""
    drawn = ~np.isnan(shares)
    patches = [_glyph(glyph, j, i, shares[i, j]) for i, j in np.argwhere(drawn).tolist()]
    outline = "#767676" if glyph == "pie" else "face"
    ax.add_collection(PatchCollection(patches, facecolors=colors[drawn], edgecolors=outline))


def add_numbers(ax: Axes, values: Floats, spec: str, colors: Floats | str) -> None:
    texts = {(i, j): format(values[i, j], spec) for i, j in np.argwhere(~np.isnan(values)).tolist()}
    longest = max(map(len, texts.values()), default=1)
    size = min(10.0, 105 * _cell_inches(values.shape) / longest)
    for (i, j), text in texts.items():
        color = colors[i, j] if isinstance(colors, np.ndarray) else colors
        ax.text(j, i, text, color=color, size=size, ha="center", va="center")


def _cell_inches(shape: tuple[int, ...]) -> float:
    return min(0.6, 7 / max(shape))


def _glyph(glyph: str, x: float, y: float, share: float) -> Patch:
    radius = _RADIUS * abs(share) ** 0.5
    if glyph == "circle":
        return Circle((x, y), radius)
    if glyph == "square":
        return _square(x, y, 2 * radius)
    if glyph == "ellipse":  # the contour of a normal pair with this correlation; y runs downwards
        long, short = (2 * _RADIUS * max(1 + sign * share, 0.002) ** 0.5 for sign in (1, -1))
        return Ellipse((x, y), long, short, angle=-45)
    if glyph == "pie":
        return Wedge((x, y), _RADIUS, *sorted([-90, -90 + 360 * share]))
    return _square(x, y, 1)


def _square(x: float, y: float, side: float) -> Rectangle:
    return Rectangle((x - side / 2, y - side / 2), side, side)
