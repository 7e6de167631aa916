"""Simple correspondence analysis: R's ``ca``."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ALL, Selection, margins_of
from furtado_py._core.correspondence.decomposition import PointCloud, decompose, project
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.counts import Counts, as_counts, check_cells
from furtado_py._inputs.kinds import CountsLike, Labels
from furtado_py._inputs.numeric import has_default_labels, label_at
from furtado_py._inputs.roles.totals import margin_rows
from furtado_py._inputs.supplementary import active_positions
from furtado_py.errors import InputError, quoted, warn, warn_of_fault
from furtado_py.r._arrays import as_two_way
from furtado_py.r._axes import axis_frame
from furtado_py.r._ca.common import checked_nd, summed_shares
from furtado_py.r._ca.layout import prints_wrong_shares
from furtado_py.r._ca.results import Ca
from furtado_py.r._conventions import warn_of_null_axes
from furtado_py.r._names import r_names
from furtado_py.r._positions import positions
from furtado_py.r._tables.counting import table as tabulate

MAX_WORK = 10**12
"""The limit on long side × short side², which is what the decomposition costs."""
_PRINTABLE_CELLS = 10_000
_FORMULA = re.compile(r"\s*~\s*`?([^~+`]+?)`?\s*\+\s*`?([^~+`]+?)`?\s*")


def ca(
    obj: CountsLike | str,
    nd: int | None = None,
    suprow: Labels = None,
    supcol: Labels = None,
    subsetrow: Labels = None,
    subsetcol: Labels = None,
    *,
    data: pd.DataFrame | None = None,
) -> Ca:
    """Simple correspondence analysis, as R's ``ca::ca``.

    With P the table over its total, and r and c its margins, the singular value decomposition
    ``(P − r c') / √(r c') = U diag(sv) V'`` gives the standard coordinates ``U / √r`` of the rows
    and ``V / √c`` of the columns.

    Parameters
    ----------
    obj : DataFrame, array or str
        A table of counts, or a formula ``"~ a + b"`` that crosses two columns of `data`.
    nd : int, optional
        The number of axes that get coordinates. By default all do, and two are printed.
    suprow, supcol : positions from 1, or labels
        Supplementary rows and columns: placed on the axes, with no part in finding them. An empty
        one gets NaN.
    subsetrow, subsetcol : positions from 1, or labels
        The part of the table to analyse. It keeps the masses and the centre of the whole.
    data : DataFrame, optional
        Where a formula's columns are.

    Returns
    -------
    Ca
        R's fields. ``print`` and `summary` give R's printouts.

    Warns
    -----
    DiffersFromR
        Where R reports rounding noise as an axis, or is wrong about supplementary points in a
        subset analysis.

    References
    ----------
    Nenadić and Greenacre (2007), Journal of Statistical Software 20(3).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.ca([[30, 10, 5], [10, 25, 10], [5, 10, 35], [9, 9, 2]], suprow=4)
    >>> fit.sv.round(4).tolist(), fit.rowsup.tolist()
    ([0.5788, 0.3434], [4])
    """
    nd = checked_nd(nd)
    table = as_counts(_crossed(obj, data), "obj", check=False)
    rows = _side("row", table.index, suprow, subsetrow)
    columns = _side("col", table.columns, supcol, subsetcol)
    _refuse_large(table.values.shape)
    table = replace(table, values=table.dense())
    _check_cells(table, rows, columns)
    active = table.take(rows.active, columns.active)
    margins = margins_of(active.values)
    _check_points(active, margins.row_sums, rows)
    _check_points(active.transposed, margins.column_sums, columns)

    analysed = active.take(rows.subset, columns.subset).values
    kept = margins.subset(rows.subset, columns.subset)
    axes = decompose(analysed, margins=kept, lapack_signs=True)
    fields = _points(table, rows, columns, axes.rows, axes.columns, nd)
    fields |= _points(table.transposed, columns, rows, axes.columns, axes.rows, nd)
    # R counts an axis for each point of the shorter side, less one unless that side is a subset.
    shorter, is_whole = min(
        zip(analysed.shape, (rows.subset is ALL, columns.subset is ALL), strict=True)
    )
    warn_of_null_axes(shorter - is_whole, len(axes.singular_values))
    if prints_wrong_shares(axes.singular_values**2):
        warn_of_fault(
            "ca-rounded-percentages",
            "R prints percentages of inertias that it has rounded to six decimals, and these are "
            "too small for that. Here the percentages are of the inertias themselves.",
        )
    return Ca(sv=axes.singular_values, nd=nd, **fields, N=active.values.copy(order="K"))


@dataclass(frozen=True, eq=False)
class _Side:
    """The roles of a table's rows, or of its columns. ``subset`` counts among the active ones."""

    prefix: str
    noun: str
    labels: pd.Index
    supplementary: Indices
    active: Selection
    subset: Selection

    @property
    def everyone(self) -> Indices:
        return np.arange(len(self.labels))


