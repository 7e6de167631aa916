"""Figures that show which rows of data not to trust."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import chdtri

from furtado_py._core.types import Mask
from furtado_py._display.language import translator
from furtado_py.plots._canvas import add_legend, style, symbol
from furtado_py.plots._scatter import scatter


def chi_square_plot(
    distances: pd.Series,
    weights: pd.Series | None,
    df: int,
    cutoff: float,
    flagged: Mask,
    lang: str,
    ax: Axes | None,
) -> Axes:
    """Squared Mahalanobis distances against the χ² quantiles at (i − ½) / n.

    Normal data follow the diagonal. A row of weight w takes the middle of w ranks.
    """
    _ = translator(lang)
    order = np.argsort(distances.to_numpy(), kind="stable")
    counts = np.ones(len(order)) if weights is None else weights.to_numpy()[order]
    shares = (counts.cumsum() - counts / 2) / counts.sum()
    quantiles = pd.Series(chdtri(df, 1 - shares)[order.argsort()], distances.index)
    x = quantiles.rename(_("Quantile of χ² with {df} df").format(df=df))
    y = distances.rename(_("Squared Mahalanobis distance"))
    ax = _flagged_rows(x, y, flagged, distances, lang, ax)
    diagonal = ax.axline((0, 0), slope=1, color="#444444", linewidth=1)
    limit = ax.axhline(cutoff, color="#444444", linestyle="--", linewidth=1)
    entries = [(diagonal, _("Normal data")), (limit, _("Cut-off"))]
    add_legend(ax, [*entries, (symbol(style(1)), _("Outlying"))] if flagged.any() else entries)
    return ax


def influence_plot(
    without: pd.Series, correlation: float, flagged: Mask, lang: str, ax: Axes | None
) -> Axes:
    """The first canonical correlation without each row in turn, where there is one."""
    flagged = flagged & without.notna().to_numpy()
    _ = translator(lang)
    x = pd.Series(np.arange(1, len(without) + 1), without.index, name=_("Row"))
    y = without.rename(_("First correlation without the row"))
    ax = _flagged_rows(x, y, flagged, (without - correlation).abs(), lang, ax)
    entries = [(ax.axhline(correlation, color="#444444", linewidth=1), _("With all rows"))]
    add_legend(ax, [*entries, (symbol(style(1)), _("Influential"))] if flagged.any() else entries)
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    ax.ticklabel_format(axis="y", useOffset=False)
    return ax


def _flagged_rows(
    x: pd.Series, y: pd.Series, flagged: Mask, sizes: pd.Series, lang: str, ax: Axes | None
) -> Axes:
    """The rows, with those flagged in the second colour, and named."""
    groups = pd.Categorical(flagged, [False, True]).rename_categories({False: "", True: "!"})
    return scatter(x, y, groups, labels=sizes.where(flagged), lang=lang, ax=ax)
