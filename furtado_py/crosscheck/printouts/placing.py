"""Which rows and columns of a quantity a printed table may be. Known labels decide that."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from furtado_py.crosscheck.printouts.quantity import Quantity, printed_key
from furtado_py.crosscheck.printouts.tables import PrintedTable

SEARCHED = 400
"""One row or number without a label is looked for in tables up to this size."""
_LONGEST_LABEL = 12
_POSITION = re.compile(r"\[?,?(\d+),?\]?")


class Places(NamedTuple):
    """Rows or columns of a quantity."""

    indices: np.ndarray
    is_labelled: bool = False
    """Whether labels picked them, and not positions."""
    is_relabelled: bool = False
    """Whether the table gives them labels that are not ours."""


class TableLabels:
    """The labels of one printed table, given the labels that any of our quantities has."""

    def __init__(self, table: PrintedTable, vocabulary: set[str]) -> None:
        self.shape = table.values.shape
        self.header = [printed_key(word) for word in table.header]
        # A data frame's row has its number before its label.
        bare = (re.sub(r"^\d+ (?=.*[^\d\s])", "", stub) for stub in table.stubs)
        self.stubs = [list(map(printed_key, stubs)) for stubs in (table.stubs, bare)]
        stub_words = [printed_key(word) for stub in table.stubs for word in stub.split()]
        self.knows_rows = not vocabulary.isdisjoint([*stub_words, *self.stubs[0], *self.stubs[1]])
        self.knows_columns = any(
            "".join(self.header[start : start + size]) in vocabulary
            for start in range(len(self.header))
            for size in range(1, _LONGEST_LABEL)
        )
        found = [_POSITION.fullmatch(stub) for stub in table.stubs]
        self.row_numbers = [int(match[1]) - 1 for match in found if match] if all(found) else []
        numbers = re.findall(r"\d+", " ".join(table.header))
        self.column_numbers = [int(k) - 1 for k in numbers] if len(numbers) == self.shape[1] else []

    def rows(self, quantity: Quantity) -> Iterator[Places]:
        keys = quantity.keys[0]
        for stubs in self.stubs:
            if stubs and all(stub in keys for stub in stubs):
                yield from _by_label(stubs, keys)
                return
        if self.knows_rows and not _are_axes(quantity, 0):
            return
        numbers = self.row_numbers
        if not numbers and _are_axes(quantity, 0):
            numbers = _trailing_numbers(self.stubs[0])
        yield from self._by_position(quantity, 0, numbers, bool(self.stubs[0]))

    def columns(self, quantity: Quantity) -> Iterator[Places]:
        keys = quantity.keys[1]
        if labels := _split(self.header, self.shape[1], keys):
            yield from _by_label(labels, keys)
        elif not self.knows_columns or (_are_axes(quantity, 1) and self.column_numbers):
            is_numbered = _are_axes(quantity, 1) or not keys or "".join(self.header)[:2] == "[,"
            numbers = self.column_numbers if is_numbered else []
            yield from self._by_position(quantity, 1, numbers, bool(self.header))

    def _by_position(
        self, quantity: Quantity, side: int, numbers: list[int], has_labels: bool
    ) -> Iterator[Places]:
        count, size = self.shape[side], quantity.field.values.shape[side]
        if numbers:
            if min(numbers) >= 0 and max(numbers) < size and len(set(numbers)) == count:
                yield Places(np.array(numbers))
            return
        is_relabelled = has_labels and bool(quantity.keys[side]) and not _are_axes(quantity, side)
        if count == 1 and (quantity.field.values.size <= SEARCHED or _are_axes(quantity, side)):
            yield from (Places(np.array([k]), False, is_relabelled) for k in range(size))
        elif count == size or (count < size and (count >= 3 or _are_axes(quantity, side))):
            yield Places(np.arange(count), False, is_relabelled)


def _are_axes(quantity: Quantity, side: int) -> bool:
    return quantity.has_axis_columns and side != quantity.is_transposed


def _trailing_numbers(stubs: list[str]) -> list[int]:
    found = [re.search(r"\d+$", stub) for stub in stubs]
    return [int(match[0]) - 1 for match in found if match] if all(found) else []


def _by_label(labels: Sequence[str], keys: dict[str, list[int]]) -> Iterator[Places]:
    """Labels that repeat, as ``ctr`` does for each axis, must stand in our order."""
    is_named = not all(label.isdecimal() for label in labels)
    if all(len(keys[label]) == 1 for label in labels):
        if len(set(labels)) == len(labels):
            yield Places(np.array([keys[label][0] for label in labels]), is_named)
        return
    for start in keys[labels[0]]:
        if all(start + k in keys[label] for k, label in enumerate(labels)):
            yield Places(start + np.arange(len(labels)), is_named)


def _split(words: list[str], count: int, keys: dict[str, list[int]]) -> list[str] | None:
    """Group the header's last words into ``count`` known labels. Earlier ones head the stubs."""
    labels: list[str] = []
    end = len(words)
    while len(labels) < count:
        # Two numbers side by side are two labels.
        longest = 1 if "".join(words[max(0, end - 2) : end]).isdecimal() else _LONGEST_LABEL
        starts = range(max(0, end - longest), end)
        start = next((k for k in starts if "".join(words[k:end]) in keys), None)
        if start is None:
            return None
        labels.append("".join(words[start:end]))
        end = start
    return None if any(word in keys for word in words[:end]) else labels[::-1]


def vocabulary_of(quantities: Sequence[Quantity]) -> set[str]:
    """Every label that is more than a number."""
    keys = {*side for quantity in quantities for side in quantity.keys}
    return {key for key in keys if key and not key.isdecimal()}
