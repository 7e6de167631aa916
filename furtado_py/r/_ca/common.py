"""What the functions of the ca package share: labels of axes, masses and ``nd``."""

import math

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.errors import check_count
from furtado_py.r._names import numbered


def on_axes(coordinates: Floats, index: pd.Index | None) -> pd.DataFrame:
    """Coordinates under the heads Dim1, Dim2, …"""
    return pd.DataFrame(coordinates, index, numbered(coordinates.shape[1], "Dim"), copy=False)


def summed_shares(counts: Floats, total: float) -> Floats:
    """Row masses to R's last bit: it divides first, and adds in long double."""
    return np.array([math.fsum(row.tolist()) for row in counts / total])


def checked_nd(nd: float | None) -> int | None:
    """A number of axes, or None for R's NA."""
    return None if nd is None or pd.isna(nd) is True else check_count("nd", nd)
