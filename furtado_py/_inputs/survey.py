"""The role of each variable, level and individual: active, supplementary or left out."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.answers import (
    Answers,
    Variable,
    answers_frame,
    as_answers,
    as_variable,
    refuse_identifiers,
)
from furtado_py._inputs.crosstab import as_frequencies, column_of, counts_column
from furtado_py._inputs.kinds import Label, Labels, TableLike, VectorLike
from furtado_py._inputs.labels import chosen_by_label
from furtado_py._inputs.numeric import label_at
from furtado_py._inputs.supplementary import active_positions
from furtado_py.errors import InputError, quoted


@dataclass(frozen=True, eq=False)
class Survey:
    """The answers that are analysed or placed, in the parts that the analysis treats apart."""

    whole: Answers
    extra_individuals: Mask
    active: Answers
    extra_variables: Answers
    weights: Floats | None
    """Of the individuals of ``whole``."""
    left_out: dict[str, tuple]

    @property
    def active_weights(self) -> Floats | None:
        if self.weights is None or not self.extra_individuals.any():
            return self.weights
        return self.weights[~self.extra_individuals]


def as_survey(
    answers: TableLike,
    weights: Label | VectorLike,
    extra_variables: Labels,
    extra_individuals: Labels,
) -> Survey:
    frame = answers_frame(answers)
    extra = chosen_by_label(extra_individuals, frame.index, "supplementary_individuals")
    active_positions(frame.index, "individual", supplementary_individuals=np.flatnonzero(extra))
    left_out: dict[str, tuple] = {}
    if weights is None and not frame.columns.equals(pd.RangeIndex(frame.shape[1])):
        passive = chosen_by_label(extra_variables, frame.columns, "supplementary_variables")
        weights = counts_column(frame.loc[:, ~passive] if passive.any() else frame)
    if weights is not None:
        column = column_of(frame, weights, "weights")
        if not pd.api.types.is_list_like(weights):
            frame = frame.drop(columns=[weights])
        # A supplementary individual needs no weight.
        weights = as_frequencies(column.mask(extra & column.isna().to_numpy(), 0), "weights")
        if not weights[~extra].any():
            raise InputError("Every weight is zero, so nothing is left to analyse.")
        kept = extra | (weights > 0)
        if not kept.all():
            left_out["zero_weights"] = tuple(frame.index[~kept])
            frame, weights, extra = frame[kept], weights[kept], extra[kept]
    others = np.flatnonzero(
        chosen_by_label(extra_variables, frame.columns, "supplementary_variables")
    )
    shaping = active_positions(frame.columns, "variable", supplementary_variables=others)
    whole = as_answers(frame)
    analysed = whole.take(~extra) if extra.any() else whole
    refuse_identifiers(analysed)
    used = analysed.indicator.counts() > 0
    if not used.all():
        left_out["unused_levels"] = tuple(analysed.categories[~used])
        analysed = analysed.keep_categories(used)
    active = analysed.select(shaping) if len(others) else analysed
    return Survey(whole, extra, active, analysed.select(others), weights, left_out)


def without_individuals(answers: Answers) -> Answers:
    """The variables and their levels alone, sharing no memory with the codes."""
    variables = (replace(v, codes=np.empty(0, v.codes.dtype)) for v in answers.variables)
    return Answers(tuple(variables), pd.RangeIndex(0))


def recode(new: pd.DataFrame, fitted: Answers, name: str) -> Indicator:
    """The answers of other individuals, in the codes of the fitted levels."""
    absent = [v.name for v in fitted.variables if v.name not in new.columns]
    if absent:
        raise InputError(f"{name} lacks the variable {quoted(absent)}.")
    codes = tuple(_recode(new[v.name], v, name) for v in fitted.variables)
    return Indicator(codes, fitted.indicator.sizes)


def _recode(column: pd.Series, fitted: Variable, name: str) -> np.ndarray:
    given = as_variable(column, fitted.name)
    known = {level: code for code, level in enumerate(_keys(fitted))}
    codes = np.array([known.get(key, -1) for key in _keys(given)], dtype=np.int16)[given.codes]
    if codes.min() >= 0:
        return codes
    row = int(codes.argmin())
    unseen = [_keys(given)[code] for code in pd.unique(given.codes[codes < 0])]
    levels = [level for level in unseen if level is not None]
    what = "a missing answer" if unseen[0] is None else f"the level {quoted(levels)}"
    raise InputError(
        f"{name}, row {label_at(column.index, row)}: {quoted([fitted.name])} has {what}, which no "
        f"analysed individual had. Its levels are {quoted(fitted.levels)}."
    )


def _keys(variable: Variable) -> list[Hashable]:
    levels = variable.levels.tolist()
    return [*levels[:-1], None] if variable.has_missing else levels
