"""factoextra's bar charts: the eigenvalues, the contributions and the squared cosines."""

import math
import warnings
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py._inputs.kinds import Labels
from furtado_py.errors import DiffersFromR, InputError, check_choice, check_count, quoted
from furtado_py.plots._bars import MAX_BARS, ranked_bars
from furtado_py.plots._canvas import COLORS, rgb
from furtado_py.plots._choices import AxisNumbers, largest, listed
from furtado_py.r._arguments import match_choice
from furtado_py.r._factoextra.eigenvalues import get_eigenvalue
from furtado_py.r._figures.colors import Colors, r_color
from furtado_py.r._figures.cosmetics import without_cosmetics
from furtado_py.r._figures.elements import SIDES, plane_of
from furtado_py.r._figures.graphics import check_limits, finish
from furtado_py.r._results import RList

_TITLES_AND_LIMITS = ("xlab", "ylab", "xlim", "ylim")


def fviz_eig(
    X: RList,
    choice: str = "variance",
    geom: Labels = ("bar", "line"),
    barfill: Colors = None,
    barcolor: Colors = None,
    linecolor: Colors = "black",
    ncp: int = 10,
    addlabels: bool = False,
    hjust: float = 0,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The first ``ncp`` eigenvalues (``choice="eigenvalue"``) or their percentages, as bars.

    ``X`` is any result that `get_eigenvalue` takes. ``addlabels`` writes each value over its bar.
    ``main`` or ``title``, ``xlab``, ``ylab``, ``xlim`` and ``ylim`` are as in R.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.fviz_eig(fp.r.CA(fp.datasets.commutes()), addlabels=True).texts[0].get_text()
    '61.0%'
    """
    _, decoration = translator(lang), _decoration(options)
    is_share = match_choice("choice", choice, ("variance", "eigenvalue")) == "variance"
    parts = listed(geom)
    for part in parts:
        check_choice("geom", part, ("bar", "line"))
    fill, line = rgb(r_color(barfill, COLORS[0])), rgb(r_color(linecolor, "black"))
    edge = rgb(r_color(barcolor, fill))
    with warnings.catch_warnings():
        if is_share:  # the shares are R's, whatever it takes for the eigenvalues
            warnings.simplefilter("ignore", DiffersFromR)
        values = get_eigenvalue(X).to_numpy()[:, int(is_share)]
    notes = [f"{value:.1f}%" if is_share else f"{value:.3g}" for value in values]
    ax = plots.scree(
        pd.Series(values, range(1, len(values) + 1)),
        (_("Axis"), _("Percent of variance") if is_share else _("Eigenvalue")),
        notes=notes if addlabels else None,
        most=check_count("ncp", ncp),
        lang=lang,
        ax=ax,
    )
    for bar in ax.containers[-1]:
        bar.set(facecolor=fill, edgecolor=edge, visible="bar" in parts)
    if "line" in parts:
        ax.plot(values[: int(ncp)], color=line, marker="o", markersize=4, linewidth=1)
        for note in ax.texts if addlabels else ():  # the line comes down from the left
            note.set(ha="left", x=note.get_position()[0] - 0.08 * (not note.get_rotation()))
    if decoration["xlim"] is not None:  # the first bar stands at 0 here, and at 1 in R
        decoration["xlim"] = np.subtract(decoration["xlim"], 1)
    return finish(ax, **decoration)


fviz_screeplot = fviz_eig


def fviz_contrib(
    X: RList,
    choice: str | None = None,
    axes: AxisNumbers = 1,
    fill: Colors = None,
    color: Colors = None,
    sort_val: str = "desc",
    top: float = math.inf,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The percentage that each point contributes to some axes, with a line at their mean.

    ``choice`` is "row" or "col", or "var" or "ind". Several axes are weighted by their eigenvalues.
    The bars lie across, so that their names can be read, and the largest 40 are shown unless
    ``top`` says otherwise. ``sort_val`` is "desc", "asc" or "none".

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.fviz_contrib(fp.r.CA(fp.datasets.commutes()), "row", axes=[1, 2], top=2)
    >>> sorted(label.get_text() for label in ax.get_yticklabels())
    ['Campus', 'Village']
    """
    return _bars("contrib", **locals())


def fviz_cos2(
    X: RList,
    choice: str | None = None,
    axes: AxisNumbers = 1,
    fill: Colors = None,
    color: Colors = None,
    sort_val: str = "desc",
    top: float = math.inf,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Each point's squared cosine with some axes. The arguments are those of `fviz_contrib`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.fviz_cos2(fp.r.CA(fp.datasets.commutes()), "col", axes=[1, 2, 3, 4])
    >>> round(float(ax.patches[0].get_width()), 6)
    1.0
    """
    return _bars("cos2", **locals())


def _bars(
    measure: str,
    X: RList,
    choice: str | None,
    axes: AxisNumbers,
    fill: Colors,
    color: Colors,
    sort_val: str,
    top: float,
    lang: str,
    ax: Axes | None,
    options: dict[str, Any],
) -> Axes:
    _, decoration = translator(lang), _decoration(options)
    plane = plane_of(X, axes, lang, most=1000)
    sides = [side for side in SIDES[plane.family] if side in plane.elements]
    usual = "row" if plane.family == "ca" else "var"
    element = plane.elements[match_choice("choice", choice or usual, sides)]
    order = match_choice("sort_val", sort_val, ("desc", "asc", "none"))
    values = pd.Series(plane.measure(element, measure), element.coord.index)
    count = MAX_BARS if top == math.inf else check_count("top", top)
    rows = largest(values, count)
    rows = {"desc": rows, "asc": rows[::-1], "none": np.sort(rows)}[order]
    numbers = ", ".join(str(k + 1) for k in plane.kept)
    where = (_("Axis {k}") if len(plane.kept) == 1 else _("Axes {k}")).format(k=numbers)
    title = f"{_('Contribution (%)') if measure == 'contrib' else 'cos²'}, {where}"
    mean = 100 / len(values) if measure == "contrib" else None
    face = rgb(r_color(fill, COLORS[0]))
    edge = "none" if color is None else rgb(r_color(color))
    ax = ranked_bars(values.iloc[rows], title, len(values), _, mean=mean, color=face, ax=ax)
    for bar in ax.containers[-1]:
        bar.set(edgecolor=edge, **({} if fill is None else {"facecolor": face}))
    # R's bars stand upright, so its y is our x.
    title, xlab, ylab, xlim, ylim = (decoration[name] for name in ("title", *_TITLES_AND_LIMITS))
    if xlim is not None:
        raise InputError("xlim would cut the list of points; use top.")
    return finish(ax, title, ylab, xlab, ylim)


def _decoration(options: dict[str, Any]) -> dict[str, Any]:
    """The title, axis titles and limits among the dots, which may hold nothing else."""
    known = ("main", "title", *_TITLES_AND_LIMITS)
    if unknown := [name for name in without_cosmetics("fviz", options) if name not in known]:
        raise InputError(f"This figure has no argument {quoted(unknown)}.")
    check_limits(options.get("xlim"), options.get("ylim"))
    own = {name: options.get(name) for name in _TITLES_AND_LIMITS}
    return own | {"title": options.get("main") or options.get("title")}
