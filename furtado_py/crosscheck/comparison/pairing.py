"""One field of both results, with its rows in the same order and in the same units."""

from dataclasses import dataclass

import numpy as np

from furtado_py.crosscheck.comparison.fields import Field, Fields
from furtado_py.crosscheck.comparison.labels import find_all, label_key, matching_order
from furtado_py.crosscheck.wording import Remark, remark
from furtado_py.r.twins.row import Axes, LabelSource


@dataclass(frozen=True, eq=False)
class FieldPair:
    """Our values and theirs, with the remarks on how they were matched."""

    ours: np.ndarray
    theirs: np.ndarray
    remarks: tuple[Remark, ...] = ()
    columns: tuple[str, ...] | None = None
    tolerance: float = 0.0

    @property
    def has_text(self) -> bool:
        return object in (self.ours.dtype, self.theirs.dtype)


def pair_fields(
    name: str, ours: Fields, theirs: Fields, axes: Axes, names: LabelSource, is_partial: bool
) -> FieldPair:
    """Their rows and columns in our order. A partial result of ours may hold fewer of either."""
    mine, other = (_shaped(name, fields, axes, names) for fields in (ours, theirs))
    if mine.values.shape != other.values.shape == mine.values.shape[::-1] and (
        mine.is_vector or other.is_vector
    ):
        other = other.transposed()
    remarks = []
    if is_partial and axes.has_columns(name) and other.values.shape[1] > mine.values.shape[1]:
        other = other.take(range(mine.values.shape[1]), 1)
        remarks.append(remark("first axes only", count=mine.values.shape[1]))
    if axes.has_rows(name) and (count := _common_axes(mine, other, theirs, axes, is_partial)):
        mine, other = mine.take(range(count), 0), other.take(range(count), 0)
        remarks.append(remark("first axes only", count=count))
    if is_partial and (rows := _rows_among(mine, other)):
        remarks.append(remark("some rows only", count=len(rows), total=len(other.values)))
        other = other.take(rows, 0)
    for axis in (0,) if axes.has_columns(name) else (0, 1):
        order, all_found = matching_order(mine.labels[axis], other.labels[axis])
        if order is not None:
            other = other.take(order, axis)
            remarks.append(remark("reordered"))
        if not all_found:
            remarks.append(remark("relabelled"))
    left, right = mine.values, other.values
    if mine.noise is not None and left.shape == right.shape:
        left, right = np.where(mine.noise, 0.0, left), np.where(mine.noise, 0.0, right)
    if len(left) == len(right) and not (mine.has_text or other.has_text):
        units = _units(name, mine, ours, axes)
        left, right = left / units, right / units
    return FieldPair(left, right, tuple(dict.fromkeys(remarks)), mine.labels[1], mine.tolerance)


def _shaped(name: str, fields: Fields, axes: Axes, names: LabelSource) -> Field:
    """Undo R's dropping of a single row, and turn positions into the labels they point at."""
    field = fields[name]
    if axes.has_columns(name) and field.is_vector:
        lead = fields.get(axes.sides[0][0])
        if lead and len(field.values) == lead.values.shape[1] > 1:
            return field.transposed()
    if name in names.positions.values() and field.has_text and field.values.shape[1] > 1:
        return Field(field.values, (field.as_labels, None))
    if names.positions.get(name) in fields and not (field.is_blank or field.has_text):
        labels = dict(enumerate(fields[names.positions[name]].as_labels, 1))
        picked = sorted(label_key(labels.get(k, f"{k:g}")) for k in field.values.ravel().tolist())
        return Field(np.array(picked, dtype=object)[:, None])
    return field


def _common_axes(mine: Field, other: Field, theirs: Fields, axes: Axes, is_partial: bool) -> int:
    """The number of axes to compare if one side may list fewer and does, and otherwise 0."""
    ours, listed = len(mine.values), len(other.values)
    if is_partial and ours < listed:
        return ours
    lead = theirs.get(axes.sides[0][0])
    stops_at_coordinates = axes.may_stop and lead is not None and listed == lead.values.shape[1]
    return listed if listed < ours and stops_at_coordinates else 0


def _rows_among(mine: Field, other: Field) -> list[int]:
    """The positions of our rows among theirs, if they have all of ours and more."""
    if not (mine.labels[0] and other.labels[0]) or len(mine.values) >= len(other.values):
        return []
    return sorted(find_all(mine.labels[0], other.labels[0]))


def _units(name: str, field: Field, fields: Fields, axes: Axes) -> float | np.ndarray:
    """Each variable's own scale, so that one in large units does not hide an error in another."""
    source = next((key for key, means in axes.coefficients.items() if means == name), None)
    if name in axes.coefficients and len(field.values) == field.values.shape[1]:
        sizes = _row_sizes(field)
    elif source in fields:
        # The mean of a centred variable is rounding, so it is measured against the spread.
        largest = _row_sizes(fields[source])
        spreads = 1 / np.where(largest > 0, largest, np.inf)
        has_each = len(spreads) == len(field.values)
        sizes = np.maximum(abs(field.values), spreads if has_each else spreads.max(initial=0.0))
    else:
        return 1.0
    return np.where(np.isfinite(sizes) & (sizes > 0), sizes, 1.0)


def _row_sizes(field: Field) -> np.ndarray:
    return abs(field.values).max(axis=1, keepdims=True, initial=0.0)
