"""Two results: each field gets a verdict, or is named as not compared."""

import math
from dataclasses import dataclass, replace

import numpy as np

from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.comparison.axes import align
from furtado_py.crosscheck.comparison.fields import Fields, with_names
from furtado_py.crosscheck.comparison.pairing import FieldPair, pair_fields
from furtado_py.crosscheck.comparison.verdicts import ROUNDING, Judge
from furtado_py.crosscheck.result import DIFFERENT, NOTHING, SCALING, SIGN, WHOLE, Check, Finding
from furtado_py.crosscheck.table import axes_of, marks_of
from furtado_py.crosscheck.wording import Remark, remark, verbatim
from furtado_py.r.twins.row import Axes, LabelSource, Patterns, Twin, matches

TOLERANCE = 1e-8

_OF_THE_CALL = ("call", "call$*", "*$call", "*$call$*", "terms", "data.name", "*$data.name")
_SIGNS = ("flipped", "negated", "columns flipped")
_SCALES = (
    "times",
    "divided by",
    "columns times",
    "times the singular values",
    "divided by the singular values",
)


@dataclass(frozen=True, eq=False)
class Rules:
    """How two results are compared."""

    twin: Twin | None
    tolerance: float = TOLERANCE
    n: int | None = None
    """The number of rows, for the scalings by √(n−1) and the like."""
    strict: bool = False
    """Whether a flipped sign, another scale and other labels fail."""
    is_partial: bool = False
    """Whether ours is a result of another kind, which may hold fewer fields, rows and axes."""

    @property
    def axes(self) -> Axes:
        return axes_of(self.twin)

    @property
    def names(self) -> LabelSource:
        return self.twin.names if self.twin else LabelSource()


def compare_fields(
    ours: Fields, theirs: Fields, rules: Rules, complete: Fields | None = None
) -> Check:
    """``complete`` is our result with every axis, for when the last kept one ties with the next."""
    ours, theirs = with_names(ours, rules.names), with_names(theirs, rules.names)
    ours, theirs, left_out = _comparable(ours, theirs, rules)
    if complete is not None:
        wider = with_names(complete, rules.names)
        ours |= {name: wider[name] for name in ours if rules.axes.has_columns(name)}
    pairs = {
        name: pair_fields(name, ours, theirs, rules.axes, rules.names, rules.is_partial)
        for name in theirs
    }
    judge = _judge(ours, pairs, rules, may_be_wider=rules.is_partial or complete is not None)
    findings = [_finding(judge, name, pair, rules) for name, pair in pairs.items()]
    findings = _scaled_as_one(findings, rules.axes)
    if rules.strict:
        findings = [*map(_strictly, findings), *(_lacking(left_out, rules) if pairs else ())]
    if rules.twin is None and list(pairs) == [""] and _is_rounding(pairs[""], rules.tolerance):
        findings = [Finding("", NOTHING, math.nan, (remark("rounding"),))]
    if not _is_evidence(findings, pairs):
        findings = [row for row in findings if row.field]
        findings.append(Finding(WHOLE, NOTHING, math.nan, (remark("nothing in common"),)))
    return Check(
        rules.twin.name if rules.twin else "",
        tuple(replace(row, field=row.field or WHOLE) for row in findings),
        rules.tolerance,
        flipped=tuple(k + 1 for k in judge.alignment.flipped),
        left_out=left_out,
    )


def _comparable(
    ours: Fields, theirs: Fields, rules: Rules
) -> tuple[Fields, Fields, dict[str, Remark]]:
    """The fields to compare, and the reason for each of the others."""
    skips: list[tuple[Patterns, Remark]] = [(_OF_THE_CALL, remark("of the call"))]
    for skip in rules.twin.skipped if rules.twin else ():
        key, text = skip.unless or ("", "")
        if not (skip.unless and key in ours and ours[key].as_labels == (text,)):
            skips.append((skip.fields, verbatim(skip.reason)))

    def reason(name: str) -> Remark | None:
        return next((why for patterns, why in skips if matches(name, patterns)), None)

    sides: tuple[Fields, Fields] = ({}, {})
    left_out = {}
    for name in theirs | ours:
        held = [fields[name] for fields in (ours, theirs) if name in fields]
        if all(field.is_blank for field in held) and (name or len(held) == 1):
            continue
        if why := reason(name):
            left_out[name.partition("$")[0] if why.kind == "of the call" else name] = why
        elif len(held) == 1:
            if not (rules.is_partial and name in ours):
                left_out[name or WHOLE] = remark("only ours" if name in ours else "only theirs")
        else:
            for side, field in zip(sides, held, strict=True):
                paths = [f"{name}${label}" for label in field.labels[1] or ()]
                dropped = {path: why for path in paths if (why := reason(path))}
                kept = [j for j, path in enumerate(paths) if path not in dropped]
                side[name] = field.take(kept, 1) if dropped else field
                left_out |= dropped
    return *sides, left_out


