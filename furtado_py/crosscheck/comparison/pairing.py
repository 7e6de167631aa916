"""One field of both results, laid row under row in common units."""

from dataclasses import dataclass

import numpy as np

from furtado_py.crosscheck.comparison.fields import (
    Field,
    Fields,
    find_labels,
    label_key,
    labels_of,
    matching_order,
)
from furtado_py.crosscheck.layouts import Layout
from furtado_py.crosscheck.wording import Phrase as _

REORDERED = _("in another order, matched by label")
RELABELLED = _("other labels, matched by position")


@dataclass(frozen=True, eq=False)
class Pair:
    """One field of both results, row under row."""

    ours: np.ndarray
    theirs: np.ndarray
    notes: tuple[str, ...]


def pair_fields(name: str, ours: Fields, theirs: Fields, layout: Layout, in_common: bool) -> Pair:
    """Their rows and columns in our order. ``in_common`` drops those that we do not hold."""
    mine, other = (_shaped(name, fields, layout) for fields in (ours, theirs))
    if mine.values.shape == other.values.shape[::-1] and (mine.is_vector or other.is_vector):
        other = Field(other.values.reshape(mine.values.shape))
    if in_common:
        mine, other = _overlap(mine, other, name, layout)
    notes: list[str] = []
    for axis in (0,) if layout.by_axis(name) else (0, 1):
        order, all_found = matching_order(mine.labels[axis], other.labels[axis])
        if order is not None:
            other = other.take(order, axis)
        notes += [REORDERED] * (order is not None) + [RELABELLED] * (not all_found)
    left, right = mine.values, other.values
    if len(left) == len(right) and not (mine.is_text or other.is_text):
        units = _units(name, other, theirs)
        left, right = left / units, right / units
    return Pair(left, right, tuple(dict.fromkeys(notes)))


def _shaped(name: str, fields: Fields, layout: Layout) -> Field:
    """Undo R's dropping of a single row, and turn positions into the labels they point at."""
    field = fields[name]
    if layout.by_axis(name) and field.is_vector:
        lead = fields.get(layout.sides[0][0])
        if lead and len(field.values) == lead.values.shape[1] > 1:
            return Field(field.values.T)
    if name == "factors" and field.is_text:  # its rows are labelled by nothing but themselves
        return Field(field.values, (labels_of(field), None))
    if layout.positions.get(name) in fields and not (field.is_blank or field.is_text):
        labels = dict(enumerate(labels_of(fields[layout.positions[name]]), 1))
        picked = sorted(label_key(labels.get(k, f"{k:g}")) for k in field.values.ravel().tolist())
        return Field(np.array(picked, dtype=object)[:, None])
    return field


def _overlap(mine: Field, other: Field, name: str, layout: Layout) -> tuple[Field, Field]:
    """Their rows that we have too, and no more axes than we kept."""
    if mine.labels[0] and other.labels[0] and len(mine.values) < len(other.values):
        found = find_labels(mine.labels[0], other.labels[0])
        if None not in found:
            other = other.take(sorted(place for place in found if place is not None), 0)
    if name == layout.spectrum:
        common = range(min(len(mine.values), len(other.values)))
        return mine.take(common, 0), other.take(common, 0)
    if layout.by_axis(name) and other.values.shape[1] > mine.values.shape[1]:
        other = other.take(range(mine.values.shape[1]), 1)
    return mine, other


def _units(name: str, field: Field, fields: Fields) -> float | np.ndarray:
    """Each variable's own scale, so that one in large units does not hide an error in another."""
    if name in ("xcoef", "ycoef") and len(field.values) == field.values.shape[1]:
        sizes = _row_sizes(field)
    elif name in ("xcenter", "ycenter") and not fields[f"{name[0]}coef"].is_text:
        # The mean of a centred variable is rounding, so it is measured against the spread.
        largest = _row_sizes(fields[f"{name[0]}coef"])
        spreads = 1 / np.where(largest > 0, largest, np.inf)
        spreads = spreads if len(spreads) == len(field.values) else spreads.max(initial=0.0)
        sizes = np.maximum(abs(field.values), spreads)
    else:
        return 1.0
    is_usable = np.isfinite(sizes) & (sizes > 0)
    return np.where(is_usable, sizes, 1.0)


def _row_sizes(field: Field) -> np.ndarray:
    return abs(field.values).max(axis=1, keepdims=True, initial=0.0)
