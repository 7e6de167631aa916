"""The totals and percentages in a table of counts. For its columns, pass the table transposed."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import Table, is_sparse
from furtado_py._core.types import Floats, Indices, Mask
from furtado_py._inputs.counts import Counts
from furtado_py._inputs.roles.hints import hinted, hints, is_called
from furtado_py._inputs.roles.proof import DOUBT, PROOF, Group, Match, printed_unit
from furtado_py._inputs.roles.rows import Findings, find_summaries, row_labels

MOST_LINES = 200
"""Past this many rows or columns, none is taken for a code or a percentage."""
_MOST_TRIED = 200
_GOLDEN_RATIO = 1.618033988749895


def margin_rows(counts: Counts, row_sums: Floats) -> Indices:
    """What a function that leaves nothing out warns of: the rows that are proved to be totals."""
    findings = total_rows(counts.values, row_sums, counts.index, whole=True)
    proved = [row for row, (kind, evidence) in findings.items() if evidence >= PROOF]
    return np.array(sorted(proved), dtype=np.intp)


def total_rows(values: Table, sums: Floats, labels: pd.Index, whole: bool) -> Findings:
    """The rows that are, or look like, totals or other statistics. Empty rows are passed over."""
    if len(sums) < 3:
        return {}
    # Rows that add up have keys that add up, and other rows hardly ever do.
    keys = values @ (1 + np.arange(values.shape[1]) * _GOLDEN_RATIO % 1)
    findings: Findings = {}
    rest = sums.nonzero()[0]
    while found := _sums_of_stretches(values, keys, rest, labels):
        findings |= found
        rest = rest[~np.isin(rest, list(found))]
    if is_sparse(values) or len(rest) < 3:
        return findings
    if len(rest) < len(sums):
        values, labels = values[rest], labels[rest]
    texts = row_labels([] if labels.dtype.kind in "iuf" else [labels.array], len(rest))
    others = find_summaries([values], texts, whole)
    if not whole and _ends_in_mean_profile(values, sums[rest], labels[-1]):
        others[len(rest) - 1] = Match("sum", PROOF)
    return findings | {int(rest[row]): match for row, match in others.items()}


def _sums_of_stretches(values: Table, keys: Floats, rows: Indices, labels: pd.Index) -> Findings:
    """The rows that equal the sum of all others, or of the rows right above or below them."""
    n, own = len(rows), keys[rows]
    if n < 3:
        return {}
    running = np.zeros(n + 1)
    own.cumsum(out=running[1:])
    noise = 1e-13 * running[-1]
    wanted = np.concatenate([running[:-1] - own, running[1:] + own])
    bounds = running.searchsorted(wanted - noise)
    hits = (running.take(bounds, mode="clip") - wanted) ** 2 <= noise**2
    stretches = []
    for hit in hits.nonzero()[0][:_MOST_TRIED].tolist():
        at = hit % n
        stretches.append((at, rows[bounds[hit] : at] if hit < n else rows[at + 1 : bounds[hit]]))
    if abs(2 * own[largest := int(own.argmax())] - running[-1]) <= 2e-3 * own[largest]:
        stretches.append((largest, np.delete(rows, largest)))
    findings = {}
    for at, group in stretches:
        if len(group) > 1:
            row = int(rows[at])
            cells = _heaviest_columns(values[np.append(group, row)])
            match = Group(cells[:-1]).match(cells[-1], hints(labels[row]), sums_only=True)
            # A long table has many stretches, and one of them may add up by chance.
            tries = max(n / 10, 1) ** 2 if len(group) < n - 1 else 1
            if match and (evidence := match.evidence - np.log10(tries)) >= DOUBT:
                findings[row] = Match("sum", evidence)
    return findings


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


def share_rows(values: Floats, labels: list[object], whole: bool) -> Findings:
    """The rows that give other rows as percentages or fractions."""
    n, width = values.shape
    if not 2 < n <= MOST_LINES:
        return {}
    marked = {row for row, kinds in hinted(labels).items() if "share" in kinds}
    if not whole and not (fractional := (values % 1 > 0).any(axis=1)).all():
        marked.update(fractional.nonzero()[0].tolist())
    # Whole percentages with no name show by their sums, along the row or across alternate rows.
    sums, first = values.sum(axis=1).tolist(), values[:, 0].tolist()
    tried = marked | {row for row in range(n) if abs(sums[row] - 100) <= min(width / 2, 3)}
    for part in (slice(1, n, 2), slice(n // 2, n)):
        if n % 2 == 0 and abs(sum(first[part]) - 100) <= n / 4:
            tried.update(range(n)[part])
    if not tried or n - len(tried) < 2:
        return {}
    ratios = _ratios(np.delete(values, list(tried), axis=0))
    found = [row for row in tried if _is_among(values[row, :MOST_LINES], ratios, row in marked)]
    evidence = (width - 1) * len(found) - 1  # Each cell that is free to differ counts tenfold.
    findings = {
        row: Match("percentage", PROOF if row in marked else min(evidence, DOUBT + len(found)))
        for row in found
        if row in marked or evidence >= DOUBT
    }
    named = (row for row in marked if is_called(labels[row], "share"))
    return dict.fromkeys(named, Match("percentage", DOUBT)) | findings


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
        found = total_rows(cells, sums, labels, whole=True)
        if totals := [row for row, match in found.items() if match.evidence >= PROOF]:
            total = cells[max(totals, key=sums.__getitem__)]
            covered |= total == np.delete(cells, totals, axis=0).sum(axis=0)
    return bool(proved[dashes].all())
