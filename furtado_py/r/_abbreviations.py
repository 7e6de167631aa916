"""The names of arguments. As in R, the first letters are enough if no other name starts so."""

import functools
import inspect
from collections.abc import Callable, Mapping

from furtado_py.errors import InputError, quoted


def abbreviating[**Arguments, Value](
    function: Callable[Arguments, Value],
) -> Callable[Arguments, Value]:
    """The function, taking abbreviations. Every ``r.NAME`` is wrapped so when it is looked up."""

    @functools.wraps(function)
    def twin(*arguments: Arguments.args, **options: Arguments.kwargs) -> Value:
        if not options:
            return function(*arguments, **options)
        call: Callable[..., Value] = function
        return call(*arguments, **full_names(function, options, function.__name__))

    return twin


def full_names[Value](
    function: Callable[..., object], options: Mapping[str, Value], title: str
) -> dict[str, Value]:
    """The options under the function's own names. Messages call the function ``title``.

    R's arguments, which can be passed by position, come before those that we add after ``*``.
    As after R's dots, an argument after ``*arguments`` must be written out.
    """
    exact, positional, added, has_dots = _parameters(getattr(function, "__func__", function))
    if all(name in exact for name in options):
        return dict(options)
    written: dict[str, str] = {}
    for given in options:
        start = given.replace(".", "_")
        found = [start] if start in exact else []
        for names in (positional, added):
            found = found or [n for n in names if n.startswith(start) and n not in options]
        if len(found) > 1:
            raise InputError(f"The argument {given!r} could be any of {quoted(found)}.")
        if not found and not has_dots:
            takes = f"it takes {quoted(exact, 30)}" if exact else "it takes no other"
            raise InputError(f"{title} has no argument {given!r}; {takes}.")
        name = found[0] if found else given
        if name in written:
            raise InputError(f"{written[name]!r} and {given!r} both stand for {name!r}.")
        written[name] = given
    return {name: options[given] for name, given in written.items()}


@functools.cache
def _parameters(function: Callable[..., object]) -> tuple[list[str], list[str], list[str], bool]:
    """All names, R's and ours that may be cut short, and whether other names are taken too."""
    spec = inspect.getfullargspec(inspect.unwrap(function))
    positional = [name for name in spec.args if name != "self"]
    added = [] if spec.varargs else spec.kwonlyargs
    return positional + spec.kwonlyargs, positional, added, spec.varkw is not None
