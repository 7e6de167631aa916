"""Every quantity of an analysis that R, a book or another program might print."""

import contextlib
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from furtado_py import r
from furtado_py._inputs.kinds import TableLike
from furtado_py.analysis.canonical.fitting import canonical_correlation
from furtado_py.analysis.canonical.result import CanonicalFit
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.simple.fitting import correspondence
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.crosscheck.analyses.cases import Case, CaseOptions, prepare
from furtado_py.crosscheck.analyses.views import LabelledFit, sets_of
from furtado_py.crosscheck.comparison.fields import Field, count_scores, flatten, with_names
from furtado_py.crosscheck.comparison.labels import joined
from furtado_py.crosscheck.comparison.scalings import (
    Factor,
    by_hundreds,
    by_sample_size,
    known_scalings,
)
from furtado_py.crosscheck.printouts import r_tables
from furtado_py.crosscheck.printouts.book import book_quantities
from furtado_py.crosscheck.printouts.quantity import UNSIGNED, Quantity, by_column, row_or_matrix
from furtado_py.crosscheck.runs import run
from furtado_py.crosscheck.table import ANALYSES, FUNCTIONS, axes_of, find_analysis
from furtado_py.errors import InputError
from furtado_py.r._ca.results import Ca, Mjca
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r.twins.row import matches

_SIGNED = ("*coefficients", "*loadings", "*scores", "*principal", "*standard")
_SHARES = ("*contributions", "*cos2", "*variance_extracted", "*redundancy", "*masses", "*profiles")
_SET = (
    "coefficients", "standardized_coefficients", "loadings", "cross_loadings",
    "variance_extracted", "redundancy", "cumulative_variance_extracted", "cumulative_redundancy",
)  # fmt: skip
_POINTS = ("principal", "standard", "contributions", "cos2", "masses", "distances", "inertias")
_METHODS = {
    "mjca": ("lambda_", ("adjusted", "indicator", "Burt", "JCA")),
    "MCA": ("method", ("Indicator", "Burt")),
}
_AXES = 10
"""FactoMineR is asked for so many axes, since a printout may show more than its default."""

type Named = Iterator[tuple[str, object]]


def _where_possible(quantities: Iterator[Quantity]) -> Iterator[Quantity]:
    """These quantities, up to the first that cannot be computed for the data."""
    with contextlib.suppress(InputError):
        yield from (quantity for quantity in quantities if quantity.field.values.size)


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
    with warnings.catch_warnings(action="ignore"):
        for name in [against] if against else FUNCTIONS[analysis]:
            try:
                case = prepare(ANALYSES[name], data, options)
                found += _of_case(case, ncp)
                cases.append(case)
            except InputError as error:
                errors.append(error)
        if not cases:
            raise errors[0]
        if analysis == "cca":
            found += _where_possible(_of_two_sets(*cases[0].data))
        elif analysis == "ca":
            found += _where_possible(_of_counts(cases[0]))
    return [quantity for quantity in found if quantity.field.values.size]


def _of_case(case: Case, ncp: int) -> list[Quantity]:
    """A printout does not show every option, so each method is run unless one was given."""
    options = {"ncp": ncp} if case.twin.package == "FactoMineR" else {}
    argument, methods = _METHODS.get(case.twin.name, ("", ()))
    tried = [{argument: method} for method in methods if argument not in case.options]

    def of_method(method: CaseOptions) -> Iterator[Quantity]:
        result = run(case.twin, case.data, options | case.options | method).value
        yield from of_result(result, len(case.data[0]), method.get("method") == "Burt")

    first, *others = tried or [{}]
    found = list(of_method(first))
    for method in others:
        found += _where_possible(of_method(method))
    return found


def of_result(result: object, n: int | None, is_burt: bool = False) -> Iterator[Quantity]:
    """The fields of one result of R's kind, and the tables of its printouts."""
    fields = flatten(result)
    twin = find_analysis(fields)
    axes, n = axes_of(twin), count_scores(fields) or n
    spectrum = fields[axes.spectrum].values.ravel()
    owner = 'MCA(method = "Burt")' if is_burt else twin.name
    if twin.name == "mjca" and (method := fields["lambda"].as_labels[0]) != "adjusted":
        owner = f'mjca(lambda = "{method}")'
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
        yield from _where_possible(r_tables.of_ca_package(result, owner))
    elif isinstance(result, CAResult | MCAResult):
        yield from _where_possible(r_tables.of_factominer(result, owner))
        yield from _where_possible(_described(result, owner))


def _described(result: CAResult | MCAResult, owner: str) -> Iterator[Quantity]:
    for name, field in flatten(r.dimdesc(result, proba=1)).items():
        axis = int(name.partition("$")[0].split()[-1]) - 1
        heads = field.labels[1] or ()
        signs = [
            axis if head in ("Estimate", "correlation", "coord") else UNSIGNED for head in heads
        ]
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
    covariance = data.cov()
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
    yield from _where_possible(r_tables.asymptotic_tests(x, y))
    yield from _where_possible(book_quantities(covariance, x.shape[1], len(x)))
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
    try:
        found = of_data(fit.analysis, data, {}, None, ncp=5)
    except InputError:  # The fit has kept no data, or R's functions refuse them.
        return []
    return [quantity for quantity in found if quantity.owner != "fit"]


def of_fit(fit: LabelledFit) -> Iterator[Quantity]:
    """The quantities of a labelled fit, by their own names."""
    for name, value in _canonical(fit) if isinstance(fit, CanonicalFit) else _correspondence(fit):
        by_axis = getattr(value, "axes", [pd.Index([])])[-1].name in ("pair", "axis")
        if isinstance(value, pd.DataFrame | pd.Series) and value.index.nlevels > 1:
            value = value.set_axis(list(map(joined, value.index)))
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
        of_rows = ("scores", "means", "standard_deviations") if side.has_scores else ()
        yield from ((f"{key}.{name}", getattr(side, name)) for name in (*_SET, *of_rows))
    yield "covariance", fit.covariance
    yield "correlation_matrix", fit.correlation_matrix
    for test in ("wilks", "bartlett", "pillai", "hotelling", "roy"):
        with contextlib.suppress(InputError):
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
        yield "chi2_test().statistic", test.statistic
        yield "chi2_test().pvalue", test.pvalue
        yield "chi-square of each axis", fit.inertias * fit.n
        yield "expected", fit.expected
        yield "residuals", fit.residuals
        sides, parts = ["rows", "columns"], [*_POINTS, "profiles"]
    else:
        yield "eta2", fit.eta2
        sides = ["categories"] if fit.answers is None else ["categories", "individuals"]
        parts = list(_POINTS)
    for side in sides:
        points = getattr(fit, side)
        yield from ((f"{side}.{name}", getattr(points, name)) for name in parts)
        for name in ("principal", "standard", "cos2"):
            yield f"{side}.supplementary.{name}", getattr(points.supplementary, name)
