"""The mosaic of a table of two to four ways, which split the width and the height in turn."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from furtado_py._core.types import Floats
from furtado_py.errors import InputError
from furtado_py.plots._canvas import GREY, add_colorbar, canvas, inches, set_ticks
from furtado_py.plots._cells import MAX_TILES, residual_colors, spaced

_WIDTH, _HEIGHT = 6.0, 4.6


def nested_mosaic(
    counts: Floats,
    ways: Sequence[pd.Index],
    palette: Sequence[object],
    residuals: Floats | None,
    ax: Axes | None,
) -> Axes:
    """Tiles take their colours from the ``residuals``, or else from the last way's ``palette``."""
    if counts.size > MAX_TILES:
        raise InputError(f"A mosaic takes up to {MAX_TILES:,} cells; got {counts.size:,}.")
    starts, ends, centres = _tiles(counts)
    (left, top), (right, bottom) = starts.reshape(2, -1), ends.reshape(2, -1)
    corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    tiles = PolyCollection(list(corners.transpose(2, 0, 1)), edgecolors=GREY, linewidths=0.5)
    if residuals is None:
        tiles.set(facecolor=list(palette))
    else:
        tiles.set(array=residuals.ravel(), **residual_colors())
    ax = canvas(ax, _WIDTH + inches(ways[1]) + 1.6, _HEIGHT + 1.2)
    ax.add_collection(tiles)
    ax.set(xlim=(-0.005, 1.005), ylim=(1.005, -0.005))
    ax.spines[:].set_visible(False)
    ax.grid(False)
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    for way, (levels, at) in enumerate(zip(ways, centres, strict=True)):
        axis = ax.yaxis if way % 2 else ax.xaxis
        if way > 1:
            second = ax.secondary_yaxis("right") if way % 2 else ax.secondary_xaxis("bottom")
            second.spines[:].set_visible(False)
            axis = second.yaxis if way % 2 else second.xaxis
        names = np.resize(np.asarray(levels, dtype=object), len(at))
        named = spaced(at, 0.15 / (_HEIGHT if way % 2 else _WIDTH))
        room = np.diff(at[named]).min(initial=1.0) * _WIDTH
        upright = way % 2 == 0 and inches(levels, 9) > room
        set_ticks(axis, at[named], names[named], rotation=90 * upright, size=9)
    if residuals is not None:
        add_colorbar(ax, tiles, "Pearson residual", [-4, -2, 2, 4])
    return ax


def _tiles(counts: Floats) -> tuple[Floats, Floats, list[Floats]]:
    """Each tile's two corners, and where each way's levels lie along the edge that names them."""
    starts, ends, centres = np.zeros(2), np.ones(2), []
    for way, size in enumerate(counts.shape):
        sums = counts.sum(axis=tuple(range(way + 1, counts.ndim)))
        totals = sums.sum(axis=-1, keepdims=True)
        shares = np.where(totals > 0, sums / np.where(totals > 0, totals, 1), 1 / size)
        side = way % 2
        starts, ends = (np.repeat(edge[..., None], size, axis=-1) for edge in (starts, ends))
        room = ends[side] - starts[side]
        gap = np.minimum(0.02 / (1 + way // 2 * 2), 0.15 * room / size)
        lengths = shares * (room - gap * (size - 1))
        ends[side] = starts[side] + lengths.cumsum(axis=-1) + gap * np.arange(size)
        starts[side] = ends[side] - lengths
        edge = 0 if way < 2 else -1  # the first two ways are named at the top and on the left
        along = tuple(slice(None) if k % 2 == side else edge for k in range(way + 1))
        centres.append(((starts[side] + ends[side]) / 2)[along].ravel())
    return starts, ends, centres
