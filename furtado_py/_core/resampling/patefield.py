"""Random tables with given margins from R's stream, by algorithm AS 159 (Patefield 1981).

Each cell is a hypergeometric draw given the cells before it. It is found by inversion of one
uniform number, adding probabilities outwards from the mean: one step up, then one down.
"""

from collections.abc import Iterator
from math import exp, lgamma

import numpy as np

from furtado_py._core.correspondence.contingency import Margins
from furtado_py._core.resampling.batches import batch_sizes
from furtado_py._core.resampling.r_stream import Stream
from furtado_py._core.types import Floats


def patefield_statistics(margins: Margins, count: int, stream: Stream) -> Iterator[Floats]:
    """Pearson's statistic of ``count`` random tables, in batches."""
    rows, columns = (
        sums.astype(np.int64).tolist() for sums in (margins.row_sums, margins.column_sums)
    )
    expected = margins.expected.ravel()
    for size in batch_sizes(count, len(expected)):
        most = size * (len(rows) - 1) * (len(columns) - 1)
        with stream.looking_ahead():
            uniforms = stream.uniforms(most).tolist()[::-1]
        tables = np.array([_table(rows, columns, uniforms) for _ in range(size)])
        stream.skip(most - len(uniforms))
        yield ((tables - expected) ** 2 / expected).sum(axis=1)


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
