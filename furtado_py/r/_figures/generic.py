"""R's ``plot``, and the graphical arguments that all its methods share."""

import inspect
import re
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from furtado_py.errors import InputError, quoted
from furtado_py.plots._canvas import LITERAL
from furtado_py.plots._labels import Labels
from furtado_py.plots._points import JOIN
from furtado_py.r._ca import Ca, Mjca
from furtado_py.r._factominer import CAResult, MCAResult
from furtado_py.r._figures import ca, factominer

_METHODS: dict[type, Any] = {
    Ca: ca.plot_ca,
    Mjca: ca.plot_mjca,
    CAResult: factominer.plot_simple,
    MCAResult: factominer.plot_multiple,
}
_SIZES = ("cex", "cex_main", "cex_lab", "cex_axis", "lwd")
# Matters of taste, or of R's devices. Where a method has one of these, it is honoured.
_COSMETIC = re.compile(
    r"autoLab|graph_type|ggoptions|new_plot|palette|shadowtext|legend|pch|lty|las|bty|asp|bg|fg"
    r"|family|frame_plot|xpd|mgp|tck|tcl|[xy]ax[st]|cex_sub|col_quanti_sup|font"
    r"|(col|font)_(main|sub|lab|axis)"
)


def plot(
    x: Any,
    *arguments: Any,
    main: str | None = None,
    title: str | None = None,
    sub: str | None = None,
    xlab: str = "_auto_",
    ylab: str = "_auto_",
    xlim: Any = None,
    ylim: Any = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The map of a result of ``ca``, ``mjca``, ``CA`` or ``MCA``, as R's ``plot``.

    The points are R's (Nenadić and Greenacre 2007; Lê, Josse and Husson 2008); the colours are
    colour-blind-safe unless given, and labels keep clear of each other.

    Parameters
    ----------
    x : a result
    main, title, sub, xlab, ylab, xlim, ylim
        As in R.
    ax : Axes, optional
    **options
        cex, cex_main, cex_lab and cex_axis scale the text, and lwd the arrows and lines. Colours
        are R's names or palette numbers. Other cosmetic arguments are accepted and ignored.
        ``ca``: dim, map, what, mass, contrib, col, col_lab, pch, labels, arrows, lines.
        ``mjca``: the same, and collabels. ``CA``: axes, choix, invisible, label, selectRow,
        selectCol, unselect, and the colours col_row, col_col, col_row_sup, col_col_sup,
        col_quali_sup. ``MCA``: axes, choix, invisible, label, habillage, select, selectMod,
        unselect, and the colours col_ind, col_var, col_ind_sup, col_quali_sup.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.plot(fp.r.ca(fp.datasets.commutes()), map="rowprincipal", arrows=[False, True])
    >>> len(ax.texts), len(ax.patches)
    (11, 5)
    """
    method = _METHODS.get(type(x), getattr(type(x), "_plot", None))
    if method is None:
        raise InputError(
            f"plot draws results of ca, mjca, CA and MCA; got a {type(x).__name__}. "
            "For cc use plt_cc, and for a labelled fit its plot method."
        )
    known = [name for name in inspect.signature(method).parameters if name not in ("x", "ax")]
    sizes = {name: _size(name, options.pop(name, 1)) for name in _SIZES}
    options = {k: v for k, v in options.items() if k in known or not _COSMETIC.fullmatch(k)}
    if unknown := [name for name in options if name not in known]:
        raise InputError(f"plot has no argument {quoted(unknown)}; it takes {quoted(known, 20)}.")
    for name, limits in (("xlim", xlim), ("ylim", ylim)):
        if limits is not None and np.shape(limits) != (2,):
            raise InputError(f"{name} must be two numbers; got {limits!r}.")
    drawn: Axes = method(x, *arguments, ax=ax, **options)
    if main or title:
        drawn.set_title(str(main or title), **LITERAL)
    for text, set_label in ((xlab, drawn.set_xlabel), (ylab, drawn.set_ylabel)):
        if text != "_auto_":
            set_label(text, **LITERAL)
    if sub:
        drawn.set_xlabel(f"{drawn.get_xlabel()}\n{sub}", **LITERAL)
    _resize(drawn, **sizes)
    drawn.set_xlim(xlim)
    drawn.set_ylim(ylim)
    return drawn


def _size(name: str, value: Any) -> float:
    """One size serves all points: the first, if there are several."""
    first = next(iter(np.ravel(1 if value is None else value)), None)
    if not isinstance(first, Real) or not 0 < float(first) < np.inf:
        raise InputError(f"{name} must be a positive number; got {value!r}.")
    return float(first)


def _resize(
    ax: Axes, cex: float, cex_main: float, cex_lab: float, cex_axis: float, lwd: float
) -> None:
    for labels in ax.findobj(Labels):
        labels.scale = cex
    texts = [(ax.title, cex_main), (ax.xaxis.label, cex_lab), (ax.yaxis.label, cex_lab)]
    for text, factor in texts:
        text.set_fontsize(float(text.get_fontsize()) * factor)
    for axis in (ax.xaxis, ax.yaxis):
        size = float(axis.get_major_ticks(1)[0].label1.get_fontsize())
        axis.set_tick_params(labelsize=size * cex_axis)
    joins = [line for line in ax.lines if line.get_label() == JOIN]
    for stroke in (*joins, *ax.findobj(FancyArrowPatch)):
        stroke.set(linewidth=lwd)
