"""What the templates of a report's code are filled with."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from furtado_py.report._literals import names_of

MAX_CELLS = 20_000


@dataclass(frozen=True)
class SavedMatrix:
    """A table of numbers, which is either written out or read from what ``saved`` saves."""

    name: str
    rows: list[str] | None
    columns: list[str] | None
    values: np.ndarray | None
    saved: str


@dataclass
class Plan:
    """What the templates of one kind of analysis need."""

    kind: str
    settings: dict[str, Any]
    columns: dict[str, Any] = field(default_factory=dict)
    matrices: list[SavedMatrix] = field(default_factory=list)


def matrix_of(
    name: str,
    rows: Collection[object],
    columns: Collection[object],
    values: Callable[[], object],
    saved: str,
) -> SavedMatrix:
    written = len(rows) * len(columns) <= MAX_CELLS
    numbers = np.nan_to_num(np.asarray(values(), dtype=float)) if written else None
    return SavedMatrix(name, names_of(rows), names_of(columns), numbers, saved)
