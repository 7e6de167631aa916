"""The answer of a script's check."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import pandas as pd

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import Section, Summary
from furtado_py.crosscheck.result import Check
from furtado_py.crosscheck.scripts.wording import worded
from furtado_py.crosscheck.wording import Remark, remark

REFUSED = "refused"
BOTH_STOP = "both stop"
NOT_COMPARED = "not compared"
DRAWN = "drawn"
NOT_DRAWN = "not drawn"
_NEUTRAL = (BOTH_STOP, NOT_COMPARED, DRAWN, NOT_DRAWN)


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
        return worded(self.remark) if self.remark else ""

    @property
    def passed(self) -> bool:
        """Whether it shows no difference, but for a proved fault of R."""
        return self.verdict in _NEUTRAL if self.check is None else self.check.explained

    def to_dict(self, key: str) -> dict[str, object]:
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
        return worded(self.remark)

    def to_dict(self) -> dict[str, object]:
        return {"file": self.file, "line": self.line, "cell": self.cell, "message": self.message}


@dataclass(frozen=True, eq=False, repr=False)
class ScriptCheck:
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
    remarks: tuple[Remark, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        """What else was not compared."""
        return tuple(map(worded, self.remarks))

    @property
    def passed(self) -> bool:
        """Whether it ran to its end, something was compared, and no difference is unexplained."""
        return not self._objections(translator("en"))

    def _objections(self, _: Translate) -> list[str]:
        objections = [] if self.finished else [_("The run did not reach the end.")]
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

    def to_dict(self) -> dict[str, object]:
        """Everything as plain values, ready for ``json.dumps``."""
        return {
            "script": self.script,
            "port": self.port,
            "passed": self.passed,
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
        passed = _("Passed. Calls compared: {calls}.")
        if self.port is not None:
            passed = _("Passed. Calls compared: {calls}. Variables compared: {variables}.")
        passed = passed.format(calls=_compared(self.calls), variables=_compared(self.variables))
        skipped = _("Line {line}: {name} was skipped.")
        notes = (
            *(self._objections(_) or [passed]),
            *(_failure(failure, lang) for failure in self.failed_lines),
            *(skipped.format(line=row.line, name=row.function) for row in self.skipped),
            *(worded(said, lang) for said in self.remarks),
        )
        shown = tuple(section for section in sections if len(section.table))
        return Summary(_("Check of {script}").format(script=self.script), shown, notes)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, dict.fromkeys(items)))


def _compared(verdicts: tuple[Verdict, ...]) -> int:
    return sum(row.check is not None for row in verdicts)


def _failure(failure: FailedLine, lang: str) -> str:
    _ = translator(lang)
    phrase = _("{file}, line {line}, stopped: {message}")
    if failure.cell is not None:
        phrase = _("{file}, cell {cell}, line {line}, stopped: {message}")
    return phrase.format(**vars(failure), message=worded(failure.remark, lang))


def _verdicts(
    key: str, title: str, heading: str, verdicts: tuple[Verdict, ...], lang: str
) -> Section:
    """The calls of a loop share a row when they share a verdict. Notes go under the table."""
    _ = translator(lang)
    counts: Counter[tuple[int, str, str, str]] = Counter()
    marks: dict[str, str] = {}
    for row in verdicts:
        notes = [worded(row.remark, lang)] if row.remark else []
        if row.check is not None:
            notes += [_("Known fault of R: {fault}").format(fault=f) for f in row.check.faults]
        note = " ".join(notes)
        mark = marks.setdefault(note, f"[{len(marks) + 1}]") if note else ""
        counts[row.line, row.name, worded(remark(row.verdict), lang), mark] += 1
    rows = [
        (name if count == 1 else f"{name} × {count}", verdict, mark)
        for (_line, name, verdict, mark), count in counts.items()
    ]
    lines = [str(line or "") for line, *_rest in counts]
    table = pd.DataFrame(rows, lines, pd.Index([heading, _("verdict"), _("note")], name=_("line")))
    return Section(key, title, table, " ".join(f"{mark} {note}" for note, mark in marks.items()))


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
