"""The verdict on one field."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from furtado_py.crosscheck.agreement import digits, relative_error
from furtado_py.crosscheck.comparison.axes import NULL, Alignment
from furtado_py.crosscheck.comparison.fields import (
    are_counts,
    label_key,
)
from furtado_py.crosscheck.comparison.pairing import Pair
from furtado_py.crosscheck.comparison.scalings import known_scalings
from furtado_py.crosscheck.layouts import Layout, matches
from furtado_py.crosscheck.result import (
    DIFFERENT,
    IDENTICAL,
    SCALING,
    SIGN,
    SUBSPACE,
    Finding,
)
from furtado_py.crosscheck.wording import Phrase as _
from furtado_py.crosscheck.wording import named_axes

ROUNDING = 1e-13
"""A quantity without units is zero below this."""
MORE_AXES = _("R has {theirs} axes and we {ours}, on which the two agree")
UNTURNED = 1e-4
"""A smaller rotation within a tie is taken for none, if the field then agrees."""
FAINT = _("only on {axes}, so faint that rounding decides")
FREE = _("not compared on {axes}: tied with axes that were not kept")

Notes = tuple[str, ...]
Reading = tuple[str, Notes, np.ndarray, np.ndarray]
"""A way to see a field: the verdict if it holds, the reasons, our values and theirs."""


@dataclass(frozen=True, eq=False)
class Judge:
    """What every field of one comparison is judged by."""

    layout: Layout
    alignment: Alignment
    spectrum: np.ndarray
    n: int | None
    tolerance: float
    ours_may_be_wider: bool

    def finding(self, name: str, pair: Pair) -> Finding:
        ours, theirs = pair.ours, pair.theirs
        by_axis = self.layout.by_axis(name)
        wider = by_axis and self.ours_may_be_wider and ours.shape[1] > theirs.shape[1]
        if ours.shape != theirs.shape and not (wider and len(ours) == len(theirs)):
            if shared := self._shared_axes(name, pair):
                return shared
            shapes = {"theirs": _shape(theirs), "ours": _shape(ours)}
            note = _("R's is {theirs} and ours {ours}").format(**shapes)
            return Finding(name, DIFFERENT, math.nan, (note,))
        if object in (ours.dtype, theirs.dtype):
            same = _same_text(ours, theirs, name.endswith("names"))
            return Finding(name, IDENTICAL if same else DIFFERENT, math.nan, pair.notes)
        best = math.inf
        for verdict, notes, mine, other in self._readings(name, ours, theirs):
            error = self._error(name, mine, other)
            if error <= self.tolerance:
                agreement = digits(error) if mine.size else math.nan
                return Finding(name, verdict, agreement, (*pair.notes, *notes))
            best = min(best, error)
        return Finding(name, DIFFERENT, digits(best), (*pair.notes, *self._hints(name, pair)))

    def _shared_axes(self, name: str, pair: Pair) -> Finding | None:
        """Where R has more axes than we do, say whether ours at least agree with its first."""
        axis = 1 if self.layout.by_axis(name) else 0
        ours, theirs = pair.ours.shape, pair.theirs.shape
        is_listed = axis or name in (self.layout.spectrum, "eig", "inertia.e")
        if not is_listed or ours[1 - axis] != theirs[1 - axis] or ours[axis] > theirs[axis]:
            return None
        first = self.finding(name, replace(pair, theirs=pair.theirs.take(range(ours[axis]), axis)))
        note = MORE_AXES if first.verdict != DIFFERENT else _("R has {theirs} axes and we {ours}")
        notes = (*first.notes, note.format(theirs=theirs[axis], ours=ours[axis]))
        return Finding(name, DIFFERENT, first.digits, notes)

    def _error(self, name: str, ours: np.ndarray, theirs: np.ndarray) -> float:
        if name == "svd$vs":  # R takes the root of an eigenvalue that is rounding
            theirs = np.where((ours == 0) & (theirs <= NULL * theirs.max(initial=1.0)), 0, theirs)
        error = relative_error(theirs, ours)
        if error <= self.tolerance or matches(name, ("?coef",)):
            return error
        return 0.0 if (np.abs([ours, theirs]) < ROUNDING).all() else error

    def _readings(self, name: str, ours: np.ndarray, theirs: np.ndarray) -> Iterator[Reading]:
        """The ways in which a field may be the same, the plainest first."""
        values = np.concatenate([self.spectrum, np.zeros(ours.shape[1])])[: ours.shape[1]]
        yield from self._turned(name, ours, theirs)
        for scaling, factor in known_scalings(name, self.n, values):
            for verdict, notes, mine, other in self._turned(name, ours * factor, theirs):
                yield (verdict if verdict == SUBSPACE else SCALING), (scaling, *notes), mine, other

    def _turned(self, name: str, ours: np.ndarray, theirs: np.ndarray) -> Iterator[Reading]:
        count, side = theirs.shape[1], self.layout.side(name)
        turn = self.alignment.turns[side or 0]
        is_aligned = self.layout.by_axis(name) and ours.shape[1] <= len(turn)
        if not is_aligned or count > turn.shape[1]:
            yield IDENTICAL, (), ours[:, :count], theirs
            return
        turn = turn[: ours.shape[1], :count]
        signs = _signs(turn.diagonal())
        flipped = [k for k in range(count) if signs[k] < 0]
        # A field that has a sign must follow its axes: to stay put while they turn is to differ.
        if side is None:
            yield IDENTICAL, (), ours[:, :count], theirs
        elif np.allclose(turn, np.eye(*turn.shape) * signs, rtol=0, atol=UNTURNED):
            yield (
                SIGN if flipped else IDENTICAL,
                self._flips(flipped),
                ours[:, :count] * signs,
                theirs,
            )
        groups = [group for group in self.alignment.groups if group.start < count]
        free = [k for group in self.alignment.free for k in group if k < count]
        tied = [k for group in groups for k in group if len(group) > 1 and k not in free]
        notes: Notes = (_("rotated within the tie of {axes}").format(axes=self._named(tied)),)
        notes = notes * bool(tied)
        if side is None:
            # Only the sum of squares over a tie is fixed, and only if the whole tie was kept.
            free += [k for group in groups if group.stop > count for k in group if k < count]
            whole = [group for group in groups if group.start not in free]
            mine, other = (_sums(values, whole) for values in (ours, theirs))
        else:
            notes = (*self._flips([k for k in flipped if k not in (*tied, *free)]), *notes)
            kept = [k for k in range(count) if k not in free]
            mine, other = _product(ours, turn)[:, kept], theirs[:, kept]
        if free:
            notes = (*notes, FREE.format(axes=self._named(sorted(set(free)))))
        if tied or free:
            yield SUBSPACE, notes, mine, other

    def _hints(self, name: str, pair: Pair) -> Notes:
        """Why a field is different, where the reason is a simple one."""
        side, count = self.layout.side(name), pair.theirs.shape[1]
        ours, theirs = pair.ours[:, :count], pair.theirs
        if side is not None and min(self.alignment.turns[side].shape) >= count:
            products = ours * theirs
            signs = _signs(np.nansum(products, axis=0))
            expected = _signs(self.alignment.turns[side].diagonal()[:count])
            astray = [k for k in range(count) if signs[k] != expected[k]]
            if astray and self._agree(ours * signs, theirs):
                return (_("{axes} flipped on one side only").format(axes=self._named(astray)),)
            ours = ours * expected
            faint = self._faint_axes(count)
            if faint and faint[0] and self._agree(ours[:, : faint[0]], theirs[:, : faint[0]]):
                return (FAINT.format(axes=self._named(faint)),)
        if self._agree(np.sort(ours, axis=0), np.sort(theirs, axis=0)):
            return (_("the same numbers, in other rows"),)
        return ()

    def _agree(self, ours: np.ndarray, theirs: np.ndarray) -> bool:
        return relative_error(theirs, ours) <= self.tolerance

    def _faint_axes(self, count: int) -> list[int]:
        """Axes with so little inertia that rounding moves their coordinates past the tolerance."""
        shares = (self.spectrum[:count] / (self.spectrum.max(initial=0.0) or 1)) ** 2
        return np.flatnonzero(shares * self.tolerance < ROUNDING / 100).tolist()

    def _flips(self, axes: list[int]) -> Notes:
        return (_("{axes} flipped").format(axes=self._named(axes)),) if axes else ()

    def _named(self, axes: list[int]) -> str:
        return named_axes(axes, self.layout.analysis == "cca")


def _signs(values: np.ndarray) -> np.ndarray:
    return np.where(values < 0, -1.0, 1.0)


def _sums(values: np.ndarray, groups: list[range]) -> np.ndarray:
    return np.array([values[:, group.start : group.stop].sum(axis=1) for group in groups])


def _product(values: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """``values @ turn``, in which a missing value reaches only the columns that it feeds."""
    missing = ~np.isfinite(values)
    return np.where(missing @ (turn != 0), np.nan, np.where(missing, 0.0, values) @ turn)


def _same_text(ours: np.ndarray, theirs: np.ndarray, are_labels: bool) -> bool:
    if ours.tolist() == theirs.tolist():
        return True
    if are_labels and are_counts(ours.ravel().tolist()) and are_counts(theirs.ravel().tolist()):
        return True
    return list(map(label_key, ours.flat)) == list(map(label_key, theirs.flat))


def _shape(values: np.ndarray) -> str:
    return "×".join(map(str, values.shape))
