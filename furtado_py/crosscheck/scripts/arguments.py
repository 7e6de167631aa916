"""The arguments of a recorded call, as a user would give them to our twin."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from furtado_py import r
from furtado_py.crosscheck.wording import remark
from furtado_py.r.twins import python_name

_SUMMARIES: dict[str, Callable[..., object]] = {
    "sum": np.sum,
    "mean": np.mean,
    "min": np.min,
    "max": np.max,
    "length": len,
    "prod": np.prod,
    "median": np.median,
    "sd": lambda values: np.std(values, ddof=1),
    "var": lambda values: np.var(values, ddof=1),
}


class CannotCross(Exception):
    """An argument has no counterpart in Python. Its one argument is the remark that says why."""


@dataclass(frozen=True)
class Argument:
    """One argument, as the recorder saved it."""

    name: str
    is_dot: bool
    """Whether it went into R's ``...``."""
    symbol: str
    """The name of the variable that was given, if it was a bare one."""
    kind: str
    r_class: str
    origin: int
    """The number of the recorded call that made the value, or 0."""
    value: Any
    variables: Mapping[str, object]
    """For a formula, its variables that are not in its data. For distances, their attributes."""

    @classmethod
    def saved(cls, saved: Mapping[str, Any]) -> Argument:
        keys = ("name", "dot", "symbol", "kind", "class", "origin")
        name, is_dot, symbol, kind, r_class, origin = (saved[key][0] for key in keys)
        value: Any = saved.get("value")
        if r_class == "logical" and len(value) > 1 and value.dtype != bool:  # It has NA.
            value = pd.array(np.asarray(value), dtype="boolean")
        variables = saved.get("variables") or {}
        return cls(name, is_dot, symbol, kind, r_class, origin, value, variables)


def python_call(
    function: Callable[..., object],
    arguments: list[Argument],
    results: Mapping[int, object],
    options: Mapping[str, object],
) -> tuple[tuple[object, ...], dict[str, object]]:
    """The positional and the named arguments.

    ``results`` are ours, by the number of their call. ``options`` are those of R's session, from
    which a model takes what its call does not say.
    """
    parameters = inspect.signature(function).parameters
    first = next(iter(parameters.values()))
    takes_parts = first.kind is first.VAR_POSITIONAL
    options_of_parts = [name for name, own in parameters.items() if own.kind is own.KEYWORD_ONLY]
    unnamed = [k for k, argument in enumerate(arguments) if argument.is_dot and not argument.name]
    # R's own arguments come before its dots. By name, they would collide with unnamed dots.
    before_dots = next(k for k, own in enumerate(arguments) if own.is_dot) if unnamed else 0
    formula = next((argument for argument in arguments if argument.kind == "formula"), None)
    positional: list[object] = []
    named: dict[str, Any] = {}
    for k, argument in enumerate(arguments):
        value = _converted(argument, results)
        if takes_parts and argument.is_dot and python_name(argument.name) not in options_of_parts:
            positional.append(_part(argument, _labels_along(arguments, function.__name__)))
        elif formula and formula is not argument and k in unnamed and "data" not in named:
            named["data"] = value
        elif argument is formula or k in unnamed or k < before_dots:
            positional.append(value)
        else:
            named[python_name(argument.name)] = value
    if formula and formula.variables:
        named["data"] = {**named.get("data", {}), **formula.variables}
    if formula and function.__name__ != "xtabs":  # It has a default of its own.
        named = {name: _typed(options[name]) for name in options if name in parameters} | named
    return tuple(positional), named


def _converted(argument: Argument, results: Mapping[int, object]) -> object:
    if argument.origin in results:
        return results[argument.origin]
    match argument.kind:
        case "data" | "formula" | "file":
            return _typed(argument.value)
        case "function":
            return _functions(argument.value)
        case "dist" if not argument.origin:
            return replace(r.as_dist(argument.value), **_typed(argument.variables))
        case "object" if argument.r_class in ("theme", "ggplot2::theme"):
            return None
        case "error":
            raise CannotCross(remark("no value", why=argument.value[0]))
    if argument.origin:
        raise CannotCross(remark("not replayed"))
    raise CannotCross(remark("takes object", kind=argument.r_class))


def _typed(value: object) -> Any:
    """What one would type: 2 and "a" for R's vectors of one item, and lists of text."""
    if isinstance(value, dict):
        return {name: _typed(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if not isinstance(value, np.ndarray) or value.ndim != 1:
        return value
    if len(value) != 1:
        return value.tolist() if value.dtype == object else value
    (item,) = value.tolist()
    is_whole = isinstance(item, float) and item.is_integer() and abs(item) < 2**53
    return int(item) if is_whole else item


def _labels_along(parts: list[Argument], function: str) -> list[pd.Index]:
    axis = -1 if function == "rbind" else 0
    return [p.value.axes[axis] for p in parts if isinstance(p.value, pd.Series | pd.DataFrame)]


def _part(argument: Argument, labels: list[pd.Index]) -> object:
    """A part of ``cbind`` or ``table``. R names a vector by its keyword, or by its variable."""
    name, value = argument.name or argument.symbol, argument.value
    if isinstance(value, dict | list):
        raise CannotCross(remark("takes object", kind=argument.r_class))
    if not name or np.ndim(value) != 1:
        return value
    if isinstance(value, pd.Series):
        return value.rename(name)
    # R pairs it with the others by position, so it takes their labels.
    index = next((own for own in labels if len(own) == len(value)), None)
    return pd.Series(value, index, name=name)


def _functions(names: object) -> object:
    if isinstance(names, dict):
        return {label: _functions(item) for label, item in names.items()}
    if isinstance(names, list):
        return [_functions(item) for item in names]
    (name,) = np.asarray(names)
    if name not in _SUMMARIES:  # na.omit and its kind, which our twins take by name
        return name

    def function(values: object) -> object:
        return _SUMMARIES[name](values)

    function.__name__ = name
    return function
