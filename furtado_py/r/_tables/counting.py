"""R's ``table``."""

import itertools
import math
from collections.abc import Hashable, Sequence, Sized
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.counts import MAX_DENSE_CELLS
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.sets import require_same_rows
from furtado_py.errors import InputError
from furtado_py.r._arrays import from_ways
from furtado_py.r._conventions import match_choice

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
    return from_ways(counts, axes)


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
