"""One call of a twin, and its result against R's."""

import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from furtado_py.crosscheck.comparison.fields import Fields, flatten
from furtado_py.crosscheck.comparison.results import Rules, compare_fields
from furtado_py.crosscheck.faults.proof import Scene, suspects, with_faults
from furtado_py.crosscheck.result import DIFFERENT, WHOLE, Check, Finding
from furtado_py.crosscheck.table import function_of, signature_of
from furtado_py.crosscheck.wording import remark, verbatim
from furtado_py.errors import DiffersFromR, FurtadoWarning
from furtado_py.r._abbreviations import full_names
from furtado_py.r.twins import Twin

_EVERY_AXIS = 10**6


class Failure(NamedTuple):
    """In place of R's result: the error with which R stopped."""

    message: str


@dataclass(frozen=True, eq=False)
class Run:
    """Our result of one call, and what we warned of."""

    twin: Twin
    arguments: Sequence[object]
    options: Mapping[str, object]
    value: object
    warnings: list[FurtadoWarning]

    @cached_property
    def fields(self) -> Fields:
        return flatten(self.value)

    @property
    def given(self) -> dict[str, object]:
        """The arguments that were given, by name."""
        return {**signature_of(self.twin).bind_partial(*self.arguments).arguments, **self.options}

    @property
    def defaults(self) -> dict[str, object]:
        parameters = signature_of(self.twin).parameters.values()
        return {p.name: p.default for p in parameters if p.default is not p.empty}

    def again(self, **changes: object) -> object:
        """Our result with some arguments changed."""
        bound = signature_of(self.twin).bind_partial(*self.arguments)
        for name in changes.keys() & bound.arguments.keys():
            bound.arguments[name] = changes.pop(name)
        return run(self.twin, bound.args, {**self.options, **changes}).value


def run(twin: Twin, arguments: Sequence[object], options: Mapping[str, object]) -> Run:
    """Call our function, and keep its warnings."""
    function = function_of(twin)
    options = full_names(function, options, function.__name__)  # The proofs read them by name.
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FurtadoWarning)
        value = function(*arguments, **options)
    ours = [item.message for item in caught if isinstance(item.message, FurtadoWarning)]
    return Run(twin, arguments, options, value, ours)


def compare_run(call: Run, theirs: Fields | Failure, rules: Rules) -> Check:
    """A verdict on each field, with the faults of R that are proved."""
    described = rules.twin or call.twin
    compare = partial(compare_fields, rules=rules)
    if isinstance(theirs, Failure):
        said = remark("stopped", message=theirs.message.strip())
        check = Check("", (Finding(WHOLE, DIFFERENT, math.nan, (said,)),), rules.tolerance)
        theirs = {}
    else:
        check = compare(call.fields, theirs)
    has_cut_tie = any(row.says("free") for row in check.findings)
    if has_cut_tie and described is call.twin and rules.axes.argument:
        complete = flatten(call.again(**{rules.axes.argument: _EVERY_AXIS}))
        compare = partial(compare, complete=complete)
        check = compare(call.fields, theirs)
    function = call.twin.name if described is call.twin else f"{call.twin.name}({described.name})"
    warned = {w.fault: str(w) for w in call.warnings if isinstance(w, DiffersFromR)}
    if not check.passed:
        arguments = call.defaults | call.given
        scene = Scene(described, arguments, call.value, call.again, dict(call.fields), theirs)
        with warnings.catch_warnings(action="ignore"):
            check = with_faults(check, scene, suspects(function, warned), compare)
    remarks = [verbatim(w) for w in call.warnings if not isinstance(w, DiffersFromR)]
    if not check.explained:
        unproved = (text for name, text in warned.items() if name not in check.fault_names)
        remarks += [remark("unproved", text=text) for text in unproved]
    return replace(check, function=function, remarks=tuple(remarks))
