"""Every quantity of an analysis that R, a book or another program might print."""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from furtado_py import r
from furtado_py._inputs.kinds import TableLike
from furtado_py.analysis.canonical.fitting import canonical_correlation
from furtado_py.analysis.canonical.result import CanonicalFit
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.simple.fitting import correspondence
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.crosscheck.analyses.cases import Case, CaseOptions, is_given, prepare
from furtado_py.crosscheck.analyses.views import LabelledFit, sets_of
from furtado_py.crosscheck.comparison.fields import Field, flatten, with_names
from furtado_py.crosscheck.comparison.scalings import (
    Factor,
    by_hundreds,
    by_sample_size,
    known_scalings,
)
from furtado_py.crosscheck.printouts import r_tables
from furtado_py.crosscheck.printouts.book import book_quantities
from furtado_py.crosscheck.printouts.quantity import Quantity, by_column, row_or_matrix
from furtado_py.crosscheck.runs import run
from furtado_py.crosscheck.table import ANALYSES, FUNCTIONS, find_analysis
from furtado_py.errors import InputError
from furtado_py.r._ca.results import Ca, Mjca
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r.twins.row import matches

_SIGNED = ("*coefficients", "*loadings", "*scores", "*principal", "*standard")
_SHARES = ("*contributions", "*cos2", "*variance_extracted", "*redundancy", "*masses", "*profiles")
_SIDE = ("coefficients", "standardized_coefficients", "loadings", "cross_loadings")
_SIDE_SHARES = ("variance_extracted", "redundancy")
_POINTS = ("principal", "standard", "contributions", "cos2", "masses", "distances", "inertias")
_METHODS = {
    "mjca": ("lambda_", ("adjusted", "indicator", "Burt", "JCA")),
    "MCA": ("method", ("Indicator", "Burt")),
}
_AXES = 10
"""FactoMineR is asked for so many axes, since a printout may show more than its default."""

type Named = Iterator[tuple[str, object]]


def _where_possible(make: Callable[[], Iterable[Quantity]]) -> list[Quantity]:
    """The quantities that come before any that these data do not have."""
    found: list[Quantity] = []
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
        for quantity in make():
            found += [quantity] if quantity.field.values.size else []
    return found


def of_data(
    analysis: str,
    data: Sequence[TableLike],
    options: CaseOptions,
    against: str | None,
    ncp: int = _AXES,
) -> list[Quantity]:
    """What R's functions print for these data. Each function that takes the options is run."""
    found: list[Quantity] = []
    cases, errors = [], []
    for name in [against] if against else FUNCTIONS[analysis]:
        try:
            case = prepare(ANALYSES[name], data, options)
            with warnings.catch_warnings(action="ignore"):
                found += _of_case(case, ncp)
            cases.append(case)
        except InputError as error:
            errors.append(error)
    if not cases:
        raise errors[0]
    if analysis == "cca":
        found += _where_possible(lambda: _of_two_sets(*cases[0].data))
    elif analysis == "ca":
        found += _where_possible(lambda: _of_counts(cases[0]))
    return [quantity for quantity in found if quantity.field.values.size]


def _of_case(case: Case, ncp: int) -> list[Quantity]:
    """A printout does not show every option, so each method is run unless one was given."""
    options = {"ncp": ncp} if case.twin.package == "FactoMineR" else {}
    argument, methods = _METHODS.get(case.twin.name, ("", ()))
    tried = [{argument: method} for method in methods if not is_given(case.options.get(argument))]

    def of_method(method: CaseOptions) -> Iterator[Quantity]:
        result = run(case.twin, case.data, options | case.options | method).value
        return of_result(result, len(case.data[0]), method.get("method") == "Burt")

    first, *others = tried or [{}]
    found = list(of_method(first))
    for method in others:
        found += _where_possible(partial(of_method, method))
    return found


def of_result(result: object, n: int | None, is_burt: bool = False) -> Iterator[Quantity]:
    """The fields of one result of R's kind, and the tables of its printouts."""
    fields = flatten(result)
    twin = find_analysis(fields)
    assert twin.axes is not None
    axes, spectrum = twin.axes, fields[twin.axes.spectrum].values.ravel()
    owner = 'MCA(method = "Burt")' if is_burt else twin.name
    if twin.name == "mjca" and (method := fields["lambda"].as_labels[0]) != "adjusted":
        owner = f'mjca(lambda = "{method}")'
    if "scores$xscores" in fields:
        n = len(fields["scores$xscores"].values)
    squares = Field(spectrum[None] ** 2)
    yield Quantity(f"{owner}'s {axes.spectrum}, squared", squares, has_axis_columns=True)
    for name, field in with_names(fields, twin.names).items():
        if field.has_text or field.is_blank:
            continue
        is_listed = field.is_vector and axes.has_rows(name)
        field = field.transposed() if field.is_vector else field
        yield Quantity(
            f"{owner}'s {name}",
            field,
            owner,
            None if axes.side(name) is None else by_column(field),
            is_listed or (axes.has_columns(name) and not fields[name].is_vector),
            tuple(known_scalings(name, axes, n, spectrum, field.values.shape[1])),
            called=f"${name}",
        )
    if isinstance(result, Ca | Mjca):
        yield from _where_possible(lambda: r_tables.of_ca_package(result, owner))
    elif isinstance(result, CAResult | MCAResult):
        yield from _where_possible(lambda: r_tables.of_factominer(result, owner))
        yield from _where_possible(lambda: _described(result, owner))


def _described(result: CAResult | MCAResult, owner: str) -> Iterator[Quantity]:
    for name, field in flatten(r.dimdesc(result, proba=1)).items():
        axis = int(name.partition("$")[0].split()[-1]) - 1
        heads = field.labels[1] or ()
        signs = [axis if head in ("Estimate", "correlation", "coord") else -1 for head in heads]
        if heads:
            axes = np.broadcast_to(signs, field.values.shape)
            yield Quantity(f"dimdesc of {owner}: {name}", field, owner, axes, is_printout=True)


