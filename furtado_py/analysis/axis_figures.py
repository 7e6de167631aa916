"""The figures that simple and multiple correspondence analysis share."""

from collections.abc import Hashable, Mapping
from typing import Any, Protocol

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py.analysis.clusters import Clusters
from furtado_py.analysis.points import ActivePoints
from furtado_py.errors import InputError
from furtado_py.plots._choices import axis_positions


class FitWithAxes(Protocol):
    @property
    def inertias(self) -> pd.Series: ...
    @property
    def percent(self) -> pd.Series: ...
    def axes_to_keep(self) -> int: ...


def cloud_of(points: ActivePoints, **fields: Any) -> plots.Cloud:
    extra = points.supplementary
    fields.setdefault("name", points.labels.name)
    return plots.Cloud(
        points.standard,
        points.masses,
        points.cos2,
        extra.standard,
        supplementary_cos2=extra.cos2,
        **fields,
    )


def map_of(
    fit: FitWithAxes, rows: plots.Cloud | None, columns: plots.Cloud | None, **options: Any
) -> Axes:
    return plots.correspondence_map(rows, columns, np.sqrt(fit.inertias), fit.percent, **options)


def cluster_labels(clusters: Clusters | None, points: pd.Index, lang: str) -> pd.Series:
    """Each point's cluster, as a group."""
    if not isinstance(clusters, Clusters):
        raise InputError("This figure needs clusters=fit.cluster().")
    if not clusters.labels.index.equals(points):
        raise InputError("These clusters belong to another fit.")
    return clusters.labels.astype("category").rename(translator(lang)("Cluster"))


def scree(
    fit: FitWithAxes, threshold: tuple[float, str] | None, lang: str, ax: Axes | None
) -> Axes:
    _ = translator(lang)
    axis_positions(None, len(fit.inertias))  # refuses a fit without axes
    return plots.scree(
        fit.inertias,
        (_("Axis"), _("Inertia")),
        notes=[f"{share:.1f}%" for share in fit.percent],
        keep=fit.axes_to_keep(),
        threshold=threshold,
        lang=lang,
        ax=ax,
    )


def contributions(
    points: ActivePoints,
    axis: int,
    lang: str,
    ax: Axes | None,
    texts: Mapping[Hashable, str] | None = None,
) -> Axes:
    _ = translator(lang)
    (k,) = axis_positions(axis, points.contributions.shape[1], most=1)
    shares = points.contributions.iloc[:, k]
    if texts is not None:
        shares = shares.set_axis([texts[label] for label in shares.index])
    title = _("Contribution to axis {k}").format(k=k + 1)
    return plots.contribution_bars(shares, title, lang=lang, ax=ax)