def _side(prefix: str, labels: pd.Index, supplementary: Labels, subset: Labels) -> _Side:
    noun = "row" if prefix == "row" else "column"
    if supplementary is None and subset is None:
        return _Side(prefix, noun, labels, np.empty(0, dtype=np.intp), ALL, ALL)
    passive = np.sort(positions(supplementary, labels, f"sup{prefix}"))
    chosen = positions(subset, labels, f"subset{prefix}")
    active = active_positions(labels, noun, **{f"sup{prefix}": passive})
    among_active = np.searchsorted(active, chosen[~np.isin(chosen, passive)] if len(chosen) else [])
    if len(chosen) and not len(among_active):
        raise InputError(f"sup{prefix} leaves nothing to analyse.")
    return _Side(
        prefix,
        noun,
        labels,
        passive,
        active if len(passive) else ALL,
        among_active if len(chosen) else ALL,
    )


def _crossed(obj: CountsLike | str, data: pd.DataFrame | None) -> CountsLike:
    if not isinstance(obj, str):
        if data is not None:
            raise InputError('data goes with a formula, such as "~ a + b"; obj is not one.')
        return as_two_way(obj, "obj")
    formula = _FORMULA.fullmatch(obj)
    if not formula or not isinstance(data, pd.DataFrame):
        raise InputError(f'A formula has the form "~ a + b" and needs data=frame; got {obj!r}.')
    return tabulate(*(data.iloc[:, j] for j in positions(formula.groups(), data.columns, "obj")))


def _refuse_large(shape: tuple[int, ...]) -> None:
    if max(shape) * min(shape) ** 2 > MAX_WORK:
        raise InputError(
            f"ca finds every axis, which for {shape[0]:,} × {shape[1]:,} cells is past its limit "
            "(the work of 10,000 × 10,000). For the first few use correspondence(table, n_axes=5)."
        )


def _check_cells(table: Counts, rows: _Side, columns: _Side) -> None:
    """Where a supplementary row meets a supplementary column, nothing is read."""
    if len(rows.supplementary) and len(columns.supplementary):
        table = replace(table, values=table.values.copy())
        table.values[np.ix_(rows.supplementary, columns.supplementary)] = 0
    check_cells(table, "obj")


def _check_points(active: Counts, sums: Floats, side: _Side) -> None:
    if not sums.all():
        empty = side.everyone[side.active][sums == 0]
        more = f", as are {len(empty) - 1:,} more" if len(empty) > 1 else ""
        raise InputError(
            f"In obj, {side.noun} {label_at(side.labels, int(empty[0]))} is empty{more}: with "
            "no counts in the active part of the table it has no profile. Leave it out."
        )
    if len(totals := margin_rows(active, sums)):
        warn(
            f"The {side.noun} {quoted(active.index[totals])} holds the table's totals. It is "
            "analysed like any other, as in R, which changes the results. Leave it out."
        )


def _points(
    table: Counts, side: _Side, across: _Side, own: PointCloud, other: PointCloud, nd: int | None
) -> dict[str, Any]:
    """The fields of the rows of ``table``, with the supplementary ones in their places."""
    shown = side.everyone[side.active][side.subset]
    mass, squares, standard = own.masses, own.squared_distances, own.standard
    spanned = squares
    if table.values.size <= _PRINTABLE_CELLS:
        # With 400 counts, half the masses end in 5, and the last bit decides how they are printed.
        active = table.take(side.active, across.active).values
        mass = summed_shares(active[side.subset], active.sum())
    marked = np.empty(0, dtype=np.intp)
    if len(side.supplementary):
        passive = table.take(side.supplementary, across.active)
        totals = passive.values.sum(axis=1)
        placed = project(passive.values[:, across.subset], other, totals)
        _warn_of_subsets(side, across, len(other.masses) < passive.values.shape[1])
        order = np.argsort(np.concatenate([shown, side.supplementary]))
        marked = np.flatnonzero(order >= len(shown)) + 1
        shown = np.concatenate([shown, side.supplementary])[order]
        mass = np.concatenate([mass, np.full(len(totals), np.nan)])[order]
        spanned = np.concatenate([squares, (placed.principal**2).sum(axis=1)])[order]
        squares = np.concatenate([squares, placed.squared_distances])[order]
        standard = np.concatenate([standard, placed.principal / own.singular_values])[order]
    names = index = None
    if not has_default_labels(side.labels):
        labels = side.labels if side.active is ALL and side.subset is ALL else side.labels[shown]
        names = r_names(labels)
        is_text = labels.inferred_type == "string" and not labels.hasnans
        index = labels.rename(None) if is_text else pd.Index(names)
    fields = {
        "names": names,
        "mass": mass,
        "dist": np.sqrt(squares),
        "inertia": mass * squares,
        "coord": axis_frame(np.ascontiguousarray(standard[:, :nd]), index, "Dim"),
        "sup": marked,
    }
    named = {side.prefix + name: value for name, value in fields.items()}
    return named | {f"_{side.prefix}span": spanned}


def _warn_of_subsets(side: _Side, across: _Side, is_cut_across: bool) -> None:
    if is_cut_across:
        warn_of_fault(
            "ca-subset-distance",
            f"With subset{across.prefix}, R's distance of a supplementary {side.noun} is not "
            f"that of an equal active {side.noun}. Here it is.",
        )
    if not isinstance(side.subset, slice) and (np.diff(side.subset) < 0).any():
        warn_of_fault(
            "ca-unsorted-subset",
            f"With sup{side.prefix} and an unsorted subset{side.prefix}, R puts the results under "
            f"the wrong {side.noun} names. Here each has its own.",
        )
