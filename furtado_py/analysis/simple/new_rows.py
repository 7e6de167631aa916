"""From new rows to their places on the axes, and back."""

from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import PointCloud, project
from furtado_py._core.types import Indices
from furtado_py._inputs.counts import Counts, as_counts, check_cells, refuse_dense, with_row_labels
from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.kinds import CountsLike, MatrixLike
from furtado_py._inputs.layout import Side
from furtado_py._inputs.numeric import has_default_labels
from furtado_py.analysis.points import as_coordinates, on_axes
from furtado_py.analysis.simple.tables import CorrespondenceTables
from furtado_py.analysis.wording import listed
from furtado_py.errors import InputError, check_choice, quoted, warn


def transform(fit: CorrespondenceTables, new: CountsLike, *, side: str = "rows") -> pd.DataFrame:
    """Principal coordinates of new rows: their profiles times the columns' standard ones.

    ``new`` has the table's columns, by label, or by position if it has no labels. With
    ``side="columns"`` it has the table's rows, and its columns are placed. See Greenacre
    (2017), chapter 12.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.correspondence(fp.datasets.streaming()).transform([[5, 2, 3]]).round(3)
    axis      1
    0    -0.221
    """
    check_choice("side", side, ("rows", "columns"))
    if side == "rows":
        return _place_rows(new, fit._roles.columns, fit._axes.columns)
    columns: Any = to_pandas(new, "new")
    turned = columns.T if hasattr(columns, "T") else pd.DataFrame(columns).T
    return _place_rows(turned, fit._roles.rows, fit._axes.rows)


def inverse_transform(fit: CorrespondenceTables, coordinates: MatrixLike) -> pd.DataFrame:
    """The profiles of rows with these principal coordinates on the first axes.

    With all the axes this undoes `transform`, but for the rows' totals. With fewer, a share
    can be negative. See Greenacre (2017), chapter 13.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.correspondence(fp.datasets.streaming())
    >>> fit.inverse_transform(fit.rows.principal).iloc[0].round(3).tolist()
    [0.5, 0.2, 0.3]
    """
    columns = fit._axes.columns
    principal, index = as_coordinates(coordinates, len(columns.singular_values))
    refuse_dense((len(principal), len(columns.masses)), "This result")
    profiles = columns.masses * (1 + principal @ columns.standard[:, : principal.shape[1]].T)
    return pd.DataFrame(profiles, index, fit.columns.labels, copy=False)


def _place_rows(new: object, columns: Side, onto: PointCloud) -> pd.DataFrame:
    new = to_pandas(new, "new")
    if isinstance(new, pd.DataFrame):
        new = new.drop(columns=list(columns.others), errors="ignore")
    elif isinstance(new, pd.Series):
        new = new.to_frame().T
    elif len(getattr(new, "shape", "..")) == 1:
        new = np.asarray(new)[None, :]
    elif isinstance(new, list | tuple) and all(map(np.isscalar, new)):
        new = [new]
    given = as_counts(with_row_labels(new), "new", check=False)
    sources = _sources(given, columns, isinstance(new, pd.DataFrame))
    counts = given.take(columns=sources[columns.active])
    check_cells(counts, "new")
    unseen = given.take(columns=sources[columns.empty & ~columns.supplementary & (sources >= 0)])
    used = np.ones(len(given.index)) @ unseen.values > 0
    if used.any():
        labels = listed(unseen.columns[used], given.columns)
        warn(f"The fitted table had no counts for {labels}, so those of new are left out.")
    totals = counts.values @ np.ones(len(counts.columns))
    if not totals.all():
        labels = listed(counts.index[totals == 0], counts.index)
        warn(f"Empty profiles have no place on the axes, and get NaN: {labels}.")
    principal = project(counts.values, onto, np.where(totals > 0, totals, 1)).principal
    principal[totals == 0] = np.nan
    return on_axes(principal, counts.index)


def _sources(given: Counts, columns: Side, labelled: bool) -> Indices:
    """For each column of the fitted table, its position in the new one, or −1."""
    fitted, width = columns.labels, len(given.columns)
    active = np.arange(len(fitted))[columns.active]
    if given.columns.equals(fitted):
        return np.arange(width)
    if not labelled or has_default_labels(given.columns):
        if width not in (len(fitted), len(active)):
            raise InputError(f"new has {width} counts in each profile; the fit has {len(active)}.")
        sources = np.full(len(fitted), -1)
        sources[active if width == len(active) else slice(None)] = np.arange(width)
        return sources
    if not (given.columns.is_unique and fitted.is_unique):
        raise InputError("With repeated labels, new must have the fitted table's, in its order.")
    unknown = given.columns[~given.columns.isin(fitted)]
    if len(unknown):
        raise InputError(f"new has {quoted(unknown)}, which the fitted table did not have.")
    sources = given.columns.get_indexer(fitted)
    absent = fitted[active[sources[active] < 0]]
    if len(absent):
        raise InputError(f"new lacks the counts of {quoted(absent)}.")
    return sources
