"""Drawing a map's layers: markers, lines, arrows and outlines, and then labels and tips."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.patches import FancyArrowPatch

from furtado_py._core.types import Floats
from furtado_py._display.language import Translate
from furtado_py.plots._canvas import Style, rgb, symbol, text_of
from furtado_py.plots._labels import LabelPlacer, PointLabel, choose_labels
from furtado_py.plots._layers import LARGEST_MASS_AREA, Layer, locate
from furtado_py.plots._markers import add_markers, cloud_settings
from furtado_py.plots._tips import Tips

JOIN = "_join"  # the label of a line through a set's points


class _Painted(NamedTuple):
    """A layer, and the colour and marker's radius of each of its points."""

    layer: Layer
    colors: Floats
    radii: Floats
    strokes: Floats
    """The two ends of each of its arrows and lines."""


def draw_layers(
    ax: Axes,
    layers: Sequence[Layer],
    titles: Sequence[object],
    _: Translate,
    scale: ScalarMappable | None = None,
    ranked_together: bool = False,
) -> None:
    total = sum(len(layer.xy) for layer in layers)
    drawn = [_paint(ax, layer, _colors(layer, scale), total) for layer in layers]
    if not all(np.isnan(layer.priorities).all() for layer in layers):
        _add_labels(ax, drawn, ranked_together, _)
    Tips(ax, layers, titles)


def legend_entries(layers: Sequence[Layer]) -> list[tuple[Artist, object]]:
    entries: list[tuple[Artist, object]] = []
    for layer in layers:
        points = layer.points
        if points.name is not None and points.legend:
            plain = points.values is None and points.colors is None
            sample = symbol(Style(layer.color if plain else "#555555", layer.marker), points.hollow)
            if points.arrows and not points.symbols:
                sample.set(marker="", linestyle="--" if points.hollow else "-")
            entries.append((sample, points.name))
    return entries


def _colors(layer: Layer, scale: ScalarMappable | None) -> Floats:
    """One colour, or one for each point."""
    points = layer.points
    if points.values is not None and scale is not None:
        return scale.to_rgba(np.asarray(points.values, dtype=float))[:, :3]
    if points.colors is not None:
        codes, distinct = pd.factorize(np.asarray(points.colors))
        return np.array([rgb(color) for color in distinct.tolist()]).reshape(-1, 3)[codes]
    return np.array([layer.color])


def _paint(ax: Axes, layer: Layer, colors: Floats, total: int) -> _Painted:
    points, xy, flat = layer.points, layer.xy, layer.is_flat
    stands_out = len(xy) <= max(total / 50, 60) and not points.stacked and points.regions is None
    settings = cloud_settings(1 if stands_out else total)
    settings["s"] *= points.size**2
    if points.masses is not None:
        settings["s"] = LARGEST_MASS_AREA * settings["s"] * np.asarray(points.masses, dtype=float)
        settings["s"] = np.maximum(settings["s"], 2.0 * points.stacked)
    shades = np.reshape(np.asarray(1.0 if points.shades is None else points.shades), (-1, 1))
    # An outline keeps the palest point visible.
    faces, edges = (1 - shades.clip(least, 1) * (1 - colors) for least in (0, 0.35))
    if points.stacked and not settings["rasterized"]:
        # Outlines over a pale fill show each of the groups that share a place.
        faces = np.column_stack([faces, np.full(len(faces), 0.3)])
        settings |= {"alpha": None, "linewidths": 1.0}
    if points.hollow or points.shades is not None:
        settings["linewidths"] = 1.0
    if not points.symbols:
        settings["s"] = 0.0 if points.arrows else 2.0  # a dot shows where a label belongs
    fills = "none" if points.hollow else faces
    add_markers(ax, xy, total, marker=layer.marker, facecolors=fills, edgecolors=edges, **settings)
    strokes = [np.empty((0, 2, 2))]
    if points.lines:
        path = xy[np.argsort(xy[:, 0], kind="stable")]
        ax.plot(*path.T, color=layer.color, linewidth=1, zorder=1, label=JOIN)
        strokes.append(np.stack([path[:-1], path[1:]], axis=1))
    if points.arrows:
        look: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 11, "zorder": 3.5}
        look |= {"shrinkA": 0, "shrinkB": 0, "linestyle": "--" if points.hollow else "-"}
        strokes.append(np.stack([xy * [0, flat], xy], axis=1))
        for (x, y), edge in zip(xy.tolist(), np.broadcast_to(edges, (len(xy), 3)), strict=True):
            ax.add_artist(FancyArrowPatch((0, y * flat), (x, y), color=edge, **look))
    if points.ellipses is not None and flat:
        half = points.ellipses["width"].to_numpy() / 2
        ax.errorbar(xy[:, 0], xy[:, 1], xerr=half, fmt="none", color=layer.color, capsize=3)
        reach = np.outer(half, [1, 0])
        strokes.append(np.stack([xy - reach, xy + reach], axis=1))
    opacity = 0.1 if points.regions is None else points.regions.opacity
    for shape in layer.shapes:
        shape.set(facecolor=(*layer.color, opacity), edgecolor=(*layer.color, 0.7))
        ax.add_artist(shape)
    radii = np.broadcast_to(np.sqrt(settings["s"]) / 2, len(xy))
    inks = 1 - shades.clip(0.7, 1) * (1 - 0.8 * colors)
    return _Painted(layer, np.broadcast_to(inks, (len(xy), 3)), radii, np.vstack(strokes))


def _add_labels(ax: Axes, drawn: Sequence[_Painted], together: bool, _: Translate) -> None:
    layers = [each.layer for each in drawn]
    counts = [len(layer.xy) for layer in layers]
    priorities = np.concatenate([layer.priorities for layer in layers])
    families = np.repeat([0 if together else layer.family for layer in layers], counts)
    supplementary = np.repeat([layer.points.hollow for layer in layers], counts)
    labels = {}
    for turn, (point, rank) in enumerate(choose_labels(priorities, families, supplementary)):
        i, row = locate(layers, point)
        labels[point] = _label(drawn[i], row, rank, turn)
    markers = np.vstack([layer.xy for layer in layers])
    strokes = np.vstack([each.strokes for each in drawn])
    asked = markers[~np.isnan(priorities)]
    LabelPlacer(ax, [labels[point] for point in sorted(labels)], asked, markers, strokes, _)


def _label(drawn: _Painted, row: int, family: int, turn: int) -> PointLabel:
    points, counts = drawn.layer.points, drawn.layer.counts
    name = points.coordinates.index[row]
    text = text_of((points.texts or {}).get(name, name))
    if counts is not None and counts[row] > 1:
        text += f" (+{counts[row] - 1})"
    ink = tuple(drawn.colors[row]) if points.label_color is None else rgb(points.label_color)
    arrow = points.arrows and not drawn.layer.is_flat
    looks = points.hollow, arrow, drawn.layer.is_centre
    return PointLabel(text, drawn.layer.xy[row], ink, drawn.radii[row], turn, family, *looks)
