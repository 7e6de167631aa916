"""From what the caller has to a fitted simple correspondence analysis."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import is_sparse
from furtado_py._core.correspondence.decomposition import decompose, stays_sparse
from furtado_py._core.threads import blas_for
from furtado_py._display.language import translator
from furtado_py._inputs.counts import (
    Counts,
    as_counts,
    first_could_label,
    holds_names,
    labels_or_counts,
    refuse_dense,
    with_row_labels,
)
from furtado_py._inputs.crosstab import counts_column, cross_tabulate, is_long
from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.layout import lay_out
from furtado_py._inputs.numeric import has_default_labels
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.analysis.simple.summary import notices
from furtado_py.errors import InputError, check_count, warn


def correspondence(
    table: Any,
    columns: Any = None,
    supplementary_rows: Any = (),
    supplementary_columns: Any = (),
    *,
    n_axes: int | None = None,
    data: Any = None,
    counts: Any = None,
) -> CorrespondenceFit:
    """Simple correspondence analysis of a contingency table.

    The standardized residuals S = (P − rc') / √(rc') are decomposed as U Λ V'. The inertias are
    Λ², and the principal coordinates are U Λ / √r for rows and V Λ / √c for columns. On each axis
    the column of V sums to more than zero. Empty rows and columns, and totals, are left out
    with a warning.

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
    counts : label or array-like, optional
        How many individuals each row of ``data`` stands for.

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
    whole = _own_counts(table, columns, data, counts)
    with blas_for(*whole.values.shape):
        layout = lay_out(whole, supplementary_rows, supplementary_columns)
    active = layout.active.values
    if n_axes and stays_sparse(active, n_axes):
        refuse_dense((sum(active.shape), n_axes), "That many axes", "Ask for fewer.")
    elif is_sparse(active):
        advice = "Ask for a few axes, as with n_axes=5, and it stays sparse."
        refuse_dense(active.shape, "A full analysis of this table", advice)
    for notice in notices(layout, translator("en")):
        warn(notice)
    return CorrespondenceFit(layout, decompose(active, n_axes, margins=layout.margins).oriented())


def _is_unlabelled(table: Any) -> bool:
    """Whether a frame has names over its columns, and pandas' own 0, 1, ... beside its rows."""
    is_frame = isinstance(table, pd.DataFrame) and not table.empty
    return is_frame and has_default_labels(table.index) and isinstance(table.columns[0], str)


def _own_counts(table: Any, columns: Any, data: Any, counts: Any) -> Counts:
    """The table, in memory that the caller cannot change."""
    table, columns = to_pandas(table, "table"), to_pandas(columns, "columns")
    data, counts = to_pandas(data, "data"), to_pandas(counts, "counts")
    if columns is None and data is None and counts is None and _is_unlabelled(table):
        if is_long(table):
            data, (table, columns) = table, table.columns[:2]
        elif first_could_label(table, surely=True):
            advice = f"Pass table.set_index({table.columns[0]!r}), or table.to_numpy() for counts."
            raise labels_or_counts(table.iloc[:, 0], advice)
    if columns is not None:
        if counts is None and isinstance(data, pd.DataFrame) and data.columns.is_unique:
            pair = [x for x in (table, columns) if not pd.api.types.is_list_like(x) and x in data]
            counts = counts_column(data, pair) if len(set(pair)) == 2 else None
        return cross_tabulate(table, columns, data, counts)
    if data is None and isinstance(table, pd.DataFrame) and table.shape[1] <= 3:
        named = counts is not None and not pd.api.types.is_list_like(counts)
        pair = [name for name in table.columns.unique() if not (named and name == counts)]
        if len(pair) == 2 and (counts is not None or all(holds_names(c) for _, c in table.items())):
            return cross_tabulate(pair[0], pair[1], table, counts)
    if data is not None or counts is not None or isinstance(table, str):
        raise InputError(
            "Pass a table of counts, or two variables, as in "
            "correspondence('species', 'island', data=frame). To read a file, use read_table."
        )
    found = as_counts(with_row_labels(table), check=False)
    found = replace(found, index=found.index.copy(), columns=found.columns.copy())
    if is_sparse(found.values):
        return found
    converted = found.values.flags.owndata and found.values is not table
    if converted and isinstance(table, np.ndarray | pd.DataFrame):
        return found
    return replace(found, values=found.values.copy(order="K"))
