"""A result, ours or R's, as flat fields with labels."""

import dataclasses
import numbers
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from furtado_py.crosscheck.comparison.labels import Texts, label_text
from furtado_py.errors import InputError
from furtado_py.r._results import RList
from furtado_py.r.twins.row import LabelSource, matches
lazy from furtado_py.crosscheck.bridge import from_r

_COPIES_OF_THE_INPUT = ("call$X", "call$Xtot")


@dataclass(frozen=True, eq=False)
class Field:
    """Numbers or text as a matrix; a vector is one column."""

    values: np.ndarray
    labels: tuple[Texts | None, Texts | None] = (None, None)
    is_vector: bool = False
    noise: np.ndarray | None = None
    """The cells that a fault of R fills with rounding noise."""
    tolerance: float = 0.0
    """The error that a fault of R leaves in it."""

    @property
    def has_text(self) -> bool:
        return self.values.dtype == object

    @property
    def is_blank(self) -> bool:
        """R writes NULL, NA or an empty vector for what does not apply."""
        return bool(pd.isna(self.values).all())

    @cached_property
    def as_labels(self) -> Texts:
        """Its text as labels or, if it holds numbers, the names of its rows."""
        if self.has_text:
            return tuple(":".join(map(str, row)) for row in self.values.tolist())
        return self.labels[0] or ()

    def take(self, indices: Sequence[int], axis: int) -> Field:
        labels = list(self.labels)
        if (names := labels[axis]) is not None:
            labels[axis] = tuple(names[i] for i in indices)
        noise = None if self.noise is None else self.noise.take(indices, axis)
        values = self.values.take(indices, axis)
        return replace(self, values=values, labels=(labels[0], labels[1]), noise=noise)

    def transposed(self) -> Field:
        noise = None if self.noise is None else self.noise.T
        return Field(self.values.T, self.labels[::-1], False, noise, self.tolerance)


type Fields = dict[str, Field]


def flatten(result: object) -> Fields:
    """Every vector and matrix in a result, by R's path to it. A bare value has the path ""."""
    if type(result).__module__.startswith("rpy2."):
        result = from_r(result)
    return dict(_walk(result, ""))


def numbers_in(fields: Fields, name: str) -> np.ndarray:
    """A field's numbers, or an empty matrix where it is absent or holds text."""
    field = fields.get(name)
    return np.empty((0, 0)) if field is None or field.has_text else field.values


def labels_in(fields: Fields, name: str) -> Texts:
    """The labels that a field holds, or none where it is absent or blank."""
    return fields[name].as_labels if name in fields and not fields[name].is_blank else ()


def count_scores(fields: Fields) -> int:
    """The number of individuals in a result of ``cc``, and 0 in any other."""
    return len(numbers_in(fields, "scores$xscores"))


def _walk(value: object, path: str) -> Iterator[tuple[str, Field]]:
    if path in _COPIES_OF_THE_INPUT:
        return
    if hasattr(value, "_plain"):  # a class of ours that stands for a vector or matrix of R
        value = value._plain()
    items = _items(value)
    if items is None:
        yield path, as_field(value, path)
        return
    for key, item in items.items():
        yield from _walk(item, r_path(path, key))


def r_path(path: str, key: object) -> str:
    """R's path to a part of the list at ``path``, from the name that either side gives it."""
    name = str(key).rstrip("_").replace("_", ".")
    return f"{path}${name}" if path else name


def _items(value: object) -> Mapping[str, object] | None:
    """The parts of what R would hold as a list."""
    if isinstance(value, RList):
        return value._items()
    if dataclasses.is_dataclass(value):
        public = (item.name for item in dataclasses.fields(value) if item.name[0] != "_")
        return {name: getattr(value, name) for name in public}
    if isinstance(value, Mapping):
        return {name: item for name, item in value.items() if not str(name).startswith("_")}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if isinstance(value, list | tuple) and not all(map(_is_cell_or_row, value)):
        return {str(k): item for k, item in enumerate(value, 1)}
    return None


def _is_cell_or_row(item: object) -> bool:
    if isinstance(item, list | tuple):
        return all(map(pd.api.types.is_scalar, item))
    return pd.api.types.is_scalar(item) or (isinstance(item, np.ndarray) and item.size == 1)


def as_field(value: object, name: str) -> Field:
    """One value as a field. What holds neither numbers nor text, such as a function, is blank."""
    if isinstance(value, pd.Series) and value.index.nlevels > 1:
        value = _as_matrix(value)
    axes = value.axes if isinstance(value, pd.DataFrame | pd.Series) else []
    rows, columns = [*map(_labels, axes), None, None][:2]
    try:
        values = np.atleast_1d(np.asarray(value))
    except ValueError as error:
        raise InputError(f"{name or 'The value'} is neither a vector nor a matrix.") from error
    matrix = values.reshape(len(values), int(np.prod(values.shape[1:])))
    if matrix.dtype.kind == "c":
        if matrix.imag.any():
            return Field(np.vstack([matrix.real, matrix.imag]), (None, columns))
        matrix = matrix.real
    return Field(_cells(matrix), (rows, columns), is_vector=values.ndim == 1)


def _cells(matrix: np.ndarray) -> np.ndarray:
    if matrix.dtype.kind in "biuf":
        return matrix.astype(float)
    cells = matrix.astype(object)
    is_value = [isinstance(cell, str | numbers.Real | np.bool_) for cell in cells.flat]
    cells[~np.array(is_value, dtype=bool).reshape(cells.shape)] = np.nan
    return cells if any(isinstance(cell, str) for cell in cells.flat) else cells.astype(float)


def _as_matrix(table: pd.Series) -> pd.DataFrame | pd.Series:
    """A table of several ways with a row for each level of its first, as R's array flattens."""
    levels = [table.index.unique(k) for k in range(table.index.nlevels)]
    cells = pd.MultiIndex.from_product(levels)
    if len(cells) != len(table) or not table.index.is_unique:
        return table
    values = table.reindex(cells).to_numpy().reshape(len(levels[0]), -1)
    return pd.DataFrame(values, levels[0], pd.MultiIndex.from_product(levels[1:]))


def _labels(index: pd.Index) -> Texts | None:
    if isinstance(index, pd.RangeIndex):
        return None
    if isinstance(index, pd.MultiIndex):
        return tuple(":".join(map(label_text, label)) for label in index)
    return tuple(map(label_text, index.tolist()))


def with_names(fields: Fields, names: LabelSource) -> Fields:
    """Each field with the labels that R keeps for it elsewhere."""
    result = {}
    for name, field in fields.items():
        labels = list(field.labels)
        for axis, sources in enumerate((names.rows, names.columns)):
            source = next((sources[key] for key in sources if matches(name, (key,))), None)
            if source in fields and labels[axis] is None:
                options = _label_sets(fields, source, names)
                size = field.values.shape[axis]
                labels[axis] = next((option for option in options if len(option) == size), None)
        result[name] = replace(field, labels=(labels[0], labels[1]))
    return result


def _label_sets(fields: Fields, source: str, names: LabelSource) -> Iterator[Texts]:
    """All of a source's labels, then those of the active points alone."""
    labels = fields[source].as_labels
    yield labels
    for name, target in names.positions.items():
        if target == source and name.endswith("sup") and name in fields:
            supplementary = set(fields[name].values.flat)
            yield tuple(label for k, label in enumerate(labels, 1) if k not in supplementary)
