"""``furtado ca``."""

import contextlib
import warnings
from argparse import Namespace
from collections.abc import Hashable
from typing import Any, NamedTuple

import pandas as pd

from furtado_py._inputs.contingency import contingency_table
from furtado_py._inputs.layout import Lines, Side, lay_out
from furtado_py._inputs.roles.rows import described
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.cli.data import Data
from furtado_py.cli.names import resolve
from furtado_py.cli.outcome import Outcome, attributes, points
from furtado_py.errors import InputError, quoted

type _Supplementary = dict[str, list[Hashable]]


class _Source(NamedTuple):
    """The arguments of ``correspondence`` that say where the counts are."""

    table: pd.DataFrame | Hashable
    columns: Hashable = None
    data: pd.DataFrame | None = None
    counts: Hashable | list[Hashable] = None
    row_labels: bool | None = None


def analyse(data: Data, options: Namespace) -> Outcome:
    """The fit, and the resampling that was asked for."""
    with data.announcing():
        fit, _ = _fit(data, _source(data, options), options, options.axes)
    found: dict[str, object] = {}
    seed = options.seed
    if options.monte_carlo:
        found["monte_carlo_test"] = fit.monte_carlo_test(n_resamples=options.monte_carlo, rng=seed)
    if options.ellipses:
        found["ellipses"] = fit.ellipses(
            n_resamples=options.ellipses, confidence=options.confidence, rng=seed
        )
    return Outcome(fit, list(found.values()), lambda: _fields(fit, found))


def to_check(data: Data, options: Namespace) -> tuple[list[Any], dict[str, Any]]:
    """The table that the analysis takes: cross-tabulated, and without totals and empty rows."""
    model = {"n_axes": options.axes}
    with data.announcing():
        source = _source(data, options)
        # A saved result says what R made of the table, so the table stays as it was read.
        if options.saved and source.data is None and data.has_row_labels:
            return [data.frame], _supplementary(options, *data.frame.axes) | model
        fit, supplementary = _fit(data, source, options, n_axes=1)
    return [fit.data], supplementary | model


def _source(data: Data, options: Namespace) -> _Source:
    """What the flags say. ``correspondence`` decides all that they leave open."""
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
        return _Source(rows, columns[0], data.frame, counts)
    if counts is not None and (columns or rows is not None or data.has_row_labels):
        raise InputError("--counts goes with one variable in --rows and one in --columns.")
    if rows is not None:
        data.apply("set_index", rows)
    data.number_rows()
    chosen = [name for name in dict.fromkeys(columns) if name != rows]
    row_labels = False if options.row_labels is False else None  # With True, they are the index.
    return _Source(data.frame, counts=chosen or counts, row_labels=row_labels)


def _fit(
    data: Data, source: _Source, options: Namespace, n_axes: int | None
) -> tuple[CorrespondenceFit, _Supplementary]:
    supplementary = _announce_roles(data, source, options)
    keywords = source._asdict()
    table, columns = keywords.pop("table"), keywords.pop("columns")
    keywords |= {**supplementary, "n_axes": n_axes, "summary_rows": options.summary_rows}
    arguments = [table] if source.data is None else [table, columns]
    return data.analyse("correspondence", *arguments, **keywords), supplementary


def _announce_roles(data: Data, source: _Source, options: Namespace) -> _Supplementary:
    """Say which roles the analysis will find, and give the labels of the supplementary points."""
    rows, columns = Lines("row", (), options.summary_rows), Lines("column", ())
    with contextlib.suppress(InputError):  # They may be levels, and not columns of the file.
        columns.supplementary = resolve(options.supplementary_columns, data.frame.columns, "")
    with warnings.catch_warnings(action="ignore"):  # The analysis gives them, after this line.
        whole = contingency_table(*source, rows, columns)
        supplementary = _supplementary(options, whole.index, whole.columns)
        rows.supplementary, columns.supplementary = supplementary.values()
        roles = lay_out(whole, rows, columns)
    counts = [f"Counts: {source.counts!r}"] if isinstance(source.counts, str) else []
    data.announce(_phrase("Rows", roles.rows), _phrase("Columns", roles.columns), *counts)
    return supplementary


def _supplementary(options: Namespace, rows: pd.Index, columns: pd.Index) -> _Supplementary:
    sides = {"supplementary_rows": rows, "supplementary_columns": columns}
    return {
        name: resolve(getattr(options, name), labels, f"--{name.replace('_', '-')}")
        for name, labels in sides.items()
    }


def _phrase(noun: str, side: Side) -> str:
    source = "" if side.labels.name is None else f" from {side.labels.name!r}"
    phrase = f"{noun}{source}: {quoted(side.labels[side.active], 4)}"
    left_out = dict.fromkeys(side.labels[side.totals], "total") | side.others
    return f"{phrase}; left out {described(left_out)}" if left_out else phrase


def _fields(fit: CorrespondenceFit, resampled: dict[str, object]) -> dict[str, Any]:
    fields = attributes(fit, ["inertias", "percent", "total_inertia", "n", "left_out"])
    fields["chi2_test"] = attributes(fit.chi2_test(), ["statistic", "df", "pvalue"])
    fields |= {"rows": points(fit.rows), "columns": points(fit.columns)}
    if test := resampled.get("monte_carlo_test"):
        fields["monte_carlo_test"] = attributes(test, ["statistic", "pvalue", "n_resamples"])
    if ellipses := resampled.get("ellipses"):
        shapes = {side: getattr(ellipses, side).to_dict("list") for side in ("rows", "columns")}
        fields["ellipses"] = attributes(ellipses, ["axes", "confidence", "n_resamples"]) | shapes
    return fields
