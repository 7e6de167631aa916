"""What yacca returns, and what R prints of it."""

import pandas as pd
from scipy.special import chdtrc

from furtado_py._core.types import Floats
from furtado_py.r._names import NameArray
from furtado_py.r._printing.significance import format_tests
from furtado_py.r._printing.values import format_number, format_value
from furtado_py.r._results import Printout, RList, SparseList

_SETS, _DIRECTIONS = ("X Vars", "Y Vars"), ("X | Y", "Y | X")


class Yacca(SparseList):
    """From `cca`. Each ``x`` field has a ``y`` twin, and each pair is named "CV 1" and so on.

    ``canvarx`` holds the scores, ``xstructcorr`` the loadings and ``xcrosscorr`` the correlations
    with the other set's variates. ``xcancom`` sums each variable's squared loadings, and
    ``xcanvad`` averages each pair's. The redundancy ``xvrd`` is ``xcanvad`` times ``corrsq``, and
    ``xrd`` its sum. ``chisq`` and ``df`` are Bartlett's tests.
    """

    corr: pd.Series
    corrsq: pd.Series
    xcoef: pd.DataFrame
    ycoef: pd.DataFrame
    canvarx: pd.DataFrame
    canvary: pd.DataFrame
    xstructcorr: pd.DataFrame
    ystructcorr: pd.DataFrame
    xstructcorrsq: pd.DataFrame
    ystructcorrsq: pd.DataFrame
    xcrosscorr: pd.DataFrame
    ycrosscorr: pd.DataFrame
    xcrosscorrsq: pd.DataFrame
    ycrosscorrsq: pd.DataFrame
    xcancom: pd.Series
    ycancom: pd.Series
    xcanvad: pd.Series
    ycanvad: pd.Series
    xvrd: pd.Series
    yvrd: pd.Series
    xrd: float
    yrd: float
    chisq: pd.Series
    df: pd.Series
    xlab: pd.Index | None
    ylab: pd.Index | None
    reg_param: Floats | None
    _every_correlation: Floats

    def __repr__(self) -> str:
        tables = {
            "Canonical Correlations": self.corr,
            "X Coefficients": self.xcoef,
            "Y Coefficients": self.ycoef,
            "Structural Correlations (Loadings) - X Vars": self.xstructcorr,
            "Structural Correlations (Loadings) - Y Vars": self.ystructcorr,
        }
        blocks = [
            "\nCanonical Correlation Analysis",
            *(f"{title}:\n{format_value(table)}" for title, table in tables.items()),
            f"Aggregate Redundancy Coefficients (Total Variance Explained):\n{self._totals()}",
        ]
        return "\n\n".join(blocks)

    def _summary(self) -> Printout:
        columns = {"rho^2": self.corrsq, "Chisq": self.chisq, "df": self.df}
        tests = pd.DataFrame(columns | {"Pr(>X)": chdtrc(self.df, self.chisq)})
        share = "(Fraction of Total Variance\nExplained"
        blocks = [
            "\nCanonical Correlation Analysis - Summary",
            f"Canonical Correlations:\n\n{format_value(self.corr)}\n\n"
            f"Shared Variance on Each Canonical Variate:\n\n{format_value(self.corrsq)}\n\n"
            "Bartlett's Chi-Squared Test:\n\n"
            + format_tests(tests, together=[0, 1], statistics=[2], na="NA"),
            f"Canonical Variate Coefficients:\n\n{self._both('coef')}",
            f"Structural Correlations (Loadings):\n\n{self._both('structcorr')}",
            "Fractional Variance Deposition on Canonical Variates:\n\n"
            + self._both("structcorrsq"),
            f"Canonical Communalities {share} for Each Variable, Within Sets):\n\n"
            + self._both("cancom"),
            f"Canonical Variate Adequacies {share} by Each CV, Within Sets):\n\n\n"
            + self._both("canvad"),
            f"Redundancy Coefficients {share} by Each CV, Across Sets):\n\n\n"
            + self._both("vrd", _DIRECTIONS),
            "Aggregate Redundancy Coefficients (Total Variance\nExplained by All CVs, Across Sets):"
            f"\n\n{self._totals()}",
        ]
        return Printout("\n\n\n".join(blocks))

    def _both(self, field: str, titles: tuple[str, str] = _SETS) -> str:
        return "\n\n".join(
            f"\t{title}:\n{format_value(self[side + field])}"
            for title, side in zip(titles, "xy", strict=True)
        )

    def _totals(self) -> str:
        return f"\tX | Y: {format_number(self.xrd)} \n\tY | X: {format_number(self.yrd)} \n"


class FTest(RList):
    """From `F_test_cca`: Rao's F for each pair, and its degrees of freedom as ``parameter``."""

    corr: pd.Series
    statistic: pd.Series
    parameter: pd.DataFrame
    p_value: pd.Series
    method: str
    data_name: NameArray

    def __repr__(self) -> str:
        table = pd.concat([self.corr, self.statistic, self.parameter, self.p_value], axis=1)
        table.columns = pd.Index(["Corr", "F", "Num df", "Den df", "Pr(>F)"])
        return (
            "\n\tF Test for Canonical Correlations (Rao's F Approximation)\n\n"
            f"{format_tests(table, together=[0, 1, 2], statistics=[3], na='NaN')}\n"
        )
