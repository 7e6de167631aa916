"""The lists that CA and MCA return."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import pandas as pd

from furtado_py._core.correspondence.contingency import ChiSquareTest, Selection
from furtado_py._core.correspondence.decomposition import PointCloud, Projection, project
from furtado_py._core.correspondence.description import CategoryMeans
from furtado_py._core.correspondence.multiple import MultipleAxes
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.counts import as_counts, refuse_dense
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.survey import recode
from furtado_py.r._axes import axis_frame, point_frames
from furtado_py.r._factominer import printing
from furtado_py.r._factominer.arguments import read_newdata
from furtado_py.r._factominer.categories import category_names, under_fitted_levels, variable_names
from furtado_py.r._results import Printout, RList, SparseList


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


def point_list(points: PointCloud | Projection, labels: pd.Index, **more: Any) -> PointList:
    return PointList(**point_frames(points, labels, "Dim "), **more)


def supplementary_categories(
    placed: Projection, means: CategoryMeans, n: float, factors: Answers, names: pd.Index
) -> PointList:
    v_test = axis_frame(means.v_tests(placed.principal, n), names, "Dim ")
    eta2 = axis_frame(means.eta2(), variable_names(factors), "Dim ")
    return point_list(placed, names, v_test=v_test, eta2=eta2)


def place_profiles(counts: Floats, onto: PointCloud, kept: Selection) -> Projection:
    """Each row by its profile, which is NaN for an empty one, as in R."""
    return project(counts[:, kept], onto, counts.sum(axis=1))


class Triplet(RList):
    """All singular values, and the standard coordinates of the rows and of the columns."""

    vs: Floats
    U: Floats
    V: Floats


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


class CACall(Call):
    """``X`` is the active table, and ``Xtot`` all that was given."""

    Xtot: pd.DataFrame


class MCACall(Call):
    """``X`` is all that was given, as factors, and ``quali`` its active columns."""

    ind_sup: Indices | None
    quali: Indices
    _groups: list[Answers]
    """The active variables, and the supplementary factors."""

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
    _active: tuple[Indices, Indices]
    """The positions of the analysed rows and columns in ``call.Xtot``."""
    _shaping: tuple[PointCloud, Mask]
    """The columns that are not excluded, and which they are."""
    _describers: Describers

    def __repr__(self) -> str:
        rows, columns = self.call.X.shape
        about = (
            f"The row variable has  {rows}  categories; the column variable has {columns} "
            f"categories\n{printing.format_chi_square(self._test)}"
        )
        method = "of the Correspondence Analysis (CA)"
        return printing.format_contents(self, method, about, printing.SIMPLE_CONTENTS)

    def _summary(
        self,
        nb_dec: int = 3,
        nbelements: float = 10,
        ncp: float = 3,
        align_names: bool = True,
        file: str = "",
    ) -> Printout:
        call = f"{self.call._text}\n\n{printing.format_chi_square(self._test)}"
        return printing.summary_printout(
            self, call, printing.SIMPLE_TITLES, nb_dec, nbelements, None, ncp, align_names, file
        )

    def _predict(self, newdata: TableLike) -> PointList:
        frame = read_newdata(newdata, self.call.X.columns)
        counts = as_counts(frame, "newdata").dense()
        return point_list(place_profiles(counts, *self._shaping), frame.index)


class IndividualsResult(SparseList):
    """The printouts of MCA and PCA, which differ only in their words."""

    _method: ClassVar[str]
    _contents: ClassVar[dict[str, str]]
    _titles: ClassVar[dict[str, str]]

    def __repr__(self) -> str:
        n, columns = self["call"].X.shape
        about = f"The analysis was performed on {n} individuals, described by {columns} variables"
        return printing.format_contents(self, self._method, about, self._contents)

    def _summary(
        self,
        nb_dec: int = 3,
        nbelements: float = 10,
        nbind: float | None = None,
        ncp: float = 3,
        align_names: bool = True,
        file: str = "",
    ) -> Printout:
        call = f"{self['call']._text}\n"
        return printing.summary_printout(
            self, call, self._titles, nb_dec, nbelements, nbind, ncp, align_names, file
        )


class MCAResult(IndividualsResult):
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

    _method = "of the Multiple Correspondence Analysis (MCA)"
    _contents = printing.MULTIPLE_CONTENTS
    _titles = printing.MULTIPLE_TITLES

    def _predict(self, newdata: TableLike) -> PointList:
        fitted = self.call._groups[0]
        frame = read_newdata(newdata, fitted.names)
        renamed = {v.name: under_fitted_levels(frame[v.name], v) for v in fitted.variables}
        answers = recode(pd.DataFrame(renamed, frame.index), fitted, "newdata")
        return point_list(self._axes.place_individuals(answers), frame.index)
