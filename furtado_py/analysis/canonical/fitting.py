"""The two ways in: rows of data, and a covariance or correlation matrix."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Literal, overload

import numpy as np
import pandas as pd

from furtado_py._core.canonical import Solution, solve_data, solve_matrix, with_sign_rule
from furtado_py._core.moments import Centre, Columns
from furtado_py._core.partial import adjust
from furtado_py._core.resampling import check_count
from furtado_py._core.ridge import Ridge, short_rows, solve_ridges
from furtado_py._core.roots import Indefinite
from furtado_py._core.significance import require_rows
from furtado_py._core.types import Floats, Mask
from furtado_py._core.whitening import NotFinite, Whitening, column_norms
from furtado_py._inputs.covariates import Design
from furtado_py._inputs.matrices import (
    not_semidefinite,
    sample_size,
    square_matrix,
    symmetric_values,
)
from furtado_py._inputs.numeric import Block
from furtado_py._inputs.options import ridge_option
from furtado_py._inputs.sample import Sample, Selection, select
from furtado_py._inputs.sets import (
    as_names,
    locate,
    require_distinct,
    require_squarable,
    require_width,
)
from furtado_py.analysis.canonical.groups import CanonicalGroups
from furtado_py.analysis.canonical.result import CanonicalFit
from furtado_py.analysis.canonical.state import Names, Partial, State
from furtado_py.analysis.canonical.summary import left_out
from furtado_py.analysis.canonical.validation import search_ridge
from furtado_py.errors import InputError, quoted, warn

RidgeOption = float | tuple[float, float] | Literal["cv"] | None
MAX_RIDGE_VARIABLES = 1_000_000
_USE_RIDGE = " Use fewer variables, or ridge=."


@overload
def canonical_correlation(
    x: Any,
    y: Any,
    *,
    data: pd.DataFrame | None = ...,
    by: None = ...,
    partial: Any = ...,
    weights: Any = ...,
    ridge: RidgeOption = ...,
    keep_data: bool = ...,
) -> CanonicalFit: ...
@overload
def canonical_correlation(x: Any, y: Any, *, by: Any, **options: Any) -> CanonicalGroups: ...
def canonical_correlation(  # type: ignore[misc]
    x: Any,
    y: Any,
    *,
    data: pd.DataFrame | None = None,
    by: Any = None,
    partial: Any = None,
    weights: Any = None,
    ridge: RidgeOption = None,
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
        How often each row counts, so that n is their sum.
    ridge
        What to add to each variance, as in R's ``rcc``: one number, one for each set, or ``"cv"``
        for those with the best held-out first correlation. Sets may then be wider than long.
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
    ridges = ridge_option(ridge)
    selection = select(x, y, data, by, partial, weights)
    fit = _fit(selection.sample, _count(selection.incomplete), ridges, keep_data)
    groups = None if selection.groups is None else _fit_groups(selection, fit, ridges, keep_data)
    for notice in left_out(fit) if groups is None else groups.left_out():
        warn(notice)
    return fit if groups is None else groups


def canonical_correlation_from_matrix(
    s: Any,
    x: Sequence[Hashable] | Hashable = None,
    y: Sequence[Hashable] | Hashable = None,
    *,
    n: int,
    p: int | None = None,
    names: Sequence[Hashable] | None = None,
) -> CanonicalFit:
    """As `canonical_correlation`, from a covariance or correlation matrix of ``n`` observations.

    The fit has no means and no scores. The formula and reference are those of that function.

    Parameters
    ----------
    s
        The matrix, or one triangle of it: rows of growing length, or a square with NaN or zeros.
    x, y
        The names of each set's variables.
    p
        In place of ``x`` and ``y``: the first ``p`` variables are X, and the rest Y.
    names
        The variables' names, for a matrix that has none.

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
    try:
        whitening, solution = solve_matrix(symmetric_values(block, "s"), len(first))
    except Indefinite as error:
        raise not_semidefinite(error, block, "s") from None
    size = sample_size(n)
    sets = _checked_names(whitening, labels[first], labels[second], size)
    assert solution is not None  # each set has a variable that varies
    fit = CanonicalFit(size, 0, None, with_sign_rule(solution), State(sets))
    for notice in left_out(fit):
        warn(notice)
    return fit


