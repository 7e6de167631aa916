"""The lists that CA and MCA return."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from furtado_py._core.correspondence.contingency import ChiSquareTest
from furtado_py._core.correspondence.decomposition import PointCloud, Projection
from furtado_py._core.correspondence.multiple import MultipleAxes
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import TableLike
from furtado_py.r._factominer import printing
from furtado_py.r._factominer.axes import by_axis
from furtado_py.r._factominer.categories import category_names
from furtado_py.r._factominer.new_rows import new_individuals, new_rows
from furtado_py.r._results import RList, SparseList


@dataclass(frozen=True, eq=False, repr=False)
class PointList(SparseList):
    """Rows, columns, individuals, categories or variables, with one column for each axis.

    ``coord`` holds principal coordinates (correlations, for a quantitative variable), ``contrib``
    percentages of an axis's inertia, and ``cos2`` fractions of a point's squared distance.
    ``eta2`` has a row for each variable.
    """

    coord: pd.DataFrame
    contrib: pd.DataFrame | None = None
    cos2: pd.DataFrame | None = None
    inertia: Floats | None = None
    v_test: pd.DataFrame | None = None
    eta2: pd.DataFrame | None = None


def active_points(cloud: PointCloud, labels: pd.Index) -> PointList:
    return PointList(
        coord=by_axis(cloud.principal, labels),
        contrib=by_axis(100 * cloud.contributions, labels),
        cos2=by_axis(cloud.cos2, labels),
    )


def placed_points(points: Projection, labels: pd.Index) -> PointList:
    return PointList(by_axis(points.principal, labels), cos2=by_axis(points.cos2, labels))


@dataclass(frozen=True, eq=False, repr=False)
class Triplet(RList):
    """All singular values, and the standard coordinates of the rows and of the columns."""

    vs: Floats
    U: Floats
    V: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Call(SparseList):
    """The data, masses and weights of an analysis, and its arguments as positions from 1."""

    X: pd.DataFrame
    marge_col: pd.Series
    marge_row: pd.Series
    ncp: int
    row_w: Floats
    excl: Indices | None
    N: float
    row_sup: Indices | None
    col_sup: Indices | None
    quanti_sup: Indices | None
    quali_sup: Indices | None
    _text: str


@dataclass(frozen=True, eq=False, repr=False)
class CACall(Call):
    """``X`` is the active table, and ``Xtot`` all that was given."""

    Xtot: pd.DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class MCACall(Call):
    """``X`` is all that was given, as factors, and ``quali`` its active columns."""

    ind_sup: Indices | None
    quali: Indices
    _groups: tuple[Answers, ...]

    @functools.cached_property
    def Xtot(self) -> pd.DataFrame:
        """The indicator matrix of every individual and category, built on first use."""
        names = [name for group in self._groups for name in category_names(group)]
        refuse_dense((len(self.X), len(names)), "call.Xtot")
        variables = tuple(variable for group in self._groups for variable in group.variables)
        matrix = Answers(variables, self.X.index).indicator.dense()
        return pd.DataFrame(matrix, self.X.index, names, copy=False)

    def __getitem__(self, name: str | Sequence[str]) -> Any:
        return self.Xtot if name == "Xtot" else super().__getitem__(name)

    def __contains__(self, name: str) -> bool:
        return name == "Xtot" or super().__contains__(name)


@dataclass(frozen=True, eq=False)
class Describers:
    """The variables by which dimdesc describes the axes, on the active rows."""

    quantities: pd.DataFrame | None
    factors: Answers | None


@dataclass(frozen=True, eq=False, repr=False)
class CAResult(SparseList):
    """What `CA` returns; its fields are listed there."""

    eig: pd.DataFrame
    call: CACall
    row: PointList
    col: PointList
    svd: Triplet
    row_sup: PointList | None
    col_sup: PointList | None
    quanti_sup: PointList | None
    quali_sup: PointList | None
    _test: ChiSquareTest
    _shaping: tuple[PointCloud, Mask]
    """The columns that are not excluded, and which they are."""
    _describers: Describers

    def __repr__(self) -> str:
        return printing.simple_contents(self)

    _summary = printing.simple_summary

    def _predict(self, newdata: TableLike) -> PointList:
        return placed_points(*new_rows(newdata, self.call.X.columns, *self._shaping))


@dataclass(frozen=True, eq=False, repr=False)
class MCAResult(SparseList):
    """What `MCA` returns; its fields are listed there."""

    eig: pd.DataFrame
    call: MCACall
    ind: PointList
    var: PointList
    svd: Triplet
    ind_sup: PointList | None
    quali_sup: PointList | None
    quanti_sup: PointList | None
    excl: PointList | None
    _axes: MultipleAxes
    _describers: Describers

    def __repr__(self) -> str:
        return printing.multiple_contents(self)

    _summary = printing.individuals_summary

    def _predict(self, newdata: TableLike) -> PointList:
        return placed_points(*new_individuals(newdata, self.call._groups[0], self._axes))
