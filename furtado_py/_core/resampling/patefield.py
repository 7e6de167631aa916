"""Random tables with given margins from R's stream, by algorithm AS 159 (Patefield 1981).

Each cell is a hypergeometric draw given the cells before it. It is found by inversion of one
uniform number, adding probabilities outwards from the mean: one step up, then one down.
"""

from collections.abc import Iterator
from math import exp, lgamma

import numpy as np
from scipy.special import gammaln

from furtado_py._core.correspondence.contingency import Margins
from furtado_py._core.resampling.batches import batch_sizes
from furtado_py._core.resampling.r_stream import Stream
from furtado_py._core.types import Floats, Indices, Mask

_FEW_TABLES = 100
_MOST_FACTORIALS = 2**21


def patefield_statistics(margins: Margins, count: int, stream: Stream) -> Iterator[Floats]:
    """Pearson's statistic of ``count`` random tables, in batches."""
    rows, columns = (
        sums.astype(np.int64).tolist() for sums in (margins.row_sums, margins.column_sums)
    )
    expected = margins.expected.ravel()
    for size in batch_sizes(count, len(expected)):
        most = size * (len(rows) - 1) * (len(columns) - 1)
        with stream.looking_ahead():
            uniforms = stream.uniforms(most).reshape(size, -1)
        tables = _tables_abreast(rows, columns, uniforms)
        left = uniforms[len(tables) :].ravel()[::-1].tolist()
        others = [_table(rows, columns, left) for _ in range(size - len(tables))]
        stream.skip(most - len(left))
        tables = np.vstack([tables, *others])
        yield ((tables - expected) ** 2 / expected).sum(axis=1)


def _tables_abreast(rows: list[int], columns: list[int], uniforms: Floats) -> Indices:
    """`_table` for all rows of uniform numbers at once, which is much quicker.

    It stops before the first table that leaves a number unused, since later tables then start
    elsewhere in the stream.
    """
    if len(uniforms) < _FEW_TABLES or sum(rows) > _MOST_FACTORIALS:
        return np.empty((0, len(rows) * len(columns)), dtype=np.intp)
    factorials = gammaln(np.arange(sum(rows) + 1) + 1)
    left = np.tile(np.array(columns)[:, None], len(uniforms))
    cells, draws, is_regular = [], iter(uniforms.T), np.ones(len(uniforms), dtype=bool)
    for count in rows[:-1]:
        row, total = np.full(len(uniforms), count), left.sum(axis=0)
        for column in left[:-1]:
            cell, is_found = _hypergeometrics(row, column, total, next(draws), factorials)
            is_regular &= is_found & (total > 0)
            cells.append(cell)
            row, total = row - cell, total - column
            column -= cell
        cells.append(row)
        left[-1] -= row
    return np.vstack([*cells, left]).T[: np.append(is_regular, False).argmin()]


def _hypergeometrics(
    row: Indices, column: Indices, total: Indices, uniforms: Floats, factorials: Floats
) -> tuple[Indices, Mask]:
    """`_hypergeometric` for arrays, and whether each draw was found. ``factorials`` are logs."""
    rest = total - row - column
    start = (row * (column / np.maximum(total, 1)) + 0.5).astype(np.intp)
    above = factorials[[row, total - row, column, total - column]].sum(axis=0)
    below = factorials[[total, start, row - start, column - start, rest + start]].sum(axis=0)
    chance = np.exp(above - below)
    cells, is_found = start.copy(), chance >= uniforms
    lanes = np.flatnonzero(~is_found)
    # The four cells of each 2 × 2 table, the last terms up and down, and what the sum still lacks.
    state = np.array(
        [start, rest + start, row - start, column - start, chance, chance, uniforms - chance]
    )[:, lanes]
    step = 0
    while state[4:6].any():
        a, d, b, c, upper, lower, lacking = state
        upper *= (b - step) * (c - step) / ((a + (step + 1)) * (d + (step + 1)))
        lower *= (a - step) * (d - step) / ((b + (step + 1)) * (c + (step + 1)))
        step += 1
        is_up = lacking <= upper
        lacking -= upper + lower
        done = is_up | (lacking <= 0)
        cells[lanes[done]] += np.where(is_up[done], step, -step)
        is_found[lanes[done]] = True
        lanes, state = lanes[~done], state.compress(~done, axis=1)
    return cells, is_found


def _table(rows: list[int], columns: list[int], uniforms: list[float]) -> list[int]:
    """The cells, row by row. The uniform numbers are taken from the end of their list."""
    cells, columns = [], columns.copy()
    for row in rows[:-1]:
        total = sum(columns)
        for j, column in enumerate(columns[:-1]):
            cell = _hypergeometric(row, column, total, uniforms.pop()) if total else 0
            cells.append(cell)
            columns[j] -= cell
            row -= cell
            total -= column
        cells.append(row)
        columns[-1] -= row
    return cells + columns


def _hypergeometric(row: int, column: int, total: int, uniform: float) -> int:
    rest = total - row - column
    least, most = max(0, -rest), min(row, column)
    up = down = int(row * (column / total) + 0.5)
    if least == most:
        return least
    upper = lower = reached = exp(
        lgamma(row + 1) + lgamma(total - row + 1) + lgamma(column + 1) + lgamma(total - column + 1)
        - lgamma(total + 1) - lgamma(up + 1) - lgamma(row - up + 1) - lgamma(column - up + 1)
        - lgamma(rest + up + 1)
    )  # fmt: skip
    if reached >= uniform:
        return up
    while (up < most and upper) or (down > least and lower):
        if up < most:
            upper *= (row - up) * (column - up) / ((up + 1) * (rest + up + 1))
            up += 1
            reached += upper
            if reached >= uniform:
                return up
        if down > least:
            lower *= down * (rest + down) / ((row - down + 1) * (column - down + 1))
            down -= 1
            reached += lower
            if reached >= uniform:
                return down
    # Rounding left the sum of the probabilities under the uniform number.
    return _hypergeometric(row, column, total, uniform * reached)
