"""What a user can reach: the exported names, and the classes of the results that they return."""

import functools
import importlib
import inspect
import operator
import typing

import furtado_py
from furtado_py.r.twins import TWINS

MODULES = ["", "datasets", "plots", "crosscheck", "estimators"]


def is_ours(item):
    return str(getattr(item, "__module__", "")).startswith("furtado_py")


def exported():
    """The public functions and classes by their names under the package, such as "r.cancor"."""
    found = {f"r.{t.ours}": operator.attrgetter(t.ours)(furtado_py.r) for t in TWINS}
    for path in MODULES:
        module = importlib.import_module(f"furtado_py.{path}".rstrip("."))
        for name in getattr(module, "__all__", dir(module)):
            item = getattr(module, name)
            if callable(item) and is_ours(item) and not name.startswith("_"):
                found[f"{path}.{name}".lstrip(".")] = item
    return found


def members(cls):
    """The functions behind the public methods and properties that our classes give to ``cls``."""
    found = {}
    for base in filter(is_ours, reversed(cls.__mro__)):
        for name, member in vars(base).items():
            if isinstance(member, property):
                member = member.fget
            elif isinstance(member, functools.cached_property):
                member = member.func
            elif isinstance(member, classmethod | staticmethod):
                member = member.__func__
            if inspect.isfunction(member) and not name.startswith("_"):
                found[name] = member
    return found


def with_results(items):
    """The items, then each of our classes that their annotations say they return or hold."""
    found = list(items)
    for item in found:
        for hint in _gives(item):
            found += [cls for cls in _classes(hint) if cls not in found]
    return found


def _gives(item):
    if not inspect.isclass(item):
        return [_resolved(item.__annotations__.get("return"), inspect.unwrap(item).__globals__)]
    fields = [
        _resolved(hint, vars(inspect.getmodule(base)))
        for base in filter(is_ours, item.__mro__)
        for name, hint in inspect.get_annotations(base).items()
        if not name.startswith("_")
    ]
    return fields + [hint for member in members(item).values() for hint in _gives(member)]


def _resolved(hint, scope):
    return scope.get(hint) if isinstance(hint, str) else hint


def _classes(hint):
    inner = [cls for argument in typing.get_args(hint) for cls in _classes(argument)]
    return [hint] if inspect.isclass(hint) and is_ours(hint) else list(dict.fromkeys(inner))
