"""FactoMineR's predict: new rows, matched by their columns' names and placed on the axes."""

import pandas as pd

from furtado_py._core.correspondence.decomposition import PointCloud, Projection, project
from furtado_py._core.correspondence.multiple import MultipleAxes
from furtado_py._core.types import Mask
from furtado_py._inputs.answers import Answers, Variable, answers_frame, as_variable
from furtado_py._inputs.counts import as_counts
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.survey import recode
from furtado_py.errors import InputError, quoted
from furtado_py.r._names import r_names, with_r_labels


def new_rows(
    newdata: TableLike, columns: pd.Index, onto: PointCloud, kept: Mask
) -> tuple[Projection, pd.Index]:
    frame = _with_columns(newdata, columns)
    counts = as_counts(frame, "newdata").dense()
    return project(counts[:, kept], onto, counts.sum(axis=1)), frame.index


def new_individuals(
    newdata: TableLike, fitted: Answers, axes: MultipleAxes
) -> tuple[Projection, pd.Index]:
    frame = _with_columns(newdata, fitted.names)
    renamed = {v.name: _under_fitted_names(frame[v.name], v) for v in fitted.variables}
    answers = recode(pd.DataFrame(renamed, frame.index), fitted, "newdata")
    return axes.place_individuals(answers), frame.index


def _with_columns(newdata: TableLike, columns: pd.Index) -> pd.DataFrame:
    frame = with_r_labels(answers_frame(newdata, "newdata"))
    if len(absent := columns.difference(frame.columns, sort=False)):
        raise InputError(f"newdata lacks the column {quoted(absent)}.")
    return frame[columns]


def _under_fitted_names(column: pd.Series, fitted: Variable) -> pd.Index:
    """MCA may have renamed the level ``yes`` of ``A`` to ``A_yes``. A missing one is ``A.NA``."""
    given, known = as_variable(column, fitted.name), set(fitted.levels)
    levels = r_names(given.levels.tolist()).tolist()
    levels = [level if level in known else _prefixed(fitted, level, known) for level in levels]
    if given.has_missing:
        levels[-1] = f"{fitted.name}.NA"
    return pd.Index(levels, dtype=object)[given.codes]


def _prefixed(fitted: Variable, level: str, known: set[str]) -> str:
    return name if (name := f"{fitted.name}_{level}") in known else level
