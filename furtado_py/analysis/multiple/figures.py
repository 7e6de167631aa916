"""The figures of a multiple correspondence analysis."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py._inputs.kinds import Label, Labels, VectorLike
from furtado_py.analysis import axis_figures
from furtado_py.analysis.axis_figures import cloud_of, cluster_labels, map_of
from furtado_py.analysis.clusters import Clusters
from furtado_py.analysis.figure_options import Kinds, groups_of, regions_of
from furtado_py.analysis.multiple.tables import MultipleTables
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._canvas import COLORS, INDIVIDUALS
from furtado_py.plots._categories import MAX_COLOURED_VARIABLES, short_names
from furtado_py.plots._choices import AxisNumbers, axis_positions, axis_titles, listed

_MOST_NAMED_INDIVIDUALS = 100


def _map(
    fit: MultipleTables,
    *,
    ax: Axes | None,
    lang: str,
    axes: AxisNumbers = None,
    variables: Labels | None = None,
    individuals: bool = False,
    **options: Any,
) -> Axes:
    _ = translator(lang)
    # Variables that were asked for by name are drawn, active or not.
    options.setdefault("what", ("all", "active" if variables is None else "all"))
    rows = None
    if individuals:
        rows = _individuals(fit, axes, name=_("Individuals"), look=INDIVIDUALS)
        options.setdefault("labels", (False, True))
        for name in ("color", "top"):
            if np.isscalar(options.get(name)):  # one value is meant for the categories
                options[name] = None, options[name]
    categories = _categories(fit, variables, _("Categories"), options.get("color") is None)
    return map_of(fit, rows, categories, axes=axes, lang=lang, ax=ax, **options)


def _supplementary(
    fit: MultipleTables,
    *,
    ax: Axes | None,
    lang: str,
    axes: AxisNumbers = None,
    variables: Labels | None = None,
    color: str | None = None,
    top: int | None = None,
    labels: bool = True,
) -> Axes:
    if not len(fit.categories.supplementary):
        raise InputError("This fit has no supplementary categories.")
    if color is not None:
        check_choice("color", color, ("cos2",))  # they contribute nothing
    options: dict[str, Any] = {"what": "passive", "color": color, "top": top, "labels": labels}
    return _map(fit, ax=ax, lang=lang, axes=axes, variables=variables, **options)


def _categories(
    fit: MultipleTables, variables: Labels | None, name: str, by_variable: bool
) -> plots.Cloud:
    """The categories of these variables, or of all."""
    active, extra = fit.categories, fit.categories.supplementary
    owners, extra_owners = active.labels.get_level_values(0), extra.labels.get_level_values(0)
    chosen = every = [*owners.unique(), *extra_owners.unique()]
    if variables is not None:
        chosen = [_variable("variables", each, every) for each in listed(variables)]
    rows, extra_rows = owners.isin(chosen), extra_owners.isin(chosen)
    few = owners[rows].nunique() <= MAX_COLOURED_VARIABLES
    return plots.Cloud(
        active.standard[rows],
        active.masses[rows],
        active.cos2[rows],
        extra.standard[extra_rows],
        name,
        groups=owners[rows] if by_variable and few else None,
        supplementary_groups=extra_owners[extra_rows] if by_variable else None,
        look=(COLORS[0], "^"),
        supplementary_cos2=extra.cos2[extra_rows],
        texts=_texts(fit),
    )


def _texts(fit: MultipleTables) -> dict[Hashable, str]:
    return short_names([*fit.categories.labels, *fit.categories.supplementary.labels])


def _variable(argument: str, name: object, variables: list[Label]) -> Label:
    by_text = {str(variable): variable for variable in variables}
    check_choice(argument, str(name), by_text)
    return by_text[str(name)]


def _individual_map(
    fit: MultipleTables,
    *,
    ax: Axes | None,
    lang: str,
    axes: AxisNumbers = None,
    by: Label | VectorLike | None = None,
    ellipses: bool | str = False,
    color: str | None = None,
    top: int | None = None,
    labels: bool | None = None,
) -> Axes:
    rows = _individuals(fit, axes, name=translator(lang)("Individuals"))
    assert fit.answers is not None
    if by is not None and not pd.api.types.is_list_like(by):
        by = fit.answers[_variable("by", by, list(fit.answers))][~fit.is_supplementary]
    groups = groups_of(by, rows.standard.index)  # type: ignore[arg-type]
    if labels is None:
        labels = (top or len(rows.standard)) <= _MOST_NAMED_INDIVIDUALS
    rows = replace(
        rows,
        groups=groups,
        look=None if groups is None else INDIVIDUALS,
        regions=regions_of(ellipses, groups),
        weights=np.asarray(rows.masses) * fit.n,
    )
    options = {"axes": axes, "labels": labels, "color": color, "top": top, "lang": lang, "ax": ax}
    return map_of(fit, rows, None, legend_title=getattr(groups, "name", None), **options)


def _clusters(
    fit: MultipleTables,
    *,
    ax: Axes | None,
    lang: str,
    clusters: Clusters | None = None,
    axes: AxisNumbers = None,
    ellipses: bool | str = "hulls",
    labels: bool | None = None,
) -> Axes:
    by = cluster_labels(clusters, fit.individuals_on(1).labels, lang)
    return _individual_map(
        fit, ax=ax, lang=lang, axes=axes, by=by, ellipses=ellipses, labels=labels
    )


def _individuals(fit: MultipleTables, axes: AxisNumbers, **fields: Any) -> plots.Cloud:
    """Only the axes up to those drawn are computed. The scale is that of the categories' axes."""
    count = max(axis_positions(axes, len(fit.inertias))) + 1
    points, sigma = fit.individuals_on(count), np.sqrt(fit.inertias.iloc[:count])
    return replace(
        cloud_of(points, stacked=True, **fields),
        standard=points.principal / sigma,
        supplementary=points.supplementary.principal / sigma,
    )


