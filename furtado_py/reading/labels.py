"""Row labels, and the rows of totals or means that people put under their data."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from furtado_py._core.total_names import names_a_total
from furtado_py._inputs.labels import folded
from furtado_py.errors import InputError, quoted, warn
from furtado_py.reading.cells import is_number
from furtado_py.reading.columns import Column
from furtado_py.reading.rows import HEADER_OPTION

if TYPE_CHECKING:
    from furtado_py.reading.grid import Grid

_LABEL_NAMES = re.compile(r"years?|anos?|rok|id|code|cod(igo)?\.?|kod|#|n[.]?[o°º][.]?")
_SUMMARIES: dict[str, Callable[[np.ndarray], float]] = {
    r"(grand )?tota(l|ls|is)( geral)?|sum|soma|celkem|soucet": np.sum,
    r"mean|average|medias?|prumer": np.mean,
    r"s\.?d\.?|d\.?p\.?|std\.?( dev\.?)?|standard deviation|desvio.padrao": lambda x: x.std(ddof=1),
}
_GRADES = re.compile(
    r"\b((alt|baix|pequen|frac|curt|long|pouc)[ao]s?|grandes?|forte|leve|bo[am]|ruim"
    r"|low|high|poor|good|above|below)\b"
)


def holds_row_labels(
    names: list[str], first: np.ndarray, columns: Sequence[np.ndarray | Column], grid: Grid
) -> bool:
    """Whether the first column labels the rows. ``first`` holds its cells."""
    column, others = columns[0], columns[1:]
    unnamed = grid.layout.names is not None and not names[0]
    if grid.layout.triangle:
        return len(columns) > len(first)
    if not (unnamed or all(isinstance(other, np.ndarray) for other in others)) or not others:
        return False
    if isinstance(column, Column):
        labels = len(column.cells) == len(first) and "" not in column.cells
        # Numbers with one mistyped among them must not pass for labels.
        numbers = sum(not isinstance(c, str) or is_number(c) for c in column.cells[:1000])
        labels &= unnamed or 2 * numbers < len(column.cells[:1000])
    else:
        counts = (isinstance(o, np.ndarray) and o.dtype.kind == "i" for o in others)
        named_so = _LABEL_NAMES.fullmatch(folded(names[0])) and all(counts)
        labels = column.dtype.kind == "i" and bool(unnamed or named_so)
        labels = labels and pd.Index(column).is_unique
        if grid.layout.short_header and grid.sep == "," and not grid.quotes_text:
            # A decimal comma without quotes also makes each row one field longer.
            labels = labels and bool((np.diff(column) > 0).all())
    if grid.layout.short_header and not labels:
        raise InputError(
            f"The header has one name fewer than the rows have fields, but the first column "
            f"({quoted(first[:3].tolist())}, ...) does not hold row labels. Add the missing name, "
            f"or set sep (--sep in the command). {HEADER_OPTION}"
        )
    return labels


def label_matrix(frame: pd.DataFrame, has_names: bool, has_labels: bool) -> None:
    """Give a symmetric matrix, whole or triangular, the names of one side on the other too."""
    if not len(frame) == frame.shape[1] > 1 or any(d.kind not in "if" for d in frame.dtypes):
        return
    values = frame.to_numpy(dtype=float)
    mirrored = (values == values.T) | (np.isnan(values) != np.isnan(values.T))
    if not (mirrored.all() or (has_labels and not np.triu(values, 1).any())):
        return
    if not has_labels:
        frame.index = frame.columns
    elif not has_names:
        frame.columns = frame.index.astype(str)
    else:  # Typed twice, or passed through R's make.names, the two sides differ in small ways.
        rows, columns = ([re.sub(r"\W", "", folded(x)) for x in side] for side in frame.axes)
        if rows == columns:
            frame.index = frame.columns.rename(frame.index.name)


def count_summary_rows(cells: list[np.ndarray], columns: Sequence[np.ndarray | Column]) -> int:
    """How many last rows are labelled as totals, means or deviations, and are just that."""
    numeric = [column for column in columns if isinstance(column, np.ndarray)]
    texts = [raw for raw, column in zip(cells, columns, strict=True) if isinstance(column, Column)]
    found: list[tuple[int, str, Callable[[np.ndarray], float]]] = []
    for row in range(len(cells[0]) - 1, 1, -1):
        label = next((str(text[row]).strip() for text in texts if str(text[row]).strip()), "")
        word = folded(label).rstrip(":")
        statistic = next((f for words, f in _SUMMARIES.items() if re.fullmatch(words, word)), None)
        if statistic is None or len(found) == len(_SUMMARIES):
            break
        if statistic is np.mean and word != "mean" and _is_graded(texts, row):
            break
        found.insert(0, (row, label, statistic))
    # The first of them may be data: "Média" is also a level, between "Baixa" and "Alta".
    for skipped in range(len(found)):
        rows = found[skipped:]
        if all(_summarises(numeric, rows[0][0], row, statistic) for row, _, statistic in rows):
            labels = quoted(label for _, label, _ in rows)
            _warn_left_out(labels, in_doubt=rows[0][2] is not np.sum)
            return len(rows)
    last = len(cells[0]) - 1
    if found and found[-1][2] is np.sum and numeric:
        warn(f"The last row, {found[-1][1]!r}, is not the sum of the others, and was read as data.")
    elif last > 1 and len(numeric) > 1 and _summarises(numeric, last, last, np.sum):
        label = str(texts[0][last]).strip() if texts else ""
        if names_a_total(label):
            _warn_left_out(repr(label))
            return 1
        name = repr(label) if label else "The last row"
        if last > 2:
            warn(f"{name} equals the sum of the others, and is taken as data. Is it a total?")
    return 0


def _is_graded(texts: list[np.ndarray], row: int) -> bool:
    """Whether a column has grades such as Alta and Baixa above this row, which is then one too."""
    above = (cell for text in texts if str(text[row]).strip() for cell in text[:row][-20:])
    return any(_GRADES.search(folded(cell)) for cell in above)


def _warn_left_out(labels: str, in_doubt: bool = False) -> None:
    advice = " If it is data, set summary_rows=False (--summary-rows no in the command)." * in_doubt
    warn(f"Left out {labels}, at the end of the table: it summarises the rows above it.{advice}")


def _summarises(
    columns: list[np.ndarray], end: int, row: int, statistic: Callable[[np.ndarray], float]
) -> bool:
    """Whether a row holds the statistic of the rows before ``end``, to its printed digits."""
    checked = False
    for column in columns:
        printed, above = float(column[row]), column[:end]
        above = above[np.isfinite(above)]
        if np.isfinite(printed) and len(above) > 1:
            decimals = len(np.format_float_positional(printed).partition(".")[2])
            exact = statistic is np.sum and column.dtype.kind == "i"
            tolerance = 0 if exact else max(10.0**-decimals / 2, 1e-3 * abs(printed))
            if abs(statistic(above) - printed) > tolerance * (1 + 1e-9):
                return False
            checked |= printed != 0
    return checked
