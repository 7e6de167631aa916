"""The figures of a canonical analysis."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import chdtri

from furtado_py import plots
from furtado_py._core.canonical.significance import leading_rejections
from furtado_py._display.language import translator
from furtado_py._display.tables import pvalue_text
from furtado_py._inputs.kinds import Label, VectorLike
from furtado_py.analysis.canonical.diagnostics import diagnose
from furtado_py.analysis.canonical.tables import CanonicalGroupTables, CanonicalTables, largest_cell
from furtado_py.analysis.canonical.variables import as_variates
from furtado_py.analysis.figure_options import Kinds, draw_kind, groups_of, regions_of
from furtado_py.errors import InputError, check_choice, check_fraction, quoted
from furtado_py.plots._canvas import add_legend, style, symbol
from furtado_py.plots._choices import AxisNumbers, axis_positions

MAX_HEAT_MAP_VARIABLES = 5000
_MOST_NAMED_ROWS = 50
_MOST_ARROWS = 60


def draw_groups[T: CanonicalTables](
    groups: CanonicalGroupTables[T], kind: str, **options: Any
) -> Axes:
    """The pooled fit's figure, with the groups told apart wherever rows are drawn."""
    if kind in ("scores", "pairs", "lines"):
        options.setdefault("by", groups.groups)
    if kind == "lines" and options.get("x") is None and options.get("y") is None:
        changes = groups.pooled.between_sets - groups.within_groups
        options["x"], options["y"] = largest_cell(changes)
    return draw_kind(KINDS, groups.pooled, kind, **options)


def _scores(
    fit: CanonicalTables,
    *,
    ax: Axes | None,
    lang: str,
    pair: int = 1,
    by: VectorLike | None = None,
    labels: bool | None = None,
    ellipses: bool | str = False,
) -> Axes:
    _ = translator(lang)
    (k,) = axis_positions(pair, len(fit.correlations), "pair", most=1)
    u, v = fit.x.scores[k + 1].rename(f"U{k + 1}"), fit.y.scores[k + 1].rename(f"V{k + 1}")
    groups = groups_of(by, u.index)
    ax = plots.scatter(
        u,
        v,
        groups,
        weights=fit.weights,
        equal_scales=True,
        labels=len(u) <= _MOST_NAMED_ROWS if labels is None else bool(labels),
        regions=regions_of(ellipses, groups),
        lang=lang,
        ax=ax,
    )
    ax.set_title(_("Pair {k}").format(k=k + 1) + f": r = {fit.score_correlations.iloc[k]:.4f}")
    return ax


def _pairs(
    fit: CanonicalTables,
    *,
    ax: Axes | None,
    lang: str,
    pairs: AxisNumbers = None,
    by: VectorLike | None = None,
) -> Axes:
    kept = axis_positions(pairs, len(fit.correlations), "pair", most=5 if pairs is None else 10)
    u = as_variates(fit.x.scores.iloc[:, kept], "U")
    v = as_variates(fit.y.scores.iloc[:, kept], "V")
    return plots.pair_grid(u, v, groups_of(by, u.index), ax=ax)


def _circle(
    fit: CanonicalTables,
    *,
    ax: Axes | None,
    lang: str,
    pairs: AxisNumbers = None,
    variates: str = "U",
    labels: bool = True,
    arrows: bool | None = None,
) -> Axes:
    _ = translator(lang)
    check_choice("variates", variates, ("U", "V"))
    kept = axis_positions(pairs, len(fit.correlations), "pair")
    x = fit.x.loadings if variates == "U" else fit.x.cross_loadings
    y = fit.y.cross_loadings if variates == "U" else fit.y.loadings
    titles = [_("Correlation with {variate}").format(variate=f"{variates}{k + 1}") for k in kept]
    arrows = len(fit.names) <= _MOST_ARROWS if arrows is None else arrows
    x, y = x.iloc[:, kept], y.iloc[:, kept]
    return plots.correlation_circle(x, y, titles, labels=labels, arrows=arrows, lang=lang, ax=ax)


def _loadings(
    fit: CanonicalTables, *, ax: Axes | None, lang: str, pairs: AxisNumbers = None
) -> Axes:
    _ = translator(lang)
    kept = axis_positions(pairs, len(fit.correlations), "pair", most=3 if pairs is None else 7)
    names = [_("Pair {k}").format(k=k + 1) for k in kept]
    x, y = (own.loadings.iloc[:, kept].set_axis(names, axis=1) for own in (fit.x, fit.y))
    title = _("Loading") if len(names) > 1 else f"{_('Loading')} ({names[0]})"
    return plots.loading_bars(x, y, title, lang=lang, ax=ax)


