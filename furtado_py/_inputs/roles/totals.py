"""The totals and percentages in a table of counts. For its columns, pass the table transposed."""

import itertools
import math

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import Table, is_sparse
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.counts import Counts
from furtado_py._inputs.roles.hints import hinted, hints, is_called
from furtado_py._inputs.roles.proof import (
    DOUBT,
    PROOF,
    SUM_SLACK,
    Group,
    Role,
    printed_unit,
)
from furtado_py._inputs.roles.rows import Findings, find_summaries, label_texts, row_labels

DASHES = ("-", "–", "—", "--")
MOST_LINES = 200
"""Past this many rows or columns, none is taken for a code or a percentage."""
_MOST_TRIED = 200
_MOST_SEARCHED = 10_000
_WEIGHTS = np.array([pow(7, j, 10_007) for j in range(4, 4 + MOST_LINES)], dtype=float)


def margin_rows(counts: Counts, row_sums: Floats) -> Indices:
    """The rows that are proved to be totals, for the functions that only warn of them."""
    if len(row_sums) <= MOST_LINES and not _stretches(_keys(counts.values)):
        return np.empty(0, dtype=np.intp)
    return np.array(_proved_totals(counts.values, row_sums, counts.index), dtype=np.intp)


def _proved_totals(values: Table, sums: Floats, labels: pd.Index) -> list[int]:
    findings = total_rows(values, sums, labels, sums_only=True)
    return sorted(row for row, role in findings.items() if role.is_proved)


def is_plain(table: Counts, row_sums: Floats, column_sums: Floats) -> bool:
    """Whether nothing in a small table of whole counts calls for a closer look.

    Simulations fit thousands of these, so it makes only the first, quick test of each rule.
    """
    sides = (table.values, row_sums, table.index), (table.values.T, column_sums, table.columns)
    texts = []
    for values, sums, labels in sides:
        if len(sums) > MOST_LINES or _stretches(_keys(values)):
            return False
        if labels.dtype.kind == "O":
            texts += labels.tolist()
            if _hundreds(values, sums.tolist()):
                return False
    return not (texts and (hinted(texts) or _could_end_in_statistics(table.values)))


