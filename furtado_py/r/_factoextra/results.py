"""What factoextra's ``get_`` functions return, and what R prints of it."""

import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.r._factominer.printing import format_listing
from furtado_py.r._results import RList, SparseList


def _contents(points: str) -> dict[str, str]:
    return {
        "$coord": f"Coordinates for {points}",
        "$cos2": f"Cos2 for {points}",
        "$contrib": f"contributions of {points}",
    }


def _with_inertia(points: str) -> dict[str, str]:
    return _contents(points) | {"$inertia": f"Inertia of {points}"}


_SIMPLE = "Correspondence Analysis - Results for"
_MULTIPLE = "Multiple Correspondence Analysis Results for"
_COMPONENTS = "Principal Component Analysis Results for"
_CORRELATIONS = {"$coord": "", "$cor": "Correlations between variables and dimensions"}
_PRINTOUTS = {
    "ca_row": (f"{_SIMPLE} rows", _with_inertia("the rows")),
    "ca_col": (f"{_SIMPLE} columns", _with_inertia("the columns")),
    "mca_var": (f"{_MULTIPLE} variables", _contents("categories")),
    "mca_ind": (f"{_MULTIPLE} individuals", _contents("the individuals")),
    "pca_var": (f"{_COMPONENTS} variables", _CORRELATIONS | _contents("the variables")),
    "pca_ind": (f"{_COMPONENTS} individuals", _contents("the individuals")),
}


class Extract(SparseList):
    """The active points of one side, with a column for each axis.

    ``coord`` holds principal coordinates, ``contrib`` percentages of an axis's inertia, and
    ``cos2`` fractions of a point's squared distance. Other fields are there if R's result has them.
    """

    _kind: str
    coord: pd.DataFrame
    cor: pd.DataFrame | None = None
    contrib: pd.DataFrame | None = None
    cos2: pd.DataFrame | None = None
    inertia: Floats | None = None
    dist: pd.Series | None = None
    v_test: pd.DataFrame | None = None
    eta2: pd.DataFrame | None = None

    def __repr__(self) -> str:
        if self._kind not in _PRINTOUTS:
            return super().__repr__()
        title, contents = _PRINTOUTS[self._kind]
        return f"{title}\n {'=' * 51}\n{format_listing(contents.items(), ['Name', 'Description'])}"


def taken_over(kind: str, points: RList) -> Extract:
    """FactoMineR's own tables."""
    names = ("coord", "cor", "contrib", "cos2", "inertia", "dist", "v_test", "eta2")
    return Extract(kind, **{name: points[name] for name in names if name in points})
