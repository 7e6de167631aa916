"""Values to a factor, with its levels in R's order."""

import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
lazy import pyuca

from furtado_py._core.types import Indices
from furtado_py._inputs.frames import to_pandas
from furtado_py.errors import InputError

_PLAIN = re.compile("[ 0-9A-Za-z]*")


def as_factor(values: Any) -> pd.Categorical:
    """R's ``as.factor``. A missing value gets the code −1.

    A categorical keeps its levels, unused ones too. Numbers and dates are ordered by value, and
    text as R orders it in an English or Portuguese locale: ``a A á b B``.
    """
    values = to_pandas(values, "A factor")
    if isinstance(getattr(values, "dtype", None), pd.CategoricalDtype):
        return pd.Categorical(values, copy=True)
    if isinstance(values, pd.arrays.NumpyExtensionArray | pd.DataFrame):
        values = np.asarray(values)
    elif not hasattr(values, "dtype"):
        values = pd.Series(list(values), dtype=object)  # or one None turns integers into floats
    if values.ndim != 1:
        raise InputError(f"A factor is one column of values; got the shape {values.shape}.")
    try:
        codes, found = pd.factorize(values)
    except TypeError as error:
        raise InputError(f"A factor holds single values, such as text; found an {error}.") from None
    levels, ranks = ranked(found)
    ordered: Any = levels
    return pd.Categorical.from_codes(ranks[codes], ordered, validate=False)


def ranked(distinct: Any) -> tuple[pd.Index, np.ndarray]:
    """Distinct values in R's order, and the rank of each. One more rank, −1, is for the code −1."""
    levels = pd.Index(distinct, tupleize_cols=False, copy=False)
    levels = levels.infer_objects() if levels.dtype == object else levels
    order = _order(levels)
    ranks = np.full(len(order) + 1, -1, dtype=np.min_scalar_type(-len(order) - 2))
    ranks[order] = np.arange(len(order))
    return levels.take(order), ranks


def _order(levels: pd.Index) -> Indices:
    if levels.inferred_type not in {"string", "mixed", "mixed-integer"}:
        return levels.argsort()
    texts = [str(level) for level in levels.tolist()]
    # Loading Unicode's table takes 50 ms, which letters, digits and spaces can do without.
    key = _plain_key if _PLAIN.fullmatch("".join(texts)) else _unicode_key()
    return np.array(sorted(range(len(texts)), key=lambda i: key(texts[i])), dtype=np.intp)


def _plain_key(text: str) -> str:
    return f"{text.lower()}\0{text.swapcase()}"


@functools.cache
def _unicode_key() -> Callable[[str], Any]:
    return pyuca.Collator().sort_key
