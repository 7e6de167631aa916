"""Where each label goes: geometry alone, in typographic points.

Each label has a ring of places beside its point, and wider rings at the end of a line. The labels
take the cheapest free place in order of importance, and may move a neighbour to get a better one.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from furtado_py._core.types import Floats, Indices, Mask

BESIDE = 6.5
_LINE_LENGTHS = (13.0, 20.0, 28.0, 37.0, 47.0)
_ANGLES = np.radians(np.arange(0, 360, 15))
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (7, 1))
# Where the box lies from the end of its line, in half widths and half heights.
_SIDES = np.clip(2.001 * _DIRECTIONS, -1, 1)
_CLEARANCE = np.array([2.0, 0.5])  # round each box, so that two labels do not read as one
_SAME_SPOT = 3.0
_LINE_COST = 10.0
_TRIALS = 8
_NOWHERE = -1


@dataclass(frozen=True)
class LabelScene:
    """The points to label, most important first, and what else is in the frame."""

    frame: Floats
    """Its width and height."""
    points: Floats
    radii: Floats
    families: Indices
    """The set of each point. A label may cover the markers of a later set."""
    outward: Floats
    """The direction of a point's arrow, or zeros."""
    markers: Floats
    """Every point drawn, labelled or not."""
    strokes: Floats
    """The two ends of each arrow or line."""


class Placement(NamedTuple):
    """A row for each label. Those that found no room are not ``placed``."""

    placed: Mask
    centres: Floats
    sides: Floats
    ends: Floats
    lined: Mask


def place(scene: LabelScene, sizes: Floats, reserved: Floats | None = None) -> Placement:
    """Place labels of these widths and heights, clear of a ``reserved`` box's two corners.

    Once a label finds no room, the rest of its set go without: so those left out matter least.
    """
    board = _Board(scene, sizes, reserved)
    closed: set[int] = set()
    hopeless = np.zeros(len(sizes), dtype=bool)
    for i, family in enumerate(scene.families):
        if family in closed or hopeless[i] or board.insert(i):
            continue
        hopeless |= np.hypot(*(scene.points - scene.points[i]).T) <= _SAME_SPOT
        if not board.hides(i):
            closed.add(family)
    for _pass in range(2):
        for i in np.flatnonzero(board.chosen != _NOWHERE).tolist():
            if board.costs[i, board.chosen[i]] > board.costs[i].min() + 1:
                board.move(i)
    own = np.arange(len(sizes)), board.chosen
    places = board.places[:, *own]
    ends = (places[4:6] + places[6:8]).T
    placed = board.chosen != _NOWHERE
    return Placement(placed, places[:2].T, _SIDES[board.chosen], ends, board.lined[own] & placed)


