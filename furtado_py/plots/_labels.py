"""Labels beside their points that keep clear of each other."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from furtado_py._core.types import Floats, Indices
from furtado_py.plots._canvas import GREY, LITERAL, MAX_LABELS

SMALLEST_FONT = 3.0
_LEADING_LABELS = 30
# All lengths here are in typographic points.
_GAP = 1.2
_LEADER_FROM = 5.0


class Labels(Artist):
    """Adds annotations to the Axes, and places them whenever they are drawn.

    Placing them any earlier would be undone by a later layout, resize or zoom. ``obstacles`` has
    the x, y and radius of what else they should not cover.
    """

    zorder = 0

    def __init__(
        self,
        ax: Axes,
        xy: Floats,
        texts: Sequence[str],
        colors: Sequence[Any],
        radii: Floats,
        obstacles: Floats,
    ) -> None:
        super().__init__()
        self.xy, self.radii, self.obstacles = xy, radii, obstacles
        self.largest = rcParams["font.size"] * min(1.0, (30 / len(texts)) ** 0.2)
        self.placed_for: Floats | None = None
        common = {"xytext": (4, 4), "textcoords": "offset points", "in_layout": False, **LITERAL}
        self.annotations = [
            ax.annotate(text, (x, y), color=color, ha="center", va="center", zorder=5, **common)
            for text, (x, y), color in zip(texts, xy, colors, strict=True)
        ]
        self.leaders = LineCollection([], colors=GREY, linewidths=0.5, zorder=2.2)
        ax.add_collection(self.leaders, autolim=False)
        ax.add_artist(self)
        self.set_in_layout(False)

    def add_halo(self) -> None:
        """Keep the labels readable over a dense cloud."""
        for annotation in self.annotations:
            annotation.set_path_effects([withStroke(linewidth=2.5, foreground="white")])

    def draw(self, renderer: RendererBase) -> None:
        ax = self.axes
        assert isinstance(ax, Axes)
        pixels = cast(float, renderer.points_to_pixels(1.0))
        at = (ax.transData.transform(self.xy) - ax.bbox.p0) / pixels
        room = np.divide(ax.bbox.size, pixels)
        # Hinting makes the width of a word depend on the resolution of a raster.
        dpi = 72 * pixels if isinstance(renderer, RendererAgg) else 288
        geometry = np.vstack([at, room, (dpi, dpi)])
        if self.placed_for is not None and np.allclose(geometry, self.placed_for, 0, _GAP / 4):
            return
        self.placed_for = geometry
        shown = np.flatnonzero(((at >= 0) & (at <= room)).all(axis=1))
        self.leaders.set_segments([])
        if not len(shown) or room.min() < 20:
            return
        # The extra space keeps neighbours from reading as one label.
        texts = [f"{self.annotations[i].get_text()} " for i in shown]
        at, radii = at[shown], self.radii[shown]
        others = (ax.transData.transform(self.obstacles[:, :2]) - ax.bbox.p0) / pixels
        discs = np.column_stack([np.vstack([at, others]), np.append(radii, self.obstacles[:, 2])])
        size, boxes = arrange(discs, texts, room, self.largest, dpi)
        for i, offset in zip(shown, boxes.mean(axis=1) - at, strict=True):
            self.annotations[i].set(position=tuple(offset), fontsize=size)
        nearest = np.clip(at, boxes[:, 0], boxes[:, 1])
        far = np.hypot(*(nearest - at).T) > radii * 1.5 + _LEADER_FROM
        ends = np.stack([at, nearest], axis=1)[far].reshape(-1, 2) * pixels + ax.bbox.p0
        self.leaders.set_segments(list(ax.transData.inverted().transform(ends).reshape(-1, 2, 2)))


def choose_labels(priorities: Sequence[Floats]) -> list[Indices]:
    """The points to label in each set. A set too large to label in full names its leading few."""
    chosen = [np.flatnonzero(~np.isnan(own)) for own in priorities]
    left, crowded = MAX_LABELS, []
    for i in sorted(range(len(chosen)), key=lambda i: len(chosen[i])):
        if len(chosen[i]) <= left:
            left -= len(chosen[i])
        else:
            crowded.append(i)
    for i in crowded:
        share = min(left, _LEADING_LABELS) // len(crowded)
        chosen[i] = np.argsort(-priorities[i], kind="stable")[:share]
    return chosen


def arrange(
    discs: Floats, texts: Sequence[str], room: Floats, size: float, dpi: float
) -> tuple[float, Floats]:
    """The font size, and each label's corners. Labels move further, then shrink, until they fit.

    ``discs`` holds x, y and a radius: first of the labelled points, then of other obstacles.
    """
    scratch = Figure(figsize=(room[0] / 72, room[1] / 72), dpi=dpi)
    FigureCanvasAgg(scratch)
    ax = scratch.add_axes((0, 0, 1, 1))
    ax.set_axis_off()
    ax.set(xlim=(0, room[0]), ylim=(0, room[1]))
    # Start from a size at which the widest label fits, and all together leave room to move.
    widths = np.array([0.62 * len(text) + 0.5 for text in texts])
    size = min(size, 0.6 * room[0] / widths.max(), np.sqrt(0.3 * room.prod() / widths.sum()))
    boxes = _allocate(ax, discs, texts, size, reach=0.3, candidates=2000)
    while _collide(boxes):
        boxes = _allocate(ax, discs, texts, size, reach=1.0, candidates=6000)
        if not _collide(boxes) or size <= SMALLEST_FONT:
            break
        size *= 0.85
    return size, boxes


def _allocate(
    ax: Axes,
    discs: Floats,
    texts: Sequence[str],
    size: float,
    reach: float,
    candidates: int,
) -> Floats:
    import textalloc

    width, pixels = ax.get_xlim()[1], ax.figure.dpi / 72
    x, y, radii = discs.T
    placed: Any = textalloc.allocate(
        ax,
        x[: len(texts)],
        y[: len(texts)],
        list(texts),
        x_scatter=x,
        y_scatter=y,
        scatter_sizes=list(radii * pixels),
        text_scatter_sizes=list(radii[: len(texts)] * pixels),
        textsize=float(size),
        margin=_GAP / width,
        min_distance=1.1 * _GAP / width,
        max_distance=reach,
        nbr_candidates=candidates,
        draw_lines=False,
        va="bottom",
        **LITERAL,
    )[2]
    boxes = np.array([text.get_window_extent().get_points() for text in placed]) / pixels
    for text in placed:
        text.remove()
    return boxes


def _collide(boxes: Floats) -> bool:
    starts_before_end = (boxes[:, None, 0] < boxes[None, :, 1] + _GAP / 2).all(axis=2)
    return bool(np.triu(starts_before_end & starts_before_end.T, 1).any())
