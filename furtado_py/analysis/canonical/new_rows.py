"""Scores of rows that a canonical fit has not seen."""

from typing import TypeGuard

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py._display.tables import labelled
from furtado_py._inputs.frames import as_frame, to_pandas
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import Block, has_default_labels, numeric_block, require_finite
from furtado_py._inputs.sample import take_columns
from furtado_py._inputs.sets import require_same_rows
from furtado_py.analysis.canonical.tables import CanonicalTables
from furtado_py.analysis.canonical.variables import VariableSet
from furtado_py.errors import InputError, quoted


def transform(fit: CanonicalTables, new: TableLike, y: TableLike | None = None) -> pd.DataFrame:
    """The scores of new rows: their deviations from the fit's means, times the coefficients.

    ``new`` is a frame with the variables of either set or both, and any covariates; or an array
    with X's columns and then Y's; or X alone, with Y in ``y``. The result has the columns U1,
    U2, … for X and V1, V2, … for Y. An incomplete row gets NaN.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> fit.transform({"Ca": [3.0], "Mg": [2.0]}).round(4)
           U1      U2
    0  1.0224 -0.2368
    """
    new = _as_table(new, fit.names)
    if y is None:
        blocks = _find_sets(fit, new)
    else:
        blocks = [_pick(fit.x, new, "new"), _pick(fit.y, _as_table(y, fit.names), "y")]
    found = [block for block in blocks if block is not None]
    first, last = found[0], found[-1]
    if len(first.values) != len(last.values):
        raise InputError(f"new has {len(first.values):,} rows and y has {len(last.values):,}.")
    require_same_rows(first.index, last.index, ("new", "y"))
    scores, columns = [], []
    for own, block, letter in zip((fit.x, fit.y), blocks, "UV", strict=True):
        if block is not None:
            require_finite(block, "new", allow_missing=True)
            scores.append(own._project(_adjusted(fit, own, block.values, new)))
            columns += [f"{letter}{pair}" for pair in fit.correlations.index]
    return labelled(np.hstack(scores), first.index, columns)


def _as_table(table: TableLike, names: pd.Index) -> TableLike:
    """One row, as a dict of numbers or a row of a frame, becomes a frame of one row."""
    if isinstance(table, dict) and all(map(np.isscalar, table.values())):
        return as_frame([table], "new")
    if isinstance(table, pd.Series) and table.index.isin(names).any() and table.name not in names:
        return table.to_frame().T.infer_objects()
    return to_pandas(table, "new")


def _is_named(table: object, own: VariableSet) -> TypeGuard[pd.DataFrame]:
    if not isinstance(table, pd.DataFrame):
        return False
    return not has_default_labels(table.columns) or bool(own.names.isin(table.columns).all())


def _find_sets(fit: CanonicalTables, new: TableLike) -> list[Block | None]:
    if isinstance(new, pd.Series):
        new = new.to_frame()
    sets = fit.x, fit.y
    if _is_named(new, fit.x) or _is_named(new, fit.y):
        present = [own.names.isin(new.columns).any() for own in sets]
        if not any(present):
            raise InputError(f"new has none of the variables {quoted(fit.names)}.")
        return [
            _pick(own, new, "new") if here else None
            for own, here in zip(sets, present, strict=True)
        ]
    values, _, index = numeric_block(new, "new")
    p, q = (len(names.given) for names in fit._names)
    if np.asarray(new).ndim == 1 and p > 1 and len(values) in (p, p + q):  # one row
        values = values.T
    if values.shape[1] not in (p, p + q):
        raise InputError(
            f"new must have {p} columns for X, or {p + q} for X and Y; got {values.shape[1]}."
        )
    x = _pick(fit.x, values[:, :p], "new")._replace(index=index)
    return [x, _pick(fit.y, values[:, p:], "new") if values.shape[1] > p else None]


def _pick(own: VariableSet, table: object, name: str) -> Block:
    """The set's analysed variables: by name from a frame, or by position from an array."""
    if _is_named(table, own):
        return numeric_block(take_columns(table, list(own.names), name), name)
    values, _, index = numeric_block(table, name)
    names = own._names
    if values.shape[1] != len(names.given):
        raise InputError(f"{name} must have {len(names.given)} columns; got {values.shape[1]}.")
    return Block(values[:, names.kept] if own.set_aside else values, own.names, index)


def _adjusted(fit: CanonicalTables, own: VariableSet, values: Floats, new: TableLike) -> Floats:
    partial = fit._partial
    if partial is None:
        return values
    if not isinstance(new, pd.DataFrame) or not set(fit.partial) <= set(new):
        raise InputError(
            f"new must be a frame that also holds the covariates {quoted(fit.partial)}."
        )
    covariates = partial.design.encode(new)
    residuals = partial.adjustment.residuals(values, covariates, own._names.columns)
    residuals[new[list(fit.partial)].isna().to_numpy().any(axis=1)] = np.nan
    return residuals