def _variables(
    fit: MultipleTables, *, ax: Axes | None, lang: str, axes: AxisNumbers = None
) -> Axes:
    _ = translator(lang)
    kept = axis_positions(axes, len(fit.inertias))
    squares = fit.measurements.dropna().iloc[:, kept] ** 2
    sets = [
        plots.Points(fit.eta2.iloc[:, kept], _("Active")),
        plots.Points(fit.supplementary_eta2.iloc[:, kept], _("Supplementary"), hollow=True),
        plots.Points(squares, _("Measurements (r²)"), hollow=True),
    ]
    titles = [f"η², {title}" for title in axis_titles(kept, fit.percent, _)]
    return plots.point_map(sets, titles, ranked_together=True, lang=lang, ax=ax)


def _measurements(
    fit: MultipleTables, *, ax: Axes | None, lang: str, axes: AxisNumbers = None
) -> Axes:
    if not len(fit.measurements):
        raise InputError("This fit has no measurements; name them with measurements=.")
    kept = axis_positions(axes, len(fit.inertias))
    titles = axis_titles(kept, fit.percent, translator(lang))
    correlations = fit.measurements.iloc[:, kept].dropna()
    return plots.correlation_circle(correlations, None, titles, arrows=True, lang=lang, ax=ax)


def _scree(fit: MultipleTables, *, ax: Axes | None, lang: str) -> Axes:
    mean = 1 / len(fit.variables)
    threshold = {"indicator": (mean, "1/Q"), "burt": (mean**2, "1/Q²")}.get(fit.method)
    return axis_figures.scree(fit, threshold, lang, ax)


def _contributions(fit: MultipleTables, *, ax: Axes | None, lang: str, axis: int = 1) -> Axes:
    return axis_figures.contributions(fit.categories, axis, lang, ax, _texts(fit))


KINDS: Kinds = {
    "map": _map,
    "supplementary": _supplementary,
    "individuals": _individual_map,
    "clusters": _clusters,
    "variables": _variables,
    "measurements": _measurements,
    "scree": _scree,
    "contributions": _contributions,
}
