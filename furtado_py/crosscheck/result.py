"""The answer of a cross-check."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd
lazy from mpmath import mpf, nstr

from furtado_py._display.language import translator
from furtado_py._display.summary import PrintsAsSummary, Section, Summary
from furtado_py.crosscheck.wording import Remark, all_worded, remark, verbatim

_ = translator("en")

VERDICTS = (
    _("identical"),
    _("same up to sign"),
    _("same up to a known scaling"),
    _("same subspace"),
    _("different"),
)
"""From the most alike to the least."""
IDENTICAL, SIGN, SCALING, SUBSPACE, DIFFERENT = VERDICTS
NOTHING = _("nothing compared")
WHOLE = "result"
"""The field that stands for a result as a whole."""


class KnownFault(NamedTuple):
    """A fault of R: its name, such as ``ccp-roy-df``, and a sentence on what R does."""

    name: str
    text: str


@dataclass(frozen=True)
class Finding:
    """The verdict on one field. ``digits`` is NaN for text, and where nothing could be compared."""

    field: str
    verdict: str
    digits: float
    remarks: tuple[Remark, ...] = ()
    faults: tuple[KnownFault, ...] = ()
    """The known faults of R that predict R's value, where that is different."""
    is_refused: bool = False
    """Whether a strict comparison fails it for its sign or its scale."""

    @property
    def failed(self) -> bool:
        """Whether it stops the check from passing."""
        return self.is_refused or self.verdict in (DIFFERENT, NOTHING)

    @property
    def fault(self) -> str | None:
        """The description of its first fault, if it has any."""
        return self.faults[0].text if self.faults else None

    @property
    def notes(self) -> tuple[str, ...]:
        """Its remarks, in English."""
        return all_worded(self.remarks)

    def says(self, *kinds: str) -> bool:
        """Whether it has a remark of one of these kinds."""
        return any(said.kind in kinds for said in self.remarks)


@dataclass(frozen=True, eq=False)
class Ruling:
    """What the arbiter found.

    Attributes
    ----------
    digits : DataFrame
        For each quantity, the correct digits of ``ours`` and of ``R``, and those that the
        conditioning of the data ``allowed``.
    values : dict
        Each quantity's exact values, as ``mpmath`` numbers of 50 digits.
    conclusion : str
    """

    digits: pd.DataFrame
    values: dict[str, list[mpf]]
    remark: Remark

    @property
    def conclusion(self) -> str:
        """Which side is right, in English."""
        return self.remark.worded()


