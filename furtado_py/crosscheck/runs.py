"""One call of a twin, and its result against R's."""

import inspect
import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from furtado_py.crosscheck.comparison.fields import Fields, flatten
from furtado_py.crosscheck.comparison.results import Rules, compare_fields
from furtado_py.crosscheck.faults.proof import Scene, with_faults
from furtado_py.crosscheck.result import DIFFERENT, WHOLE, Check, Finding
from furtado_py.crosscheck.table import function_of
from furtado_py.crosscheck.wording import remark, verbatim
from furtado_py.errors import DiffersFromR, FurtadoWarning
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

    @property
    def named_arguments(self) -> dict[str, object]:
        """Every argument by its name, with the defaults."""
        parameters = inspect.signature(function_of(self.twin)).parameters.values()
        defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
        return (
            defaults
            | dict(zip(self._positional(), self.arguments, strict=False))
            | {**self.options}
        )

    def _positional(self) -> list[str]:
        parameters = inspect.signature(function_of(self.twin)).parameters.values()
        return [
            p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)
        ]

    def again(self, **changes: object) -> object:
        """Our result with some arguments changed."""
        arguments = list(self.arguments)
        for k, name in enumerate(self._positional()[: len(arguments)]):
            arguments[k] = changes.pop(name, arguments[k])
        return run(self.twin, arguments, {**self.options, **changes}).value


def run(twin: Twin, arguments: Sequence[object], options: Mapping[str, object]) -> Run:
    """Call our function, and keep its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FurtadoWarning)
        value = function_of(twin)(*arguments, **options)
    ours = [item.message for item in caught if isinstance(item.message, FurtadoWarning)]
    return Run(twin, arguments, options, value, ours)


def compare_run(call: Run, theirs: Fields | Failure, rules: Rules) -> Check:
    """A verdict on each field, with the faults of R that are proved."""
    ours, complete = flatten(call.value), None
    described = rules.twin or call.twin
    if isinstance(theirs, Failure):
        said = remark("stopped", message=theirs.message.strip())
        check = Check("", (Finding(WHOLE, DIFFERENT, math.nan, (said,)),), rules.tolerance)
        theirs = {}
    else:
        check = compare_fields(ours, theirs, rules)
        has_free_axes = any(row.says("free") for row in check.findings)
        if has_free_axes and described is call.twin and rules.axes.argument:
            complete = flatten(call.again(**{rules.axes.argument: _EVERY_AXIS}))
            check = compare_fields(ours, theirs, rules, complete)
    function = call.twin.name if described is call.twin else f"{call.twin.name}({described.name})"
    warned = {w.fault: str(w) for w in call.warnings if isinstance(w, DiffersFromR)}
    if not check.passed:
        scene = Scene(described, call.named_arguments, call.value, call.again, ours, dict(theirs))
        compare = partial(compare_fields, rules=rules, complete=complete)
        with warnings.catch_warnings(action="ignore"):
            check = with_faults(check, scene, function, set(warned), compare)
    remarks = [verbatim(w) for w in call.warnings if not isinstance(w, DiffersFromR)]
    if not check.explained:
        unproved = (text for name, text in warned.items() if name not in check.fault_names)
        remarks += [remark("unproved", text=text) for text in unproved]
    return replace(check, function=function, remarks=tuple(remarks))
