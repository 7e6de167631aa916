"""The front door: run both sides, compare them, and call the arbiter."""

import numbers
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from furtado_py.crosscheck import bridge
from furtado_py.crosscheck.analyses.cases import Case, is_given, prepare
from furtado_py.crosscheck.analyses.provenance import other_input, used_part
from furtado_py.crosscheck.analyses.saved import load, recorded_options
from furtado_py.crosscheck.analyses.views import analysis_of, view
from furtado_py.crosscheck.comparison.fields import Fields, flatten
from furtado_py.crosscheck.comparison.results import compare_fields, leaves_free_axes
from furtado_py.crosscheck.faults import ERROR, Scene, with_faults
from furtado_py.crosscheck.layouts import FUNCTIONS, LAYOUTS, Layout, recognise
from furtado_py.crosscheck.result import DIFFERENT, Check, Finding
from furtado_py.crosscheck.wording import Phrase as _
from furtado_py.errors import DiffersFromR, InputError, check_choice
from furtado_py.r._positions import positions

TOLERANCE = 1e-8


def check(
    analysis: str,
    *data: Any,
    against: str | None = None,
    saved: Any = None,
    name: str | None = None,
    exact: bool = False,
    arbiter: bool = True,
    tolerance: float = TOLERANCE,
    **options: Any,
) -> Check:
    """Analyse data as a function of R does, and compare with live R or with a saved result.

    A field agrees when ``max |theirs − ours| ≤ tolerance · max |ours|``, if need be after the
    flips, scalings and rotations that leave the analysis the same. When a field is different,
    the arbiter recomputes the correlations or inertias to 50 digits and says which side is right.

    Parameters
    ----------
    analysis : {"cca", "ca", "mca"}
    *data
        ``x`` and ``y``, a table of counts, or a frame of answers.
    against : {"cancor", "cc", "ca", "CA", "mjca", "MCA"}, optional
        The function to run in live R. The defaults are ``cancor``, ``ca`` and ``mjca``.
    saved : path or mapping, optional
        An rds or RData file that holds the result of one of those functions, or that result.
        It needs no R. The options that the result records are used.
    name : str, optional
        The object to take from an RData file that holds several results.
    exact : bool
        Call the arbiter even when the two agree.
    arbiter : bool
        False spares the arbiter's time when the two differ.
    tolerance : float
    **options
        The function's own, as in `furtado_py.r`, or those of the labelled analyses: ``n_axes``,
        ``method``, ``weights`` and the ``supplementary_`` ones.

    Returns
    -------
    Check

    References
    ----------
    Higham (2002), Accuracy and Stability of Numerical Algorithms, chapter 1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> x, y = soils[["Ca", "Mg"]], soils[["SB", "t"]]
    >>> theirs = {**vars(fp.r.cancor(x, y)), "cor": [0.99972, 0.22049]}
    >>> result = fp.crosscheck.check("cca", x, y, saved=theirs)
    >>> result.different, result.ruling.conclusion
    (('cor',), "We have the correlations right, and R's result does not.")
    """
    check_choice("analysis", analysis, FUNCTIONS)
    _check_tolerance(tolerance)
    if saved is None:
        if name is not None:
            raise InputError("name picks an object of a saved file, and no file was given.")
        against = FUNCTIONS[analysis][0] if against is None else against
        check_choice(f"For {analysis}, against", against, FUNCTIONS[analysis])
        return _check_live(prepare(LAYOUTS[against], data, options), tolerance, exact, arbiter)
    result, theirs, layout = load(saved, analysis, name)
    if against not in (None, layout.function):
        raise InputError(f"The saved result is of {layout.function}, not of {against}.")
    if isinstance(options.get("weights"), str) and isinstance(data[0], pd.DataFrame):
        column = data[0].columns[positions(options["weights"], data[0].columns, "weights")[0]]
        options["weights"], data = data[0][column], (data[0].drop(columns=column), *data[1:])
    notes: list[str] = []
    if analysis != "cca" and len(data) == 1:
        table, notes = used_part(data[0], result, theirs, layout)
        data = (table,)
    readings = recorded_options(result, theirs, layout, data) if data else [{}]
    trial = _best_trial(layout, data, options, readings, theirs, tolerance)
    if not trial.check.passed:
        trial.other_input = other_input(trial.ours, theirs, trial.check)
    found = trial.concluded(exact, arbiter)
    return replace(found, notes=(*notes, *found.notes))


def _best_trial(
    layout: Layout,
    data: tuple[Any, ...],
    options: dict[str, Any],
    readings: Iterable[dict[str, Any]],
    theirs: Fields,
    tolerance: float,
) -> "_Trial":
    """The first reading of the recorded options that gives R's result, or else the likeliest."""
    given = prepare(layout, data, options).options if any(map(is_given, options.values())) else {}
    trials: list[_Trial] = []
    for recorded in readings:
        merged = recorded | given
        if is_given(options.get("supplementary_variables")) and recorded.get("quanti_sup"):
            merged["quali_sup"] = np.setdiff1d(merged["quali_sup"], recorded["quanti_sup"])
        try:
            trials.append(_Trial(prepare(layout, data, merged), tolerance))
        except InputError:
            if not trials:
                raise
            continue
        trials[-1].compare(theirs)
        if trials[-1].check.passed:
            return trials[-1]
    return trials[0]


