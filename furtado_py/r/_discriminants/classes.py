"""What both rules share: the priors, the head of the printout, and the classes they assign."""

from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._core.discriminants import posterior
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.numeric import Block, label_at
from furtado_py.errors import InputError, quoted
from furtado_py.r._arrays import named
from furtado_py.r._groups import Groups
from furtado_py.r._names import given_names, numbered
from furtado_py.r._observations import Observations, for_each_column
from furtado_py.r._printing.calls import call_text
from furtado_py.r._printing.values import format_matrix, format_vector
from furtado_py.r._results import SparseList


class Classes(SparseList):
    """Each row's most probable group, the probabilities, and its discriminant scores."""

    class_: pd.Series
    posterior: pd.DataFrame
    x: pd.DataFrame | None = None
    call: str | None = None


class Rule(SparseList):
    """The fields with which the results of `lda` and `qda` start."""

    prior: pd.Series
    counts: pd.Series
    means: pd.DataFrame
    _rows: Observations
    _levels: pd.Index
    _codes: Indices

    def _layout(self, digits: int, path: str) -> str:
        return (
            f"Call:\n{self['call']}\n\n"
            f"Prior probabilities of groups:\n{format_vector(self.prior, digits)}\n\n"
            f"Group means:\n{format_matrix(self.means, digits)}"
        )

    def _cases(self, newdata: TableLike | None) -> Block:
        if newdata is not None:
            return self._rows.layout.new_rows(newdata)
        table = self._rows.table
        return Block(table.stacked(), table.columns, given_names(table.index))

    def _priors(self, prior: VectorLike | None) -> pd.Series:
        return self.prior if prior is None else checked_prior(prior, self.prior.index)


def shared_fields(groups: Groups, prior: VectorLike | None) -> Rule:
    """The priors, which by default are the groups' shares, with their counts and means."""
    chances = pd.Series(groups.counts / len(groups.codes), groups.names)
    if prior is not None:
        given = groups.levels if np.size(prior) == len(groups.levels) else groups.names
        chances = checked_prior(prior, given)[groups.names]
    columns = groups.rows.table.columns
    columns = numbered(len(groups.origin)) if columns is None else columns
    means = named(groups.origin + groups.means, groups.names, columns)
    counts = named(groups.counts, groups.names)
    return Rule(chances, counts, means, groups.rows, groups.levels, groups.codes)


def checked_prior(prior: VectorLike, names: pd.Index) -> pd.Series:
    """Probabilities in the order of the groups, or by their names."""
    if isinstance(prior, dict | pd.Series) and set(prior.keys()) == set(names):
        prior = [prior[name] for name in names]
    if isinstance(prior, dict):
        raise InputError(f"prior must name the groups {quoted(names)}.")
    values = for_each_column(prior, "prior", len(names), None)
    if values.min() < 0 or abs(values.sum() - 1) > 5e-6:
        raise InputError(f"prior must hold probabilities that sum to 1; got {values.tolist()}.")
    return pd.Series(values, names, copy=True)


def classified(
    deviances: Floats, prior: pd.Series, levels: pd.Index, index: pd.Index | None
) -> Classes:
    """A row with a missing cell has no class. A tie goes to the first of the groups."""
    chances = posterior(deviances, prior.to_numpy())
    codes = levels.get_indexer(prior.index)[chances.argmax(axis=1)]
    factor = pd.Categorical.from_codes(np.where(np.isnan(chances[:, 0]), -1, codes), levels)
    return Classes(pd.Series(factor, index), named(chances, index, prior.index))


def cross_validated(deviances: Floats, rule: Rule, call: str) -> Classes:
    index = rule._rows.table.index
    if (singular := np.isnan(deviances).any(axis=1)).any():
        raise InputError(
            f"Without row {label_at(index, singular.argmax())} the covariance matrix is singular, "
            "so that row cannot be left out."
        )
    classes = classified(deviances, rule.prior, rule._levels, given_names(index))
    return replace(classes, call=call)


def rule_call(function: str, x: TableLike | str | None, **arguments: tuple[object, object]) -> str:
    if isinstance(x, str):
        return call_text(function, x, "data = data", **arguments)
    return call_text(function, "x", "grouping = grouping", **arguments)
