"""factoextra's ``fviz_cluster``."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py._inputs.frames import as_frame
from furtado_py._inputs.kinds import Labels, TableLike
from furtado_py.errors import InputError
from furtado_py.plots._choices import AxisNumbers
from furtado_py.r._clusters.partitions import Kmeans
from furtado_py.r._components.of_rows import Prcomp, prcomp
from furtado_py.r._factominer.clusters import HCPCResult
from furtado_py.r._factominer.results import CAResult
from furtado_py.r._figures.elements import family_of
from furtado_py.r._figures.factoextra.drawing import draw
from furtado_py.r._names import with_r_labels
from furtado_py.r._positions import positions
from furtado_py.r._results import RList


def fviz_cluster(
    object: Kmeans | HCPCResult | Mapping[str, Any],
    data: TableLike | None = None,
    choose_vars: Labels = None,
    stand: bool = True,
    axes: AxisNumbers = None,
    geom: Labels = None,
    repel: bool = False,
    show_clust_cent: bool = True,
    ellipse: bool = True,
    ellipse_type: str = "convex",
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Clusters on the first principal components of their data, each in its outline.

    Parameters
    ----------
    object : a result of `kmeans` or `HCPC`, or a dict of "data" and "cluster"
        Those of `HCPC` are drawn on the axes of its analysis.
    data, choose_vars, stand
        What `kmeans` was given, the columns to use, and whether to give them variance 1. Two
        columns are drawn as they are.
    show_clust_cent, ellipse, ellipse_type
        Whether each cluster's mean and outline show, and the kind of outline.
    axes, geom, repel, ax, **options
        As in `fviz_ca_biplot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> fp.r.fviz_cluster(fp.r.kmeans(soils, soils[:2]), soils).get_xlabel()
    'Axis 1 (82.5%)'
    """
    result: RList
    clusters: pd.Series | np.ndarray
    if isinstance(object, HCPCResult):
        result, clusters = object._analysis, object.data_clust.iloc[:, -1]
        side = "ind"
        if isinstance(result, CAResult):
            side = "row" if set(clusters.index) == set(result.row.coord.index) else "col"
        clusters = clusters.reindex(result[side].coord.index)
    else:
        result, clusters = _components(object, data, choose_vars, stand)
        side = "ind"
        if len(result["rotation"]) == 2:
            options = dict(zip(("xlab", "ylab"), result["rotation"].index, strict=True)) | options
    groups = pd.Series(np.asarray(clusters), name="cluster")
    family, hidden = family_of(result), ["ind.sup", "row.sup", "col.sup"]
    return draw(
        family, (side,), result, options, axes=axes, geom=geom, habillage=groups, invisible=hidden,
        mean_point=show_clust_cent, addEllipses=ellipse, ellipse_type=ellipse_type, ax=ax,
    )  # fmt: skip


def _components(
    clustering: object, data: TableLike | None, chosen: Labels, stand: bool
) -> tuple[Prcomp, np.ndarray]:
    """The principal components of the data, and each row's cluster."""
    if isinstance(clustering, Mapping) and {"data", "cluster"} <= set(clustering):
        data, clusters = clustering["data"], np.asarray(clustering["cluster"])
    elif isinstance(clustering, Kmeans) and data is not None:
        clusters = np.asarray(clustering.cluster)
    else:
        raise InputError(
            "fviz_cluster takes a result of kmeans and its data, a result of HCPC, or "
            '{"data": …, "cluster": …}.'
        )
    frame = with_r_labels(as_frame(data, "data"))
    if chosen is not None:
        frame = frame.iloc[:, positions(chosen, frame.columns, "choose_vars")]
    if len(clusters) != len(frame) or frame.shape[1] < 2:
        raise InputError(f"data needs {len(clusters):,} rows and two columns; got {frame.shape}.")
    fit = prcomp(frame, center=bool(stand), scale_=bool(stand))
    if frame.shape[1] == 2:
        fit = replace(fit, x=fit["x"] @ fit.rotation.T)
    return fit, clusters
