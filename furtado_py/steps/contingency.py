"""The steps of correspondence analysis, from a table of counts N or from categorical answers.

A result is labelled when its input is a DataFrame. Formulas and notation follow Greenacre,
*Correspondence Analysis in Practice*, 3rd edition (2017), appendix A.
"""

import numpy as np
import pandas as pd
lazy from scipy.spatial.distance import pdist, squareform

from furtado_py._core.correspondence import contingency
from furtado_py._core.correspondence.contingency import ChiSquareTest, Margins
from furtado_py._core.correspondence.decomposition import association, decompose
from furtado_py._display.tables import FrameOrArray, SeriesOrArray, labelled
from furtado_py._inputs.answers import as_answers, refuse_identifiers
from furtado_py._inputs.counts import Counts, as_counts, refuse_dense, with_row_labels
from furtado_py._inputs.kinds import CountsLike, TableLike
from furtado_py._inputs.numeric import label_at
from furtado_py._inputs.roles.totals import margin_rows
from furtado_py.errors import InputError, check_choice, check_count, warn


def _checked(
    table: CountsLike, filled: tuple[str, ...] = ("row", "column")
) -> tuple[Counts, Margins]:
    """The table as it stands. The sides that the formula divides by must have no empty line."""
    counts = as_counts(with_row_labels(table))
    margins = contingency.margins_of(counts.values)
    if not margins.total:
        raise InputError("The table has no counts: every cell is zero.")
    for side, lines, sums in [
        ("row", counts, margins.row_sums),
        ("column", counts.transposed, margins.column_sums),
    ]:
        if side in filled and not sums.all():
            empty = label_at(lines.index, int(sums.argmin()))
            raise InputError(f"The {side} {empty} is empty, so it has no profile. Leave it out.")
        for line in margin_rows(lines, sums):
            label = label_at(lines.index, line)
            warn(f"The {side} {label} holds the totals, and is taken as data. Leave it out.")
    return counts, margins


def _like(given: object, values: np.ndarray, *labels: pd.Index) -> FrameOrArray:
    return labelled(values, *labels) if isinstance(given, pd.DataFrame) else values


def correspondence_matrix(table: CountsLike) -> FrameOrArray:
    """The relative frequencies P = N / n (Greenacre 2017, appendix A).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.correspondence_matrix([[50, 20, 30], [40, 40, 20]]).tolist()
    [[0.25, 0.1, 0.15], [0.2, 0.2, 0.1]]
    """
    counts, margins = _checked(table, filled=())
    return _like(table, counts.dense() / margins.total, counts.index, counts.columns)


def row_masses(table: CountsLike) -> SeriesOrArray:
    """The row margin r = P 1, which is the mean column profile (Greenacre 2017, chapter 3).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.row_masses(fp.datasets.streaming()).tolist()
    [0.5, 0.5]
    """
    counts, margins = _checked(table, filled=())
    return _like(table, margins.row_masses, counts.index)


def column_masses(table: CountsLike) -> SeriesOrArray:
    """The column margin c = P' 1, which is the mean row profile (Greenacre 2017, chapter 3).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.column_masses(fp.datasets.streaming()).tolist()
    [0.45, 0.3, 0.25]
    """
    counts, margins = _checked(table, filled=())
    return _like(table, margins.column_masses, counts.columns)


def row_profiles(table: CountsLike) -> FrameOrArray:
    """Each row over its total, pᵢⱼ / rᵢ (Greenacre 2017, chapter 2).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.row_profiles([[50, 20, 30], [40, 40, 20]]).tolist()
    [[0.5, 0.2, 0.3], [0.4, 0.4, 0.2]]
    """
    counts, _ = _checked(table, filled=("row",))
    return _like(table, contingency.profiles(counts.dense()), counts.index, counts.columns)


def column_profiles(table: CountsLike) -> FrameOrArray:
    """Each column over its total, pᵢⱼ / cⱼ, in the table's shape (Greenacre 2017, chapter 2).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.column_profiles([[50, 20, 30], [40, 40, 20]]).round(2).tolist()
    [[0.56, 0.33, 0.6], [0.44, 0.67, 0.4]]
    """
    counts, _ = _checked(table, filled=("column",))
    return _like(table, contingency.profiles(counts.dense().T).T, counts.index, counts.columns)


def expected_table(table: CountsLike, *, relative: bool = False) -> FrameOrArray:
    """The counts n r c' that independence predicts (Greenacre 2017, chapter 4).

    With ``relative`` they are the probabilities E = r c'.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.expected_table([[50, 20, 30], [40, 40, 20]]).tolist()
    [[45.0, 30.0, 25.0], [45.0, 30.0, 25.0]]
    """
    counts, margins = _checked(table, filled=())
    refuse_dense(counts.values.shape, "The expected table")
    expected = margins.expected / (margins.total if relative else 1)
    return _like(table, expected, counts.index, counts.columns)


