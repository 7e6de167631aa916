"""Checks of normality and of equal covariances."""

import numpy as np
import pandas as pd
from scipy import special
lazy from scipy import stats

from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import MatrixLike, TableLike, VectorLike
from furtado_py._inputs.sets import require_squarable
from furtado_py.errors import InputError
from furtado_py.r._arguments import finite_block, square_block
from furtado_py.r._arrays import named
from furtado_py.r._groups import grouped
from furtado_py.r._names import r_names
from furtado_py.r._observations import Layout, covariance_factor, for_each_column
from furtado_py.r._printing.significance import format_test
from furtado_py.r._results import NamedList, RList


class Shapiro(RList):
    """Shapiro and Wilk's W, and its p-value."""

    statistic: float
    p_value: float
    method: str
    data_name: str

    def _layout(self, digits: int, path: str) -> str:
        return format_test(self, {"W": self.statistic})


class BoxM(RList):
    """The chi-square and its degrees of freedom, with each group's covariances."""

    statistic: float
    parameter: int
    p_value: float
    cov: NamedList
    pooled: FrameOrArray
    logDet: pd.Series
    data_name: str
    method: str

    def _layout(self, digits: int, path: str) -> str:
        return format_test(self, {"Chi-Sq (approx.)": self.statistic, "df": self.parameter})


def mahalanobis(
    x: TableLike, center: VectorLike | bool, cov: MatrixLike, inverted: bool = False
) -> FrameOrArray:
    """The squared distance of each row from a centre: (x − μ)' Σ⁻¹ (x − μ).

    Parameters
    ----------
    x : table, or a vector for one row
        A row with a missing cell gets NaN, as in R.
    center : vector, number, or False for none
    cov : matrix
    inverted : bool
        Whether ``cov`` is the inverse already.

    References
    ----------
    Mahalanobis (1936), Proceedings of the National Institute of Sciences of India 2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.mahalanobis([[2, 0], [0, 3]], [0, 0], [[4, 0], [0, 1]]).round(10).tolist()
    [1.0, 9.0]
    """
    matrix, columns, _ = square_block(cov, "cov")
    values, columns, index = Layout(len(matrix), columns).new_rows(x, "x")
    if np.size(center) == 1:
        center = np.full(len(matrix), 0.0 if center is False else center)
    centred = values - for_each_column(center, "center", len(matrix), columns)
    if inverted:
        return named(np.einsum("ij,ij->i", centred @ matrix, centred), index)
    whitened = centred @ np.linalg.inv(covariance_factor(matrix, columns, "cov"))
    return named(np.einsum("ij,ij->i", whitened, whitened), index)


def shapiro_test(x: VectorLike, *, data_name: str | None = None) -> Shapiro:
    """Shapiro and Wilk's test that 3 to 5,000 values are normal. Missing ones are passed over.

    ``data_name`` is what the printout calls them: by default the name of a Series.

    References
    ----------
    Royston (1995), Remark AS R94, Applied Statistics 44.

    Examples
    --------
    >>> import furtado_py as fp
    >>> round(fp.r.shapiro_test([1, 2, 4]).statistic, 5)
    0.96429
    """
    values = finite_block(x, "x", allow_missing=True).values
    values = values[~np.isnan(values)]
    if not 3 <= len(values) <= 5000:
        raise InputError(f"The test takes from 3 to 5,000 values; x has {len(values):,}.")
    if not np.ptp(values):
        raise InputError("All the values of x are the same.")
    statistic, p_value = stats.shapiro((values - np.median(values)) / np.ptp(values))
    name = data_name or getattr(x, "name", None) or "x"
    return Shapiro(float(statistic), float(p_value), "Shapiro-Wilk normality test", str(name))


def boxM(data: TableLike, grouping: VectorLike, *, data_name: str = "data") -> BoxM:
    """Box's M, the test that all groups have one covariance matrix, as in the biotools package.

    M is Σ (nₖ − 1)(log det S − log det Sₖ) for the pooled S, scaled to be nearly chi-square.

    References
    ----------
    Box (1949), Biometrika 36.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.boxM([1, 2, 3, 2, 4, 6], list("aaabbb")).logDet.round(4).tolist()
    [0.0, 1.3863]
    """
    groups = grouped(data, grouping)
    factors, columns, df = groups.factors(), groups.rows.table.columns, groups.counts - 1
    require_squarable(np.abs(factors).max(axis=(0, 1)), columns)
    count, width = factors.shape[:2]
    pooled = np.linalg.qr(np.concatenate(factors), mode="r") / np.sqrt(df.sum())
    factors /= np.sqrt(df)[:, None, None]
    log_determinants = 2 * np.linalg.slogdet([*factors, pooled])[1]
    statistic = df @ (log_determinants[-1] - log_determinants[:-1])
    spread = (2 * width**2 + 3 * width - 1) / (6 * (width + 1) * (count - 1))
    statistic *= 1 - spread * (np.sum(1 / df) - 1 / df.sum())
    parameter = width * (width + 1) * (count - 1) // 2
    each = [named(factor.T @ factor, columns, columns) for factor in factors]
    return BoxM(
        float(statistic),
        parameter,
        float(special.chdtrc(parameter, max(statistic, 0.0))),
        NamedList(dict(zip(r_names(groups.names), each, strict=True))),
        named(pooled.T @ pooled, columns, columns),
        named(log_determinants[:-1], groups.names),
        data_name,
        "Box's M-test for Homogeneity of Covariance Matrices",
    )
