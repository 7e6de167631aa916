"""FactoMineR's CA."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import (
    ALL,
    Selection,
    chi_square_test,
    margins_of,
    standardized_residuals,
)
from furtado_py._core.correspondence.decomposition import (
    Decomposition,
    PointCloud,
    decompose,
    project,
)
from furtado_py._core.correspondence.description import axis_correlations, category_means
from furtado_py._core.correspondence.singular import full_svd
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.counts import Counts, as_counts, refuse_dense
from furtado_py._inputs.kinds import CountsLike, Labels, VectorLike
from furtado_py._inputs.numeric import numeric_block, require_finite
from furtado_py._inputs.roles.totals import margin_rows
from furtado_py.errors import InputError, quoted, warn, warn_of_fault
from furtado_py.r._arguments import count_or_all, row_weights
from furtado_py.r._arrays import as_two_way
from furtado_py.r._axes import axis_frames, eigenvalue_table, padded
from furtado_py.r._conventions import warn_of_null_axes
from furtado_py.r._factominer.arguments import are_shares, from_one, roles
from furtado_py.r._factominer.categories import joined_names, read_factors
from furtado_py.r._factominer.printing import echoed_call
from furtado_py.r._factominer.results import (
    CACall,
    CAResult,
    Describers,
    PointList,
    Triplet,
    place_profiles,
    point_list,
    supplementary_categories,
)
from furtado_py.r._names import with_r_labels
from furtado_py.r._positions import positions


def CA(
    X: CountsLike,
    ncp: float = 5,
    row_sup: Labels = None,
    col_sup: Labels = None,
    quanti_sup: Labels = None,
    quali_sup: Labels = None,
    graph: bool = True,
    axes: Labels = (1, 2),
    row_w: VectorLike | None = None,
    excl: Labels = None,
) -> CAResult:
    """Correspondence analysis, as FactoMineR's ``CA``.

    With P the table over its total and r, c its margins, (P − r c') / sqrt(r c') = U D V' gives
    the principal coordinates U D / sqrt(r) and V D / sqrt(c), and the eigenvalues D².

    Parameters
    ----------
    X : DataFrame or array
        Counts, of at most 1e8 cells. Empty rows and columns are left out with a warning.
    ncp : int
        How many axes get coordinates.
    row_sup, col_sup : positions from 1, or labels
        Supplementary rows and columns. The cells where they cross are not read.
    quanti_sup, quali_sup : positions from 1, or labels
        Columns that hold a number or a category for each row.
    graph, axes
        Accepted so that R's calls carry over. Nothing is drawn until `plot` is called.
    row_w : array
        A positive weight for each active row, which multiplies its counts.
    excl : positions from 1 among the active columns, or labels
        Columns that count in the margins but do not shape the axes.

    Returns
    -------
    CAResult
        ``eig``; ``row`` and ``col`` (``coord``, ``contrib``, ``cos2``, ``inertia``); ``row_sup``,
        ``col_sup`` and ``quanti_sup`` (``coord``, ``cos2``); ``quali_sup`` (also ``v_test`` and
        ``eta2``); ``svd`` and ``call``. What was not asked for is None. A single axis is a frame
        of one column, where R drops to a vector.

    Notes
    -----
    As in R, the printed chi-square is the total inertia times the unweighted sum of the table. It
    is Pearson's statistic only without ``row_w`` and ``excl``.

    References
    ----------
    Husson, Lê and Pagès (2010), Exploratory Multivariate Analysis by Example Using R.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.CA([[20, 5, 2], [8, 15, 6], [3, 7, 18], [5, 5, 5]], row_sup=4, graph=False)
    >>> res.eig["eigenvalue"].round(4).tolist()
    [0.3512, 0.0932]
    """
    frame, wanted = _as_frame(as_two_way(X, "X")), count_or_all("ncp", ncp)
    rows, more_rows = roles(frame.index, "row", row_sup=row_sup)
    columns, more_columns, quantities, factors = roles(
        frame.columns, "column", col_sup=col_sup, quanti_sup=quanti_sup, quali_sup=quali_sup
    )
    table = _counts(frame, rows, columns)
    weights = row_weights(row_w, table.index)
    junk = positions(excl, table.columns, "excl")
    kept = ~np.isin(np.arange(len(columns)), junk)
    filled_rows, filled_columns = _filled(table, "row"), _filled(table.transposed, "column")
    if not (filled_rows.all() and filled_columns.all()):
        table = table.take(filled_rows, filled_columns)
        rows, columns, kept = rows[filled_rows], columns[filled_columns], kept[filled_columns]
        weights = None if weights is None else weights[filled_rows]
    if not kept.any():
        raise InputError("excl leaves out every column: nothing is left to analyse.")

    counts = _weighted(table.values, weights)
    margins = margins_of(counts)
    n_rows, n_columns = counts.shape
    possible = min(counts.shape) - 1
    wanted = min(wanted, possible)
    shaping = counts if kept.all() else counts[:, kept]
    whole = decompose(shaping, margins=margins.subset(columns=kept))
    warn_of_null_axes(wanted, len(whole.singular_values))
    fit = whole.first(wanted).oriented()
    if wanted == 1 and n_rows > n_columns:
        fit = fit.flipped(lone_axis_sign(counts, kept, fit.columns))
    every_column = _with_excluded(fit, counts, kept)

    row_points = column_points = numbers = correlations = answers = categories = None
    if len(more_rows):
        more = _counts(frame, more_rows, columns)
        row_points = point_list(place_profiles(more.values, fit.columns, kept), more.index)
    if len(more_columns):
        more = _counts(frame, rows, more_columns)
        placed = place_profiles(_weighted(more.values, weights).T, fit.rows, ALL)
        column_points = point_list(placed, more.columns)
    if len(quantities):
        numbers = _complete_numbers(frame.iloc[rows, quantities])
        r = axis_correlations(numbers.to_numpy(), fit.rows.standard, fit.rows.masses)
        correlations = PointList(**axis_frames(numbers.columns, "Dim.", coord=r, cos2=r**2))
    if len(factors):
        answers = read_factors(frame.iloc[rows, factors])
        categories = _category_points(answers, counts, fit, kept)
        _warn_of_categories(answers, weights, kept)
    chosen = {
        "row_sup": from_one(more_rows),
        "col_sup": from_one(more_columns),
        "quanti_sup": from_one(quantities),
        "quali_sup": from_one(factors),
    }
    text = echoed_call("CA", ncp=ncp, **chosen, graph=graph, row_w=weights, excl=from_one(junk))
    return CAResult(
        eig=eigenvalue_table(whole.singular_values**2, possible),
        call=CACall(
            X=table.frame(table.values.copy()),
            marge_col=pd.Series(every_column.masses, table.columns),
            marge_row=pd.Series(margins.row_masses, table.index),
            ncp=len(fit.singular_values),
            row_w=np.ones(n_rows) if weights is None else weights,
            excl=from_one(junk),
            N=margins.total,
            **chosen,
            _text=text,
            Xtot=frame.copy(),
        ),
        row=point_list(fit.rows, table.index, inertia=fit.rows.inertias),
        col=point_list(every_column, table.columns, inertia=every_column.inertias),
        svd=Triplet(
            padded(whole.singular_values, min(n_rows - 1, n_columns)),
            fit.rows.standard.copy(),
            every_column.standard.copy(),
        ),
        row_sup=row_points,
        col_sup=column_points,
        quanti_sup=correlations,
        quali_sup=categories,
        _test=chi_square_test(whole.total_inertia, table.values.sum(), counts.shape),
        _active=(rows, columns),
        _shaping=(fit.columns, kept),
        _describers=Describers(numbers, answers),
    )


def lone_axis_sign(table: Floats, kept: Selection, columns: PointCloud) -> Floats:
    """±1, to give our axis the sign of gesdd, which R keeps if a tall table has one axis.

    ``columns`` are the kept ones. R shrinks the others rather than drop them, which gesdd notices.
    """
    residuals = standardized_residuals(table, margins_of(table))
    residuals[:, np.delete(np.arange(table.shape[1]), kept)] *= 1e-7
    theirs = full_svd(residuals, 1)[2][kept]
    ours = columns.standard[:, :1] * np.sqrt(columns.masses)[:, None]
    return np.sign((ours * theirs).sum(axis=0))


def _as_frame(X: CountsLike) -> pd.DataFrame:
    if not isinstance(X, pd.DataFrame):
        counts = as_counts(X, "X", check=False)
        X = counts.frame(counts.dense())
    if X.empty:
        raise InputError(f"X is empty: its shape is {X.shape}.")
    refuse_dense(X.shape, "CA", "For a few axes of a sparse table, use correspondence.")
    return with_r_labels(X)


def _counts(frame: pd.DataFrame, rows: Indices, columns: Indices) -> Counts:
    if len(columns) < frame.shape[1]:
        frame = frame.take(columns, axis=1)
    if len(rows) < len(frame):
        frame = frame.take(rows)
    counts = as_counts(frame, "X")
    return Counts(counts.dense(), frame.index, frame.columns)


def _filled(table: Counts, what: str) -> Mask:
    """The rows that hold a count. Warn of the others, and of a row of totals."""
    sums = table.values.sum(axis=1)
    if np.count_nonzero(sums) < 2:
        raise InputError(
            f"CA needs two active {what}s that hold counts; X has {np.count_nonzero(sums)}."
        )
    if not sums.all():
        warn(f"Empty {what}s are left out, as in R: {quoted(table.index[sums == 0])}.")
    if len(totals := margin_rows(table, sums)):
        warn(
            f"The {what} {quoted(table.index[totals])} holds the totals of the others. It is "
            "analysed with them, as in R: leave it out or make it supplementary."
        )
    return sums > 0


def _weighted(counts: Floats, weights: Floats | None) -> Floats:
    return counts if weights is None else counts * weights[:, None]


def _with_excluded(fit: Decomposition, counts: Floats, kept: Mask) -> PointCloud:
    """All columns, the excluded ones as points without mass."""
    if kept.all():
        return fit.columns
    placed = project(counts.T, fit.rows)
    masses = np.zeros(len(kept))
    masses[kept] = fit.columns.masses
    standard = placed.principal / fit.singular_values
    return PointCloud(masses, standard, fit.singular_values, placed.squared_distances)


def _complete_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    block = numeric_block(frame, "quanti_sup")
    require_finite(block, "quanti_sup")
    return pd.DataFrame(block.values, frame.index, frame.columns, copy=True)


def _category_points(factors: Answers, counts: Floats, fit: Decomposition, kept: Mask) -> PointList:
    """Each category as the sum of its rows."""
    sums = counts.sum(axis=1)
    profiles = factors.indicator.category_means(counts / sums[:, None], sums)
    placed = place_profiles(profiles, fit.columns, kept)
    means = category_means(factors.indicator, fit.rows.standard, sums)
    n = float(sums.sum())
    if are_shares(sums):
        n = np.nan
        warn_of_fault(
            "CA-no-sample-size",
            "The table sums to 1 or less, so it has no sample size and quali_sup has no v-tests. "
            "R's are those of a single observation.",
        )
    return supplementary_categories(placed, means, n, factors, joined_names(factors, "."))


def _warn_of_categories(factors: Answers, weights: Floats | None, kept: Mask) -> None:
    if not kept.all() or (weights is not None and np.ptp(weights)):
        warn_of_fault(
            "CA-weighted-quali-sup",
            f"With {'row.w' if kept.all() else 'excl'}, R puts the categories of quali.sup off the "
            "weighted mean of their rows. Here they are at that mean.",
        )
    if incomplete := [variable.name for variable in factors.variables if variable.has_missing]:
        warn_of_fault(
            "CA-missing-quali-sup",
            f"The missing values of {quoted(incomplete)} form a category of their own. R leaves "
            "it out, and gives NA for the variable's v.test and eta2.",
        )
