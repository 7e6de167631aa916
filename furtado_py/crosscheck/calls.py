"""A call of any twin, compared with R's value for the same call."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py.crosscheck.analyses.cases import case_of_call
from furtado_py.crosscheck.arbiter import with_ruling
from furtado_py.crosscheck.comparison.fields import flatten, r_path
from furtado_py.crosscheck.comparison.results import TOLERANCE, Rules
from furtado_py.crosscheck.result import Check
from furtado_py.crosscheck.runs import Failure, compare_run, run
from furtado_py.crosscheck.table import axes_of
from furtado_py.r._results import RList
from furtado_py.r.twins import Axes, Twin


class Checked(NamedTuple):
    """Our result, and its comparison with R's."""

    value: object
    check: Check

    def with_signs_of_r(self, twin: Twin) -> object:
        """Our result with R's signs, so that what is computed from it agrees with R too."""
        if twin.axes is None or not self.check.flipped:
            return self.value
        return _flipped(self.value, "", twin.axes, self.check.flipped)


def _flipped(value: object, path: str, axes: Axes, flipped: tuple[int, ...]) -> object:
    if isinstance(value, RList):
        parts = {
            part.name: _flipped(getattr(value, part.name), r_path(path, part.name), axes, flipped)
            for part in fields(value)
        }
        return replace(value, **parts)
    if isinstance(value, np.ndarray | pd.DataFrame) and axes.side(path) is not None:
        numbers = np.arange(value.shape[1] if value.ndim == 2 else 1) + 1
        return value * np.where(np.isin(numbers, flipped), -1, 1)
    return value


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
    flat = theirs if isinstance(theirs, Failure) else flatten(theirs)
    check = compare_run(call, flat, Rules(origin or twin, tolerance))
    if arbiter and twin.analysis and not isinstance(flat, Failure):
        needs_ruling = axes_of(twin).spectrum in check.different or not check.explained
        if needs_ruling and (case := case_of_call(call)):
            check = with_ruling(check, case, call.fields, flat, is_same_input=True)
    return Checked(call.value, check)
