"""R's ``prop.table``, ``margin.table``, ``addmargins`` and ``ftable``."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import Labels, MatrixLike, TableLike
from furtado_py.errors import InputError
from furtado_py.r._arrays import (
    Array,
    Matrix,
    crossed,
    from_ways,
    is_table,
    ways_and_places,
    ways_of,
)
from furtado_py.r._positions import positions
from furtado_py.r._tables.counting import table, xtabs
lazy from furtado_py.r._formula.syntax import parse

type Reducer = Callable[[np.ndarray], Any]
type Functions = Reducer | Sequence[Functions] | Mapping[str, Functions]


def _chosen(margin: Labels, values: np.ndarray, axes: list[pd.Index], argument: str) -> list[int]:
    ways = pd.Index([axis.name for axis in axes]) if axes else values.ndim
    return positions(margin, ways, argument).tolist()


def _others(values: np.ndarray, chosen: list[int]) -> list[int]:
    return [way for way in range(values.ndim) if way not in chosen]


def _like(x: MatrixLike, values: np.ndarray, axes: list[pd.Index]) -> Array:
    """The values in the same kind of object as ``x``: a table, a data frame or a matrix."""
    if len(axes) == 2 and type(x) is pd.DataFrame and not is_table(x):
        return pd.DataFrame(values, axes[0], axes[1], copy=False)
    return from_ways(values, axes, is_table(x))


def prop_table(x: MatrixLike, margin: Labels = None) -> Array:
    """Each count as a fraction of its margin: nᵢⱼ / n, or nᵢⱼ / nᵢ. with ``margin=1``.

    Parameters
    ----------
    x : table
        An array, a frame, or a result of `table`.
    margin : int, str or list, optional
        The dimensions to condition on: 1 gives row profiles, and 2 column profiles.

    Returns
    -------
    array, Series or DataFrame
        Of the kind and shape of ``x``. An empty margin gives NaN.

    References
    ----------
    Greenacre (2017), *Correspondence Analysis in Practice*, chapter 2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.prop_table(fp.datasets.streaming(), 1)
            Netflix  Prime Video  HBO Max
    Jovem       0.5          0.2      0.3
    Adulto      0.4          0.4      0.2
    """
    values, axes = ways_of(x, "x")
    summed = _others(values, _chosen(margin, values, axes, "margin"))
    with np.errstate(invalid="ignore", divide="ignore"):
        fractions = values / values.sum(axis=tuple(summed), keepdims=True)
    if isinstance(x, pd.Series | pd.DataFrame) and any(axis.nlevels > 1 for axis in x.axes):
        # Ways that share an axis go back to the cells that they came from.
        same = x.astype(float)
        same.iloc[:] = fractions[ways_and_places(x)[1]]
        return same
    return _like(x, fractions, axes)


proportions = prop_table


def margin_table(x: MatrixLike, margin: Labels = None) -> Array | float:
    """The sums over every way but those in ``margin``, which stand in the order given.

    ``margin`` holds positions or names: 1 gives the row sums. Without it, the total.

    References
    ----------
    Agresti (2013), *Categorical Data Analysis*, section 2.3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.margin_table(fp.datasets.streaming(), 1).tolist()
    [100, 100]
    """
    values, axes = ways_of(x, "x")
    kept = _chosen(margin, values, axes, "margin")
    if not kept:
        return values.sum().item()
    sums = values.transpose(kept + _others(values, kept))
    sums = sums.sum(axis=tuple(range(len(kept), values.ndim)))
    return from_ways(sums, [axes[way] for way in kept] if axes else [])


def addmargins(
    A: MatrixLike, margin: Labels = None, FUN: Functions | None = None, quiet: bool = False
) -> Array:
    """The table with its sums, Σᵢ nᵢⱼ and Σⱼ nᵢⱼ, under the label ``Sum``, or with other margins.

    Parameters
    ----------
    A : table
        An array, a frame, or a result of `table`.
    margin : int, str or list, optional
        The dimensions that gain a margin: 1 adds a row, and 2 a column. All do by default.
    FUN : function, list or dict, optional
        One entry for all margins, or one for each. An entry is a function of a vector, or a list
        or dict of them. The labels are the dict's keys, or else the functions' names.
    quiet : bool
        With ``FUN`` the corner depends on the order of the margins, which is printed unless quiet.

    Returns
    -------
    array, Series or DataFrame
        Of the kind of ``A``.

    References
    ----------
    Greenacre (2017), *Correspondence Analysis in Practice*, chapter 2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.addmargins(fp.datasets.streaming()).loc["Sum", "Sum"].item()
    200
    >>> fp.r.addmargins(fp.datasets.streaming(), 1, {"Most": max}).loc["Most"].tolist()
    [50, 40, 30]
    """
    values, axes = ways_of(A, "A")
    ways = list(range(values.ndim)) if margin is None else _chosen(margin, values, axes, "margin")
    entries = _entries({"Sum": np.sum} if FUN is None else FUN)
    if len(entries) not in (1, len(ways)):
        raise InputError(f"FUN has {len(entries)} entries, but there are {len(ways)} margins.")
    if FUN is not None and not quiet and len(ways) > 1:
        print("Margins computed over dimensions\nin the following order:")
        for turn, way in enumerate(ways, 1):
            print(f"{turn}: {axes[way].name or '' if axes else ''}")
    for way, (label, entry) in zip(ways, entries * len(ways), strict=False):
        functions = [(label, entry)] if callable(entry) else _entries(entry)
        margins = [_along(function, values, way) for _, function in functions]
        values = np.concatenate([values, *margins], axis=way)
        if axes:
            labels = [*axes[way], *(label for label, _ in functions)]
            axes[way] = pd.Index(labels, name=axes[way].name, tupleize_cols=False)
    return _like(A, values, axes)


def _entries(functions: Functions) -> list[tuple[str, Functions]]:
    if isinstance(functions, Mapping):
        return list(functions.items())
    listed = functions if isinstance(functions, list | tuple) else [functions]
    return [(getattr(entry, "__name__", ""), entry) for entry in listed]


def _along(function: Functions, values: np.ndarray, way: int) -> np.ndarray:
    if function is np.sum or function is sum:
        return values.sum(axis=way, keepdims=True)
    if not callable(function):
        raise InputError(f"FUN takes functions, such as np.mean; got {function!r}.")
    lines = np.moveaxis(values, way, -1)
    results = np.array([function(line) for line in lines.reshape(-1, lines.shape[-1])])
    if results.ndim != 1:
        raise InputError("Each function of FUN must give one number for a vector.")
    return np.expand_dims(results.reshape(lines.shape[:-1]), way)


def ftable(
    x: Any, *factors: Any, row_vars: Labels = None, col_vars: Labels = None, **options: Any
) -> Matrix:
    """A table of many ways laid flat, with some ways down the rows and the others across.

    Parameters
    ----------
    x, *factors
        A table, or what `table` takes: vectors, or a data frame of them. Or a formula,
        ``"across ~ down"``, and the data that `xtabs` takes.
    row_vars, col_vars : int, str or list, optional
        By default the last way goes across. A way that is in neither, when both are given, is
        summed over.
    **options
        Those of `table`, or with a formula those of `xtabs`.

    Returns
    -------
    DataFrame
        With an index level for each way. `print` shows it as R does.

    References
    ----------
    Friendly and Meyer (2016), *Discrete Data Analysis with R*, section 2.5.

    Examples
    --------
    >>> import furtado_py as fp
    >>> birds = fp.datasets.penguins()[["species", "island", "sex"]]
    >>> fp.r.ftable(birds, row_vars="island").shape
    (3, 6)
    """
    if isinstance(x, str):
        x, row_vars, col_vars = _by_formula(x, *factors, **options)
        factors, options = (), {}
    many_ways = isinstance(x, pd.Series) and x.index.nlevels > 1
    is_counts = many_ways or is_table(x) or isinstance(x, Matrix)
    values, axes = ways_of(x if is_counts and not factors else table(x, *factors, **options), "x")
    down = _chosen(row_vars, values, axes, "row_vars")
    across = _chosen(col_vars, values, axes, "col_vars")
    if row_vars is None and col_vars is None:
        across = [values.ndim - 1]
    if row_vars is None:
        down = _others(values, across)
    elif col_vars is None:
        across = _others(values, down)
    if set(down) & set(across):
        raise InputError("row_vars and col_vars share a way.")
    rows, columns = (
        crossed([axes[way] for way in ways]) if ways else pd.RangeIndex(1)
        for ways in (down, across)
    )
    cells = values.transpose(down + across + _others(values, down + across))
    flat = Matrix(cells.reshape(len(rows), len(columns), -1).sum(axis=2), rows, columns)
    flat.attrs = {"table": rows.nlevels + columns.nlevels, "flat": True}
    return flat


def _by_formula(
    formula: str, data: TableLike | None = None, **options: Any
) -> tuple[Array, Labels, Labels]:
    """The table of a formula's factors, and the ways that go down and across. A dot is the rest."""
    sides = [side.strip() for side in formula.split("~")]
    if len(sides) != 2:
        raise InputError(f"The formula of ftable is written 'across ~ down'; got {formula!r}.")
    counted = "Freq" if is_table(data) else ""
    across, down = (
        [v.text for v in parse(f"~{side or 1}", []).variables] or None for side in sides
    )
    factors = "." if "." in sides else " + ".join(filter(None, sides))
    return xtabs(f"{counted} ~ {factors}", data, **options), down, across
