"""What MCA makes of its table before the analysis, and what it refuses."""

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.kinds import Label, Labels
from furtado_py._inputs.numeric import numeric_block, require_finite
from furtado_py.errors import InputError, quoted, warn_of_fault
from furtado_py.r._factominer.categories import (
    distinct_levels,
    in_r_order,
    read_factors,
)
from furtado_py.r._positions import positions

MAX_NUMERIC_CODES = 20


def factor_groups(frame: pd.DataFrame, active: Indices, more: Indices) -> tuple[Answers, ...]:
    """The active variables and any supplementary ones, with R's levels."""
    chosen = frame if len(active) == frame.shape[1] else frame.iloc[:, [*active, *more]]
    answers = read_factors(chosen)
    for variable, dtype in zip(answers.variables, chosen.dtypes, strict=True):
        distinct = len(variable.levels) - variable.has_missing
        if dtype.kind in "iuf" and distinct > MAX_NUMERIC_CODES:
            raise InputError(
                f"The column {quoted([variable.name])} holds {distinct:,} different numbers. List "
                "it in quanti_sup, or make it categorical if they are codes."
            )
    answers = distinct_levels(answers)
    parts = np.split(np.arange(chosen.shape[1]), [len(active)])
    return tuple(in_r_order(answers.select(part)) for part in parts if len(part))


def completed_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """With R's value for a missing number: the plain mean of all rows, supplementary ones too."""
    block = numeric_block(frame, "quanti_sup")
    require_finite(block, "quanti_sup", allow_missing=True)
    missing = np.isnan(block.values)
    if missing.all(axis=0).any():
        raise InputError(f"quanti_sup: {quoted(frame.columns[missing.all(axis=0)])} has no values.")
    values = np.where(missing, np.nanmean(block.values, axis=0), block.values)
    return pd.DataFrame(values, frame.index, frame.columns, copy=False)


def excluded_categories(excl: Labels, names: pd.Index) -> Indices:
    junk = positions(excl, names, "excl")
    given = np.ravel(np.array(excl))
    if given.dtype.kind not in "iuf":
        return np.sort(junk)
    namesakes = np.flatnonzero(names.isin([f"{number:.0f}" for number in given]))
    if len(namesakes) and set(namesakes) != set(junk):
        warn_of_fault(
            "MCA-excl-as-names",
            f"The positions in excl pick {quoted(names[junk])}. R mistakes them for names, and "
            f"excludes {quoted(names[namesakes])}. To exclude by name, pass text.",
        )
    return junk


def check_categories(active: Answers, names: pd.Index, junk: Indices, possible: int) -> None:
    if (unseen := active.indicator.counts() == 0).any():
        raise InputError(
            f"Only supplementary individuals chose {quoted(names[unseen])}, so the axes have no "
            "place for them."
        )
    if possible < 1:
        raise InputError("Every active variable of X is constant: there is no axis.")
    if len(junk) == len(names):
        raise InputError("excl leaves out every category: nothing is left to analyse.")


def as_analysed(
    frame: pd.DataFrame, groups: tuple[Answers, ...], numbers: pd.DataFrame | None
) -> pd.DataFrame:
    """The table with R's levels and its missing numbers filled in."""
    columns: dict[Label, object] = {v.name: v.factor() for group in groups for v in group.variables}
    if numbers is not None:
        columns |= {name: column.to_numpy() for name, column in numbers.items()}
    analysed = pd.DataFrame(dict(enumerate(map(columns.get, frame.columns))), frame.index)
    analysed.columns = frame.columns
    return analysed
