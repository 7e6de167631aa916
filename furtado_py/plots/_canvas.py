"""What every figure shares: its Axes, its colours, and text that is never typeset."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.typing import ColorType
lazy import matplotlib.pyplot as plt

from furtado_py.errors import InputError
from furtado_py.plots._room import KeepInCell

# Okabe and Ito's palette without its yellow, which is faint on white.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#333333")
# 19 colours and 8 markers share no factor, so the first 152 groups all look different.
_GROUP_COLORS = (
    *COLORS,
    *("#882255", "#999933", "#332288", "#8C564B", "#E7298A", "#117733", "#AA44DD", "#CC0000"),
    *("#44AA99", "#6677AA", "#66A61E", "#B8860B"),
)
# From pale to dark. Labels take these colours too, so the palest must be legible.
GRADIENT = ("#74A9CF", "#8856A7", "#99000D")
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*")
GREY = "#767676"
DARK = "#222222"  # for the other points of a map whose colours stand for groups or values
CIRCLE_GREY = "#B3B3B3"  # pale, since labels cross it
LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}
LONGEST_LABEL = 40
MAX_LEGEND_ENTRIES = 30
MAX_LABELS = 200
SMALLEST_FONT = 8.0
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
type RGB = tuple[float, float, float]
type LegendEntries = Sequence[tuple[Artist, object]]


class Style(NamedTuple):
    color: ColorType
    marker: str


INDIVIDUALS = Style("#999999", "o")


class Sheet(Figure):
    """A figure unknown to pyplot, which takes the size that its drawing asks for."""


def style(number: int) -> Style:
    """The colour and marker of a group. Either one alone tells the first seven apart."""
    return Style(_GROUP_COLORS[number % len(_GROUP_COLORS)], MARKERS[number % len(MARKERS)])


def rgb(color: ColorType) -> RGB:
    try:
        return to_rgb(color)
    except ValueError:
        raise InputError(f"{color!r} is not a colour.") from None


def canvas(ax: Axes | None, width: float, height: float) -> Axes:
    """The caller's Axes, or those of a new figure of this size in inches."""
    if ax is None:
        ax = plt.subplots(figsize=(width, height), layout="compressed")[1]
    elif not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes; got {type(ax).__name__}.")
    elif isinstance(ax.figure, Sheet) and ax in ax.figure.axes:
        ax.figure.set_size_inches(width, height)
    elif ax.get_subplotspec() and ax.get_axes_locator() is None:
        engine = ax.figure.figure.get_layout_engine()
        if not isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine):
            ax.set_axes_locator(KeepInCell(ax))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def panel(host: Axes, bounds: tuple[float, float, float, float]) -> Axes:
    """A panel inside a blank host, so that a figure of several panels is still one Axes."""
    host.set_axis_off()
    return host.inset_axes(bounds)


def text_of(label: object, longest: int = LONGEST_LABEL) -> str:
    """A label on one line. A long one is cut in the middle, since labels differ at the ends."""
    text = ": ".join(map(str, label)) if isinstance(label, tuple) else str(label)
    text = _UNPRINTABLE.sub(" ", text)
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}…{text[1 - half :]}"


def set_titles(ax: Axes, x: object = "", y: object = "") -> None:
    ax.set_xlabel(text_of(x, 70), **LITERAL)
    ax.set_ylabel(text_of(y, 70), **LITERAL)


def set_heading(ax: Axes, title: object) -> None:
    """A title over the figure, unless it is None."""
    if title is not None:
        ax.set_title("\n".join(text_of(line, 200) for line in str(title).split("\n")), **LITERAL)


def set_ticks(
    axis: Axis, positions: Iterable[float], labels: Iterable[object], **font: Any
) -> None:
    axis.set_ticks(list(positions), [text_of(label) for label in labels], **font, **LITERAL)
    axis.set_tick_params(length=0)


def inches(labels: Iterable[object], size: float = 10) -> float:
    """Roughly the width of the longest label."""
    return max((len(text_of(label)) for label in labels), default=0) * size * 0.6 / 72


def symbol(look: Style, hollow: bool = False) -> Line2D:
    """A legend's sample of a marker, at full size and strength whatever the points have."""
    face = "none" if hollow else look.color
    return Line2D([], [], color=look.color, marker=look.marker, mfc=face, linestyle="")


def legend_width(entries: LegendEntries) -> float:
    """The inches that ``add_legend`` needs beside the Axes."""
    if not 0 < len(entries) <= MAX_LEGEND_ENTRIES:
        return 0.0
    return _legend_columns(len(entries)) * (0.7 + inches(label for _handle, label in entries))


def add_legend(ax: Axes, entries: LegendEntries, title: object = None) -> None:
    """A legend beside the Axes, where it hides nothing."""
    if not 0 < len(entries) <= MAX_LEGEND_ENTRIES:
        return
    # The words go in afterwards: matplotlib drops a label that starts with an underscore.
    legend = ax.legend(
        [handle for handle, _label in entries],
        [" "] * len(entries),
        loc="upper left",
        bbox_to_anchor=(1.0, 1.0),
        frameon=False,
        alignment="left",
        handletextpad=0.5,
        ncols=_legend_columns(len(entries)),
    )
    for text, (_handle, label) in zip(legend.get_texts(), entries, strict=True):
        text.set(text=text_of(label), **LITERAL)
    if title is not None:
        legend.set_title(text_of(title))
        legend.get_title().set(fontweight="bold", **LITERAL)


def add_colorbar(
    ax: Axes, colors: ScalarMappable, title: object, ticks: Sequence[float] | None = None
) -> None:
    """A colour bar beside the Axes, and under its legend if it has one."""
    bounds = (1.04, 0.0, 0.03, 0.4) if ax.get_legend() else (1.04, 0.2, 0.03, 0.6)
    bar = ax.figure.colorbar(colors, cax=ax.inset_axes(bounds), ticks=ticks, extendfrac="auto")
    bar.set_label(text_of(title), **LITERAL)
    bar.ax.spines[:].set_visible(False)


def _legend_columns(entries: int) -> int:
    return math.ceil(entries / 19)