def _check_live(case: Case, tolerance: float, exact: bool, arbiter: bool) -> Check:
    trial = _Trial(case, tolerance)
    package = case.layout.package
    source = _("Live R {r}, with {package} {version}.").format(
        r=bridge.package_version("base"), package=package, version=bridge.package_version(package)
    )
    try:
        trial.compare(flatten(case.run_r()))
    except bridge.RError as error:
        note = _("R stopped with an error: {message}").format(message=str(error).strip())
        finding = Finding(ERROR, DIFFERENT, float("nan"), (note,))
        trial.check = Check(case.layout.function, (finding,), tolerance)
    result = trial.concluded(exact, arbiter)
    return replace(result, notes=(source, *result.notes))


class _Trial:
    """Our result of one case, on its way to a verdict."""

    check: Check
    other_input: str | None = None

    def __init__(self, case: Case, tolerance: float) -> None:
        self.case, self.tolerance = case, tolerance
        result, self.warnings = case.run_ours()
        self.ours = flatten(result)
        self.theirs: Fields = {}

    def compare(self, theirs: Fields) -> None:
        case, layout = self.case, self.case.layout
        self.theirs = theirs
        n = len(case.data[0])
        self.check = compare_fields(self.ours, theirs, layout, self.tolerance, n=n)
        option = {"ca": "nd", "CA": "ncp", "MCA": "ncp"}.get(layout.function)
        if option and leaves_free_axes(self.check):
            every = None if option == "nd" else len(self.ours[layout.spectrum].values) + n
            complete = flatten(case.run_ours(**{option: every})[0])
            self.check = compare_fields(
                self.ours, theirs, layout, self.tolerance, n=n, complete=complete
            )

    def concluded(self, exact: bool, arbiter: bool) -> Check:
        result = self.check
        notes = [*result.notes]
        notes += [str(w) for w in self.warnings if not isinstance(w, DiffersFromR)]
        if self.other_input:
            return replace(result, notes=(self.other_input, *notes))
        if self.theirs and (exact or (arbiter and not result.passed)):
            from furtado_py.crosscheck.arbiter.ruling import OutOfReach, arbitrate

            try:
                ruling = arbitrate(self.case, self.ours, self.theirs, self.tolerance)
                result = replace(result, ruling=ruling)
            except OutOfReach as reason:
                notes.append(str(reason))
        if not result.passed:
            result = with_faults(Scene(self.case, self.ours, self.theirs, self.warnings, result))
        if any(row.verdict == DIFFERENT and not row.fault for row in result.findings):
            warned = (str(w) for w in self.warnings if isinstance(w, DiffersFromR))
            notes += [text for text in warned if text not in result.faults]
        return replace(result, notes=tuple(notes))


def compare(ours: Any, theirs: Any, *, tolerance: float = TOLERANCE, n: int | None = None) -> Check:
    """Compare a result that you already have with one of R.

    Parameters
    ----------
    ours
        A result of `furtado_py.r`, or a labelled fit. One of another kind than R's is compared
        on the quantities that both hold.
    theirs : path, mapping or rpy2 list
        The result of ``cancor``, ``cc``, ``ca``, ``CA``, ``mjca`` or ``MCA``, or its rds file.
    tolerance : float
        As in `check`, which also has the arbiter, since it has the data.
    n : int, optional
        The number of rows, for the scaling by √(n−1), where neither result holds it.

    Returns
    -------
    Check

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> x, y = soils[["Ca", "Mg"]], soils[["SB", "t"]]
    >>> check = fp.crosscheck.compare(fp.canonical_correlation(x, y), fp.r.cancor(x, y))
    >>> check.table.loc["xcoef", "verdict"]
    'same up to a known scaling'
    """
    _check_tolerance(tolerance)
    if analysis := analysis_of(ours):
        _result, their_fields, layout = load(theirs, analysis)
        our_fields, n = view(ours, layout, their_fields), ours.n if analysis == "cca" else None
        return compare_fields(our_fields, their_fields, layout, tolerance, n=n, in_common=True)
    our_fields = flatten(ours)
    own = recognise(our_fields)
    _result, their_fields, layout = load(theirs, own.analysis)
    if own is not layout and layout.analysis != "cca":
        raise InputError(
            f"The results of {own.function} and {layout.function} have no field in common. "
            f"Compare with r.{layout.function}, or with the labelled analysis."
        )
    if scores := our_fields.get("scores$xscores") or their_fields.get("scores$xscores"):
        n = len(scores.values)
    return compare_fields(
        our_fields, their_fields, layout, tolerance, n=n, in_common=own is not layout
    )


def assert_matches(
    ours: Any, theirs: Any, *, tolerance: float = TOLERANCE, n: int | None = None
) -> None:
    """Fail a test, with the table of `compare`, if any field is different.

    Examples
    --------
    >>> import furtado_py as fp
    >>> table = fp.datasets.commutes()
    >>> fp.crosscheck.assert_matches(fp.correspondence(table), fp.r.ca(table))
    >>> fp.crosscheck.assert_matches(fp.correspondence(table + 1), fp.r.ca(table))
    Traceback (most recent call last):
    AssertionError: Cross-check against R's ca
    ...
    """
    __tracebackhide__ = True
    result = compare(ours, theirs, tolerance=tolerance, n=n)
    if not result.passed:
        raise AssertionError(str(result))


def _check_tolerance(tolerance: Any) -> None:
    if not isinstance(tolerance, numbers.Real) or not 0 < float(tolerance) < 1:
        raise InputError(f"tolerance must be a number between 0 and 1; got {tolerance!r}.")
