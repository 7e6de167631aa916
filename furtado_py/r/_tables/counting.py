"""R's ``table``, ``prop.table`` and ``addmargins``."""

import itertools
import math
from collections.abc import Hashable, Sequence, Sized
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.counts import MAX_DENSE_CELLS
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import numeric_block
from furtado_py._inputs.sets import require_same_rows
from furtado_py.errors import InputError
from furtado_py.r._conventions import match_choice
from furtado_py.r._positions import positions

_AS_USE_NA_SAYS: Any = object()


def table(
    *factors: Any,
    exclude: Any = _AS_USE_NA_SAYS,
    useNA: str | None = None,
    dnn: Sequence[Hashable] | str | None = None,
    **named: Any,
) -> Any:
    """Count each combination of levels. Levels stand in R's order, and unused ones are kept.

    Parameters
    ----------
    *factors, **named
        Vectors of equal length, or one frame of them.
    exclude : value or list, optional
        Levels to leave out. Unless NaN is among them, missing values are then counted, as in R.
    useNA : {"no", "ifany", "always"}
        Whether missing values have a level, labelled NaN. By default they are left out.
    dnn : list, optional
        Names for the dimensions.

    Returns
    -------
    Series or DataFrame
        A frame for two factors. Otherwise a Series, with one index level for each factor.

    References
    ----------
    Becker, Chambers and Wilks (1988), *The New S Language*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.table(fp.datasets.penguins()[["species", "island"]])
    island     Biscoe  Dream  Torgersen
    species
    Adelie         44     56         52
    Chinstrap       0     68          0
    Gentoo        124      0          0
    """
    if len(factors) == 1 and isinstance(factors[0], pd.DataFrame | dict):
        given = list(factors[0].items())
    else:
        given = [(getattr(values, "name", None), values) for values in factors]
    given += named.items()
    if not given:
        raise InputError("There is nothing to tabulate: give at least one vector.")
    names = [name for name, _ in given] if dnn is None else _listed(dnn)
    if len(names) != len(given):
        raise InputError(f"dnn has {len(names)} names, but there are {len(given)} factors.")
    excluded = [np.nan] if exclude is _AS_USE_NA_SAYS else _listed(exclude)
    if useNA is None:
        useNA = "no" if any(map(pd.isna, excluded)) else "ifany"
    useNA = match_choice("useNA", useNA, ("no", "ifany", "always"))
    coded = [_code(values, excluded, useNA) for _, values in given]
    _require_paired([values for _, values in given])
    axes = [levels.rename(name) for (_, levels), name in zip(coded, names, strict=True)]
    counts = _count([codes for codes, _ in coded], [len(axis) for axis in axes])
    if len(axes) == 2:
        return pd.DataFrame(counts, *axes, copy=False)
    index = axes[0] if len(axes) == 1 else pd.MultiIndex.from_product(axes)
    return pd.Series(counts.ravel(), index, copy=False)


def _require_paired(factors: list[Any]) -> None:
    for number, values in enumerate(factors, 1):
        if len(values) != len(factors[0]):
            raise InputError(
                f"Factor 1 has {len(factors[0]):,} rows, but factor {number} has {len(values):,}."
            )
    series = [values for values in factors if isinstance(values, pd.Series)]
    for first, second in itertools.pairwise(series):
        require_same_rows(first.index, second.index, (first.name or "x", second.name or "y"))


def _listed(values: Any) -> list[Any]:
    return [] if values is None else list(values) if pd.api.types.is_list_like(values) else [values]


def _code(values: Any, excluded: list[Any], useNA: str) -> tuple[np.ndarray, pd.Index]:
    """Each value's level, or −1 if it is not counted, and the levels."""
    if not (pd.api.types.is_list_like(values) and isinstance(values, Sized)):
        raise InputError(f"table counts the values of vectors; got {values!r:.60}.")
    factor = as_factor(values)
    codes, levels = factor.codes, factor.categories
    if unwanted := [level for level in excluded if not pd.isna(level)]:
        kept = ~levels.isin(unwanted)
    else:
        kept = np.ones(len(levels), dtype=bool)
    counts_missing = useNA == "always" or (useNA == "ifany" and bool((codes < 0).any()))
    if kept.all() and not counts_missing:
        return codes, levels
    new_codes = np.where(kept, kept.cumsum() - 1, -1)
    if not counts_missing:
        return np.append(new_codes, -1)[codes], levels[kept]
    return np.append(new_codes, kept.sum())[codes], pd.Index([*levels[kept], np.nan], dtype=object)


