"""The lists that PCA returns."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import PointCloud, Projection
from furtado_py._core.duality import place_rows
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import numeric_block, require_finite
from furtado_py.r._axes import point_frames
from furtado_py.r._factominer import printing
from furtado_py.r._factominer.arguments import read_newdata
from furtado_py.r._factominer.results import Describers, IndividualsResult, Triplet
from furtado_py.r._results import RList, SparseList


class ComponentPoints(SparseList):
    """Individuals, variables or categories, with one column for each axis.

    ``cor`` holds a variable's correlations with the axes, ``contrib`` percentages of an axis's
    variance, and ``cos2`` fractions of the squared distance ``dist`` from the centre. ``eta2`` has
    a row for each categorical variable.
    """

    coord: pd.DataFrame
    cor: pd.DataFrame | None = None
    cos2: pd.DataFrame | None = None
    contrib: pd.DataFrame | None = None
    v_test: pd.DataFrame | None = None
    dist: pd.Series | None = None
    eta2: pd.DataFrame | None = None


class CategoryCall(RList):
    """The categorical variables: their values, sizes, counts, mean rows and positions from 1."""

    quali_sup: pd.DataFrame
    modalite: Indices
    nombre: Floats
    barycentre: pd.DataFrame
    numero: Indices


class PCACall(SparseList):
    """The data and the weights, with the means ``centre`` and the divisors ``ecart_type``."""

    row_w: Floats
    col_w: Floats
    scale_unit: bool
    ncp: int
    centre: Floats
    ecart_type: Floats
    X: pd.DataFrame
    row_w_init: Floats
    ind_sup: Indices | None
    quanti_sup: pd.DataFrame | None
    quali_sup: CategoryCall | None
    _text: str


class PCAResult(IndividualsResult):
    """What `PCA` returns. What was not asked for is None."""

    eig: pd.DataFrame
    var: ComponentPoints
    ind: ComponentPoints
    svd: Triplet
    ind_sup: ComponentPoints | None
    quanti_sup: ComponentPoints | None
    quali_sup: ComponentPoints | None
    call: PCACall
    _columns: PointCloud
    _describers: Describers

    _method = "for the Principal Component Analysis (PCA)"
    _contents = printing.COMPONENT_CONTENTS
    _titles = printing.COMPONENT_TITLES

    def _predict(self, newdata: TableLike) -> ComponentPoints:
        frame = read_newdata(newdata, self.var.coord.index, "variable")
        block = numeric_block(frame, "newdata")
        require_finite(block, "newdata")
        centred = (block.values - self.call.centre) / self.call.ecart_type
        return row_points(place_rows(centred, self._columns), frame.index)


def row_points(
    points: PointCloud | Projection, labels: pd.Index, **more: pd.DataFrame
) -> ComponentPoints:
    """Individuals, or the centres of categories."""
    dist = pd.Series(np.sqrt(points.squared_distances), labels)
    return ComponentPoints(**point_frames(points, labels, "Dim."), dist=dist, **more)