def _could_end_in_statistics(counts: Floats) -> bool:
    """Whether a late row is the sum, mean or an extreme of those above, but for one cell."""
    n, width = counts.shape
    sums = np.add.accumulate(counts)
    means = sums / np.arange(1.0, n + 1)[:, None]
    expected = np.array([sums, means, np.minimum.accumulate(counts), np.maximum.accumulate(counts)])
    start = max(n // 2, 2)
    agree = np.abs(expected[:, start - 1 : -1] - counts[start:]) <= 0.5
    return max(np.add.reduce(agree, 2).ravel().tolist(), default=0) >= max(width - 1, 3)


def total_rows(values: Table, sums: Floats, labels: pd.Index, sums_only: bool) -> Findings:
    """The rows that are, or look like, totals or other statistics. Empty rows are passed over.

    With ``sums_only``, another statistic is tried only where the label hints at it.
    """
    if len(sums) < 3:
        return {}
    findings: Findings = {}
    keys, rest = _keys(values), sums.nonzero()[0]
    while found := _proved_sums(values, _stretches(keys[rest]), rest, labels):
        if any(match.is_proved for match in found.values()):
            # This total adds up only without the subtotals before it, which proves those too.
            findings = dict.fromkeys(findings, Role("sum", PROOF))
        findings |= found
        rest = rest[~np.isin(rest, list(found))]
    findings = {row: match for row, match in findings.items() if match.evidence >= DOUBT}
    rest = np.setdiff1d(sums.nonzero()[0], list(findings), assume_unique=True)
    if is_sparse(values) or len(rest) < 3:
        return findings
    if findings and not sums_only:  # A run that starts with the total proves the rest of the run.
        findings = find_summaries([values], {}) | findings
    if len(rest) < len(sums):
        values, labels = values[rest], labels[rest]
    others = find_summaries([values], row_labels(label_texts(labels), len(rest)), sums_only)
    if not sums_only and _ends_in_mean_profile(values, sums[rest], labels[-1]):
        others[len(rest) - 1] = Role("sum", PROOF)
    return findings | {int(rest[row]): match for row, match in others.items()}


def grand_total(values: Table) -> int | None:
    """The row of a cell that is alone in its row and column, and is the sum of all the others."""
    row, column = divmod(int(values.argmax()), values.shape[1])
    sums = values[[row]].sum(), values[:, [column]].sum(), values.sum() / 2
    alone = np.allclose(sums, values[row, column], rtol=1e-9, atol=0)
    return row if alone and min(values.shape) > 2 and sums[0] > 10 else None


def _keys(values: Table) -> Floats:
    """A number for each row. Where rows add up their keys do, and elsewhere hardly ever."""
    width = values.shape[1]
    weights = _WEIGHTS[:width] if width <= MOST_LINES else np.resize(_WEIGHTS, width)
    return np.asarray(values @ weights)


def _stretches(keys: Floats) -> list[tuple[int, int, int]]:
    """Each row whose key is the sum of all others, or of a stretch right above or below it.

    With the row come the start and the end of that stretch.
    """
    n, found = len(keys), []
    if n < 3:
        return []
    if n > _MOST_SEARCHED:
        largest, total = float(keys.max()), float(keys.sum())
    else:
        own = keys.tolist()
        running = [0, *itertools.accumulate(own)]
        places = dict(zip(running, range(n + 1), strict=True))
        for row, key in enumerate(own):
            if places.get(running[row] - key, n) < row - 1:
                found.append((row, places[running[row] - key], row))
            if places.get(running[row + 1] + key, 0) > row + 2:
                found.append((row, row + 1, places[running[row + 1] + key]))
        largest, total = max(own), running[-1]
    if abs(2 * largest - total) <= SUM_SLACK * largest:
        found.append((int(keys.argmax()), 0, n))
    return found[-_MOST_TRIED:]


def _proved_sums(
    values: Table, stretches: list[tuple[int, int, int]], rows: Indices, labels: pd.Index
) -> Findings:
    findings, lone, summed = {}, {}, set()
    for at, start, end in stretches:
        row, group = int(rows[at]), rows[start:end]
        group, kinds = group[group != row], hints(labels[row])
        cells = _heaviest_columns(values[np.append(group, row)])
        match = Group(cells[:-1]).match(cells[-1], kinds, sums_only=True)
        # A long table has many stretches, and one of them may add up by chance.
        tries = 2 * math.log10(max(len(rows) / 10, 1)) if len(group) < len(rows) - 1 else 0
        if match and match.evidence - tries >= DOUBT:
            findings[row] = Role("sum", match.evidence - tries)
            summed.update(group.tolist())
            if not kinds & {"total", "sum"} and match.evidence - tries < 2 * PROOF:
                lone[row] = Role("sum", min(_rarity(cells[-1]) - tries - 1, DOUBT))
    # Subtotals run through a table. One on its own, with no name for it, is likely a coincidence.
    return findings if 2 * len(summed) > len(rows) else findings | lone


def _rarity(counts: Floats) -> float:
    """The evidence against Poisson counts hitting these. Round numbers count in their own steps."""
    step = math.gcd(*map(int, counts.tolist())) or 1
    return float(np.log10(np.maximum(2 * np.pi * counts / step, 1)).sum() / 2)


def _heaviest_columns(values: Table) -> Floats:
    """As many columns as a proof can need, dense."""
    heaviest = values[:, np.argsort(np.ones(values.shape[0]) @ values)[-30:]]
    return np.asarray(heaviest.toarray() if is_sparse(heaviest) else heaviest)


def _ends_in_mean_profile(values: Floats, sums: Floats, label: object) -> bool:
    """Whether every row is a profile, and the last is the whole's, by its conventional name.

    Without the rows' sizes, the values can only show that it lies among the others.
    """
    scale = 1 if sums[0] < 2 else 100
    if not (is_called(label, "total") or (label == "All" and scale == 1)):
        return False
    among = (values[:-1].min(axis=0) <= values[-1]) & (values[-1] <= values[:-1].max(axis=0))
    return bool(np.allclose(sums, scale, rtol=0.02) and among.all())


def share_rows(table: Counts, integers: bool) -> Findings:
    """The labelled rows that give other rows as percentages or fractions."""
    n, width = table.values.shape
    if not 2 < n <= MOST_LINES or table.index.dtype.kind in "iuf":
        return {}
    values, labels = table.values, table.index.tolist()
    marked = {row for row, kinds in hinted(labels).items() if "share" in kinds}
    if not integers and not (fractional := (values % 1 > 0).any(axis=1)).all():
        marked.update(fractional.nonzero()[0].tolist())
    tried = marked | _hundreds(values, values.sum(axis=1).tolist())
    if not tried or n - len(tried) < 2:
        return {}
    ratios = _ratios(np.delete(values, list(tried), axis=0))
    found = {row for row in tried if _is_among(values[row, :MOST_LINES], ratios, row in marked)}
    named = (r for r in marked if is_called(labels[r], "share") and not (values[r] > 100).any())
    findings = dict.fromkeys(named, Role("percentage", DOUBT))
    # Each cell that is free to differ counts tenfold, but any row of counts may be the one to fit.
    evidence = (width - 1 - math.log10(n - len(tried))) * len(found) - 0.5
    if evidence >= DOUBT:
        findings |= dict.fromkeys(found, Role("percentage", min(evidence, DOUBT + len(found))))
    return findings | dict.fromkeys(found & marked, Role("percentage", PROOF))


def _hundreds(values: Floats, sums: list[float]) -> set[int]:
    """Rows that could be whole percentages: each adds up to 100, or a set of them does."""
    n, slack = len(sums), min(values.shape[1] / 2, 3)
    found = {row for row, total in enumerate(sums) if abs(total - 100) <= slack}
    if n % 2 == 0 and n > 2:
        first, last = values[:, 0].tolist(), values[:, -1].tolist()
        for part in (slice(1, n, 2), slice(n // 2, n)):
            if max(abs(sum(first[part]) - 100), abs(sum(last[part]) - 100)) <= n / 4:
                found.update(range(n)[part])
    return found


def _ratios(counts: Floats) -> Floats:
    """Each row, and their sum, over each total that a percentage can be of."""
    across = counts.sum(axis=0)
    rows = np.vstack([counts, across])
    grand = np.nansum(across)
    # The counts may include their own totals, which doubles their sums.
    along = np.nansum(rows, axis=1, keepdims=True)
    totals = [along, along / 2, across, across / 2, grand, grand / 2, grand / 4]
    with np.errstate(all="ignore"):
        return np.vstack([(rows / total)[:, :MOST_LINES] for total in totals])


def _is_among(shares: Floats, ratios: Floats, marked: bool) -> bool:
    """Whether the shares equal some row of the ratios, to their printed digits."""
    filled = np.isfinite(shares)
    if filled.sum() < 2 or not shares[filled].any():
        return False
    shares, ratios = shares[filled], ratios[:, filled]
    unit = max(printed_unit(shares).min(), 1e-6)
    for scale in (100, 1) if unit < 1 else (100,):
        misses = np.abs(scale * ratios - shares).max(axis=1)
        # Counts that are exactly in proportion are common in exercises.
        if ((misses <= unit) if marked else (misses <= unit / 2) & (misses > 1e-9)).any():
            return True
    return False


def zero_dashes(values: Floats, dashes: Mask, rows: pd.Index, columns: pd.Index) -> bool:
    """Whether totals prove that every dash, which ``values`` holds as 0, stands for zero."""
    filled = np.nan_to_num(values)
    if (filled < 0).any():
        return False
    proved = np.zeros(values.shape, dtype=bool)
    for cells, labels, covered in [(filled, rows, proved), (filled.T, columns, proved.T)]:
        sums = cells.sum(axis=1)
        if totals := _proved_totals(cells, sums, labels):
            total = cells[max(totals, key=sums.__getitem__)]
            covered |= total == np.delete(cells, totals, axis=0).sum(axis=0)
    return bool(proved[dashes].all())
