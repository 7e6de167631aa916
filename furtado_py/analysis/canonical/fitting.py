"""From rows of data, or their covariances, to a fitted canonical analysis."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple, overload

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import solve_data, solve_matrix, with_sign_rule
from furtado_py._core.canonical.partial import adjust
from furtado_py._core.canonical.ridge import Ridge, solve_ridge
from furtado_py._core.canonical.significance import require_rows
from furtado_py._core.canonical.whitening import NotFinite, Whitening, column_norms, short_rows
from furtado_py._core.moments import Columns
from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.covariates import CovariateCoding
from furtado_py._inputs.kinds import Labels, MatrixLike, TableLike, VectorLike
from furtado_py._inputs.matrices import (
    refusing_indefinite,
    sample_size,
    square_matrix,
    symmetric_values,
)
from furtado_py._inputs.numeric import Block
from furtado_py._inputs.options import pair_count, ridge_option
from furtado_py._inputs.sample import Sample, select
from furtado_py._inputs.sets import (
    MAX_VARIABLES,
    as_names,
    locate,
    require_distinct,
    require_squarable,
    require_width,
)
from furtado_py.analysis.canonical.inference import rows_to_resample, search_ridge
from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.analysis.canonical.summary import left_out_of
from furtado_py.analysis.canonical.tables import Partial
from furtado_py.analysis.canonical.variables import SetColumns, kept_columns
from furtado_py.errors import InputError, check_count, in_group, quoted, warn

type Variables = TableLike | str | int | Sequence[Hashable]
"""Values for each row, or the names of columns of ``data``."""
type RidgeOption = float | Sequence[float] | Floats | Literal["cv"] | None
MAX_RIDGE_VARIABLES = 1_000_000
_USE_RIDGE = " Use fewer variables, or ridge=."
_SCALE_WEIGHTS = " That n is the sum of the weights: scale them to average 1."


class _Options(NamedTuple):
    ridge: Ridge | Literal["cv"] | None
    n_pairs: int | None
    keep_data: bool


@overload
def canonical_correlation(
    x: Variables,
    y: Variables,
    *,
    data: TableLike | None = ...,
    by: None = ...,
    partial: Variables | None = ...,
    weights: str | VectorLike | None = ...,
    ridge: RidgeOption = ...,
    n_pairs: int | None = ...,
    summary_rows: bool | None = ...,
    keep_data: bool = ...,
) -> CanonicalFit: ...
@overload
def canonical_correlation(
    x: Variables,
    y: Variables,
    *,
    data: TableLike | None = ...,
    by: Variables,
    partial: Variables | None = ...,
    weights: str | VectorLike | None = ...,
    ridge: RidgeOption = ...,
    n_pairs: int | None = ...,
    summary_rows: bool | None = ...,
    keep_data: bool = ...,
) -> CanonicalGroups: ...
def canonical_correlation(
    x: Variables,
    y: Variables,
    *,
    data: TableLike | None = None,
    by: Variables | None = None,
    partial: Variables | None = None,
    weights: str | VectorLike | None = None,
    ridge: RidgeOption = None,
    n_pairs: int | None = None,
    summary_rows: bool | None = None,
    keep_data: bool = True,
) -> CanonicalFit | CanonicalGroups:
    """Canonical correlation analysis of two sets of variables.

    The pairs U = a'X and V = b'Y have variance 1 and the largest correlations, each uncorrelated
    with those before it: the singular values of Sxx^(-1/2) Sxy Syy^(-1/2). In each pair the X
    loading of largest size is positive. Incomplete rows, and constant and collinear columns, are
    left out with a warning.

    Parameters
    ----------
    x, y
        Two numeric tables of the same rows, or names of columns of ``data``.
    data
        The frame that names in ``x``, ``y``, ``by``, ``partial`` and ``weights`` refer to.
    by
        Each row's group. The result is then a `CanonicalGroups`, with one fit for each.
    partial
        Covariates to remove from both sets. Text and categoricals are factors; numbers are not.
    weights
        How often each row counts, so that n is their sum. Tests need whole weights.
    ridge
        What to add to each variance, as in R's ``rcc``: one number, one for each set, or ``"cv"``
        for those with the best held-out first correlation. Sets may then be wider than long.
    n_pairs
        Find at most this many pairs, which is quicker for wide sets. The tests are unchanged.
    summary_rows
        Rows that their values prove to be totals, means and the like are left out, and doubtful
        ones refused. True leaves those out too; False keeps every row.
    keep_data
        False keeps nothing of size n, and so offers no scores and no resampling.

    References
    ----------
    Hotelling (1936), Relations between two sets of variates, Biometrika 28.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> fit.correlations.round(6).tolist()
    [0.999723, 0.220494]
    """
    options = _Options(ridge_option(ridge), pair_count(n_pairs), keep_data)
    sample = select(x, y, data, by, partial, weights, summary_rows)
    fit = _fit(sample, _count(sample.incomplete), options)
    result = fit if sample.groups is None else _fit_groups(sample, fit, options)
    for notice in left_out_of(result):
        warn(notice)
    return result


def _count(rows: Mask | None) -> int:
    return 0 if rows is None else int(rows.sum())


def _fit_groups(sample: Sample, pooled: CanonicalFit, options: _Options) -> CanonicalGroups:
    groups, incomplete = sample.groups, sample.incomplete
    assert groups is not None
    fits = {}
    for label, positions in groups.groupby(groups.array, observed=True).indices.items():
        rows = np.asarray(positions)
        usable = rows if sample.usable is None else rows[sample.usable[rows]]
        dropped = 0 if incomplete is None else _count(incomplete[rows])
        if not len(usable) and not dropped:  # only summary rows, or weight zero throughout
            continue
        try:
            fits[label] = _fit(sample.copy(usable), dropped, options, owned=True)
        except InputError as error:
            raise in_group(error, label, groups.name) from None
    ordered = {label: fits[label] for label in groups.cat.categories if label in fits}
    labels = groups if sample.usable is None else groups[sample.usable]
    kept = labels.cat.remove_unused_categories() if options.keep_data else None
    return CanonicalGroups(str(groups.name), pooled, ordered, kept)


def _fit(
    sample: Sample, n_incomplete: int, options: _Options, *, owned: bool = False
) -> CanonicalFit:
    ridge, n_pairs, keep_data = options
    p, q = len(sample.x_names), len(sample.y_names)
    require_width(p + q, MAX_VARIABLES if ridge is None else MAX_RIDGE_VARIABLES)
    fractional = sample.fractional_weight
    advice = _USE_RIDGE if fractional is None else _SCALE_WEIGHTS
    if sample.n <= 2:
        require_rows(sample.n, p, q, "" if fractional is None else advice)
    if not owned and (keep_data or ridge == "cv" or sample.covariates is not None):
        sample = sample.copy()
    try:
        data, partial, n_left = _adjusted(sample)
        search = None
        if ridge is None:
            centre, whitening, pairs = solve_data(data, p, n_pairs)
            names = _checked_names(whitening, sample.x_names, sample.y_names, n_left, advice)
            assert pairs is not None  # each set has a variable that varies
            pairs = pairs.rescaled(sample.n - 1)
        else:
            centre, rows = short_rows(data)
            names = _varying_names(rows, sample)
            if ridge == "cv":
                resampled = rows_to_resample(sample, data.parts[0], names, partial, ranked=True)
                ridge, search = search_ridge(*resampled, len(names[0].kept))
            _require_ridges(names, ridge, n_left)
            rows = kept_columns(rows, names) / np.sqrt(sample.n - 1)
            pairs = solve_ridge(rows, len(names[0].kept), ridge).first(n_pairs)
        pairs = with_sign_rule(pairs)
    except NotFinite:
        raise InputError("The values are too large: their sums overflow.") from None
    return CanonicalFit(
        n=sample.n,
        n_incomplete=n_incomplete,
        ridge=ridge,
        is_weighted=sample.weights is not None,
        _pairs=pairs,
        _names=names,
        _centre=centre,
        _partial=partial,
        _sample=sample if keep_data else None,
        _analysed=data.parts[0] if keep_data else None,
        _search=search,
        _fractional_weight=fractional,
    )


def _adjusted(sample: Sample) -> tuple[Columns, Partial | None, float]:
    """The data to analyse, the covariates removed from them, and the n that is left for tests."""
    if sample.covariates is None:
        return sample.columns(), None, sample.n
    design = CovariateCoding.of(sample.covariates)
    adjustment, residuals = adjust(
        sample.parts[0], design.encode(sample.covariates), sample.weights
    )
    if sample.n - adjustment.rank <= 2:
        raise InputError(
            f"Too few rows: the covariates {quoted(design.names)} use {adjustment.rank + 1:,} "
            f"degrees of freedom, and n is {sample.n:g}."
        )
    data = Columns([residuals], sample.weights)
    return data, Partial(design, adjustment), sample.n - adjustment.rank


def _require_ridges(sets: tuple[SetColumns, SetColumns], ridge: Ridge, n: float) -> None:
    for role, names, added in zip("xy", sets, ridge, strict=True):
        if not added and len(names.kept) >= n:
            raise InputError(
                f"{role} has {len(names.kept):,} variables for {n:g} rows, so needs a ridge too."
            )


def _checked_names(
    whitening: Whitening, x: pd.Index, y: pd.Index, n: float | None, advice: str = ""
) -> tuple[SetColumns, SetColumns]:
    """What each basis kept and set aside, once there are rows enough for what it kept."""
    first, second = (
        SetColumns(given, start, basis.kept, *basis.set_aside())
        for given, start, basis in ((x, 0, whitening.x), (y, len(x), whitening.y))
    )
    _require_variance(first, second)
    if n is not None and n <= sum(whitening.cross.shape):
        require_rows(n, len(x) - len(first.constant), len(y) - len(second.constant), advice)
    return first, second


def _varying_names(rows: Floats, sample: Sample) -> tuple[SetColumns, SetColumns]:
    """A ridge needs no independent columns, so only the constant ones are set aside."""
    require_squarable(column_norms(rows), sample.x_names.append(sample.y_names))
    p, none = len(sample.x_names), np.empty(0, dtype=np.intp)
    x, y = np.split(rows.any(axis=0), [p])
    first = SetColumns(sample.x_names, 0, np.flatnonzero(x), np.flatnonzero(~x), none)
    second = SetColumns(sample.y_names, p, np.flatnonzero(y), np.flatnonzero(~y), none)
    _require_variance(first, second)
    return first, second


def _require_variance(*sets: SetColumns) -> None:
    for role, names in zip("xy", sets, strict=True):
        if not len(names.kept):
            raise InputError(f"Every variable of {role} is constant: {quoted(names.given)}.")


def canonical_correlation_from_matrix(
    s: MatrixLike,
    x: Labels = None,
    y: Labels = None,
    *,
    n: int | None = None,
    p: int | None = None,
    names: Sequence[Hashable] | None = None,
    n_pairs: int | None = None,
) -> CanonicalFit:
    """As `canonical_correlation`, from a covariance or correlation matrix.

    The fit has no means and no scores. The formula and reference are those of that function.

    Parameters
    ----------
    s
        The matrix, or one triangle of it: rows of growing length, or a square with NaN or zeros.
    x, y
        The names of each set's variables.
    n
        The number of observations. Without it the fit has everything but the tests.
    p
        In place of ``x`` and ``y``: the first ``p`` variables are X, and the rest Y.
    names
        The variables' names, for a matrix that has none.
    n_pairs
        Find at most this many pairs.

    Examples
    --------
    >>> import furtado_py as fp
    >>> lower = [[1], [0.60, 1], [0.65, 0.55, 1], [0.55, 0.65, 0.60, 1]]
    >>> fp.canonical_correlation_from_matrix(lower, p=2, n=25).correlations.round(6).tolist()
    [0.75, 0.25]
    """
    values, labels, _ = square_matrix(s, "s")
    if names is not None:
        names = as_names(names)
        if len(names) != len(values):
            raise InputError(f"names has {len(names)} entries for {len(values)} variables.")
        labels = pd.Index(names)
    if labels is None and p is None and isinstance(s, pd.DataFrame):
        labels = s.columns
    labels, first, second = _matrix_sets(labels, len(values), x, y, p)
    chosen = [*first, *second]
    block = Block(values[np.ix_(chosen, chosen)], labels[chosen], labels[chosen])
    with refusing_indefinite(block, "s"):
        matrix = symmetric_values(block, "s")
        whitening, pairs = solve_matrix(matrix, len(first), pair_count(n_pairs))
    size = None if n is None else sample_size(n)
    sets = _checked_names(whitening, labels[first], labels[second], size)
    assert pairs is not None  # each set has a variable that varies
    fit = CanonicalFit(size, 0, None, False, with_sign_rule(pairs), sets)
    for notice in left_out_of(fit):
        warn(notice)
    return fit


def _matrix_sets(
    labels: pd.Index | None, order: int, x: Labels, y: Labels, p: int | None
) -> tuple[pd.Index, list[int], list[int]]:
    if p is not None and x is None and y is None:
        p = check_count("p", p, 1, order - 1)
        if labels is None:
            made = [f"X{j + 1}" for j in range(p)] + [f"Y{j + 1}" for j in range(order - p)]
            labels = pd.Index(made)
        first, second = list(range(p)), list(range(p, order))
    elif p is not None or x is None or y is None:
        raise InputError("Name the sets with both x= and y=, or give p= alone.")
    elif labels is None:
        raise InputError("s has no names to choose x and y by: pass names=, or p= in their place.")
    else:
        first, second = locate(as_names(x), labels, "x"), locate(as_names(y), labels, "y")
    require_distinct(x=labels[first], y=labels[second])
    return labels, first, second
