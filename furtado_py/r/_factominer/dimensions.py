"""FactoMineR's dimdesc."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.description import (
    axis_correlations,
    category_means,
    r2_pvalues,
)
from furtado_py._core.types import Floats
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


@dataclass(frozen=True, eq=False, repr=False)
class DimensionTables(SparseList):
    """The tables that describe one axis. One without a significant line is None."""

    row: pd.DataFrame | None = None
    col: pd.DataFrame | None = None
    quanti: pd.DataFrame | None = None
    quali: pd.DataFrame | None = None
    category: pd.DataFrame | None = None


@dataclass(frozen=True, eq=False, repr=False)
class MultipleAxisDescription(DimensionTables):
    """The same for an MCA or a PCA, which R prints under headings."""

    def __repr__(self) -> str:
        return "\n".join(
            f"\n{heading}\n{'=' * rule}\n{format_matrix(self[name])}"
            for name, (heading, rule) in _HEADINGS.items()
            if name in self
        )


@dataclass(frozen=True, eq=False, repr=False)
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
        Under ``"Dim 1"`` and so on (``"Dim.1"`` for `PCA`),
        the sorted tables ``quanti``, ``quali`` and ``category``. For
        `CA` also ``row`` and ``col``: all points in the order of their coordinates.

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
    tables: list[dict[str, pd.DataFrame]] = [{} for _ in chosen]
    for name, labels, head, values, pvalues, ranks in _tests(res, chosen):
        for found, value, pvalue, rank in zip(tables, values.T, pvalues.T, ranks.T, strict=True):
            order = np.argsort(rank, kind="stable")[:: -1 if name == "category" else 1]
            if len(order := order[pvalue[order] <= proba]):
                columns = {head: value[order], "p.value": pvalue[order]}
                found[name] = pd.DataFrame(columns, labels[order])
    if isinstance(res, CAResult):
        described = [
            DimensionTables(
                _in_order(res.row, res.row_sup, axis),
                _in_order(res.col, res.col_sup, axis),
                **found,
            )
            for axis, found in zip(chosen, tables, strict=True)
        ]
    else:
        described = [MultipleAxisDescription(**found) for found in tables]
        if isinstance(res, MCAResult) and np.ptp(res.call.row_w):
            warn_of_fault(
                "dimdesc-weights",
                "R's dimdesc ignores the row.w of an MCA. Here the individuals keep their weights, "
                "so that the tables agree with eta2 and quanti_sup.",
            )
    prefix = "Dim." if isinstance(res, PCAResult) else "Dim "
    return Description({f"{prefix}{k + 1}": own for k, own in zip(chosen, described, strict=True)})


def _tests(
    res: CAResult | MCAResult | PCAResult, axes: np.ndarray
) -> Iterator[tuple[str, pd.Index, str, Floats, Floats, Floats]]:
    """For each table: its name, labels and first heading, then values, p-values and sort keys."""
    scores = res.svd.U[:, axes]
    masses = res.call.row_w if isinstance(res, PCAResult) else res.call.marge_row.to_numpy()
    quantities, factors = res._describers.quantities, res._describers.factors
    n = weighted_size(res.call.row_w_init) if isinstance(res, PCAResult) else len(masses)
    if quantities is not None:
        r = axis_correlations(quantities.to_numpy(), scores, masses)
        yield "quanti", quantities.columns, "correlation", r, r2_pvalues(r**2, 1, n), -r
    if factors is not None:
        means = category_means(factors.indicator, scores, masses)
        eta2 = means.eta2()
        pvalues = r2_pvalues(eta2, means.levels[:, None] - 1, n)
        yield "quali", variable_names(factors), "R2", eta2, pvalues, pvalues
        effects = means.effects * res.svd.vs[axes]
        pvalues = r2_pvalues(means.squared_correlations, 1, n)
        # Read backwards, as R does with p-values that tie at zero, this order runs from the most
        # significant positive effect to the most significant negative one.
        with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
            ranks = np.sign(effects) / pvalues
        yield "category", joined_names(factors, "="), "Estimate", effects, pvalues, ranks


def _in_order(active: PointList, supplementary: PointList | None, axis: int) -> pd.DataFrame:
    parts = [points.coord.iloc[:, axis] for points in (active, supplementary) if points is not None]
    return pd.concat(parts).sort_values(kind="stable").to_frame("coord")
