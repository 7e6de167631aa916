"""The tables of principal axes that R's packages return: of points, and of eigenvalues."""

from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import PointCloud, Projection
from furtado_py._core.types import Floats
from furtado_py.r._names import numbered

_EIGENVALUE_HEADS = pd.Index(
    ["eigenvalue", "percentage of variance", "cumulative percentage of variance"]
)


def axis_frame(values: Floats, labels: pd.Index | None, prefix: str) -> pd.DataFrame:
    """A column for each axis: "Dim1", "Dim2", … for the prefix "Dim"."""
    return pd.DataFrame(values, labels, numbered(values.shape[1], prefix), copy=False)


def axis_frames(labels: pd.Index, prefix: str, **tables: Floats) -> dict[str, Any]:
    return {name: axis_frame(values, labels, prefix) for name, values in tables.items()}


def point_frames(points: PointCloud | Projection, labels: pd.Index, prefix: str) -> dict[str, Any]:
    """The fields ``coord`` and ``cos2``, and ``contrib`` if the points are active."""
    tables = {"coord": points.principal, "cos2": points.cos2}
    if isinstance(points, PointCloud):
        tables["contrib"] = 100 * points.contributions
    return axis_frames(labels, prefix, **tables)


def padded(values: Floats, size: int) -> Floats:
    """With exact zeros for the null axes, where R has rounding noise."""
    return np.concatenate([values, np.zeros(size)])[:size]


def eigenvalue_table(inertias: Floats, size: int, prefix: str = "dim ") -> pd.DataFrame:
    inertias = padded(inertias, size)
    percent = 100 * inertias / (inertias.sum() or np.nan)
    return pd.DataFrame(
        np.column_stack([inertias, percent, percent.cumsum()]),
        numbered(size, prefix),
        _EIGENVALUE_HEADS.copy(),
    )
