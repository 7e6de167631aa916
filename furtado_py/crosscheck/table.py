"""Finding rows in the table of twins."""

import inspect
import operator
from collections.abc import Callable, Collection

from furtado_py import r
from furtado_py.errors import InputError, quoted
from furtado_py.r.twins import TWINS, Axes, Twin

BY_NAME = {(twin.package, twin.name): twin for twin in TWINS}
"""Every twin, by R's package and name."""

ANALYSES = {twin.name: twin for twin in TWINS if twin.analysis}
"""The functions that the three analyses can be checked against, by R's names."""

FUNCTIONS = {
    analysis: tuple(name for name, twin in ANALYSES.items() if twin.analysis == analysis)
    for analysis in ("cca", "ca", "mca")
}
"""The functions of R that each analysis can be checked against. The first is the default."""
_NO_AXES = Axes("?none", ())


def function_of(twin: Twin) -> Callable[..., object]:
    """Our function."""
    function: Callable[..., object] = operator.attrgetter(twin.ours)(r)
    return function


def signature_of(twin: Twin) -> inspect.Signature:
    return inspect.signature(function_of(twin))


def axes_of(twin: Twin | None) -> Axes:
    """Its axes, or ones that no field belongs to."""
    return twin.axes if twin and twin.axes else _NO_AXES


def is_generic(twin: Twin) -> bool:
    """Whether it dispatches on its first argument, as ``summary`` and ``plot`` do."""
    return twin.kind == "generic" or twin.name == "plot"


def find_twin(fields: Collection[str]) -> Twin | None:
    """The twin whose result has these fields. Of several, the one that has most of them."""
    found = [twin for twin in TWINS if marks_of(twin) and set(marks_of(twin)) <= set(fields)]
    return max(found, key=lambda twin: len(marks_of(twin)), default=None)


def marks_of(twin: Twin) -> tuple[str, ...]:
    """The fields by which a twin's result is recognised."""
    if twin.marks or twin.axes is None:
        return twin.marks
    return tuple(filter(None, (twin.axes.spectrum, *(side[0] for side in twin.axes.sides))))


def find_analysis(fields: Collection[str]) -> Twin:
    """The function of one of the three analyses whose result has these fields."""
    twin = find_twin(fields)
    if twin and twin.analysis:
        return twin
    has = f"its fields are {quoted(fields)}" if any(fields) else "it has no fields"
    raise InputError(f"This is not the result of any of {', '.join(ANALYSES)}: {has}.")
