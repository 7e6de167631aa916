"""One of the three analyses against live R or against a saved result."""

import contextlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import TableLike
from furtado_py.crosscheck import bridge
from furtado_py.crosscheck.analyses.cases import (
    Case,
    CaseOptions,
    is_given,
    prepare,
    without_weights,
)
from furtado_py.crosscheck.analyses.provenance import sign_of_other_input, used_part
from furtado_py.crosscheck.analyses.saved import Saved, recorded_options
from furtado_py.crosscheck.analyses.slips import slips
from furtado_py.crosscheck.comparison.fields import Fields, flatten
from furtado_py.crosscheck.comparison.results import Rules
from furtado_py.crosscheck.result import DIFFERENT, Check, Finding
from furtado_py.crosscheck.runs import Failure, compare_run, run
from furtado_py.crosscheck.wording import Remark, remark
from furtado_py.errors import InputError, quoted


class Trial(NamedTuple):
    """A case, both results, and their comparison."""

    case: Case
    ours: Fields
    theirs: Fields
    """Empty where R stopped with an error."""
    check: Check

    def saying(self, said: Remark) -> Trial:
        return self._replace(check=replace(self.check, remarks=(said, *self.check.remarks)))


def _trial(case: Case, theirs: Fields | Failure, tolerance: float) -> Trial:
    call = run(case.twin, case.data, case.options)
    check = compare_run(call, theirs, Rules(case.twin, tolerance, n=len(case.data[0])))
    return Trial(case, call.fields, {} if isinstance(theirs, Failure) else theirs, check)


def against_live_r(case: Case, tolerance: float) -> Trial:
    package = case.twin.package
    versions = {"r": bridge.package_version("base"), "version": bridge.package_version(package)}
    try:
        theirs: Fields | Failure = flatten(case.run_r())
    except bridge.RError as error:
        theirs = Failure(str(error))
    return _trial(case, theirs, tolerance).saying(remark("live", package=package, **versions))


def against_saved(
    saved: Saved, data: Sequence[TableLike], options: CaseOptions, tolerance: float
) -> Trial:
    """With the options that the result records, on the part of the data that it names."""
    part = None
    if saved.twin.analysis != "cca" and len(data) == 1 and isinstance(data[0], pd.DataFrame):
        table, options = without_weights(data[0], options)
        part = used_part(table, saved.value, saved.fields, saved.twin)
        data = (part.table,)
    readings = recorded_options(saved, data) if data else [{}]
    trial = _best_trial(saved, data, options, readings, tolerance)
    if part and part.not_data:
        trial = trial.saying(remark("left out", labels=quoted(part.not_data)))
    if part and part.dropped:
        said = remark("part", labels=quoted(part.dropped))
        findings = (Finding("input", DIFFERENT, math.nan, (said,)), *trial.check.findings)
        trial = trial._replace(check=replace(trial.check, findings=findings))
    return trial


def _best_trial(
    saved: Saved,
    data: Sequence[TableLike],
    options: CaseOptions,
    readings: Iterable[CaseOptions],
    tolerance: float,
) -> Trial:
    """The trial of the first recorded options that give R's result, or else of the likeliest."""
    has_options = any(map(is_given, options.values()))
    given = prepare(saved.twin, data, options).options if has_options else {}
    trials: list[Trial] = []
    for recorded in readings:
        merged = recorded | given
        if is_given(options.get("supplementary_variables")) and recorded.get("quanti_sup"):
            merged["quali_sup"] = np.setdiff1d(merged["quali_sup"], recorded["quanti_sup"])
        try:
            trials.append(_trial(prepare(saved.twin, data, merged), saved.fields, tolerance))
        except InputError:
            if not trials:
                raise
            continue
        if trials[-1].check.explained:
            return trials[-1]
    return trials[0]


def other_input(trial: Trial, tries_slips: bool) -> Remark | None:
    """Evidence that R had other input: a slip that gives its result, or a field that shows it."""
    if (first := trial.check.findings[0]).says("part"):
        return remark("other part", part=first.remarks[0])
    for said, data in slips(trial.case, trial.theirs) if tries_slips else ():
        with contextlib.suppress(InputError):
            case = replace(trial.case, data=data)
            if _trial(case, trial.theirs, trial.check.tolerance).check.explained:
                return remark("slip", slip=said)
    field = sign_of_other_input(trial.ours, trial.theirs, trial.check)
    return remark("other input", field=field) if field else None