class _Board:
    """The places of every label, and which are taken.

    A place is eight numbers: the centre and half size of the box, and those of its line.
    """

    def __init__(self, scene: LabelScene, sizes: Floats, reserved: Floats | None) -> None:
        self.scene, count = scene, len(sizes)
        nearest = scene.radii + 2
        rings = [nearest, np.maximum(nearest, BESIDE)]
        rings += [np.maximum(nearest, length) for length in _LINE_LENGTHS]
        self.gaps = np.repeat(np.column_stack(rings), len(_ANGLES), axis=1)
        lines = self.gaps[..., None] * _DIRECTIONS
        at, half = scene.points[:, None], sizes[:, None] / 2
        parts = at + lines + _SIDES * half, half + _CLEARANCE, at + lines / 2, lines / 2
        self.places = np.concatenate(np.broadcast_arrays(*parts), axis=2).transpose(2, 0, 1).copy()
        reach = sizes + self.gaps[:, -1:] + 2 * _CLEARANCE
        apart = np.abs(at - scene.points)
        self.neighbours = [np.flatnonzero(row) for row in (apart < reach[:, None] + reach).all(2)]
        self.lined = np.tile(np.arange(len(_SIDES)) >= 2 * len(_ANGLES), (count, 1))
        self.costs = self._costs(sizes, reserved)
        self.chosen = np.full(count, _NOWHERE)
        self.blocks = np.zeros((count, *self.costs.shape), dtype=bool)
        self.blocked = np.zeros(self.costs.shape, dtype=np.intp)

    def insert(self, i: int) -> bool:
        """Find label i a place, if need be by turning out up to three others that find new ones."""
        if self.move(i):
            return True
        usable = np.flatnonzero(np.isfinite(self.costs[i]) & (self.blocked[i] <= 3))
        order = np.lexsort((self.costs[i, usable], self.blocked[i, usable]))
        before = self.chosen.copy()
        # In a pile most trials fail, and they are what takes the time.
        for place in usable[order[: _TRIALS // 4 if self.hides(i) else _TRIALS]]:
            evicted = np.flatnonzero(self.blocks[:, i, place]).tolist()
            for j in evicted:
                self._put(j, _NOWHERE)
            self._put(i, place)
            if all(self.move(j) for j in evicted):
                return True
            for j in np.flatnonzero(self.chosen != before).tolist():
                self._put(j, before[j])
        return False

    def move(self, i: int) -> bool:
        """Give label i the place of least total cost, moving at most one other."""
        free = np.where(self.blocked[i] == 0, self.costs[i], np.inf)
        least, moves = free.min(), [(i, int(free.argmin()))]
        tempting = (self.blocked[i] == 1) & (self.costs[i] < least - 1)
        for j in np.flatnonzero((self.blocks[:, i] & tempting).any(axis=1)).tolist():
            mine = np.flatnonzero(self.blocks[j, i] & tempting)
            theirs = np.flatnonzero(
                (self.blocked[j] == self.blocks[i, j]) & (self.costs[j] < np.inf)
            )
            totals = (
                self.costs[i, mine, None] + self.costs[j, theirs] - self.costs[j, self.chosen[j]]
            )
            totals[_clash(self.places[:, i, mine, None], self.places[:, j, theirs])] = np.inf
            if totals.min() < least:
                row, column = np.unravel_index(totals.argmin(), totals.shape)
                least, moves = totals.min(), [(i, int(mine[row])), (j, int(theirs[column]))]
        if least == np.inf:
            return False
        for label, place in moves:
            self._put(label, place)
        return True

    def hides(self, i: int) -> bool:
        """Whether point i lies under a labelled point or a label, and so cannot be told apart."""
        others = np.flatnonzero(self.chosen != _NOWHERE)
        point, boxes = self.scene.points[i], self.places[:4, others, self.chosen[others]]
        under_marker = np.hypot(*(self.scene.points[others] - point).T) <= _SAME_SPOT
        return bool((under_marker | (_distance(boxes, *point) == 0)).any())

    def _put(self, i: int, place: int) -> None:
        if place == self.chosen[i]:
            return
        self.blocked -= self.blocks[i]
        self.blocks[i], self.chosen[i] = False, place
        if place != _NOWHERE:
            near = self.neighbours[i]
            self.blocks[i, near] = _clash(self.places[:, i, place], self.places[:, near])
            self.blocks[i, i] = False
            self.blocked += self.blocks[i]

    def _costs(self, sizes: Floats, reserved: Floats | None) -> Floats:
        """What each place costs whatever the other labels do. A forbidden one costs infinity."""
        scene = self.scene
        boxes = self.places[:4].copy()
        boxes[2:] = sizes.T[..., None] / 2
        # Straight above, below or to a side reads best, and past the tip of an arrow.
        costs = 0.35 * self.gaps + np.abs(_DIRECTIONS.prod(axis=1)) - 0.2 * _DIRECTIONS.sum(axis=1)
        costs -= 2 * scene.outward @ _DIRECTIONS.T
        costs += 6 * np.sqrt(_markers_under(boxes, scene.markers, scene.frame))
        for i, near in enumerate(self.neighbours):
            others = near[near != i]
            x, y = scene.points[others].T[..., None]
            radii = scene.radii[others, None]
            distances = _distance(boxes[:, i], x, y)
            covers = (distances < radii + 0.3)[scene.families[others] <= scene.families[i]]
            costs[i, covers.any(axis=0)] = np.inf
            lead = distances.min(axis=0, initial=np.inf) - _distance(boxes[:, i], *scene.points[i])
            self.lined[i] |= lead < -0.01  # it would be read as another point's
            costs[i] += np.clip(4 - lead, 0, 4)
            costs[i] += 3 * _strikes(self.places[4:, i], (x, y, radii, radii)).sum(axis=0)
        for start, tip in scene.strokes:
            costs += 25 * _strikes((*(start + tip) / 2, *(tip - start) / 2), boxes)
        costs += _LINE_COST * self.lined
        frame = scene.frame[:, None, None]
        costs[((boxes[:2] - boxes[2:] < 1) | (boxes[:2] + boxes[2:] > frame - 1)).any(0)] = np.inf
        if reserved is not None:
            box = np.concatenate([reserved.mean(axis=0), np.ptp(reserved, axis=0) / 2])
            costs[_overlap(box, self.places) | _strikes(self.places[4:], box)] = np.inf
        return costs


type Four = Floats | tuple[Floats, ...]
"""A box or a line: the x and y of its centre, and half its extent along each. They broadcast."""


def _clash(a: Floats, b: Floats) -> Mask:
    return _overlap(a, b) | _strikes(a[4:], b[:4]) | _strikes(b[4:], a[:4]) | _cross(a[4:], b[4:])


def _overlap(a: Four, b: Four) -> Mask:
    return (abs(a[0] - b[0]) < a[2] + b[2]) & (abs(a[1] - b[1]) < a[3] + b[3])


def _strikes(line: Four, box: Four) -> Mask:
    """Whether a line meets a box: neither an axis nor the line's normal separates them."""
    x, y, across, up = line[0] - box[0], line[1] - box[1], abs(line[2]), abs(line[3])
    on_normal = abs(x * line[3] - y * line[2]) < box[2] * up + box[3] * across
    return (abs(x) < box[2] + across) & (abs(y) < box[3] + up) & on_normal


def _cross(a: Four, b: Four) -> Mask:
    """Whether two lines cross. Those that only start from one point do not."""
    x, y = a[0] - b[0], a[1] - b[1]
    area = 0.99 * abs(a[2] * b[3] - a[3] * b[2])
    return (abs(x * a[3] - y * a[2]) < area) & (abs(x * b[3] - y * b[2]) < area)


def _distance(box: Four, x: Floats, y: Floats) -> Floats:
    across, up = abs(box[0] - x) - box[2], abs(box[1] - y) - box[3]
    return np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(up, 0) ** 2)


def _markers_under(boxes: Floats, markers: Floats, frame: Floats) -> Floats:
    """How many markers each box covers, from running sums over a grid: linear in their number."""
    cells = np.ceil(frame).astype(int) + 1
    inside = markers[((markers >= 0) & (markers <= frame)).all(axis=1)].astype(int)
    counts = np.bincount(inside[:, 0] * cells[1] + inside[:, 1], minlength=cells.prod())
    sums = counts.reshape(cells).cumsum(axis=0).cumsum(axis=1)
    limit = cells[:, None, None] - 1
    left, bottom = np.clip(boxes[:2] - boxes[2:] - 1, 0, limit).astype(int)
    right, top = np.clip(boxes[:2] + boxes[2:], 0, limit).astype(int)
    return sums[right, top] - sums[left, top] - sums[right, bottom] + sums[left, bottom]
