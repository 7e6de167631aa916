"""A fault of R excuses a field only when R's value is the one that the fault predicts.

A proof says what R gives where the fault applies. The two results are then compared again, with
the predictions in place of our values, and only a field that now agrees is put down to the fault.
"""

import functools
import importlib
import pkgutil
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from furtado_py.crosscheck import faults
from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.comparison.fields import Field, Fields, as_field, flatten
from furtado_py.crosscheck.result import WHOLE, Check, Finding, KnownFault
from furtado_py.r.twins.row import Patterns, Twin, matches


@dataclass(eq=False)
class Scene:
    """What a proof is given: a call on which we and R differ, and both results."""

    twin: Twin
    """The row that describes the result: for a generic, that of the function behind its object."""
    arguments: Mapping[str, Any]
    """By our names, with the defaults."""
    value: Any
    """Our result."""
    rerun: Callable[..., Any]
    """Our result with some arguments changed."""
    ours: Fields
    """Our fields, with the predictions made so far."""
    theirs: Fields
    """Empty where R stopped with an error."""
    predicted: set[str] = field(default_factory=set)
    """The fields for which the current proof has made a prediction."""

    def __getitem__(self, name: str) -> np.ndarray:
        """A copy of one of our fields, as a matrix. A vector is one column."""
        return self.ours[name].values.copy()

    def expect(self, name: str, values: ArrayLike | Field) -> None:
        """R has these values in the field, in the order of our rows."""
        new = values if isinstance(values, Field) else as_field(values, name)
        old = self.ours.get(name)
        if old and old.values.shape == new.values.shape:
            if new.labels == (None, None):
                new = replace(old, values=new.values)
            is_comparable = new.labels == old.labels and not (old.has_text or new.has_text)
            if is_comparable and not relative_error(new.values, old.values):
                return  # The fault changes nothing here.
        self.ours[name] = new
        self.predicted.add(name)

    def expect_noise(self, name: str, cells: ArrayLike) -> None:
        """R has rounding noise in these cells of the field, and our values in the others."""
        old = self.ours[name]
        noise = np.broadcast_to(np.asarray(cells, dtype=bool), old.values.shape)
        if noise.any():
            self.ours[name] = replace(old, noise=noise if old.noise is None else noise | old.noise)
            self.predicted.add(name)

    def expect_rows(self, name: str, rows: ArrayLike, values: ArrayLike) -> None:
        """R has these values in some rows of the field, and ours in the others."""
        whole = self[name]
        whole[np.asarray(rows)] = values
        self.expect(name, whole)

    def expect_noise_axes(self, name: str, count: int, axis: int) -> None:
        """R has so many more rows (axis 0) or columns (axis 1) than we do, full of noise."""
        old = self.ours[name]
        widths = [(0, count * (axis == 0)), (0, count * (axis == 1))]
        labels = (old.labels[0], None) if axis else (None, old.labels[1])
        noise = np.zeros(old.values.shape, dtype=bool) if old.noise is None else old.noise
        noise = np.pad(noise, widths, constant_values=True)
        self.expect(name, Field(np.pad(old.values, widths), labels, noise=noise))

    def expect_result(self, result: object, fields: Patterns = ("*",)) -> None:
        """R has these fields of another result, such as ours with other arguments."""
        for name, values in flatten(result).items():
            if matches(name, fields):
                self.expect(name, values)

    def expect_within(self, fields: Patterns, error: float) -> None:
        """R has our values in these fields, but only to this relative error."""
        for name in [name for name in self.ours if matches(name, fields)]:
            self.ours[name] = replace(self.ours[name], tolerance=error)
            self.predicted.add(name)


@dataclass(frozen=True)
class Fault:
    """What R does wrong, and the proof that predicts R's result."""

    about: KnownFault
    functions: tuple[str, ...]
    is_warned: bool
    is_error: bool
    proof: Callable[[Scene], object]


def fault(
    name: str, text: str, *functions: str, is_warned: bool = True
) -> Callable[[Callable[[Scene], None]], Fault]:
    """Declare a fault by its proof, which states R's values with the scene's ``expect`` methods.

    ``functions`` are R's names, as ``ca`` or, for a generic on its result, ``summary(ca)``. The
    proof runs only after our function has warned of the fault by its ``name``. Where ours does not
    warn, say ``is_warned=False``, and let the proof decide from the input.
    """
    return lambda proof: Fault(KnownFault(name, text), functions, is_warned, False, proof)


def error_of_r(
    name: str, text: str, *functions: str, is_warned: bool = True
) -> Callable[[Callable[[Scene], bool]], Fault]:
    """Declare a fault that makes R stop. Its proof returns whether R does so on this input."""
    return lambda proof: Fault(KnownFault(name, text), functions, is_warned, True, proof)


@functools.cache
def known_faults() -> tuple[Fault, ...]:
    """By file name, and within a file in the order in which R commits them."""
    names = (f"{faults.__name__}.{module.name}" for module in pkgutil.iter_modules(faults.__path__))
    members = (item for name in names for item in vars(importlib.import_module(name)).values())
    return tuple(item for item in members if isinstance(item, Fault))


def suspects(function: str, warned: Collection[str]) -> list[Fault]:
    """A function's faults, without those that ours would have warned of and did not."""
    own = (known for known in known_faults() if function in known.functions)
    return [known for known in own if known.about.name in warned or not known.is_warned]


def with_faults(
    check: Check, scene: Scene, suspected: list[Fault], compare: Callable[[Fields, Fields], Check]
) -> Check:
    """The check, with the faults that predict each field that fails."""
    if (first := check.findings[0]).says("stopped"):
        causes = tuple(known.about for known in suspected if known.is_error and known.proof(scene))
        return replace(check, findings=(replace(first, faults=causes),))
    blamed: dict[str, list[KnownFault]] = {}
    for known in (known for known in suspected if not known.is_error):
        scene.predicted = set()
        known.proof(scene)
        for name in scene.predicted:
            blamed.setdefault(name or WHOLE, []).append(known.about)
    if not blamed:
        return check
    again = compare(scene.ours, scene.theirs)
    rows = {row.field: row for row in again.findings}

    def explained(row: Finding) -> Finding:
        # A field that is blank on both sides now has no finding.
        if not row.failed or (row.field in rows and rows[row.field].failed):
            return row
        # A field without a prediction had failed only because its axes could not be aligned.
        faults = tuple(blamed.get(row.field, ()))
        return replace(row, faults=faults) if faults else rows.get(row.field, row)

    return replace(check, findings=tuple(map(explained, check.findings)), flipped=again.flipped)
