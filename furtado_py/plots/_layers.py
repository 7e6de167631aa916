"""A set of points as the caller describes it, and its split into layers of one colour."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Ellipse, Patch
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike

from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, quoted
from furtado_py.plots._canvas import MAX_LEGEND_ENTRIES, RGB, rgb, style
from furtado_py.plots._choices import split
from furtado_py.plots._regions import Regions, outline

LARGEST_MASS_AREA = 11.0  # times that of an ordinary marker
_FOR_EACH_POINT = (
    "masses", "shades", "labels", "values", "weights", "colors", "groups", "ellipses", "notes",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Points:
    """One set of points for :func:`point_map`, and how to draw it.

    Attributes
    ----------
    coordinates : DataFrame
        A row for each point, and one column or two.
    name : object
        The set's entry in the legend; None for no entry.
    color, marker : matplotlib colour and marker
        By default those of the set's place in a colour-blind-safe cycle.
    label_color : matplotlib colour
        By default a darker ``color``.
    hollow : bool
        Open markers, dashed arrows and italic labels, as supplementary points have.
    masses, shades : array_like
        From 0 to 1: the marker's share of the largest area, and its colour from white to full.
    labels : bool or array_like
        Whether to label the points, or a priority for each (NaN for no label). By default the
        priority is the distance from 0. Where room runs out, the lowest go unlabelled.
    symbols, arrows, lines : bool
        Draw markers; arrows from the origin; a line through the points from left to right.
    stacked : bool
        Draw points that coincide as one translucent marker, its area proportional to their number.
    ellipses : DataFrame
        One for each point: columns ``x``, ``y``, ``width``, ``height`` and ``angle`` (degrees).
    groups : array_like
        A label for each point. Each group gets its own colour, marker and entry in the legend.
    palette : sequence of colours
        For the groups, in turn.
    regions : Regions
        An outline for each group, whose points count ``weights`` times each.
    colors : array_like
        A colour's name or hex code for each point.
    values : array_like
        A number for each point, shown as its colour on the map's colour bar.
    texts : mapping
        The label to write for a point, where that is not its name.
    notes : DataFrame
        More numbers, which a report shows for the point under the pointer.
    size : float
        Scales the markers' diameter.
    legend : bool
        Whether the set or its groups appear in the legend.
    personal : bool
        The points are individuals, whose names a report holds only if asked.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> fp.plots.Points(pd.DataFrame({1: [0.2, -0.1]}, index=["a", "b"]), "Rows").name
    'Rows'
    """

    coordinates: pd.DataFrame
    name: object = None
    color: ColorType | None = None
    marker: str | None = None
    hollow: bool = False
    masses: ArrayLike | None = None
    shades: ArrayLike | None = None
    labels: bool | ArrayLike = True
    symbols: bool = True
    arrows: bool = False
    lines: bool = False
    stacked: bool = False
    ellipses: pd.DataFrame | None = None
    label_color: ColorType | None = None
    groups: VectorLike | None = None
    palette: Sequence[ColorType] | None = None
    regions: Regions | None = None
    weights: ArrayLike | None = None
    colors: ArrayLike | None = None
    values: ArrayLike | None = None
    texts: Mapping[Hashable, str] | None = None
    notes: pd.DataFrame | None = None
    size: float = 1.0
    legend: bool = True
    personal: bool = False

    def __post_init__(self) -> None:
        count = len(self.coordinates)
        if self.groups is not None and np.shape(self.groups) != (count,):
            raise InputError(f"The groups must be one label for each of the {count:,} points.")
        for name in _FOR_EACH_POINT:
            if np.ndim(values := getattr(self, name)) and len(values) != count:
                raise InputError(f"{name} has {len(values):,} values for {count:,} points.")


@dataclass(frozen=True, eq=False)
class Layer:
    """Points of one colour and marker. The layers of a ``family`` come from one set."""

    points: Points
    color: RGB
    marker: str
    family: int
    line: int
    """Its row on a map of one axis."""
    outline: Patch | None = None
    counts: Indices | None = None
    """How many points each marker stands for."""
    is_centre: bool = False

    @property
    def is_flat(self) -> bool:
        return self.points.coordinates.shape[1] == 1

    @property
    def weights(self) -> Floats:
        given = self.points.weights
        return np.ones(len(self.xy)) if given is None else np.asarray(given, dtype=float)

    @cached_property
    def xy(self) -> Floats:
        xy = self.points.coordinates.to_numpy(dtype=float)
        if not self.is_flat:
            return xy
        # Intervals on one line would hide each other, so each lies a step above the last.
        stair = (xy[:, 0].argsort().argsort() - (len(xy) - 1) / 2) * 0.7 / len(xy)
        return np.column_stack([xy, stair * (self.points.ellipses is not None) - self.line])

    @cached_property
    def shapes(self) -> list[Patch]:
        """Each point's ellipse, and the outline of them all."""
        shapes: list[Patch] = [] if self.outline is None else [self.outline]
        if self.points.ellipses is not None and not self.is_flat:
            rows = self.points.ellipses[["x", "y", "width", "height", "angle"]].to_numpy(float)
            shapes += [Ellipse((x, y), width, height, angle=a) for x, y, width, height, a in rows]
        return shapes

    @property
    def reach(self) -> Floats:
        """Points that a frame must hold, to show the layer in full."""
        if self.is_flat and self.points.ellipses is not None:
            half = self.points.ellipses[["width"]].to_numpy(float) / 2
            return np.vstack([self.xy - half, self.xy + half])
        boxes = (own.get_path().get_extents(own.get_patch_transform()) for own in self.shapes)
        return np.vstack([self.xy, *(box.get_points() for box in boxes)])

    @cached_property
    def priorities(self) -> Floats:
        """Of each point's label; NaN for none."""
        labels = self.points.labels
        if np.ndim(labels):
            return np.asarray(labels, dtype=float)
        distances = np.linalg.norm(self.points.coordinates.to_numpy(dtype=float), axis=1)
        return distances if labels else np.full(len(distances), np.nan)


