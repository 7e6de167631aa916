"""The data and the options that reproduce a correspondence analysis."""

from typing import Any

import numpy as np

from furtado_py.analysis.multiple import MultipleCorrespondenceFit
from furtado_py.analysis.simple import CorrespondenceFit
from furtado_py.report._literals import column_of, names_of
from furtado_py.report._plan import Plan, SavedMatrix, matrix_of

_MAX_SAVED_LABELS = 1000


def simple_plan(fit: CorrespondenceFit) -> Plan:
    sides = fit._layout.rows, fit._layout.columns
    labels = [side.labels[side.kept] for side in sides]
    extra = [np.flatnonzero(side.projected[side.kept]) for side in sides]
    sparse = not isinstance(fit._layout.whole.values, np.ndarray)
    saved = "fit.data.toarray()" if sparse else "fit.data.fillna(0)"
    table = matrix_of(
        "counts", labels[0], labels[1], lambda: fit.data.toarray() if sparse else fit.data, saved
    )
    if table.values is None and max(map(len, labels)) > _MAX_SAVED_LABELS:
        table = SavedMatrix(table.name, None, None, None, saved)
    settings = {"rows": extra[0], "cols": extra[1], "n_axes": len(fit.inertias)}
    return Plan("simple", settings, matrices=[table])


def multiple_plan(fit: MultipleCorrespondenceFit, most_values: int) -> Plan:
    sizes = fit._levels.indicator.sizes
    settings = {"method": fit.method, "n_axes": len(fit.inertias), "sizes": sizes}
    survey = fit._survey
    # R's packages stop at a single variable, a constant one, and fewer than two axes.
    ordinary = min(len(sizes), *sizes, len(fit.inertias)) > 1
    if survey is not None and ordinary and (fit.method == "indicator" or fit.weights is None):
        cells = len(survey.whole.index) * len(survey.whole.names)
        if cells <= most_values:
            return _from_answers(fit, settings)
    labels = fit.categories.labels
    burt = matrix_of("burt", labels, labels, lambda: fit.burt, "fit.burt")
    return Plan("burt", settings, matrices=[burt])


def _from_answers(fit: MultipleCorrespondenceFit, settings: dict[str, Any]) -> Plan:
    answers, survey = fit.answers, fit._survey
    assert answers is not None and survey is not None
    columns = [column_of(values, is_factor=True) for _name, values in answers.items()]
    settings |= {
        "rows": np.flatnonzero(survey.extra_individuals),
        "cols": np.flatnonzero(~answers.columns.isin(fit.variables)),
        "weights": None if fit.weights is None else fit.weights.to_numpy(),
    }
    return Plan("multiple", settings, dict(zip(names_of(answers.columns), columns, strict=True)))
