"""Labels as R holds them: as text, numbered from 1, distinct, or valid in its syntax."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from furtado_py._inputs.numeric import has_default_labels
from furtado_py.r._printing.values import format_number

type NameArray = NDArray[Any]

_RESERVED = frozenset(
    {"if", "else", "repeat", "while", "function", "for", "in", "next", "break"}
    | {"TRUE", "FALSE", "NULL", "Inf", "NaN", "NA"}
    | {"NA_integer_", "NA_real_", "NA_character_", "NA_complex_"}
)
_GOOD_START = re.compile(r"[^\W\d_]|\.(?!\d)")


def syntactic_names(names: Iterable[str]) -> pd.Index:
    """Valid and distinct names: ``"a b"`` becomes ``a.b``, and a second one ``a.b.1``."""
    given = list(names)
    valid = [_syntactic(name) for name in given]
    # Names that were valid already keep their spelling.
    order = sorted(range(len(valid)), key=lambda k: valid[k] != given[k])
    for k, name in zip(order, unique_names([valid[k] for k in order]), strict=True):
        valid[k] = name
    return pd.Index(valid)


def _syntactic(name: str) -> str:
    name = re.sub(r"[^\w.]", ".", name if _GOOD_START.match(name) else f"X{name}")
    return f"{name}." if name in _RESERVED else name


def r_names(labels: Iterable[object]) -> NameArray:
    """Labels as the text that R would hold."""
    if isinstance(labels, pd.Index) and labels.inferred_type == "string" and not labels.hasnans:
        return labels.to_numpy(dtype=object, copy=True)
    return np.array([r_name(label) for label in labels], dtype=object)


def r_name(label: object) -> str:
    """A label as R writes it: ``True`` is "TRUE", and ``2.0`` is "2"."""
    if isinstance(label, tuple):
        return ":".join(map(r_name, label))
    return format_number(label, 15) if isinstance(label, float | bool | np.bool_) else str(label)


def unique_names(names: Sequence[str], between: str = ".") -> list[str]:
    """R's ``make.unique``: a repeated name gains the first number that makes it new."""
    taken, last, unique = set(names), dict[str, int](), []
    for name in names:
        new = name
        while name in last and new in taken:
            last[name] += 1
            new = f"{name}{between}{last[name]}"
        last.setdefault(name, 0)
        taken.add(new)
        unique.append(new)
    return unique


def row_numbers(count: int) -> NameArray:
    """The names "1", "2", … that R gives to rows without any."""
    return np.arange(1, count + 1).astype(f"U{len(str(count))}")


def with_r_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """The same cells. Rows without labels become 1, 2, … and such columns V1, V2, …"""
    rows, columns = frame.axes
    if has_default_labels(rows):
        rows = pd.Index(np.arange(1, len(rows) + 1))
    if has_default_labels(columns):
        columns = numbered(len(columns), "V")
    frame = frame.copy(deep=False)
    frame.index, frame.columns = _plain(rows), _plain(columns)
    return frame


def _plain(labels: pd.Index) -> pd.Index:
    return pd.Index(r_names(labels)) if labels.nlevels > 1 else labels.rename(None)


def given_names(index: pd.Index | None) -> pd.Index | None:
    """The labels, or None for pandas' default ones, which R's ``as.matrix`` would drop."""
    return None if index is None or has_default_labels(index) else index


def numbered(count: int, prefix: str = "") -> pd.Index:
    """The names "PC1", "PC2", … for the prefix "PC"."""
    return _numbered(count, prefix).view()  # pandas takes longer to build them than a small fit


@functools.lru_cache(maxsize=64)
def _numbered(count: int, prefix: str) -> pd.Index:
    return pd.Index([f"{prefix}{number}" for number in range(1, count + 1)])
