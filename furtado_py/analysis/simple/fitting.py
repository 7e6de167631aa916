"""From what the caller has to a fitted simple correspondence analysis."""

import numpy as np

from furtado_py._core.correspondence.contingency import is_sparse
from furtado_py._core.correspondence.decomposition import decompose, stays_sparse
from furtado_py._display.language import translator
from furtado_py._inputs.contingency import contingency_table
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import CountsLike, Label, Labels, TableLike, VectorLike
from furtado_py._inputs.layout import Lines, lay_out
from furtado_py._inputs.roles.rows import check_choice_of_rows
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.analysis.simple.summary import notices
from furtado_py.errors import check_count, warn


def correspondence(
    table: CountsLike | Label,
    columns: Label | VectorLike = None,
    supplementary_rows: Labels = (),
    supplementary_columns: Labels = (),
    *,
    n_axes: int | None = None,
    data: TableLike | None = None,
    counts: Labels | VectorLike = None,
    row_labels: bool | None = None,
    summary_rows: bool | None = None,
) -> CorrespondenceFit:
    """Simple correspondence analysis of a contingency table.

    The standardized residuals S = (P − rc') / √(rc') are decomposed as U Λ V'. The inertias are
    Λ², and the principal coordinates are U Λ / √r for rows and V Λ / √c for columns. On each axis
    the column of V sums to more than zero. Empty rows and columns are left out with a warning,
    and so is what its values prove to be a total, a percentage or a code.

    Parameters
    ----------
    table : DataFrame, array or scipy sparse matrix
        The counts, or a frame of two categorical columns (and that of ``counts``). Or, with
        ``columns``, the variable that gives the rows: a name in ``data``, or values.
    columns : label or array-like, optional
        The variable that gives the columns. After a table, a number here is ``n_axes``.
    supplementary_rows, supplementary_columns : labels
        Placed on the axes without shaping them.
    n_axes : int, optional
        The most axes to keep; all by default. With few, a sparse table stays sparse.
    data : DataFrame, optional
        Holds the variables that are given by name.
    counts : label, labels, array-like or False, optional
        How many individuals each row of ``data`` stands for; False if each is one. For a table,
        the list of its columns of counts.
    row_labels : bool, optional
        Whether the first column of a frame labels its rows, where that is in doubt.
    summary_rows : bool, optional
        By default a row that only looks like a total or a mean is refused. True leaves it out,
        and False keeps every row.

    Returns
    -------
    CorrespondenceFit

    References
    ----------
    Greenacre, *Correspondence Analysis in Practice*, 3rd edition (2017), appendix A.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.correspondence(fp.datasets.streaming())
    >>> round(fit.total_inertia, 4), round(fit.chi2_test().pvalue, 4)
    (0.0489, 0.0075)
    >>> fp.correspondence("species", "island", data=fp.datasets.penguins()).percent.size
    2
    """
    if data is None and n_axes is None and isinstance(columns, int | float | np.integer):
        columns, n_axes = None, columns
    n_axes = None if n_axes is None else check_count("n_axes", n_axes)
    down = Lines("row", supplementary_rows, check_choice_of_rows(summary_rows))
    across = Lines("column", supplementary_columns)
    whole = contingency_table(table, columns, data, counts, row_labels, down, across)
    roles = lay_out(whole, down, across)
    active = roles.active.values
    if n_axes and stays_sparse(active, n_axes):
        refuse_dense((sum(active.shape), n_axes), "That many axes", "Ask for fewer.")
    elif is_sparse(active):
        advice = "Ask for a few axes, as with n_axes=5, and it stays sparse."
        refuse_dense(active.shape, "A full analysis of this table", advice)
    if roles.active is not whole or across.others:
        for notice in [*roles.notices, *notices(roles, translator("en"))]:
            warn(notice)
    return CorrespondenceFit(roles, decompose(active, n_axes, margins=roles.margins).oriented())
