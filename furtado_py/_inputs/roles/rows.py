"""The rows of totals, means and other statistics that people leave among their data."""

import itertools
from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.numeric import label_at
from furtado_py._inputs.roles.hints import hinted, is_called
from furtado_py._inputs.roles.probe import RUN, probe
from furtado_py._inputs.roles.proof import DOUBT, PROOF, Group, Role
from furtado_py.errors import InputError, first_few, quoted, warn

SCANNED_ROWS = 1000
"""In a longer table, only the labels at its two ends are read."""
ROWS_OPTION = "Set summary_rows=True to leave it out, or summary_rows=False if it is data."
KEEP_OPTION = "To keep every row, set summary_rows=False."
_STATISTICS = {"total", "sum", "number", "centre", "spread", "extreme", "share"}
_HEADER = Role("second header", DOUBT)

type TextColumn = np.ndarray | pd.api.extensions.ExtensionArray
type Findings = dict[int, Role]
"""By the position of the row."""
type LeftOut = dict[Hashable, str]
"""Labels, each with what it turned out to be."""


def summary_mask(
    parts: Sequence[np.ndarray],
    index: pd.Index | None,
    data: pd.DataFrame | None,
    choice: bool | None,
) -> Mask | None:
    """The rows to leave out of a frame's numbers, if any. ``data`` may hold their labels."""
    if index is None or check_choice_of_rows(choice) is False:
        return None
    texts = label_texts(index)
    if data is not None and len(data) == len(index):
        kinds = data.dtypes.tolist()
        texts += [data.iloc[:, j].array for j, kind in enumerate(kinds) if kind.kind == "O"]
    rows = summary_rows(parts, texts, choice, lambda row: label_at(index, row))
    return np.isin(np.arange(len(index)), list(rows)) if rows else None


def summary_rows(
    parts: Sequence[np.ndarray],
    texts: Sequence[TextColumn],
    choice: bool | None,
    unlabelled: Callable[[int], str],
    has_header: bool = True,
) -> dict[int, str]:
    """The rows to leave out, each with its description, after a warning that lists them."""
    labels = row_labels(texts, len(parts[0]))
    findings = find_summaries(parts, labels)
    if has_header:
        findings |= column_numbers(parts)

    def name(row: int) -> str:
        return repr(labels[row]) if labels.get(row) else unlabelled(row)

    rows = {r: f"{name(r)} ({findings[r].name})" for r in settled(findings, choice, name)}
    if rows:
        listed = first_few(list(rows.values()))
        warn(f"Left out each row that summarises others: {listed}. {KEEP_OPTION}")
    return rows


def check_choice_of_rows(choice: object) -> bool | None:
    if choice is not None and not isinstance(choice, bool):
        raise InputError(f"summary_rows must be True, False or None; got {choice!r}.")
    return choice


def label_texts(labels: pd.Index) -> list[TextColumn]:
    """The labels as columns of text: none if they are numbers, and several if they are nested."""
    levels = map(labels.get_level_values, range(labels.nlevels)) if labels.nlevels > 1 else [labels]
    return [level.array for level in levels if level.dtype.kind == "O"]


def row_labels(texts: Sequence[TextColumn], n: int) -> dict[int, str]:
    """The text in each row that is scanned, from columns of text."""
    if not texts:
        return {}
    rows = list(range(n)) if n <= SCANNED_ROWS else [0, *range(n - 2 * RUN, n)]
    columns = [np.asarray(text if len(rows) == n else text[rows], object) for text in texts]
    cells = zip(*columns, strict=True)
    labels = (" ".join([cell for cell in row if isinstance(cell, str)]).strip() for row in cells)
    return dict(zip(rows, labels, strict=True))


def settled(
    findings: Findings,
    choice: bool | None,
    name: Callable[[int], str],
    noun: str = "row",
    advice: str = ROWS_OPTION,
) -> list[int]:
    """The rows to leave out. One that is only suspected is refused, unless the caller chose."""
    for row, role in sorted(findings.items()):
        if not (role.is_proved or choice):
            whose = "that numbers the columns" if role == _HEADER else f"of the other {noun}s"
            raise InputError(
                f"The {noun} {name(row)} looks like a {role.name} {whose}, but its values do not "
                f"prove it. {advice}"
            )
    return sorted(findings)


def described(left_out: LeftOut) -> str:
    """``'id' (row number), 'a %' (percentage)``."""
    return first_few([f"{quoted([label])} ({role})" for label, role in left_out.items()])


