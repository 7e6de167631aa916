"""R's ``plot``, and the graphical arguments that all its methods share."""

import inspect
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from furtado_py.errors import InputError, quoted
from furtado_py.plots._canvas import LITERAL
from furtado_py.r._ca import Ca, Mjca
from furtado_py.r._factominer import CAResult, MCAResult
from furtado_py.r._figures import ca, factominer

_METHODS: dict[type, Any] = {
    Ca: ca.plot_ca,
    Mjca: ca.plot_mjca,
    CAResult: factominer.plot_simple,
    MCAResult: factominer.plot_multiple,
}


def plot(
    x: Any,
    *arguments: Any,
    main: str | None = None,
    title: str | None = None,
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
    main, title, xlab, ylab, xlim, ylim
        As in R.
    ax : Axes, optional
    **options
        ``ca``: dim, map, what, mass, contrib, col, pch, labels, arrows, lines. ``mjca``: the
        same, and collabels. ``CA``: axes, choix, invisible, label, selectRow, selectCol, and the
        colours col_row, col_col, col_row_sup, col_col_sup, col_quali_sup. ``MCA``: axes, choix,
        invisible, label, habillage, select, selectMod, and the colours col_ind, col_var,
        col_ind_sup, col_quali_sup.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.plot(fp.r.ca(fp.datasets.commutes()), map="rowprincipal", arrows=[False, True])
    >>> len(ax.texts), len(ax.patches)
    (11, 5)
    """
    method = _METHODS.get(type(x))
    if method is None:
        raise InputError(
            f"plot draws results of ca, mjca, CA and MCA; got a {type(x).__name__}. "
            "For cc use plt_cc, and for a labelled fit its plot method."
        )
    known = [name for name in inspect.signature(method).parameters if name not in ("x", "ax")]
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
    drawn.set_xlim(xlim)
    drawn.set_ylim(ylim)
    return drawn
