"""Categorical answers to codes and levels. Finding what is odd is kept apart from acting on it."""

import functools
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import Selection, is_sparse
from furtado_py._core.correspondence.indicator import Codes, Indicator
from furtado_py._core.types import Mask
from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.levels import distinct_values, factors_of_strings, ranked, with_own_levels
from furtado_py.errors import InputError, quoted

MAX_CATEGORIES = 5000
MISSING = "NA"
_CATEGORY_INDEX: dict[str, Any] = {"names": ("variable", "level"), "verify_integrity": False}


@dataclass(frozen=True, eq=False)
class Variable:
    """One variable. If ``has_missing``, its last level stands for a missing answer."""

    name: Hashable
    levels: pd.Index
    codes: Codes
    has_missing: bool

    def keep_levels(self, kept: Mask) -> Variable:
        """Without some levels; whoever had one of them gets the code −1."""
        if kept.all():
            return self
        new_codes = np.where(kept, np.cumsum(kept) - 1, -1).astype(self.codes.dtype)
        has_missing = self.has_missing and bool(kept[-1])
        levels = self.levels[kept].infer_objects()
        return Variable(self.name, levels, new_codes[self.codes], has_missing)

    def factor(self) -> pd.Categorical:
        """The answers as they were given, with missing ones missing."""
        if not self.has_missing:
            return pd.Categorical.from_codes(self.codes, self.levels, validate=False)
        codes = np.where(self.codes == len(self.levels) - 1, -1, self.codes)
        return pd.Categorical.from_codes(codes, self.levels[:-1].infer_objects(), validate=False)


@dataclass(frozen=True, eq=False)
class Answers:
    """Variables answered by the individuals of ``index``."""

    variables: tuple[Variable, ...]
    index: pd.Index

    @functools.cached_property
    def indicator(self) -> Indicator:
        sizes = tuple(len(variable.levels) for variable in self.variables)
        return Indicator(tuple(variable.codes for variable in self.variables), sizes)

    @property
    def names(self) -> pd.Index:
        names = [variable.name for variable in self.variables]
        return pd.Index(names, name="variable", tupleize_cols=False)

    @property
    def categories(self) -> pd.MultiIndex:
        """Each category as (variable, level)."""
        levels = [level for variable in self.variables for level in variable.levels.tolist()]
        if {bool, int} <= set(map(type, levels)):  # or pandas takes True and 1 for one level
            levels = [str(level) if isinstance(level, bool) else level for level in levels]
        codes, distinct = pd.Index(levels, dtype=object, tupleize_cols=False).factorize()
        levels_and_codes: list[Any] = [[self.names, distinct], [self.indicator.variable_of, codes]]
        return pd.MultiIndex(*levels_and_codes, **_CATEGORY_INDEX)

    @property
    def stands_for_missing(self) -> Mask:
        """For each category, whether it is that of a missing answer."""
        mask = np.zeros(sum(self.indicator.sizes), dtype=bool)
        mask[np.cumsum(self.indicator.sizes) - 1] = [v.has_missing for v in self.variables]
        return mask

    def select(self, positions: Iterable[int]) -> Answers:
        """Some of the variables."""
        return Answers(tuple(self.variables[position] for position in positions), self.index)

    def take(self, individuals: Selection) -> Answers:
        """Some of the individuals, with every level."""
        variables = (replace(v, codes=v.codes[individuals]) for v in self.variables)
        return Answers(tuple(variables), self.index[individuals])

    def without_individuals(self) -> Answers:
        """The variables and their levels alone, sharing no memory with the codes."""
        variables = (replace(v, codes=np.empty(0, v.codes.dtype)) for v in self.variables)
        return Answers(tuple(variables), pd.RangeIndex(0))

    def keep_categories(self, kept: Mask) -> Answers:
        """Without some categories; whoever had one of them gets the code −1."""
        if kept.all():
            return self
        parts = np.split(kept, np.cumsum(self.indicator.sizes)[:-1])
        return Answers(
            tuple(map(Variable.keep_levels, self.variables, parts, strict=True)), self.index
        )

    def without_unused(self) -> Answers:
        return self.keep_categories(self.indicator.counts() > 0)

    def frame(self) -> pd.DataFrame:
        """The answers as categoricals."""
        columns = {position: v.factor() for position, v in enumerate(self.variables)}
        frame = pd.DataFrame(columns, index=self.index, copy=False)
        frame.columns = self.names.rename(None)
        return frame


