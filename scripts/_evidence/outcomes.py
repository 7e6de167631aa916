"""What one generated case comes to."""

from typing import NamedTuple

from furtado_py.crosscheck import VERDICTS, Check
from furtado_py.crosscheck.comparison.verdicts import FAINT
from furtado_py.crosscheck.result import DIFFERENT

UNEXPLAINED = "UNEXPLAINED"
REFUSED = "refused"


class Outcome(NamedTuple):
    """The least alike of the fields' verdicts, why any is different, and the flipped axes."""

    kind: str
    verdict: str
    causes: tuple[str, ...] = ()
    flipped: tuple[int, ...] | None = None


def of_check(kind: str, check: Check) -> Outcome:
    causes = []
    for row in check.findings:
        if row.verdict != DIFFERENT:
            continue
        if row.fault:
            causes.append(row.fault.split(" Here ")[0])
        elif row.says(FAINT):
            causes.append("Rounding decides the coordinates on an axis with almost no inertia.")
        else:
            causes.append(f"{UNEXPLAINED}: {row.field}, on input of the kind '{kind}'")
    causes += [f"{UNEXPLAINED}: {note}" for note in check.notes if "only one result" in note]
    verdict = max((row.verdict for row in check.findings), key=VERDICTS.index)
    has_result = len(check.findings) > 1
    return Outcome(
        kind, verdict, tuple(dict.fromkeys(causes)), check.flipped if has_result else None
    )
