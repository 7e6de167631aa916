"""Indicator and Burt matrices: which columns belong to which variable, and what they are called."""

import itertools
import re

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.answers import Answers, Variable
from furtado_py._inputs.counts import Counts
from furtado_py._inputs.kinds import VectorLike
from furtado_py._inputs.numeric import label_at
from furtado_py.errors import InputError, check_count, quoted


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


def _block_labels(labels: pd.Index, block: slice, position: int) -> tuple[object, pd.Index]:
    """The same from any labels: pairs of variable and level, text, or none."""
    own = labels[block]
    if own.nlevels == 2:
        return own[0][0], own.get_level_values(1).rename(None)
    if own.inferred_type != "string":
        return f"V{position + 1}", pd.Index(np.arange(1, len(own) + 1))
    name, levels = split_names(own.tolist(), position)
    return name, pd.Index(levels)


def is_burt(table: Counts) -> bool:
    """A square matrix is an indicator matrix only if it holds nothing but zeros and ones."""
    rows, columns = table.values.shape
    if rows != columns or np.isin(cells := table.dense(), (0, 1)).all():
        return False
    if len(uneven := np.argwhere(~np.isclose(cells, cells.T, rtol=1e-12, atol=0))):
        row, column = uneven[0]
        raise InputError(
            f"A Burt matrix is symmetric, but matrix has {cells[row, column]:.10g} in row "
            f"{label_at(table.index, row)}, column {label_at(table.columns, column)}, and "
            f"{cells[column, row]:.10g} across the diagonal."
        )
    if not cells.trace():
        raise InputError("A Burt matrix has the categories' counts on its diagonal; got zeros.")
    return True


def _variables(labels: pd.Index, blocks: list[slice]) -> Answers:
    """The variables and their levels, with no individuals."""
    named = [_block_labels(labels, block, q) for q, block in enumerate(blocks)]
    if len({name for name, _ in named}) < len(named):
        named = [(f"V{q + 1}", levels) for q, (_, levels) in enumerate(named)]
    for name, levels in named:
        if not levels.is_unique:
            twice = levels[levels.duplicated()]
            raise InputError(f"matrix has the level {quoted(twice)} of {quoted([name])} twice.")
    nobody = np.empty(0, dtype=np.int16)
    variables = (Variable(name, levels, nobody, has_missing=False) for name, levels in named)
    return Answers(tuple(variables), pd.RangeIndex(0))


def indicator_answers(table: Counts, sizes: VectorLike | None) -> pd.DataFrame:
    """The answers that an indicator matrix codes. No 1 for a variable is a missing answer."""
    n = len(table.index)
    counts = np.ones(n) @ table.values
    blocks = variable_blocks(counts, n, sizes, "matrix", "levels")
    columns = {
        variable.name: pd.Categorical.from_codes(
            indicator_codes(table, block, "matrix"), variable.levels
        )
        for variable, block in zip(_variables(table.columns, blocks).variables, blocks, strict=True)
    }
    return pd.DataFrame(columns, table.index)


def burt_variables(table: Counts, sizes: VectorLike | None) -> Answers:
    """The variables and the levels of a Burt matrix, once it is checked to be one."""
    counts = table.dense()
    blocks = variable_blocks(counts.diagonal(), burt_total(counts), sizes, "matrix", "levels")
    check_burt(table, blocks, "matrix")
    return _variables(table.columns, blocks)
