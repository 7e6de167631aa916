"""Bar charts: the scree, loadings, contributions and profiles."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.typing import ColorType

from furtado_py._core.types import Floats
from furtado_py._display.language import Translate, translator
from furtado_py.errors import InputError
from furtado_py.plots._canvas import (
    COLORS,
    LITERAL,
    LegendEntries,
    add_legend,
    canvas,
    inches,
    legend_width,
    set_ticks,
    set_titles,
    text_of,
)
from furtado_py.plots._choices import largest

MAX_BARS = 40
MAX_SCREE_BARS = 20
_HATCHES = ("", "///", "...")
_PALE = "#C4C4C4"
_RULE: dict[str, Any] = {"color": "#333333", "linestyle": "--", "linewidth": 1}


def scree(
    values: pd.Series,
    titles: Sequence[str] = ("", ""),
    *,
    notes: Sequence[str] | None = None,
    keep: int | None = None,
    threshold: tuple[float, str] | None = None,
    most: int = MAX_SCREE_BARS,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw a falling sequence of correlations or inertias (Cattell 1966).

    Parameters
    ----------
    values : Series
    titles : (str, str)
        Of the horizontal and the vertical axis.
    notes : sequence of str, optional
        Written over the bars: a p-value or a share.
    keep : int, optional
        The bars after this many are grey.
    threshold : (float, str), optional
        The height and the name of a dashed line.
    most : int
        How many of the values to draw.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> ax = fp.plots.scree(pd.Series({1: 0.75, 2: 0.25}), keep=1)
    >>> [float(bar.get_height()) for bar in ax.patches]
    [0.75, 0.25]
    """
    _ = translator(lang)
    shown = _not_empty(values).iloc[:most]
    at = np.arange(len(shown))
    entries: list[tuple[Artist, object]] = []
    if keep:
        entries.append((Patch(color=COLORS[0]), _("Kept")))
    if keep is not None and keep < len(shown):
        entries.append((Patch(color=_PALE), _("Not kept")))
    if threshold:
        entries.append((Line2D([], [], **_RULE), threshold[1]))
    ax = canvas(ax, min(3.6 + 0.4 * len(shown), 8.0) + legend_width(entries), 3.8)
    colors = [COLORS[0] if keep is None or k < keep else _PALE for k in at]
    ax.bar(at, shown, color=colors, width=0.7)
    level = threshold[0] if threshold else 0
    top = max(shown.max(), level) or 1.0
    room = min(2.6 + 0.36 * len(at), 7)  # in inches, for all the notes side by side
    upright = notes is not None and inches(notes[: len(at)], 9) * len(at) > room
    if notes is not None:
        # A note that the dashed line would strike goes over it.
        feet = shown.mask(shown.between(level - top * (0.25 if upright else 0.07), level), level)
        look: dict[str, Any] = {"ha": "center", "va": "bottom", "size": 9, "rotation": 90 * upright}
        for x, y, note in zip(at.tolist(), feet, notes, strict=False):
            ax.text(x, y + 0.015 * top, text_of(note), **look, **LITERAL)
    if threshold:
        ax.axhline(level, **_RULE)
    ax.set(xlim=(-0.7, len(at) - 0.3), ylim=(0, top * (1.35 if upright else 1.12)))
    set_ticks(ax.xaxis, at, shown.index)
    set_titles(ax, titles[0] + _part(len(shown), len(values), _), titles[1])
    add_legend(ax, entries)
    return ax


