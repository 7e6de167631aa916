"""FactoMineR's names for categories, and their order."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._inputs.answers import Answers, Variable, as_answers, as_variable
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import label_at
from furtado_py.errors import InputError
from furtado_py.r._names import r_names

_YES_OR_NO = {"y", "n", "Y", "N"}


def read_factors(frame: pd.DataFrame) -> Answers:
    return as_answers(frame, "X").without_unused()


def complete_factors(frame: pd.DataFrame, name: str, advice: str) -> Answers:
    """As `read_factors`, where no answer may be missing."""
    rows, columns = np.nonzero(frame.isna().to_numpy())
    if len(rows):
        raise InputError(
            f"{name}, column {label_at(frame.columns, columns[0])}, row "
            f"{label_at(frame.index, rows[0])} is missing. Give it a category, or {advice}."
        )
    return read_factors(frame)


def joined_names(answers: Answers, separator: str) -> pd.Index:
    """Every category as its variable, the separator and its level."""
    return pd.Index(
        [f"{v.name}{separator}{level}" for v in answers.variables for level in _texts(v)]
    )


def distinct_levels(answers: Answers) -> Answers:
    """A missing answer becomes ``A.NA``, and a variable that shares a level gets ``A_`` on all."""
    given = [_texts(v)[: len(v.levels) - v.has_missing] for v in answers.variables]
    uses = Counter(level for levels in given for level in set(levels))
    variables = []
    for variable, levels in zip(answers.variables, given, strict=True):
        if any(uses[level] > 1 for level in levels):
            levels = [f"{variable.name}_{level}" for level in levels]
        levels += [f"{variable.name}.NA"] * variable.has_missing
        named = replace(variable, levels=pd.Index(levels, dtype=object))
        # Levels that read alike, such as 1 and "1", are one level in R.
        variables.append(named if len(set(levels)) == len(levels) else _sorted(named))
    return Answers(tuple(variables), answers.index)


def under_fitted_levels(column: pd.Series, fitted: Variable) -> pd.Index:
    """New answers, renamed as `distinct_levels` renamed the ``fitted`` ones."""
    given, known = as_variable(column, fitted.name), set(fitted.levels)
    levels = _texts(given)
    for k, level in enumerate(levels):
        if level not in known and f"{fitted.name}_{level}" in known:
            levels[k] = f"{fitted.name}_{level}"
    if given.has_missing:
        levels[-1] = f"{fitted.name}.NA"
    return pd.Index(levels, dtype=object)[given.codes]


def in_r_order(answers: Answers) -> Answers:
    """One missing answer makes R sort the levels of all these variables by name."""
    if not any(variable.has_missing for variable in answers.variables):
        return answers
    return Answers(tuple(map(_sorted, answers.variables)), answers.index)


def category_names(answers: Answers) -> pd.Index:
    """The indicator matrix's column names. Among several variables a bare y becomes ``A.y``."""
    bare = _YES_OR_NO if len(answers.variables) > 1 else ()
    return pd.Index(
        [
            f"{variable.name}.{level}" if level in bare else level
            for variable in answers.variables
            for level in variable.levels.tolist()
        ]
    )


def variable_names(answers: Answers) -> pd.Index:
    return answers.names.rename(None)


def _sorted(variable: Variable) -> Variable:
    factor = as_factor(variable.levels)
    codes = factor.codes.astype(variable.codes.dtype).take(variable.codes)
    return Variable(variable.name, factor.categories, codes, has_missing=False)


def _texts(variable: Variable) -> list[str]:
    return r_names(variable.levels.tolist()).tolist()
