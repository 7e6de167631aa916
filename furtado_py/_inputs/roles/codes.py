"""The columns of numbers that name the rows of a table, and do not count: codes, years, doses."""

import itertools
import math
import operator
import statistics
from collections.abc import Collection

import pandas as pd

from furtado_py._core.types import Floats
from furtado_py._inputs.roles.hints import hinted, names_labels
from furtado_py._inputs.roles.proof import DOUBT, PROOF, Role
from furtado_py._inputs.roles.rows import Findings
from furtado_py._inputs.roles.totals import MOST_LINES

_NO_PATTERN = Role("code", 0)


def code_columns(
    values: Floats, columns: pd.Index, needs_labels: bool, leading: Collection[object]
) -> Findings:
    """The columns that are, or look like, codes. It takes a name and the values to prove one.

    The ``leading`` columns stood before the table's labels.
    """
    if not 2 < len(columns) <= MOST_LINES or len(values) < 2:
        return {}
    names, lines = columns.tolist(), values[:MOST_LINES].T.tolist()
    coded = {j for j, kinds in hinted(names).items() if "code" in kinds}
    findings = {}
    for j, (name, column) in enumerate(zip(names, lines, strict=True)):
        if not (j in coded or name in leading or _may_have_a_pattern(column)):
            continue
        cells = [cell for cell in column if cell == cell]  # A row of totals leaves its code blank.
        first = needs_labels and j == 0
        kind, evidence = _pattern(cells, lines[:j] + lines[j + 1 :], first)
        if j in coded or names_labels(name) or str(name).startswith("Unnamed: "):
            evidence += 4 if kind == "row number" else 2
        else:
            evidence = min(evidence, PROOF if kind == "row number" and len(cells) > 7 else DOUBT)
        # reset_index() leaves the name of a crosstab's columns behind.
        was_index = first and columns.name and sorted(set(cells)) == cells
        if was_index or name in leading or (j in coded and _are_like_codes(str(name), cells)):
            evidence = max(evidence, DOUBT)
        if evidence >= DOUBT:
            findings[j] = Role(kind, evidence)
    return findings


def _may_have_a_pattern(column: list[float]) -> bool:
    """A quick test, which most columns of counts fail."""
    first, second = column[:2]
    rises = first < second and not any(map(operator.ge, column, column[1:], strict=False))
    large = not (first < 1000 and second < 1000) or first == second >= 100
    return rises or large or (1 in column and max(column) <= len(column) == len(set(column)))


def _are_like_codes(name: str, cells: list[float]) -> bool:
    """Of one length, or all different under a name such as cod_mun, but not "Atlantic cod"."""
    one_length = len({len(f"{cell:.0f}") for cell in cells}) == 1
    return one_length or (" " not in name and len(set(cells)) == len(cells))


def _pattern(cells: list[float], others: list[list[float]], first: bool) -> Role:
    """What a column looks like, and the evidence that counts would not look so."""
    n = len(cells)
    if n < 2:
        return _NO_PATTERN
    low, high, steps = min(cells), max(cells), _steps(cells)
    if low >= 1000 and all(cell % 1 == 0 for cell in cells):
        like_years = sum(1500 <= statistics.median(other) <= 2500 for other in others)
        if low >= 1800 and high <= 2100 and 2 * like_years < len(others):
            return Role("year", DOUBT)
        long = len(f"{low:.0f}") == len(f"{high:.0f}") and len(set(cells)) == n > 2
        if long and low > 20 * _typical(others):
            as_large = sum(other[0] >= low / 20 for other in others)
            return Role("code", DOUBT) if 2 * as_large < len(others) else _NO_PATTERN
    if low == high >= 100 and n > 2 and all(len(set(other)) > 1 for other in others):
        return Role("percentage" if low == 100 else "code", (n - 1) * math.log10(2 * low**0.5))
    if min(steps) > 0:
        return _rising_pattern(cells, others, first)
    if low not in (0, 1) or _steps(sorted(cells)) != {1}:
        return _NO_PATTERN
    # The rows were numbered, and then sorted. Counts would spread over about this many values.
    spread = math.sqrt(n * max(n, _typical(others)))
    evidence = n * math.log10(spread) - math.log10(math.factorial(n)) - 0.5
    return Role("row number", min(evidence, DOUBT))


def _rising_pattern(cells: list[float], others: list[list[float]], first: bool) -> Role:
    n, steps = len(cells), _steps(cells)
    evidence = 1.0 if first else 0.0
    # Where most columns rise, the rows are in order of size or of time.
    if 2 * sum(min(_steps(other)) > 0 for other in others) <= len(others):
        evidence += math.log10(math.factorial(min(n, 20)))
    if len(steps) == 1 or (cells[0] > 0 and len(_steps(list(map(math.log, cells)))) == 1):
        if all(len(_steps(other)) == 1 for other in others):
            return _NO_PATTERN  # A made-up table may be regular in every column.
        evidence += (n - 2) * math.log10(2 * max(1, _typical(others)) ** 0.5)
    if _are_round(cells) and not all(map(_are_round, others)):
        evidence += n * math.log10(5)
    if steps == {1}:
        return Role("row number" if cells[0] in (0, 1) else "code", evidence)
    # Beside labels, counts often rise, because the table is sorted or its rows are ordered.
    return Role("code", evidence if first else min(evidence, DOUBT - 1))


def _typical(columns: list[list[float]]) -> float:
    return statistics.median(map(statistics.median, columns))


def _steps(cells: list[float]) -> set[float]:
    return {round(after - before, 9) for before, after in itertools.pairwise(cells)}


def _are_round(cells: list[float]) -> bool:
    return all(cell % 5 == 0 for cell in cells)
