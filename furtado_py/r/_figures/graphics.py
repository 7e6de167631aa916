"""The graphical arguments that R's figures share: titles, limits and sizes."""

import math
from collections.abc import Sequence
from numbers import Real

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
lazy import matplotlib.pyplot as plt

from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError
from furtado_py.plots._canvas import LITERAL, set_heading
from furtado_py.plots._choices import listed
from furtado_py.plots._labels import LabelPlacer
from furtado_py.plots._painting import JOIN
from furtado_py.r._names import numbered

type Limits = Sequence[float] | None
SIZES = ("cex", "cex_main", "cex_lab", "cex_axis", "lwd")
# The shapes of R's plotting symbols. Whether one is open is decided by the point's role.
PCH: dict[object, str] = {
    pch: marker
    for marker, numbers in {
        "o": (1, 16, 19, 20, 21),
        "s": (0, 15, 22),
        "^": (2, 17, 24),
        "v": (6, 25),
        "D": (5, 18, 23),
        "P": (3,),
        "X": (4,),
        "*": (8,),
    }.items()
    for pch in numbers
}


def check_limits(xlim: Limits, ylim: Limits) -> None:
    for name, limits in (("xlim", xlim), ("ylim", ylim)):
        ends = [end for end in listed(limits) if end is not None]  # None leaves an end as it is
        are_numbers = all(isinstance(end, Real) and math.isfinite(end) for end in ends)
        if limits is not None and not (np.shape(limits) == (2,) and are_numbers):
            raise InputError(f"{name} must be two numbers; got {limits!r}.")


def size_of(name: str, value: object) -> float:
    """A positive size. All points share one, so of several the first is used."""
    first = next(iter(listed(1 if value is None else value)), None)
    if not isinstance(first, Real) or not 0 < float(first) < np.inf:
        raise InputError(f"{name} must be a positive number; got {value!r}.")
    return float(first)


def point_names(
    argument: str, given: VectorLike | None, own: VectorLike | None, count: int, prefix: str = ""
) -> pd.Index:
    """The names given, or else the points' own, or else numbers from 1 after the prefix."""
    if given is None:
        return numbered(count, prefix) if own is None else pd.Index(np.asarray(own, dtype=object))
    if len(names := listed(given)) != count:
        raise InputError(f"{argument} needs {count:,} names; got {len(names):,}.")
    return pd.Index(names, dtype=object, tupleize_cols=False)


def finish(
    ax: Axes,
    title: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: Limits = None,
    ylim: Limits = None,
) -> Axes:
    """Set what is not None. False removes an axis's title."""
    set_heading(ax, title)
    for panel in [ax] if ax.axison else ax.child_axes:
        for text, set_label in ((xlab, panel.set_xlabel), (ylab, panel.set_ylabel)):
            if text is not None:
                set_label("" if text is False else str(text), **LITERAL)
        for limits, set_limits in ((xlim, panel.set_xlim), (ylim, panel.set_ylim)):
            if limits is not None:
                set_limits(*limits)
    return ax


def resize(
    ax: Axes,
    cex: float = 1,
    cex_main: float = 1,
    cex_lab: float = 1,
    cex_axis: float = 1,
    lwd: float = 1,
) -> None:
    """Scale the points' labels, the title, the axis titles, the ticks, and arrows and lines."""
    for panel in (ax, *ax.child_axes):
        for labels in panel.artists:
            if isinstance(labels, LabelPlacer):
                labels.scale *= cex
    texts = [(ax.title, cex_main), (ax.xaxis.label, cex_lab), (ax.yaxis.label, cex_lab)]
    texts += [(text, cex) for text in ax.texts]
    for text, factor in texts:
        text.set_fontsize(float(text.get_fontsize()) * factor)
    for axis in (ax.xaxis, ax.yaxis) if cex_axis != 1 else ():
        size = float(axis.get_major_ticks(1)[0].label1.get_fontsize())
        axis.set_tick_params(labelsize=size * cex_axis)
    if lwd == 1:
        return
    joins = [line for line in (*ax.lines, *ax.collections) if line.get_label() == JOIN]
    for stroke in (*joins, *ax.findobj(FancyArrowPatch)):
        stroke.set(linewidth=lwd)


def current_axes(ax: Axes | None, first: str) -> Axes:
    """The Axes to add to: those given, or those that pyplot drew on last."""
    if ax is not None:
        return ax
    if not plt.get_fignums():
        raise InputError(f"There is no figure to add to. Call {first} first, or give ax.")
    return plt.gca()
