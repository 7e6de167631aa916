"""R's ``table`` and ``xtabs``."""

import itertools
import math
from collections.abc import Hashable, Iterable, Sequence, Sized
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.counts import MAX_DENSE_CELLS
from furtado_py._inputs.frames import as_frame, to_pandas
from furtado_py._inputs.kinds import Label, Labels, TableLike, VectorLike
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import numeric_block
from furtado_py.errors import InputError
from furtado_py.r._arguments import match_choice, require_paired
from furtado_py.r._arrays import Array, from_ways, is_table
from furtado_py.reading.r_files import long_counts
lazy from furtado_py.r._formula.model import model_frame

_AS_USE_NA_SAYS = sentinel("_AS_USE_NA_SAYS")


def table(
    *factors: TableLike,
    exclude: Labels | _AS_USE_NA_SAYS = _AS_USE_NA_SAYS,
    useNA: str | None = None,
    dnn: Sequence[Hashable] | str | None = None,
    deparse_level: int = 1,
    **named: VectorLike,
) -> Array:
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
    deparse_level : int
        With 0, the name of a Series does not name its dimension.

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
    factors = tuple(v if isinstance(v, dict) else to_pandas(v, "table") for v in factors)
    if len(factors) == 1 and isinstance(factors[0], pd.DataFrame | dict):
        given = list(factors[0].items())
    else:
        given = [(getattr(v, "name", None) if deparse_level else None, v) for v in factors]
    given += named.items()
    if not given:
        raise InputError("There is nothing to tabulate: give at least one vector.")
    names = [name for name, _ in given] if dnn is None else _listed(dnn)
    if len(names) != len(given):
        raise InputError(f"dnn has {len(names)} names, but there are {len(given)} factors.")
    excluded = _listed(np.nan if exclude is _AS_USE_NA_SAYS else exclude)
    if useNA is None:
        useNA = "no" if pd.Index(excluded).hasnans else "ifany"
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
        require_paired(first.index, second.index, f"{first.name or 'x'}", f"{second.name or 'y'}")


def _listed(values: Labels) -> list[Label]:
    if isinstance(values, Iterable) and not isinstance(values, str):
        return list(values)
    return [] if values is None else [values]


def _code(values: object, excluded: list[Label], useNA: str) -> tuple[np.ndarray, pd.Index]:
    """Each value's level, or −1 if it is not counted, and the levels."""
    if not (pd.api.types.is_list_like(values) and isinstance(values, Sized)):
        raise InputError(f"table counts the values of vectors; got {values!r:.60}.")
    factor = as_factor(values)
    codes, levels = factor.codes, factor.categories
    unwanted = [level for level in excluded if not pd.isna(level)]
    kept = ~levels.isin(unwanted) if unwanted else np.ones(len(levels), dtype=bool)
    counts_missing = useNA == "always" or (useNA == "ifany" and bool((codes < 0).any()))
    if kept.all() and not counts_missing:
        return codes, levels
    new_codes = np.where(kept, kept.cumsum() - 1, -1)
    if not counts_missing:
        return np.append(new_codes, -1)[codes], levels[kept]
    return np.append(new_codes, kept.sum())[codes], pd.Index([*levels[kept], np.nan], dtype=object)


def _count(
    codes: list[np.ndarray], shape: list[int], weights: np.ndarray | None = None
) -> np.ndarray:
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
        counted = np.all([factor >= 0 for factor in codes], axis=0)
        cells, weights = cells[counted], None if weights is None else weights[counted]
    return np.bincount(cells, weights, minlength=math.prod(shape)).reshape(shape)


def xtabs(
    formula: str | TableLike = "~.",
    data: TableLike | None = None,
    subset: VectorLike | None = None,
    *,
    na_action: str | None = None,
    na_rm: bool = False,
    addNA: bool = False,
    exclude: Labels = None,
    drop_unused_levels: bool = False,
) -> Array:
    """A table by a formula: ``"~ a + b"`` counts rows, and ``"Freq ~ a + b"`` adds up ``Freq``.

    Parameters
    ----------
    formula : str
        With ``cbind(u, v)`` on the left, those columns are one more way.
    data : data frame or table
    subset : vector, optional
        The rows to use, by position or by a logical vector.
    na_action : {"na.omit", "na.pass"}, optional
    na_rm : bool
        Leave out the rows whose frequency is missing. Otherwise their cells are missing.
    addNA : bool
        Give missing values a level. Otherwise their rows are left out.
    exclude : value or list, optional
        Levels to leave out.
    drop_unused_levels : bool

    Returns
    -------
    Series or DataFrame
        As from `table`.

    References
    ----------
    Chambers and Hastie (1992), *Statistical Models in S*, chapter 2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.print(fp.r.xtabs("Freq ~ Gender + Admit", fp.r.data("UCBAdmissions")))
            Admit
    Gender   Admitted Rejected
      Male       1198     1493
      Female      557     1278
    """
    if not isinstance(formula, str):  # As in R, a frame alone is its first column by the others.
        data = as_frame(formula, "formula")
        formula = f"`{data.columns[0]}` ~ ."
    if isinstance(data, pd.Series | pd.DataFrame) and is_table(data):
        data = long_counts(data)
    if data is None:
        raise InputError("xtabs needs data=, in which to find the formula's variables.")
    model = model_frame(formula, data, subset, na_action)
    codes, axes = [], []
    for name, values in model.predictors.items():
        is_factor = isinstance(getattr(values, "dtype", None), pd.CategoricalDtype)
        if is_factor and drop_unused_levels:
            values = values.cat.remove_unused_categories()
        own, levels = _code(values, _listed(exclude), "ifany" if addNA else "no")
        codes.append(own)
        axes.append(levels.rename(name))
    if not axes:
        raise InputError(f"The formula {formula!r} has no factor on its right.")
    shape = [len(axis) for axis in axes]
    if model.response is None:
        return from_ways(_count(codes, shape), axes)
    weights = numeric_block(model.response, "The left side").values
    if na_rm:
        weights = np.where(np.isnan(weights), 0, weights)
    sums = np.stack([_count(codes, shape, column) for column in weights.T], axis=-1)
    if np.asarray(model.response).dtype.kind in "iub":
        sums = sums.astype(np.int64)
    if isinstance(model.response, pd.DataFrame):
        return from_ways(sums, [*axes, model.response.columns])
    return from_ways(sums[..., 0], axes)
