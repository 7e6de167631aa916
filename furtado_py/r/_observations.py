"""The rows that a function analyses, from a table, from a formula, or as their covariances."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.whitening import RANK_TOLERANCE, NotFinite, column_norms, short_rows
from furtado_py._core.moments import Centre, Columns, centred_product
from furtado_py._core.roots import gram_factor
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.kinds import MatrixLike, TableLike, VectorLike
from furtado_py._inputs.matrices import (
    refusing_indefinite,
    sample_size,
    square_matrix,
    symmetric_values,
)
from furtado_py._inputs.numeric import (
    Block,
    Parts,
    has_default_labels,
    label_at,
    numeric_block,
    numeric_parts,
    refuse_cells,
    require_finite,
)
from furtado_py.errors import InputError, quoted
from furtado_py.r._arguments import refuse_other_order
from furtado_py.r._arrays import named
from furtado_py.r._formula.design import MISSING_ADVICE, Levels, model_matrix
from furtado_py.r._formula.model import Model, chosen_rows, model_frame
from furtado_py.r._names import given_names

type Covariances = MatrixLike | Mapping[str, MatrixLike]
"""A matrix, or R's list of ``cov`` with ``center`` and ``n.obs``."""


@dataclass(frozen=True)
class Layout:
    """How to find the analysed columns in new data."""

    width: int
    columns: pd.Index | None
    model: Model | None = None
    levels: Levels | None = None

    def new_rows(self, newdata: TableLike, name: str = "newdata") -> Block:
        """Columns go by name where both sides have names. A vector is one row. NaN may stay."""
        newdata = to_pandas(newdata, name)
        if self.width > 1 and np.ndim(newdata) == 1:
            is_named = isinstance(newdata, pd.Series)
            newdata = newdata.to_frame().T.infer_objects() if is_named else [newdata]
        if self.model is not None:
            table = model_matrix(self.model.on(newdata), self.levels).table
        else:
            table = numeric_parts(self._by_name(newdata, name), name)
        if table.shape[1] != self.width:
            raise InputError(f"{name} has {table.shape[1]} columns, and {self.width} are needed.")
        block = Block(table.stacked(), table.columns, given_names(table.index))
        require_finite(block, name, allow_missing=True)
        return block

    def _by_name(self, new: TableLike, name: str) -> TableLike:
        if self.columns is None or not isinstance(new, pd.DataFrame):
            return new
        if has_default_labels(new.columns) or new.columns.equals(self.columns):
            return new
        if len(absent := self.columns.difference(new.columns)):
            raise InputError(f"{name} has no column {quoted(absent)}.")
        return new.loc[:, self.columns]


@dataclass(frozen=True)
class Observations:
    """A numeric table, uncopied, and the formula and factor levels that gave it, if any did."""

    table: Parts
    model: Model | None = None
    levels: Levels | None = None

    @property
    def layout(self) -> Layout:
        return Layout(self.table.shape[1], self.table.columns, self.model, self.levels)

    def shortened(self, origin: Floats | None = None) -> tuple[Centre, Floats]:
        """The mean or the ``origin``, and a short matrix with the cross-products about it."""
        try:
            return short_rows(Columns(self.table.parts, origin=origin))
        except NotFinite:
            self.require_finite()
            raise InputError("The values are too large: their sums overflow.") from None

    def require_finite(self) -> None:
        if self.model is not None:
            refuse_cells(self.table, "data", np.isnan, MISSING_ADVICE)
        require_finite(self.table, "x" if self.model is None else "data")

    def scores(self, centre: Centre, coefficients: Floats, names: pd.Index | None) -> FrameOrArray:
        """``(rows - centre) @ coefficients``, with a row of NaN for each that was excluded."""
        values = centred_product(self.table.stacked(), centre, coefficients)
        index = self.table.index
        if self.model is not None:
            values, index = self.model.padded(values)
        return named(values, given_names(index), names)


def as_table(x: Any) -> Any:
    """R's ``as.matrix``, under which distances are their square matrix and not one long column."""
    return x._square() if hasattr(type(x), "_square") else x


