"""Indicator and Burt matrices: which columns belong to which variable, and what they are called."""

import itertools
import re

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.counts import Counts
from furtado_py._inputs.kinds import VectorLike
from furtado_py._inputs.numeric import label_at
from furtado_py.errors import InputError, check_count


def burt_total(burt: Floats) -> float:
    """The n of a Burt matrix, whose trace is nQ and whose sum is nQ²."""
    return float(np.trace(burt) / burt.sum() * np.trace(burt))


def variable_blocks(
    counts: Floats, n: float, sizes: VectorLike | None, name: str, argument: str
) -> list[slice]:
    """Each variable's columns. Without ``sizes``, a variable ends once it has counted everyone."""
    if sizes is None:
        done = np.cumsum(counts) / n
        wanted = np.arange(1, round(done[-1]) + 1)
        ends = np.searchsorted(done, wanted + 1e-12)
        reaches_the_end = len(ends) and ends[-1] == len(counts)
        if not (reaches_the_end and np.allclose(done[ends - 1], wanted, 1e-12)):
            raise InputError(
                f"The columns of {name} do not fall into complete variables. Give {argument}."
            )
    else:
        ends = np.cumsum([check_count(argument, k) for k in np.ravel(sizes).tolist()], dtype=int)
        if (total := ends[-1:].sum()) != len(counts):
            raise InputError(f"{argument} adds up to {total}; {name} has {len(counts)} columns.")
    return [slice(start, stop) for start, stop in itertools.pairwise([0, *ends.tolist()])]


def indicator_codes(table: Counts, block: slice, name: str) -> Indices:
    """Which of a variable's columns holds each row's 1, or −1 if none does."""
    cells = table.take(columns=block).dense()
    ones = cells == 1
    bad = (ones.sum(axis=1) > 1) | (ones != cells).any(axis=1)
    if bad.any():
        raise InputError(
            f"Row {label_at(table.index, int(bad.argmax()))} of {name} is not that of an indicator "
            f"matrix: columns {block.start + 1} to {block.stop} may hold only zeros and one 1."
        )
    return np.where(ones.any(axis=1), ones.argmax(axis=1), -1)


def check_burt(table: Counts, blocks: list[slice], name: str) -> None:
    """Each variable's own block is diagonal, and its table with any other has that margin."""
    burt = table.dense()
    counts = burt.diagonal()
    for block in blocks:
        crossed = (burt[block, block] != np.diag(counts[block])).any(axis=1)
        if crossed.any():
            label = label_at(table.index, block.start + int(crossed.argmax()))
            raise InputError(
                f"Row {label} of {name} is not that of a Burt matrix: it shares counts with "
                f"another level of its own variable, in columns {block.start + 1} to {block.stop}."
            )
        sums = burt[:, block].sum(axis=1)
        if len(wrong := np.flatnonzero(~np.isclose(sums, counts, rtol=1e-9, atol=0))):
            row = int(wrong[0])
            raise InputError(
                f"Row {label_at(table.index, row)} of {name} is not that of a Burt matrix: columns "
                f"{block.start + 1} to {block.stop} add up to {sums[row]:.10g}, and its diagonal "
                f"cell is {counts[row]:.10g}."
            )


def split_names(names: list[str], position: int) -> tuple[str, list[str]]:
    """A variable's name and levels, from labels such as ``A.1``, ``A:1`` or ``A_1``."""
    prefixes = [names[0][: mark.end()] for mark in re.finditer("(?<=.)[.:_]", names[0])]
    shared = [prefix for prefix in prefixes if all(name.startswith(prefix) for name in names)]
    if not shared:
        return f"V{position + 1}", names
    return shared[-1][:-1], [name.removeprefix(shared[-1]) for name in names]


def block_labels(labels: pd.Index, block: slice, position: int) -> tuple[object, pd.Index]:
    """The same from any labels: pairs of variable and level, text, or none."""
    own = labels[block]
    if own.nlevels == 2:
        return own[0][0], own.get_level_values(1).rename(None)
    if own.inferred_type != "string":
        return f"V{position + 1}", pd.Index(np.arange(1, len(own) + 1))
    name, levels = split_names(own.tolist(), position)
    return name, pd.Index(levels)
