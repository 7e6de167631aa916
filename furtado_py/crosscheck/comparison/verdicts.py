"""The verdict on one field."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from furtado_py.crosscheck.agreement import digits, relative_error
from furtado_py.crosscheck.comparison import cells
from furtado_py.crosscheck.comparison.axes import NULL, Alignment
from furtado_py.crosscheck.comparison.pairing import FieldPair
from furtado_py.crosscheck.comparison.scalings import known_scalings
from furtado_py.crosscheck.result import DIFFERENT, IDENTICAL, SCALING, SIGN, SUBSPACE, Finding
from furtado_py.crosscheck.wording import Remark, named_axes, remark
from furtado_py.r.twins.row import Axes

ROUNDING = 1e-13
"""A quantity without units is zero below this."""
UNTURNED = 1e-4
"""A smaller rotation within a tie is taken for none, if the field then agrees."""

type Remarks = tuple[Remark, ...]
type Explanation = tuple[str, Remarks, np.ndarray, np.ndarray]
"""A verdict and its remarks, and the values, ours and theirs, that must agree for it."""


@dataclass(frozen=True, eq=False)
class Judge:
    """What every field of one comparison is judged by."""

    axes: Axes
    alignment: Alignment
    spectrum: np.ndarray
    n: int | None
    tolerance: float
    zero: float
    """Numbers below this on both sides are rounding."""
    analysis: str | None
    ours_may_be_wider: bool

    def finding(self, name: str, pair: FieldPair) -> Finding:
        ours, theirs = pair.ours, pair.theirs
        may_be_wider = self.ours_may_be_wider and self.axes.has_columns(name) and not pair.has_text
        is_wider = len(ours) == len(theirs) and ours.shape[1] > theirs.shape[1] > 0
        if ours.shape != theirs.shape and not (may_be_wider and is_wider):
            shapes = ["×".join(map(str, side.shape)) for side in (ours, theirs)]
            said = remark("shape", ours=shapes[0], theirs=shapes[1])
            return Finding(name, DIFFERENT, math.nan, (said,))
        if pair.has_text:
            return self._with_text(name, pair)
        best = math.inf
        for verdict, remarks, mine, other in self._readings(name, ours, theirs):
            error = self._error(name, mine, other, pair.columns)
            if error <= self.tolerance:
                agreement = digits(error) if mine.size else math.nan
                return Finding(name, verdict, agreement, (*pair.remarks, *remarks))
            best = min(best, error)
        return Finding(name, DIFFERENT, digits(best), (*pair.remarks, *self._hints(name, pair)))

    def _with_text(self, name: str, pair: FieldPair) -> Finding:
        may_respell = self.analysis is not None
        is_same, numeric, ours, theirs = cells.split_text(pair.ours, pair.theirs, may_respell)
        if may_respell and name.endswith("names") and numeric:  # rows numbered from 0 or from 1
            numeric = []
        if not (is_same and numeric):
            return Finding(name, IDENTICAL if is_same else DIFFERENT, math.nan, pair.remarks)
        columns = pair.columns and tuple(pair.columns[j] for j in numeric)
        return self.finding(name, replace(pair, ours=ours, theirs=theirs, columns=columns))

    def _error(
        self, name: str, ours: np.ndarray, theirs: np.ndarray, columns: tuple[str, ...] | None
    ) -> float:
        if name == self.axes.spectrum and self.analysis in ("ca", "mca"):
            # R takes the root of an eigenvalue that is rounding.
            theirs = np.where((ours == 0) & (np.abs(theirs) <= NULL), 0, theirs)
        if name in self.axes.coefficients:
            return relative_error(theirs, ours)
        if self.axes.has_columns(name):
            return cells.error_above(ours, theirs, self.zero)
        return cells.error_by_column(name, ours, theirs, columns, self.zero)

    def _readings(self, name: str, ours: np.ndarray, theirs: np.ndarray) -> Iterator[Explanation]:
        """The ways in which a field may be the same, the plainest first."""
        yield from self._turned(name, ours, theirs)
        scalings = known_scalings(name, self.axes, self.n, self.spectrum, ours.shape[1])
        for scaling, factor in scalings:
            for verdict, remarks, mine, other in self._turned(name, ours * factor, theirs):
                verdict = verdict if verdict == SUBSPACE else SCALING
                yield verdict, (scaling, *remarks), mine, other

    def _turned(self, name: str, ours: np.ndarray, theirs: np.ndarray) -> Iterator[Explanation]:
        """Our values with their axes flipped as R's are, and then rotated within each tie."""
        count, side = theirs.shape[1], self.axes.side(name)
        turn = self.alignment.turns[side or 0] if self.axes.has_columns(name) else None
        if turn is None or ours.shape[1] > len(turn) or count > turn.shape[1]:
            yield IDENTICAL, (), ours[:, :count], theirs
            return
        turn = turn[: ours.shape[1], :count]
        signs = _signs(turn.diagonal())
        flipped = [k for k in range(count) if signs[k] < 0]
        groups = [group for group in self.alignment.groups if group.start < count]
        free = [k for group in self.alignment.free for k in group if k < count]
        tied = [k for group in groups for k in group if len(group) > 1 and k not in free]
        flips = self._on("flipped", [k for k in flipped if k not in (*tied, *free)])
        # A field that has a sign must flip and rotate with its axes, or it is different.
        if side is None:
            yield IDENTICAL, (), ours[:, :count], theirs
        elif np.allclose(turn, np.eye(*turn.shape) * signs, rtol=0, atol=UNTURNED):
            unsigned = self._on("flipped freely", [k for k in flipped if k in (*tied, *free)])
            verdict = SIGN if flipped else IDENTICAL
            yield verdict, (*flips, *unsigned), ours[:, :count] * signs, theirs
        if not (tied or free):
            return
        if side is None:
            # Only the sum of squares over a tie is fixed, and only if the whole tie was kept.
            free += [k for group in groups if group.stop > count for k in group if k < count]
            whole = [group for group in groups if group.start not in free]
            flips, mine, other = (), _sums(ours, whole), _sums(theirs, whole)
        else:
            kept = [k for k in range(count) if k not in free]
            mine, other = _product(ours, turn)[:, kept], theirs[:, kept]
        remarks = (*flips, *self._on("rotated", tied), *self._on("free", sorted(set(free))))
        yield SUBSPACE, remarks, mine, other

    def _hints(self, name: str, pair: FieldPair) -> Remarks:
        """Why a field is different, where the reason is a simple one."""
        side, count = self.axes.side(name), pair.theirs.shape[1]
        ours, theirs = pair.ours[:, :count], pair.theirs
        if side is not None and min(self.alignment.turns[side].shape) >= count:
            signs = _signs(np.nansum(np.sign(ours) * theirs, axis=0))
            expected = _signs(self.alignment.turns[side].diagonal()[:count])
            astray = [k for k in range(count) if signs[k] != expected[k]]
            if astray and self._agree(ours * signs, theirs):
                return self._on("flipped on one side", astray)
            ours = ours * expected
            faint = self._faint_axes(count)
            if faint and faint[0] and self._agree(ours[:, : faint[0]], theirs[:, : faint[0]]):
                return self._on("faint", faint)
        if ours.size and (factor := cells.other_sign_or_scale(ours, theirs, self.tolerance)):
            return (factor,)
        if self._agree(ours.T, theirs):
            return (remark("transposed"),)
        if self._agree(np.sort(ours, axis=0), np.sort(theirs, axis=0)):
            return (remark("other rows"),)
        return ()

    def _agree(self, ours: np.ndarray, theirs: np.ndarray) -> bool:
        return relative_error(theirs, ours) <= self.tolerance

    def _faint_axes(self, count: int) -> list[int]:
        """Axes with so little inertia that rounding moves their coordinates past the tolerance."""
        shares = (self.spectrum[:count] / (np.abs(self.spectrum).max(initial=0.0) or 1)) ** 2
        return np.flatnonzero(shares * self.tolerance < ROUNDING / 100).tolist()

    def _on(self, kind: str, axes: list[int]) -> Remarks:
        return (remark(kind, axes=named_axes(axes, self.analysis == "cca")),) if axes else ()


def _signs(values: np.ndarray) -> np.ndarray:
    return np.where(values < 0, -1.0, 1.0)


def _sums(values: np.ndarray, groups: list[range]) -> np.ndarray:
    return np.array([values[:, group.start : group.stop].sum(axis=1) for group in groups])


def _product(values: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """``values @ turn``, in which a missing value reaches only the columns that it feeds."""
    missing = ~np.isfinite(values)
    return np.where(missing @ (turn != 0), np.nan, np.where(missing, 0.0, values) @ turn)
