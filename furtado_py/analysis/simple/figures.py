"""The figures of a simple correspondence analysis."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py._inputs.kinds import VectorLike
from furtado_py.analysis import axis_figures
from furtado_py.analysis.axis_figures import cloud_of, cluster_labels, map_of
from furtado_py.analysis.clusters import Clusters
from furtado_py.analysis.figure_options import Kinds, groups_of, regions_of
from furtado_py.analysis.simple.inference import Ellipses
from furtado_py.analysis.simple.tables import CorrespondenceTables
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._choices import AxisNumbers, axis_positions
from furtado_py.plots._tiles import MAX_TILES

MAX_PROFILE_CELLS = 20_000_000


def dense_table(fit: CorrespondenceTables, most: int) -> pd.DataFrame:
    """The active table with its labels, even if it is stored sparse."""
    if (cells := len(fit.rows) * len(fit.columns)) > most:
        raise InputError(f"This figure takes a table of up to {most:,} cells; got {cells:,}.")
    if isinstance(fit.table, pd.DataFrame):
        return fit.table
    return pd.DataFrame(fit.table.toarray(), fit.rows.labels, fit.columns.labels)


def _map(
    fit: CorrespondenceTables,
    *,
    ax: Axes | None,
    lang: str,
    axes: AxisNumbers = None,
    by: VectorLike | None = None,
    ellipses: Ellipses | bool | str | None = None,
    **options: Any,
) -> Axes:
    groups = groups_of(by, fit.rows.labels)
    rows, columns = cloud_of(fit.rows, groups=groups), cloud_of(fit.columns)
    if isinstance(ellipses, Ellipses):
        axes = _axes_of_ellipses(fit, ellipses, axes, options.get("map"))
        rows = replace(rows, ellipses=ellipses.rows)
        columns = replace(columns, ellipses=ellipses.columns)
    elif groups is not None:
        rows = replace(rows, regions=regions_of(ellipses, groups))
    elif ellipses is not None and ellipses is not False:
        raise InputError("ellipses must come from fit.ellipses(), or go with by= for groups.")
    options["legend_title"] = getattr(groups, "name", None)
    return map_of(fit, rows, columns, axes=axes, lang=lang, ax=ax, **options)


def _axes_of_ellipses(
    fit: CorrespondenceTables, ellipses: Ellipses, axes: AxisNumbers, map: str | None
) -> AxisNumbers:
    own = axis_positions(ellipses.axes, len(fit.inertias))
    centres, points = ellipses.rows.to_numpy()[:, : len(own)], fit.rows.principal.iloc[:, own]
    if centres.shape != points.shape or not np.allclose(centres, points, atol=1e-12):
        raise InputError("These ellipses belong to another fit.")
    if axes is not None and axis_positions(axes, len(fit.inertias)) != own:
        raise InputError(f"The ellipses are on the axes {ellipses.axes}, and the map on {axes}.")
    if map == "symbiplot":
        raise InputError("Ellipses are in principal coordinates, which 'symbiplot' does not show.")
    return ellipses.axes


def _clusters(
    fit: CorrespondenceTables,
    *,
    ax: Axes | None,
    lang: str,
    clusters: Clusters | None = None,
    axes: AxisNumbers = None,
    ellipses: bool | str = "hulls",
    **options: Any,
) -> Axes:
    of_columns = getattr(clusters, "side", None) == "columns"
    groups = cluster_labels(clusters, (fit.columns if of_columns else fit.rows).labels, lang)
    rows, columns = cloud_of(fit.rows), cloud_of(fit.columns)
    if of_columns:
        columns = replace(columns, groups=groups, regions=regions_of(ellipses, groups))
    else:
        rows = replace(rows, groups=groups, regions=regions_of(ellipses, groups))
    options["legend_title"] = groups.name
    return map_of(fit, rows, columns, axes=axes, lang=lang, ax=ax, **options)


def _scree(fit: CorrespondenceTables, *, ax: Axes | None, lang: str) -> Axes:
    return axis_figures.scree(fit, (fit.mean_inertia, translator(lang)("Mean")), lang, ax)


def _profiles(fit: CorrespondenceTables, *, ax: Axes | None, lang: str, side: str = "rows") -> Axes:
    check_choice("side", side, ("rows", "columns"))
    table = dense_table(fit, MAX_PROFILE_CELLS)
    return plots.profile_bars(table if side == "rows" else table.T, lang=lang, ax=ax)


def _contributions(
    fit: CorrespondenceTables, *, ax: Axes | None, lang: str, axis: int = 1, side: str = "rows"
) -> Axes:
    check_choice("side", side, ("rows", "columns"))
    return axis_figures.contributions(getattr(fit, side), axis, lang, ax)


def _mosaic(fit: CorrespondenceTables, *, ax: Axes | None, lang: str) -> Axes:
    return plots.mosaic(dense_table(fit, MAX_TILES), fit.residuals, lang=lang, ax=ax)


KINDS: Kinds = {
    "map": _map,
    "clusters": _clusters,
    "scree": _scree,
    "profiles": _profiles,
    "contributions": _contributions,
    "mosaic": _mosaic,
}
