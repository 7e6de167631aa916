"""The tables of R's printouts, with the labels that R prints and our values in full."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from furtado_py import r
from furtado_py.crosscheck.comparison.fields import Field
from furtado_py.crosscheck.faults.canonical import lower_tail, roy_degrees, roy_test
from furtado_py.crosscheck.printouts.quantity import UNSIGNED, Misprint, Quantity, row_or_matrix
from furtado_py.r._ca.layout import printed_shares
from furtado_py.r._ca.results import Ca, Mjca
from furtado_py.r._conventions import rounded
from furtado_py.r._factominer.results import CAResult, MCAResult

type PrintedColumns = list[tuple[str, ArrayLike, int]]
"""Each column's heading, its values, and the axis with which it changes sign."""


def _table(
    name: str, owner: str, rows: Iterable[object] | None, columns: PrintedColumns
) -> Quantity:
    heads, values, axes = zip(*columns, strict=True)
    matrix = np.column_stack(values).astype(float)
    stubs = range(1, len(matrix) + 1) if rows is None else rows
    field = Field(matrix, (tuple(map(str, stubs)), heads))
    return Quantity(name, field, owner, np.broadcast_to(axes, matrix.shape), is_printout=True)


def _plain(**columns: ArrayLike) -> PrintedColumns:
    return [(head, values, UNSIGNED) for head, values in columns.items()]


def statement(owner: str, called: str, *values: object) -> Quantity:
    return Quantity(f"{owner}'s {called.rstrip(':')}", row_or_matrix(values), owner, called=called)


def asymptotic_tests(x: pd.DataFrame, y: pd.DataFrame) -> Iterator[Quantity]:
    correlations, (n, p), q = r.cancor(x, y).cor, x.shape, y.shape[1]
    for statistic in ("Wilks", "Hotelling", "Pillai", "Roy"):
        test = r.p_asym(correlations, n, p, q, statistic)
        steps = [f"{k} to {len(test.stat)}:" for k in range(1, len(test.stat) + 1)]
        columns = {name: test[name] for name in ("stat", "approx", "df1", "df2", "p.value")}
        table = _table(f"p.asym, {statistic}", "", steps, _plain(**columns))
        misprints = [Misprint(lower_tail.about.text, table.field.values, 2e-15)]
        if statistic == "Roy" and p > q:
            in_r = np.array([[test.stat[0], *roy_test(test.stat[0], n, q).values()]])
            misprints.append(Misprint(roy_degrees.about.text, in_r, 2e-15))
        yield replace(table, misprints=tuple(misprints))


def of_ca_package(fit: Ca | Mjca, owner: str) -> Iterator[Quantity]:
    """``print`` and ``summary`` of a result of ``ca`` or ``mjca``."""
    inertias, is_simple = fit.sv**2, isinstance(fit, Ca)
    shares = printed_shares(inertias)[0] if is_simple else fit["inertia.e"]
    columns = _plain(Value=rounded(inertias, 6), Percentage=100 * shares)
    yield _table(f"print of {owner}: inertias", owner, None, columns).across()
    sides = {"row": "rows", "col": "columns"} if is_simple else {"col": "columns"}
    for side, title in sides.items():
        names = fit[f"{side}names"] if is_simple else fit["levelnames"]
        columns = _plain(
            Mass=fit[f"{side}mass"], ChiDist=fit[f"{side}dist"], Inertia=fit[f"{side}inertia"]
        )
        coordinates = np.asarray(fit[f"{side}coord"]).T
        columns += [(f"Dim. {k + 1}", values, k) for k, values in enumerate(coordinates)]
        columns = [(head, rounded(values, 6), axis) for head, values, axis in columns]
        yield _table(f"print of {owner}: {title}", owner, names, columns).across()
    summary = r.summary(fit)
    percent = 100 * (inertias / inertias.sum() if is_simple else shares)
    columns = _plain(value=inertias, **{"%": percent, "cum%": percent.cumsum()})
    yield _table(f"summary of {owner}: inertias", owner, None, columns)
    total = inertias.sum() if is_simple else fit["inertia.t"]
    yield statement(owner, "Total:", total)
    yield statement(owner, "Total:", total, 100)
    for title in ("rows", "columns"):
        if (table := summary[title]) is not None:
            columns = [
                (head, values, int(head[3:]) - 1 if "k=" in head else UNSIGNED)
                for head, values in table.iloc[:, 1:].items()
            ]
            yield _table(f"summary of {owner}: {title}", owner, table["name"], columns)
    if isinstance(fit, Mjca) and fit.JCA_iter is not None:
        yield statement(owner, "Diagonal inertia", summary.JCA_ind)
        yield statement(owner, "Percentage explained by JCA", fit.nd, 100 * fit["inertia.et"])
        yield statement(owner, "Iterations in JCA", *fit.JCA_iter)


def of_factominer(fit: CAResult | MCAResult, owner: str) -> Iterator[Quantity]:
    """``summary`` of a result of ``CA`` or ``MCA``."""
    heads = ("Variance", "% of var.", "Cumulative % of var.")
    columns = _plain(**dict(zip(heads, np.asarray(fit.eig).T, strict=False)))
    axes = [f"Dim.{k + 1}" for k in range(len(fit.eig))]
    yield _table(f"summary of {owner}: eigenvalues", owner, axes, columns).across()
    heads = ("eigenvalue", "variance.percent", "cumulative.variance.percent")
    columns = _plain(**dict(zip(heads, np.asarray(fit.eig).T, strict=False)))
    yield _table(f"get_eigenvalue of {owner}", owner, axes, columns)
    parts = {"ctr": "contrib", "cos2": "cos2", "v.test": "v.test"}
    for name in fit.keys():  # noqa: SIM118
        points = fit[name]
        if name in ("eig", "call", "svd"):
            continue
        columns = _plain(**{"Iner*1000": 1000 * points.inertia}) if "inertia" in points else []
        for k in range(points.coord.shape[1]):
            columns.append((axes[k], points.coord.iloc[:, k], k))
            columns += [
                (head, points[part].iloc[:, k], k if part == "v.test" else UNSIGNED)
                for head, part in parts.items()
                if part in points
                and not (part == "v.test" and "row" in fit and name != "quali.sup")
            ]
        if columns:
            yield _table(f"summary of {owner}: {name}", owner, points.coord.index, columns)
    if isinstance(fit, CAResult):
        table = fit.call.X
        statistic = fit.call.N * fit.eig.iloc[:, 0].sum()
        pvalue = special.chdtrc((len(table) - 1) * (table.shape[1] - 1), statistic)
        yield statement(owner, "chi square of independence", statistic, pvalue)
        yield statement(owner, "categories of the table", *table.shape)


def chi_square_tests(table: pd.DataFrame) -> Iterator[Quantity]:
    for correct in (True, False):
        test = r.chisq_test(table, correct=correct)
        numbers = (np.ravel(test[name])[0] for name in ("statistic", "parameter", "p.value"))
        yield statement("chisq.test", "X-squared", *numbers)
    for name in ("observed", "expected", "residuals", "stdres"):
        yield Quantity(f"chisq.test's {name}", row_or_matrix(test[name]))
