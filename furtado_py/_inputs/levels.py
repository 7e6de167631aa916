"""Values to a factor, with its levels in R's order."""

import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
lazy import pyuca

from furtado_py._core.correspondence.indicator import Codes
from furtado_py._core.types import Indices
from furtado_py._inputs.frames import to_pandas
from furtado_py.errors import InputError

_PLAIN = re.compile("[ 0-9A-Za-z]*")
_SAMPLE = 1024


def as_factor(values: Any) -> pd.Categorical:
    """R's ``as.factor``. A missing value gets the code −1.

    A categorical keeps its levels, unused ones too. Numbers and dates are ordered by value, and
    text as R orders it in an English or Portuguese locale: ``a A á b B``.
    """
    values = to_pandas(values, "A factor")
    if (factor := with_own_levels(values)) is not None:
        return factor.copy()
    if isinstance(values, pd.arrays.NumpyExtensionArray | pd.DataFrame):
        values = np.asarray(values)
    elif not hasattr(values, "dtype"):
        values = pd.Series(list(values), dtype=object)  # or one None turns integers into floats
    if values.ndim != 1:
        raise InputError(f"A factor is one column of values; got the shape {values.shape}.")
    codes, found = distinct_values(values, "A factor")
    levels, ranks = ranked(found)
    return pd.Categorical.from_codes(ranks[codes], levels, validate=False)


def with_own_levels(values: Any) -> pd.Categorical | None:
    """The values as a categorical, if they are one of pandas or of Arrow."""
    dtype = getattr(values, "dtype", None)
    if isinstance(dtype, pd.ArrowDtype) and dtype.name.startswith("dictionary"):
        return pd.Categorical(getattr(values, "array", values).__arrow_array__().to_pandas())
    return getattr(values, "array", values) if isinstance(dtype, pd.CategoricalDtype) else None


def distinct_values(values: Any, subject: str) -> tuple[Codes, Any]:
    """Each value's position among the distinct ones, or −1 if it is missing, and those values."""
    try:
        if values.dtype == object or getattr(values.dtype, "storage", None) == "python":
            return _merge_spellings(*_distinct_objects(np.asarray(values)))
        return pd.factorize(values, size_hint=_SAMPLE)
    except TypeError as error:
        raise InputError(f"{subject} holds an {error}, not a single value.") from None


def _merge_spellings(codes: Codes, found: np.ndarray) -> tuple[Codes, np.ndarray]:
    """In a column with text, a number is the text that it shows: 1 and "1" are one level."""
    if pd.api.types.infer_dtype(found) not in ("mixed", "mixed-integer"):
        return codes, found
    texts = {cell for cell in found if isinstance(cell, str)}
    shown = (f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in found)
    merged = found.copy()
    for position, text in enumerate(shown):
        if text in texts:
            merged[position] = text
    positions, distinct = pd.factorize(merged)
    return np.append(positions, -1)[codes], distinct


def _distinct_objects(cells: np.ndarray) -> tuple[Codes, np.ndarray]:
    """Factorize by object address first (CPython only), so that repeated strings are not hashed."""
    sample = cells[:: max(len(cells) // _SAMPLE, 1)]
    if len(cells) < 2 * _SAMPLE or len(set(map(id, sample))) > len(sample) // 2:
        return pd.factorize(cells, size_hint=_SAMPLE)
    objects, addresses = pd.factorize(np.frombuffer(cells.tobytes(), np.intp), size_hint=_SAMPLE)
    codes, found = pd.factorize(cells[_examples(objects, len(addresses))])
    return codes.astype(np.min_scalar_type(-len(found) - 1)).take(objects), found


def factors_of_strings(cells: np.ndarray) -> pd.DataFrame:
    """numpy's fixed-width strings, factorized by a hash so that no cell becomes a Python string.

    The hash has 64 bits and random weights, so two levels do not share one in practice.
    """
    letters = cells[..., None].view(np.uint32)
    weights = np.random.default_rng(0).integers(2**64, size=letters.shape[2], dtype=np.uint64)
    hashes = np.empty(cells.shape[::-1], dtype=np.uint64)
    for start in range(0, len(cells), _SAMPLE):  # Blocks that stay in the cache
        rows = slice(start, start + _SAMPLE)
        hashes[:, rows] = np.einsum("ijk,k->ji", letters[rows].astype(np.uint64), weights)
    factors = {}
    for j, column in enumerate(hashes):
        codes, distinct = pd.factorize(column, size_hint=_SAMPLE)
        levels, ranks = ranked(cells[_examples(codes, len(distinct)), j].astype(object))
        factors[j] = pd.Categorical.from_codes(ranks.take(codes), levels, validate=False)
    return pd.DataFrame(factors, copy=False)


def _examples(codes: np.ndarray, count: int) -> np.ndarray:
    """For each code, a position that holds it."""
    examples = np.empty(count, dtype=np.intp)
    if codes[:_SAMPLE].max(initial=0) == count - 1:  # Codes are given in order of first appearance.
        codes = codes[:_SAMPLE]
    examples[codes] = np.arange(len(codes))
    return examples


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
