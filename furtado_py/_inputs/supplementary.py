"""Sorting the active points from the supplementary ones."""

import itertools

import numpy as np
import pandas as pd

from furtado_py._core.types import Indices
from furtado_py.errors import InputError, quoted


def active_positions(labels: pd.Index, what: str, **picked: Indices) -> Indices:
    """The positions of the rows or columns (``what``) that no argument picked as supplementary."""
    given = [name for name, positions in picked.items() if len(positions)]
    for first, second in itertools.combinations(given, 2):
        if len(both := np.intersect1d(picked[first], picked[second])):
            raise InputError(f"{first} and {second} both pick {quoted(labels[both])}.")
    active = np.arange(len(labels))
    if given:
        active = np.delete(active, np.concatenate(list(picked.values())))
    if given and not len(active):
        raise InputError(
            f"Every {what} is supplementary, so there is no active {what}: "
            f"{' with '.join(given)} leaves nothing to analyse."
        )
    return active
