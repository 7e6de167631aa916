"""From answers, or their indicator or Burt matrix, to a fitted multiple analysis."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.burt import Burt
from furtado_py._core.correspondence.contingency import ALL
from furtado_py._core.correspondence.description import axis_correlations
from furtado_py._core.correspondence.joint import MAX_ROUNDS
from furtado_py._core.correspondence.methods import METHODS, MethodFit, direct_fit, joint_method_fit
from furtado_py._core.correspondence.multiple import MultipleAxes, Tabulated, counted, tabulate
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._display.progress import progress
from furtado_py._inputs.answers import MAX_CATEGORIES, Answers
from furtado_py._inputs.coded_matrices import burt_variables, indicator_answers, is_burt
from furtado_py._inputs.counts import as_counts, refuse_dense
from furtado_py._inputs.kinds import CountsLike, Label, Labels, TableLike, VectorLike
from furtado_py._inputs.survey import Survey, as_survey, kept_categories, recode
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.multiple.summary import notices
from furtado_py.analysis.points import on_axes
from furtado_py.errors import InputError, check_choice, check_count, warn

MAX_JOINT_CATEGORIES = 1000


def multiple_correspondence(
    answers: TableLike,
    method: str = "indicator",
    n_axes: int | None = None,
    *,
    weights: Label | VectorLike = None,
    supplementary_variables: Labels = (),
    supplementary_individuals: Labels = (),
    measurements: Labels = (),
    exclude: Labels = (),
    summary_rows: bool | None = None,
    keep_data: bool = True,
) -> MultipleCorrespondenceFit:
    """Multiple correspondence analysis of Q categorical variables.

    The axes come from the Burt matrix Z'Z, which is counted from the answers' codes, or from
    the indicator matrix Z if that is smaller. A missing answer is a category of its own, and unused
    levels are left out with a warning.

    Parameters
    ----------
    answers : DataFrame or array
        One row for each individual. Text, integer codes or categoricals.
    method : {"indicator", "burt", "benzecri", "greenacre", "joint"}
        With λ the inertias of Z, those of "burt" are λ². Both corrections keep the axes with
        λ > 1/Q, at (Q / (Q − 1))² (λ − 1/Q)²: Benzécri's as shares of their sum, Greenacre's as
        shares of the mean inertia between variables. "joint" fits the tables between variables
        alone, by iteration.
    n_axes : int, optional
        The most axes to keep: all by default, and 2 for "joint".
    weights : label or array-like, optional
        How many individuals each row stands for: a column of ``answers``, or values. By default
        a column such as ``Freq`` is taken for them, with a warning; False says that none is.
    supplementary_variables, supplementary_individuals : labels
        Placed on the axes without shaping them.
    measurements : labels
        Columns of numbers, such as an age, to correlate with the axes.
    exclude : (variable, level) pairs, or levels
        Categories that count in the margins but do not shape the axes (specific analysis). A level
        alone, such as "NA", stands for it in every variable.
    summary_rows : bool, optional
        A first or last row that shares no answer with the others is a header or a total. It is
        left out where that is plain, and else refused. True leaves it out, and False keeps it.
    keep_data : bool
        With False the result holds nothing of size n, and so has no individuals.

    Returns
    -------
    MultipleCorrespondenceFit

    References
    ----------
    Greenacre, *Correspondence Analysis in Practice*, 3rd edition (2017), chapters 18 and 19.

    Examples
    --------
    >>> import furtado_py as fp
    >>> answers = fp.datasets.penguins()[["species", "island", "sex"]].dropna()
    >>> fit = fp.multiple_correspondence(answers)
    >>> round(fit.total_inertia, 4), fit.axes_to_keep()
    (1.6667, 2)
    """
    survey = as_survey(
        answers,
        weights,
        supplementary_variables,
        supplementary_individuals,
        measurements,
        exclude,
        summary_rows,
    )
    active, frequencies = survey.active.indicator, survey.active_weights
    others, crossed = None, np.empty((0, sum(active.sizes)))
    if survey.extra_individuals.any():
        extra = survey.whole.take(survey.extra_individuals).frame()
        others = recode(extra, survey.active, "supplementary_individuals")
    if survey.extra_variables.variables:
        shape = sum(survey.extra_variables.indicator.sizes), sum(active.sizes)
        refuse_dense(shape, "Placing the supplementary categories", "Place fewer variables.")
        crossed = survey.extra_variables.indicator.cross(active, frequencies)
    _check_method(method, active.sizes, survey.kept is not ALL)
    # Without the data, the result has only the Burt matrix to answer from.
    needs_burt = method == "joint" or (not keep_data and sum(active.sizes) <= MAX_CATEGORIES)
    table = (counted if needs_burt else tabulate)(active, frequencies, survey.kept)
    effective_n = _effective_n(active.n, frequencies)
    solution = _solve(method, table, n_axes, effective_n)
    fit = MultipleCorrespondenceFit(
        method=method,
        n=active.n if frequencies is None else float(frequencies.sum()),
        effective_n=effective_n,
        left_out=survey.left_out,
        _method_fit=solution,
        _levels=survey.active.without_individuals(),
        _columns=survey.whole.names,
        _burt=table.counts if isinstance(table, Burt) else None,
        _extra_levels=survey.extra_variables.without_individuals(),
        _crossed=crossed,
        _measured=_correlated(survey, solution.axes),
        _survey=survey if keep_data else None,
        _others=others if keep_data else None,
    )
    return _warned(fit)


def _solve(method: str, table: Tabulated, n_axes: int | None, n: float) -> MethodFit:
    """The axes by a method, for a sample of size ``n``."""
    n_axes = None if n_axes is None else check_count("n_axes", n_axes)
    if method == "joint" and isinstance(table, Burt):
        return _joint(table, n_axes or 2, n)
    return direct_fit(method, table, n_axes)


def _warned(fit: MultipleCorrespondenceFit) -> MultipleCorrespondenceFit:
    for notice in notices(fit, translator("en")):
        warn(notice)
    return fit


def _check_method(method: str, sizes: tuple[int, ...], excludes: bool) -> None:
    check_choice("method", method, METHODS)
    if method in ("benzecri", "greenacre", "joint") and len(sizes) < 2:
        raise InputError(f"The method {method!r} needs at least two active variables; got one.")
    if method == "joint" and sum(sizes) > MAX_JOINT_CATEGORIES:
        raise InputError(
            f"Joint analysis takes up to {MAX_JOINT_CATEGORIES:,} categories; got "
            f"{sum(sizes):,}. The method 'greenacre' approximates it."
        )
    if method == "joint" and excludes:
        raise InputError("Joint analysis cannot exclude categories. The method 'greenacre' can.")


def _joint(burt: Burt, n_axes: int, n: float) -> MethodFit:
    with progress(MAX_ROUNDS, "Joint analysis") as advance:
        fit = joint_method_fit(burt, n_axes, n, advance)
    if fit is not None:
        return fit
    n_axes = len(burt.greenacre_axes().singular_values[:n_axes])
    fewer = (k for k in range(n_axes - 1, 0, -1) if joint_method_fit(burt, k, n, lambda _: None))
    works = next(fewer, None)
    raise InputError(
        f"These answers do not determine a joint analysis on {n_axes} "
        f"{'axis' if n_axes == 1 else 'axes'}: an axis rests on fewer than three variables, so "
        "very different maps fit equally well. Use the method 'greenacre', "
        + (f"or n_axes={works}." if works else "or add variables that are associated with these.")
    )


def _effective_n(rows: int, weights: Floats | None) -> float:
    """Whole weights count individuals. Others give Kish's size, which ignores their scale."""
    if weights is None:
        return rows
    if (weights % 1 == 0).all():
        return float(weights.sum())
    return float(1 / np.square(weights / weights.sum()).sum())


