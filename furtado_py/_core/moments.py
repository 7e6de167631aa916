"""Means and cross-products of tall data, taken in cache-sized blocks of rows without a copy."""

import functools
from collections.abc import Callable, Iterator, Sequence
from operator import iadd
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from furtado_py._core.threads import in_threads, stripes, sum_over_stripes
from furtado_py._core.types import Floats, Indices

_BLOCK_CELLS = 2**16
_SAMPLE_ROWS = 32


class Columns:
    """Data left where they lie: real matrices side by side.

    ``weights`` count each row's repeats; a row of weight zero may hold NaN. ``origin`` is the
    point to measure each column from, with NaN for the column's own mean, which is the default.
    """

    __slots__ = ("length", "origin", "parts", "weights", "width")

    def __init__(
        self,
        parts: Sequence[np.ndarray],
        weights: np.ndarray | None = None,
        origin: Floats | None = None,
    ) -> None:
        self.parts, self.weights, self.origin = parts, weights, origin
        self.length = len(parts[0])
        self.width = sum([part.shape[1] for part in parts])

    def rows(self, which: slice | np.ndarray) -> Floats:
        """A copy of some rows."""
        return np.concatenate([part[which] for part in self.parts], axis=1, dtype=np.float64)


class Centre(NamedTuple):
    """The mean in two terms, so that data far from zero lose no digits when centred."""

    shift: Floats
    offset: Floats

    @property
    def mean(self) -> Floats:
        return self.shift + self.offset

    def of(self, columns: slice | np.ndarray) -> Centre:
        return Centre(self.shift[columns], self.offset[columns])

    def folded_into(self, coefficients: Floats) -> Floats:
        """Coefficients for ``[rows - shift, 1]`` that take the offset off too."""
        return np.vstack([coefficients, -self.offset @ coefficients])

    def remove(self, rows: Floats) -> Floats:
        centred = rows - self.shift
        centred -= self.offset
        return centred


class CrossProducts(NamedTuple):
    """Centred cross-products, and the sums of squares that their rounding error scales with."""

    centre: Centre
    centred: Floats
    shifted_squares: Floats


def centred_rows(data: Columns) -> tuple[Centre, Floats]:
    """A centred copy of small data, each row times the root of its weight."""
    weights = data.weights
    rows = data.rows(slice(None) if weights is None else weights > 0)
    shift = _with_origin(rows[0].copy(), data.origin)
    rows -= shift
    if weights is None:
        offset = np.add.reduce(rows) / len(rows)
    else:
        weights = weights[weights > 0].astype(np.float64)
        offset = weights @ rows / weights.sum()
    if data.origin is not None:
        offset[~np.isnan(data.origin)] = 0.0
    rows -= offset
    if weights is not None:
        rows *= np.sqrt(weights)[:, None]
    return Centre(shift, offset), rows


def cross_products(data: Columns) -> CrossProducts:
    """One pass over the data. A cell that is not finite makes its column's products NaN or inf."""
    shift = _rough_mean(data)
    total = _summed_products(data, shift, lambda block: block)
    products, sums, count = total[:-1, :-1], total[-1, :-1], total[-1, -1]
    squares = products.diagonal().copy()
    offset = sums / count
    if data.origin is not None:
        fixed = ~np.isnan(data.origin)
        products[np.ix_(fixed, fixed)] += np.outer(sums[fixed], sums[fixed]) / count
        offset[fixed] = 0.0
    products -= np.outer(sums, sums) / count
    return CrossProducts(Centre(shift, offset), products, squares)


def projected_products(data: Columns, centre: Centre, coefficients: Floats) -> Floats:
    """The cross-products of ``(data - mean) @ coefficients``, in one pass."""
    augmented = centre.folded_into(coefficients)
    return _summed_products(data, centre.shift, lambda block: block @ augmented)


