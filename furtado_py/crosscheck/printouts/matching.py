"""A printed table against our quantities, to the digits given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from furtado_py.crosscheck.printouts.placing import Places, TableLabels
from furtado_py.crosscheck.printouts.quantity import UNSIGNED, Quantity
from furtado_py.crosscheck.printouts.tables import PrintedTable
from furtado_py.crosscheck.wording import Remark

FLOOR = 1e-8
"""Numbers given to more digits than this need agree no further."""
HALF = 0.5 + 1e-6
ENOUGH_DIGITS = 4
"""Fewer digits than this match something by chance, unless a name or labels identify them."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A printed table, read as some rows and columns of one of our quantities."""

    table: PrintedTable
    quantity: Quantity
    rows: Places
    columns: Places
    scaling: Remark | None
    unflipped: np.ndarray
    flipped: tuple[int, ...] = ()
    """The axes, from 0, that are taken with the opposite of our sign."""

    def part_of(self, whole: np.ndarray) -> np.ndarray:
        return whole[self.rows.indices[:, None], self.columns.indices]

    @cached_property
    def axes(self) -> np.ndarray:
        axes = self.quantity.axes
        return np.full(self.unflipped.shape, UNSIGNED) if axes is None else self.part_of(axes)

    @cached_property
    def ours(self) -> np.ndarray:
        if not self.flipped:
            return self.unflipped
        return np.where(np.isin(self.axes, self.flipped), -self.unflipped, self.unflipped)

    @cached_property
    def misses(self) -> np.ndarray:
        """Each difference, in units of the last digit given. Rounding leaves at most 0.5."""
        return misses(self.table, self.ours)

    @property
    def agreeing(self) -> np.ndarray:
        return self.misses <= HALF

    @property
    def holds(self) -> bool:
        return bool(self.agreeing.all())

    @property
    def digits(self) -> float:
        """The significant digits of the entries that agree."""
        return float(self.table.digits[self.agreeing].sum())

    @property
    def is_labelled(self) -> bool:
        return self.rows.is_labelled or self.columns.is_labelled

    @property
    def is_relabelled(self) -> bool:
        return self.rows.is_relabelled or self.columns.is_relabelled

    @property
    def error(self) -> float:
        """The largest difference, as a fraction of the largest entry."""
        gaps = np.where(self.agreeing, 0.0, np.abs(self.ours - self.table.values))
        size = np.nan_to_num(np.abs(self.table.values)).max() or 1.0
        return float(np.nan_to_num(gaps, nan=size).max() / size)

    @property
    def is_turned(self) -> bool:
        return self.quantity.is_transposed and min(self.table.values.shape) > 1

    @property
    def complexity(self) -> tuple[int, int]:
        shapes = zip(self.unflipped.shape, self.quantity.field.values.shape, strict=True)
        parts = sum(given < whole for given, whole in shapes) + self.is_turned
        return 2 * bool(self.scaling) + bool(self.flipped), parts

    @property
    def is_picked(self) -> bool:
        """Whether it is one entry of a matrix, among which chance finds many."""
        return self.unflipped.size == 1 and min(self.quantity.field.values.shape) > 1

    def tells(self, is_named: bool) -> bool:
        """Whether the digits that agree are too many for chance."""
        if is_named or self.is_labelled:
            return self.digits >= 2 or bool((self.misses < FLOOR).all())
        return self.digits >= ENOUGH_DIGITS + self.is_picked + bool(self.scaling)

    def with_signs(self, flips: Mapping[int, bool]) -> Reading:
        return replace(self, flipped=tuple(axis for axis in self.signed if flips.get(axis)))

    @cached_property
    def signed(self) -> dict[int, bool]:
        """The axes whose sign the table shows, and whether it is the opposite of ours."""
        signs = np.nan_to_num(np.sign(self.unflipped) * np.sign(self.table.values))
        shown = np.unique(self.axes[(self.axes != UNSIGNED) & (signs != 0)]).tolist()
        return {axis: bool(signs[self.axes == axis].sum() < 0) for axis in shown}


def misses(table: PrintedTable, ours: np.ndarray, slack: float = 0.0) -> np.ndarray:
    given = table.values
    size = np.nan_to_num(np.abs(given)).max()
    # An entry that is zero but for rounding is measured against its neighbours.
    floor = FLOOR * np.nan_to_num(np.abs(ours)) + 1e-15 * size * (ours == 0) + slack
    gaps = np.abs(ours - given) / np.maximum(table.units, 2 * floor)
    gaps[(np.isnan(given) & np.isnan(ours)) | (table.is_bound & (ours < given))] = 0.0
    return np.nan_to_num(gaps, nan=np.inf)


def readings(
    table: PrintedTable,
    quantities: Sequence[Quantity],
    vocabulary: set[str],
    as_it_is: bool = False,
) -> Iterator[Reading]:
    """Each way to read the table as a quantity. Unless ``as_it_is``, transposed or rescaled too."""
    labels = TableLabels(table, vocabulary)
    may_turn = (table.values.size > 1 or table.header or table.stubs) and not as_it_is
    for whole in quantities:
        is_turned_too = may_turn and not whole.is_printout
        for quantity in (whole, whole.transposed) if is_turned_too else (whole,):
            columns = list(labels.columns(quantity))
            if not columns or not (rows := list(labels.rows(quantity))):
                continue
            yield _closest(table, quantity, rows, columns, None, 1.0)
            for scaling, factor in () if as_it_is else quantity.scalings:
                if table.values.size > 1 or np.size(factor) == 1:
                    yield _closest(table, quantity, rows, columns, scaling, factor)


def _closest(
    table: PrintedTable,
    quantity: Quantity,
    rows: list[Places],
    columns: list[Places],
    scaling: Remark | None,
    factor: float | np.ndarray,
) -> Reading:
    """The reading, among these rows and columns, whose entries best match in absolute value."""
    values = quantity.field.values * factor
    row_sets, column_sets = (np.array([p.indices for p in side]) for side in (rows, columns))
    parts = values[row_sets[:, None, :, None], column_sets[None, :, None, :]]
    gaps = np.nan_to_num(np.abs(np.abs(parts) - np.abs(table.values)), nan=np.inf)
    distances = np.log1p(np.minimum(gaps / table.units, 1e30)).sum(axis=(2, 3))
    if table.values.size == 1:
        distances[is_one_digit_off(gaps, table)[..., 0, 0]] = 1.0
    i, j = np.unravel_index(distances.argmin(), distances.shape)
    reading = Reading(table, quantity, rows[i], columns[j], scaling, parts[i, j])
    return reading.with_signs(reading.signed) if quantity.axes is not None else reading


def is_one_digit_off(gaps: np.ndarray, table: PrintedTable) -> np.ndarray:
    """Where a number of six digits or more differs from ours in one place alone."""
    steps = np.round(np.minimum(gaps / table.units, 1e15))
    leading = steps / 10 ** np.floor(np.log10(np.maximum(steps, 1)))
    return (table.digits >= 6) & (steps > 0) & (steps < 10**table.digits) & (leading % 1 == 0)
