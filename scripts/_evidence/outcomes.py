"""What one generated case comes to, and whether a twin's cases bear out what we claim."""

from typing import NamedTuple

from scipy import stats

from _evidence.calls import Call, Input
from furtado_py import InputError, r
from furtado_py.crosscheck.calls import Checked, check_call
from furtado_py.crosscheck.result import SCALING, SIGN
from furtado_py.crosscheck.runs import Failure

UNEXPLAINED = "UNEXPLAINED"
REFUSED = "refused"
HARD_SIGNS = 0.85
"""The share of hard cases that must have R's signs on their first two axes."""


class Outcome(NamedTuple):
    """The least alike of the fields' verdicts, why any is different, and the flipped axes."""

    kind: str
    verdict: str
    causes: tuple[str, ...] = ()
    flipped: tuple[int, ...] | None = None


def _check(call: Call, theirs: object, seed: int | None, first: object = None) -> Checked:
    """``first`` stands in for the call's first argument."""
    if seed is not None:
        r.set_seed(seed)
    arguments, options = call.our_arguments()
    if first is not None:
        arguments[0] = first
    origin = call.inner.twin if call.inner and call.twin.kind == "generic" else None
    return check_call(call.twin, arguments, options, theirs, origin=origin, arbiter=False)


def outcome(case: Input) -> Outcome:
    kind, call, seed = case
    theirs = call.in_r(seed)
    try:
        check = _check(call, theirs, seed).check
    except InputError as error:
        accepted = f"{UNEXPLAINED}: R accepts input of the kind '{kind}', and we say: {error}"
        return Outcome(
            kind, REFUSED, ("R refuses it too." if isinstance(theirs, Failure) else accepted,)
        )
    source = call.inner if call.inner and call.inner.twin.axes else None
    has_axes = (source or call).twin.axes is not None and not isinstance(theirs, Failure)
    flipped = check.flipped if has_axes else None
    if source and has_axes and not check.explained:
        # What is derived from an analysis differs wherever rounding has flipped one of its axes.
        analysis = _check(source, source.in_r(seed), seed)
        flipped = analysis.check.flipped
        check = _check(call, theirs, seed, analysis.with_signs_of_r(source.twin)).check
        if check.passed:
            return Outcome(kind, SIGN, (), flipped)
    causes = list(check.faults)
    for row in check.findings:
        if row.failed and row.says("faint"):
            causes.append("No fault of R: rounding decides an axis with almost no inertia.")
        elif (row.failed and not row.faults) or row.verdict == SCALING:
            causes.append(f"{UNEXPLAINED}: {row.field}, on input of the kind '{kind}'")
    alone = [name for name, why in check.left_out.items() if why.kind.startswith("only")]
    causes += [f"{UNEXPLAINED}: only one result has {name}" for name in alone]
    return Outcome(kind, check.verdict, tuple(dict.fromkeys(causes)), flipped)


def flips(outcomes: list[Outcome], is_plain: bool, last_axis: float) -> tuple[int, int]:
    """How many cases have a flipped axis up to the last, and how many have axes."""
    chosen = [o for o in outcomes if o.flipped is not None and (o.kind == "plain") == is_plain]
    return sum(any(axis <= last_axis for axis in o.flipped or ()) for o in chosen), len(chosen)


def objections(outcomes: list[Outcome], signs: float) -> list[str]:
    """Why these cases do not bear out a twin. An empty list says that they do."""
    found = [cause for o in outcomes for cause in o.causes if cause.startswith(UNEXPLAINED)]
    if 2 * sum(o.verdict == REFUSED for o in outcomes) >= len(outcomes):
        found.append("half the cases or more were refused, and so not compared")
    for is_plain, share in ((True, signs), (False, min(signs, HARD_SIGNS))):
        flipped, count = flips(outcomes, is_plain, 2)
        if stats.binom.sf(flipped - 1, count, 1 - share) < 1e-3:
            found.append(f"{flipped} of {count} cases have other signs than R's")
    return list(dict.fromkeys(found))
