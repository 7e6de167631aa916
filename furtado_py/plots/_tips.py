"""What a page says of a point when the reader points at it."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Bbox, Transform

from furtado_py._core.types import Floats
from furtado_py.plots._canvas import text_of

_MOST_NAMED = 5  # in one tip
_LONGEST_NAME = 200
_ROW_NUMBER = re.compile(r"\d{1,6}")


class Described(NamedTuple):
    """Points, with their names and the numbers to show for each."""

    xy: Floats
    names: pd.Index
    numbers: Sequence[tuple[object, Floats]]
    group: object = None
    personal: bool = False
    """The names are those of individuals, which a page holds only if asked, or as row numbers."""

    def text(self, row: int, personal: bool) -> str:
        name = text_of(self.names[row], _LONGEST_NAME)
        if self.personal and not personal and not _ROW_NUMBER.fullmatch(name):
            name = ""
        group = "" if self.group is None else text_of(self.group, _LONGEST_NAME)
        heading = f"{name} ({group})" if name and not name.startswith(group) else name or group
        known = [(title, own[row]) for title, own in self.numbers if not np.isnan(own[row])]
        lines = [f"{text_of(title, 70)}: {_number(value)}" for title, value in known]
        return "\n".join([heading, *lines]).strip()


class Tip(NamedTuple):
    x: float
    y: float
    radius: float
    text: str


class Tips(Artist):
    """Draws nothing, but remembers where its points were last drawn."""

    def __init__(self, ax: Axes, sets: Sequence[Described]) -> None:
        super().__init__()
        self.sets = sorted(sets, key=lambda own: (own.personal, len(own.xy)))
        self.drawn: tuple[Transform, Bbox] | None = None
        ax.add_artist(self)
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        ax = cast(Axes, self.axes)
        self.drawn = cast(Transform, ax.transData.frozen()), ax.bbox.frozen()

    def spots(self, most: int, personal: bool) -> list[Tip]:
        """A tip for each point, the topmost last. Neighbours share one, to keep within ``most``."""
        assert self.drawn is not None
        transform, frame = self.drawn
        at = transform.transform(np.vstack([own.xy for own in self.sets]))
        starts = np.cumsum([0, *(len(own.xy) for own in self.sets)])
        shown = np.flatnonzero(((at >= frame.p0) & (at <= frame.p1)).all(axis=1))
        cell = 1.0
        while True:
            cells, distinct = pd.factorize(np.floor(at[shown] / cell) @ [1, 1e6])
            if len(distinct) <= most:
                break
            cell *= 1.5
        members = np.split(shown[np.argsort(cells, kind="stable")], np.bincount(cells).cumsum())
        tips = []
        for points in members[:-1]:
            named = points[: _MOST_NAMED if cell == 1 else 1]
            sets = np.searchsorted(starts, named, side="right") - 1
            texts = [
                self.sets[k].text(i - starts[k], personal) for i, k in zip(named, sets, strict=True)
            ]
            more = [f"(+{len(points) - len(named):,})"] if len(points) > len(named) else []
            x, y = at[points[0]]
            tips.append(Tip(x, y, max(4.0, cell), "\n\n".join(texts + more)))
        return tips[::-1]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:z.4g}"
