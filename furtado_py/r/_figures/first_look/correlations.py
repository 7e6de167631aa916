"""The corrplot package's ``corrplot`` (Friendly 2002, *The American Statistician* 56)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.patches import Rectangle

from furtado_py._core.clustering.linkage import METHODS, Tree, agglomerate, cut
from furtado_py._core.r_signs.eigen import symmetric_eigen
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import numeric_block, refuse_cells
from furtado_py.errors import InputError, check_count
from furtado_py.plots._canvas import add_colorbar
from furtado_py.plots._glyphs import GLYPHS, add_glyphs, add_numbers, glyph_grid
from furtado_py.r._arguments import match_choice
from furtado_py.r._figures.colors import r_color, r_colors
from furtado_py.r._figures.cosmetics import accept_only_cosmetics
from furtado_py.r._figures.graphics import finish
from furtado_py.r._names import r_names, row_numbers


def corrplot(
    corr: MatrixLike,
    method: str = "circle",
    type: str = "full",
    col: Sequence[str] | str | None = None,
    col_lim: Sequence[float] | None = None,
    is_corr: bool = True,
    *,
    title: str = "",
    diag: bool = True,
    addCoef_col: str | None = None,
    order: str = "original",
    hclust_method: str = "complete",
    addrect: int | None = None,
    tl_pos: str | bool | None = None,
    cl_pos: str | bool | None = None,
    number_digits: int = 2,
    p_mat: MatrixLike | None = None,
    sig_level: float | Sequence[float] = 0.05,
    insig: str = "pch",
    ax: Axes | None = None,
    **options: object,
) -> Axes:
    """A matrix of correlations as glyphs whose area is their size and whose colour is their sign.

    Parameters
    ----------
    corr : matrix
        With ``is_corr=False`` any matrix, such as residuals or contributions.
    method : {"circle", "square", "ellipse", "number", "shade", "color", "pie"}
    type : {"full", "lower", "upper"}
    col, col_lim
        The colours from low to high, and the values at the ends of the colour bar.
    diag, addCoef_col, number_digits
        Whether the diagonal shows, and the colour and decimals of the numbers on the glyphs.
    order : {"original", "AOE", "FPC", "hclust", "alphabet"}
        By the angle of the first two eigenvectors, by the first, or by clustering 1 − ``corr``
        with ``hclust_method``. ``addrect`` then frames so many clusters.
    tl_pos, cl_pos
        "n" leaves out the names, or the colour bar.
    p_mat, sig_level, insig
        A cell whose p-value is over the level is crossed ("pch"), left "blank" or given its
        "p-value"; "label_sig" stars the others, once for each of several levels.
    title, ax, **options
        R's cosmetic arguments, such as ``tl_col``, are accepted and ignored.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.corrplot(fp.r.cor(fp.datasets.soils()), order="alphabet", type="upper")
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['Ca', 'Mg', 'SB', 't']
    """
    accept_only_cosmetics("corrplot", options)
    method = match_choice("method", method, (*GLYPHS, "number"))
    part = match_choice("type", type, ("full", "lower", "upper"))
    order = match_choice("order", order, ("original", "AOE", "FPC", "hclust", "alphabet"))
    insig = match_choice("insig", insig, ("pch", "p-value", "blank", "n", "label_sig"))
    levels = numeric_block(np.ravel(sig_level), "sig_level").values.ravel()
    if len(levels) > 1 and insig != "label_sig":
        raise InputError('Several values of sig_level go with insig="label_sig".')
    table, spec = _matrix(corr, is_corr), f"z.{check_count('number_digits', number_digits, 0, 15)}f"
    rows, columns, tree = np.arange(len(table)), np.arange(table.shape[1]), None
    if order != "original":
        tree = _tree(table, hclust_method) if order == "hclust" else None
        rows = columns = _ordered(table, order) if tree is None else tree.order
    shown = table.iloc[rows, columns]
    values = np.where(_kept(shown.shape, part, diag), shown.to_numpy(), np.nan)
    pvalues = np.full(table.shape, np.nan)
    if p_mat is not None:
        if np.shape(p_mat) != table.shape:
            raise InputError(f"p_mat has the shape {np.shape(p_mat)}, and corr {table.shape}.")
        pvalues = numeric_block(p_mat, "p_mat").values[np.ix_(rows, columns)]
        pvalues[np.isnan(values)] = np.nan
    if insig == "blank":
        values[pvalues > levels[0]] = np.nan

    colors = _colors(table.to_numpy(), col, col_lim, is_corr)
    ax = glyph_grid(shown, ~np.isnan(values) | ~np.isnan(pvalues), tl_pos not in ("n", False), ax)
    inks = colors.to_rgba(np.nan_to_num(values))
    if method == "number":
        add_numbers(ax, values, spec, inks)
    else:
        largest = 1.0 if is_corr else np.nanmax(np.abs(table.to_numpy())) or 1.0
        add_glyphs(ax, method, values / largest, inks)
    if addCoef_col is not None:
        add_numbers(ax, values, spec, r_color(addCoef_col))
    _mark(ax, pvalues, levels, insig)
    if addrect is not None:
        _frame_clusters(ax, tree, addrect)
    if cl_pos not in ("n", False):
        add_colorbar(ax, colors, "")
    return finish(ax, title)


def _matrix(corr: MatrixLike, is_corr: bool) -> pd.DataFrame:
    block = numeric_block(corr, "corr")
    refuse_cells(block, "corr", np.isinf, "Only finite numbers can be drawn.")
    if is_corr:
        advice = "That is no correlation: pass is_corr=False."
        refuse_cells(block, "corr", lambda column: np.abs(column) > 1 + 1e-8, advice)
    rows, columns = (
        row_numbers(count) if names is None or isinstance(names, pd.RangeIndex) else r_names(names)
        for names, count in zip((block.index, block.columns), block.values.shape, strict=True)
    )
    return pd.DataFrame(block.values, rows, columns)


def _square(table: pd.DataFrame) -> Floats:
    if len(table) != table.shape[1] or table.isna().any(axis=None):
        raise InputError("order needs a square matrix with no missing cell.")
    return table.to_numpy()


def _tree(table: pd.DataFrame, method: str) -> Tree:
    method = match_choice("hclust_method", "ward.D" if method == "ward" else method, METHODS)
    return agglomerate(1 - _square(table).T[np.triu_indices(len(table), 1)], method)


def _ordered(table: pd.DataFrame, order: str) -> Indices:
    values = _square(table)
    if order == "alphabet":
        return np.argsort(as_factor(table.index).codes, kind="stable")
    first, second = symmetric_eigen(values)[1][:, :2].T
    with np.errstate(divide="ignore", invalid="ignore"):
        angles = np.arctan(second / first) + np.pi * (first <= 0)
    return np.argsort(first if order == "FPC" else angles, kind="stable")


def _kept(shape: tuple[int, int], part: str, diag: bool) -> Mask:
    every = np.ones(shape, dtype=bool)
    kept = {"full": every, "lower": np.tril(every), "upper": np.triu(every)}[part]
    np.fill_diagonal(kept, diag)
    return kept


def _colors(
    values: Floats, col: Sequence[str] | str | None, limits: Sequence[float] | None, is_corr: bool
) -> ScalarMappable:
    low, high = (-1.0, 1.0) if is_corr else (np.nanmin(values), np.nanmax(values))
    if limits is not None:
        if np.shape(limits) != (2,) or ((values < limits[0]) | (values > limits[1])).any():
            raise InputError(f"col_lim must be two numbers around all of corr; got {limits!r}.")
        low, high = (low, high) if is_corr else limits
    if col is not None:
        return ScalarMappable(Normalize(low, high), ListedColormap(r_colors(col)))
    if low < 0 < high:  # white must stand for zero
        reach = max(-low, high)
        return ScalarMappable(Normalize(-reach, reach), "RdBu")
    return ScalarMappable(Normalize(low, high), "YlOrBr")


def _mark(ax: Axes, pvalues: Floats, levels: Floats, insig: str) -> None:
    if insig == "p-value":
        add_numbers(ax, np.where(pvalues > levels[0], pvalues, np.nan), ".2f", "black")
    elif insig == "pch" and (pvalues > levels[0]).any():
        rows, columns = np.nonzero(pvalues > levels[0])
        ax.scatter(columns, rows, 120, "black", marker="x", zorder=4)
    elif insig == "label_sig":
        stars = (pvalues[..., None] < levels).sum(axis=2)
        for row, column in np.argwhere(stars).tolist():
            ax.text(column, row, "*" * stars[row, column], size=11, ha="center", va="center")


def _frame_clusters(ax: Axes, tree: Tree | None, count: int) -> None:
    if tree is None:
        raise InputError('addrect needs order="hclust".')
    clusters = cut(tree.merge, check_count("addrect", count, 1, len(tree.order)))[tree.order]
    _, starts, sizes = np.unique(clusters, return_index=True, return_counts=True)
    for start, size in zip(starts.tolist(), sizes.tolist(), strict=True):
        corner = (start - 0.5, start - 0.5)
        ax.add_patch(
            Rectangle(corner, size, size, fill=False, linewidth=2, clip_on=False, zorder=5)
        )