def _judge(ours: Fields, pairs: dict[str, FieldPair], rules: Rules, may_be_wider: bool) -> Judge:
    axes = rules.axes
    numeric = {name: (pair.ours, pair.theirs) for name, pair in pairs.items() if not pair.has_text}
    found = [
        next((numeric[name] for key in side for name in numeric if matches(name, (key,))), None)
        for side in axes.sides
    ]
    stand_in = next(filter(None, found), (np.empty((0, 0)), np.empty((0, 0))))
    leads = [lead or stand_in for lead in found]
    if axes.spectrum and axes.spectrum in ours and not ours[axes.spectrum].has_text:
        spectrum = np.nan_to_num(ours[axes.spectrum].values[:, :1].ravel())
    else:
        spectrum = np.arange(max((lead[0].shape[1] for lead in leads), default=0), 0.0, -1)
    sizes = [np.abs(mine[np.isfinite(mine)]).max(initial=0.0) for mine, _ in numeric.values()]
    # What counts as zero shrinks with a result whose numbers are all small, but not a bare value's.
    unit = min(1.0, max(sizes, default=1.0)) if rules.twin or len(sizes) > 1 else 1.0
    analysis = rules.twin.analysis if rules.twin else None
    alignment = align(leads, spectrum, rules.tolerance)
    zero = ROUNDING * (unit or 1.0)
    return Judge(axes, alignment, spectrum, rules.n, rules.tolerance, zero, analysis, may_be_wider)


def _finding(judge: Judge, name: str, pair: FieldPair, rules: Rules) -> Finding:
    finding = replace(judge, tolerance=max(judge.tolerance, pair.tolerance)).finding(name, pair)
    for loose in rules.twin.loose if rules.twin else ():
        if finding.failed and matches(name, loose.fields) and loose.tolerance > judge.tolerance:
            finding = replace(judge, tolerance=loose.tolerance).finding(name, pair)
            why = remark("loose", tolerance=loose.tolerance, reason=loose.reason)
            return replace(finding, remarks=(*finding.remarks, why))
    return finding


def _scaled_as_one(findings: list[Finding], axes: Axes) -> list[Finding]:
    """A scaling is another convention only if every field of its group has it."""
    alone: set[str] = set()
    for group in axes.scalings:
        scalings = {
            row.field: tuple(said for said in row.remarks if said.kind in _SCALES)
            for row in findings
            if matches(row.field, group) and not row.failed and not math.isnan(row.digits)
        }
        if len(set(scalings.values())) > 1:
            alone |= {name for name, scaling in scalings.items() if scaling}
    return [
        Finding(row.field, DIFFERENT, 0.0, (*row.remarks, remark("scaled alone")))
        if row.field in alone
        else row
        for row in findings
    ]


def _strictly(row: Finding) -> Finding:
    """Fail another sign, scale or labels. A bare value's verdict then names the sign or scale."""
    if row.verdict == DIFFERENT and not row.field and row.says(*_SIGNS, *_SCALES):
        return replace(row, verdict=SIGN if row.says(*_SIGNS) else SCALING, is_refused=True)
    if row.says("relabelled"):
        return replace(row, verdict=DIFFERENT)
    return replace(row, is_refused=row.says(*_SIGNS, *_SCALES))


def _lacking(left_out: dict[str, Remark], rules: Rules) -> list[Finding]:
    """Fail the fields that one side lacks, except a twin's minor ones: R's versions vary there."""
    return [
        Finding(name, DIFFERENT, math.nan, (why,))
        for name, why in left_out.items()
        if why.kind in ("only ours", "only theirs")
        and not rules.is_partial
        and (rules.twin is None or name in marks_of(rules.twin))
    ]


def _is_rounding(pair: FieldPair, tolerance: float) -> bool:
    """Whether two bare values differ, but are so small that nothing says whether that matters."""
    sides = pair.ours, pair.theirs
    if pair.ours.shape != pair.theirs.shape or pair.has_text:
        return False
    return bool((np.abs(sides) < ROUNDING).all()) and relative_error(*sides) > tolerance


def _is_evidence(findings: list[Finding], pairs: dict[str, FieldPair]) -> bool:
    """Whether anything was compared, or found to differ. An empty vector is a value too."""
    if list(pairs) == [""] and not pairs[""].ours.size:
        return True
    return any(
        row.failed or (pairs[row.field].ours.size and not row.says("free")) or row.digits > 0
        for row in findings
    )