def observations(
    x: TableLike | str,
    data: TableLike | None = None,
    subset: VectorLike | None = None,
    na_action: str | None = None,
    *,
    response: bool = False,
) -> Observations:
    """A table, or the right side of a formula. ``response`` says if it must have a left side."""
    if not isinstance(x, str):
        if data is not None or na_action is not None:
            raise InputError('data and na_action go with a formula, such as "~ a + b".')
        table = numeric_parts(as_table(x), "x")
        if subset is not None:
            index = pd.RangeIndex(table.shape[0]) if table.index is None else table.index
            rows = chosen_rows(subset, index)
            if not len(rows):
                raise InputError("subset leaves no rows to analyse.")
            parts = [part[rows] for part in table.parts]
            table = Parts(parts, (len(rows), table.shape[1]), table.columns, index[rows])
        return Observations(table)
    model = model_frame(x, data, subset, na_action)
    if (model.response is not None) != response:
        raise InputError(f"The formula must have {'a' if response else 'no'} response before ~.")
    table, _, levels = model_matrix(model)
    if not table.shape[1]:
        raise InputError("The formula has no variable on its right side.")
    if levels and not response:
        raise InputError(f"{quoted(v.text for v in levels)} holds categories, not numbers.")
    return Observations(table, model, levels)


def covariance_rows(
    covmat: Covariances, name: str = "covmat"
) -> tuple[Floats, pd.Index | None, Floats | None, float]:
    """Rows whose cross-products are the matrix, its names, and its centre and count if given."""
    listed: Mapping[str, Any]
    listed = covmat if isinstance(covmat, Mapping) and "cov" in covmat else {"cov": covmat}
    block = square_matrix(listed["cov"], name)
    with refusing_indefinite(block, name):
        rows = gram_factor(symmetric_values(block, name))
    count, centre = listed.get("n.obs", listed.get("n_obs")), listed.get("center")
    width = len(block.values)
    return (
        np.vstack([rows, np.zeros((width + 1 - len(rows), width))]),
        block.columns,
        None if centre is None else for_each_column(centre, "center", width, block.columns),
        np.nan if count is None else sample_size(np.asarray(count).item(), "n.obs"),
    )


def covariance_factor(matrix: Floats, columns: pd.Index | None, name: str) -> Floats:
    """The triangular factor of a covariance matrix, or an error that says why it has none."""
    return full_rank(covariance_rows(named(matrix, columns, columns), name)[0], columns, name)


def for_each_column(given: MatrixLike, name: str, width: int, columns: pd.Index | None) -> Floats:
    """A finite number for each column."""
    values, _, labels = complete_rows(np.ravel(given) if np.isscalar(given) else given, name)
    if values.size != width:
        raise InputError(f"{name} must have {width} values; it has {values.size}.")
    refuse_other_order(columns, labels, "the data", name)
    return values.ravel()


def spreads(rows: Floats, columns: pd.Index | None) -> Floats:
    """The norms by which to scale centred columns. A constant column is refused."""
    norms = column_norms(rows)
    if not norms.all():
        raise InputError(
            f"Column {label_at(columns, norms.argmin())} is constant, so it cannot be scaled to "
            "unit variance. Leave it out."
        )
    return norms


def named_rows(x: TableLike, name: str) -> Block:
    """A numeric table with R's names of its rows and columns."""
    values, columns, index = numeric_block(x, name)
    return Block(values, None if isinstance(x, pd.Series) else columns, given_names(index))


def complete_rows(x: TableLike, name: str) -> Block:
    """As `named_rows`, and every cell is finite."""
    block = named_rows(x, name)
    require_finite(block, name)
    return block


def full_rank(
    rows: Floats, columns: pd.Index | None, what: str, tolerance: float = RANK_TOLERANCE
) -> Floats:
    """The triangular factor of centred rows, or an error that says why ``what`` is singular."""
    factor = np.linalg.qr(rows, mode="r")
    norms, pivots = column_norms(rows), np.zeros(rows.shape[1])
    pivots[: len(factor)] = np.abs(factor.diagonal())
    if (dependent := pivots <= tolerance * norms).any():
        first = dependent.argmax()
        cause = "a combination of the columns before it" if norms[first] else "constant"
        if norms[first] and len(rows) <= len(norms):
            raise InputError(f"{what} is singular: {len(norms)} variables need more rows.")
        raise InputError(f"{what} is singular: column {label_at(columns, first)} is {cause}.")
    return factor
