"""Which points a figure shows: FactoMineR's rules, and factoextra's lists."""

import re
from collections.abc import Collection, Mapping, Sequence
from numbers import Real

import numpy as np

from furtado_py._core.types import Floats, Mask
from furtado_py.errors import InputError, check_choice, quoted
from furtado_py.plots._choices import largest, listed
from furtado_py.r._figures.elements import SUPPLEMENTARY, Element, Plane
from furtado_py.r._positions import positions

_KEYS = ("row", "col", "ind", "var", *SUPPLEMENTARY)
_RULE = re.compile(r"(coord|contrib|cos2|dist|inertia|v\.test) +(\d+\.?\d*|\.\d+)")


def names_among(argument: str, value: object, keys: Collection[str] = _KEYS) -> set[str]:
    """The sets of points that ``label`` or ``invisible`` names."""
    names = {str(name).replace("_", ".") for name in listed(value)}
    for name in names:
        check_choice(argument, name, ("all", "none", "quali", *keys))
    if "quali" in names:  # a PCA's name for them
        names.add("quali.sup")
    return set(keys) if "all" in names else names


def by_rule(plane: Plane, elements: Sequence[Element], select: object) -> list[Mask]:
    """FactoMineR's selection in each set. Positions count among the first, the active points."""
    if select is None:
        return [np.ones(len(own.coord), dtype=bool) for own in elements]
    if not isinstance(select, str) or not (rule := _RULE.fullmatch(select.strip())):
        return _named(elements, select, "select")
    name, number = rule[1], float(rule[2])
    measures = [plane.measure(own, name) for own in elements]
    if measures[0] is None:
        raise InputError(f"These points have no {name} to select by.")
    is_limit = name == "v.test" or (name in ("cos2", "coord") and number < 1)
    if plane.shows_eta2:  # active and supplementary variables compete for the same places
        every = np.concatenate([sizes for sizes in measures if sizes is not None])
        chosen = _passing(every, number, is_limit)
        return np.split(chosen, np.cumsum([len(own.coord) for own in elements[:-1]], dtype=int))
    return [
        np.zeros(len(own.coord), dtype=bool) if sizes is None else _passing(sizes, number, is_limit)
        for own, sizes in zip(elements, measures, strict=True)
    ]


def by_list(plane: Plane, elements: Sequence[Element], select: object, argument: str) -> list[Mask]:
    """factoextra's selection in each set: by name, then by cos2, then by contrib."""
    select = {} if select is None else select
    if not isinstance(select, Mapping) or not set(select) <= {"name", "cos2", "contrib"}:
        raise InputError(f"{argument} takes a dict of name, cos2 or contrib; got {select!r:.60}.")
    masks = [np.ones(len(own.coord), dtype=bool) for own in elements]
    if select.get("name") is not None:
        masks = _named(elements, [str(name) for name in listed(select["name"])], argument)
    for name in ("cos2", "contrib"):
        if (number := select.get(name)) is None:
            continue
        if not isinstance(number, Real) or float(number) < (1 if name == "contrib" else 0):
            raise InputError(f"{argument} cannot select by a {name} of {number!r}.")
        for element, mask in zip(elements, masks, strict=True):
            sizes = plane.measure(element, name)
            if sizes is None and element is elements[0]:
                raise InputError(f"These points have no {name} to select by.")
            is_limit = name == "cos2" and float(number) <= 1
            mask[mask] = False if sizes is None else _passing(sizes[mask], float(number), is_limit)
    return masks


def _passing(sizes: Floats, number: float, is_limit: bool) -> Mask:
    """The sizes that reach a limit, or else so many of the largest."""
    if is_limit:
        return sizes >= number
    return np.isin(np.arange(len(sizes)), largest(sizes, int(number)))


def _named(elements: Sequence[Element], select: object, argument: str) -> list[Mask]:
    items, labels = listed(select), [own.coord.index for own in elements]
    if not all(isinstance(item, str) for item in items):
        masks = [np.zeros(len(own), dtype=bool) for own in labels]
        masks[0][positions(select, labels[0], argument)] = True
        return masks
    texts = [own.astype(str) for own in labels]
    if unknown := [item for item in items if not any(item in own for own in texts)]:
        raise InputError(f"{argument} names {quoted(unknown)}; the labels are {quoted(texts[0])}.")
    return [own.isin(items) for own in texts]
