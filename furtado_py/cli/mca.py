"""``furtado mca``."""

from argparse import Namespace
from collections.abc import Hashable
from typing import Any, cast

import numpy as np
import pandas as pd

from furtado_py._inputs.answers import as_variable
from furtado_py._inputs.roles.answers import answer_rows
from furtado_py._inputs.survey import MAX_WHOLE_NUMBERS
from furtado_py.analysis.clusters import Clusters
from furtado_py.analysis.multiple.inference import MultipleAxis
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.cli.data import Data
from furtado_py.cli.names import resolve, resolve_one
from furtado_py.cli.outcome import Outcome, attributes, points, tables
from furtado_py.errors import quoted, warn


def analyse(data: Data, options: Namespace) -> Outcome:
    """The fit of the chosen answers."""
    answers, model = _model(data, options)
    fit = data.analyse(
        "multiple_correspondence", answers, **model, summary_rows=options.summary_rows
    )
    counts = fit.categories.counts
    if constant := [name for name, _ in counts.index[np.isclose(counts, fit.n, 1e-12, 0)]]:
        warn(
            f"Everyone has the same answer to {quoted(constant)}, which only shrinks the "
            "inertias. Choose the variables with --variables."
        )
    axes = [fit.describe(k) for k in fit.inertias.index[: options.describe or 0]]
    clusters = [] if options.clusters is None else [fit.cluster(options.clusters or None)]
    return Outcome(fit, [*axes, *clusters], lambda: _fields(fit, options.scores, axes, clusters))


def to_check(data: Data, options: Namespace) -> tuple[list[pd.DataFrame], dict[str, Any]]:
    """The answers and the options for the cross-check, which takes None for no weights."""
    answers, model = _model(data, options)
    return [answers], model | ({"weights": None} if model["weights"] is False else {})


def _model(data: Data, options: Namespace) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The answers with their weights, and the options of the analysis."""
    with data.announcing():
        active = data.variables(options.variables, "--variables")
        extra = data.variables(options.supplementary_variables, "--supplementary-variables")
        measured = data.variables(options.measurements, "--measurements")
        weights = data.variable(options.weights, "--weights")
        if data.example:
            active = active or list(data.example.factors)
        data.number_rows()
        weights = _settle(data, options, weights, [*active, *extra, *measured])
    weighting = [] if weights is False else [weights]
    if active:
        data.keep(list(dict.fromkeys([*active, *extra, *measured, *weighting])))
    data.as_numbers([*weighting, *measured])
    # Numbers that the user named as a variable are categories, however many there are.
    named = [name for name in active if name not in [*extra, *measured, *weighting]]
    if codes := [name for name in named if data.frame[name].nunique() > MAX_WHOLE_NUMBERS]:
        data.apply("astype", dict.fromkeys(codes, "category"))
    rows = data.frame.index
    individuals = resolve(options.supplementary_individuals, rows, "--supplementary-individuals")
    return data.frame, {
        "method": options.method,
        "n_axes": options.axes,
        "weights": weights,
        "supplementary_variables": extra,
        "supplementary_individuals": individuals,
        "measurements": measured,
        "exclude": _categories(options.exclude, data.frame, named) if options.exclude else [],
    }


def _settle(data: Data, options: Namespace, weights: Hashable, named: list[Hashable]) -> Hashable:
    """Leave out headers and totals, judged on all the columns. Return the weights, or False."""
    # A result that R saved or printed came from the rows as they stand.
    from_r = options.check and (options.saved or options.printed)
    kept, found = answer_rows(data.frame, weights, named, False if from_r else options.summary_rows)
    roles = [] if found is None else [f"Counts: {found!r}"]
    if rows := np.delete(np.arange(len(data.frame)), kept).tolist():
        roles.append(f"Left out, as headers or totals: row {quoted(row + 1 for row in rows)}")
        data.drop_rows(rows)
    data.announce(*roles)
    return False if found is None else cast("Hashable", found)


def _categories(typed: list[str], frame: pd.DataFrame, named: list[Hashable]) -> list[Hashable]:
    """Each is VARIABLE=LEVEL, or else a level. Either may hold an equals sign of its own."""
    meanings: dict[str, Hashable] = {}
    for name, column in (frame[named] if named else frame).items():
        for level in map(str, as_variable(column, name, np.inf).levels):
            meanings |= {level: level, f"{name}={level}": (name, level)}
    choices = pd.Index(list(meanings))
    return [meanings[str(resolve_one(text, choices, "--exclude"))] for text in typed]


def _fields(
    fit: MultipleCorrespondenceFit, scores: bool, axes: list[MultipleAxis], clusters: list[Clusters]
) -> dict[str, object]:
    fields = attributes(fit, ["inertias", "percent", "total_inertia", "n", "method", "converged"])
    fields |= attributes(fit, ["variables", "eta2", "left_out", "excluded", "at_bound"])
    categories = points(fit.categories) | attributes(fit.categories, ["counts", "v_tests"])
    categories["supplementary"] |= attributes(fit.categories.supplementary, ["counts", "v_tests"])
    fields |= {
        "axes_to_keep": fit.axes_to_keep(),
        "categories": categories,
        "supplementary_variables": fit.supplementary_eta2.index,
        "supplementary_eta2": fit.supplementary_eta2,
        "measurements": {"labels": fit.measurements.index, "correlations": fit.measurements},
    }
    if scores:
        fields["individuals"] = points(fit.individuals)
    if axes:
        fields["descriptions"] = list(map(_description, axes))
    if clusters:
        fields["clusters"] = _clusters(clusters[0])
    return fields


def _description(axis: MultipleAxis) -> dict[str, object]:
    fields = attributes(axis, ["axis", "percent", "negative", "positive"])
    return fields | tables(axis, ["variables", "categories", "measurements"])


def _clusters(clusters: Clusters) -> dict[str, object]:
    fields = attributes(clusters, ["labels", "sizes", "masses", "centres", "explained"])
    fields["individuals"] = clusters.labels.index
    return fields | tables(clusters, ["marks", "measurements"])
