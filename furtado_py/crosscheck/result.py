"""The answer of a cross-check."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from furtado_py._display.language import translator
from furtado_py._display.summary import Section, Summary
from furtado_py.crosscheck.wording import Phrase as _
from furtado_py.crosscheck.wording import worded

IDENTICAL = _("identical")
SIGN = _("same up to sign")
SCALING = _("same up to a known scaling")
SUBSPACE = _("same subspace")
DIFFERENT = _("different")
VERDICTS = (IDENTICAL, SIGN, SCALING, SUBSPACE, DIFFERENT)


@dataclass(frozen=True)
class Finding:
    """The verdict on one field. ``digits`` is NaN for text, and where nothing could be compared."""

    field: str
    verdict: str
    digits: float
    notes: tuple[str, ...] = ()
    fault: str | None = None
    """The known fault of R that makes it different, if one does."""

    def says(self, template: str) -> bool:
        """Whether one of the notes was made from this phrase."""
        return any(getattr(note, "template", None) == template for note in self.notes)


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
    values: dict[str, list[Any]]
    conclusion: str


@dataclass(frozen=True, eq=False, repr=False)
class Check:
    """Our result against R's, field by field. It is true when no field is different.

    Attributes
    ----------
    function : str
        The function of R whose result was compared.
    findings : tuple of Finding
    tolerance : float
    notes : tuple of str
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
    notes: tuple[str, ...] = ()
    flipped: tuple[int, ...] = ()
    ruling: Ruling | None = None

    @property
    def different(self) -> tuple[str, ...]:
        """The fields that are different."""
        return tuple(row.field for row in self.findings if row.verdict == DIFFERENT)

    @property
    def faults(self) -> tuple[str, ...]:
        """The known faults of R that cause a difference here."""
        return tuple(dict.fromkeys(row.fault for row in self.findings if row.fault))

    @property
    def passed(self) -> bool:
        """Whether no field is different. Flips, known scalings and ties pass."""
        return not self.different

    @property
    def table(self) -> pd.DataFrame:
        """A row for each field: ``digits`` of agreement, ``verdict`` and ``note``."""
        return self._table("en")

    def _table(self, lang: str) -> pd.DataFrame:
        translate = translator(lang)
        rows = [
            (
                row.digits,
                worded(row.verdict, translate),
                "; ".join(worded(note, translate) for note in _notes(row)),
            )
            for row in self.findings
        ]
        index = pd.Index([row.field for row in self.findings], name="field")
        return pd.DataFrame(rows, index=index, columns=["digits", "verdict", "note"])

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain values, ready for ``json.dumps``."""
        arbiter = None
        if ruling := self.ruling:
            arbiter = {
                "digits": _records(ruling.digits),
                "exact": {name: list(map(_fifty, row)) for name, row in ruling.values.items()},
                "conclusion": str(ruling.conclusion),
            }
        return {
            "function": self.function,
            "passed": self.passed,
            "tolerance": self.tolerance,
            "flipped": list(self.flipped),
            "fields": _records(self.table),
            "notes": list(map(str, self.notes)),
            "faults": list(map(str, self.faults)),
            "arbiter": arbiter,
        }

    def summary(self, lang: str = "en") -> Summary:
        """The table, the arbiter's ruling and the known faults, in English or Portuguese."""
        translate = translator(lang)

        def say(phrase: str) -> str:
            return worded(phrase, translate)

        table = self._table(lang)
        remarks = table.groupby("note", sort=False).groups
        footnotes = {note: f"[{k}]" for k, note in enumerate(filter(None, remarks), 1)}
        table["note"] = [footnotes.get(note, "") for note in table["note"]]
        table.columns = [say(_("digits")), say(_("verdict")), say(_("note"))]
        legend = " ".join(f"{mark} {note}." for note, mark in footnotes.items())
        sections = [Section("fields", say(_("Fields")), table.rename_axis(None), legend, ".1f")]
        if ruling := self.ruling:
            digits = ruling.digits.rename(index=say).rename_axis(None)
            digits.columns = [say(_("ours")), "R", say(_("the data allow"))]
            title = say(_("Correct digits, against 50-digit arithmetic"))
            sections.append(Section("arbiter", title, digits, say(ruling.conclusion), ".1f"))
        outcome = (
            _("No field is different, within {tolerance:g} of its size.")
            if self.passed
            else _("Different, by more than {tolerance:g} of their size: {fields}.")
        ).format(tolerance=self.tolerance, fields=", ".join(self.different))
        faults = [_("Known fault of R: {fault}").format(fault=fault) for fault in self.faults]
        title = _("Cross-check against R's {function}").format(function=self.function)
        return Summary(
            say(title), tuple(sections), tuple(map(say, (outcome, *faults, *self.notes)))
        )

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def _notes(finding: Finding) -> tuple[str, ...]:
    return (*finding.notes, _("a known fault of R")) if finding.fault else finding.notes


def _records(table: pd.DataFrame) -> dict[str, dict[str, Any]]:
    plain = table.astype(object).where(table.notna(), None)
    return {str(name): row for name, row in plain.to_dict("index").items()}


def _fifty(value: Any) -> str:
    import mpmath

    return mpmath.nstr(value, 50)
