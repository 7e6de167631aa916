"""What the functions of the ca package share: their names for things, and ``nd``."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from furtado_py._core.resampling import check_count
from furtado_py._core.types import Floats
from furtado_py.errors import DiffersFromR, warn
from furtado_py.r._printing import format_number

Names = NDArray[Any]


def as_names(labels: Iterable[Any]) -> Names:
    """Labels as the text that R would hold."""
    if isinstance(labels, pd.Index) and labels.inferred_type == "string" and not labels.hasnans:
        return labels.to_numpy(dtype=object, copy=True)
    return np.array([_as_name(label) for label in labels], dtype=object)


def _as_name(label: Any) -> str:
    if isinstance(label, tuple):
        return ":".join(map(_as_name, label))
    return format_number(label, 15) if isinstance(label, float | bool | np.bool_) else str(label)


def numbered(count: int) -> Names:
    """The names "1", "2", … that R gives to rows without any."""
    return np.arange(1, count + 1).astype(f"U{len(str(count))}")


def on_axes(coordinates: Floats, index: Any) -> pd.DataFrame:
    """Coordinates under the heads Dim1, Dim2, …"""
    heads = [f"Dim{axis + 1}" for axis in range(coordinates.shape[1])]
    return pd.DataFrame(coordinates, index, heads, copy=False)


def summed_shares(counts: Floats, total: float) -> Floats:
    """Row masses to R's last bit: it divides first, and adds in long double."""
    return np.array([math.fsum(row.tolist()) for row in counts / total])


def rounded(values: Any, decimals: int) -> Any:
    """R's ``round``: the neighbour that is nearer in double precision, or else the even one."""
    scale = 10.0**decimals
    floor = np.floor(values * scale)
    down, up = floor / scale, np.ceil(values * scale) / scale
    below, above = values - down, up - values
    return np.where((below < above) | ((below == above) & (floor % 2 == 0)), down, up)[()]


def checked_nd(nd: Any) -> int | None:
    """A number of axes, or None for R's NA."""
    return None if pd.isna(nd) is True else check_count("nd", nd)


def warn_of_null_axes(in_r: int, real: int) -> None:
    if in_r > real:
        warn(
            f"From axis {real + 1} on there is no inertia, and so no axis. R goes on to axis "
            f"{in_r}, with rounding noise for coordinates.",
            DiffersFromR,
        )