class Answer(PrintsAsSummary):
    """What every check returns. It is true when it passed."""

    @property
    @abstractmethod
    def passed(self) -> bool:
        """Whether something was compared, and nothing fails."""

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, eq=False, repr=False)
class Check(Answer):
    """Our result against R's, field by field. It is true when no field fails.

    Attributes
    ----------
    function : str
        The function of R whose result was compared, if that is known.
    findings : tuple of Finding
    tolerance : float
    flipped : tuple of int
        The pairs or axes, from 1, whose sign is the opposite of ours. Tied ones have no sign.
    ruling : Ruling or None
        The arbiter's, if it ran.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> ours = fp.r.cancor(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> check = fp.crosscheck.compare(ours, {**vars(ours), "xcoef": -ours.xcoef})
    >>> check.passed, check.different
    (False, ('xcoef',))
    """

    function: str
    findings: tuple[Finding, ...]
    tolerance: float
    remarks: tuple[Remark, ...] = ()
    flipped: tuple[int, ...] = ()
    ruling: Ruling | None = None
    left_out: Mapping[str, Remark] = field(default_factory=dict)

    @property
    def different(self) -> tuple[str, ...]:
        """The fields that fail."""
        return tuple(row.field for row in self.findings if row.failed)

    @property
    def passed(self) -> bool:
        """Whether something was compared, and no field fails."""
        return bool(self.findings) and not self.different

    @property
    def explained(self) -> bool:
        """Whether each field that fails has the value that a known fault of R predicts."""
        return bool(self.findings) and all(row.faults for row in self.findings if row.failed)

    @property
    def verdict(self) -> str:
        """The worst verdict of the fields that fail, or of all the fields if none does."""
        rows = [row for row in self.findings if row.failed] or self.findings
        return max((row.verdict for row in rows), key=(*VERDICTS, NOTHING).index, default=NOTHING)

    @property
    def faults(self) -> tuple[str, ...]:
        """The known faults of R that cause a difference here."""
        return tuple(dict.fromkeys(fault.text for row in self.findings for fault in row.faults))

    @property
    def fault_names(self) -> tuple[str, ...]:
        """The names of those faults."""
        return tuple(dict.fromkeys(fault.name for row in self.findings for fault in row.faults))

    @property
    def not_compared(self) -> dict[str, str]:
        """Each field that was not compared, and why."""
        return {name: why.worded() for name, why in self.left_out.items()}

    @property
    def notes(self) -> tuple[str, ...]:
        """The remarks on the result as a whole, and what was not compared."""
        return all_worded([*self.remarks, *self.omissions()])

    def omissions(self, *kinds: str) -> list[Remark]:
        """What was not compared, in one remark for each reason. ``kinds`` picks some reasons."""
        by_reason: dict[Remark, list[str]] = {}
        for name, why in self.left_out.items():
            by_reason.setdefault(why, []).append(name)
        return [
            remark("not compared fields", fields=", ".join(names), reason=why)
            for why, names in by_reason.items()
            if why.kind in kinds or not kinds
        ]

    @property
    def table(self) -> pd.DataFrame:
        """A row for each field: ``digits`` of agreement, ``verdict`` and ``note``."""
        return self._table("en")

    def _table(self, lang: str) -> pd.DataFrame:
        rows = []
        for row in self.findings:
            remarks = (*row.remarks, remark("fault")) if row.faults else row.remarks
            rows.append((row.digits, row.verdict, "; ".join(all_worded(remarks, lang))))
        index = pd.Index([row.field for row in self.findings], name="field")
        return pd.DataFrame(rows, index=index, columns=[_("digits"), _("verdict"), _("note")])

    def to_dict(self) -> dict[str, object]:
        """Everything as plain values, ready for ``json.dumps``."""
        arbiter = None
        if ruling := self.ruling:
            digits = _records(ruling.digits)
            exact = {name: [nstr(x, 50) for x in row] for name, row in ruling.values.items()}
            arbiter = {"digits": digits, "exact": exact, "conclusion": ruling.conclusion}
        return {
            "function": self.function,
            "passed": self.passed,
            "verdict": self.verdict,
            "tolerance": self.tolerance,
            "flipped": list(self.flipped),
            "fields": _records(self.table),
            "not_compared": self.not_compared,
            "notes": list(self.notes),
            "faults": list(self.faults),
            "fault_names": list(self.fault_names),
            "arbiter": arbiter,
        }

    def summary(self, lang: str = "en") -> Summary:
        """The table, the arbiter's ruling and the known faults, in English or Portuguese."""
        _ = translator(lang)
        table = self._table(lang).rename_axis(None)
        sections = [verdict_section("fields", _("Fields"), table, lang, ".1f")]
        if ruling := self.ruling:
            digits = ruling.digits.rename(index=lambda name: remark(name).worded(lang))
            digits.columns = [_("ours"), "R", _("the data allow")]
            title = _("Correct digits, against 50-digit arithmetic")
            sections.append(Section("arbiter", title, digits, ruling.remark.worded(lang), ".1f"))
        if self.passed:
            outcome = _("No field is different, within {tolerance:g} of its size.")
        elif self.verdict == NOTHING:
            outcome = _("Nothing could be compared.")
        else:
            outcome = _("Different, by more than {tolerance:g} of their size: {fields}.")
        outcome = outcome.format(tolerance=self.tolerance, fields=", ".join(self.different))
        notes = all_worded([*fault_remarks(self), *self.remarks, *self.omissions()], lang)
        title = _("Cross-check against R")
        if self.function:
            title = _("Cross-check against R's {function}").format(function=self.function)
        return Summary(title, tuple(sections), (outcome, *notes))


def fault_remarks(check: Check) -> list[Remark]:
    return [remark("known fault", fault=verbatim(text)) for text in check.faults]


def verdict_section(
    key: str, title: str, table: pd.DataFrame, lang: str, formats: str = ".6f"
) -> Section:
    """A table with its headings and verdicts translated, and its notes as footnotes."""
    _ = translator(lang)
    notes = filter(None, dict.fromkeys(table["note"]))
    marks = {note: f"[{k}]" for k, note in enumerate(notes, 1)}
    footnotes = " ".join(f"{mark} {note.rstrip('.')}." for note, mark in marks.items())
    shown = table.assign(verdict=table["verdict"].map(_), note=table["note"].replace(marks))
    return Section(key, title, shown.rename(columns=_), footnotes, formats)


def _records(table: pd.DataFrame) -> dict[str, object]:
    plain = table.astype(object).where(table.notna(), None)
    return {str(name): row for name, row in plain.to_dict("index").items()}
