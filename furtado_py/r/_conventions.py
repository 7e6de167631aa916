"""R's habits: choices by their first letters, pairing by position, names, rounding, null axes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from furtado_py._inputs.sets import require_same_rows
from furtado_py.errors import check_choice, warn_of_fault
from furtado_py.r._printing import format_number

type Names = NDArray[Any]


def match_choice(argument: str, value: str, choices: Sequence[str]) -> str:
    """The choice that ``value`` names, or that it alone begins: ``use="pair"``."""
    begun = [choice for choice in choices if isinstance(value, str) and choice.startswith(value)]
    if len(begun) == 1:
        return begun[0]
    check_choice(argument, value, choices)
    return value


def refuse_other_order(first: pd.Index | None, second: pd.Index | None, *names: str) -> None:
    """Any labels may be paired by position, as in R, but not the same ones in another order."""
    if first is None or second is None or first.equals(second):
        return
    if set(first) == set(second):
        require_same_rows(first, second, names)


def r_names(labels: Iterable[object]) -> Names:
    """Labels as the text that R would hold."""
    if isinstance(labels, pd.Index) and labels.inferred_type == "string" and not labels.hasnans:
        return labels.to_numpy(dtype=object, copy=True)
    return np.array([_r_name(label) for label in labels], dtype=object)


def _r_name(label: object) -> str:
    if isinstance(label, tuple):
        return ":".join(map(_r_name, label))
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


def numbered(count: int) -> Names:
    """The names "1", "2", … that R gives to rows without any."""
    return np.arange(1, count + 1).astype(f"U{len(str(count))}")


def rounded(values: Any, decimals: int) -> Any:
    """R's ``round``: the neighbour that is nearer in double precision, or else the even one."""
    scale = 10.0**decimals
    floor = np.floor(values * scale)
    down, up = floor / scale, np.ceil(values * scale) / scale
    below, above = values - down, up - values
    return np.where((below < above) | ((below == above) & (floor % 2 == 0)), down, up)[()]


def warn_of_null_axes(in_r: int, real: int) -> None:
    if in_r > real:
        warn_of_fault(
            "null-axes",
            f"From axis {real + 1} on there is no inertia, and so no axis. R goes on to axis "
            f"{in_r}, with rounding noise for coordinates.",
        )
