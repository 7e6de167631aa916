"""The mosaic of a table of two to four ways, which split the width and the height in turn."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import BoundaryNorm, ListedColormap

from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py.errors import InputError
from furtado_py.plots._canvas import GREY, add_colorbar, canvas, inches, set_ticks, set_titles

MAX_TILES = 10_000
_RESIDUAL_LIMITS = (-4, -2, 2, 4)
_RESIDUAL_COLORS = ("#B2182B", "#F4A582", "#EEEEEE", "#92C5DE", "#2166AC")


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
    if residuals.shape != table.shape:
        raise InputError(f"The table has shape {table.shape} and the residuals {residuals.shape}.")
    size = min(4.5 + 0.2 * table.shape[1], 8.0), min(3.0 + 0.22 * len(table), 9.0)
    counts, shades = table.to_numpy(dtype=float), residuals.to_numpy(dtype=float)
    ax = nested_mosaic(counts, table.axes, (), shades, ax, size=size, in_rows=True, lang=lang)
    set_titles(ax, table.columns.name or "", table.index.name or "")
    return ax


def nested_mosaic(
    counts: Floats,
    ways: Sequence[pd.Index],
    palette: Sequence[object],
    residuals: Floats | None,
    ax: Axes | None,
    *,
    size: tuple[float, float] = (6.0, 4.6),
    in_rows: bool = False,
    lang: str = "en",
) -> Axes:
    """Tiles take their colours from the ``residuals``, or else from the last way's ``palette``.

    The first way splits the width or, with ``in_rows``, the height.
    """
    _ = translator(lang)
    if not 0 < counts.size <= MAX_TILES:
        raise InputError(f"A mosaic takes 1 to {MAX_TILES:,} cells; got {counts.size:,}.")
    sides = [(way + in_rows) % 2 for way in range(counts.ndim)]
    corners, centres = _tiles(counts, sides)
    tiles = PolyCollection(list(corners), edgecolors=GREY, linewidths=0.5)
    # The first two ways are named at the top and on the left, and the others opposite.
    is_far = [way > 1 for way in range(counts.ndim)]
    if in_rows:  # the columns are named along whichever outer row has more room
        is_far[1] = _least_gap(centres[1][1]) > _least_gap(centres[1][0])
    places = [edges[far] for edges, far in zip(centres, is_far, strict=True)]
    named = [_spaced(at, 0.15 / size[side]) for at, side in zip(places, sides, strict=True)]
    upright = [
        not side and inches(levels, 9) > _least_gap(at[shown]) * size[0]
        for side, levels, at, shown in zip(sides, ways, places, named, strict=True)
    ]
    above = sum(map(inches, compress(ways, upright)))
    ax = canvas(ax, size[0] + inches(ways[not in_rows]) + 1.5, size[1] + above + 0.8)
    ax.add_collection(tiles)
    ax.set(xlim=(-0.005, 1.005), ylim=(1.005, -0.005))
    ax.spines[:].set_visible(False)
    ax.grid(False)
    if not is_far[1]:
        ax.xaxis.tick_top()
        ax.xaxis.set_label_position("top")
    for way, side in enumerate(sides):
        axis = ax.yaxis if side else ax.xaxis
        if way > 1:
            second = ax.secondary_yaxis("right") if side else ax.secondary_xaxis("bottom")
            second.spines[:].set_visible(False)
            axis = second.yaxis if side else second.xaxis
        names = ways[way][np.mod(named[way], len(ways[way]))]
        set_ticks(axis, places[way][named[way]], names, rotation=90 * upright[way], size=9)
    if residuals is None:
        tiles.set(facecolor=list(palette))
    else:
        norm = BoundaryNorm(_RESIDUAL_LIMITS, len(_RESIDUAL_COLORS), extend="both")
        tiles.set(array=residuals.ravel(), cmap=ListedColormap(_RESIDUAL_COLORS), norm=norm)
        add_colorbar(ax, tiles, _("Pearson residual"), _RESIDUAL_LIMITS)
    return ax


def _tiles(counts: Floats, sides: Sequence[int]) -> tuple[Floats, list[list[Floats]]]:
    """Each tile's corners, and where each way's levels lie along the near and the far edge."""
    starts: Floats = np.zeros(2)
    ends: Floats = np.ones(2)
    centres = []
    for way, (size, side) in enumerate(zip(counts.shape, sides, strict=True)):
        sums = counts.sum(axis=tuple(range(way + 1, counts.ndim)))
        totals = sums.sum(axis=-1, keepdims=True)
        shares = np.where(totals > 0, sums / np.where(totals > 0, totals, 1), 1 / size)
        starts, ends = (np.repeat(edge[..., None], size, axis=-1) for edge in (starts, ends))
        room = ends[side] - starts[side]
        gap = np.minimum(0.02 / (1 + way // 2 * 2), 0.15 * room / size)
        lengths = shares * (room - gap * (size - 1))
        ends[side] = starts[side] + lengths.cumsum(axis=-1) + gap * np.arange(size)
        starts[side] = ends[side] - lengths
        middles: Floats = (starts[side] + ends[side]) / 2
        edges = ([slice(None) if s == side else end for s in sides[: way + 1]] for end in (0, -1))
        centres.append([middles[*edge].ravel() for edge in edges])
    (left, top), (right, bottom) = starts.reshape(2, -1), ends.reshape(2, -1)
    corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    return corners.transpose(2, 0, 1), centres


def _least_gap(positions: Floats) -> float:
    return float(np.diff(positions).min(initial=1.0))


def _spaced(positions: Floats, gap: float) -> list[int]:
    """Which of these rising positions get a label, if labels must lie ``gap`` apart."""
    kept = [0]
    for i, position in enumerate(positions):
        if position - positions[kept[-1]] >= gap:
            kept.append(i)
    return kept
