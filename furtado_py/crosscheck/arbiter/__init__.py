"""Which side is right, by exact arithmetic. mpmath is loaded only when a ruling is asked for."""

from dataclasses import replace

from furtado_py.crosscheck.analyses.cases import Case
from furtado_py.crosscheck.comparison.fields import Fields
from furtado_py.crosscheck.result import Check
from furtado_py.crosscheck.wording import verbatim
lazy from furtado_py.crosscheck.arbiter.ruling import arbitrate
lazy from furtado_py.crosscheck.arbiter.truth import OutOfReach


def with_ruling(
    check: Check, case: Case, ours: Fields, theirs: Fields, is_same_input: bool
) -> Check:
    """The check with the arbiter's ruling, or with the reason why there is none."""
    try:
        return replace(check, ruling=arbitrate(case, ours, theirs, check.tolerance, is_same_input))
    except OutOfReach as reason:
        return replace(check, remarks=(*check.remarks, verbatim(reason)))
