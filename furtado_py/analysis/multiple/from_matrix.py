"""Multiple correspondence analysis of an indicator matrix or a Burt matrix."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.burt import Burt
from furtado_py._core.correspondence.contingency import ALL
from furtado_py._inputs import coded_matrices
from furtado_py._inputs.answers import Answers, Variable
from furtado_py._inputs.counts import Counts, as_counts
from furtado_py._inputs.kinds import CountsLike, Labels, VectorLike
from furtado_py._inputs.numeric import label_at
from furtado_py._inputs.survey import kept_categories
from furtado_py.analysis.multiple.fitting import (
    check_method,
    multiple_correspondence,
    solve,
    warned,
)
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.errors import InputError, quoted


def multiple_correspondence_from_matrix(
    matrix: CountsLike,
    levels: VectorLike | None = None,
    method: str = "indicator",
    n_axes: int | None = None,
    *,
    exclude: Labels = (),
) -> MultipleCorrespondenceFit:
    """Multiple correspondence analysis, from the indicator matrix Z or the Burt matrix Z'Z.

    The result is that of `multiple_correspondence` on the answers. A Burt matrix does not hold the
    individuals, so its fit has none.

    Parameters
    ----------
    matrix : DataFrame, array or scipy sparse matrix
        Either matrix, with each variable's columns side by side. Labels such as ``sex_F``,
        ``sex:F`` or ``("sex", "F")`` name the variables and their levels.
    levels : sequence of int, optional
        How many columns each variable has. By default a variable ends where its columns have
        counted every individual.
    method, n_axes, exclude
        As in `multiple_correspondence`. The method does not depend on which matrix is given.

    Returns
    -------
    MultipleCorrespondenceFit

    References
    ----------
    Greenacre, *Correspondence Analysis in Practice*, 3rd edition (2017), chapter 18.

    Examples
    --------
    >>> import furtado_py as fp
    >>> burt = fp.burt_matrix(fp.datasets.penguins()[["species", "island"]])
    >>> fp.multiple_correspondence_from_matrix(burt, levels=[3, 3]).inertias.round(3).tolist()
    [0.907, 0.729, 0.271, 0.093]
    """
    table = as_counts(matrix, "matrix")
    if _is_burt(table):
        return _from_burt(table, levels, method, n_axes, exclude)
    answers = _answers(table, levels)
    return multiple_correspondence(answers, method, n_axes, exclude=exclude, summary_rows=False)


def _is_burt(table: Counts) -> bool:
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
    named = [coded_matrices.block_labels(labels, block, q) for q, block in enumerate(blocks)]
    if len({name for name, _ in named}) < len(named):
        named = [(f"V{q + 1}", levels) for q, (_, levels) in enumerate(named)]
    for name, levels in named:
        if not levels.is_unique:
            twice = levels[levels.duplicated()]
            raise InputError(f"matrix has the level {quoted(twice)} of {quoted([name])} twice.")
    nobody = np.empty(0, dtype=np.int16)
    variables = (Variable(name, levels, nobody, has_missing=False) for name, levels in named)
    return Answers(tuple(variables), pd.RangeIndex(0))


def _answers(table: Counts, sizes: VectorLike | None) -> pd.DataFrame:
    """A row without a 1 for a variable has a missing answer to it."""
    n = len(table.index)
    counts = np.ones(n) @ table.values
    blocks = coded_matrices.variable_blocks(counts, n, _sizes(table, sizes), "matrix", "levels")
    columns = {
        variable.name: pd.Categorical.from_codes(
            coded_matrices.indicator_codes(table, block, "matrix"), variable.levels
        )
        for variable, block in zip(_variables(table.columns, blocks).variables, blocks, strict=True)
    }
    return pd.DataFrame(columns, table.index)


def _sizes(table: Counts, sizes: VectorLike | None) -> VectorLike | None:
    if sizes is None and table.columns.nlevels == 2:
        return np.bincount(table.columns.get_level_values(0).factorize()[0])
    return sizes


def _from_burt(
    table: Counts, sizes: VectorLike | None, method: str, n_axes: int | None, exclude: Labels
) -> MultipleCorrespondenceFit:
    counts = table.dense()
    blocks = coded_matrices.variable_blocks(
        counts.diagonal(),
        coded_matrices.burt_total(counts),
        _sizes(table, sizes),
        "matrix",
        "levels",
    )
    coded_matrices.check_burt(table, blocks, "matrix")
    given, used = _variables(table.columns, blocks), counts.diagonal() > 0
    active, counts = given.keep_categories(used), counts[np.ix_(used, used)]
    kept = kept_categories(exclude, active, given)
    check_method(method, active.indicator.sizes, kept is not ALL)
    burt = Burt(counts, counts.diagonal() / counts.trace(), active.indicator.variable_of, kept)
    n = float(counts.trace() / len(blocks))
    fit = MultipleCorrespondenceFit(
        method=method,
        n=n,
        effective_n=n if (counts % 1 == 0).all() else np.nan,
        left_out={} if used.all() else {"unused_levels": tuple(given.categories[~used])},
        _solution=solve(method, burt, n_axes, n),
        _levels=active,
        _columns=active.names,
        _burt=counts,
    )
    return warned(fit)
