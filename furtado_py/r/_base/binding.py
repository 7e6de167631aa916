"""R's ``cbind`` and ``rbind``. They pair by position, where pandas would align by label."""

import itertools
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import has_default_labels
from furtado_py.errors import InputError, quoted
from furtado_py.r._arguments import refuse_other_order
from furtado_py.r._arrays import is_data_frame, named
from furtado_py.r._names import r_names, unique_names


class _Part(NamedTuple):
    """An argument as columns, with its title for messages. ``across`` names the columns."""

    title: str
    cells: np.ndarray | pd.DataFrame
    across: list[Hashable] | None
    is_vector: bool


def cbind(
    *parts: MatrixLike | None,
    deparse_level: int = 1,
    stringsAsFactors: bool = False,
    **names: MatrixLike | None,
) -> np.ndarray | pd.DataFrame:
    """Vectors, matrices and data frames side by side. A vector is a column.

    Parameters
    ----------
    *parts, **names
        A keyword names its column, and so does the name of a Series. A shorter vector is
        repeated, if it fits a whole number of times.
    deparse_level : int
        With 0, only keywords give names.
    stringsAsFactors : bool
        Whether the text that joins a data frame becomes a factor.

    Returns
    -------
    array or DataFrame
        With a data frame among the parts, each column keeps its type. Otherwise the result is a
        matrix of one type, as in R, and a factor gives its codes.

    References
    ----------
    Becker, Chambers and Wilks (1988), *The New S Language*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.cbind(1, [2, 3]).tolist()
    [[1, 2], [1, 3]]
    """
    given = _given(parts, names, deparse_level)
    pieces = [_part(*argument, flip=False) for argument in given]
    if _first_data_frame(given) is None:
        return named(*_matrix(pieces, "rows"))
    size, along = _length(pieces, "rows")
    frames = [pd.DataFrame(_repeated(p.cells, size)).reset_index(drop=True) for p in pieces]
    for piece, frame in zip(pieces, frames, strict=True):
        if stringsAsFactors and (piece.is_vector or isinstance(piece.cells, np.ndarray)):
            for j in np.flatnonzero([dtype.kind == "O" for dtype in frame.dtypes]).tolist():
                frame.isetitem(j, as_factor(frame.iloc[:, j]))
    bound = pd.concat(frames, axis=1)
    bound.columns = pd.Index([f"V{j}" if x == "" else x for j, x in enumerate(_names(pieces), 1)])
    bound.attrs = {}
    return bound if along is None else bound.set_axis(along)


def rbind(
    *parts: MatrixLike | None,
    deparse_level: int = 1,
    make_row_names: bool = True,
    factor_exclude: bool = True,
    stringsAsFactors: bool = False,
    **names: MatrixLike | None,
) -> np.ndarray | pd.DataFrame:
    """Vectors, matrices and data frames one under another. A vector is a row.

    The arguments are those of `cbind`. The columns of data frames are matched by name, and their
    factors gain each other's levels. Without ``make_row_names`` their rows are numbered. As in R,
    ``stringsAsFactors`` changes no column of a data frame. Nor does ``factor_exclude``, since a
    missing value is never a level in pandas.

    References
    ----------
    Becker, Chambers and Wilks (1988), *The New S Language*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.print(fp.r.rbind(a=[1, 2], b=[3, 4]))
      [,1] [,2]
    a    1    2
    b    3    4
    """
    given = _given(parts, names, deparse_level)
    if (model := _first_data_frame(given)) is not None:
        stacked = _stack_frames(given, model)
        return stacked if make_row_names else stacked.reset_index(drop=True)
    values, columns, rows = _matrix([_part(*argument, flip=True) for argument in given], "columns")
    return named(values.T, rows, columns)


_Given = list[tuple[str, Hashable, MatrixLike]]


def _given(
    parts: Iterable[MatrixLike | None], names: dict[str, MatrixLike | None], deparse: int
) -> _Given:
    """What a message calls each argument, its name and its value. As in R, NULL is passed over."""
    every = [
        (f"argument {i}", value.name if deparse and isinstance(value, pd.Series) else None, value)
        for i, value in enumerate(parts, 1)
    ]
    every += [(name, name, value) for name, value in names.items()]
    given = [
        (title, name, _plain_input(value, title))
        for title, name, value in every
        if value is not None
    ]
    if not given:
        raise InputError("There is nothing to bind.")
    return given


def _plain_input(value: MatrixLike, title: str) -> MatrixLike:
    """A dict of single values is one row, as R's ``list(a = 1, b = "x")`` is."""
    is_row = isinstance(value, dict) and all(map(np.isscalar, value.values()))
    return pd.DataFrame([value]) if is_row else to_pandas(value, title)


def _first_data_frame(given: _Given) -> pd.DataFrame | None:
    return next((v for *_, v in given if isinstance(v, pd.DataFrame) and is_data_frame(v)), None)


def _own(axis: pd.Index) -> pd.Index | None:
    return None if has_default_labels(axis) else axis.set_names([None] * axis.nlevels)


def _part(title: str, name: Hashable, value: MatrixLike, flip: bool) -> _Part:
    if isinstance(value, pd.DataFrame):
        frame = value.T if flip else value
        across = _own(frame.columns)
        return _Part(title, frame, None if across is None else list(across), False)
    names = None if name is None else [name]
    if isinstance(value, pd.Series | pd.Categorical):
        return _Part(title, pd.Series(value).to_frame(), names, True)
    cells = np.asarray(value)
    if not cells.ndim and not np.isscalar(value) and cells.dtype == object:
        raise InputError(f"{title} is a {type(value).__name__}; only vectors and matrices bind.")
    if cells.ndim > 2:
        raise InputError(f"{title} has {cells.ndim} dimensions; only vectors and matrices bind.")
    if cells.ndim == 2:
        return _Part(title, cells.T if flip else cells, None, False)
    return _Part(title, cells.reshape(-1, 1), names, True)


