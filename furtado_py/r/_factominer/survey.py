"""What MCA makes of its table before the analysis, and what it refuses."""

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.kinds import Labels
from furtado_py.errors import InputError, quoted, warn_of_fault
from furtado_py.r._factominer.categories import distinct_levels, in_r_order, read_factors
from furtado_py.r._positions import positions

MAX_NUMERIC_CODES = 20


def factor_groups(frame: pd.DataFrame, active: Indices, more: Indices) -> list[Answers]:
    """The active variables and the supplementary ones, with R's levels."""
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
    return [in_r_order(answers.select(part)) for part in parts]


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