def compressed_rows(data: Columns, centre: Centre) -> Floats:
    """A short matrix with the cross-products of the centred data, by Householder reflections.

    Its first rows are the data's own, so its QR factors have the signs that the data's have.
    """
    width = data.width
    head = centre.remove(data.rows(slice(width))) if data.weights is None else np.empty((0, width))
    panel = min(width, max(4, width // 16), 32)

    def of_stripe(rows: slice) -> Floats:
        triangle = np.zeros((width, width), order="F")
        for block in _shifted_blocks(data, centre.shift, rows, order="F"):
            centred = block[:, :-1]
            centred -= centre.offset if data.weights is None else block[:, -1:] * centre.offset
            triangle = lapack.dtpqrt(0, panel, triangle, centred, overwrite_a=1, overwrite_b=1)[0]
        return triangle

    return np.concatenate([head, *in_threads(of_stripe, stripes(data.length, width, len(head)))])


def centred_product(values: Floats, centre: Centre, coefficients: Floats) -> Floats:
    """``(values - mean) @ coefficients``, without a centred copy of large data."""
    if values.size <= _BLOCK_CELLS:
        return centre.remove(values) @ coefficients
    augmented = centre.folded_into(coefficients)
    scores = np.empty((len(values), coefficients.shape[1]), order="F")

    def fill(rows: slice) -> None:
        start = rows.start
        for block in _shifted_blocks(Columns([values]), centre.shift, rows):
            np.matmul(block, augmented, out=scores[start : start + len(block)])
            start += len(block)

    in_threads(fill, stripes(*values.shape))
    return scores


def group_sums(values: Floats, groups: Indices, count: int = 0) -> Floats:
    """The sum of the rows of each group, counted from 0, for at least ``count`` groups."""
    return np.column_stack([np.bincount(groups, column, count) for column in values.T])


def _summed_products(data: Columns, shift: Floats, change: Callable[[Floats], Floats]) -> Floats:
    def of_stripe(rows: slice) -> Floats:
        blocks = map(change, _shifted_blocks(data, shift, rows))
        return functools.reduce(iadd, (block.T @ block for block in blocks))

    return sum_over_stripes(of_stripe, data.length, data.width)


def _with_origin(shift: Floats, origin: Floats | None) -> Floats:
    return shift if origin is None else np.where(np.isnan(origin), shift, origin)


def _rough_mean(data: Columns) -> Floats:
    """The mean of a few rows spread over the data. It is exact for a constant column."""
    step = max(1, data.length // _SAMPLE_ROWS)
    if data.weights is None:
        sample = data.rows(slice(None, None, step))
    else:
        heaviest = [
            start + data.weights[start : start + step].argmax()
            for start in range(0, data.length, step)
        ]
        sample = data.rows(np.array([row for row in heaviest if data.weights[row] > 0]))
    return _with_origin(sample[0] + np.add.reduce(sample - sample[0]) / len(sample), data.origin)


def _shifted_blocks(
    data: Columns, shift: Floats, rows: slice, order: str | None = None
) -> Iterator[Floats]:
    """Blocks of ``[rows - shift, 1]`` times the roots of the weights, in one reused buffer."""
    height = max(_BLOCK_CELLS // data.width, min(4 * data.width, 4096))
    by_rows = order is None and all(part.strides[1] < part.strides[0] for part in data.parts)
    shape = (min(height, data.length), data.width + 1)
    buffer = np.empty(shape, order="C" if by_rows else "F")
    buffer[:, -1] = 1.0
    for start in range(rows.start, rows.stop, height):
        stop = min(start + height, rows.stop)
        block, left = buffer[: stop - start], 0
        for part in data.parts:
            right = left + part.shape[1]
            np.subtract(part[start:stop], shift[left:right], out=block[:, left:right])
            left = right
        if data.weights is not None:
            roots = np.sqrt(data.weights[start:stop], dtype=np.float64)
            block[roots == 0] = 0.0
            block[:, :-1] *= roots[:, None]
            block[:, -1] = roots
        yield block
