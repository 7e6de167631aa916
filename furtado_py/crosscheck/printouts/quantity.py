"""One of our quantities, as something that may have been printed."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from furtado_py.crosscheck.comparison.fields import Field, as_field
from furtado_py.crosscheck.comparison.scalings import Factor

UNSIGNED = -1


def printed_key(label: str) -> str:
    """A label without what printing changes in it: ``Dim. 1`` is ``Dim.1``, ``a (*)`` is ``a``."""
    text = unicodedata.normalize("NFC", label).replace("(*)", "")
    return re.sub(r"^X(?=\d)", "", re.sub(r"[\s._:\"'`()]|(?<=\w)-(?=\w)", "", text))


class Misprint(NamedTuple):
    """What R prints for a quantity by a known fault, to within the slack."""

    fault: str
    values: np.ndarray
    slack: float = 0.0


@dataclass(frozen=True, eq=False)
class Quantity:
    """A named matrix. A vector is one row."""

    name: str
    field: Field
    owner: str = ""
    """The analysis that it belongs to. An axis flips in all of its quantities, or in none."""
    axes: np.ndarray | None = None
    """For each entry, the axis with which it changes sign, or UNSIGNED."""
    has_axis_columns: bool = False
    scalings: tuple[Factor, ...] = ()
    called: str = ""
    """Its name in R: a field such as ``$row$coord``, a variable of the book, or a sentence."""
    is_printout: bool = False
    """Whether R prints it under labels of its own, which leave no doubt of what it is."""
    misprints: tuple[Misprint, ...] = ()
    is_transposed: bool = False

    @cached_property
    def keys(self) -> tuple[dict[str, list[int]], ...]:
        """Where each label stands, among the rows and among the columns."""
        return tuple(_places(labels or ()) for labels in self.field.labels)

    def across(self) -> Quantity:
        """The quantity as R prints it, where that has our rows as its columns."""
        axes = None if self.axes is None else self.axes.T
        return replace(self, field=self.field.transposed(), axes=axes, has_axis_columns=False)

    @cached_property
    def transposed(self) -> Quantity:
        return replace(
            self.across(),
            has_axis_columns=self.has_axis_columns,
            scalings=tuple((name, np.reshape(by, (-1, 1))) for name, by in self.scalings),
            misprints=(),
            is_printout=False,
            is_transposed=True,
        )


@lru_cache(maxsize=16)  # Many quantities have a row for each individual, under the same labels.
def _places(labels: tuple[str, ...]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    levels: dict[str, list[int]] = {}
    for k, label in enumerate(labels):
        places.setdefault(printed_key(label), []).append(k)
        if level := label.partition(":")[2]:  # a category may go by its level alone
            levels.setdefault(printed_key(level), []).append(k)
    return levels | places


def row_or_matrix(value: object) -> Field:
    field = as_field(value, "")
    return field.transposed() if field.is_vector else field


def by_column(field: Field) -> np.ndarray:
    """The ``axes`` of a field whose column k changes sign with axis k."""
    return np.broadcast_to(np.arange(field.values.shape[1]), field.values.shape)
