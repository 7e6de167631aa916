"""Weighted samples from R's stream, by the methods that ``?sample`` names (Ripley 1987, 3.3)."""

import numpy as np

from furtado_py._core.resampling.r_stream import Stream
from furtado_py._core.types import Floats, Indices

_ALIAS_FROM = 200


def with_replacement(stream: Stream, weights: Floats, size: int) -> Indices:
    """Independent draws, by inversion or, among many likely ones, by Walker's aliases."""
    shares = weights / weights.sum()
    if np.count_nonzero(shares * len(shares) > 0.1) > _ALIAS_FROM:
        cutoffs, aliases = _alias_table(shares)
        cells, uniforms = stream.integers_and_uniforms(len(shares), size)
        return np.where(uniforms < cutoffs[cells], cells, aliases[cells])
    order = _decreasing(shares)
    return order[shares[order].cumsum()[:-1].searchsorted(stream.uniforms(size))]


def without_replacement(stream: Stream, weights: Floats, size: int) -> Indices:
    """Each draw is by inversion among the indices that are left."""
    shares = weights / weights.sum()
    order = _decreasing(shares)
    shares, total = shares[order], 1.0
    chosen = np.empty(size, dtype=np.intp)
    for i, uniform in enumerate(stream.uniforms(size).tolist()):
        place = shares[:-1].cumsum().searchsorted(total * uniform)
        chosen[i] = order[place]
        total -= shares[place]
        order, shares = np.delete(order, place), np.delete(shares, place)
    return chosen


def _decreasing(shares: Floats) -> Indices:
    """The order of a heapsort (Williams 1964), which leaves equal weights as R is seen to."""
    if len(np.unique(shares)) == len(shares):
        return np.argsort(-shares)
    keys, heap = shares.tolist(), list(range(len(shares)))

    def sink(parent: int, end: int) -> None:
        while (child := 2 * parent + 1) < end:
            if child + 1 < end and keys[heap[child + 1]] < keys[heap[child]]:
                child += 1
            if keys[heap[parent]] <= keys[heap[child]]:
                return
            heap[parent], heap[child] = heap[child], heap[parent]
            parent = child

    for parent in reversed(range(len(heap) // 2)):
        sink(parent, len(heap))
    for end in reversed(range(1, len(heap))):
        heap[0], heap[end] = heap[end], heap[0]
        sink(0, end)
    return np.array(heap)


def _alias_table(shares: Floats) -> tuple[Floats, Indices]:
    """Each cell keeps its own index below its cutoff, and gives the rest to an alias."""
    scaled = shares * len(shares)
    short, donors = np.flatnonzero(scaled < 1).tolist(), np.flatnonzero(scaled >= 1).tolist()
    cutoffs, aliases = scaled.tolist(), np.arange(len(shares))
    for cell in short:  # A donor that falls short joins this queue.
        if not donors:
            break
        aliases[cell] = donors[-1]
        cutoffs[donors[-1]] += cutoffs[cell] - 1
        if cutoffs[donors[-1]] < 1:
            short.append(donors.pop())
    return np.array(cutoffs), aliases
