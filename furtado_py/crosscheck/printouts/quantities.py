"""Every quantity of an analysis that a book or another program might print."""

import contextlib
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from furtado_py import r
from furtado_py.crosscheck.analyses.views import LabelledFit
from furtado_py.crosscheck.comparison.fields import Field, as_field, flatten, with_names
from furtado_py.crosscheck.comparison.scalings import (
    Factor,
    by_hundreds,
    by_sample_size,
    known_scalings,
)
from furtado_py.crosscheck.table import find_analysis as recognise
from furtado_py.errors import InputError
from furtado_py.r.twins.row import matches

_SIGNED = ("*coefficients", "*loadings", "*scores", "*principal", "*standard")
_SHARES = ("*contributions", "*cos2", "*variance_extracted", "*redundancy", "*masses", "*profiles")
_SIDE = ("coefficients", "standardized_coefficients", "loadings", "cross_loadings")
_SIDE_SHARES = ("variance_extracted", "redundancy")
_POINTS = ("principal", "standard", "contributions", "cos2", "masses", "distances", "inertias")


@dataclass(frozen=True, eq=False)
class Quantity:
    """A named matrix. If ``by_axis``, its columns are the pairs or the axes."""

    name: str
    field: Field
    by_axis: bool = False
    signed: bool = False
    scalings: tuple[Factor, ...] = ()


def quantities(result: Any, n: int | None) -> tuple[list[Quantity], bool]:
    """The quantities of a labelled fit or of a result of R's kind, and whether it has pairs."""
    analysis = result.analysis if isinstance(result, LabelledFit) else None
    if analysis is None:
        return list(_of_r(result, n)), recognise(flatten(result)).analysis == "cca"
    named = _canonical(result) if analysis == "cca" else _correspondence(result, analysis)
    found = [_quantity(name, value, result) for name, value in named]
    for function, data, options in _calls(result, analysis):
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
            found += _of_r(function(*data, **options), result.n)
    return [quantity for quantity in found if quantity.field.values.size], analysis == "cca"


def _quantity(name: str, value: Any, fit: Any) -> Quantity:
    by_axis = getattr(value, "axes", [pd.Index([])])[-1].name in ("pair", "axis")
    if isinstance(getattr(value, "index", None), pd.MultiIndex):
        value = value.set_axis([":".join(map(str, label)) for label in value.index])
    field = as_field(value, name)
    if by_axis and field.is_vector:
        field = Field(field.values.T)
    scalings: list[Factor] = []
    if matches(name, ("*coefficients", "*scores")):
        scalings += by_sample_size(fit.n)
    elif matches(name, (*_SHARES, "*percent*", "*inertias", "squared*", "eta2")):
        scalings += by_hundreds()
    return Quantity(name, field, by_axis, matches(name, _SIGNED), tuple(scalings))


def _canonical(fit: Any) -> Iterator[tuple[str, Any]]:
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


def _correspondence(fit: Any, analysis: str) -> Iterator[tuple[str, Any]]:
    yield "inertias", fit.inertias
    yield "singular values", np.sqrt(fit.inertias)
    yield "percent", fit.percent
    yield "cumulative percent", fit.percent.cumsum()
    yield "total_inertia", fit.total_inertia
    if analysis == "ca":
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


def _calls(fit: Any, analysis: str) -> Iterator[tuple[Any, tuple[Any, ...], dict[str, Any]]]:
    """R's functions on the fit's data. A book may have used another method than the fit."""
    if analysis == "cca" and fit.data is not None:
        blocks = fit.data[list(fit.x.names)], fit.data[list(fit.y.names)]
        yield from ((function, blocks, {}) for function in (r.cancor, r.cc))
    elif analysis == "ca" and isinstance(fit.table, pd.DataFrame):
        yield from ((function, (fit.table,), {}) for function in (r.ca, r.CA))
    elif analysis == "mca" and fit.answers is not None:
        active = (fit.answers[list(fit.variables)],)
        yield r.MCA, active, {}
        for method in ("adjusted", "indicator", "Burt", "JCA"):
            yield r.mjca, active, {"lambda_": method}


def _of_r(result: Any, n: int | None) -> Iterator[Quantity]:
    fields = flatten(result)
    layout = recognise(fields)
    spectrum = fields[layout.axes.spectrum].values.ravel()
    method = fields["lambda"].values.flat[0] if layout.name == "mjca" else "adjusted"
    owner = layout.name if method == "adjusted" else f'mjca(lambda = "{method}")'
    if "scores$xscores" in fields:
        n = len(fields["scores$xscores"].values)
    if layout.analysis != "cca":
        squares = Field(spectrum[None] ** 2)
        yield Quantity(f"{owner}'s {layout.axes.spectrum}, squared", squares, by_axis=True)
    for name, field in with_names(fields, layout.names).items():
        if (
            field.has_text
            or field.is_blank
            or matches(name, ("call$*", "nd*", "N", "*sup", "Burt", "*.n"))
        ):
            continue
        if name in (layout.axes.spectrum, "inertia.e"):
            yield Quantity(f"{owner}'s {name}", Field(field.values.T), by_axis=True)
            continue
        count = field.values.shape[1]
        scalings = known_scalings(name, layout.axes, n, spectrum, count)
        signed = layout.axes.side(name) is not None
        yield Quantity(
            f"{owner}'s {name}", field, layout.axes.has_columns(name), signed, tuple(scalings)
        )
