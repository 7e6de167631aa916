"""Pearson's statistic on random tables with given margins, under independence."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from furtado_py._core.correspondence.contingency import Margins
from furtado_py._core.resampling.batches import batch_sizes
from furtado_py._core.types import Floats
from furtado_py.errors import InputError

type Whole = NDArray[np.int64]
MAX_TOTAL = 10**9 - 1
"""The most that numpy's hypergeometric sampler takes."""
MAX_NUMBERS = 10_000_000
_INDIVIDUALS_PER_CELL = 4
"""With fewer, shuffling the individuals is quicker than drawing the cells."""


def check_total(margins: Margins) -> None:
    if margins.total > MAX_TOTAL:
        raise InputError(
            f"Resampling takes up to {MAX_TOTAL:,} individuals; the table has {margins.total:,.0f}."
        )


def null_statistics(margins: Margins, count: int, rng: np.random.Generator) -> Iterator[Floats]:
    """Batches of statistics. The sequence does not depend on the size of the batches."""
    check_total(margins)
    n, cells = int(margins.total), len(margins.row_sums) * len(margins.column_sums)
    shuffle = n < _INDIVIDUALS_PER_CELL * cells and n <= MAX_NUMBERS
    if not shuffle and cells > MAX_NUMBERS:
        raise InputError(
            f"The Monte Carlo test takes up to {MAX_NUMBERS:,} cells or individuals; the table has "
            f"{cells:,} cells and {n:,} individuals."
        )
    if shuffle:
        yield from (_by_shuffling(margins, size, rng) for size in batch_sizes(count, n))
        return
    rows, columns = _padded(margins.row_sums), _padded(margins.column_sums)
    # Each stage of the halving has its own stream, which then runs through the tables in order.
    stages = len(rows).bit_length() * len(columns).bit_length()
    streams = np.random.default_rng(rng.integers(2**63, size=4)).spawn(stages)
    expected = margins.expected
    for size in batch_sizes(count, len(rows) * len(columns)):
        tables = _by_halving(rows, columns, size, iter(streams))
        observed = tables[:, : expected.shape[0], : expected.shape[1]]
        yield ((observed - expected) ** 2 / expected).sum(axis=(1, 2))


def _by_shuffling(margins: Margins, size: int, rng: np.random.Generator) -> Floats:
    """Deal the individuals' columns out to their rows, and count the runs of equal cells."""
    rows, columns = (
        np.repeat(np.arange(len(sums)), sums.astype(np.intp))
        for sums in (margins.row_sums, margins.column_sums)
    )
    n, width = len(rows), len(margins.column_sums)
    cells = rng.permuted(np.tile(columns, (size, 1)), axis=1) + rows * width
    cells.sort(axis=1)
    begins = np.ones(cells.shape, dtype=bool)
    np.not_equal(cells[:, 1:], cells[:, :-1], out=begins[:, 1:])
    starts = np.flatnonzero(begins)
    counts = np.diff(starts, append=cells.size).astype(float)
    row, column = np.divmod(cells.ravel()[starts], width)
    terms = counts**2 / (margins.row_sums[row] * margins.column_sums[column])
    sums = np.add.reduceat(terms, np.searchsorted(starts, n * np.arange(size)))
    return np.maximum(n * (sums - 1), 0)


def _padded(sums: Floats) -> Whole:
    return np.pad(sums.astype(np.int64), (0, 2 ** (len(sums) - 1).bit_length() - len(sums)))


def _by_halving(
    rows: Whole, columns: Whole, size: int, streams: Iterator[np.random.Generator]
) -> Whole:
    """Split the rows in halves again and again, and share each group's columns between its two."""
    tables = np.broadcast_to(columns, (size, 1, len(columns)))
    while tables.shape[1] < len(rows):
        upper_sums = rows.reshape(tables.shape[1], 2, -1)[:, 0].sum(axis=1)
        upper = _draw(tables, upper_sums[:, None], streams)
        tables = np.stack([upper, tables - upper], axis=2).reshape(size, -1, len(columns))
    return tables


def _draw(urns: Whole, sample: Whole, streams: Iterator[np.random.Generator]) -> Whole:
    """A multivariate hypergeometric sample along the last axis, found for pairs of urns first."""
    if urns.shape[-1] == 1:
        return np.broadcast_to(sample, urns.shape)
    even, odd = urns[..., ::2], urns[..., 1::2]
    from_pairs = _draw(even + odd, sample, streams)
    from_even = np.zeros(even.shape, dtype=np.int64)
    live = from_pairs > 0
    from_even[live] = next(streams).hypergeometric(even[live], odd[live], from_pairs[live])
    return np.stack([from_even, from_pairs - from_even], axis=-1).reshape(urns.shape)
