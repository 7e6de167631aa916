"""R's printouts of tests: a single one, or a table with stars beside its p-values."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.r._conventions import EPSILON, rounded, zapsmall
from furtado_py.r._printing.values import (
    align,
    format_cells,
    format_matrix,
    format_number,
    format_numbers,
)
from furtado_py.r._results import RList

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}
_KEY = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"  # noqa: RUF001


def format_tests(
    table: pd.DataFrame,
    digits: int = 5,
    *,
    together: Sequence[int] = (),
    statistics: Sequence[int] = (),
    zapped: Sequence[int] = (),
    na: str = "",
) -> str:
    """A table whose last column holds p-values, as ``printCoefmat`` lays it out.

    The arguments pick columns from 0. Those ``together`` share their decimals, and so do the
    ``statistics``. In a ``zapped`` column, what is tiny beside its largest entry is zero.
    """
    values = table.to_numpy(dtype=float, copy=True)
    test_digits = max(1, min(5, digits - 1))
    for j in zapped:
        values[:, j] = zapsmall(values[:, j], digits)
    cells = np.empty(values.shape, dtype=object)
    for j, column in enumerate(values.T[:-1]):
        cells[:, j] = format_numbers(column, digits)
    for chosen, decimals in (
        (together, _shared_decimals(values[:, together], digits)),
        (statistics, test_digits),
    ):
        if len(chosen):
            cells[:, chosen] = format_cells(rounded(values[:, chosen], decimals), digits)
    pvalues = values[:, -1]
    cells[:, -1] = format_pvalues(pvalues, test_digits)
    cells[np.isnan(values)] = na
    shown = pd.DataFrame(cells, table.index.astype(str), table.columns, dtype=object)
    if not (pvalues < 0.1).any():
        return format_matrix(shown, quote=False, right=True)
    stars = [next((star for level, star in _STARS.items() if p <= level), " ") for p in pvalues]
    shown[""] = pd.Series(align(stars, right=False), shown.index, dtype=object)
    return f"{format_matrix(shown, quote=False, right=True)}\n{_KEY}"


def format_pvalues(pvalues: Floats, digits: int) -> list[str]:
    """As ``format.pval``: those from 0.0001 up share one notation, and the smaller another."""
    texts = np.full(len(pvalues), "NA", dtype=object)
    tiny = pvalues < EPSILON
    for chosen in (pvalues >= 1e-4, (pvalues < 1e-4) & ~tiny):
        if chosen.any():
            texts[chosen] = format_numbers(pvalues[chosen], digits)
    if tiny.any():
        texts[tiny] = _bound(texts[pvalues >= EPSILON].tolist(), max(1, digits - 2))
    return texts.tolist()


def _bound(others: list[str], digits: int) -> str:
    """The text for a p-value under the machine's precision, cut to the width of the others."""
    width = max(map(len, others), default=None)
    if width is not None and digits + 6 > width:
        digits = max(1, width - 7)
    is_tight = digits == 1 and (width is None or width <= 6)
    return f"<{'' if is_tight else ' '}{format_numbers(EPSILON, digits)[0]}"


def _shared_decimals(values: Floats, digits: int) -> int:
    """Enough decimals to show so many significant digits of the smallest entry."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    return max(1, digits - 1 - int(np.floor(np.log10(sizes.min())))) if sizes.size else digits


def format_test(test: RList, figures: dict[str, float]) -> str:
    """R's printout of a test, with the named ``figures`` before its p-value."""
    title = textwrap.wrap(" ".join(test["method"].split()), 71, break_on_hyphens=False)
    p_value = test["p.value"]
    shown = [f"{name} = {format_number(value, 5)}" for name, value in figures.items()]
    shown.append(
        "p-value < 2.2e-16" if p_value < EPSILON else f"p-value = {format_number(p_value, 4)}"
    )
    lines = [*(f"\t{line}" for line in title), "", f"data:  {test['data.name']}", ", ".join(shown)]
    return "\n".join(["", *lines, ""])
