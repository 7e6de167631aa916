"""Public names load on first use, so that the command starts quickly."""

import sys
import types
from collections.abc import Callable
from typing import Any

import lazy_loader

lazy from furtado_py._core.threads import entry_point

type Function = Callable[..., Any]


def attach(
    package: str, stub: str, adapt: Callable[[Function], Function] | None = None
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A package's ``__getattr__``, ``__dir__`` and ``__all__``, for the names in its stub.

    Each function is passed through ``adapt``, and made an entry point that shares out the cores.
    """
    load, names, exported = lazy_loader.attach_stub(package, stub)

    def lookup(name: str) -> Any:
        found = load(name)
        if isinstance(found, types.FunctionType):
            found = entry_point(adapt(found) if adapt else found)
            found.__module__, found.__qualname__ = package, name  # where pickle will find it
        setattr(sys.modules[package], name, found)
        return found

    return lookup, names, exported
