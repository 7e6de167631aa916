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

from furtado_py.plots._canvas import text_of
from furtado_py.plots._layers import Layer, locate

_MOST_NAMED = 5  # in one tip
_LONGEST_NAME = 200
_ROW_NUMBER = re.compile(r"\d{1,6}")


class Tip(NamedTuple):
    x: float
    y: float
    radius: float
    text: str


class Tips(Artist):
    """Draws nothing, but remembers where its points were last drawn."""

    def __init__(self, ax: Axes, layers: Sequence[Layer], titles: Sequence[object]) -> None:
        super().__init__()
        self.layers = sorted(layers, key=lambda layer: (layer.points.personal, len(layer.xy)))
        self.titles = titles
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
        at = transform.transform(np.vstack([layer.xy for layer in self.layers]))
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
            texts = [self._text(point, personal) for point in named]
            if len(points) > len(named):
                texts.append(f"(+{len(points) - len(named):,})")
            x, y = at[points[0]]
            tips.append(Tip(x, y, max(4.0, cell), "\n\n".join(texts)))
        return tips[::-1]

    def _text(self, point: int, personal: bool) -> str:
        """Unless ``personal`` is set, an individual's name is shown only if it is a row number."""
        i, row = locate(self.layers, point)
        layer, points = self.layers[i], self.layers[i].points
        name = text_of(points.coordinates.index[row], _LONGEST_NAME)
        if points.personal and not personal and not _ROW_NUMBER.fullmatch(name):
            name = ""
        group = "" if points.name is None else text_of(points.name, _LONGEST_NAME)
        heading = f"{name} ({group})" if name and not name.startswith(group) else name or group
        numbers = list(zip(self.titles[: 1 if layer.is_flat else 2], layer.xy[row], strict=False))
        if points.notes is not None:
            numbers += zip(points.notes.columns, points.notes.iloc[row].astype(float), strict=True)
        if layer.counts is not None:
            numbers.append(("n", layer.counts[row]))
        lines = [f"{text_of(title, 70)}: {_number(x)}" for title, x in numbers if not np.isnan(x)]
        return "\n".join([heading, *lines]).strip()


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:z.4g}"
