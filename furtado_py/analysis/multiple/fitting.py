"""From categorical answers to a fitted multiple correspondence analysis."""

import numpy as np

from furtado_py._core.correspondence.burt import Burt
from furtado_py._core.correspondence.joint import MAX_ROUNDS
from furtado_py._core.correspondence.methods import METHODS, MethodFit, direct_fit, joint_method_fit
from furtado_py._core.correspondence.multiple import counted
from furtado_py._core.threads import blas_for
from furtado_py._display.language import translator
from furtado_py._display.progress import progress
from furtado_py._inputs.kinds import Label, Labels, TableLike, VectorLike
from furtado_py._inputs.survey import as_survey, recode, without_individuals
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.multiple.summary import notices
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
    keep_data: bool = True,
) -> MultipleCorrespondenceFit:
    """Multiple correspondence analysis of Q categorical variables.

    The axes come from the Burt matrix Z'Z, which is counted from the answers' codes: the
    indicator matrix Z is never built. A missing answer is a category of its own, and unused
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
        How many individuals each row stands for: a column of ``answers``, or values.
    supplementary_variables, supplementary_individuals : labels
        Placed on the axes without shaping them.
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
    check_choice("method", method, METHODS)
    n_axes = None if n_axes is None else check_count("n_axes", n_axes)
    survey = as_survey(answers, weights, supplementary_variables, supplementary_individuals)
    active, weights = survey.active.indicator, survey.active_weights
    _check_method(method, active.sizes)
    others = None
    if survey.extra_individuals.any():
        extra = survey.whole.take(survey.extra_individuals).frame()
        others = recode(extra, survey.active, "supplementary_individuals")
    table = counted(active, weights)
    extra_variables = survey.extra_variables.indicator
    crossed = np.empty((0, len(table.masses)))
    if extra_variables.sizes:
        crossed = extra_variables.cross(active, weights)
    with blas_for(*table.counts.shape):
        solution = _solve(method, table, n_axes)
    fit = MultipleCorrespondenceFit(
        method=method,
        n=active.n if weights is None else float(weights.sum()),
        left_out=survey.left_out,
        _solution=solution,
        _levels=without_individuals(survey.active),
        _extra_levels=without_individuals(survey.extra_variables),
        _columns=survey.whole.names,
        _burt=table.counts,
        _crossed=crossed,
        _survey=survey if keep_data else None,
        _others=others if keep_data else None,
    )
    for notice in notices(fit, translator("en")):
        warn(notice)
    return fit


def _check_method(method: str, sizes: tuple[int, ...]) -> None:
    if method in ("benzecri", "greenacre", "joint") and len(sizes) < 2:
        raise InputError(f"The method {method!r} needs at least two active variables; got one.")
    if method == "joint" and sum(sizes) > MAX_JOINT_CATEGORIES:
        raise InputError(
            f"Joint analysis takes up to {MAX_JOINT_CATEGORIES:,} categories; got "
            f"{sum(sizes):,}. The method 'greenacre' approximates it."
        )


def _solve(method: str, table: Burt, n_axes: int | None) -> MethodFit:
    if method != "joint":
        return direct_fit(method, table, n_axes)
    with progress(2 * MAX_ROUNDS, "Joint analysis") as advance:
        return joint_method_fit(table, n_axes or 2, advance)
