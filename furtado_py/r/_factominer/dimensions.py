"""FactoMineR's dimdesc."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.description import (
    axis_correlations,
    category_means,
    r2_pvalues,
)
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import check_number, check_result, warn_of_fault
from furtado_py.r._factominer.arguments import weighted_size
from furtado_py.r._factominer.categories import joined_names, variable_names
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.results import CAResult, MCAResult, PointList
from furtado_py.r._positions import positions
from furtado_py.r._printing.values import format_matrix
from furtado_py.r._results import NumberedList, SparseList

_FIRST_THREE = (1, 2, 3)
_HEADINGS = {
    "quanti": ("Link between the variable and the continuous variables (R-square)", 81),
    "quali": ("Link between the variable and the categorical variable (1-way anova)", 45),
    "category": ("Link between variable and the categories of the categorical variables", 64),
}


class DimensionTables(SparseList):
    """The tables that describe one axis. One without a significant line is None."""

    row: pd.DataFrame | None = None
    col: pd.DataFrame | None = None
    quanti: pd.DataFrame | None = None
    quali: pd.DataFrame | None = None
    category: pd.DataFrame | None = None


class MultipleAxisDescription(DimensionTables):
    """The same for an MCA or a PCA, which R prints under headings."""

    def __repr__(self) -> str:
        return "\n".join(
            f"\n{heading}\n{'=' * rule}\n{format_matrix(self[name])}"
            for name, (heading, rule) in _HEADINGS.items()
            if name in self
        )


class Description(NumberedList):
    """What `dimdesc` returns. R's ``d$`Dim 1``` is ``d["Dim 1"]``, and ``d[[1]]`` is ``d[1]``."""


def dimdesc(
    res: CAResult | MCAResult | PCAResult, axes: VectorLike = _FIRST_THREE, proba: float = 0.05
) -> Description:
    """The variables and categories that mark each axis, as FactoMineR's ``dimdesc``.

    The n active rows' coordinates are regressed on each variable, with the rows' masses as weights.
    A model with k predictors is tested by F = (R² / k) / ((1 − R²) / (n − k − 1)). A category's
    p-value is that of its indicator alone, and its ``Estimate`` is its mean coordinate less the
    plain average of its variable's means. Active variables shaped the axes, so their p-values only
    rank them.

    Parameters
    ----------
    res : CAResult, MCAResult or PCAResult
    axes : positions from 1
        The axes to describe: by default the first three, or as many as there are.
    proba : float
        The largest p-value that is listed.

    Returns
    -------
    Description
        Under ``"Dim 1"`` and so on (``"Dim.1"`` for `PCA`), the sorted tables ``quanti``, ``quali``
        and ``category``. For `CA` also ``row`` and ``col``: all points by their coordinates.

    References
    ----------
    Husson, Lê and Pagès (2010), Exploratory Multivariate Analysis by Example Using R.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.MCA(fp.datasets.penguins()[["species", "island", "sex"]], graph=False)
    >>> fp.r.dimdesc(res, axes=1)["Dim 1"].quali["R2"].round(3).to_dict()
    {'species': 0.905, 'island': 0.9}
    """
    check_result(res, CAResult | MCAResult | PCAResult, "CA, MCA or PCA")
    check_number("proba", proba, 0, 1)
    available = res.call.ncp
    chosen = positions(
        _FIRST_THREE[:available] if axes is _FIRST_THREE else axes, available, "axes"
    )
    if isinstance(res, MCAResult) and np.ptp(res.call.row_w):
        warn_of_fault(
            "dimdesc-weights",
            "R's dimdesc ignores the row.w of an MCA. Here the individuals keep their weights, "
            "so that the tables agree with eta2 and quanti_sup.",
        )
    tests, described = _tests(res, chosen), dict[str, DimensionTables]()
    prefix = "Dim." if isinstance(res, PCAResult) else "Dim "
    for k, axis in enumerate(chosen):
        tables = {name: own.significant(k, proba) for name, own in tests.items()}
        if isinstance(res, CAResult):
            points = _in_order(res.row, res.row_sup, axis), _in_order(res.col, res.col_sup, axis)
            described[f"{prefix}{axis + 1}"] = DimensionTables(*points, **tables)
        else:
            described[f"{prefix}{axis + 1}"] = MultipleAxisDescription(**tables)
    return Description(described)


class _Tests(NamedTuple):
    """A statistic named ``head``, its p-values and the order of its lines, for each axis."""

    labels: pd.Index
    head: str
    values: Floats
    pvalues: Floats
    orders: Indices

    def significant(self, axis: int, proba: float) -> pd.DataFrame | None:
        order = self.orders[:, axis]
        order = order[self.pvalues[order, axis] <= proba]
        columns = {self.head: self.values[order, axis], "p.value": self.pvalues[order, axis]}
        return pd.DataFrame(columns, self.labels[order]) if len(order) else None


def _tests(res: CAResult | MCAResult | PCAResult, axes: Indices) -> dict[str, _Tests]:
    if isinstance(res, PCAResult):
        masses, n = res.call.row_w, weighted_size(res.call.row_w_init)
    else:
        masses, n = res.call.marge_row.to_numpy(), len(res.call.marge_row)
    scores, tests = res.svd.U[:, axes], {}
    if (quantities := res._describers.quantities) is not None:
        r = axis_correlations(quantities.to_numpy(), scores, masses)
        pvalues, orders = r2_pvalues(r**2, 1, n), np.argsort(-r, axis=0, stable=True)
        tests["quanti"] = _Tests(quantities.columns, "correlation", r, pvalues, orders)
    if (factors := res._describers.factors) is not None:
        means = category_means(factors.indicator, scores, masses)
        eta2 = means.eta2()
        pvalues = r2_pvalues(eta2, means.levels[:, None] - 1, n)
        orders = np.argsort(pvalues, axis=0, stable=True)
        tests["quali"] = _Tests(variable_names(factors), "R2", eta2, pvalues, orders)
        effects = means.effects * res.svd.vs[axes]
        pvalues = r2_pvalues(means.squared_correlations, 1, n)
        # From the most significant positive effect to the most significant negative one. Reversing
        # an ascending sort puts p-values that tie at zero in R's order.
        with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
            orders = np.argsort(np.sign(effects) / pvalues, axis=0, stable=True)[::-1]
        tests["category"] = _Tests(joined_names(factors, "="), "Estimate", effects, pvalues, orders)
    return tests


def _in_order(active: PointList, supplementary: PointList | None, axis: int) -> pd.DataFrame:
    parts = [points.coord.iloc[:, axis] for points in (active, supplementary) if points is not None]
    return pd.concat(parts).sort_values(kind="stable").to_frame("coord")
