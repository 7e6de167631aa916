"""Covariance and correlation matrices, whole or as one triangle, and vectors of correlations."""

import numbers
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import lapack

from furtado_py._core.roots import Indefinite
from furtado_py._core.types import Floats
from furtado_py._inputs.numeric import (
    Block,
    has_default_labels,
    label_at,
    numeric_block,
    require_finite,
)
from furtado_py._inputs.sets import require_width
from furtado_py.errors import InputError, quoted

_ASYMMETRY = 1e-6  # on the correlation scale; single precision rounds by less


def square_matrix(values: Any, name: str, *, triangles: bool = True) -> Block:
    """A square matrix with one set of labels. A blank triangle is filled from the other."""
    if isinstance(values, list | tuple) and all(map(pd.api.types.is_list_like, values)):
        values = _padded(values)
    matrix, columns, index = numeric_block(values, name)
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            f"{name} must be a square covariance or correlation matrix; got shape {matrix.shape}. "
            "For rows of data, take their .cov() or use canonical_correlation."
        )
    require_width(len(matrix))
    rows = None if index is None or has_default_labels(index) else index
    if rows is not None and columns is not None and not rows.equals(columns):
        matrix = matrix[_row_order(rows, columns, name)]
    above = np.tri(len(matrix), k=-1, dtype=bool).T
    for blank in (above, above.T) if triangles else ():
        # One zero opposite one number is as likely a slip as a triangle.
        if np.isnan(matrix[blank]).all() or (len(matrix) > 2 and not matrix[blank].any()):
            matrix = np.where(blank, matrix.T, matrix)
            break
    labels = rows if columns is None else columns
    return Block(matrix, labels, labels)


def symmetric_values(block: Block, name: str) -> Floats:
    """A finite, exactly symmetric copy."""
    require_finite(block, name)
    matrix, labels = block.values, block.columns
    scales = np.sqrt(np.abs(matrix.diagonal()))
    uneven = np.abs(matrix - matrix.T) > _ASYMMETRY * np.outer(scales, scales)
    if uneven.any():
        i, j = np.argwhere(uneven)[0]
        raise InputError(
            f"{name} is not symmetric: row {label_at(labels, i)}, column {label_at(labels, j)} "
            f"holds {matrix[i, j]:.10g}, and its mirror image {matrix[j, i]:.10g}."
        )
    return matrix / 2 + matrix.T / 2


@contextmanager
def refusing_indefinite(block: Block, name: str, advice: str = "") -> Iterator[None]:
    """Turn the core's `Indefinite` into an error that names the first impossible variable."""
    try:
        yield
    except Indefinite as error:
        matrix = block.values
        lifted = matrix + np.diag(1e-12 * np.abs(matrix.diagonal()) + np.finfo(np.float64).tiny)
        first = lapack.dpotrf(lifted)[1] or len(matrix)
        raise InputError(
            f"{name} is not positive semidefinite (scaled to a unit diagonal, it has the "
            f"eigenvalue {error.eigenvalue:.3g}): no data can have the values up to variable "
            f"{label_at(block.columns, first - 1)}. {advice or 'Look for a mistyped entry.'}"
        ) from None


def sample_size(n: Any, name: str = "n") -> float:
    """A positive, finite number of observations."""
    if isinstance(n, bool) or not isinstance(n, numbers.Real) or not 0 < float(n) < np.inf:
        raise InputError(f"{name} must be the number of observations; got {n!r}.")
    return int(float(n)) if float(n).is_integer() else float(n)


def canonical_correlations(rho: Any, p: int, q: int) -> Floats:
    """min(p, q) falling correlations, from a vector or a diagonal matrix."""
    values = numeric_block([rho] if np.isscalar(rho) else rho, "rho").values
    if values.shape[0] == values.shape[1] and np.array_equal(values, np.diag(values.diagonal())):
        values = values.diagonal()
    values = values.ravel()
    if len(values) != min(p, q):
        raise InputError(f"rho must hold min(p, q) = {min(p, q)} correlations; got {len(values)}.")
    outside = ~((values >= 0) & (values <= 1 + 1e-12))
    if outside.any():
        raise InputError(f"A canonical correlation lies from 0 to 1; got {values[outside][0]}.")
    if (np.diff(values) > 1e-12).any():
        raise InputError(f"rho must be in decreasing order; got {quoted(values)}.")
    return np.minimum(values, 1.0)


def _padded(rows: Any) -> Any:
    """Rows of growing or of shrinking length, as a square with NaN in the other triangle."""
    lengths, growing = list(map(len, rows)), list(range(1, len(rows) + 1))
    if lengths not in (growing, growing[::-1]):
        return rows
    blanks = [[np.nan] * (len(rows) - length) for length in lengths]
    pairs = zip(rows, blanks, strict=True) if lengths == growing else zip(blanks, rows, strict=True)
    return [[*left, *right] for left, right in pairs]


def _row_order(rows: pd.Index, columns: pd.Index, name: str) -> np.ndarray:
    names = rows.map(str)
    order = names.get_indexer(columns.map(str)) if names.is_unique else np.full(len(rows), -1)
    if (order >= 0).all():
        return order
    if rows.dtype.kind in "iu" and (order < 0).all():  # row numbers, as a file has them
        return np.arange(len(rows))
    raise InputError(f"{name} has the column {quoted(columns[order < 0][:1])} but no such row.")
