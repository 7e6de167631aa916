"""R's ``make.names``, by the rules on its help page."""

import re
from collections.abc import Iterable

import pandas as pd

from furtado_py.r._conventions import unique_names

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