def chi2_distances(
    table: CountsLike, between: str = "rows", *, squared: bool = False
) -> FrameOrArray:
    """The chi-square distance between each two "rows", or "columns".

    For rows, d²(i, l) = Σⱼ (pᵢⱼ / rᵢ − pₗⱼ / rₗ)² / cⱼ (Greenacre 2017, chapter 4). The result is
    d, or d² with ``squared``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.chi2_distances([[50, 20, 30], [40, 40, 20]]).round(4).tolist()
    [[0.0, 0.4422], [0.4422, 0.0]]
    """
    check_choice("between", between, ("rows", "columns"))
    counts, margins = _checked(table)
    if between == "columns":
        counts, margins = counts.transposed, margins.transposed
    refuse_dense((len(counts.index),) * 2, "The table of distances")
    points = contingency.profiles(counts.dense()) / np.sqrt(margins.column_masses)
    distances = pdist(np.ascontiguousarray(points), "sqeuclidean" if squared else "euclidean")
    return _like(table, squareform(distances), counts.index, counts.index)


def total_inertia(table: CountsLike) -> float:
    """φ² = Σ (pᵢⱼ − rᵢcⱼ)² / (rᵢcⱼ) = χ² / n (Greenacre 2017, chapter 4).

    Examples
    --------
    >>> import furtado_py as fp
    >>> round(fp.total_inertia(fp.datasets.streaming()), 5)
    0.04889
    """
    counts, margins = _checked(table)
    return float(contingency.row_inertias(counts.values, margins).sum())


def chi2_test(table: CountsLike) -> ChiSquareTest:
    """Pearson's test of independence: χ² = n φ², on (I − 1)(J − 1) df (Greenacre 2017, chapter 4).

    A 2 × 2 table gets no continuity correction.

    Examples
    --------
    >>> import furtado_py as fp
    >>> test = fp.chi2_test(fp.datasets.streaming())
    >>> round(test.statistic, 2), test.df, round(test.pvalue, 4)
    (9.78, 2, 0.0075)
    """
    return contingency.pearson_test(_checked(table)[0].values)


def standardized_residuals(table: CountsLike) -> FrameOrArray:
    """S = (P − r c') / √(r c'), whose squares sum to the inertia (Greenacre 2017, appendix A).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.standardized_residuals([[50, 20, 30], [40, 40, 20]]).round(4).tolist()
    [[0.0527, -0.1291, 0.0707], [-0.0527, 0.1291, -0.0707]]
    """
    counts, margins = _checked(table)
    residuals = contingency.standardized_residuals(counts.dense(), margins)
    return _like(table, residuals, counts.index, counts.columns)


def factor_matrices(table: CountsLike, n_axes: int | None = None) -> list[FrameOrArray]:
    """The matrices T₁, T₂, … of rank 1 that sum to P − r c', or the first ``n_axes`` of them.

    With S = U Λ V', Tₖ = λₖ (√r uₖ)(√c vₖ)' (Greenacre 2017, chapter 13).

    Examples
    --------
    >>> import furtado_py as fp
    >>> (t1,) = fp.factor_matrices([[50, 20, 30], [40, 40, 20]])
    >>> t1.round(3).tolist()
    [[0.025, -0.05, 0.025], [-0.025, 0.05, -0.025]]
    """
    counts, margins = _checked(table)
    rows, columns = counts.values.shape
    count = min(rows - 1, columns - 1)
    count = count if n_axes is None else min(count, check_count("n_axes", n_axes))
    refuse_dense((count * rows, columns), "That many factor matrices", "Pass a smaller n_axes.")
    fit = decompose(counts.dense(), count, margins=margins)
    axes = (slice(k, k + 1) for k in range(len(fit.singular_values)))
    matrices = (association(fit.rows, fit.columns, axis) for axis in axes)
    return [_like(table, matrix, counts.index, counts.columns) for matrix in matrices]


def indicator_matrix(answers: TableLike) -> FrameOrArray:
    """Z, with zᵢⱼ = 1 if individual i has category j, and else 0 (Greenacre 2017, chapter 18).

    Columns are (variable, level), with levels in R's order. A missing answer is the level NA.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.indicator_matrix([["a", "x"], ["b", "x"], ["a", "y"]]).tolist()
    [[1, 0, 1, 0], [0, 1, 1, 0], [1, 0, 0, 1]]
    """
    coded = as_answers(answers)
    refuse_identifiers(coded)
    refuse_dense((len(coded.index), sum(coded.indicator.sizes)), "The indicator matrix")
    return _like(answers, coded.indicator.dense(), coded.index, coded.categories)


def burt_matrix(answers: TableLike) -> FrameOrArray:
    """B = Z'Z, the cross-tabulation of each two variables (Greenacre 2017, chapter 18).

    It is counted without building Z, and labelled as the columns of `indicator_matrix`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.burt_matrix([["a", "x"], ["b", "x"], ["a", "y"]]).tolist()
    [[2, 0, 1, 1], [0, 1, 1, 0], [1, 1, 2, 0], [1, 0, 0, 1]]
    """
    coded = as_answers(answers)
    refuse_identifiers(coded)
    burt = coded.indicator.burt().astype(np.int64)
    return _like(answers, burt, coded.categories, coded.categories)