def loading_bars(
    first: pd.DataFrame,
    second: pd.DataFrame,
    title: str = "",
    *,
    legend_title: object = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw the loadings of two sets of variables, a bar for each column.

    A loading is a variable's correlation with a variate of its own set, R₁₁a (Hotelling 1936).
    Of a set of more than 20 variables, those of largest loading are shown.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> x, y = pd.DataFrame({"Pair 1": {"Ca": 0.9}}), pd.DataFrame({"Pair 1": {"SB": -0.8}})
    >>> [float(bar.get_width()) for bar in fp.plots.loading_bars(x, y).patches]
    [0.9, -0.8]
    """
    _ = translator(lang)
    blocks = [
        _not_empty(block).iloc[np.sort(largest(block.abs().max(axis=1), MAX_BARS // 2))]
        for block in (first, second)
    ]
    shown, split = pd.concat(blocks), len(blocks[0])
    series = shown.shape[1]
    at = np.arange(len(shown)) + 0.5 * (np.arange(len(shown)) >= split)
    entries = [(Patch(**_fill(j)), name) for j, name in enumerate(shown.columns) if series > 1]
    ax = _rows_canvas(ax, shown.index, at, entries, 0.2 + 0.1 * series)
    for j in range(series):
        shift = 0.8 * ((j + 0.5) / series - 0.5)
        bars = ax.barh(at + shift, shown.iloc[:, j], 0.8 / series, **_fill(j))
        if series <= 3 and len(shown) * series <= MAX_BARS:
            ax.bar_label(bars, fmt="{:z.2f}", padding=2, size=8)
    ax.axvline(0, color="#333333", linewidth=0.8)
    ax.axhline(split - 0.25, color=_PALE, linewidth=0.8)
    for name, rows in (("X", at[:split]), ("Y", at[split:])):
        ax.text(-1.22, rows[0] - 0.5, name, va="top", fontweight="bold")
    ax.set(xlim=(-1.25, 1.25), xticks=[-1, -0.5, 0, 0.5, 1])
    set_titles(ax, title + _part(len(shown), len(first) + len(second), _))
    add_legend(ax, entries, legend_title)
    return ax


def contribution_bars(
    contributions: pd.Series, title: str = "", *, lang: str = "en", ax: Axes | None = None
) -> Axes:
    """Draw the 40 largest contributions to an axis, and a line at their mean.

    A point contributes its mass times its squared principal coordinate, over the axis's inertia.
    Those that reach the mean define the axis (Greenacre, *Correspondence Analysis in Practice*).

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> ax = fp.plots.contribution_bars(pd.Series({"a": 0.3, "b": 0.7}))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['b', 'a']
    """
    _ = translator(lang)
    shown = _not_empty(contributions).iloc[largest(contributions, MAX_BARS)]
    ax = ranked_bars(shown, title, len(contributions), _, mean=contributions.mean(), ax=ax)
    ax.xaxis.set_major_formatter(_percent)
    return ax


def ranked_bars(
    shown: pd.Series,
    title: str,
    total: int,
    _: Translate,
    *,
    mean: float | None = None,
    color: ColorType = COLORS[0],
    ax: Axes | None = None,
) -> Axes:
    """A bar for each of these values out of ``total``. Those under the ``mean`` are grey."""
    at = np.arange(len(_not_empty(shown)), dtype=float)
    entries = [] if mean is None else [(Line2D([], [], **_RULE), _("Mean"))]
    ax = _rows_canvas(ax, shown.index, at, entries, 0.24)
    colors = [color if mean is None or own >= mean * (1 - 1e-9) else _PALE for own in shown]
    ax.barh(at, shown, 0.75, color=colors)
    set_titles(ax, title + _part(len(shown), total, _))
    if mean is not None:
        ax.axvline(mean, **_RULE)
    add_legend(ax, entries)
    return ax


def profile_bars(table: pd.DataFrame, *, lang: str = "en", ax: Axes | None = None) -> Axes:
    """Draw each row's profile, nᵢⱼ / nᵢ., as a divided bar, over the average profile.

    Under independence all the bars are alike (Greenacre, *Correspondence Analysis in Practice*).
    The 40 heaviest rows are shown; past 21 columns, the lightest are merged.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> ax = fp.plots.profile_bars(pd.DataFrame([[3, 1], [1, 1]], index=["a", "b"]))
    >>> [round(float(bar.get_width()), 2) for bar in ax.containers[0]]
    [0.75, 0.5, 0.67]
    """
    _ = translator(lang)
    totals = _not_empty(table).sum(axis=0).to_numpy(dtype=float)
    shown = table.iloc[np.sort(largest(table.sum(axis=1), MAX_BARS))]
    counts = np.vstack([shown.to_numpy(dtype=float), totals])
    shares, names = counts / counts.sum(axis=1, keepdims=True), list(table.columns)
    if len(names) > (fills := len(COLORS) * len(_HATCHES)):
        heavy = np.sort(largest(totals, fills - 1))
        shares = np.column_stack([shares[:, heavy], np.delete(shares, heavy, axis=1).sum(axis=1)])
        names = [*table.columns[heavy], _("Others")]
    at = np.append(np.arange(len(shown)), len(shown) + 0.4)
    entries = [(Patch(**_fill(j)), name) for j, name in enumerate(names)]
    ax = _rows_canvas(ax, [*shown.index, _("Average profile")], at, entries, 0.32)
    for j, (share, end) in enumerate(zip(shares.T, shares.cumsum(axis=1).T, strict=True)):
        fill = _fill(j)
        hatch = fill.pop("hatch")
        bars = ax.barh(at, share, 0.8, left=end - share, in_layout=False, **fill)
        if hatch:  # one path for all the bars, since each hatched path takes about 3 ms
            outlines = (bar.get_path().transformed(bar.get_patch_transform()) for bar in bars)
            path = Path.make_compound_path(*outlines)
            ax.add_artist(PathPatch(path, fill=False, hatch=hatch, **fill))
        ink = "black" if np.dot(to_rgb(fill["facecolor"]), (0.3, 0.6, 0.1)) > 0.5 else "white"
        box = {"facecolor": fill["facecolor"], "linewidth": 0, "pad": 0.5}
        look: dict[str, Any] = {"size": 8, "color": ink, "bbox": box, "in_layout": False}
        for i in np.flatnonzero(share >= 0.08):
            middle = end[i] - share[i] / 2
            ax.text(middle, at[i], f"{share[i]:.0%}", ha="center", va="center", **look)
    ax.set_xlim(0, 1)
    ax.xaxis.set_major_formatter(_percent)
    set_titles(ax, _("Profile") + _part(len(shown), len(table), _), table.index.name or "")
    add_legend(ax, entries, table.columns.name)
    return ax


def _percent(share: float, _position: object) -> str:
    return f"{100 * share:g}%"


def _not_empty[Values: (pd.Series, pd.DataFrame)](values: Values) -> Values:
    if not values.size:
        raise InputError("There are no values to draw.")
    return values


def _part(shown: int, total: int, _: Translate) -> str:
    return "" if shown == total else " " + _("({k} of {n} shown)").format(k=shown, n=total)


def _fill(number: int) -> dict[str, Any]:
    hatch = _HATCHES[number // len(COLORS) % len(_HATCHES)]
    color = COLORS[number % len(COLORS)]
    return {"facecolor": color, "hatch": hatch, "edgecolor": "white", "linewidth": 0.6}


def _rows_canvas(
    ax: Axes | None,
    labels: Sequence[object] | pd.Index,
    at: Floats,
    entries: LegendEntries,
    row_height: float,
) -> Axes:
    """Axes for horizontal bars, the first on top."""
    width = 4.8 + inches(labels) + legend_width(entries)
    height = max(1.0 + row_height * len(at), 0.6 + 0.22 * min(len(entries), 19), 2.2)
    ax = canvas(ax, width, min(height, 11.0))
    set_ticks(ax.yaxis, at, labels)
    ax.set_ylim(at[-1] + 0.7, -0.7)
    return ax
