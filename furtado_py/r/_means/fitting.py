"""R's ``manova``."""

from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._core.canonical.whitening import RANK_TOLERANCE, column_norms
from furtado_py._core.linear_model import regress
from furtado_py._core.moments import Centre
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.numeric import Parts, numeric_parts
from furtado_py._inputs.sets import require_squarable
from furtado_py.errors import InputError
from furtado_py.r._arrays import named
from furtado_py.r._formula.design import ModelMatrix, model_matrix
from furtado_py.r._formula.model import model_frame
from furtado_py.r._formula.syntax import Terms
from furtado_py.r._means.results import INTERCEPT, Manova, ManovaData, Strata
from furtado_py.r._observations import Observations
from furtado_py.r._printing.calls import call_text


def manova(
    formula: str,
    data: TableLike | None = None,
    *,
    contrasts: str = "contr.treatment",
    subset: VectorLike | None = None,
    na_action: str | None = None,
) -> Manova | Strata:
    """Multivariate analysis of variance. Each term is tested after the terms before it.

    ``r.summary(fit, test=)`` gives the test of "Pillai", "Wilks", "Hotelling-Lawley" or "Roy",
    and `summary_aov` a table for each response.

    Parameters
    ----------
    formula : str
        Such as "cbind(a, b) ~ block + g * h". ``Error(block)`` splits the analysis into strata.
    data : data frame, or mapping of names to vectors and matrices
        Text and categories are factors, and ``factor(x)`` makes one of numbers.
    contrasts : {"contr.treatment", "contr.sum", "contr.helmert"}
        How the coefficients code an unordered factor. The tests do not depend on it.
    subset, na_action
        The rows to take, and "na.omit" to leave out the incomplete ones.

    References
    ----------
    Krzanowski (1988), *Principles of Multivariate Analysis*, chapter 13.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.manova("cbind(Ca, Mg) ~ SB", data=fp.datasets.soils())
    >>> fp.r.summary(fit, test="Wilks").stats.columns.tolist()
    ['Df', 'Wilks', 'approx F', 'num Df', 'den Df', 'Pr(>F)']
    """
    model = model_frame(formula, data, subset, na_action)
    if not isinstance(model.response, pd.DataFrame) or model.response.shape[1] < 2:
        raise InputError('manova needs two responses or more, as in "cbind(a, b) ~ g".')
    call = call_text(
        "manova", formula, data=(data, None), contrasts=(contrasts, "contr.treatment"),
        subset=(subset, None), na_action=(na_action, None),
    )  # fmt: skip
    responses = numeric_parts(model.response.set_axis(model.index), "data")
    design = model_matrix(model, contrasts=contrasts)
    error_terms = model.terms.strata or Terms(None, [], True, None)
    errors = model_matrix(replace(model, terms=error_terms))
    if model.terms.strata and not model.terms.intercept:
        raise InputError("A model with Error needs its intercept.")

    joined = _side_by_side(errors.table, design.table, responses)
    origin = None if model.terms.intercept else np.zeros(joined.shape[1])
    centre, short = Observations(joined, model).shortened(origin)
    require_squarable(np.abs(short).max(axis=0), joined.columns)
    start, end = errors.table.shape[1], joined.shape[1] - responses.shape[1]
    count, mean = len(model.index), centre.mean[end:]
    whole = ManovaData(
        responses, column_norms(short[:, end:]), mean, model, design.levels, contrasts
    )
    if not model.terms.strata:
        return replace(_stratum(short, count, design, whole, centre), call=call)

    between = regress(short[:, :start], short[:, start:])
    numbers = np.array(errors.assign)[between.basis.kept]
    parts = {
        name: (between.effects[numbers == number], int((numbers == number).sum()))
        for number, name in enumerate(_labels(error_terms), 1)
    }
    parts["Within"] = between.residuals, count - 1 - len(numbers)
    sizes, strata = column_norms(short[:, start:]), {}
    for name, (rows, df) in parts.items():
        rows = np.where(column_norms(rows) > RANK_TOLERANCE * sizes, rows, 0.0)
        if df:
            strata[name] = _stratum(rows, df, design, whole, None)
    return Strata(strata, named(mean, responses.columns), call)


def _side_by_side(*tables: Parts) -> Parts:
    names = [
        name
        for t in tables
        for name in (range(1, t.shape[1] + 1) if t.columns is None else t.columns)
    ]
    parts = [part for table in tables for part in table.parts]
    return Parts(parts, (tables[0].shape[0], len(names)), pd.Index(names), tables[0].index)


def _labels(terms: Terms) -> list[str]:
    return [":".join(variable.text for variable in term) for term in terms.terms]


def _stratum(
    rows: Floats, df: int, design: ModelMatrix, whole: ManovaData, centre: Centre | None
) -> Manova:
    """The fit of rows that hold the design and then the responses. A stratum has no ``centre``."""
    terms = whole.model.terms
    width, assign = design.table.shape[1], np.array(design.assign, dtype=np.intp)
    present = np.arange(width) if centre else np.flatnonzero(rows[:, :width].any(axis=0))
    basis, effects, residuals = regress(rows[:, present], rows[:, width:])
    names, assign = list(np.asarray(design.table.columns)[present]), assign[present]
    coefficients = np.full((len(present), effects.shape[1]), np.nan)
    if len(effects):
        coefficients[basis.kept] = basis.solve(effects)
    by_term = {
        label: effects[assign[basis.kept] == number]
        for number, label in enumerate(_labels(terms), 1)
        if number in assign[basis.kept]
    }
    factor = basis.factor
    if centre and terms.intercept:
        offsets = centre.mean[basis.kept]
        coefficients = np.vstack([whole.mean - offsets @ coefficients[basis.kept], coefficients])
        by_term = {INTERCEPT: np.sqrt(df) * whole.mean[None, :], **by_term}
        names, assign = [INTERCEPT, *names], np.concatenate([[0], assign])
        factor = np.block([[np.sqrt(df), np.sqrt(df) * offsets], [offsets[:, None] * 0, factor]])
    balanced = np.abs(np.triu(factor, 1)).sum() <= 1e-8 * np.abs(factor.diagonal()).sum()
    return Manova(
        coefficients=named(coefficients, pd.Index(names), whole.responses.columns),
        rank=len(factor),
        assign=assign,
        df_residual=df - len(factor),
        _data=whole,
        _effects=by_term,
        _errors=residuals,
        _is_balanced=bool(balanced),
    )