def _correlated(survey: Survey, axes: MultipleAxes) -> tuple[pd.DataFrame, Floats] | None:
    """Each measurement's correlations over the individuals who have it, and their sample size."""
    if survey.measured is None:
        return None
    values, weights = survey.measured.to_numpy()[~survey.extra_individuals], survey.active_weights
    shape = len(values), len(axes.deviations)
    refuse_dense(shape, "Correlating the measurements", "Keep fewer axes, as with n_axes=5.")
    individuals = axes.individuals(survey.active.indicator, weights)
    correlations = axis_correlations(values, individuals.standard, individuals.masses)
    present = ~np.isnan(values.T)
    sizes = [
        _effective_n(rows.sum(), None if weights is None else weights[rows]) for rows in present
    ]
    return on_axes(correlations, survey.measured.columns.rename("measurement")), np.array(sizes)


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
    if levels is None and table.columns.nlevels == 2:
        levels = np.bincount(table.columns.get_level_values(0).factorize()[0])
    if is_burt(table):
        return _from_burt(table.dense(), burt_variables(table, levels), method, n_axes, exclude)
    answers = indicator_answers(table, levels)
    return multiple_correspondence(answers, method, n_axes, exclude=exclude, summary_rows=False)


def _from_burt(
    counts: Floats, given: Answers, method: str, n_axes: int | None, exclude: Labels
) -> MultipleCorrespondenceFit:
    used = counts.diagonal() > 0
    active, counts = given.keep_categories(used), counts[np.ix_(used, used)]
    kept = kept_categories(exclude, active, given)
    _check_method(method, active.indicator.sizes, kept is not ALL)
    burt = Burt(counts, counts.diagonal() / counts.trace(), active.indicator.variable_of, kept)
    n = float(counts.trace() / len(given.variables))
    fit = MultipleCorrespondenceFit(
        method=method,
        n=n,
        effective_n=n if (counts % 1 == 0).all() else np.nan,
        left_out={} if used.all() else {"unused_levels": tuple(given.categories[~used])},
        _method_fit=_solve(method, burt, n_axes, n),
        _levels=active,
        _columns=active.names,
        _burt=counts,
        _crossed=np.empty((0, len(counts))),
    )
    return _warned(fit)
