"""Between a two-way table, response patterns, an indicator and a Burt matrix: R's ``caconv``."""

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py._inputs.answers import Answers, answers_frame
from furtado_py._inputs.coded_matrices import (
    burt_total,
    indicator_codes,
    split_names,
    variable_blocks,
)
from furtado_py._inputs.counts import Counts, as_counts
from furtado_py._inputs.kinds import Labels, TableLike, VectorLike
from furtado_py._inputs.numeric import has_default_labels
from furtado_py.errors import InputError, warn_of_fault
from furtado_py.r._arguments import match_choice
from furtado_py.r._ca.responses import (
    given_categories,
    indicator_frame,
    individuals,
    labels_or_numbers,
    level_table,
    responses,
)
from furtado_py.r._names import NameArray, r_names, row_numbers
from furtado_py.r._positions import positions

FORMS = ("freq", "rpm", "ind", "Burt")


def caconv(
    x: TableLike,
    from_: str = "freq",
    to: str = "rpm",
    nlev: VectorLike | None = None,
    vars: Labels = (1, 2),
) -> pd.DataFrame | np.ndarray:
    """Convert between the forms of categorical data, as R's ``caconv``.

    The forms are "freq", a two-way table of counts; "rpm", response patterns, with a row for each
    individual and a column for each variable; "ind", their indicator matrix Z; and "Burt", Z'Z.

    Parameters
    ----------
    x : DataFrame or array
    from_, to : {"freq", "rpm", "ind", "Burt"}
        A Burt matrix converts to "freq" only: it does not tell who answered what.
    nlev : sequence of int, optional
        Each variable's number of levels in an indicator or Burt matrix. By default it is found
        from the counts, which takes complete answers.
    vars : two positions from 1, or names
        The variables that "freq" crosses.

    Returns
    -------
    DataFrame

    Warns
    -----
    DiffersFromR
        Where R's result is wrong: from "rpm" with three variables or more, and from "ind" to
        "Burt" or "freq".

    References
    ----------
    Greenacre (2017), Correspondence Analysis in Practice, chapter 18.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.caconv([[2, 0], [1, 1]], "freq", "Burt")
          V1.1  V1.2  V2.1  V2.2
    V1.1     2     0     2     0
    V1.2     0     2     1     1
    V2.1     2     1     3     0
    V2.2     0     1     0     1
    """
    from_, to = match_choice("from_", from_, FORMS), match_choice("to", to, FORMS)
    if from_ == to:
        return x.copy() if isinstance(x, pd.DataFrame) else np.array(x)
    if from_ == "Burt":
        return _from_burt(as_counts(x, "x"), to, nlev, vars)
    if from_ != "rpm":
        counts = as_counts(x, "x")
        x = _from_table(counts) if from_ == "freq" else _from_indicator(counts, nlev)
    if to == "rpm":
        return answers_frame(x, "x")
    answers = responses(answers_frame(x, "x"), "x")
    result = _from_responses(answers, to, vars)
    if from_ == "ind":
        warn_of_fault(
            "caconv-burt-of-rows", "R's caconv takes ZZ' for the Burt matrix of Z. Here it is Z'Z."
        )
    elif len(answers.variables) > 2:
        warn_of_fault(
            "caconv-third-variable",
            "R's caconv puts the third variable and later ones into the columns of others. Here "
            "each has its own.",
        )
    return result


def _from_table(table: Counts) -> pd.DataFrame:
    counts = table.dense()
    levels = [labels_or_numbers(table.index), labels_or_numbers(table.columns)]
    cells = [way.ravel() for way in np.indices(counts.shape)]
    rows = individuals(counts.ravel(), cells, levels)
    return pd.DataFrame({f"V{j + 1}": _factor(rows[j], r_names(levels[j])) for j in range(2)})


def _factor(codes: Indices, levels: NameArray | list[str]) -> pd.Categorical[str]:
    if len(set(levels)) < len(levels):
        again = pd.Index(levels)[pd.Index(levels).duplicated()][0]
        raise InputError(f"x has the label {again!r} twice, so it cannot name a level.")
    return pd.Categorical.from_codes(codes, pd.Index(levels)).remove_unused_categories()


def _from_indicator(table: Counts, nlev: VectorLike | None) -> pd.DataFrame:
    columns, names = [], []
    blocks = variable_blocks(table.dense().sum(axis=0), len(table.index), nlev, "x", "nlev")
    for j, block in enumerate(blocks):
        name, levels = _split_names(table.columns, block, j)
        names.append(name)
        columns.append(_factor(indicator_codes(table, block, "x"), levels))
    return pd.DataFrame(dict(enumerate(columns))).set_axis(names, axis=1)


def _from_burt(table: Counts, to: str, nlev: VectorLike | None, chosen: Labels) -> pd.DataFrame:
    if to != "freq":
        raise InputError(f"A Burt matrix does not hold the individuals, which {to!r} needs.")
    matrix = table.dense()
    if matrix.shape != matrix.T.shape or not np.allclose(matrix, matrix.T) or not matrix.any():
        raise InputError("x is not a Burt matrix, which is square, symmetric and not all zeros.")
    blocks = variable_blocks(np.diag(matrix), burt_total(matrix), nlev, "x", "nlev")
    names = [_split_names(table.columns, block, j)[0] for j, block in enumerate(blocks)]
    labels = r_names(labels_or_numbers(table.columns))
    first, second = (blocks[j] for j in _pair(chosen, names))
    return pd.DataFrame(matrix[first, second].copy(), labels[first], labels[second])


def _from_responses(answers: Answers, to: str, chosen: Labels) -> pd.DataFrame:
    levels, columns = level_table(answers), given_categories(answers)
    names = levels["factor"].to_numpy() + "." + levels["level"].to_numpy()
    indicator = answers.indicator
    if to == "ind":
        return indicator_frame(answers, names)
    counts = indicator.burt()[np.ix_(columns, columns)].astype(np.int64)
    burt = pd.DataFrame(counts, names, names)
    if to == "Burt":
        return burt
    first, second = (indicator.variable_of[columns] == j for j in _pair(chosen, answers.names))
    return burt.loc[first, second]


def _pair(chosen: Labels, names: pd.Index | list[str]) -> Indices:
    pair = positions(chosen, pd.Index(names), "vars")
    if len(pair) != 2:
        raise InputError(f"vars must pick two variables; got {chosen!r}.")
    return pair


def _split_names(labels: pd.Index, block: slice, position: int) -> tuple[str, list[str]]:
    """A variable's name and levels, from labels such as ``A.1``, ``A:1`` or ``A_1``."""
    if has_default_labels(labels):
        return f"V{position + 1}", row_numbers(block.stop - block.start).tolist()
    return split_names(r_names(labels[block]).tolist(), position)
