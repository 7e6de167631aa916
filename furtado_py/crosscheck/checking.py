"""The front door: run both sides, compare them, and call the arbiter."""

from typing import overload

from furtado_py._inputs.kinds import TableLike
from furtado_py.crosscheck.analyses.cases import prepare
from furtado_py.crosscheck.analyses.provenance import is_rounded
from furtado_py.crosscheck.analyses.saved import load
from furtado_py.crosscheck.analyses.trials import against_live_r, against_saved, other_input
from furtado_py.crosscheck.arbiter import with_ruling
from furtado_py.crosscheck.comparison.results import TOLERANCE
from furtado_py.crosscheck.printouts.judging import check_printout
from furtado_py.crosscheck.printouts.quantities import of_data
from furtado_py.crosscheck.printouts.result import PrintedCheck
from furtado_py.crosscheck.result import Check
from furtado_py.crosscheck.table import ANALYSES, FUNCTIONS
from furtado_py.crosscheck.wording import remark
from furtado_py.errors import InputError, check_choice, check_fraction


@overload
def check(analysis: str, *data: TableLike, printed: str, **options: object) -> PrintedCheck: ...


@overload
def check(analysis: str, *data: TableLike, printed: None = None, **options: object) -> Check: ...


def check(  # type: ignore[misc]
    analysis: str,
    *data: TableLike,
    against: str | None = None,
    saved: object = None,
    printed: str | None = None,
    name: str | None = None,
    exact: bool = False,
    arbiter: bool = True,
    tolerance: float = TOLERANCE,
    **options: object,
) -> Check | PrintedCheck:
    """Analyse data as a function of R does, and compare with live R, a saved result or a printout.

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
    printed : str, optional
        What R printed, as pasted from the console or as a knitted page. It needs no R. Each number
        is marked as right to its digits, wrong, or not recognised.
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
    Check, or PrintedCheck for a printout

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
    >>> result.different
    ('cor',)
    >>> print(result.ruling.conclusion)
    R's correlations are the right ones, rounded to 5 digits.
    """
    check_choice("analysis", analysis, FUNCTIONS)
    check_fraction("tolerance", tolerance)
    if saved is None and name is not None:
        raise InputError("name picks an object of a saved file, and no file was given.")
    if saved is None and against is not None:
        check_choice(f"For {analysis}, against", against, FUNCTIONS[analysis])
    if printed is not None:
        if saved is not None or exact:
            raise InputError("printed= goes with neither saved= nor exact=.")
        return check_printout(printed, of_data(analysis, data, options, against), analysis)
    if saved is None:
        twin = ANALYSES[against or FUNCTIONS[analysis][0]]
        trial = against_live_r(prepare(twin, data, options), tolerance)
    else:
        result = load(saved, analysis, name)
        if against not in (None, result.twin.name):
            raise InputError(f"The saved result is of {result.twin.name}, not of {against}.")
        trial = against_saved(result, data, options, tolerance)
        if not trial.check.explained:
            if is_rounded(trial.ours, trial.theirs, trial.check):
                trial = trial.saying(remark("copied"))
            elif said := other_input(trial, tries_slips=arbiter):
                return trial.saying(said).check
    if trial.theirs and (exact or (arbiter and not trial.check.passed)):
        is_same_input = saved is None or trial.check.explained
        return with_ruling(trial.check, trial.case, trial.ours, trial.theirs, is_same_input)
    return trial.check