def _length(pieces: list[_Part], lines: str) -> tuple[int, pd.Index | None]:
    """The length that the pieces must share, and its labels from the first that has any."""
    whole = [piece for piece in pieces if not piece.is_vector]
    longest = whole[0] if whole else max(pieces, key=lambda piece: len(piece.cells))
    size = len(longest.cells)
    for piece in pieces:
        own = len(piece.cells)
        if own != size and not (piece.is_vector and own and size % own == 0):
            raise InputError(
                f"{longest.title} has {size:,} {lines}, but {piece.title} has {own:,}."
            )
    indexes = {
        piece.title: piece.cells.index
        for piece in whole + pieces
        if isinstance(piece.cells, pd.DataFrame) and len(piece.cells) == size
    }
    for (first, index), (second, other) in itertools.pairwise(indexes.items()):
        refuse_other_order(index, other, first, second)
    return size, next((own for own in map(_own, indexes.values()) if own is not None), None)


def _repeated(cells: np.ndarray | pd.DataFrame, size: int) -> np.ndarray | pd.DataFrame:
    return cells if len(cells) == size else cells.take(np.arange(size) % len(cells), axis=0)


def _matrix(
    pieces: list[_Part], lines: str
) -> tuple[np.ndarray, pd.Index | None, list[Hashable] | None]:
    pieces = [piece for piece in pieces if len(piece.cells) or not piece.is_vector] or pieces
    size, along = _length(pieces, lines)
    blocks = [_plain(_repeated(piece.cells, size)) for piece in pieces]
    if any(block.dtype.kind not in "biufc" for block in blocks):
        blocks = [_as_text(block) for block in blocks]
    return np.hstack(blocks), along, _names(pieces) if any(p.across for p in pieces) else None


def _names(pieces: list[_Part]) -> list[Hashable]:
    return [label for p in pieces for label in p.across or [""] * p.cells.shape[1]]


def _plain(cells: np.ndarray | pd.DataFrame) -> np.ndarray:
    if isinstance(cells, np.ndarray):
        return cells
    if cells.shape[1] == 1 and isinstance(cells.dtypes.iloc[0], pd.CategoricalDtype):
        codes = cells.iloc[:, 0].cat.codes.to_numpy(dtype=np.int64)[:, None] + 1
        return codes if codes.all() else np.where(codes, codes, np.nan)
    values = cells.to_numpy()
    numeric = values.dtype == object and all(dtype.kind in "biuf" for dtype in cells.dtypes)
    return cells.to_numpy(dtype=float, na_value=np.nan) if numeric else values


def _as_text(block: np.ndarray) -> np.ndarray:
    texts = r_names(block.ravel().tolist()).reshape(block.shape)
    texts[pd.isna(block)] = None
    return texts


def _stack_frames(given: _Given, model: pd.DataFrame) -> pd.DataFrame:
    frames = [_like(model, *argument) for argument in given]
    stacked = pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)
    for j, dtype in enumerate(model.dtypes):
        if isinstance(dtype, pd.CategoricalDtype):
            columns = [frame.iloc[:, j].astype("category") for frame in frames]
            levels = dict.fromkeys(level for c in columns for level in c.cat.categories)
            stacked.isetitem(j, pd.Categorical(stacked.iloc[:, j], list(levels), dtype.ordered))
    stacked.attrs = {}
    if all(frame.index.dtype.kind in "iu" for frame in frames):
        kept = pd.Index(np.concatenate([frame.index for frame in frames]))
        is_own = kept.is_unique and not kept.equals(stacked.index)
        return stacked.set_axis(kept) if is_own else stacked
    labels: list[str] = []
    for frame in frames:
        numbers = range(len(labels) + 1, len(labels) + len(frame) + 1)
        labels += list(r_names(numbers if has_default_labels(frame.index) else frame.index))
    return stacked.set_axis(unique_names(labels, ""))


def _like(model: pd.DataFrame, title: str, name: Hashable, value: MatrixLike) -> pd.DataFrame:
    """An argument as rows under the columns of the first data frame."""
    if isinstance(value, pd.DataFrame) or np.ndim(value) == 2:
        frame = pd.DataFrame(value)  # type: ignore[arg-type]
        if name is not None:
            own = range(1, len(frame) + 1) if has_default_labels(frame.index) else frame.index
            frame = frame.set_axis([name] if len(frame) == 1 else [f"{name}.{row}" for row in own])
    else:
        cells = pd.Series(value, dtype=object)
        if len(cells) == 1:
            cells = pd.Series([cells.iloc[0]] * model.shape[1], dtype=object)
        # R numbers the row, whatever its name, where the other rows have only numbers.
        numbered = name is None or has_default_labels(model.index)
        frame = pd.DataFrame([cells.tolist()], None if numbered else [name], cells.index)
    if frame.shape[1] != model.shape[1]:
        raise InputError(f"{title} has {frame.shape[1]} columns, and needs {model.shape[1]}.")
    if has_default_labels(frame.columns) or frame.columns.equals(model.columns):
        return frame.set_axis(model.columns, axis=1)
    if absent := [label for label in model.columns if label not in frame.columns]:
        raise InputError(f"{title} has no column {quoted(absent)}.")
    return frame[model.columns]
