"""The columns of numbers that name the rows of a table, and do not count: codes, years, doses."""

import itertools
import math
import operator
import statistics
from collections.abc import Collection

import pandas as pd

from furtado_py._core.types import Floats
from furtado_py._inputs.roles.hints import hinted, is_called
from furtado_py._inputs.roles.proof import DOUBT, PROOF, ProvedStatistic
from furtado_py._inputs.roles.rows import Findings
from furtado_py._inputs.roles.totals import MOST_LINES


def names_labels(name: object) -> bool:
    """Whether a column is called id, year or the like, and nothing else."""
    return is_called(name, "code") or is_called(name, "label")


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
    for j, column in enumerate(lines):
        rises = column[0] < column[1] and not any(
            map(operator.ge, column, column[1:], strict=False)
        )
        large = not (column[0] < 1000 and column[1] < 1000) or column[0] == column[1] >= 100
        numbered = 1 in column and max(column) <= len(column) == len(set(column))
        if not (rises or large or numbered or j in coded or names[j] in leading):
            continue
        cells = [cell for cell in column if cell == cell]  # A row of totals leaves its code blank.
        others = [own for own in lines if own is not column]
        kind, evidence = _pattern(cells, others, first=needs_labels and j == 0)
        if j in coded or names_labels(names[j]) or str(names[j]).startswith("Unnamed: "):
            alike = j in coded and len({len(f"{cell:.0f}") for cell in cells}) == 1
            # As in cod_mun or "Cód.", and not in "Atlantic cod".
            alike |= j in coded and " " not in str(names[j]) and len(set(cells)) == len(cells)
            evidence = max(evidence + 2 + (kind == "row number") * 2, DOUBT * alike)
        else:
            evidence = min(evidence, PROOF if kind == "row number" and len(cells) > 7 else DOUBT)
        # reset_index() leaves the name of a crosstab's columns behind.
        was_index = needs_labels and not j and columns.name and sorted(set(cells)) == cells
        if was_index or names[j] in leading:
            evidence = max(evidence, DOUBT)
        if evidence >= DOUBT:
            findings[j] = ProvedStatistic(kind, evidence)
    return findings


def _pattern(cells: list[float], others: list[list[float]], first: bool) -> tuple[str, float]:
    """What a column looks like, and the evidence that counts would not look so."""
    n = len(cells)
    if n < 2:
        return "code", 0
    low, high = min(cells), max(cells)
    if low >= 1000 and all(cell % 1 == 0 for cell in cells):
        like_years = sum(1500 <= statistics.median(other) <= 2500 for other in others)
        if low >= 1800 and high <= 2100 and 2 * like_years < len(others):
            return "year", DOUBT
        long = len(f"{low:.0f}") == len(f"{high:.0f}") and len(set(cells)) == n > 2
        if long and low > 20 * statistics.median(map(statistics.median, others)):
            return "code", DOUBT * (sum(other[0] >= low / 20 for other in others) < len(others) / 2)
    steps = _steps(cells)
    if low == high >= 100 and n > 2 and all(len(set(other)) > 1 for other in others):
        return "percentage" if low == 100 else "code", (n - 1) * math.log10(2 * low**0.5)
    if min(steps) <= 0:
        if low not in (0, 1) or _steps(sorted(cells)) != {1}:
            return "code", 0
        # The rows were numbered, and then sorted. Counts would spread over about this many values.
        spread = math.sqrt(n * max(n, statistics.median(map(statistics.median, others))))
        return "row number", min(
            n * math.log10(spread) - math.log10(math.factorial(n)) - 0.5, DOUBT
        )
    kind = "row number" if steps == {1} and low in (0, 1) else "code"
    # Where most columns rise, the rows are in order of size or of time.
    trend = 2 * sum(min(_steps(other)) > 0 for other in others) > len(others)
    evidence = first + (0 if trend else math.log10(math.factorial(min(n, 20))))
    # A made-up table may be regular in every column.
    regular = len(steps) == 1 or (low > 0 and len(_steps(list(map(math.log, cells)))) == 1)
    if regular and not all(len(_steps(other)) == 1 for other in others):
        typical = statistics.median(map(statistics.median, others))
        evidence += (n - 2) * math.log10(2 * max(1, typical) ** 0.5)
    elif regular:
        return "code", 0
    if _are_round(cells) and not all(map(_are_round, others)):
        evidence += n * math.log10(5)
    # Beside labels, counts often rise, because the table is sorted or its rows are ordered.
    return kind, evidence if first or steps == {1} else min(evidence, DOUBT - 1)


def _steps(cells: list[float]) -> set[float]:
    return {round(after - before, 9) for before, after in itertools.pairwise(cells)}


def _are_round(cells: list[float]) -> bool:
    return all(cell % 5 == 0 for cell in cells)
