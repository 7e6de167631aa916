"""The role of each variable, level and individual: active, supplementary or left out."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ALL, Selection
from furtado_py._core.correspondence.indicator import Codes, Indicator
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.answers import (
    Answers,
    Variable,
    answers_frame,
    as_answers,
    as_variable,
    refuse_identifiers,
)
from furtado_py._inputs.crosstab import as_frequencies, column_of
from furtado_py._inputs.kinds import Label, Labels, TableLike, VectorLike
from furtado_py._inputs.labels import chosen_by_label
from furtado_py._inputs.numeric import label_at, numeric_block, require_finite
from furtado_py._inputs.roles.answers import settle
from furtado_py._inputs.supplementary import active_positions
from furtado_py.errors import InputError, quoted

MAX_WHOLE_NUMBERS = 11
"""Among text answers, a scale from 0 to 10 is the most that passes for categories unasked."""


@dataclass(frozen=True, eq=False)
class Survey:
    """The answers that are analysed or placed, in the parts that the analysis treats apart."""

    whole: Answers
    extra_individuals: Mask
    active: Answers
    extra_variables: Answers
    weights: Floats | None
    """Of the individuals of ``whole``."""
    measured: pd.DataFrame | None
    """The measurements of the same individuals."""
    kept: Selection
    """The active categories that are not excluded."""
    left_out: dict[str, tuple[Label, ...]]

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
    measurements: Labels,
    exclude: Labels,
    summary_rows: bool | None,
) -> Survey:
    frame = answers_frame(answers)
    named = frame.columns[np.concatenate(_columns(frame, extra_variables, measurements)[1:])]
    frame, weights = settle(frame, weights, named.tolist(), summary_rows)
    extra = chosen_by_label(extra_individuals, frame.index, "supplementary_individuals")
    active_positions(frame.index, "individual", supplementary_individuals=np.flatnonzero(extra))
    left_out: dict[str, tuple[Label, ...]] = {}
    frequencies = None
    if weights is not None:
        frequencies = _frequencies(column_of(frame, weights, "weights"), extra)
        if not pd.api.types.is_list_like(weights):
            frame = frame.loc[:, [name != weights for name in frame.columns]]
        counted = extra | (frequencies > 0)
        if not counted.all():
            left_out["zero_weights"] = tuple(frame.index[~counted])
            frame, frequencies, extra = frame[counted], frequencies[counted], extra[counted]
    shaping, others, numbers = _columns(frame, extra_variables, measurements)
    measured = _measured(frame.take(numbers, axis=1), extra) if len(numbers) else None
    if len(numbers):
        factors = np.union1d(shaping, others)
        frame = frame.take(factors, axis=1)
        shaping, others = factors.searchsorted(shaping), factors.searchsorted(others)
    whole = as_answers(frame)
    analysed = whole.take(~extra) if extra.any() else whole
    _refuse_whole_numbers(analysed, frame, shaping)
    refuse_identifiers(analysed)
    used = analysed.indicator.counts() > 0
    if not used.all():
        left_out["unused_levels"] = tuple(analysed.categories[~used])
        analysed = analysed.keep_categories(used)
    active = analysed.select(shaping) if len(others) else analysed
    kept = kept_categories(exclude, active, whole.select(shaping))
    placed = analysed.select(others)
    return Survey(whole, extra, active, placed, frequencies, measured, kept, left_out)


def _columns(frame: pd.DataFrame, extra: Labels, measurements: Labels) -> list[Indices]:
    """The positions of the active variables, the supplementary ones and the measurements."""
    picked = {
        name: np.flatnonzero(chosen_by_label(chosen, frame.columns, name))
        for name, chosen in [("supplementary_variables", extra), ("measurements", measurements)]
    }
    return [active_positions(frame.columns, "variable", **picked), *picked.values()]


def _frequencies(column: pd.Series, extra: Mask) -> Floats:
    # A supplementary individual needs no weight.
    weights = as_frequencies(column.mask(extra & column.isna().to_numpy(), 0), "weights")
    if not weights[~extra].any():
        raise InputError("Every weight is zero, so nothing is left to analyse.")
    return weights


def _measured(frame: pd.DataFrame, extra: Mask) -> pd.DataFrame:
    block = numeric_block(frame, "measurements")
    require_finite(block, "measurements", allow_missing=True)
    if (empty := np.isnan(block.values[~extra]).all(axis=0)).any():
        raise InputError(f"The measurement {quoted(frame.columns[empty])} has no values.")
    return pd.DataFrame(block.values, frame.index, frame.columns, copy=True)


def _refuse_whole_numbers(answers: Answers, frame: pd.DataFrame, active: Indices) -> None:
    """Among text answers, an age or a count is as likely a measurement as a set of codes."""
    for position in active.tolist():
        variable = answers.variables[position]
        count = len(variable.levels) - variable.has_missing
        if count <= MAX_WHOLE_NUMBERS or frame.dtypes.iloc[position] == "category":
            continue
        if _holds_numbers(variable) and not all(map(_holds_numbers, answers.variables)):
            raise InputError(
                f"The column {quoted([variable.name])} has {count:,} different numbers, among "
                "answers that are text. If they are measurements, name it in measurements=. If "
                "they are codes, make it categorical. Or leave it out."
            )


def _holds_numbers(variable: Variable) -> bool:
    given = variable.levels[: -1 if variable.has_missing else None]
    return bool(pd.to_numeric(given.to_series().astype(str), errors="coerce").notna().all())


def kept_categories(exclude: Labels, active: Answers, given: Answers) -> Selection:
    """The categories of ``active`` that are not excluded. Those ``given`` may be named, unused too.

    A category is named as (variable, level). A level alone stands for it in every variable.
    """
    if exclude is None:
        return ALL
    names = {variable.name for variable in given.variables}
    is_pair = isinstance(exclude, tuple) and len(exclude) == 2 and exclude[0] in names
    several = isinstance(exclude, Iterable) and not isinstance(exclude, str) and not is_pair
    items = list(exclude) if isinstance(exclude, Iterable) and several else [exclude]
    if not items:
        return ALL
    positions = _category_positions(active)
    known = _category_positions(given)
    excluded: set[int] = set()
    for item in items:
        key = tuple(map(str, item)) if isinstance(item, tuple | list) else str(item)
        if key not in known:
            raise InputError(f"exclude names {item!r}, {_why_unknown(key, given)}")
        excluded.update(positions.get(key, []))
    kept = np.delete(np.arange(sum(active.indicator.sizes)), list(excluded))
    if not len(kept):
        raise InputError("exclude leaves out every category, so nothing is left to analyse.")
    return kept if excluded else ALL


def _category_positions(answers: Answers) -> dict[Hashable, list[int]]:
    """By (variable, level) and by level alone, as text."""
    positions: dict[Hashable, list[int]] = {}
    for position, (name, level) in enumerate(answers.categories):
        for key in ((str(name), str(level)), str(level)):
            positions.setdefault(key, []).append(position)
    return positions


def _why_unknown(key: str | tuple[str, ...], answers: Answers) -> str:
    if isinstance(key, str) or len(key) != 2:
        return "which is no level of an active variable. Name a category as (variable, level)."
    for variable in answers.variables:
        if str(variable.name) == key[0]:
            return f"but the levels of {key[0]!r} are {quoted(variable.levels, 20)}."
    return f"but the active variables are {quoted(answers.names)}."


def recode(new: pd.DataFrame, fitted: Answers, name: str, allow_unknown: bool = False) -> Indicator:
    """The answers of other individuals, in the codes of the fitted levels.

    If it is allowed, an unknown level gets the code after its variable's last.
    """
    absent = [v.name for v in fitted.variables if v.name not in new.columns]
    if absent:
        raise InputError(f"{name} lacks the variable {quoted(absent)}.")
    codes = tuple(_recode(new[v.name], v, name, allow_unknown) for v in fitted.variables)
    return Indicator(codes, fitted.indicator.sizes)


def _recode(column: pd.Series, fitted: Variable, name: str, allow_unknown: bool) -> Codes:
    given = as_variable(column, fitted.name)
    known = {level: code for code, level in enumerate(_keys(fitted))}
    unknown = len(known) if allow_unknown else -1
    codes = np.array([known.get(key, unknown) for key in _keys(given)], dtype=np.int16)[given.codes]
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
