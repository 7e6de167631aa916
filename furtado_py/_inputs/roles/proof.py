"""Whether a row is a statistic of other rows, and how unlikely that is to happen by chance.

Evidence is counted in powers of ten: 5 means odds of 100,000 to 1 against chance.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from furtado_py._core.types import Floats, Mask

PROOF, DOUBT = 5, 3
"""The evidence that proves a role, and that which is enough to suspect one."""
SUM_SLACK = 2e-3
"""How far a sum may miss, as a fraction, because its terms were rounded after it was taken."""
# The kinds of label that hint at each statistic. The rest are hinted at by "spread".
_FAMILIES = {
    "sum": {"sum", "total", "number"},
    "number": {"number", "total"},
    "mean": {"centre"},
    "median": {"centre"},
    "minimum": {"extreme"},
    "maximum": {"extreme"},
    "quartile": {"share"},
}


class Role(NamedTuple):
    """What a row or a column seems to be, such as a sum or a code, and the evidence for that."""

    name: str
    evidence: float

    @property
    def is_proved(self) -> bool:
        return self.evidence >= PROOF


def moment_statistics[Number: (float, Floats)](
    n: Number, mean: Number, squares: Number, least: Number, most: Number
) -> list[tuple[str, Number]]:
    """What follows from a size, a mean, a sum of squared deviations and the extremes."""
    variance = squares / (n - 1)
    deviation = variance**0.5
    variation = deviation / (abs(mean) + 1e-300)
    return [
        ("sum", n * mean),
        ("mean", mean),
        ("standard deviation", deviation),
        ("standard deviation", (squares / n) ** 0.5),
        ("variance", variance),
        ("variance", squares / n),
        ("standard error", deviation / n**0.5),
        ("coefficient of variation", variation),
        ("coefficient of variation", 100 * variation),
        ("number", n),
        ("minimum", least),
        ("maximum", most),
        ("range", most - least),
    ]


def printed_unit(values: Floats) -> Floats:
    """The place of each value's last digit: 1 for 20, 0.01 for 2.35, and 0 past six decimals."""
    unit = np.zeros(np.shape(values))
    for decimals in range(6, -1, -1):
        unit[np.round(values, decimals) == values] = 10.0**-decimals
    return unit


