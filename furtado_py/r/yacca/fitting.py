"""yacca's ``cca`` and ``F.test.cca``."""

import math
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import complements_of
from furtado_py._core.canonical.significance import sequential_test
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import Labels, TableLike, VectorLike
from furtado_py.errors import InputError, check_number, check_result
from furtado_py.r._arguments import count_or_all
from furtado_py.r._base.moments import cov
from furtado_py.r._cca.fits import rcc
from furtado_py.r._names import given_names, numbered
from furtado_py.r._pairs import Treatment, prepared_sets, rao_tests
from furtado_py.r.yacca.results import FTest, Yacca


def cca(
    x: TableLike,
    y: TableLike,
    xlab: Labels = None,
    ylab: Labels = None,
    xcenter: bool = True,
    ycenter: bool = True,
    xscale: bool = False,
    yscale: bool = False,
    standardize_scores: bool = True,
    use: str = "complete.obs",
    na_rm: bool = True,
    use_eigs: bool = False,
    max_dim: float = math.inf,
    reg_param: VectorLike | None = None,
) -> Yacca:
    """Canonical correlations with loadings and redundancy, as yacca's ``cca``.

    The pairs are those of `rcc`, with the signs of the eigenvectors of S22⁻¹ S21 S11⁻¹ S12. Where
    ``y`` has more columns than ``x`` that matrix is singular, and rounding decides some of R's
    signs.

    Parameters
    ----------
    x, y : tables
        Numeric, of the same rows. A row with a missing cell is left out, with a warning.
    xlab, ylab : names, optional
    xcenter, ycenter, xscale, yscale : bool
        As in `scale`.
    standardize_scores : bool
        True gives variates of variance 1. With False, each column of ``ycoef`` has length 1, and
        ``xcoef`` is the regression of its variate on ``x``.
    use : {"complete.obs", "everything", "all.obs"}
        With the last two, a missing cell is an error.
    na_rm, use_eigs
        Accepted so that R's calls carry over. They change no number.
    max_dim : int
        The most pairs to keep. Each test still counts the later pairs.
    reg_param : one number or two, optional
        A ridge on each set's covariances.

    References
    ----------
    Mardia, Kent and Bibby (1979), *Multivariate Analysis*, chapter 10.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> res = fp.r.yacca.cca(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> res.corr.round(4).tolist(), round(res.xrd, 4)
    ([0.9997, 0.2205], 0.7743)
    """
    treatments = Treatment(xlab, xcenter, xscale), Treatment(ylab, ycenter, yscale)
    first, second = prepared_sets(x, y, *treatments, use)
    ridges = _ridges(reg_param)
    fit = rcc(first, second, *ridges)
    n, p, q = len(first), first.shape[1], second.shape[1]
    count = min(len(fit.cor), count_or_all("max_dim", max_dim))
    pairs, correlations = numbered(count, "CV "), fit.cor[:count]
    squares = pd.Series(correlations**2, pairs)
    a, b = np.asarray(fit.xcoef)[:, :count], np.asarray(fit.ycoef)[:, :count]
    signs = _signs(first, second, ridges, b)
    if standardize_scores:
        a = a / np.asarray(fit.scores.xscores)[:, :count].std(axis=0, ddof=1)
        b = b / np.asarray(fit.scores.yscores)[:, :count].std(axis=0, ddof=1)
    else:
        lengths = np.linalg.norm(b, axis=0)
        a, b = a * correlations / lengths, b / lengths

    def by_pair(values: FrameOrArray, labels: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(np.asarray(values)[:, :count] * signs, labels, pairs)

    def of_set(
        side: str, data: pd.DataFrame, coef: Floats, own: FrameOrArray, other: FrameOrArray
    ) -> dict[str, Any]:
        loadings, cross = by_pair(own, data.columns), by_pair(other, data.columns)
        adequacy = (loadings**2).mean()
        return {
            f"{side}coef": by_pair(coef, data.columns),
            f"canvar{side}": by_pair(data.to_numpy() @ coef, data.index),
            f"{side}structcorr": loadings,
            f"{side}structcorrsq": loadings**2,
            f"{side}crosscorr": cross,
            f"{side}crosscorrsq": cross**2,
            f"{side}cancom": (loadings**2).sum(axis=1),
            f"{side}canvad": adequacy,
            f"{side}vrd": adequacy * squares,
            f"{side}rd": float(adequacy @ squares),
            f"{side}lab": given_names(data.columns),
        }

    chisq, df = _bartlett(fit.cor, n, p, q)
    return Yacca(
        corr=pd.Series(correlations, pairs),
        corrsq=squares,
        **of_set("x", first, a, fit.scores.corr_X_xscores, fit.scores.corr_X_yscores),
        **of_set("y", second, b, fit.scores.corr_Y_yscores, fit.scores.corr_Y_xscores),
        chisq=pd.Series(chisq[:count], pairs),
        df=pd.Series(df[:count], pairs),
        reg_param=None if reg_param is None else np.array(ridges),
        _every_correlation=fit.cor,
    )


def F_test_cca(x: Yacca) -> FTest:
    """Rao's F tests that each correlation and all later ones are zero, as yacca's ``F.test.cca``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> res = fp.r.yacca.cca(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> fp.r.yacca.F_test_cca(res).p_value.round(4).tolist()
    [0.0, 0.491]
    """
    check_result(x, Yacca, "yacca.cca")
    steps = rao_tests(x._every_correlation, len(x.canvarx), len(x.xcoef), len(x.ycoef))
    pairs, kept = x.corr.index, slice(len(x.corr))
    return FTest(
        corr=x.corr,
        statistic=pd.Series(steps.statistic[kept], pairs),
        parameter=pd.DataFrame({"num df": steps.df1[kept], "denom df": steps.df2[kept]}, pairs),
        p_value=pd.Series(steps.pvalue[kept], pairs),
        method="F test for significance of canonical correlations",
        data_name=pairs.to_numpy(dtype=object),
    )


def _ridges(reg_param: VectorLike | None) -> tuple[float, float]:
    given = np.ravel(0 if reg_param is None else np.asarray(reg_param)).tolist()
    if len(given) not in (1, 2):
        raise InputError(f"reg_param must be one number or two; got {len(given)}.")
    return check_number("reg_param", given[0]), check_number("reg_param", given[-1])


def _signs(x: pd.DataFrame, y: pd.DataFrame, ridges: tuple[float, float], b: Floats) -> Floats:
    """The signs that make our coefficients of y agree with the eigenvectors of LAPACK's geev."""
    s11, s22 = (
        np.asarray(cov(own)) + ridge * np.eye(own.shape[1])
        for own, ridge in zip((x, y), ridges, strict=True)
    )
    s12 = np.asarray(cov(x, y))
    values, vectors = np.linalg.eig(np.linalg.solve(s22, s12.T) @ np.linalg.solve(s11, s12))
    leading = vectors[:, np.argsort(-np.abs(values), kind="stable")[: b.shape[1]]].real
    return np.where((leading * (s22 @ b)).sum(axis=0) < 0, -1.0, 1.0)


def _bartlett(correlations: Floats, n: int, p: int, q: int) -> tuple[Floats, Floats]:
    if n <= p + q:  # a ridge allows so few rows, and the test does not
        earlier = np.arange(len(correlations), dtype=float)
        return np.full(len(correlations), np.nan), (p - earlier) * (q - earlier)
    steps = sequential_test("bartlett", correlations, complements_of(correlations), n, p, q)
    return steps.statistic, steps.df1
