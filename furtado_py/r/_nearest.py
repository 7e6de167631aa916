"""The twins whose names are nearest to one that we lack."""

from difflib import get_close_matches

from furtado_py.r.twins import TWINS, python_name


def nearest(name: str) -> list[str]:
    """The same name in another case or package, the generic of a method, or a similar spelling."""
    by_spelling: dict[str, list[str]] = {}
    for twin in TWINS:
        by_spelling.setdefault(python_name(twin.name).lower(), []).append(twin.ours)
    wanted = python_name(name).lower()
    generics = [twin.ours for twin in TWINS if twin.kind == "generic"] + ["plot"]
    methods = [generic for generic in generics if wanted.startswith(f"{generic}_")]
    if wanted not in by_spelling and methods:
        return methods[:1]
    close = get_close_matches(wanted, by_spelling, n=1, cutoff=0.65)
    return by_spelling[close[0]] if close else []