def _plain(named: Mapping[str, object], scalings: Iterable[Factor] = ()) -> Iterator[Quantity]:
    factors = tuple(scalings)
    return (Quantity(name, row_or_matrix(value), scalings=factors) for name, value in named.items())


def _of_two_sets(x: pd.DataFrame, y: pd.DataFrame) -> Iterator[Quantity]:
    data = pd.concat([x, y.set_axis(x.index)], axis=1)
    if not data.columns.is_unique:
        data.columns = pd.RangeIndex(data.shape[1])
    (n, p), q, covariance = x.shape, y.shape[1], data.cov()
    statistics = {
        "the data": data,
        "the means": data.mean(),
        "the standard deviations": data.std(),
        "the variances": data.var(),
        "the standardized data": (data - data.mean()) / data.std(),
        "the covariances": covariance,
        "the correlations": data.corr(),
    }
    yield from _plain(statistics)
    yield from _where_possible(lambda: r_tables.asymptotic_tests(r.cancor(x, y).cor, n, p, q))
    yield from _where_possible(lambda: book_quantities(covariance, p, n))
    yield from of_fit(canonical_correlation(x, y))


def _of_counts(case: Case) -> Iterator[Quantity]:
    table = case.data[0].iloc[case.active()]
    counts: dict[str, object] = {
        "the table": case.data[0].select_dtypes("number"),
        "the row totals": table.sum(axis=1),
        "the column totals": table.sum(),
        "the table with its margins": r.addmargins(table),
    }
    yield from _plain(counts)
    yield from _plain({"the proportions": table / table.to_numpy().sum()}, by_hundreds())
    yield from r_tables.chi_square_tests(table)
    yield from of_fit(correspondence(table))


def of_active_data(fit: LabelledFit) -> list[Quantity]:
    """R's functions on a fit's data. A book may have used another method than the fit."""
    data: tuple[pd.DataFrame, ...] = ()
    if isinstance(fit, CanonicalFit):
        data = sets_of(fit)
    elif isinstance(fit, CorrespondenceFit) and isinstance(fit.table, pd.DataFrame):
        data = (fit.table,)
    elif isinstance(fit, MultipleCorrespondenceFit) and fit.answers is not None:
        data = (fit.answers[list(fit.variables)],)
    found = _where_possible(lambda: of_data(fit.analysis, data, {}, None, ncp=5))
    return [quantity for quantity in found if quantity.owner != "fit"]


def of_fit(fit: LabelledFit) -> Iterator[Quantity]:
    """The quantities of a labelled fit, by their own names."""
    for name, value in _canonical(fit) if isinstance(fit, CanonicalFit) else _correspondence(fit):
        by_axis = getattr(value, "axes", [pd.Index([])])[-1].name in ("pair", "axis")
        if isinstance(value, pd.DataFrame | pd.Series) and value.index.nlevels > 1:
            value = value.set_axis([":".join(map(str, label)) for label in value.index])
        field = row_or_matrix(value)
        scalings: list[Factor] = []
        if matches(name, ("*coefficients", "*scores")):
            scalings += by_sample_size(int(fit.n or 0))
        elif matches(name, (*_SHARES, "*percent*", "*inertias", "squared*", "eta2")):
            scalings += by_hundreds()
        axes = by_column(field) if matches(name, _SIGNED) else None
        if field.values.size:
            yield Quantity(name, field, "fit", axes, by_axis, tuple(scalings))


def _canonical(fit: CanonicalFit) -> Named:
    squares = fit.correlations**2
    yield "correlations", fit.correlations
    yield "squared correlations", squares
    yield "eigenvalues ρ²/(1 − ρ²)", squares / (1 - squares)
    for key, side in (("x", fit.x), ("y", fit.y)):
        shares = [*_SIDE_SHARES, *(f"cumulative_{name}" for name in _SIDE_SHARES)]
        of_data = ("scores", "means", "standard_deviations") if side.has_scores else ()
        yield from ((f"{key}.{name}", getattr(side, name)) for name in (*_SIDE, *shares, *of_data))
    yield "covariance", fit.covariance
    yield "correlation_matrix", fit.correlation_matrix
    for test in ("wilks", "bartlett", "pillai", "hotelling", "roy"):
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
            table = fit.test(test).dropna(axis=1)
            yield from ((f'test("{test}").{name}', column) for name, column in table.items())


def _correspondence(fit: CorrespondenceFit | MultipleCorrespondenceFit) -> Named:
    yield "inertias", fit.inertias
    yield "singular values", np.sqrt(fit.inertias)
    yield "percent", fit.percent
    yield "cumulative percent", fit.percent.cumsum()
    yield "total_inertia", fit.total_inertia
    if isinstance(fit, CorrespondenceFit):
        test = fit.chi2_test()
        yield from (
            (f"chi2_test().{name}", getattr(test, name)) for name in ("statistic", "pvalue")
        )
        yield "chi-square of each axis", fit.inertias * fit.n
        yield from (("expected", fit.expected), ("residuals", fit.residuals))
        sides, parts = ["rows", "columns"], [*_POINTS, "profiles"]
    else:
        yield "eta2", fit.eta2
        sides, parts = ["categories", *["individuals"] * (fit.answers is not None)], list(_POINTS)
    for side in sides:
        points = getattr(fit, side)
        yield from ((f"{side}.{name}", getattr(points, name)) for name in parts)
        for name in ("principal", "standard", "cos2"):
            yield f"{side}.supplementary.{name}", getattr(points.supplementary, name)
