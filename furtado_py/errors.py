"""Errors and warnings, and the helpers that word them."""

import importlib
import math
import numbers
import sys
import warnings
from collections.abc import Collection, Iterable, Sequence
from types import FrameType, ModuleType, UnionType


class InputError(ValueError):
    """Input that cannot be analysed. The message names the row, column or value at fault."""


class MissingDependency(ImportError):
    """An optional package, or R, is absent. The message says how to get it."""


class FurtadoWarning(UserWarning):
    """The base of every warning of this package."""


class DiffersFromR(FurtadoWarning):
    """R gives a wrong value for this input, and we return the right one.

    ``fault`` is the fault's identity, such as "ccp-roy-df", by which the cross-check knows it.
    """

    def __init__(self, message: str, fault: str = "") -> None:
        super().__init__(message)
        self.fault = fault


def warn(message: str | FurtadoWarning) -> None:
    """Warn at the first line of the caller's own code."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("furtado_py."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, FurtadoWarning, stacklevel=level)


def warn_of_fault(fault: str, message: str) -> None:
    """Warn that R is wrong on this input, by the known fault of that identity."""
    warn(DiffersFromR(message, fault))


def quoted(labels: Iterable[object], limit: int = 8) -> str:
    """List labels for a message: ``'Ca', 'Mg' and 3 more``."""
    shown = [repr(str(label)) if isinstance(label, str) else str(label) for label in labels]
    return first_few(shown, limit)


def first_few(phrases: Sequence[str], limit: int = 10) -> str:
    """The first phrases of a list, and how many more there are."""
    more = f" and {len(phrases) - limit:,} more" if len(phrases) > limit else ""
    return ", ".join(phrases[:limit]) + more


def in_group(error: InputError, group: object, by: object) -> InputError:
    """The same error, saying in which group of the variable ``by`` it arose."""
    return InputError(f"In the group {quoted([group])} of {by}: {error}")


def check_choice(argument: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not among an argument's choices."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{argument} must be one of {quoted(choices, 20)}; got {value!r}.")


def check_count(name: str, value: object, least: int = 1, most: float = math.inf) -> int:
    """A whole number within bounds."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number = float(value)
        if least <= number <= most and number.is_integer():
            return int(number)
    upper = "up" if most == math.inf else f"to {most:,}"
    raise InputError(f"{name} must be a whole number from {least:,} {upper}; got {value!r}.")


def check_number(name: str, value: object, least: float = 0, most: float = math.inf) -> float:
    """A finite number within bounds, which it may reach."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number = float(value)
        if least <= number <= most and math.isfinite(number):
            return number
    upper = "up" if most == math.inf else f"to {most:g}"
    raise InputError(f"{name} must be a number from {least:g} {upper}; got {value!r}.")


def not_the_result(value: object, makers: str) -> InputError:
    """The error for a value that these functions did not make."""
    return InputError(f"Expected the result of {makers}; got a {type(value).__name__}.")


def check_result[Result](value: Result, kinds: type | UnionType, makers: str) -> Result:
    """The value, if it is of these kinds."""
    if not isinstance(value, kinds):
        raise not_the_result(value, makers)
    return value


def check_fraction(name: str, value: object) -> float:
    """A level or a confidence, strictly between 0 and 1."""
    if isinstance(value, numbers.Real) and 0 < float(value) < 1:
        return float(value)
    raise InputError(f"{name} must lie between 0 and 1; got {value!r}.")


def import_extra(module: str, purpose: str, package: str | None = None) -> ModuleType:
    """Import an optional package, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = package or module
        raise MissingDependency(
            f"{purpose} needs the {package} package. Install it with: pip install {package}"
        ) from error