def _matrix_sets(
    labels: pd.Index | None, order: int, x: Any, y: Any, p: int | None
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


def _count(rows: Mask | None) -> int:
    return 0 if rows is None else int(rows.sum())


def _fit_groups(
    selection: Selection, pooled: CanonicalFit, ridge: Ridge | Literal["cv"] | None, keep_data: bool
) -> CanonicalGroups:
    sample, groups, incomplete = selection.sample, selection.groups, selection.incomplete
    assert groups is not None
    fits = {}
    for label, rows in groups.groupby(groups.array, observed=True).indices.items():
        usable = rows if sample.usable is None else rows[sample.usable[rows]]
        dropped = 0 if incomplete is None else _count(incomplete[rows])
        if not len(usable) and not dropped:  # weight zero throughout
            continue
        try:
            fits[label] = _fit(sample.copy(usable), dropped, ridge, keep_data, owned=True)
        except InputError as error:
            raise InputError(f"In the group {quoted([label])} of {groups.name}: {error}") from None
    ordered = {label: fits[label] for label in groups.cat.categories if label in fits}
    labels = groups if sample.usable is None else groups[sample.usable]
    kept = labels.cat.remove_unused_categories() if keep_data else None
    return CanonicalGroups(str(groups.name), pooled, ordered, kept)


def _fit(
    sample: Sample,
    n_incomplete: int,
    ridge: Ridge | Literal["cv"] | None,
    keep_data: bool,
    *,
    owned: bool = False,
) -> CanonicalFit:
    n, p, q = sample.n, len(sample.x_names), len(sample.y_names)
    require_width(p + q) if ridge is None else require_width(p + q, MAX_RIDGE_VARIABLES)
    if n <= 2:
        require_rows(n, p, q)
    if not owned and (keep_data or ridge == "cv" or sample.covariates is not None):
        sample = sample.copy()
    data, partial, analysed = sample.columns(), None, sample.parts[0]
    if sample.covariates is not None:
        design = Design.of(sample.covariates)
        adjustment, analysed = adjust(analysed, design.encode(sample.covariates), sample.weights)
        data, partial = Columns([analysed], sample.weights), Partial(design, adjustment)
    lost = 0 if partial is None else partial.adjustment.rank
    if partial is not None and n - lost <= 2:
        raise InputError(
            f"Too few rows: the covariates {quoted(partial.design.names)} use {lost + 1:,} degrees "
            f"of freedom, and n is {n:g}."
        )
    try:
        if ridge is None:
            centre, whitening, plain = solve_data(data, p)
            names = _checked_names(whitening, sample.x_names, sample.y_names, n - lost, _USE_RIDGE)
        else:
            centre, names, rows = _ridge_rows(data, sample)
    except NotFinite:
        raise InputError("The values are too large: their sums overflow.") from None
    state = State(names, centre, partial, sample.weights is not None, sample, analysed)
    search = None
    if ridge is None:
        assert plain is not None  # each set has a variable that varies
        solution: Solution = plain.rescaled(n - 1)
    else:
        if ridge == "cv":
            ridge, search = search_ridge(state)
        rows = state.kept_values(rows) / np.sqrt(n - 1)
        _require_unridged_rank(rows, len(names[0].kept), ridge, n - lost)
        solution = next(solve_ridges(rows, len(names[0].kept), [ridge]))
    if not keep_data:
        state = replace(state, sample=None, analysed=None)
    return CanonicalFit(n, n_incomplete, ridge, with_sign_rule(solution), state, search)


def _checked_names(
    whitening: Whitening, x: pd.Index, y: pd.Index, n: float, advice: str = ""
) -> tuple[Names, Names]:
    first, second = (
        Names(given, basis.kept, *basis.set_aside())
        for given, basis in ((x, whitening.x), (y, whitening.y))
    )
    _require_variance(first, second)
    if n <= sum(whitening.cross.shape):
        require_rows(n, len(x) - len(first.constant), len(y) - len(second.constant), advice)
    return first, second


def _ridge_rows(data: Columns, sample: Sample) -> tuple[Centre, tuple[Names, Names], Floats]:
    """A ridge needs no independent columns, so only the constant ones are set aside."""
    centre, rows = short_rows(data)
    require_squarable(column_norms(rows), sample.x_names.append(sample.y_names))
    varies = np.split(rows.any(axis=0), [len(sample.x_names)])
    none = np.empty(0, dtype=np.intp)
    first, second = (
        Names(given, np.flatnonzero(own), np.flatnonzero(~own), none)
        for given, own in zip((sample.x_names, sample.y_names), varies, strict=True)
    )
    _require_variance(first, second)
    return centre, (first, second), rows


def _require_unridged_rank(rows: Floats, p: int, ridge: Ridge, n: float) -> None:
    for name, width, own in zip("xy", (p, rows.shape[1] - p), ridge, strict=True):
        if not own and width >= n:
            raise InputError(
                f"{name} has {width:,} variables for {n:g} rows, so needs a ridge too."
            )


def _require_variance(*sets: Names) -> None:
    for role, names in zip("xy", sets, strict=True):
        if not len(names.kept):
            raise InputError(f"Every variable of {role} is constant: {quoted(names.given)}.")