def answers_frame(values: Any, name: str = "answers") -> pd.DataFrame:
    """One row for each individual and one named column for each variable."""
    if is_sparse(values):
        raise InputError(f"{name} is a sparse matrix. For counts or indicators use correspondence.")
    values = to_pandas(values, name)
    if isinstance(values, np.ndarray) and values.dtype.kind == "U" and values.ndim == 2:
        values = factors_of_strings(values)
    if not isinstance(values, pd.DataFrame):
        try:
            plain = isinstance(values, np.ndarray) and values.dtype.kind != "O"
            values = pd.DataFrame(values, dtype=None if plain else object, copy=False)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"{name} must be a table with a row for each individual and a column for each "
                f"variable; got a {type(values).__name__} ({error})."
            ) from None
    if 0 in values.shape:
        raise InputError(f"{name} is empty: it has {len(values)} rows, {values.shape[1]} columns.")
    if not values.columns.is_unique:
        repeated = values.columns[values.columns.duplicated()].unique()
        raise InputError(f"{name} has more than one column named {quoted(repeated)}.")
    return values


def as_answers(values: object, name: str = "answers") -> Answers:
    """Levels in R's order, unused ones kept. A missing answer is a last level, named NA."""
    frame = answers_frame(values, name)
    variables = tuple(as_variable(column, label) for label, column in frame.items())
    total = sum(len(variable.levels) for variable in variables)
    if min(total, len(frame)) > MAX_CATEGORIES:
        widest = max(variables, key=lambda variable: len(variable.levels))
        raise InputError(
            f"The variables have {total:,} categories in all, past the limit of "
            f"{MAX_CATEGORIES:,}. The one with most is {quoted([widest.name])}, "
            f"with {len(widest.levels):,}."
        )
    return Answers(variables, frame.index.copy())


def as_variable(column: pd.Series, name: Hashable, most: float = MAX_CATEGORIES) -> Variable:
    """A column's codes and levels. More than ``most`` levels are refused before sorting."""
    codes: Codes
    if (factor := with_own_levels(column)) is not None:
        if len(factor.categories) > MAX_CATEGORIES:
            factor = factor.remove_unused_categories()
        codes, levels = factor.codes, factor.categories
    else:
        codes, levels = distinct_values(column, f"The column {quoted([name])}")
    if len(levels) > most:
        raise _not_categorical(name, len(levels), len(column))
    if factor is None:
        levels, ranks = ranked(levels)
        codes = ranks.take(codes)
    if levels.dtype.kind == "f" and (np.abs(levels) < 2**53).all() and (levels % 1 == 0).all():
        levels = levels.astype(np.int64)  # whole codes, which one missing answer made floats
    codes = codes.astype(np.min_scalar_type(-len(levels) - 2))
    has_missing = bool(codes.min() < 0)
    if has_missing:
        codes[codes < 0] = len(levels)
        label = MISSING
        while label in levels.astype(object):
            label += "*"
        levels = levels.astype(object).insert(len(levels), label)
    return Variable(name, levels, codes, has_missing)


def refuse_identifiers(answers: Answers) -> None:
    """Refuse a variable in which nearly everyone answers differently, or a measurement."""
    for variable in answers.variables:
        if len(variable.levels) < 10:
            continue
        counts = np.bincount(variable.codes, minlength=len(variable.levels))
        given = slice(-1 if variable.has_missing else None)
        used, answered = np.count_nonzero(counts[given]), counts[given].sum()
        measured = used > 20 and variable.levels[given].inferred_type == "floating"
        if measured or used >= max(10, 0.9 * answered):
            raise _not_categorical(variable.name, int(used), len(variable.codes))


def _not_categorical(name: Hashable, distinct: int, n: int) -> InputError:
    return InputError(
        f"The column {quoted([name])} has {distinct:,} different values in {n:,} rows: it holds "
        "identifiers or measurements, not categories. Leave it out, group its values, or name it "
        "in measurements=."
    )