def _count(codes: list[np.ndarray], shape: list[int]) -> np.ndarray:
    if math.prod(shape) > MAX_DENSE_CELLS:
        raise InputError(
            f"The table would have {' × '.join(f'{size:,}' for size in shape)} cells, past the "
            f"limit of {MAX_DENSE_CELLS:,}. Is one of the factors an identifier or a measurement?"
        )
    cells = codes[0].astype(np.intp)
    for factor, size in zip(codes[1:], shape[1:], strict=True):
        cells *= size
        cells += factor
    if any(factor.min(initial=0) < 0 for factor in codes):
        cells = cells[np.all([factor >= 0 for factor in codes], axis=0)]
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape)


def prop_table(x: Any, margin: Any = None) -> Any:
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
    if isinstance(x, pd.Series):
        counts = pd.Series(numeric_block(x, "x").values[:, 0], x.index)
        kept = positions(margin, pd.Index(x.index.names), "margin").tolist()
        if not kept:
            return counts / counts.sum(skipna=False)
        return counts / counts.groupby(level=kept, dropna=False, observed=True).transform("sum")
    is_frame = isinstance(x, pd.DataFrame)
    many_ways = isinstance(x, np.ndarray) and x.ndim > 2
    values = numeric_block(x.ravel() if many_ways else x, "x").values.reshape(np.shape(x))
    dimensions = pd.Index([axis.name for axis in x.axes]) if is_frame else values.ndim
    summed = np.delete(np.arange(values.ndim), positions(margin, dimensions, "margin"))
    with np.errstate(invalid="ignore", divide="ignore"):
        fractions = values / values.sum(axis=tuple(summed), keepdims=True)
    return pd.DataFrame(fractions, x.index, x.columns, copy=False) if is_frame else fractions


def addmargins(A: Any, margin: Any = None) -> Any:
    """The table with its sums, Σᵢ nᵢⱼ and Σⱼ nᵢⱼ, under the label ``Sum``.

    Parameters
    ----------
    A : table
        An array, a frame, or a result of `table`.
    margin : int, str or list, optional
        The dimensions that gain a sum: 1 adds a row, and 2 a column. All do by default.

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
    """
    is_series, is_frame = isinstance(A, pd.Series), isinstance(A, pd.DataFrame)
    axes = list(A.axes) if is_series or is_frame else []
    many_ways = isinstance(A, np.ndarray) and A.ndim > 2
    values = numeric_block(A.ravel() if many_ways else A, "A").values.reshape(np.shape(A))
    if is_series and A.index.nlevels > 1:
        axes = [A.index.unique(level) for level in range(A.index.nlevels)]
        cells = pd.Series(values, A.index).reindex(pd.MultiIndex.from_product(axes), fill_value=0)
        values = cells.to_numpy().reshape([len(axis) for axis in axes])
    if np.asarray(A).dtype.kind in "iub":
        values = values.astype(np.int64)
    names = pd.Index([axis.name for axis in axes]) if axes else values.ndim
    for at in range(values.ndim) if margin is None else positions(margin, names, "margin"):
        values = np.concatenate([values, values.sum(axis=at, keepdims=True)], axis=at)
        if axes:
            axes[at] = pd.Index([*axes[at], "Sum"], name=axes[at].name, tupleize_cols=False)
    if is_series:
        index = pd.MultiIndex.from_product(axes) if len(axes) > 1 else axes[0]
        return pd.Series(values.ravel(), index, name=A.name)
    return pd.DataFrame(values, *axes) if is_frame else values
