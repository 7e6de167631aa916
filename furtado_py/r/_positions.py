"""R's ways of picking rows or columns, as indices that count from 0."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py._inputs.kinds import Label
from furtado_py.errors import InputError, quoted


def positions(chosen: Any, labels: pd.Index | int, argument: str) -> Indices:
    """The indices that ``chosen`` picks among ``labels``, or among so many items, in its order.

    A number is a position, counted from 1, and anything else a label. As in R, negative positions
    pick all the others, and a logical vector picks where it is true. None and NA pick nothing.
    """
    names = labels if isinstance(labels, pd.Index) else pd.Index([])
    size = len(labels) if isinstance(labels, pd.Index) else labels
    if pd.api.types.is_list_like(chosen):
        items = sorted(chosen, key=str) if isinstance(chosen, set | frozenset) else list(chosen)
    else:
        items = [] if pd.isna(chosen) else [chosen]
    if items and all(isinstance(item, bool | np.bool_) for item in items):
        if len(items) != size:
            raise InputError(f"{argument} has {len(items)} logical values, and needs {size}.")
        return np.flatnonzero(items)
    if items and all(isinstance(item, Real) and item < 0 for item in items):
        return np.delete(np.arange(size), [_position(item, size, argument) for item in items])
    indices = []
    for item in items:
        if not isinstance(item, Real):
            indices.append(_label(item, names, argument))
        elif item < 0:
            raise InputError(f"{argument} mixes the negative position {item} with other values.")
        else:
            indices.append(_position(item, size, argument))
    if len(set(indices)) < len(indices):
        again = pd.Index(indices).duplicated().argmax()
        raise InputError(f"{argument} picks {quoted([items[again]])} twice.")
    return np.array(indices, dtype=np.intp)


def _position(number: Any, size: int, argument: str) -> int:
    if not 1 <= abs(number) <= size or number != int(number):
        raise InputError(f"{argument} has the position {number}, but they run from 1 to {size}.")
    return abs(int(number)) - 1


def _label(label: Label, labels: pd.Index, argument: str) -> int:
    if label not in labels:
        labels, label = labels.astype(str), str(label)  # R's labels are text, so "2007" finds 2007
    if label not in labels:
        known = f"the labels are {quoted(labels)}" if len(labels) else "there are no labels"
        raise InputError(f"{argument} names {quoted([label])}, but {known}.")
    found = labels.get_indexer_for(pd.Index([label]))
    if len(found) > 1:
        raise InputError(f"{argument} names {quoted([label])}, which {len(found)} items share.")
    return int(found[0])
