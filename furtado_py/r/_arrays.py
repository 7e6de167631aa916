"""R's matrices and tables, as pandas holds them.

A matrix with names is a `Matrix`. A table of two ways is one too, and any other table is a Series
with an index level for each way. ``attrs["table"]`` marks a table, which R prints in its own
layout; like R's class, the mark survives rounding and arithmetic.
"""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.numeric import numeric_block
from furtado_py.errors import InputError, quoted

type Array = np.ndarray | pd.Series | pd.DataFrame
type AxisNames = pd.Index | list[Hashable] | None


class Matrix(pd.DataFrame):
    """A DataFrame that also takes ``[rows, columns]``, as the array of a result without names does.

    Numbers there are positions from 0, and text is a name.

    Examples
    --------
    >>> import furtado_py as fp
    >>> S = fp.r.cov(fp.datasets.soils())
    >>> bool(S[0, 1] == S["Ca", "Mg"]), S[:, 0].shape
    (True, (4,))
    """

    @property
    def _constructor(self) -> type[Matrix]:
        return Matrix

    if not TYPE_CHECKING:  # Keep the overloads of pandas' stubs.

        def __getitem__(self, key):
            if self._is_pair(key):
                return self.iloc[self._positions(key)]
            if isinstance(key, int) and key not in self.columns:
                raise KeyError(f"Write [:, {key}] for that column, or [{key}, :] for that row.")
            return super().__getitem__(key)

        def __setitem__(self, key, value):
            if self._is_pair(key):
                self.iloc[self._positions(key)] = value
            else:
                super().__setitem__(key, value)

    def _is_pair(self, key: object) -> bool:
        if not isinstance(key, tuple) or len(key) != 2:
            return False
        return not (all(isinstance(part, str) for part in key) and key in self.columns)

    def _positions(self, key: tuple[Any, Any]) -> tuple[Any, ...]:
        return tuple(_position(part, axis) for part, axis in zip(key, self.axes, strict=True))


def _position(key: Any, axis: pd.Index) -> Any:
    if key is Ellipsis:
        return slice(None)
    if isinstance(key, str):
        names = axis if key in axis else axis.map(str)  # R's names are text, so "4" finds 4.
        if key not in names:
            raise KeyError(f"There is no {key!r}; the names are {quoted(axis)}.")
        return names.get_loc(key)
    if isinstance(key, slice):
        is_named = isinstance(key.start, str) or isinstance(key.stop, str)
        return axis.slice_indexer(key.start, key.stop, key.step) if is_named else key
    picks = np.asarray(key)
    if picks.ndim and picks.dtype.kind in "OU":
        return [_position(name, axis) for name in key]
    return picks[()]


def named(values: np.ndarray, rows: AxisNames = None, columns: AxisNames = None) -> Any:
    """A `Matrix` or Series over the same memory, or the bare array when there are no names."""
    if rows is None and columns is None:
        return values
    if values.ndim == 1:
        return pd.Series(values, rows, copy=False)
    return Matrix(values, rows, columns, copy=False)


def as_matrix(frame: pd.DataFrame) -> Matrix:
    matrix = Matrix(frame, copy=False)
    matrix.attrs = frame.attrs
    return matrix


def ways_of(x: MatrixLike, name: str) -> tuple[np.ndarray, list[pd.Index]]:
    """A table's numbers with a dimension for each way, and their levels if it is of pandas."""
    many_ways = isinstance(x, np.ndarray) and x.ndim > 2
    values = numeric_block(np.ravel(x) if many_ways else x, name).values.reshape(np.shape(x))
    if np.asarray(x).dtype.kind in "iub":
        values = values.astype(np.int64)
    if not isinstance(x, pd.Series | pd.DataFrame):
        return values, []
    if all(axis.nlevels == 1 for axis in x.axes):
        return values, list(x.axes)
    axes, places = ways_and_places(x)
    cells = np.zeros([len(axis) for axis in axes], dtype=values.dtype)
    np.add.at(cells, places, values)
    return cells, axes


def ways_and_places(x: pd.Series | pd.DataFrame) -> tuple[list[pd.Index], tuple[np.ndarray, ...]]:
    """The levels of each way, and where each cell stands among them."""
    axes, places = [], []
    for axis, grid in zip(x.axes, np.indices(x.shape, sparse=True), strict=True):
        for level in range(axis.nlevels):
            codes, levels = axis.get_level_values(level).factorize(use_na_sentinel=False)
            axes.append(pd.Index(levels, name=axis.names[level]))
            places.append(codes[grid])
    return axes, tuple(places)


def from_ways(values: np.ndarray, axes: Sequence[pd.Index], table: bool = True) -> Array:
    """The inverse of `ways_of`."""
    if not axes:
        return values
    result: pd.Series | pd.DataFrame
    if len(axes) == 2:
        result = Matrix(values, axes[0], axes[1], copy=False)
    else:
        result = pd.Series(values.ravel(), crossed(axes), copy=False)
    if table:
        result.attrs["table"] = len(axes)
    return result


def as_two_way[Table](x: Table, name: str) -> Table | Array:
    """A Series with two index levels, such as a slice of a table of three ways, as its table."""
    if not isinstance(x, pd.Series) or x.index.nlevels == 1:
        return x
    if x.index.nlevels > 2:
        raise InputError(
            f"{name} has the ways {quoted(x.index.names)}, and needs two. Take a slice with "
            f"{name}.xs, or sum over the others with margin_table."
        )
    return from_ways(*ways_of(x, name))


def crossed(axes: Sequence[pd.Index]) -> pd.Index:
    """Every combination of the levels. The last way varies fastest."""
    return axes[0] if len(axes) == 1 else pd.MultiIndex.from_product(list(axes))


def is_table(x: object) -> bool:
    """A sum over a table inherits the mark, but has fewer ways than the mark says."""
    if not isinstance(x, pd.Series | pd.DataFrame):
        return False
    return x.attrs.get("table") == sum(axis.nlevels for axis in x.axes)


def is_data_frame(frame: pd.DataFrame) -> bool:
    """Whether R would hold a data frame rather than a matrix."""
    is_matrix = isinstance(frame, Matrix) or "matrix" in frame.attrs  # as from one of R's files
    return not is_matrix or len({t.kind in "biufc" for t in frame.dtypes}) > 1
