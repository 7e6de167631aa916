"""Tables of counts as balloons (the gplots package) and as mosaics (R's ``mosaicplot``)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from furtado_py._core.types import Floats
from furtado_py._inputs.counts import as_counts
from furtado_py._inputs.kinds import Labels, MatrixLike, TableLike
from furtado_py.errors import InputError
from furtado_py.plots._canvas import COLORS, set_ticks, set_titles
from furtado_py.plots._glyphs import add_glyphs, add_numbers, glyph_grid
from furtado_py.plots._tiles import nested_mosaic
from furtado_py.r._arrays import ways_of
from furtado_py.r._figures.colors import r_color, r_colors
from furtado_py.r._figures.cosmetics import accept_only_cosmetics
from furtado_py.r._figures.graphics import finish
from furtado_py.r._names import row_numbers
from furtado_py.r._positions import positions
from furtado_py.r._tables.counting import xtabs


def balloonplot(
    x: MatrixLike,
    xlab: str | None = None,
    ylab: str | None = None,
    *,
    main: str = "",
    dotcolor: str = "skyblue",
    label: bool = True,
    label_digits: int = 2,
    show_zeros: bool = False,
    show_margins: bool = True,
    ax: Axes | None = None,
    **options: object,
) -> Axes:
    """A balloon for each cell, whose area is its count, as gplots' ``balloonplot``.

    As in R, the rows of ``x`` run across the figure, so scripts pass the transposed table.

    Parameters
    ----------
    x : table of counts
    xlab, ylab, main, dotcolor
    label, label_digits, show_zeros
        Whether the counts are written, with how many decimals at most, and zeros too.
    show_margins : bool
        Whether the totals stand to the right and below.
    ax, **options
        R's cosmetic arguments, such as ``dotsize``, are accepted and ignored.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.balloonplot(fp.datasets.streaming().T, show_margins=False)
    >>> len(ax.texts) == fp.datasets.streaming().size
    True
    """
    accept_only_cosmetics("balloonplot", options)
    counts, (across, down) = _ways(x, 2)
    table = pd.DataFrame(counts.T, down, across)
    values = table.to_numpy()
    inks = np.broadcast_to(to_rgba(r_color(dotcolor)), (*values.shape, 4))
    ax = glyph_grid(table, np.ones(values.shape, dtype=bool), True, ax)
    add_glyphs(ax, "circle", values / (values.max() or 1), inks)
    if label:
        shown = np.where(show_zeros | (values > 0), values.round(label_digits), np.nan)
        add_numbers(ax, shown, ".12g", "black")
    if show_margins:
        margins = (ax.secondary_xaxis("bottom").xaxis, ax.secondary_yaxis("right").yaxis)
        for axis, sums in zip(margins, (values.sum(axis=0), values.sum(axis=1)), strict=True):
            set_ticks(axis, range(len(sums)), [f"{v:.12g}" for v in sums.round(label_digits)])
            axis.axes.spines[:].set_visible(False)
    set_titles(ax, _title(xlab, across), _title(ylab, down))
    return finish(ax, main)


def mosaicplot(
    x: MatrixLike | str,
    main: str = "",
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    *,
    data: TableLike | None = None,
    color: bool | str | Sequence[str] | None = None,
    shade: bool = False,
    margin: Sequence[Labels] | None = None,
    ax: Axes | None = None,
    **options: object,
) -> Axes:
    """A tile for each cell, whose area is its count, as R's ``mosaicplot``.

    The first way splits the width, the second the height, and so on in turn.

    Parameters
    ----------
    x : table of up to four ways, or a formula such as "~ a + b" with ``data``
    main, sub, xlab, ylab
    color : bool or colours
        Colour the tiles by the last way.
    shade : bool
        Colour them by Pearson's residuals instead, with steps at ±2 and ±4.
    margin : list
        The margins, from 1, that the model behind the residuals fits: ``[[1, 2], 3]``. By default
        all ways are independent.
    ax, **options
        R's cosmetic arguments, such as ``las``, are accepted and ignored.

    References
    ----------
    Friendly (1994), Mosaic displays for multi-way contingency tables, *JASA* 89.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.mosaicplot([[30, 10], [10, 30]], shade=True)
    >>> ax.collections[0].get_array().round(1).tolist()
    [2.2, -2.2, -2.2, 2.2]
    """
    accept_only_cosmetics("mosaicplot", options)
    counts, ways = _ways(xtabs(x, data) if isinstance(x, str) else x, 4)
    if not counts.any():
        raise InputError("x has no counts to draw: every cell is zero.")
    if np.ndim(shade):
        raise InputError("shade is True or False: its steps are at ±2 and ±4.")
    residuals = None
    if shade:
        names = pd.Index([way.name for way in ways])
        fitted = range(1, counts.ndim + 1) if margin is None else margin
        expected = _expected(counts, [positions(each, names, "margin") for each in fitted])
        residuals = (counts - expected) / np.sqrt(np.where(expected > 0, expected, 1))
    palette = ["#BDBDBD"]
    if color is not None and color is not False:
        palette = r_colors(COLORS if color is True else color, counts.shape[-1])
    ax = nested_mosaic(counts, ways, palette, residuals, ax)
    below = _title(xlab, ways[0])
    set_titles(ax, below if sub is None else f"{below}: {sub}", _title(ylab, ways[1]))
    return finish(ax, main)


def _ways(x: MatrixLike, most: int) -> tuple[Floats, list[pd.Index]]:
    """The counts with a dimension for each way, and each way's levels."""
    counts, ways = ways_of(x, "x")
    if not 2 <= counts.ndim <= most:
        raise InputError(f"x must be a table of 2 to {most} ways; it has {counts.ndim}.")
    as_counts(x if counts.ndim == np.ndim(x) == 2 else counts.reshape(len(counts), -1), "x")
    return counts.astype(float), ways or [pd.Index(row_numbers(size)) for size in counts.shape]


def _title(given: str | None, way: pd.Index) -> object:
    return (way.name or "") if given is None else given


def _expected(counts: Floats, margins: list[np.ndarray]) -> Floats:
    """The table that has these margins and no other association, by proportional fitting."""
    expected = np.full(counts.shape, counts.mean())
    for _ in range(1000):
        before = expected
        for margin in margins:
            others = tuple(set(range(counts.ndim)) - set(margin.tolist()))
            sums = expected.sum(axis=others, keepdims=True)
            expected = expected * counts.sum(axis=others, keepdims=True) / np.where(sums, sums, 1)
        if np.allclose(expected, before, rtol=1e-10, atol=0):
            break
    return expected
