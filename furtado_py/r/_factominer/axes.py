"""Axes as FactoMineR gives them: the sign of a single one, and the tables' labels."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import (
    Selection,
    margins_of,
    standardized_residuals,
)
from furtado_py._core.correspondence.decomposition import PointCloud
from furtado_py._core.correspondence.singular import full_svd
from furtado_py._core.types import Floats
from furtado_py.r._names import numbered

_EIGENVALUE_HEADS = pd.Index(
    ["eigenvalue", "percentage of variance", "cumulative percentage of variance"]
)


def lone_axis_sign(table: Floats, kept: Selection, columns: PointCloud) -> Floats:
    """FactoMineR leaves the only kept axis of a tall table as gesdd gives it: this turns ours so.

    ``columns`` are the kept ones. R shrinks the others rather than drop them, which gesdd notices.
    """
    residuals = standardized_residuals(table, margins_of(table))
    residuals[:, np.delete(np.arange(table.shape[1]), kept)] *= 1e-7
    theirs = full_svd(residuals, 1)[2][kept]
    ours = columns.standard[:, :1] * np.sqrt(columns.masses)[:, None]
    return np.sign((ours * theirs).sum(axis=0))


def by_axis(values: Floats, labels: pd.Index, prefix: str = "Dim ") -> pd.DataFrame:
    return pd.DataFrame(values, labels, numbered(values.shape[1], prefix), copy=False)


def padded(values: Floats, size: int) -> Floats:
    """With exact zeros for the null axes, where R has rounding noise."""
    return np.concatenate([values, np.zeros(size)])[:size]


def eigenvalue_table(inertias: Floats, size: int) -> pd.DataFrame:
    inertias = padded(inertias, size)
    percent = 100 * inertias / (inertias.sum() or np.nan)
    return pd.DataFrame(
        np.column_stack([inertias, percent, percent.cumsum()]),
        numbered(size, "dim "),
        _EIGENVALUE_HEADS.copy(),
    )
