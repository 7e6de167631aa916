"""The figures of simple and multiple correspondence analysis."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py.analysis.figure_options import draw, groups_of
from furtado_py.analysis.multiple import MultipleCorrespondenceFit
from furtado_py.analysis.points import ActivePoints
from furtado_py.analysis.simple import CorrespondenceFit, Ellipses
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._canvas import INDIVIDUALS, MAX_LABELS
from furtado_py.plots._cells import MAX_TILES
from furtado_py.plots._choices import axis_titles, positions

MAX_PROFILE_CELLS = 20_000_000


def draw_simple(fit: CorrespondenceFit, kind: str, **options: Any) -> Axes:
    return draw(_SIMPLE, fit, kind, **options)


def draw_multiple(fit: MultipleCorrespondenceFit, kind: str, **options: Any) -> Axes:
    return draw(_MULTIPLE, fit, kind, **options)


def dense_table(fit: CorrespondenceFit, most: int) -> pd.DataFrame:
    """The active table with its labels, even if it is stored sparse."""
    if (cells := len(fit.rows) * len(fit.columns)) > most:
        raise InputError(f"This figure takes a table of up to {most:,} cells; got {cells:,}.")
    if isinstance(fit.table, pd.DataFrame):
        return fit.table
    return pd.DataFrame(fit.table.toarray(), fit.rows.labels, fit.columns.labels)


def mean_inertia(fit: CorrespondenceFit) -> float:
    """The inertia of an axis, if all the axes that the table can have shared it equally."""
    return fit.total_inertia / max(min(len(fit.rows), len(fit.columns)) - 1, 1)


def axes_above_mean(fit: CorrespondenceFit) -> int:
    return int((fit.inertias >= mean_inertia(fit) * (1 - 1e-9)).sum())


def _cloud(points: ActivePoints, **fields: Any) -> plots.Cloud:
    extra = points.supplementary.standard
    return plots.Cloud(points.standard, points.masses, points.cos2, extra, **fields)


def _table_map(
    fit: CorrespondenceFit,
    *,
    ax: Axes | None,
    lang: str,
    axes: Any = None,
    ellipses: Ellipses | None = None,
    **options: Any,
) -> Axes:
    if ellipses is not None:
        axes = _axes_of_ellipses(fit, ellipses, axes, options.get("map"))
    rows, columns = (
        _cloud(points, name=points.labels.name, ellipses=getattr(ellipses, side, None))
        for side, points in (("rows", fit.rows), ("columns", fit.columns))
    )
    return plots.correspondence_map(
        rows, columns, np.sqrt(fit.inertias), fit.percent, axes=axes, lang=lang, ax=ax, **options
    )


def _axes_of_ellipses(fit: CorrespondenceFit, ellipses: Any, axes: Any, map: Any) -> Any:
    if not isinstance(ellipses, Ellipses):
        raise InputError(f"ellipses must come from fit.ellipses(); got {type(ellipses).__name__}.")
    own = positions(ellipses.axes, len(fit.inertias))
    centres, points = ellipses.rows.to_numpy()[:, : len(own)], fit.rows.principal.iloc[:, own]
    if centres.shape != points.shape or not np.allclose(centres, points, atol=1e-12):
        raise InputError("These ellipses belong to another fit.")
    if axes is not None and positions(axes, len(fit.inertias)) != own:
        raise InputError(f"The ellipses are on the axes {ellipses.axes}, and the map on {axes}.")
    if map == "symbiplot":
        raise InputError("Ellipses are in principal coordinates, which 'symbiplot' does not show.")
    return ellipses.axes


def _table_scree(fit: CorrespondenceFit, *, ax: Axes | None, lang: str) -> Axes:
    _ = translator(lang)
    return _scree(fit, axes_above_mean(fit), (mean_inertia(fit), _("Mean")), lang, ax)


def _profiles(fit: CorrespondenceFit, *, ax: Axes | None, lang: str, side: str = "rows") -> Axes:
    check_choice("side", side, ("rows", "columns"))
    table = dense_table(fit, MAX_PROFILE_CELLS)
    return plots.profile_bars(table if side == "rows" else table.T, lang=lang, ax=ax)


def _table_contributions(
    fit: CorrespondenceFit, *, ax: Axes | None, lang: str, axis: int = 1, side: str = "rows"
) -> Axes:
    check_choice("side", side, ("rows", "columns"))
    return _contributions(getattr(fit, side), axis, lang, ax)


def _mosaic(fit: CorrespondenceFit, *, ax: Axes | None, lang: str) -> Axes:
    return plots.mosaic(dense_table(fit, MAX_TILES), fit.residuals, lang=lang, ax=ax)


def _category_map(
    fit: MultipleCorrespondenceFit,
    *,
    ax: Axes | None,
    lang: str,
    axes: Any = None,
    individuals: bool = False,
    **options: Any,
) -> Axes:
    _ = translator(lang)
    categories, sigma = fit.categories, np.sqrt(fit.inertias.to_numpy())
    variables = {
        "groups": categories.labels.get_level_values(0),
        "supplementary_groups": categories.supplementary.labels.get_level_values(0),
    }
    rows = None
    if individuals:
        rows = _individuals(fit, axes, name=_("Individuals"), look=INDIVIDUALS)
        options.setdefault("labels", (False, True))
    columns = _cloud(categories, **variables)
    return plots.correspondence_map(
        rows, columns, sigma, fit.percent, axes=axes, lang=lang, ax=ax, **options
    )


def _individual_map(
    fit: MultipleCorrespondenceFit,
    *,
    ax: Axes | None,
    lang: str,
    axes: Any = None,
    by: Any = None,
    labels: bool | None = None,
) -> Axes:
    _ = translator(lang)
    rows = _individuals(fit, axes, name=_("Individuals"))
    if by is not None and np.ndim(by) == 0:
        assert fit.answers is not None
        check_choice("by", str(by), names := list(map(str, fit.answers.columns)))
        by = fit.answers.iloc[:, names.index(str(by))]
        by = by[~fit._survey.extra_individuals] if fit._survey else by
    groups = groups_of(by, rows.standard.index)
    if labels is None:
        labels = len(rows.standard) <= MAX_LABELS
    return plots.correspondence_map(
        replace(rows, groups=groups, look=None if groups is None else INDIVIDUALS),
        None,
        np.sqrt(fit.inertias),
        fit.percent,
        axes=axes,
        labels=labels,
        legend_title=getattr(groups, "name", None),
        lang=lang,
        ax=ax,
    )


def _individuals(fit: MultipleCorrespondenceFit, axes: Any, **fields: Any) -> plots.Cloud:
    """Only the axes up to those drawn are computed. The scale is that of the categories' axes."""
    count = max(positions(axes, len(fit.inertias))) + 1
    points, sigma = fit._place_individuals(count), np.sqrt(fit.inertias.iloc[:count])
    extra = points.supplementary.principal / sigma
    return plots.Cloud(
        points.principal / sigma, points.masses, points.cos2, extra, stacked=True, **fields
    )


