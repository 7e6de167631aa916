"""The variables of a formula, found in the data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py._inputs.frames import as_frame, to_pandas
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py.errors import InputError, check_choice, quoted
from furtado_py.r._arguments import refuse_other_order
from furtado_py.r._formula.expressions import Values, evaluate
from furtado_py.r._formula.syntax import FormulaVariable, Terms, parse
from furtado_py.r._positions import positions


@dataclass(frozen=True)
class Model:
    """A formula's terms, and the values of its variables, whose rows ``index`` labels."""

    terms: Terms
    values: dict[FormulaVariable, Values]
    index: pd.Index
    omitted: int = 0
    padding: tuple[Indices, pd.Index] | None = None
    """Under ``na.exclude``: where the complete rows stand among all, and the labels of all."""

    @property
    def response(self) -> Values | None:
        return None if self.terms.response is None else self.values[self.terms.response]

    @property
    def predictors(self) -> dict[str, Values]:
        """The variables of the right side, by name."""
        return {v.text: self.values[v] for v in self.terms.variables}

    def on(self, newdata: TableLike) -> Model:
        """The right side, in other data."""
        terms = self.terms._replace(response=None, strata=None)
        return _evaluated(terms, _Data(newdata, "newdata"))

    def take(self, rows: Indices) -> Model:
        values = {v: each.iloc[rows].reset_index(drop=True) for v, each in self.values.items()}
        return replace(self, values=values, index=self.index[rows])

    def padded(self, values: np.ndarray) -> tuple[np.ndarray, pd.Index]:
        """A result for each row and its labels, with NaN for the rows that were excluded."""
        if self.padding is None:
            return values, self.index
        rows, index = self.padding
        whole = np.full((len(index), *values.shape[1:]), np.nan)
        whole[rows] = values
        return whole, index


def model_frame(
    formula: str,
    data: TableLike | None,
    subset: VectorLike | None = None,
    na_action: str | None = None,
) -> Model:
    """R's ``model.frame``. ``data`` is a data frame, or a mapping of names to vectors and matrices.

    Incomplete rows stay, for the caller to refuse, unless ``na_action`` leaves them out.
    """
    columns = _Data(data, "data")
    model = _evaluated(parse(formula, list(columns.names)), columns)
    if subset is not None:
        model = model.take(chosen_rows(subset, model.index))
    if na_action is not None:
        check_choice("na_action", na_action, ["na.omit", "na.exclude", "na.fail", "na.pass"])
    if na_action in ("na.omit", "na.exclude"):
        missing = np.column_stack([values.isna() for values in model.values.values()]).any(axis=1)
        rows = np.flatnonzero(~missing)
        padding = (rows, model.index) if na_action == "na.exclude" else None
        model = replace(model.take(rows), omitted=int(missing.sum()), padding=padding)
    if not len(model.index):
        raise InputError("No rows of the data are left to analyse.")
    return model


def chosen_rows(subset: VectorLike, index: pd.Index) -> Indices:
    """The rows that ``subset`` picks. Unlike columns, they may be picked twice."""
    if isinstance(subset, pd.Series) and subset.dtype.kind == "b":
        refuse_other_order(index, subset.index, "data", "subset")
    if isinstance(subset, pd.Index):  # such as train.index, whose numbers are not positions
        if len(absent := subset.difference(index)):
            raise InputError(f"subset names the row {quoted(absent)}, which the data lack.")
        return index.get_indexer_for(subset)
    items = np.ravel(subset)
    if items.dtype.kind not in "iuf" or (items < 0).any():
        return positions(items.tolist(), index, "subset")
    distinct, again = np.unique(items, return_inverse=True)
    return positions(distinct.tolist(), index, "subset")[again]


def _evaluated(terms: Terms, data: _Data) -> Model:
    wanted = [terms.response, *terms.variables, *(terms.strata.variables if terms.strata else [])]
    values = {
        v: data.column(v.text) if v.text in data.names else evaluate(v, data.column)
        for v in dict.fromkeys(wanted)
        if v is not None
    }
    if not values:
        raise InputError("The formula names no variable.")
    return Model(terms, values, pd.RangeIndex(data.length) if data.index is None else data.index)


class _Data:
    """Finds columns by name, checks that their rows agree, and keeps the rows' labels."""

    def __init__(self, data: TableLike | None, name: str) -> None:
        if data is None:
            raise InputError("A formula needs data=, a data frame that holds its variables.")
        self.source = data if isinstance(data, Mapping) else as_frame(data, name)
        self.name, self.length = name, 0
        self.index: pd.Index | None = None
        self.names: dict[str, list[object]] = {}
        for label in self.source:
            self.names.setdefault(str(label), []).append(label)

    def column(self, name: str) -> Values:
        values = to_pandas(self._find(name), name)
        if isinstance(values, Values):
            refuse_other_order(self.index, values.index, self.name, name)
            self.index = values.index if self.index is None else self.index
        elif np.ndim(values) == 2:
            values = as_frame(values, name)
        else:
            values = pd.Series(values)
        if self.length and len(values) != self.length:
            raise InputError(f"{name!r} has {len(values):,} rows, and the others {self.length:,}.")
        self.length = len(values)
        return values.reset_index(drop=True)

    def _find(self, name: str) -> TableLike:
        if len(self.names.get(name, ())) > 1:
            raise InputError(f"{self.name} has {len(self.names[name])} columns named {name!r}.")
        if name in self.names:
            return self.source[self.names[name][0]]
        frame, dollar, column = name.partition("$")
        if dollar and frame in self.names:
            return _Data(self._find(frame), frame)._find(column)
        raise InputError(f"{self.name} has no column {name!r}; it has {quoted(self.names)}.")
