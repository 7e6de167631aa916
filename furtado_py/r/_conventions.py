"""R's habits with numbers: its rounding, and its axes without inertia."""

from typing import Any

import numpy as np

from furtado_py.errors import warn_of_fault

EPSILON = float(np.finfo(np.float64).eps)


def rounded(values: Any, decimals: int) -> Any:
    """R's ``round``: the neighbour that is nearer in double precision, or else the even one."""
    scale = 10.0**decimals
    floor = np.floor(values * scale)
    down, up = floor / scale, np.ceil(values * scale) / scale
    below, above = values - down, up - values
    return np.where((below < above) | ((below == above) & (floor % 2 == 0)), down, up)[()]


def zapsmall(values: Any, digits: int) -> Any:
    """R's ``zapsmall``: what is negligible beside the largest value becomes 0."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0.0)
    if largest < 1e-280:
        return values
    with np.errstate(invalid="ignore"):
        return rounded(values, max(0, round(digits - np.log10(largest))))


def warn_of_null_axes(in_r: int, real: int) -> None:
    if in_r > real:
        warn_of_fault(
            "null-axes",
            f"From axis {real + 1} on there is no inertia, and so no axis. R goes on to axis "
            f"{in_r}, with rounding noise for coordinates.",
        )