def _variables(
    fit: MultipleCorrespondenceFit, *, ax: Axes | None, lang: str, axes: Any = None
) -> Axes:
    _ = translator(lang)
    kept = positions(axes, len(fit.inertias))
    sets = [
        plots.Points(fit.eta2.iloc[:, kept], _("Active")),
        plots.Points(fit.supplementary_eta2.iloc[:, kept], _("Supplementary"), hollow=True),
    ]
    titles = [f"η², {title}" for title in axis_titles(kept, fit.percent, _)]
    return plots.point_map(sets, titles, limits=(-0.05, 1.08), ax=ax)


def _answers_scree(fit: MultipleCorrespondenceFit, *, ax: Axes | None, lang: str) -> Axes:
    mean = 1 / len(fit.variables)
    threshold = {"indicator": (mean, "1/Q"), "burt": (mean**2, "1/Q²")}.get(fit.method)
    return _scree(fit, fit.axes_to_keep(), threshold, lang, ax)


def _category_contributions(
    fit: MultipleCorrespondenceFit, *, ax: Axes | None, lang: str, axis: int = 1
) -> Axes:
    return _contributions(fit.categories, axis, lang, ax)


def _scree(
    fit: Any, keep: int, threshold: tuple[float, str] | None, lang: str, ax: Axes | None
) -> Axes:
    _ = translator(lang)
    positions(None, len(fit.inertias))
    notes, titles = [f"{share:.1f}%" for share in fit.percent], (_("Axis"), _("Inertia"))
    return plots.scree(
        fit.inertias, titles, notes=notes, keep=keep, threshold=threshold, lang=lang, ax=ax
    )


def _contributions(points: ActivePoints, axis: int, lang: str, ax: Axes | None) -> Axes:
    _ = translator(lang)
    (k,) = positions(axis, points.contributions.shape[1], most=1)
    title = _("Contribution to axis {k}").format(k=k + 1)
    return plots.contribution_bars(points.contributions.iloc[:, k], title, lang=lang, ax=ax)


_SIMPLE: dict[str, Any] = {
    "map": _table_map,
    "scree": _table_scree,
    "profiles": _profiles,
    "contributions": _table_contributions,
    "mosaic": _mosaic,
}
_MULTIPLE: dict[str, Any] = {
    "map": _category_map,
    "individuals": _individual_map,
    "variables": _variables,
    "scree": _answers_scree,
    "contributions": _category_contributions,
}
