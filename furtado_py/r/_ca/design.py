"""Which variables and categories of an ``mjca`` play which part."""

import functools
from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py._inputs.answers import Answers, refuse_identifiers
from furtado_py._inputs.kinds import Labels, TableLike
from furtado_py._inputs.supplementary import active_positions
from furtado_py.errors import InputError, quoted, warn
from furtado_py.r._ca.responses import given_categories, level_table, responses, variable_names
from furtado_py.r._names import NameArray
from furtado_py.r._positions import positions


@dataclass(frozen=True, eq=False)
class MjcaDesign:
    """The variables, active ones first, and their categories in the same order.

    ``passive`` holds the supplementary variables' places here, in the order that they were asked
    for, and ``subset`` the analysed categories' places, unless all active ones are analysed.
    """

    answers: Answers
    variables: NameArray
    factors: pd.DataFrame
    names: NameArray
    passive: Indices
    subset: Indices | None
    is_reordered: bool

    @functools.cached_property
    def active(self) -> Answers:
        count = len(self.variables) - len(self.passive)
        return self.answers.select(range(count)) if len(self.passive) else self.answers

    @functools.cached_property
    def columns(self) -> Indices:
        """Each category's column of ``answers.indicator``."""
        return given_categories(self.answers)

    @property
    def variable_of(self) -> Indices:
        return self.answers.indicator.variable_of[self.columns]

    @property
    def n_active_categories(self) -> int:
        return int(np.count_nonzero(self.variable_of < len(self.active.variables)))

    @property
    def shown(self) -> Indices:
        """The categories of the result: the analysed ones, then the supplementary ones."""
        everyone = np.arange(len(self.names))
        if self.subset is None:
            return everyone
        return np.concatenate([self.subset, everyone[self.n_active_categories :]])

    def supplementary_positions(self) -> Indices | None:
        owners = self.variable_of[self.shown]
        found = [np.flatnonzero(owners == variable) + 1 for variable in self.passive]
        return np.concatenate(found) if found else None


def arrange(obj: TableLike, supcol: Labels, subsetcat: Labels, ps: str) -> MjcaDesign:
    """Read ``supcol`` and ``subsetcat``, whose positions refer to ``obj`` as it is given."""
    given = responses(obj, "obj")
    refuse_identifiers(given)
    variables, factors = np.array(variable_names(given), dtype=object), level_table(given)
    names = factors["factor"].to_numpy() + ps + factors["level"].to_numpy()
    passive = positions(supcol, pd.Index(variables), "supcol")
    if (count := len(variables) - len(passive)) < 2:
        raise InputError(f"mjca needs two active variables or more; it has {count}.")
    order = np.r_[active_positions(given.names, "variable", supcol=passive), np.sort(passive)]
    of_passive = np.isin(given.indicator.variable_of[given_categories(given)], passive)
    category_order = np.argsort(of_passive, stable=True)

    # Supplementary categories are shown whether the subset names them or not.
    chosen = positions(subsetcat, pd.Index(names), "subsetcat")
    subset = np.argsort(category_order)[chosen[~of_passive[chosen]]] if len(chosen) else None
    if subset is not None and not len(subset):
        raise InputError("subsetcat leaves nothing to analyse: it names no active category.")
    is_reordered = bool((np.diff(order) < 0).any())
    design = MjcaDesign(
        given.select(order) if is_reordered else given,
        variables[order],
        factors.iloc[category_order],
        names[category_order],
        np.argsort(order)[passive],
        subset,
        is_reordered,
    )
    _check_missing(design)
    return design


def _check_missing(design: MjcaDesign) -> None:
    for variable in design.answers.variables:
        if variable.has_missing and len(variable.levels) == 1:
            raise InputError(f"Every answer to {quoted([variable.name])} is missing. Leave it out.")
    active = design.active.variables
    if incomplete := [variable.name for variable in active if variable.has_missing]:
        answered = sum(v.codes < len(v.levels) - v.has_missing for v in active)
        if np.max(answered) < 2:
            raise InputError("No row answers two active variables, so nothing relates them.")
        warn(
            f"Answers to {quoted(incomplete)} are missing. As in R they count in no category, "
            "though the method assumes complete answers. It is sounder to drop those rows, or to "
            "make a missing answer a level and leave that out with subsetcat."
        )
