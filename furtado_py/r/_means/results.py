"""What ``manova`` returns, and its summaries."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from furtado_py._core.canonical.whitening import column_norms
from furtado_py._core.linear_model import hypothesis_roots, multivariate_test
from furtado_py._core.types import Floats, Indices
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import Parts
from furtado_py.errors import InputError, check_number, check_result
from furtado_py.r._arguments import match_choice
from furtado_py.r._arrays import named
from furtado_py.r._conventions import zapsmall
from furtado_py.r._formula.design import Levels, model_matrix
from furtado_py.r._formula.model import Model
from furtado_py.r._names import given_names, numbered, r_names
from furtado_py.r._observations import full_rank
from furtado_py.r._printing.significance import format_tests
from furtado_py.r._printing.values import (
    format_matrix,
    format_number,
    format_numbers,
    format_vector,
)
from furtado_py.r._results import NamedList, Printout, RList, SparseList

INTERCEPT = "(Intercept)"
_TESTS = {"Pillai": "pillai", "Wilks": "wilks", "Hotelling-Lawley": "hotelling", "Roy": "roy"}
_EXACT_FIT = 1e-13  # residuals below this share of a response's spread are rounding


@dataclass(frozen=True)
class ManovaData:
    """What the strata share: the responses, their centred norms and means, and the formula."""

    responses: Parts
    norms: Floats
    mean: Floats
    model: Model
    levels: Levels
    contrasts: str


class Manova(SparseList):
    """A linear model of several responses. An aliased column has NaN for coefficients.

    ``residuals`` and ``fitted_values`` are as large as the data, and are worked out when read.
    """

    coefficients: pd.DataFrame
    rank: int
    assign: Indices
    df_residual: int
    _data: ManovaData
    _effects: dict[str, Floats]
    """For each term, a short matrix whose cross-products are its sums of squares and products."""
    _errors: Floats
    """The same for the residuals."""
    _is_balanced: bool
    call: str | None = None

    @property
    def fitted_values(self) -> FrameOrArray:
        return self._predict()

    @property
    def residuals(self) -> FrameOrArray:
        responses = self._data.responses
        values = responses.stacked() - np.asarray(self.fitted_values)
        change = np.abs(column_norms(values) - column_norms(self._errors))
        if (change > 1e-6 * (self._data.norms + np.abs(self._data.mean))).any():
            raise InputError("The data have been changed since the fit. Call manova again.")
        return named(values, given_names(responses.index), responses.columns)

    def _items(self) -> dict[str, Any]:
        items = super()._items()
        if self.call is None:
            return items
        return items | {"residuals": self.residuals, "fitted.values": self.fitted_values}

    def _coef(self) -> pd.DataFrame:
        return self.coefficients

    def _fitted(self) -> FrameOrArray:
        return self.fitted_values

    def _predict(self, newdata: TableLike | None = None) -> FrameOrArray:
        if self.call is None:
            raise InputError("A stratum has no fitted values of its own.")
        model = self._data.model if newdata is None else self._data.model.on(newdata)
        table = model_matrix(model, self._data.levels, self._data.contrasts).table
        coefficients = np.nan_to_num(self.coefficients.to_numpy())
        values = np.zeros((table.shape[0], 1)) + coefficients[self.assign == 0].sum(axis=0)
        if table.parts:
            values += table.stacked() @ coefficients[self.assign > 0]
        return named(values, given_names(table.index), self._data.responses.columns)

    def _terms(self, intercept: bool) -> dict[str, Floats]:
        return {k: v for k, v in self._effects.items() if intercept or k != INTERCEPT}

    def _layout(self, digits: int, path: str) -> str:
        terms = self._terms(False)
        df = {name: len(rows) for name, rows in terms.items()}
        if self.df_residual:
            terms["Residuals"], df["Residuals"] = self._errors, self.df_residual
        squares = np.column_stack([(rows**2).sum(axis=0) for rows in terms.values()])
        cells = [format_numbers(row, digits) for row in zapsmall(squares, digits)]
        columns = self._data.responses.columns
        names = numbered(len(squares), "resp ") if columns is None else columns
        table = pd.DataFrame(
            [*cells, list(map(str, df.values()))], [*names, "Deg. of Freedom"], list(df)
        )
        lines = [f"Call:\n   {self.call}\n"] if self.call else []
        lines += ["Terms:", format_matrix(table, quote=False, right=True), ""]
        if self.df_residual:
            errors = (format_number(e, digits) for e in np.sqrt(squares[:, -1] / self.df_residual))
            lines.append(f"Residual standard errors: {' '.join(errors)}")
        if aliased := len(self.assign) - self.rank:
            lines.append(f"{aliased} out of {len(self.assign)} effects not estimable")
        if self._terms(False):
            state = "are balanced" if self._is_balanced and not aliased else "may be unbalanced"
            lines.append(f"Estimated effects {state}")
        return "\n".join(lines + self._omitted())

    def _omitted(self) -> list[str]:
        count = self._data.model.omitted
        rows = "1 observation" if count == 1 else f"{count} observations"
        return [f"{rows} deleted due to missingness"] if count else []

    def _summary(
        self, test: str = "Pillai", intercept: bool = False, tol: float = 1e-7
    ) -> ManovaSummary:
        test, tol = match_choice("test", test, list(_TESTS)), check_number("tol", tol)
        terms, df = self._terms(intercept), self.df_residual
        columns, width = self._data.responses.columns, len(self._data.mean)
        if df < width:
            raise InputError(
                f"The residuals have {df} degrees of freedom, too few for {width} responses."
            )
        real = column_norms(self._errors) > _EXACT_FIT * self._data.norms
        residuals = np.vstack([self._errors * real, np.zeros(width)])
        error = full_rank(residuals, columns, "The covariance matrix of the residuals", tol)
        roots, stats = np.zeros((len(terms), width)), np.full((len(terms) + 1, 6), np.nan)
        for i, effects in enumerate(terms.values()):
            own = hypothesis_roots(effects, error)
            roots[i, : len(own)] = own
            stats[i] = len(effects), *multivariate_test(_TESTS[test], own, width, len(effects), df)
        stats[-1, 0] = df
        every = terms | {"Residuals": residuals}
        return ManovaSummary(
            list(every),
            NamedList({k: named(rows.T @ rows, columns, columns) for k, rows in every.items()}),
            named(roots, list(terms)),
            named(stats, list(every), ["Df", test, "approx F", "num Df", "den Df", "Pr(>F)"]),
        )


class ManovaSummary(RList):
    """Each term's sums of products, the eigenvalues of E⁻¹H, and the table of tests."""

    row_names: list[str]
    SS: NamedList
    Eigenvalues: pd.DataFrame
    stats: pd.DataFrame

    def _layout(self, digits: int, path: str) -> str:
        return self._print()

    def _print(self, digits: int = 5) -> str:
        return format_tests(self.stats, digits, zapped=range(5))


