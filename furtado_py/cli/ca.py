"""``furtado ca``."""

import contextlib
import warnings
from argparse import Namespace
from typing import Any

import pandas as pd

from furtado_py._inputs.contingency import contingency_table
from furtado_py._inputs.layout import Lines, TableRoles, lay_out
from furtado_py._inputs.roles.rows import described
from furtado_py.cli.data import Data
from furtado_py.cli.names import resolve
from furtado_py.cli.outcome import Outcome, attributes, points
from furtado_py.errors import InputError, quoted


def analyse(data: Data, options: Namespace) -> Outcome:
    """The fit, and the resampling that was asked for."""
    fit, _ = _fit(data, options, options.axes)
    found = {}
    if options.monte_carlo:
        found["monte_carlo_test"] = fit.monte_carlo_test(
            n_resamples=options.monte_carlo, rng=options.seed
        )
    if options.ellipses:
        found["ellipses"] = fit.ellipses(
            n_resamples=options.ellipses, confidence=options.confidence, rng=options.seed
        )
    return Outcome(fit, list(found.values()), lambda: _fields(fit, found))


def to_check(data: Data, options: Namespace) -> tuple[list[pd.DataFrame], dict[str, Any]]:
    """The table that the analysis takes: cross-tabulated, and without totals and empty rows.

    Beside a saved result a table stays as it was read, since that result says what R made of it.
    """
    fit, supplementary = _fit(data, options, n_axes=1)
    return [data.frame if fit is None else fit.data], supplementary | {"n_axes": options.axes}


def _fit(data: Data, options: Namespace, n_axes: int | None) -> tuple[Any, dict[str, Any]]:
    try:
        arguments, keywords = _arguments(data, options)
        if options.check and options.saved and len(arguments) == 1 and data.has_row_labels:
            return None, _supplementary(options, data.frame.index, data.frame.columns)
        with warnings.catch_warnings(action="ignore"):  # The analysis gives them, after this line.
            supplementary, layout = _roles(data, options, arguments, keywords)
        data.announce(*_phrases(layout, keywords.get("counts")))
    finally:
        data.announce()
    fit = data.analyse("correspondence", *arguments, **keywords, **supplementary, n_axes=n_axes)
    return fit, supplementary


def _arguments(data: Data, options: Namespace) -> tuple[list[Any], dict[str, Any]]:
    """The flags as the arguments of ``correspondence``, which decides all that they leave open."""
    rows = data.variable(options.rows, "--rows")
    columns = data.variables(options.columns, "--columns")
    if rows is None and not columns and data.example and data.example.factors:
        rows, columns = data.example.factors[0], [data.example.factors[1]]
    several = options.counts not in (None, "no") and data.variables([options.counts], "--counts")
    if several and len(several) > 1:
        columns, counts = [*columns, *several], None
    else:
        counts = data.variable(options.counts, "--counts")
    if counts is not None:
        data.as_numbers([counts])
    if rows is not None and len(columns) == 1:
        return [rows, columns[0]], {"data": data.frame, "counts": counts}
    if counts is not None and (columns or rows is not None or data.has_row_labels):
        raise InputError("--counts goes with one variable in --rows and one in --columns.")
    if rows is not None:
        data.apply("set_index", rows)
    data.number_rows()
    chosen = [name for name in dict.fromkeys(columns) if name != rows]
    unlabelled = False if options.row_labels is False else None
    return [data.frame], {"counts": chosen or counts, "row_labels": unlabelled}


def _roles(
    data: Data, options: Namespace, arguments: list[Any], keywords: dict[str, Any]
) -> tuple[dict[str, Any], TableRoles]:
    """The supplementary points by their labels, and the roles that the analysis will find."""
    table, second = (*arguments, None)[:2]
    rows, columns = Lines("row", (), data.summary_rows), Lines("column", ())
    with contextlib.suppress(InputError):  # They may be levels, and not columns of the file.
        columns.supplementary = resolve(options.supplementary_columns, data.frame.columns, "")
    frame, counts, row_labels = map(keywords.get, ("data", "counts", "row_labels"))
    whole = contingency_table(table, second, frame, counts, row_labels, rows, columns)
    supplementary = _supplementary(options, whole.index, whole.columns)
    rows.supplementary, columns.supplementary = supplementary.values()
    return supplementary, lay_out(whole, rows, columns)


def _supplementary(options: Namespace, rows: pd.Index, columns: pd.Index) -> dict[str, Any]:
    return {
        "supplementary_rows": resolve(options.supplementary_rows, rows, "--supplementary-rows"),
        "supplementary_columns": resolve(
            options.supplementary_columns, columns, "--supplementary-columns"
        ),
    }


def _phrases(layout: TableRoles, counts: object) -> list[str]:
    phrases = []
    sides = (
        ("Rows", layout.rows, layout.active.index),
        ("Columns", layout.columns, layout.active.columns),
    )
    for noun, side, active in sides:
        source = "" if active.name is None else f" from {active.name!r}"
        phrase = f"{noun}{source}: {quoted(active, 4)}"
        if left_out := dict.fromkeys(side.labels[side.totals], "total") | side.others:
            phrase += f"; left out {described(left_out)}"
        phrases.append(phrase)
    return phrases + ([f"Counts: {counts!r}"] if isinstance(counts, str) else [])


def _fields(fit: Any, resampled: dict[str, Any]) -> dict[str, Any]:
    fields = attributes(fit, ["inertias", "percent", "total_inertia", "n", "left_out"])
    fields["chi2_test"] = attributes(fit.chi2_test(), ["statistic", "df", "pvalue"])
    fields |= {"rows": points(fit.rows), "columns": points(fit.columns)}
    if test := resampled.get("monte_carlo_test"):
        fields["monte_carlo_test"] = attributes(test, ["statistic", "pvalue", "n_resamples"])
    if ellipses := resampled.get("ellipses"):
        shapes = {side: getattr(ellipses, side).to_dict("list") for side in ("rows", "columns")}
        fields["ellipses"] = attributes(ellipses, ["axes", "confidence", "n_resamples"]) | shapes
    return fields
