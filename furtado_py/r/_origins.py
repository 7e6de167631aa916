"""The call behind a result of one of our two methods, from which a report can be written."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

_REPORTED = {"cancor", "cc", "rcc", "cca", "ca", "CA", "dudi_coa", "mjca", "MCA", "dudi_acm"}


@dataclass(frozen=True, eq=False)
class Origin:
    """The function and its arguments. These are the caller's own objects, not copies."""

    function: Callable[..., object]
    given: tuple[object, ...]
    options: Mapping[str, object]

    def arguments(self) -> dict[str, Any]:
        """By name, with the defaults."""
        bound = inspect.signature(self.function).bind(*self.given, **self.options)
        bound.apply_defaults()
        return bound.arguments

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        return type(None), ()  # a pickled result carries no rows that R's would not


def remembering(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, whose results then know their `Origin` if a report can be written of them."""
    if function.__name__ not in _REPORTED:
        return function

    @functools.wraps(function)
    def twin(*given: object, **options: object) -> Any:
        result = function(*given, **options)
        vars(result)["_origin"] = Origin(function, given, options)
        return result

    return twin


def origin_of(result: object) -> Origin | None:
    return getattr(result, "__dict__", {}).get("_origin")
