"""Colours as R scripts give them: X11's names, and numbers in the palette."""

import functools
from importlib.resources import files
from typing import Any

import numpy as np
from matplotlib.colors import CSS4_COLORS

_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")


def r_colors(colors: Any, count: int) -> list[Any]:
    """``count`` colours that matplotlib reads, recycled as in R. None stays None."""
    return [_color(each) for each in np.resize(np.array(colors, dtype=object), count)]


def _color(color: Any) -> Any:
    name = str(color).lower().replace(" ", "")
    if name.removesuffix(".0").isdecimal():
        number = int(float(name))
        return _PALETTE[(number - 1) % len(_PALETTE)] if number else "white"
    return _named().get(name.replace("gray", "grey"), color)


@functools.cache
def _named() -> dict[str, Any]:
    """The file holds the colours that CSS lacks, or defines otherwise."""
    words = files(__package__).joinpath("x11_colors.txt").read_text("ascii").split()
    return CSS4_COLORS | {"transparent": "white"} | dict(word.split("=") for word in words)
