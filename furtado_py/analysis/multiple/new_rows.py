"""From new individuals to their places on the axes, and back."""

from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.placing import place_individuals
from furtado_py._inputs.answers import Answers, answers_frame
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import MatrixLike, TableLike
from furtado_py._inputs.numeric import has_default_labels
from furtado_py._inputs.survey import recode
from furtado_py.analysis.multiple.tables import MultipleTables
from furtado_py.analysis.points import as_coordinates, on_axes
from furtado_py.errors import InputError, check_choice


def transform(fit: MultipleTables, new: TableLike, *, unknown: str = "error") -> pd.DataFrame:
    """Principal coordinates of new individuals: the mean of their categories' standard ones.

    ``new`` has the active variables, by label, or by position if it has no labels. A level
    that the analysis has not seen is refused by name; with ``unknown="ignore"`` it pulls in no
    direction. See Greenacre (2017), chapter 18.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    >>> fit.transform({"species": ["Gentoo"], "island": ["Biscoe"]}).shape
    (1, 4)
    """
    check_choice("unknown", unknown, ("error", "ignore"))
    frame = answers_frame(new.to_frame().T if isinstance(new, pd.Series) else new, "new")
    if has_default_labels(frame.columns):
        frame = _named(frame, fit)
    axes = fit._method_fit.axes
    refuse_dense((len(frame), len(axes.deviations)), "Placing new", "Keep fewer axes.")
    answers = recode(frame, fit._levels, "new", allow_unknown=unknown == "ignore")
    # Each variable gets one more category, for unknown levels, which has no part in the axes.
    widened = Indicator(answers.codes, tuple(size + 1 for size in answers.sizes))
    kept = (np.arange(sum(answers.sizes)) + answers.variable_of)[axes.kept]
    return on_axes(place_individuals(widened, axes.categories, kept).principal, frame.index)


def inverse_transform(fit: MultipleTables, coordinates: MatrixLike) -> pd.DataFrame:
    """The likeliest answers of individuals with these principal coordinates on the first axes.

    Each variable gets the level whose indicator, regressed on the axes, is largest there. With
    all the axes of the indicator matrix this undoes `transform`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    >>> fit.inverse_transform(fit.individuals.principal).iloc[0].tolist()
    ['Adelie', 'Torgersen']
    """
    axes = fit._method_fit.axes
    principal, index = as_coordinates(coordinates, len(axes.deviations))
    scores = principal / axes.deviations[: principal.shape[1]]
    variables = []
    for position, variable in enumerate(fit._levels.variables):
        own = axes.means.variable_of == position
        # The regression of each category's indicator on the axes.
        fitted = axes.means.counts[own] * (1 + scores @ axes.means.means[own, : scores.shape[1]].T)
        variables.append(replace(variable, codes=fitted.argmax(axis=1)))
    return Answers(tuple(variables), index).frame()


def _named(frame: pd.DataFrame, fit: MultipleTables) -> pd.DataFrame:
    """Columns without names are all those of the fitted answers, or the active ones."""
    for names in (fit._columns, fit.variables):
        if len(names) == frame.shape[1]:
            return frame if frame.columns.isin(names).all() else frame.set_axis(names, axis=1)
    raise InputError(f"new has {frame.shape[1]} columns; the fit needs {len(fit.variables)}.")
