"""The answer of a check of printed output."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from furtado_py._display.language import translator
from furtado_py._display.summary import Section, Summary
from furtado_py.crosscheck.result import Answer, verdict_section
from furtado_py.crosscheck.wording import Remark, all_worded

_ = translator("en")

RIGHT, WRONG, UNKNOWN, TOO_FEW = _("right"), _("wrong"), _("not recognised"), _("too few digits")


class PrintedNumber(NamedTuple):
    """One number: its line from 1, its text, its verdict, and our value for it."""

    line: int
    text: str
    verdict: str
    value: float = math.nan


@dataclass(frozen=True)
class PrintedBlock:
    """Numbers that were printed together, and which of our quantities they are, if any."""

    quantity: str | None
    numbers: tuple[PrintedNumber, ...]
    remarks: tuple[Remark, ...] = ()
    is_suspect: bool = False
    """Whether it was not recognised, though its name or its labels are the analysis's."""

    @property
    def line(self) -> int:
        """The line of its first number."""
        return self.numbers[0].line

    @property
    def verdict(self) -> str:
        """Wrong if any of its numbers is. Otherwise they all have the same verdict."""
        is_wrong = any(number.verdict == WRONG for number in self.numbers)
        return WRONG if is_wrong else self.numbers[0].verdict

    @property
    def failed(self) -> bool:
        """Whether it stops the check from passing."""
        return self.is_suspect or self.verdict == WRONG


@dataclass(frozen=True, eq=False, repr=False)
class PrintedCheck(Answer):
    """R's printed output against our values. It is true when it passes.

    Attributes
    ----------
    analysis : {"cca", "ca", "mca"}
    blocks : tuple
        Each has a ``line``, a ``quantity``, a ``verdict`` and its ``numbers``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> x, y = soils[["Ca", "Mg"]], soils[["SB", "t"]]
    >>> result = fp.crosscheck.check("cca", x, y, printed="$cor\\n[1] 0.9997230 0.2204951")
    >>> result.passed, [(number.line, number.text) for number in result.wrong]
    (False, [(2, '0.2204951')])
    """

    analysis: str
    blocks: tuple[PrintedBlock, ...]

    @property
    def numbers(self) -> tuple[PrintedNumber, ...]:
        """Every number, with its ``line``, ``text``, ``verdict`` and our ``value``."""
        return tuple(number for block in self.blocks for number in block.numbers)

    @property
    def wrong(self) -> tuple[PrintedNumber, ...]:
        """The numbers that are wrong."""
        return tuple(number for number in self.numbers if number.verdict == WRONG)

    @property
    def passed(self) -> bool:
        """Whether some numbers are right, none is wrong, and no unknown block has our labels."""
        has_evidence = any(block.verdict == RIGHT for block in self.blocks)
        return has_evidence and not any(block.failed for block in self.blocks)

    @property
    def table(self) -> pd.DataFrame:
        """For each block, by its line: ``numbers``, ``verdict``, ``quantity`` and ``note``."""
        return self._table("en")

    def _table(self, lang: str) -> pd.DataFrame:
        rows = []
        for block in self.blocks:
            note = "; ".join(all_worded(block.remarks, lang))
            rows.append((len(block.numbers), block.verdict, block.quantity or "", note))
        index = pd.Index([block.line for block in self.blocks], name="line")
        return pd.DataFrame(rows, index, [_("numbers"), _("verdict"), _("quantity"), _("note")])

    def _counts(self) -> dict[str, int]:
        counts = Counter(number.verdict for number in self.numbers)
        return {verdict: counts[verdict] for verdict in (RIGHT, WRONG, UNKNOWN, TOO_FEW)}

    def to_dict(self) -> dict[str, object]:
        """Everything as plain values, ready for ``json.dumps``."""
        blocks = [
            {
                "line": block.line,
                "quantity": block.quantity,
                "verdict": block.verdict,
                "notes": list(all_worded(block.remarks)),
                "numbers": list(map(_plain, block.numbers)),
            }
            for block in self.blocks
        ]
        return {
            "analysis": self.analysis,
            "passed": self.passed,
            "counts": self._counts(),
            "wrong": list(map(_plain, self.wrong)),
            "blocks": blocks,
        }

    def summary(self, lang: str = "en") -> Summary:
        """The blocks and the wrong numbers, in English or Portuguese."""
        _ = translator(lang)
        table = self._table(lang).rename_axis(_("line"))
        sections = []
        if self.blocks:
            sections.append(verdict_section("blocks", _("Blocks"), table, lang, ".0f"))
        if self.wrong:
            rows = [
                (number.line, number.text, f"{number.value:.10g}", block.quantity)
                for block in self.blocks
                for number in block.numbers
                if number.verdict == WRONG
            ]
            columns = [_("line"), _("printed"), _("right value"), _("quantity")]
            wrong = pd.DataFrame(rows, columns=columns).set_index(columns[0])
            sections.append(Section("wrong", _("Wrong numbers"), wrong, max_rows=200))
        right, n_wrong, unknown, too_few = self._counts().values()
        counts = _(
            "Right to their digits: {right}. Wrong: {wrong}. Not recognised: {unknown}. "
            "With too few digits to tell: {too_few}."
        ).format(right=right, wrong=n_wrong, unknown=unknown, too_few=too_few)
        outcome = _("The printout passes.") if self.passed else _("The printout does not pass.")
        if self.passed and unknown:
            outcome = _("The printout passes in part. What was not recognised was not checked.")
        return Summary(_("Cross-check of printed output"), tuple(sections), (outcome, counts))


def _plain(number: PrintedNumber) -> dict[str, object]:
    return number._asdict() | {"value": number.value if math.isfinite(number.value) else None}
