"""From categorical answers to a fitted multiple correspondence analysis."""

from typing import Any

import numpy as np

from furtado_py._core.threads import blas_for
from furtado_py._display.language import translator
from furtado_py._inputs.survey import as_survey, recode, without_individuals
from furtado_py.analysis.multiple.methods import METHODS, check_method, solve
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.multiple.summary import notices
from furtado_py.errors import check_choice, check_count, warn


def multiple_correspondence(
    answers: Any,
    method: str = "indicator",
    n_axes: int | None = None,
    *,
    weights: Any = None,
    supplementary_variables: Any = (),
    supplementary_individuals: Any = (),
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
    check_method(method, active)
    others = None
    if survey.extra_individuals.any():
        extra = survey.whole.take(survey.extra_individuals).frame()
        others = recode(extra, survey.active, "supplementary_individuals")
    burt = active.burt(weights)
    crossed = np.empty((0, len(burt)))
    if survey.extra_variables.variables:
        crossed = survey.extra_variables.indicator.cross(active, weights)
    with blas_for(*burt.shape):
        solution = solve(method, burt, active, weights, n_axes)
    fit = MultipleCorrespondenceFit(
        method=method,
        n=active.n if weights is None else float(weights.sum()),
        left_out=survey.left_out,
        _solution=solution,
        _levels=without_individuals(survey.active),
        _extra_levels=without_individuals(survey.extra_variables),
        _columns=survey.whole.names,
        _burt=burt,
        _crossed=crossed,
        _survey=survey if keep_data else None,
        _others=others if keep_data else None,
    )
    for notice in notices(fit, translator("en")):
        warn(notice)
    return fit