class Tables(Printout, NamedList):
    """Tables by name, each printed under its name."""


class Strata(NamedList):
    """The fit of a model with ``Error``: a `Manova` for each stratum."""

    _means: FrameOrArray
    _call: str

    def _layout(self, digits: int, path: str) -> str:
        lines = [f"\nCall:\n{self._call}\n\nGrand Means:", format_vector(self._means, digits)]
        for number, (name, fit) in enumerate(self._values.items(), 1):
            lines.append(f"\nStratum {number}: {name}\n\n{fit!r}")
        return "\n".join(lines)

    def _summary(self, test: str = "Pillai", intercept: bool = False, tol: float = 1e-7) -> Tables:
        tables = {
            f"Error: {k}": fit._summary(test, intercept, tol) for k, fit in self._values.items()
        }
        return Tables(tables, "\n".join(f"\n{k}\n{v!r}" for k, v in tables.items()))


def summary_aov(object: Manova, intercept: bool = False) -> Tables:
    """The analysis of variance of each response of a `manova`, under R's " Response a".

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.summary_aov(fp.r.manova("cbind(Ca, Mg) ~ SB", fp.datasets.soils())).keys()
    [' Response Ca', ' Response Mg']
    """
    check_result(object, Manova, "manova, or one stratum of it")
    terms, columns = object._terms(intercept), object._data.responses.columns
    if not object.df_residual:
        raise InputError("The residuals have no degrees of freedom, so no term can be tested.")
    df = np.array([*map(len, terms.values()), object.df_residual], dtype=np.float64)
    squares = np.array([(rows**2).sum(axis=0) for rows in (*terms.values(), object._errors)])
    tables: dict[str, pd.DataFrame] = {}
    for j, name in enumerate([""] * squares.shape[1] if columns is None else r_names(columns)):
        means = squares[:, j] / df
        with np.errstate(divide="ignore", invalid="ignore"):
            ratios = np.append(means[:-1] / means[-1], np.nan)
        table = {"Df": df, "Sum Sq": squares[:, j], "Mean Sq": means, "F value": ratios}
        table["Pr(>F)"] = special.fdtrc(df, df[-1], ratios)
        title = f" Response {name if name and f' Response {name}' not in tables else j + 1}"
        tables[title] = pd.DataFrame(table, [*terms, "Residuals"])
    margin = len(INTERCEPT) if INTERCEPT in object._effects else 0  # R keeps room for it
    return Tables(tables, "\n".join([*_anova_texts(tables, margin), *object._omitted()]))


def _anova_texts(tables: Mapping[str, pd.DataFrame], margin: int) -> Iterator[str]:
    for title, table in tables.items():
        padded = table.set_axis([name.ljust(margin) for name in table.index])
        yield f"{title} :\n{format_tests(padded, statistics=[3], zapped=[0, 1, 2])}\n"