class Group:
    """Rows that another row may summarise. Missing cells are passed over."""

    def __init__(self, values: Floats) -> None:
        present = np.isfinite(values)
        self.usable = present.sum(axis=0) > 1
        if not present.all():
            values = np.where(present, values, np.nan)[:, self.usable]
        self.values = values if self.usable.any() else values[:, :0]
        self.n = present.sum(axis=0)[self.usable].astype(float)
        add = np.sum if present.all() else np.nansum
        self.sums = add(self.values, axis=0)
        self.mean = self.sums / self.n
        with np.errstate(over="ignore"):
            self.squares = add((self.values - self.mean) ** 2, axis=0)
        head = self.values[:50]
        self.unit = np.where(np.isnan(head), 1, printed_unit(head)).min(axis=0, initial=1)

    def match(self, row: Floats, hints: Collection[str], sums_only: bool = False) -> Role | None:
        """The statistic that the row's filled cells equal to their printed digits, if any."""
        row = row[self.usable]
        filled = np.isfinite(row)
        if not filled.any():
            return None
        # 19.80 is read as 19.8, so the column's digits, or the row's, may show a finer unit.
        unit = printed_unit(row)
        unit = np.minimum(unit, np.maximum(self.unit, unit[filled].min()))
        rounding = np.maximum(unit / 2, 1e-6 * np.abs(row)) * (1 + 1e-9)
        best = None
        for statistic, expected in self._statistics(sums_only):
            tolerance = rounding
            if statistic == "sum":
                tolerance = rounding + np.minimum(SUM_SLACK * np.abs(row), self.unit * self.n**0.5)
            agrees = np.abs(row - expected) <= tolerance
            misses = np.count_nonzero(filled & ~agrees)
            named = not _FAMILIES.get(statistic, {"spread"}).isdisjoint(hints)
            # A code or a percentage need not add up with the other columns.
            if misses >= agrees.sum() or (misses and not named and statistic != "sum"):
                continue
            evidence = self._evidence(row, expected, tolerance, statistic, unit, agrees)
            evidence -= 2 * misses
            if named:
                # These show little by their digits when the data are small whole numbers.
                exact = statistic in ("sum", "number", "minimum", "maximum")
                exact = exact and not misses and int(agrees.sum()) > 1
                evidence = 2 * evidence + PROOF * exact
            elif statistic != "sum":
                evidence -= 2  # One of many statistics will match by chance more often.
            if best is None or evidence > best.evidence:
                best = Role(statistic, evidence)
            if evidence > 2 * PROOF:
                break
        return best

    def nearly(self, row: Floats, kind: str) -> str | None:
        """The statistic of that kind that a row is close to: the data may have been edited."""
        row = row[self.usable]
        if kind == "total":
            return "sum" if np.mean((row >= 0.9 * self.sums) & (self.sums > 0)) > 0.5 else None
        filled = np.isfinite(row)
        if len(self.values) < 6 or filled.sum() < 2:
            return None
        for statistic, expected in self._statistics(sums_only=False):
            scale = np.sqrt(self.squares / self.n) if kind == "centre" else np.abs(expected)
            near = np.abs(row - expected) <= scale / 5
            if kind in _FAMILIES.get(statistic, {"spread"}) and near[filled].all():
                return statistic
        return None

    def _statistics(self, sums_only: bool) -> Iterator[tuple[str, Floats]]:
        yield "sum", self.sums
        if sums_only:
            return
        extremes = np.fmin.reduce(self.values), np.fmax.reduce(self.values)
        with np.errstate(all="ignore"):
            moments = moment_statistics(self.n, self.mean, self.squares, *extremes)
        yield from moments[1:]
        quartiles = np.nanquantile(self.values, [0.25, 0.5, 0.75], axis=0)
        yield from zip(("quartile", "median", "quartile"), quartiles, strict=True)

    def _evidence(
        self,
        row: Floats,
        expected: Floats,
        tolerance: Floats,
        statistic: str,
        unit: Floats,
        agrees: Mask,
    ) -> float:
        """The odds against a row of data agreeing as closely, in the columns that agree."""
        values, n = self.values, self.n
        close = np.abs(values - row) <= tolerance
        if (close | ~agrees).all(axis=1).any():
            return 0  # It repeats a row of data.
        with np.errstate(all="ignore"):
            # Cauchy's density, whose tails are heavy enough for skewed data.
            spread = np.sqrt(self.squares / (n - 1))
            if statistic == "sum":  # Two rows that are alike hide the spread that counts have.
                spread = np.fmax(spread, np.where(n > 2, 0, np.sqrt(np.abs(row) * self.unit)))
            distance = np.minimum(((row - self.mean) / spread) ** 2, np.where(n > 2, 9, 0))
            chance = 2 * tolerance / (np.pi * np.maximum(spread, tolerance) * (1 + distance))
            # A value that was rounded to one digit says little.
            rounded = ~np.isclose(row, expected, rtol=1e-9, atol=0)
            chance = np.fmax(chance, np.where(rounded, 2 * tolerance / np.abs(row), 0))
        ties = close.sum(axis=0)
        at_an_end = (row <= np.nanmin(values, axis=0)) | (row >= np.nanmax(values, axis=0))
        usual = (ties > 1) & ((ties >= n / 10) | at_an_end)  # as are 0, and the points of a scale
        # A middle grade can lie halfway between two others.
        halfway = (n == 2) & (unit >= self.unit) & (statistic != "sum")
        ties -= statistic in ("minimum", "maximum")  # An extreme is one of the cells.
        chance = np.where(usual | halfway, 1, np.fmax(chance, ties / n))
        evidence = float(-np.log10(np.clip(chance[agrees], 1e-9, 1)).sum())
        # These agree in every column by one coincidence, not by one for each.
        once = statistic == "number" or (statistic == "sum" and self._in_proportion())
        return min(evidence, DOUBT - 1) if once else evidence

    def _in_proportion(self) -> bool:
        """Whether the rows are multiples of one another, as in a table of expected counts."""
        head = self.values[:50]
        with np.errstate(all="ignore"):
            fitted = np.outer(head.sum(axis=1), head.sum(axis=0) / head.sum())
        return bool((np.abs(head - fitted) <= 0.75 * self.unit + 1e-9 * np.abs(head)).all())
