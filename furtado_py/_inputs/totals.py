"""The margins that people leave in a table of counts. For columns pass ``counts.transposed``."""

import re

import numpy as np
import pandas as pd

from furtado_py._core.total_names import names_a_total
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.counts import Counts

_SHARE = re.compile(r"%|\b(pct|perc|porc|prop|share|rel)|^f\.?r\b", re.IGNORECASE)
_MAX_TOTALS = 32
_LEAST_ODDS = 2000
"""Small counts add up by chance. The product of a row's cells is about the odds against it."""


def labelled_totals(labels: pd.Index, row_sums: Floats) -> list[int]:
    """The rows that are named like totals, among the largest."""
    if labels.dtype.kind in "iuf":
        return []
    others = max(len(labels) - _MAX_TOTALS, 0)
    large = np.sort(np.argpartition(row_sums, others)[others:])
    large = large[row_sums[large] > 0]
    return [int(row) for row, x in zip(large, labels[large], strict=True) if names_a_total(x)]


def total_rows(counts: Counts, row_sums: Floats) -> Indices:
    """The rows that are labelled as totals and are so, and the percentages that follow them."""
    position = np.arange(len(row_sums))
    found = np.zeros(len(row_sums), dtype=bool)
    for row in labelled_totals(counts.index, row_sums):
        own, start = position == row, position[found].max(initial=0)
        share = (position == row + 1) & _is_share(counts, row)
        others = ~(found | own | share)
        above, below = others & (position < row), others & (position > row)
        groups = [g for g in (others, above, above & (position >= start), below) if g.sum() > 1]
        if len(row_sums) == 2 and len(str(counts.index[row])) > 1:  # N is also "no"
            groups = [others]
        if any(_is_sum(counts, own, g) for g in groups) or _is_mean_profile(counts, row, row_sums):
            found |= own | share
    return position[found]


def summing_rows(counts: Counts, row_sums: Floats) -> Indices:
    """The row, whatever its label, that equals the sum of the others by more than chance."""
    row, position = int(row_sums.argmax()), np.arange(len(row_sums))
    if len(row_sums) < 3 or abs(2 * row_sums[row] - row_sums.sum()) > 1e-9 * row_sums[row]:
        return position[:0]
    own = position == row
    cells, neighbour = own @ counts.values, np.roll(own, 1) @ counts.values
    # Where the profiles are equal, sums that add up make every cell do so.
    alike = np.allclose(neighbour, cells * neighbour.sum() / cells.sum(), rtol=1e-9, atol=0)
    unlikely = not alike and np.log1p(cells).sum() > np.log(_LEAST_ODDS)
    return position[own & (unlikely and _is_sum(counts, own, ~own))]


def margin_rows(counts: Counts, row_sums: Floats) -> Indices:
    """What a function that leaves nothing out warns of: totals, labelled or not."""
    labelled = total_rows(counts, row_sums)
    return labelled if len(labelled) else summing_rows(counts, row_sums)


def _is_sum(counts: Counts, own: Mask, group: Mask) -> bool:
    total, summed = own @ counts.values, group @ counts.values
    # Rounded percentages, in a column of their own, need not add up.
    unequal = np.flatnonzero(np.abs(total - summed) > 1e-9 * summed)
    if len(unequal) != 1 or len(total) < 3:
        return not len(unequal)
    return bool(_SHARE.search(str(counts.columns[unequal[0]]))) and total[unequal[0]] in (1, 100)


def _is_share(counts: Counts, row: int) -> bool:
    """Whether the next row gives this one as percentages or fractions, to its rounding."""
    if row + 1 == len(counts.index):
        return False
    total, share = ((np.arange(len(counts.index)) == at) @ counts.values for at in (row, row + 1))
    # Beside a total of their own, shares add up to twice the whole.
    adds_up = np.isclose(share.sum(), [1, 2, 100, 200], rtol=0.02).any() and (share % 1).any()
    if not (adds_up or _SHARE.search(str(counts.index[row + 1]))):
        return False
    expected = total * share.sum() / total.sum()
    return bool(np.abs(share - expected).max() <= (0.011 if share.max() <= 1 else 1.1))


def _is_mean_profile(counts: Counts, row: int, row_sums: Floats) -> bool:
    """Whether all rows are fractions or percentages, and this one is the last, the whole's."""
    if not 1 < row == len(row_sums) - 1 or len(str(counts.index[row])) == 1:
        return False
    profiles = any(np.allclose(row_sums, whole, rtol=0.02) for whole in (1, 100))
    if not profiles or counts.is_whole:
        return False
    cells = counts.dense()
    return bool(((cells[:-1].min(0) <= cells[-1]) & (cells[-1] <= cells[:-1].max(0))).all())
