"""Two sets of loadings as bars around a circle."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Polygon

from furtado_py.plots._canvas import COLORS, GREY, LITERAL, canvas, inches, text_of

_ZERO = 1.5  # the radius at which a bar starts; a loading of 1 adds 1
_NAMES = _ZERO + 1.1
_UNITS_PER_INCH = 1.3


def helio(
    left: pd.Series,
    right: pd.Series,
    title: str,
    below: str,
    *,
    fill: float,
    size: float,
    ax: Axes | None,
) -> Axes:
    """Each Series fills half of the circle from the top down, under its own name."""
    reach = _NAMES + inches([*left.index, *right.index], size) * _UNITS_PER_INCH
    ax = canvas(ax, 2 * reach / _UNITS_PER_INCH + 0.4, 2 * reach / _UNITS_PER_INCH + 1)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach + 0.4), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    for radius, line in ((-0.5, ":"), (0, "-"), (0.5, ":"), (1, ":")):
        ax.add_patch(Circle((0, 0), _ZERO + radius, fill=False, color=GREY, linestyle=line))
    ax.plot([0, 0], [-_NAMES, _NAMES], color=GREY, linewidth=0.8)
    most = max(len(left), len(right))
    half_width = fill * min(0.25, np.pi * (_ZERO - 0.9) / (2 * most + 2))
    for loadings, side, color in ((left, -1, COLORS[0]), (right, 1, COLORS[1])):
        angles = np.pi * (np.arange(len(loadings)) + 1) / (len(loadings) + 1)
        for angle, (name, value) in zip(angles, loadings.items(), strict=True):
            along = np.array([side * np.sin(angle), np.cos(angle)])
            across = half_width * np.array([along[1], -along[0]])
            foot, tip = _ZERO * along, (_ZERO + value) * along
            corners = np.array([foot - across, tip - across, tip + across, foot + across])
            ax.add_patch(Polygon(corners, edgecolor=color, facecolor=color if value > 0 else "w"))
            ax.text(
                _NAMES * along[0],
                _NAMES * along[1],
                text_of(name),
                size=size,
                rotation=side * (90 - np.degrees(angle)),
                rotation_mode="anchor",
                ha="left" if side > 0 else "right",
                va="center",
                **LITERAL,
            )
        name = text_of(loadings.name)
        ax.text(side * reach / 2, reach + 0.1, name, color=color, ha="center", size=12, **LITERAL)
    ax.set_title(title, **LITERAL)
    ax.set_xlabel(below, **LITERAL)
    return ax
