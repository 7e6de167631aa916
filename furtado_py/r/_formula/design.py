"""The model matrix, with R's columns under R's names."""

from typing import NamedTuple

import numpy as np
import pandas as pd
lazy from formulaic.transforms import contrasts as codings

from furtado_py._core.types import Floats
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import Parts, label_at, numeric_parts
from furtado_py.errors import InputError, check_choice, quoted
from furtado_py.r._formula.expressions import Values
from furtado_py.r._formula.model import Model
from furtado_py.r._formula.syntax import FormulaVariable
from furtado_py.r._names import r_names

type Levels = dict[FormulaVariable, pd.CategoricalDtype]
MISSING_ADVICE = 'Fill it in, or leave out the incomplete rows with na_action="na.omit".'


class ModelMatrix(NamedTuple):
    """The columns without the intercept's, the number of each one's term, and the levels used."""

    table: Parts
    assign: list[int]
    levels: Levels


def model_matrix(
    model: Model, levels: Levels | None = None, contrasts: str = "contr.treatment"
) -> ModelMatrix:
    """R's ``model.matrix``. New data are coded by the ``levels`` of the design that was fitted.

    A factor has contrasts where the rest of its term is in the model, and else a column for each
    level (Chambers and Hastie 1992, section 2.4.1).
    """
    check_choice("contrasts", contrasts, ["contr.treatment", "contr.sum", "contr.helmert"])
    factors = {}
    for variable in model.terms.variables:
        values = model.values[variable]
        if _is_factor(values) if levels is None else variable in levels:
            known = None if levels is None else levels[variable]
            factors[variable] = complete_factor(values, variable.text, model.index, known)
    earlier: list[set[FormulaVariable]] = [set()] if model.terms.intercept else []
    parts: list[np.ndarray] = []
    names: list[str] = []
    assign: list[int] = []
    for number, term in enumerate(model.terms.terms, 1):
        coded = []
        for variable in term:
            rest = set(term) - {variable}
            if variable in factors:
                spanned = any(rest <= other for other in earlier)
                coded.append(_coded(factors[variable], variable.text, spanned, contrasts))
            else:
                coded.append(_numbers(model.values[variable], variable.text, model.index))
        columns, labels = coded[0]
        for more, suffixes in coded[1:]:
            refuse_dense((len(columns), len(labels) * len(suffixes)), "The formula")
            columns = (more[:, :, None] * columns[:, None, :]).reshape(len(columns), -1)
            labels = [f"{label}:{suffix}" for suffix in suffixes for label in labels]
        parts.append(columns)
        names += labels
        assign += [number] * len(labels)
        if len(term) > 1 or term[0] in factors or earlier:
            earlier.append(set(term))
    table = Parts(parts, (len(model.index), len(names)), pd.Index(names), model.index)
    return ModelMatrix(table, assign, {variable: each.dtype for variable, each in factors.items()})


def complete_factor(
    values: Values | pd.Categorical,
    name: str,
    index: pd.Index | None,
    known: pd.CategoricalDtype | None = None,
) -> pd.Categorical:
    """A factor without a missing value, on its own used levels or on ``known`` ones."""
    factor = as_factor(values)
    if factor.codes.min() < 0:
        row = label_at(index, factor.codes.argmin())
        raise InputError(f"{name!r} is missing in row {row}. {MISSING_ADVICE}")
    if not np.bincount(factor.codes, minlength=len(factor.categories)).all():
        factor = factor.remove_unused_categories()
    if known is None:
        return factor
    if len(new := factor.categories.difference(known.categories)):
        raise InputError(f"{name!r} has the new level {quoted(new)}.")
    return factor.set_categories(known.categories, ordered=known.ordered)


def _is_factor(values: Values) -> bool:
    if isinstance(values, pd.DataFrame):
        return False
    return pd.api.types.infer_dtype(values) in ("categorical", "string", "boolean")


def _numbers(values: Values, name: str, index: pd.Index) -> tuple[np.ndarray, list[str]]:
    if isinstance(values, pd.Series) and values.dtype == np.float64:
        return values.to_numpy()[:, None], [name]
    frame = values.to_frame(name) if isinstance(values, pd.Series) else values
    table = numeric_parts(frame.set_axis(index), "data")
    if table.shape[1] == 1:
        return table.stacked(), [name]
    suffixes = range(1, table.shape[1] + 1) if table.columns is None else table.columns
    return table.stacked(), [f"{name}{suffix}" for suffix in suffixes]


def _coded(
    factor: pd.Categorical, name: str, spanned: bool, contrasts: str
) -> tuple[Floats, list[str]]:
    count = len(factor.categories)
    if count < 2:
        raise InputError(f"The factor {name!r} has one level only, so it has no effect.")
    refuse_dense((len(factor), count), f"The factor {name!r}, with {count:,} levels,")
    coding, suffixes = np.eye(count), list(r_names(factor.categories))
    if spanned and factor.ordered:
        coding = np.asarray(codings.PolyContrasts().get_coding_matrix(range(count)))
        suffixes = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, count))][: count - 1]
    elif spanned and contrasts == "contr.treatment":
        coding, suffixes = coding[:, 1:], suffixes[1:]
    elif spanned:
        kind = codings.SumContrasts if contrasts == "contr.sum" else codings.HelmertContrasts
        coding = np.asarray(kind().get_coding_matrix(range(count)), dtype=np.float64)
        suffixes = list(map(str, range(1, count)))
    return coding.take(factor.codes, axis=0), [name + suffix for suffix in suffixes]
