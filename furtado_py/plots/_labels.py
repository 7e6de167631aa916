"""Labels beside their points that keep clear of each other."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.typing import ColorType

from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._display.language import Translate
from furtado_py.plots._canvas import GREY, LITERAL, MAX_LABELS, SMALLEST_FONT
from furtado_py.plots._choices import largest
from furtado_py.plots._placement import LabelScene, Placement, place

_LEADING_LABELS = 40
_MAX_STROKES = 60
_MOST_LINED = 1 / 3  # more labels than this on lines call for smaller type
_MOVED = 0.2  # in points: a smaller shift of the layout keeps the placement


class PointLabel(NamedTuple):
    text: str
    xy: Floats
    color: ColorType
    radius: float
    """Of the marker, in points."""
    turn: int
    """Its place in the order of importance."""
    family: int
    """The rank of its set: the smallest set has 0."""
    italic: bool
    arrow: bool
    bold: bool


class LabelPlacer(Artist):
    """Adds annotations to the Axes, and places them whenever they are drawn.

    Placing them any earlier would be undone by a later layout, resize or zoom. ``asked`` has the
    points that should have a label, and a note says so if some do not. Labels keep off the
    ``markers``, and off the ``strokes``: the two ends of each arrow or line.
    """

    zorder = 0

    def __init__(
        self,
        ax: Axes,
        labels: Sequence[PointLabel],
        asked: Floats,
        markers: Floats,
        strokes: Floats,
        _: Translate,
    ) -> None:
        super().__init__()
        self.labels, self.asked, self.markers, self.strokes = labels, asked, markers, strokes
        self.xy = np.array([label.xy for label in labels])
        self.scale = 1.0
        self.usual = rcParams["font.size"] * np.interp(len(labels), (25, 70), (1, 0.8))
        self.placed_for: Floats | None = None
        # A halo keeps them readable over a dense cloud.
        halo = [withStroke(linewidth=2.5, foreground="white")] if len(markers) > 300 else []
        self.annotations = [
            ax.annotate(
                label.text,
                (label.xy[0], label.xy[1]),
                (4, 4),
                textcoords="offset points",
                color=label.color,
                style="italic" if label.italic else "normal",
                weight="bold" if label.bold else "normal",
                va="center",
                zorder=5,
                in_layout=False,
                path_effects=halo,
                **LITERAL,
            )
            for label in labels
        ]
        self.leaders = LineCollection([], colors=GREY, linewidths=0.5, zorder=1.95)
        ax.add_collection(self.leaders, autolim=False)
        ax.add_artist(self)
        self.set_in_layout(False)
        self.wording = _("{k} of {n} points labelled")
        self.note = Text(size=SMALLEST_FONT, color="#555555", transform=ax.transAxes, **LITERAL)
        self.note.set_figure(ax.figure)

    def get_children(self) -> list[Artist]:
        return [self.note]

    def draw(self, renderer: RendererBase) -> None:
        ax = cast(Axes, self.axes)
        pixels = cast(float, renderer.points_to_pixels(1.0))
        at, frame = self._in_points(self.xy, pixels), np.divide(ax.bbox.size, pixels)
        geometry = np.vstack([at, frame, (72 * pixels, 100 * self.scale)])
        if self.placed_for is None or not np.allclose(geometry, self.placed_for, 0, _MOVED):
            self.placed_for = geometry
            self._arrange(at, frame, renderer, pixels)
        self.note.draw(renderer)

    def _in_points(self, xy: Floats, pixels: float) -> Floats:
        ax = cast(Axes, self.axes)
        return (ax.transData.transform(xy) - ax.bbox.p0) / pixels

    def _arrange(self, at: Floats, frame: Floats, renderer: RendererBase, pixels: float) -> None:
        ax, shown = cast(Axes, self.axes), _within(at, frame)
        self.leaders.set_segments([])
        self.note.set_text("")
        if not len(shown):
            return
        shown = shown[np.argsort([self.labels[i].turn for i in shown])]
        scene = self._scene(at, shown, frame, pixels)
        preferred = round(2 * max(self.usual, SMALLEST_FONT)) / 2 * self.scale
        for size in sorted({preferred, SMALLEST_FONT * self.scale}, reverse=True):
            sizes = self._measure(shown, size, renderer) / pixels
            found = place(scene, sizes)
            if found.placed.all() and found.lined.mean() <= _MOST_LINED:
                break
        asked = len(_within(self._in_points(self.asked, pixels), frame))
        if found.placed.sum() < asked:
            found = self._add_note(scene, sizes, found, asked, renderer, pixels)
        for i, placed, centre, side, size in zip(shown, *found[:3], sizes, strict=True):
            # Anchored on the side of its point, a label stays there in a viewer's narrower font.
            edge = int(side[0]) if abs(side[0]) == 1 else 0
            self.annotations[i].set(
                visible=bool(placed),
                position=tuple(centre - at[i] - (edge * size[0] / 2, 0)),
                ha=("right", "center", "left")[edge + 1],
            )
        ends = np.stack([at[shown], found.ends], axis=1)[found.lined].reshape(-1, 2)
        ends = ax.transData.inverted().transform(ends * pixels + ax.bbox.p0)
        self.leaders.set_segments(list(ends.reshape(-1, 2, 2)))

    def _scene(self, at: Floats, shown: Indices, frame: Floats, pixels: float) -> LabelScene:
        labels = [self.labels[i] for i in shown]
        origin = self._in_points(np.zeros((1, 2)), pixels)
        rays = (at[shown] - origin) * [[label.arrow] for label in labels]
        strokes = self.strokes if len(self.strokes) <= _MAX_STROKES else self.strokes[:0]
        return LabelScene(
            frame,
            at[shown],
            np.array([label.radius for label in labels]),
            np.array([label.family for label in labels]),
            rays / np.maximum(np.hypot(*rays.T), 1)[:, None],
            self._in_points(self.markers, pixels),
            self._in_points(strokes.reshape(-1, 2), pixels).reshape(-1, 2, 2),
        )

    def _measure(self, shown: Indices, size: float, renderer: RendererBase) -> Floats:
        for i in shown:
            self.annotations[i].set(fontsize=size, visible=True)
        return np.array([self.annotations[i].get_window_extent(renderer).size for i in shown])

    def _add_note(
        self,
        scene: LabelScene,
        sizes: Floats,
        found: Placement,
        asked: int,
        renderer: RendererBase,
        pixels: float,
    ) -> Placement:
        """Say in the emptiest corner that labels are missing, and move any that stand there."""
        self.note.set_text(self.wording.format(k=f"{asked:,}", n=f"{asked:,}"))
        extent = np.divide(self.note.get_window_extent(renderer).size, pixels) + 6
        corners = np.array([[1, 0], [0, 0], [1, 1], [0, 1]])
        centres = corners * (scene.frame - extent) + extent / 2
        boxes, half = found.centres[found.placed], sizes[found.placed] / 2
        labels = [(abs(boxes - centre) < extent / 2 + half).all(1).sum() for centre in centres]
        markers = [(abs(scene.markers - centre) < extent / 2).all(1).sum() for centre in centres]
        best = np.lexsort((labels, markers))[0]
        if labels[best]:
            found = place(scene, sizes, centres[best] + np.outer([-0.5, 0.5], extent))
        right, top = corners[best]
        self.note.set(
            text=self.wording.format(k=found.placed.sum(), n=f"{asked:,}"),
            position=tuple(abs(corners[best] - 3 / scene.frame)),
            ha="right" if right else "left",
            va="top" if top else "bottom",
        )
        return found


def choose_labels(
    priorities: Floats, families: Indices, supplementary: Mask
) -> list[tuple[int, int]]:
    """The points to label, most important first, each with its family's rank by size.

    Small families go first, and those of one size take turns. A supplementary one counts as three
    times its size. Of a family too large to label in full, only the leading points are chosen.
    """
    asked = np.flatnonzero(~np.isnan(priorities))
    sets = [asked[families[asked] == family] for family in np.unique(families[asked])]
    sizes = [len(points) * (3 if supplementary[points[0]] else 1) for points in sets]
    left, chosen = MAX_LABELS, []
    for rank, i in enumerate(np.argsort(sizes, kind="stable").tolist()):
        count = len(sets[i]) if len(sets[i]) <= left else min(left, _LEADING_LABELS)
        left -= count
        leading = sets[i][largest(priorities[sets[i]], count)].tolist()
        chosen += [(turn * sizes[i], point, rank) for turn, point in enumerate(leading, 1)]
    return [(point, rank) for _turn, point, rank in sorted(chosen)]


def _within(at: Floats, frame: Floats) -> Indices:
    return np.flatnonzero(((at >= 0) & (at <= frame)).all(axis=1))
