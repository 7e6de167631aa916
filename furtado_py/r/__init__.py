"""R's functions, with R's names, arguments, defaults, fields, scaling and signs.

A dot in a name becomes ``_``, and a Python keyword gets ``_`` behind it. Positions count from 1.
A field is a pandas object where R's has names, and an array where it has none. The first letters
of an argument or a field are enough, if they are unique.
"""

from furtado_py.r._loading import attach
lazy from furtado_py.r._nearest import nearest

_load, __dir__, __all__ = attach(__name__, __file__)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"r has no {name!r}.{_advice(name)}")
    return _load(name)


def _advice(name: str) -> str:
    if name.startswith("_") or name == "twins":  # Python itself asks for these as it imports.
        return ""
    names = " or ".join(f"r.{ours}" for ours in nearest(name))
    return f" The nearest is {names}." if names else ' The page "Coming from R" lists what it has.'
