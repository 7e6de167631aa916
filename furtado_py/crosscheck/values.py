"""Any value of ours against one of R, without the call that made them."""

import math
import numbers
import os
from dataclasses import replace

from furtado_py.crosscheck.analyses.saved import load, read_saved
from furtado_py.crosscheck.analyses.trials import against_saved
from furtado_py.crosscheck.analyses.views import LabelledFit, data_of, view
from furtado_py.crosscheck.comparison.fields import count_scores, flatten
from furtado_py.crosscheck.comparison.results import TOLERANCE, Rules, compare_fields
from furtado_py.crosscheck.result import DIFFERENT, Check, Finding
from furtado_py.crosscheck.table import find_twin
from furtado_py.crosscheck.wording import remark
from furtado_py.errors import InputError, check_fraction
from furtado_py.r.twins import Twin


def compare_values(
    ours: object,
    theirs: object,
    twin: Twin | None = None,
    *,
    strict: bool = False,
    tolerance: float = TOLERANCE,
    n: int | None = None,
) -> Check:
    """As `compare`. ``twin`` is the function that made R's value, or is found from its fields."""
    if isinstance(ours, LabelledFit):
        return _compare_fit(ours, theirs, tolerance, strict)
    mine, other = flatten(ours), flatten(theirs)
    if list(mine) == [""] and mine[""].is_blank and not _is_data(ours):
        raise InputError(f"A {type(ours).__name__} holds no numbers or text to compare.")
    own, twin = find_twin(mine), twin or find_twin(other)
    is_other_kind = bool(own and twin and own is not twin and own.analysis and twin.analysis)
    if own and twin and is_other_kind and not own.analysis == twin.analysis == "cca":
        raise InputError(
            f"Ours is a result of {own.name} and R's a result of {twin.name}, which have no field "
            f"in common. Compare with r.{twin.ours}, or with the labelled analysis."
        )
    n = count_scores(mine) or count_scores(other) or n
    return compare_fields(mine, other, Rules(twin or own, tolerance, n, strict, is_other_kind))


def _is_data(value: object) -> bool:
    return isinstance(value, numbers.Number | list | tuple) or hasattr(value, "shape")


def _compare_fit(fit: LabelledFit, theirs: object, tolerance: float, strict: bool) -> Check:
    """Compare the fit's quantities, then R's other fields with our twin on the fit's data."""
    saved = load(theirs, fit.analysis)
    n = int(fit.n) if fit.n and fit.analysis == "cca" else None
    rules = Rules(saved.twin, tolerance, n, strict, is_partial=True)
    check = compare_fields(view(fit, saved.twin, saved.fields), saved.fields, rules)
    if not check.passed or not (data := data_of(fit)):
        return check
    findings = {row.field: row for row in check.findings}
    try:
        rest = against_saved(saved, data, {}, tolerance).check.findings
    except InputError as error:
        rest = (Finding("input", DIFFERENT, math.nan, (remark("cannot rerun", why=str(error)),)),)
    for row in rest:
        # A fault of R in a field that the fit lacks says nothing against the fit.
        if not row.faults and (row.failed or row.field not in findings):
            findings[row.field] = row
    left_out = {name: why for name, why in check.left_out.items() if name not in findings}
    return replace(check, findings=tuple(findings.values()), left_out=left_out)


def compare(
    ours: object,
    theirs: object,
    *,
    tolerance: float = TOLERANCE,
    n: int | None = None,
    strict: bool = False,
) -> Check:
    """Compare a value that you already have with one of R.

    Parameters
    ----------
    ours
        A number, a vector, a matrix, a frame, a result of `furtado_py.r`, or a labelled fit. What
        R's result has and a labelled fit lacks is checked against the fit's data.
    theirs : path, value or rpy2 object
        R's value, with a list as a dict; or its rds file.
    tolerance : float
        As in `check`, which also has the arbiter, since it has the data.
    n : int, optional
        The number of rows, for the scaling by √(n−1), where neither result holds it.
    strict : bool
        Fail a flipped axis, a known scaling, other labels and a missing field too.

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
    check_fraction("tolerance", tolerance)
    if isinstance(theirs, os.PathLike) or (isinstance(theirs, str) and not isinstance(ours, str)):
        own = ours if isinstance(ours, LabelledFit) else find_twin(flatten(ours))
        theirs = read_saved(theirs, own.analysis if own else None)
    return compare_values(ours, theirs, strict=strict, tolerance=tolerance, n=n)


def assert_matches(
    ours: object,
    theirs: object,
    *,
    tolerance: float = TOLERANCE,
    n: int | None = None,
    strict: bool = False,
) -> None:
    """Fail a test, with the table of `compare`, unless that passes.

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
    result = compare(ours, theirs, tolerance=tolerance, n=n, strict=strict)
    if not result.passed:
        raise AssertionError(str(result))
