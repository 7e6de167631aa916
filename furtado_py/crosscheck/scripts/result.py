"""The answer of a script's check."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import pandas as pd

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import Section, Summary
from furtado_py.crosscheck.result import Answer, Check, fault_remarks, verdict_section
from furtado_py.crosscheck.wording import Remark, all_worded, remark

_ = translator("en")

REFUSED = _("refused")
BOTH_STOP = _("both stop")
NOT_COMPARED = _("not compared")
DRAWN = _("drawn")
NOT_DRAWN = _("not drawn")
_NEUTRAL = (BOTH_STOP, NOT_COMPARED, DRAWN, NOT_DRAWN)
R_STOPPED = remark("unset")
"""The remark on a call or a variable whose statement stopped in R."""


@dataclass(frozen=True)
class Verdict:
    """The verdict on one call, or on one variable of the port.

    ``check`` has the fields and the arbiter's ruling. Where nothing could be compared it is None,
    and ``note`` says why.
    """

    name: str
    line: int
    verdict: str
    remark: Remark | None = None
    check: Check | None = None

    @property
    def note(self) -> str:
        """Why nothing could be compared, in English."""
        return self.remark.worded() if self.remark else ""

    @property
    def passed(self) -> bool:
        """Whether it shows no difference, or only those that a known fault of R predicts."""
        return self.verdict in _NEUTRAL if self.check is None else self.check.explained

    def to_dict(self, key: str) -> dict[str, object]:
        """Plain values, with its name under ``key``."""
        return {
            key: self.name,
            "line": self.line,
            "verdict": self.verdict,
            "passed": self.passed,
            "note": self.note,
            "check": None if self.check is None else self.check.to_dict(),
        }


@dataclass(frozen=True)
class Mention:
    """A function on a line of the script. ``package`` is empty where it is not known."""

    function: str
    line: int
    package: str = ""


@dataclass(frozen=True)
class FailedLine:
    """A statement that stopped. ``cell`` is that of a notebook, in which ``line`` then counts."""

    file: str
    line: int
    remark: Remark
    cell: int | None = None

    @property
    def message(self) -> str:
        """The error, or why the run ended here."""
        return self.remark.worded()

    def to_dict(self) -> dict[str, object]:
        """Plain values, ready for ``json.dumps``."""
        return {"file": self.file, "line": self.line, "cell": self.cell, "message": self.message}


@dataclass(frozen=True, eq=False, repr=False)
class ScriptCheck(Answer):
    """A script against Python, line by line. It is true when it passed.

    Attributes
    ----------
    script, port : str
        The files' names. ``port`` is None without one.
    calls : tuple
        For each call to a twin: its ``name``, ``line``, ``verdict``, ``note`` and ``check``.
    variables : tuple
        The same for each variable that the script and its port both define.
    not_covered : tuple
        The statistical calls that have no twin: ``function``, ``line`` and ``package``.
    skipped : tuple
        The calls that were not run, such as ``install.packages``.
    failed_lines : tuple
        The ``file``, ``line`` and ``message`` of each statement that stopped.
    finished : bool
        False if R or the port crashed, or reached the time limit.
    statements : int
        How many of the script's statements R began, those that stopped included.

    Examples
    --------
    >>> from furtado_py.crosscheck import ScriptCheck
    >>> ScriptCheck("empty.R").passed
    False
    """

    script: str
    port: str | None = None
    calls: tuple[Verdict, ...] = ()
    variables: tuple[Verdict, ...] = ()
    not_covered: tuple[Mention, ...] = ()
    skipped: tuple[Mention, ...] = ()
    failed_lines: tuple[FailedLine, ...] = ()
    finished: bool = True
    statements: int = 0
    remarks: tuple[Remark, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        """What else was not compared."""
        return all_worded(self.remarks)

    @property
    def passed(self) -> bool:
        """Whether most of it ran, something was compared, and no difference is unexplained."""
        return not self._objections(translator("en"))

    @property
    def complete(self) -> bool:
        """Whether both files ran to their end, and no statement stopped."""
        return self.finished and not self.failed_lines

    @property
    def _stopped(self) -> int:
        return sum(failure.file == self.script for failure in self.failed_lines)

    def _objections(self, _: Translate) -> list[str]:
        objections = [] if self.finished else [_("The run did not reach the end.")]
        # The calls of a loop count once, so that they cannot outweigh the rest.
        compared = {(call.line, call.name) for call in self.calls if call.check is not None}
        lost = sum(call.remark == R_STOPPED for call in self.calls)
        if self.finished and (2 * self._stopped > self.statements or lost > len(compared)):
            objections.append(_("Too much of the script stopped in R for it to count as checked."))
        if lines := _listed(call.line for call in self.calls if not call.passed):
            objections.append(_("Calls that fail, by line: {lines}.").format(lines=lines))
        if names := _listed(row.name for row in self.variables if not row.passed):
            objections.append(_("Variables that fail: {names}.").format(names=names))
        if any(failure.file == self.port for failure in self.failed_lines):
            objections.append(_("A line of the port stopped."))
        if self.port is None and not _compared(self.calls):
            objections.append(_("No call could be compared."))
        if self.port is not None and not _compared(self.variables):
            objections.append(_("No variable could be compared. Give both files the same names."))
        return objections

    def _outcome(self, _: Translate) -> list[str]:
        """The first lines of the summary: whether it passed, and how much of it was checked."""
        verdict = _("Passed.") if self.complete else _("Passed in part.")
        counts = [_("Calls compared: {count}.").format(count=_compared(self.calls))]
        if self.port is not None:
            counts.append(_("Variables compared: {count}.").format(count=_compared(self.variables)))
        if self._stopped:
            stopped = _("Statements that stopped in R, and were not checked: {count} of {total}.")
            counts.append(stopped.format(count=self._stopped, total=self.statements))
        return [" ".join([verdict if self.passed else _("Failed."), *counts]), *self._objections(_)]

    def to_dict(self) -> dict[str, object]:
        """Everything as plain values, ready for ``json.dumps``."""
        return {
            "script": self.script,
            "port": self.port,
            "passed": self.passed,
            "complete": self.complete,
            "finished": self.finished,
            "calls": [call.to_dict("function") for call in self.calls],
            "variables": [variable.to_dict("name") for variable in self.variables],
            "not_covered": [dict(vars(mention)) for mention in self.not_covered],
            "skipped": [{"function": row.function, "line": row.line} for row in self.skipped],
            "failed_lines": [failure.to_dict() for failure in self.failed_lines],
            "notes": list(self.notes),
        }

    def summary(self, lang: str = "en") -> Summary:
        """A row for each line, and the fields of each that differs, in English or Portuguese."""
        _ = translator(lang)
        sections = [
            _verdicts("calls", _("Calls"), _("function"), self.calls, lang),
            _verdicts("variables", _("Variables of the port"), _("name"), self.variables, lang),
            _without_twin(self.not_covered, _),
            *_differences(self.calls, lang),
            *_differences(self.variables, lang),
        ]
        skipped = _("Line {line}: {name} was skipped.")
        notes = (
            *self._outcome(_),
            *dict.fromkeys(_failure(failure, lang) for failure in self.failed_lines),
            *(skipped.format(line=row.line, name=row.function) for row in self.skipped),
            *all_worded(self.remarks, lang),
        )
        shown = tuple(section for section in sections if len(section.table))
        return Summary(_("Check of {script}").format(script=self.script), shown, notes)


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, dict.fromkeys(items)))


def _compared(verdicts: tuple[Verdict, ...]) -> int:
    return sum(row.check is not None for row in verdicts)


def _failure(failure: FailedLine, lang: str) -> str:
    _ = translator(lang)
    phrase = _("{file}, line {line}, stopped: {message}")
    if failure.cell is not None:
        phrase = _("{file}, cell {cell}, line {line}, stopped: {message}")
    return phrase.format(**vars(failure), message=failure.remark.worded(lang))


def _verdicts(
    key: str, title: str, heading: str, verdicts: tuple[Verdict, ...], lang: str
) -> Section:
    """The calls of a loop share a row when they share a verdict."""
    _ = translator(lang)
    counts = Counter((row.line, row.name, row.verdict, _note(row, lang)) for row in verdicts)
    rows = [
        (name if count == 1 else f"{name} × {count}", verdict, note)
        for (_line, name, verdict, note), count in counts.items()
    ]
    lines = [str(line or "") for line, *_rest in counts]
    columns = pd.Index([heading, "verdict", "note"], name=_("line"))
    return verdict_section(key, title, pd.DataFrame(rows, lines, columns), lang)


def _note(row: Verdict, lang: str) -> str:
    """Why a row was not compared, or else R's faults and the fields that one side lacks."""
    if row.check is None:
        return row.remark.worded(lang) if row.remark else ""
    lacking = row.check.omissions("only ours", "only theirs")
    return " ".join(all_worded([*fault_remarks(row.check), *lacking], lang))


def _without_twin(mentions: tuple[Mention, ...], _: Translate) -> Section:
    lines: dict[tuple[str, str], list[int]] = {}
    for mention in mentions:
        lines.setdefault((mention.function, mention.package), []).append(mention.line)
    rows = [(package or "?", _listed(numbers)) for (_name, package), numbers in lines.items()]
    table = pd.DataFrame(rows, [name for name, _package in lines], [_("package"), _("lines")])
    return Section("not_covered", _("Calls without a twin"), table)


def _differences(verdicts: tuple[Verdict, ...], lang: str) -> list[Section]:
    """The fields and the arbiter's ruling of the first failure of each line."""
    _ = translator(lang)
    heading = _("Line {line}, {name}: {title}")
    sections: dict[str, Section] = {}
    for row in verdicts:
        if row.passed or row.check is None:
            continue
        summary = row.check.summary(lang)
        for k, own in enumerate(summary.sections):
            key = f"{row.line} {row.name} {own.key}"
            title = heading.format(line=row.line, name=row.name, title=own.title)
            note = own.note if k else " ".join(filter(None, [own.note, *summary.notes]))
            sections.setdefault(key, replace(own, key=key, title=title, note=note))
    return list(sections.values())
