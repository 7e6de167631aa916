"""What the functions of the ca package share: masses, and ``nd``."""

import math

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.errors import check_count


def summed_shares(counts: Floats, total: float) -> Floats:
    """Row masses to R's last bit: it divides first, and adds in long double."""
    return np.array([math.fsum(row.tolist()) for row in counts / total])


def checked_nd(nd: float | None) -> int | None:
    """A number of axes, or None for R's NA."""
    return None if nd is None or pd.isna(nd) is True else check_count("nd", nd)
