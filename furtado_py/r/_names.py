"""R's ``make.names``, by the rules on its help page."""

import re
from collections.abc import Iterable

import pandas as pd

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
    taken, seen = set(valid), set()
    suffixes: dict[str, int] = {}
    # Names that were valid already keep their spelling.
    for k in sorted(range(len(valid)), key=lambda k: valid[k] != given[k]):
        name = valid[k]
        while name in seen and valid[k] in taken:
            suffixes[name] = suffixes.get(name, 0) + 1
            valid[k] = f"{name}.{suffixes[name]}"
        seen.add(name)
        taken.add(valid[k])
    return pd.Index(valid)


def _syntactic(name: str) -> str:
    name = re.sub(r"[^\w.]", ".", name if _GOOD_START.match(name) else f"X{name}")
    return f"{name}." if name in _RESERVED else name
