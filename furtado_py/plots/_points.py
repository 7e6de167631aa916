"""Sets of labelled points on a plane with equal scales, or along one axis."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.typing import ColorType

from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py.plots._canvas import (
    GRADIENT,
    MAX_LABELS,
    Sheet,
    add_colorbar,
    add_legend,
    canvas,
    legend_width,
    rgb,
    set_ticks,
    set_titles,
)
from furtado_py.plots._layers import Layer, Points, layers_of
from furtado_py.plots._painting import draw_layers, legend_entries

_FEW_LABELS = 15
_MOST_WIDENED = 1.6
_MARGIN = 0.055
_SHAPES = (0.45, 1.7)  # the least and the greatest height of a frame, over its width
_GUIDE: dict[str, Any] = {"color": "#CCCCCC", "linewidth": 0.8, "zorder": 0.5}


def point_map(
    sets: Sequence[Points],
    titles: Sequence[str] = ("", ""),
    *,
    legend_title: object = None,
    colorbar_title: object = "",
    gradient: Sequence[ColorType] = GRADIENT,
    limits: tuple[float, float] | None = None,
    ranked_together: bool = False,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw sets of points so that a unit has the same length on both axes.

    With one coordinate, each set or group gets a line of its own. Equal scales are what makes the
    distances of a map readable (Greenacre, *Correspondence Analysis in Practice*).

    Parameters
    ----------
    sets : sequence of Points
    titles : sequence of str
        The title of each axis.
    legend_title, colorbar_title : object, optional
    gradient : sequence of colours
        From the least of the sets' ``values`` to the greatest.
    limits : (float, float), optional
        The range of both axes. By default it holds the points, the ellipses and the origin.
    ranked_together : bool
        Compare the labels' priorities across the sets. By default small sets are labelled first.
    ax : Axes, optional

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> towns = pd.DataFrame([[0.2, 0.1], [-0.1, 0.3]], index=["Lavras", "Brno"])
    >>> ax = fp.plots.point_map([fp.plots.Points(towns)], ["East", "North"])
    >>> [text.get_text() for text in ax.texts], ax.get_aspect()
    (['Lavras', 'Brno'], 1.0)
    """
    _ = translator(lang)
    layers = layers_of(sets)
    flat, scale = layers[0].is_flat, _scale(layers, gradient)
    count = min(sum(int((~np.isnan(layer.priorities)).sum()) for layer in layers), MAX_LABELS)
    rows = [layer for layer in layers if not layer.is_centre]
    entries = [] if flat or len(rows) == 1 else legend_entries(rows)

    low, high = _range(layers) if limits is None else np.transpose([limits] * 2)
    shape = float(np.clip((high - low)[1] / (high - low)[0], *_SHAPES))
    width, height = _size(count, shape, len(rows) if flat else 0)
    beside = max(legend_width(entries), 1.1 if scale else 0)
    if count > _FEW_LABELS and isinstance(ax, Axes) and not isinstance(ax.figure, Sheet):
        # In the caller's Axes, width that a tall map would leave unused is room for its labels.
        cell = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
        shape = float(np.clip(cell.height / cell.width, shape / _MOST_WIDENED, shape))
    ax = canvas(ax, width + beside, height)

    draw_layers(ax, layers, titles, _, scale, ranked_together)
    ax.axvline(0, **_GUIDE)
    for y in range(0, -len(rows), -1) if flat else [0]:
        ax.axhline(y, **_GUIDE)
    if flat:
        ax.set(xlim=(low[0], high[0]), ylim=(0.3 - len(rows), 0.7))
        names = ["" if layer.points.name is None else layer.points.name for layer in rows]
        set_ticks(ax.yaxis, -np.arange(len(rows)), names)
        ax.spines["left"].set_visible(False)
    else:
        _set_equal_scales(ax, low, high, shape)
    add_legend(ax, entries, legend_title)
    if scale:
        add_colorbar(ax, scale, colorbar_title)
    set_titles(ax, *titles[: 1 if flat else 2])
    return ax


def _scale(layers: Sequence[Layer], gradient: Sequence[ColorType]) -> ScalarMappable | None:
    given = [np.asarray(own, float) for layer in layers if (own := layer.points.values) is not None]
    values = np.concatenate([np.empty(0), *given])
    values = values[np.isfinite(values)]
    if not len(values):
        return None
    low, high = values.min(), values.max()
    if high - low <= 1e-9 * abs(high):  # rounding noise must not get the whole range of colours
        low, high = min(low, 0), max(high, 0) if high else 1
    stops = [rgb(color) for color in gradient]
    colors = LinearSegmentedColormap.from_list("", stops if len(stops) > 1 else stops * 2)
    return ScalarMappable(Normalize(low, high), colors.with_extremes(bad="#999999"))


def _range(layers: Sequence[Layer]) -> tuple[Floats, Floats]:
    every = np.vstack([np.zeros((1, 2)), *(layer.reach for layer in layers)])
    low, high = np.nanmin(every, axis=0), np.nanmax(every, axis=0)
    span = (high - low)[0] if layers[0].is_flat else (high - low).max()
    margin = _MARGIN * (span or 1.0) * np.array([1.5, 1])
    return low - margin, high + margin


def _size(labels: int, shape: float, lines: int) -> tuple[float, float]:
    """The figure's inches, without its legend. It grows with the labels that it must hold."""
    area = float(np.interp(labels, (10, 45, 150), (24, 44, 56)))
    if lines:
        return 1.4 * area**0.5, min(1.2 + 0.7 * lines + labels / 22, 10)
    width = min((area / shape) ** 0.5, 10, 7.2 / shape)
    return width + 0.8, width * shape + 0.6


def _set_equal_scales(ax: Axes, low: Floats, high: Floats, shape: float) -> None:
    """Widen the shorter range, so that a lopsided map leaves room for its labels."""
    span = max((high - low)[0], (high - low)[1] / shape) * np.array([1.0, shape])
    low, high = (low + high - span) / 2, (low + high + span) / 2
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set_aspect("equal", adjustable="box")
