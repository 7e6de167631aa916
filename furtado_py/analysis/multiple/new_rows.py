"""New individuals, matched to the fitted variables and placed on the axes."""

import pandas as pd

from furtado_py._inputs.answers import answers_frame
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import has_default_labels
from furtado_py._inputs.survey import recode
from furtado_py.analysis.multiple.tables import MultipleTables
from furtado_py.analysis.points import on_axes
from furtado_py.errors import InputError


def place_rows(fit: MultipleTables, new: TableLike) -> pd.DataFrame:
    frame = answers_frame(new.to_frame().T if isinstance(new, pd.Series) else new, "new")
    if has_default_labels(frame.columns):
        frame = _named(frame, fit)
    axes = fit._solution.axes
    refuse_dense((len(frame), len(axes.deviations)), "Placing new", "Keep fewer axes.")
    return on_axes(axes.place_individuals(recode(frame, fit._levels, "new")).principal, frame.index)


def _named(frame: pd.DataFrame, fit: MultipleTables) -> pd.DataFrame:
    """Columns without names are all those of the fitted answers, or the active ones."""
    for names in (fit._columns, fit.variables):
        if len(names) == frame.shape[1]:
            return frame if frame.columns.isin(names).all() else frame.set_axis(names, axis=1)
    raise InputError(f"new has {frame.shape[1]} columns; the fit needs {len(fit.variables)}.")
