"""A result, ours or R's, as flat fields with labels, and the matching of two fields by label."""

import dataclasses
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from furtado_py.crosscheck.layouts import Layout, matches
from furtado_py.errors import InputError

Labels = tuple[str, ...]
_INPUT_COPIES = ("call$X", "call$Xtot", "names")


@dataclass(frozen=True, eq=False)
class Field:
    """Numbers or text as a matrix; a vector is one column."""

    values: np.ndarray
    labels: tuple[Labels | None, Labels | None] = (None, None)
    is_vector: bool = False

    @property
    def is_text(self) -> bool:
        return self.values.dtype == object

    @property
    def is_blank(self) -> bool:
        """R writes NULL, NA or an empty vector for what does not apply."""
        return bool(pd.isna(self.values).all())

    def take(self, indices: Sequence[int], axis: int) -> "Field":
        labels = list(self.labels)
        if (names := labels[axis]) is not None:
            labels[axis] = tuple(names[i] for i in indices)
        return replace(self, values=self.values.take(indices, axis), labels=(labels[0], labels[1]))


Fields = dict[str, Field]


def flatten(result: Any) -> Fields:
    """Every vector and matrix in a result, by R's path to it."""
    if type(result).__module__.startswith("rpy2."):
        from furtado_py.crosscheck.bridge import from_r

        result = from_r(result)
    return dict(_walk(result, ""))


def _walk(value: Any, path: str) -> Iterator[tuple[str, Field]]:
    if path in _INPUT_COPIES:
        return
    if dataclasses.is_dataclass(value):
        shown = (item.name for item in dataclasses.fields(value) if item.name[0] != "_")
        value = {name: getattr(value, name) for name in shown}
    if isinstance(value, Mapping):
        for key, item in value.items():
            name = str(key).rstrip("_").replace("_", ".")
            yield from _walk(item, f"{path}${name}" if path else name)
    elif path:
        yield path, as_field(value, path)


def as_field(value: Any, name: str) -> Field:
    """One value as a field."""
    axes = [_labels(axis) for axis in getattr(value, "axes", ())]
    if name == "JCA.iter" and isinstance(value, list):  # a list of NAs, for the other methods
        value = np.concatenate([np.ravel(item) for item in value])
    try:
        values = np.atleast_1d(np.asarray(value))
    except ValueError as error:
        raise InputError(f"The field {name} is neither a vector nor a matrix.") from error
    if values.dtype.kind in "OUT":
        values = values.astype(object)
        if not any(isinstance(item, str) for item in values.flat):
            values = np.where(pd.isna(values), np.nan, values).astype(float)
    else:
        values = values.astype(float)
    matrix = values.reshape(len(values), int(np.prod(values.shape[1:])))
    rows, columns = [*axes, None, None][:2]
    return Field(matrix, (rows, columns), is_vector=values.ndim == 1)


def _labels(index: pd.Index) -> Labels | None:
    return None if isinstance(index, pd.RangeIndex) else tuple(map(str, index.tolist()))


def labelled(fields: Fields, layout: Layout) -> Fields:
    """The fields to compare, each with the labels that R keeps for it elsewhere."""
    result = {}
    for name, field in fields.items():
        if name.partition("$")[0] == "call":
            continue
        labels = list(field.labels)
        for axis, sources in enumerate((layout.row_labels, layout.column_labels)):
            source = next((sources[key] for key in sources if matches(name, (key,))), None)
            if source in fields and labels[axis] is None:
                options = _label_sets(fields, source, layout)
                labels[axis] = next(
                    (o for o in options if len(o) == field.values.shape[axis]), None
                )
        result[name] = replace(field, labels=(labels[0], labels[1]))
    return result


def _label_sets(fields: Fields, source: str, layout: Layout) -> Iterator[Labels]:
    """All of a source's labels, then those of the active points alone."""
    labels = labels_of(fields[source])
    yield labels
    for name, target in layout.positions.items():
        if target == source and name.endswith("sup") and name in fields:
            supplementary = set(fields[name].values.flat)
            yield tuple(label for k, label in enumerate(labels, 1) if k not in supplementary)


def labels_of(field: Field) -> Labels:
    """The labels that a field holds as its values, or else as the names of its rows."""
    if field.is_text:
        return tuple(":".join(map(str, row)) for row in field.values.tolist())
    return field.labels[0] or ()


def label_key(label: Any) -> str:
    """A label without what R's ``read.csv`` changes in it: ``Ca total`` is ``Ca.total``."""
    text = re.sub(r"[\W_]", ".", unicodedata.normalize("NFC", str(label)))
    return re.sub(r"^X(?=[\d.])", "", text)


def find_labels(wanted: Sequence[Any], among: Sequence[Any]) -> list[int | None]:
    """Where each wanted label stands among the others. One that is absent or repeated has None."""
    found: list[int | None] = [None] * len(wanted)
    for key in (str, label_key):
        places: dict[str, int | None] = {}
        for k, text in enumerate(map(key, among)):
            places[text] = None if text in places else k
        found = [
            places.get(key(label)) if place is None else place
            for label, place in zip(wanted, found, strict=True)
        ]
        if None not in found:
            break
    uses = Counter(found)
    return [place if uses[place] == 1 else None for place in found]


def matching_order(ours: Labels | None, theirs: Labels | None) -> tuple[list[int] | None, bool]:
    """The order that puts their labels under ours, and whether every label found its like.

    The order is None where positions serve. Labels that find no partner keep their own order.
    """
    if ours is None or theirs is None or ours == theirs or len(ours) != len(theirs):
        return None, True
    if list(map(label_key, ours)) == list(map(label_key, theirs)):
        return None, True
    found = find_labels(ours, theirs)
    if None in found and (are_counts(ours) or are_counts(theirs)):
        return None, True
    spare = iter(sorted(set(range(len(theirs))) - set(found)))
    order = [next(spare) if place is None else place for place in found]
    return (None if order == sorted(order) else order), None not in found


def are_counts(labels: Sequence[Any]) -> bool:
    """Whether labels are mere row numbers, or R's V1, V2 for columns without names."""
    return all(re.fullmatch(r"V?\d+", str(label)) for label in labels)
