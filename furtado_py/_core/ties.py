"""Pairs or axes so nearly tied that only the space they span is defined."""

import numpy as np

from furtado_py._core.types import Floats

# Two equal singular values repel each other in a sample: their squared gap, over its variance, is
# chi-square on 2 degrees of freedom (Anderson 1963). This is the root of its 5% point.
_CHANCE_GAP = np.sqrt(-2 * np.log(0.05))
_ROUNDING = 1e-8


def tied_runs(values: Floats, errors: Floats | float, closeness: float = 0.8) -> list[range]:
    """The positions, from 0, of each run of neighbours that are nearly tied.

    ``values`` descend, and ``errors`` are their standard errors (zero if they are known exactly).
    Neighbours are tied when chance explains their gap, and the smaller exceeds the share
    ``closeness`` of the larger. Without that, any small sample would have ties.
    """
    errors = np.broadcast_to(errors, values.shape)
    larger, smaller = values[:-1], values[1:]
    chance = _CHANCE_GAP * np.hypot(errors[:-1], errors[1:]) + _ROUNDING * larger
    tied = (larger - smaller <= chance) & (smaller > closeness * larger)
    edges = np.flatnonzero(np.diff(tied, prepend=False, append=False))
    return [range(start, stop + 1) for start, stop in edges.reshape(-1, 2)]
