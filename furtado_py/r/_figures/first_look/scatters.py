"""R's ``pairs``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.typing import ColorType

from furtado_py._inputs.frames import as_frame
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import has_default_labels, numeric_block
from furtado_py.errors import InputError
from furtado_py.plots._canvas import (
    COLORS,
    LITERAL,
    Style,
    add_legend,
    canvas,
    legend_width,
    panel,
    rgb,
    style,
    symbol,
    text_of,
)
from furtado_py.plots._markers import cloud_settings
from furtado_py.r._figures.colors import r_colors
from furtado_py.r._figures.cosmetics import accept_only_cosmetics
from furtado_py.r._figures.graphics import PCH, finish
from furtado_py.r._formula.model import model_frame

MAX_VARIABLES = 25


def pairs(
    x: TableLike | str,
    labels: Sequence[str] | None = None,
    *,
    data: TableLike | None = None,
    subset: VectorLike | None = None,
    main: str = "",
    col: VectorLike | None = None,
    bg: VectorLike | None = None,
    pch: VectorLike | None = None,
    lower_panel: bool | None = True,
    upper_panel: bool | None = True,
    ax: Axes | None = None,
    **options: object,
) -> Axes:
    """A scatter plot for each pair of columns, as R's ``pairs``.

    The panels are the ``child_axes`` of the result, row by row.

    Parameters
    ----------
    x : table, or a formula such as "~ a + b" with ``data`` and ``subset``
        At most 25 columns. A factor is drawn by its codes, from 1.
    labels, main
        The variables' names, and the title.
    col, bg : colours, recycled over the rows
        A categorical Series gives each of its levels a colour, and a legend.
    pch : R's symbols by number, recycled over the rows
    lower_panel, upper_panel
        None leaves that triangle out.
    ax, **options
        R's cosmetic arguments, such as ``gap``, are accepted and ignored.

    Examples
    --------
    >>> import furtado_py as fp
    >>> len(fp.r.pairs(fp.datasets.soils(), upper_panel=None).child_axes)
    10
    """
    accept_only_cosmetics("pairs", options)
    if callable(lower_panel) or callable(upper_panel):
        raise InputError("pairs takes no panel function: draw on the child_axes of its result.")
    frame = _variables(x, data, subset)
    count = frame.shape[1]
    if not 2 <= count <= MAX_VARIABLES:
        raise InputError(f"pairs draws 2 to {MAX_VARIABLES} columns; x has {count:,}.")
    names = list(frame.columns if labels is None else labels)
    if len(names) != count:
        raise InputError(f"x has {count} columns, but {len(names)} labels were given.")
    values = np.column_stack([_numbers(column) for _, column in frame.items()])
    colors, levels = _colors(col if bg is None else bg, len(frame))
    symbols = None if pch is None else _symbols(pch)
    side = min(2.5 + 1.2 * count, 10.0)
    entries = [(symbol(Style(color, "o")), level) for level, color in levels.items()]
    host = canvas(ax, side + legend_width(entries), side)
    host.set_box_aspect(1)
    settings = cloud_settings(len(frame) * count)
    for row, column in np.ndindex(count, count):
        if (row > column and not lower_panel) or (row < column and not upper_panel):
            continue
        cell = panel(host, (column / count, 1 - (row + 0.94) / count, 0.94 / count, 0.94 / count))
        points = cell.scatter(values[:, column], values[:, row], color=colors, **settings)
        if symbols is not None:
            points.set_paths(symbols)
        cell.locator_params(nbins=3)
        cell.tick_params(labelsize=8, labelbottom=row == count - 1, labelleft=column == 0)
        if row == column:  # its points only set the limits
            points.set_visible(False)
            name, size = text_of(names[row], 20), min(12.0, 7 * side / count + 2)
            middle: dict[str, Any] = {"ha": "center", "va": "center", "transform": cell.transAxes}
            cell.text(0.5, 0.5, name, size=size, **middle, **LITERAL)
    add_legend(host, entries)
    return finish(host, main)


def _variables(
    x: TableLike | str, data: TableLike | None, subset: VectorLike | None
) -> pd.DataFrame:
    if isinstance(x, str):
        if data is None:
            raise InputError("A formula needs data=, a data frame that holds its variables.")
        model = model_frame(x, data, subset)
        return pd.DataFrame({name.text: values for name, values in model.values.items()})
    if data is not None or subset is not None:
        raise InputError("data and subset go with a formula.")
    frame = as_frame(x, "x")
    if has_default_labels(frame.columns):
        return frame.rename(columns=lambda j: f"var {j + 1}")
    return frame


def _numbers(column: pd.Series) -> np.ndarray:
    if not isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.kind != "O":
        return numeric_block(column, "x").values[:, 0]
    codes = as_factor(column).codes
    return np.where(codes < 0, np.nan, codes + 1.0)


def _colors(given: VectorLike | None, count: int) -> tuple[object, dict[object, ColorType]]:
    """Each row's colour, and each level's if they come from a factor."""
    if given is None:
        return COLORS[0], {}
    if not isinstance(getattr(given, "dtype", None), pd.CategoricalDtype):
        return [rgb(color) for color in r_colors(given, count)], {}
    factor = as_factor(given)
    palette = [style(k).color for k in range(len(factor.categories))]
    colors = np.array([*palette, "none"])[np.resize(factor.codes, count)]
    return colors, dict(zip(factor.categories, palette, strict=True))


def _symbols(pch: VectorLike) -> list[Path]:
    """The outlines, which matplotlib recycles. Those of a factor are its codes, from 1."""
    if isinstance(getattr(pch, "dtype", None), pd.CategoricalDtype):
        pch = as_factor(pch).codes + 1
    codes = np.ravel(pch).tolist()
    markers = {code: MarkerStyle(PCH.get(code, "o")) for code in set(codes)}
    paths = {code: own.get_path().transformed(own.get_transform()) for code, own in markers.items()}
    return [paths[code] for code in codes]
