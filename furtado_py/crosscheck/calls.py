"""A call of any twin against what R made of the same call."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from furtado_py.crosscheck.analyses.cases import case_of_call
from furtado_py.crosscheck.arbiter import with_ruling
from furtado_py.crosscheck.comparison.fields import flatten
from furtado_py.crosscheck.comparison.results import TOLERANCE, Rules
from furtado_py.crosscheck.result import Check
from furtado_py.crosscheck.runs import Failure, compare_run, run
from furtado_py.errors import InputError
from furtado_py.r.twins import Twin

__all__ = ["Checked", "Failure", "check_call"]


class Checked(NamedTuple):
    """Our result, and its comparison with R's."""

    value: object
    check: Check


def check_call(
    twin: Twin,
    arguments: Sequence[object],
    options: Mapping[str, object],
    theirs: object,
    *,
    origin: Twin | None = None,
    tolerance: float = TOLERANCE,
    arbiter: bool = True,
) -> Checked:
    """Run our twin, and compare with R's value as plain data, or with its `Failure`.

    For a generic, ``origin`` is the twin that made its first argument.
    """
    call = run(twin, arguments, options)
    fields = theirs if isinstance(theirs, Failure) else flatten(theirs)
    check = compare_run(call, fields, Rules(origin or twin, tolerance))
    if arbiter and twin.analysis and not check.passed and not isinstance(fields, Failure):
        # A formula or a table of many ways is no case for the arbiter.
        with contextlib.suppress(InputError):
            case = case_of_call(call)
            check = with_ruling(check, case, flatten(call.value), fields, is_same_input=True)
    return Checked(call.value, check)