def _heat_map(fit: CanonicalTables, *, ax: Axes | None, lang: str) -> Axes:
    p, q = len(fit.x.names), len(fit.y.names)
    if p + q > MAX_HEAT_MAP_VARIABLES:
        raise InputError(
            f"A heat map takes up to {MAX_HEAT_MAP_VARIABLES:,} variables; got {p + q:,}."
        )
    return plots.correlation_heat_map(fit.correlation_matrix, p, lang=lang, ax=ax)


def _scree(
    fit: CanonicalTables,
    *,
    ax: Axes | None,
    lang: str,
    test: str | pd.DataFrame | None = None,
    alpha: float = 0.05,
) -> Axes:
    _ = translator(lang)
    titles = _("Pair"), _("Canonical correlation")
    notes, keep = [f"{rho:.3f}" for rho in fit.correlations], None
    if test is not None or fit.has_tests:
        if not isinstance(test, pd.DataFrame) or "pvalue" not in test:
            name = "exact" if test is None else test
            check_choice("test", name, ("exact", "wilks", "bartlett"))
            test = fit.test(str(name))
        pvalues = test["pvalue"].to_numpy()
        keep = leading_rejections(pvalues, check_fraction("alpha", alpha))
        notes = [*map(pvalue_text, pvalues), *[""] * (len(notes) - len(pvalues))]
    return plots.scree(fit.correlations, titles, notes=notes, keep=keep, lang=lang, ax=ax)


def _lines(
    fit: CanonicalTables,
    *,
    ax: Axes | None,
    lang: str,
    x: Label = None,
    y: Label = None,
    by: VectorLike | None = None,
) -> Axes:
    data = fit.data
    if data is None:
        raise InputError("Lines need the rows of data, and this fit has none.")
    if x is None and y is None:
        x, y = largest_cell(fit.between_sets)
    for argument, name in (("x", x), ("y", y)):
        if not pd.api.types.is_hashable(name) or name not in data.columns:
            raise InputError(f"{argument} must be one of {quoted(data.columns)}; got {name!r}.")
    groups = groups_of(by, data.index)
    return plots.scatter(
        data[x], data[y], groups, lines=True, weights=fit.weights, lang=lang, ax=ax
    )


def _distances(fit: CanonicalTables, *, ax: Axes | None, lang: str) -> Axes:
    """Against the χ² quantiles at (i − ½) / n. A row of weight w takes the middle of w ranks."""
    _, found = translator(lang), diagnose(fit)
    y = found.rows["squared_distance"].rename(_("Squared Mahalanobis distance"))
    order = np.argsort(y.to_numpy(), kind="stable")
    counts = np.ones(len(order)) if fit.weights is None else fit.weights.to_numpy()[order]
    quantiles = chdtri(found.df, 1 - (counts.cumsum() - counts / 2) / counts.sum())
    title = _("Quantile of χ² with {df} df").format(df=found.df)
    x = pd.Series(quantiles[order.argsort()], y.index, name=title)
    flagged = y.where(found.rows["outlying"].to_numpy())
    ax = plots.scatter(x, y, _is_flagged(flagged), labels=flagged, lang=lang, ax=ax)
    diagonal = ax.axline((0, 0), slope=1, color="#444444", linewidth=1)
    limit = ax.axhline(found.cutoff, color="#444444", linestyle="--", linewidth=1)
    for label in ax.texts:  # or the cut-off would strike through a row just past it
        label.set_bbox({"facecolor": "white", "linewidth": 0, "pad": 0})
    entries = [(diagonal, _("Normal data")), (limit, _("Cut-off"))]
    add_legend(ax, [*entries, (symbol(style(1)), _("Outlying"))] if flagged.count() else entries)
    return ax


def _influence(fit: CanonicalTables, *, ax: Axes | None, lang: str) -> Axes:
    _, found = translator(lang), diagnose(fit)
    y = found.rows["correlation_without"].rename(_("First correlation without the row"))
    x = pd.Series(np.arange(1, len(y) + 1), y.index, name=_("Row"))
    change = (y - found.correlation).abs()
    flagged = change.where(found.rows["influential"].to_numpy())
    named = flagged if flagged.count() else change.where(change == change.max())
    ax = plots.scatter(x, y, _is_flagged(flagged), labels=named, lang=lang, ax=ax)
    entries = [(ax.axhline(found.correlation, color="#444444", linewidth=1), _("With all rows"))]
    add_legend(ax, [*entries, (symbol(style(1)), _("Influential"))] if flagged.count() else entries)
    ax.locator_params("x", integer=True)
    ax.ticklabel_format(axis="y", useOffset=False)
    return ax


def _is_flagged(sizes: pd.Series) -> pd.Categorical:
    """Two groups, so that the rows with a size take the second colour."""
    return pd.Categorical(np.where(sizes.notna(), "!", ""))


KINDS: Kinds = {
    "scores": _scores,
    "pairs": _pairs,
    "circle": _circle,
    "loadings": _loadings,
    "heatmap": _heat_map,
    "scree": _scree,
    "lines": _lines,
    "distances": _distances,
    "influence": _influence,
}
