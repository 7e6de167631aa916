"""``furtado mca``."""

from argparse import Namespace
from typing import Any

import pandas as pd

from furtado_py._inputs.crosstab import counts_column
from furtado_py.cli.data import Data
from furtado_py.cli.names import resolve
from furtado_py.cli.outcome import Outcome, attributes, points
from furtado_py.errors import quoted, warn


def analyse(data: Data, options: Namespace) -> Outcome:
    """The fit of the chosen answers."""
    (answers,), model = to_check(data, options)
    fit = data.analyse("multiple_correspondence", answers, **model)
    levels = fit.categories.labels.get_level_values(0).value_counts()
    if constant := list(levels.index[levels == 1]):
        warn(
            f"Everyone has the same answer to {quoted(constant)}, which only shrinks the "
            "inertias. Choose the variables with --variables."
        )
    return Outcome(fit, (), lambda: _fields(fit, options.scores))


def to_check(data: Data, options: Namespace) -> tuple[list[pd.DataFrame], dict[str, Any]]:
    """The answers with their weights, and the options of the analysis."""
    active = data.variables(options.variables, "--variables")
    extra = data.variables(options.supplementary_variables, "--supplementary-variables")
    weights = data.variable(options.weights, "--weights")
    if data.example:
        active = active or list(data.example.factors)
    if weights is None:
        weights = counts_column(data.frame.drop(columns=extra))
    weighting = [] if weights is None else [weights]
    if active:
        data.keep(list(dict.fromkeys([*active, *extra, *weighting])))
    data.as_numbers(weighting)
    data.number_rows()
    rows = data.frame.index
    individuals = resolve(options.supplementary_individuals, rows, "--supplementary-individuals")
    return [data.frame], {
        "method": options.method,
        "n_axes": options.axes,
        "weights": weights,
        "supplementary_variables": extra,
        "supplementary_individuals": individuals,
    }


def _fields(fit: Any, scores: bool) -> dict[str, Any]:
    fields = attributes(fit, ["inertias", "percent", "total_inertia", "n", "method", "converged"])
    fields |= attributes(fit, ["variables", "eta2", "left_out"])
    fields |= {"axes_to_keep": fit.axes_to_keep(), "categories": points(fit.categories)}
    extra = fit.supplementary_eta2
    fields |= {"supplementary_variables": extra.index, "supplementary_eta2": extra}
    return fields | ({"individuals": points(fit.individuals)} if scores else {})
