"""Labelled points on the axes of a correspondence analysis, simple or multiple."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import PointCloud, Projection
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.numeric import numeric_block, require_finite
from furtado_py.errors import InputError


def axis_index(count: int) -> pd.Index:
    return pd.RangeIndex.from_range(range(1, count + 1), name="axis")


def by_axis(values: Floats, name: str) -> pd.Series:
    return pd.Series(values, axis_index(len(values)), name=name, copy=True)


def on_axes(values: Floats, labels: pd.Index) -> pd.DataFrame:
    return pd.DataFrame(values, labels, axis_index(values.shape[1]), copy=False)


def as_coordinates(values: MatrixLike, n_axes: int) -> tuple[Floats, pd.Index]:
    """Coordinates on the first axes of a fit that has ``n_axes``, and their rows' labels."""
    block = numeric_block(values, "coordinates")
    require_finite(block, "coordinates")
    rows, columns = block.values.shape
    if columns > n_axes:
        raise InputError(f"coordinates has {columns} columns; the fit has {n_axes} axes.")
    return block.values, pd.RangeIndex(rows) if block.index is None else block.index


@dataclass(frozen=True, eq=False, repr=False)
class SupplementaryPoints:
    """Points that are placed on the axes and take no part in finding them.

    Attributes
    ----------
    labels : Index
    principal, standard : DataFrame
        Coordinates, one column for each axis. Standard ones are principal ones over the square
        root of the axis's inertia.
    distances : Series
        Chi-square distances to the centroid, over all axes.
    cos2 : DataFrame
        principal² / distance². NaN for a point at the centroid.

    References
    ----------
    Greenacre, *Correspondence Analysis in Practice*, 3rd edition (2017), chapter 12.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.correspondence([[50, 20, 30], [40, 40, 20], [5, 2, 3]], supplementary_rows=[2])
    >>> fit.rows.supplementary.principal.round(3)
    axis      1
    2    -0.221
    """

    labels: pd.Index
    _points: Projection | PointCloud
    _singular_values: Floats

    @cached_property
    def principal(self) -> pd.DataFrame:
        return on_axes(self._points.principal.copy(), self.labels)

    @cached_property
    def standard(self) -> pd.DataFrame:
        return on_axes(self._points.principal / self._singular_values, self.labels)

    @cached_property
    def distances(self) -> pd.Series:
        return pd.Series(np.sqrt(self._points.squared_distances), self.labels, name="distance")

    @cached_property
    def cos2(self) -> pd.DataFrame:
        return on_axes(self._points.cos2, self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        size = f"{len(self):,} points, {len(self._singular_values)} axes"
        return f"<{type(self).__name__}: {size}>"


@dataclass(frozen=True, eq=False, repr=False)
class ActivePoints[Placed: SupplementaryPoints = SupplementaryPoints](SupplementaryPoints):
    """Active points: they have the fields of supplementary ones, and a mass.

    Attributes
    ----------
    masses : Series
        They sum to 1.
    inertias : Series
        mass × distance². They sum to the total inertia.
    contributions : DataFrame
        mass × principal² / the axis's inertia. Each column sums to 1.
    supplementary : SupplementaryPoints

    References
    ----------
    Greenacre, *Correspondence Analysis in Practice*, 3rd edition (2017), chapter 11.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.correspondence(fp.datasets.streaming()).columns.contributions[1].round(3).tolist()
    [0.114, 0.682, 0.205]
    """

    _points: PointCloud
    _place_supplementary: Callable[[], Placed] = field(kw_only=True)

    @cached_property
    def supplementary(self) -> Placed:
        return self._place_supplementary()

    @cached_property
    def principal(self) -> pd.DataFrame:
        return on_axes(self._points.principal, self.labels)

    @cached_property
    def standard(self) -> pd.DataFrame:
        return on_axes(self._points.standard.copy(), self.labels)

    @cached_property
    def masses(self) -> pd.Series:
        return pd.Series(self._points.masses, self.labels, name="mass", copy=True)

    @cached_property
    def inertias(self) -> pd.Series:
        return pd.Series(self._points.inertias, self.labels, name="inertia")

    @cached_property
    def contributions(self) -> pd.DataFrame:
        return on_axes(self._points.contributions, self.labels)
