"""What the functions of the ca package share: labels of axes, masses and ``nd``."""

import math
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.errors import check_count


def on_axes(coordinates: Floats, index: Any) -> pd.DataFrame:
    """Coordinates under the heads Dim1, Dim2, …"""
    heads = [f"Dim{axis + 1}" for axis in range(coordinates.shape[1])]
    return pd.DataFrame(coordinates, index, heads, copy=False)


def summed_shares(counts: Floats, total: float) -> Floats:
    """Row masses to R's last bit: it divides first, and adds in long double."""
    return np.array([math.fsum(row.tolist()) for row in counts / total])


def checked_nd(nd: Any) -> int | None:
    """A number of axes, or None for R's NA."""
    return None if pd.isna(nd) is True else check_count("nd", nd)