def column_numbers(parts: Sequence[np.ndarray]) -> Findings:
    """A first row of 1, 2, 3, …, as statistical offices print under the names.

    It starts at 2 if the labels' column is number 1. Among small whole numbers it may well be data.
    """
    if len(parts[0]) < 3 or parts[0][0, 0] not in (1, 2):
        return {}
    head = np.hstack([part[:50] for part in parts], dtype=float)
    first, rest = head[0], head[1:]
    if len(first) < 3 or not np.array_equal(first, first[0] + np.arange(len(first))):
        return {}
    unlike = (np.abs(rest) > 10) | (np.floor(rest) < rest)
    steps = {after - before for before, after in itertools.pairwise(rest[0].tolist())}
    made_up = len(steps) == 1  # as is 1, 2, 3 over 40, 50, 60
    return {0: _HEADER} if unlike.mean() > 0.5 and not made_up else {}


def find_summaries(
    parts: Sequence[np.ndarray], labels: Mapping[int, str], labelled_only: bool = False
) -> Findings:
    """The rows that are, or look like, statistics of others. ``parts`` lie side by side."""
    n, positions = len(parts[0]), list(labels)
    kinds = hinted(labels.values())
    named = {positions[at]: kind for at, kind in kinds.items() if kind & _STATISTICS}
    if sum(kind & _STATISTICS == {"number"} for kind in named.values()) > 1:  # N is also "no".
        named = {row: kind for row, kind in named.items() if kind & _STATISTICS != {"number"}}
    starts = set() if labelled_only else probe(parts)
    if n < 3 or not (named or starts):
        return {}
    values = np.concatenate([part.T for part in parts], dtype=float).T
    # A run at the top is a last run of the table upside down.
    upturned = {n - 1 - row: kind for row, kind in named.items()}
    first = _last_run(values[::-1], [n + start for start in starts if start < 0], upturned)
    findings = {n - 1 - row: match for row, match in first.items()}
    findings |= _last_run(values, [start for start in starts if start > 0], named)
    if len(named) > SCANNED_ROWS // 10:  # They are levels, such as "Média", and not statistics.
        named = {row: kind for row, kind in named.items() if row >= n - RUN}
    _add_labelled(findings, values, named, labels)
    # Whatever stands under the means of a table is likely a statistic too, of a rarer kind.
    last = max((row for row, match in findings.items() if match.name != "sum"), default=0)
    if last > max(n - RUN, n // 2) and findings[last].is_proved:
        findings = dict.fromkeys(range(last, n), Role("statistic", DOUBT)) | findings
    return findings


def _last_run(values: Floats, starts: Sequence[int], named: Mapping[int, set[str]]) -> Findings:
    """The longest run of last rows in which each is a statistic of the rows above the run."""
    findings: Findings = {}
    end = len(values)
    for start in sorted(starts, reverse=True):
        above, run = Group(values[:start]), {}
        for row in range(start, len(values)):
            if (match := above.match(values[row], named.get(row, ()))) is None:
                break
            run[row] = match
        # Rows that lengthen a proven run need evidence of their own.
        added = {row: match for row, match in run.items() if row < end}
        evidence = sum(max(match.evidence, 0) for match in added.values())
        complete = start + len(run) == len(values)
        if evidence >= (DOUBT if complete else PROOF + 1):
            findings |= {row: Role(match.name, evidence) for row, match in added.items()}
            end = start if evidence >= PROOF else end
    return findings


def _add_labelled(
    findings: Findings, values: Floats, named: Mapping[int, set[str]], labels: Mapping[int, str]
) -> None:
    """Try each labelled row on all the data, and on the stretch of data above it and below it."""
    n = len(values)
    plain = np.ones(n, dtype=bool)
    plain[[*named, *findings]] = False
    for row, kinds in named.items():
        if row in findings and findings[row].is_proved:
            continue
        data = np.ones(n, dtype=bool)
        data[[row, *findings]] = False
        top = row
        while top - 1 in findings:
            top -= 1
        start = max((other + 1 for other in findings if other < top), default=0)
        end = min((other for other in named if other > row), default=n)
        groups = [values[data], values[start:top], values[row + 1 : end]]
        if not np.array_equal(plain, data):
            groups.append(values[plain])
        for group in (Group(rows) for rows in groups if len(rows) > 1):
            match = group.match(values[row], kinds)
            if match and match.evidence >= DOUBT:
                findings[row] = max(match, findings.get(row, match), key=lambda m: m.evidence)
                if match.is_proved:
                    break
        if row in findings or plain.sum() < 2:
            continue
        for kind in kinds & {"total", "centre", "spread"}:
            called = is_called(labels.get(row), kind)
            if called and (statistic := Group(values[plain]).nearly(values[row], kind)):
                findings[row] = Role(statistic, DOUBT)
