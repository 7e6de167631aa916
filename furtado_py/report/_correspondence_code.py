"""The data and the options that reproduce a correspondence analysis."""

from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import densified
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.report._literals import column_of, names_of
from furtado_py.report._plan import Plan, SavedMatrix, matrix_of

_MAX_SAVED_LABELS = 1000


def simple_plan(fit: CorrespondenceFit) -> Plan:
    sides = fit.data_rows, fit.data_columns
    labels, extra = [side.index for side in sides], [np.flatnonzero(side) for side in sides]
    data = fit.data
    saved = "fit.data.fillna(0)" if isinstance(data, pd.DataFrame) else "fit.data.toarray()"
    table = matrix_of("counts", labels[0], labels[1], lambda: densified(data), saved)
    if table.values is None and max(map(len, labels)) > _MAX_SAVED_LABELS:
        table = SavedMatrix(table.name, None, None, None, saved)
    settings = {"rows": extra[0], "cols": extra[1], "n_axes": len(fit.inertias)}
    return Plan("simple", settings, matrices=[table])


def multiple_plan(fit: MultipleCorrespondenceFit, most_values: int) -> Plan:
    sizes = tuple(fit.levels.tolist())
    excluded = fit.frequencies.index.isin(fit.excluded)
    settings = {
        "method": fit.method,
        "n_axes": len(fit.inertias),
        "sizes": sizes,
        "bounded": not fit.at_bound.empty,
        "excluded": np.flatnonzero(excluded),
    }
    answers = fit.answers
    # R's packages stop at a single variable, a constant one, and fewer than two axes.
    ordinary = min(len(sizes), *sizes, len(fit.inertias)) > 1
    # mjca takes no weights and no bound, and R's two packages exclude categories in other ways.
    in_mjca = fit.weights is None and fit.at_bound.empty and fit.excluded.empty
    in_r = ordinary and (fit.method == "indicator" or in_mjca)
    # FactoMineR takes positions for names where levels are numbers.
    if len(fit.excluded) and any(str(level).isdecimal() for _, level in fit.frequencies.index):
        in_r = False
    if answers is not None and in_r and answers.size <= most_values:
        return _from_answers(fit, answers, settings)
    labels = fit.frequencies.index
    burt = matrix_of("burt", labels, labels, lambda: fit.burt, "fit.burt")
    return Plan("burt", settings, matrices=[burt])


def _from_answers(
    fit: MultipleCorrespondenceFit, answers: pd.DataFrame, settings: dict[str, Any]
) -> Plan:
    columns = [column_of(values, is_factor=True) for _name, values in answers.items()]
    # R would fill in a missing measurement, and so give another correlation.
    measured = pd.DataFrame() if fit.measured is None else fit.measured.dropna(axis=1)
    columns += [column_of(values, is_factor=False) for _name, values in measured.items()]
    names = names_of([*answers.columns, *measured.columns])
    is_active = answers.columns.isin(fit.variables)
    factors = [(names[j], columns[j].categories) for j in np.flatnonzero(is_active)]
    categories = [(name, level) for name, levels in factors for level in levels]
    settings |= {
        "rows": np.flatnonzero(fit.is_supplementary),
        "cols": np.flatnonzero(~is_active),
        "measured": np.arange(answers.shape[1], len(columns)),
        "pairs": [categories[j] for j in settings["excluded"]],
        "weights": None if fit.weights is None else fit.weights.to_numpy(),
    }
    return Plan("multiple", settings, dict(zip(names, columns, strict=True)))
