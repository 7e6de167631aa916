"""Classical tests that the canonical correlations from one step on are all zero."""

from typing import NamedTuple

import numpy as np
from scipy import special

from furtado_py._core.canonical.wilks import wilks_pvalue
from furtado_py._core.types import Floats
from furtado_py.errors import InputError

SEQUENTIAL_TESTS = ("exact", "bartlett", "wilks")
TESTS = (*SEQUENTIAL_TESTS, "pillai", "hotelling", "roy")


class Steps(NamedTuple):
    """One entry for each step. ``df2`` is NaN for a chi-square, and ``df1`` too for other tests."""

    value: Floats
    statistic: Floats
    df1: Floats
    df2: Floats
    pvalue: Floats


def log_wilks_terms(squares: Floats, complements: Floats) -> Floats:
    """-log(1 - rho^2), from whichever of the two holds the digits."""
    with np.errstate(divide="ignore"):
        return np.where(squares < 0.5, -np.log1p(-squares), -np.log(complements))


def terms(name: str, squares: Floats, complements: Floats) -> Floats:
    """What each pair adds to a statistic that grows with the association."""
    if name in SEQUENTIAL_TESTS:
        return log_wilks_terms(squares, complements)
    with np.errstate(divide="ignore"):
        return squares if name == "pillai" else squares / complements


def require_rows(n: float, p: int, q: int, advice: str = "") -> None:
    """With n <= p + q the sets must overlap, so the first correlation is 1 whatever the data."""
    if not n > p + q:
        raise InputError(
            f"Too few rows: {p} + {q} variables need more than {p + q} rows, "
            f"and n is {n:g}.{advice}"
        )


def sequential_test(
    name: str, correlations: Floats, complements: Floats, n: float, p: int, q: int
) -> Steps:
    """Every step of a test of `TESTS`; Roy's has only the first."""
    require_rows(n, p, q)
    squares = correlations**2
    pairs = len(squares)
    earlier = np.arange(pairs, dtype=np.float64)
    df1 = (p - earlier) * (q - earlier)
    added = terms(name, squares, complements)
    value = total = from_each_step(added)
    factor = n - 1 - (p + q + 1) / 2
    missing = np.full(pairs, np.nan)
    if name == "exact":
        pvalues = [wilks_pvalue(w, n - k, p - k, q - k) for k, w in enumerate(total.tolist())]
        return Steps(np.exp(-total), total, missing, missing, np.array(pvalues))
    if name == "bartlett":
        statistic = factor * total
        return Steps(np.exp(-total), statistic, df1, missing, special.chdtrc(df1, statistic))
    if name == "wilks":
        spread = np.maximum((p - earlier) ** 2 + (q - earlier) ** 2 - 5, 1)
        power = np.sqrt(np.where(df1 > 2, (df1**2 - 4) / spread, 1.0))
        value, odds, df2 = np.exp(-total), np.expm1(total / power), factor * power - df1 / 2 + 1
    elif name == "pillai":
        with np.errstate(divide="ignore"):
            odds = total / (earlier + from_each_step(complements))
        df2 = pairs * (n - 1 + pairs - p - q + 2 * earlier)
    elif name == "hotelling":
        odds, df2 = total / pairs, pairs * (n - 2 - p - q + 2 * earlier) + 2
        if df2[0] <= 0:
            raise InputError(
                f"Too few rows: the Hotelling-Lawley F of {p} + {q} variables needs at least "
                f"{p + q + 2} rows, and n is {n:g}."
            )
    else:
        value, odds, df1 = squares[:1], added[:1], np.array([float(max(p, q))])
        df2 = n - 1 - df1
    statistic = odds * df2 / df1
    return Steps(value, statistic, df1, df2, special.fdtrc(df1, df2, statistic))


def leading_rejections(pvalues: Floats, alpha: float) -> int:
    """The number of leading pairs that are significant."""
    return int(np.logical_and.accumulate(pvalues <= alpha).sum())


def from_each_step(values: Floats) -> Floats:
    """The sum of the values from each one on."""
    return np.cumsum(values[::-1])[::-1]
