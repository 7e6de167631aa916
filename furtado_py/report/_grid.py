"""A table as plain rows of cells, which every format then writes in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

type Cell = str | float


@dataclass(frozen=True)
class PrintedGrid:
    """Each row of ``head`` and ``body`` starts with ``stubs`` cells that label it."""

    head: list[list[str]]
    body: list[list[str]]
    stubs: int

    def parts(self, width: int) -> Iterator[PrintedGrid]:
        """Cut a grid of text into grids of about ``width`` characters, each with the stubs."""
        # A heading may wrap between its words.
        words = [[max(cell.split() or [""], key=len) for cell in row] for row in self.head]
        needs = [
            min(max(map(len, cells)), 30) + 2 for cells in zip(*words, *self.body, strict=True)
        ]
        stubs = list(range(self.stubs))
        groups: list[list[int]] = [[]]
        for j in range(self.stubs, len(needs)):
            if groups[-1] and sum(needs[i] for i in (*stubs, *groups[-1], j)) > width:
                groups.append([])
            groups[-1].append(j)
        # Parts of equal length, where they fit, leave no column on its own.
        even = [own.tolist() for own in np.array_split(range(self.stubs, len(needs)), len(groups))]
        if all(sum(needs[i] for i in stubs + group) <= width for group in even):
            groups = even
        for group in groups:
            head, body = (
                [[row[j] for j in stubs + group] for row in rows] for rows in (self.head, self.body)
            )
            yield PrintedGrid(head, body, self.stubs)


def grid_of(table: pd.DataFrame) -> PrintedGrid:
    """Of a table whose cells are already formatted."""
    return PrintedGrid(
        head_of(table), [list(map(str, row)) for row in rows_of(table)], table.index.nlevels
    )


def head_of(table: pd.DataFrame) -> list[list[str]]:
    """A row for each level of the columns. The name of a level goes before a bare number."""
    head = []
    for level, name in enumerate(table.columns.names):
        labels = table.columns.get_level_values(level)
        numbered = name is not None and pd.api.types.is_integer_dtype(labels)
        cells = [f"{name} {label}" if numbered else _label(label) for label in labels]
        head.append([""] * table.index.nlevels + cells)
    head[-1][: table.index.nlevels] = map(_label, table.index.names)
    return head


def rows_of(table: pd.DataFrame) -> Iterator[list[Cell]]:
    """Each row's labels as text, then its values as they are."""
    stubs = table.index.nlevels
    for labels, *values in table.itertuples(name=None):
        yield [*map(_label, labels if stubs > 1 else [labels]), *values]


def _label(label: object) -> str:
    return "" if label is None else str(label)