def take(points: Points, rows: Indices | Mask) -> Points:
    """The set with only these rows."""
    fields: dict[str, Any] = {}
    for name in ("coordinates", *_FOR_EACH_POINT):
        values = getattr(points, name)
        if isinstance(values, pd.DataFrame):
            fields[name] = values.iloc[rows]
        elif np.ndim(values):
            fields[name] = (
                pd.Series(values).iloc[rows] if name == "groups" else np.asarray(values)[rows]
            )
    return replace(points, **fields)


def layers_of(sets: Sequence[Points]) -> list[Layer]:
    """A layer for each group of each set, and then one for each group's centre."""
    _check(sets)
    layers: list[Layer] = []
    centres: list[Layer] = []
    groups_before = 0
    for family, points in enumerate(sets):
        if not len(points.coordinates):
            continue
        for part, color, marker in _parts(points, family, groups_before):
            groups_before += points.groups is not None
            layer = Layer(part, rgb(color), marker, family, len(layers))
            if part.regions is not None and not layer.is_flat:
                layer = replace(layer, outline=outline(part.regions, layer.xy, layer.weights))
            if part.regions is not None and part.regions.centres and layer.weights.any():
                mean = np.average(part.coordinates, axis=0, weights=layer.weights)
                centre = Points(
                    pd.DataFrame([mean], [part.name]), labels=part.regions.named, size=1.7
                )
                centres.append(
                    replace(layer, points=centre, family=len(sets), outline=None, is_centre=True)
                )
            layers.append(layer)
    return _stacked(layers) + centres


def locate(layers: Sequence[Layer], point: int) -> tuple[int, int]:
    """The layer and the row of a point that is numbered through all the layers."""
    starts = np.cumsum([0, *(len(layer.xy) for layer in layers)])
    i = int(starts.searchsorted(point, side="right")) - 1
    return i, int(point - starts[i])


def _check(sets: Sequence[Points]) -> None:
    frames = [points.coordinates for points in sets if len(points.coordinates)]
    if not frames:
        raise InputError("There are no points to draw.")
    widths = {frame.shape[1] for frame in frames}
    if widths not in ({1}, {2}):
        raise InputError(f"A map takes one coordinate or two; got {quoted(sorted(widths))}.")
    for frame in frames:
        if not (finite := np.isfinite(frame.to_numpy(dtype=float)).all(axis=1)).all():
            raise InputError(f"No coordinates for {quoted(frame.index[~finite])}.")


def _parts(points: Points, family: int, first: int) -> Iterator[tuple[Points, ColorType, str]]:
    if points.groups is None:
        usual = style(family)
        color = usual.color if points.color is None else points.color
        yield points, color, points.marker or usual.marker
        return
    groups = split(points.groups)
    listed = points.legend and len(groups) <= MAX_LEGEND_ENTRIES
    for number, (name, rows) in enumerate(groups):
        color, marker = style(first + number)
        if points.palette:
            color = points.palette[number % len(points.palette)]
        part = replace(take(replace(points, groups=None), rows), name=name, legend=listed)
        yield part, color, points.marker or marker


def _stacked(layers: list[Layer]) -> list[Layer]:
    """Replace the points that coincide by the first of them, whose mass is their number."""
    piles = {
        i: _piles(layer.points.coordinates.to_numpy(dtype=float))
        for i, layer in enumerate(layers)
        if layer.points.stacked and layer.points.masses is None
    }
    largest = max([LARGEST_MASS_AREA, *(float(counts.max()) for _first, counts in piles.values())])
    for i, (first, counts) in piles.items():
        points = replace(take(layers[i].points, first), masses=counts / largest)
        layers[i] = replace(layers[i], points=points, counts=counts)
    return layers


def _piles(xy: Floats) -> tuple[Indices, Indices]:
    grid = np.round(xy / (np.abs(xy).max() or 1.0), 9)
    pile = pd.factorize(grid @ np.array([1, 1j])[: xy.shape[1]], use_na_sentinel=False)[0]
    return np.unique(pile, return_index=True, return_counts=True)[1:]
