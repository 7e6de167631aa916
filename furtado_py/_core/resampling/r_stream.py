"""R's default random numbers: the Mersenne Twister, normals by inversion, integers by rejection.

``?RNG`` and ``?sample`` name the methods. The tests compare the draws, and the state that they
leave, with R's.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from furtado_py._core.types import Floats, Indices
from furtado_py.errors import InputError

_WORDS = 624
_REJECTION, _ROUNDING = 10403, 403
"""The first number of ``.Random.seed`` under the default generator, for each kind of sampling."""
_LEAST_UNIFORM = 1.1641532185403984e-10
"""What R is seen to give in place of 0."""
_HASHED_FROM = 10**7
_MANY = 400
"""From so many draws on, arrays are quicker than a loop."""


class Stream:
    """A stream of R's random numbers. Indices count from 0."""

    def __init__(self) -> None:
        self._twister = np.random.MT19937()
        self.rounding = False
        """Whether integers are drawn as R drew them before 3.6.0."""
        self.is_seeded = False

    def seed(self, seed: int | None) -> None:
        """R's ``set.seed``. None starts again from fresh entropy."""
        self.is_seeded = seed is not None
        if seed is None:
            self._twister = np.random.MT19937()
            return
        words = []
        for _ in range(51 + _WORDS):
            seed = (69069 * seed + 1) % 2**32
            words.append(seed)
        self._set(words[51:], _WORDS)

    @property
    def random_seed(self) -> NDArray[np.int32]:
        """The state, as R's ``.Random.seed``. It can be set."""
        state = self._twister.state["state"]
        head = np.array([_ROUNDING if self.rounding else _REJECTION, state["pos"]], dtype=np.int32)
        return np.concatenate([head, state["key"].view(np.int32)])

    @random_seed.setter
    def random_seed(self, numbers: ArrayLike) -> None:
        # The word 2³¹ is R's integer NA.
        whole = np.nan_to_num(np.asarray(numbers, dtype=float), nan=-(2**31)).astype(np.int64)
        known = whole.shape == (_WORDS + 2,) and whole[0] in (_REJECTION, _ROUNDING)
        if not known or not 0 <= whole[1] <= _WORDS:
            raise InputError(
                "This .Random.seed is not of R's default generator, the Mersenne Twister with "
                "normals by inversion."
            )
        self._set(whole[2:] % 2**32, int(whole[1]))
        self.rounding, self.is_seeded = bool(whole[0] == _ROUNDING), True

    def _set(self, words: ArrayLike, position: int) -> None:
        key = np.asarray(words, dtype=np.uint32)
        self._twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": position}}

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """Restore the state afterwards, so that the numbers drawn inside will be drawn again."""
        state = self._twister.state
        try:
            yield
        finally:
            self._twister.state = state

    def skip(self, count: int) -> None:
        self._twister.random_raw(count, output=False)

    def uniforms(self, count: int) -> Floats:
        """Uniform numbers strictly between 0 and 1."""
        values = self._twister.random_raw(count) * 2.0**-32
        return np.maximum(values, _LEAST_UNIFORM, out=values)

    def normals(self, count: int) -> Floats:
        """Standard normal numbers. Two uniforms make each probability, to reach into the tails."""
        high, low = self.uniforms(2 * count).reshape(count, 2).T
        return ndtri((np.floor(high * 2**27) + low) / 2**27)

    def integers(self, n: int, count: int) -> Indices:
        """Independent draws from ``range(n)``."""
        if self.rounding:
            return (self.uniforms(count) * n).astype(np.intp)
        bits, words = _bits_and_words(n)
        found = [np.empty(0, dtype=np.intp)]
        while count:
            candidates = _joined(self._twister.random_raw((count, words)), bits)
            found.append(candidates[candidates < n])
            count -= len(found[-1])
        return np.concatenate(found)

    def integers_and_uniforms(self, n: int, count: int) -> tuple[Indices, Floats]:
        """Draws from ``range(n)``, each followed by a uniform number."""
        if self.rounding:
            fractions, whole = np.modf(self.uniforms(count) * n)
            return whole.astype(np.intp), fractions
        bits, words = _bits_and_words(n)
        integers, uniforms = [np.empty(0, dtype=np.intp)], [np.empty(0)]
        while count:
            # Any word may begin a candidate: that depends on how many before it were accepted.
            with self.looking_ahead():
                ahead = self._twister.random_raw(count * (words + 1))
            candidates = _joined(sliding_window_view(ahead[:-1], words), bits)
            accepted, starts, at = (candidates < n).tolist(), [], 0
            while at < len(accepted):
                if accepted[at]:
                    starts.append(at)
                    at += 1
                at += words
            kept = np.array(starts, dtype=np.intp)
            integers.append(candidates[kept])
            uniforms.append(self.uniforms(at)[kept + words])
            count -= len(kept)
        return np.concatenate(integers), np.concatenate(uniforms)

    def sample(self, n: int, size: int) -> Indices:
        """Draws from ``range(n)`` without replacement: R's ``sample.int(n, size) - 1``."""
        if n > _HASHED_FROM and size <= n / 2:
            drawn: dict[int, None] = {}
            while len(drawn) < size:
                drawn.update(dict.fromkeys(self.integers(n, size - len(drawn)).tolist()))
            return np.array(list(drawn), dtype=np.intp)
        places = self._places(n, size)
        if size >= _MANY and n * size < 2**63:
            return _taken(places, n)
        moved: dict[int, int] = {}
        chosen = []
        for place in places.tolist():
            n -= 1
            chosen.append(moved.get(place, place))
            moved[place] = moved.get(n, n)  # The last item left fills the gap.
        return np.array(chosen, dtype=np.intp)

    def _places(self, n: int, size: int) -> Indices:
        """A draw from ``range(n)``, one from ``range(n - 1)``, and so on."""
        if self.rounding:
            return (self.uniforms(size) * np.arange(n, n - size, -1)).astype(np.intp)
        found, end = [np.empty(0, dtype=np.intp)], n - size
        while n > end:
            bits, words = _bits_and_words(n)
            # Draw only candidates that will surely be used before n needs one word fewer.
            count = n - max(end, 2 ** (16 * words - 16) // 2)
            if (many := min(count, n - 2**bits // 2, n // 8, 2**15)) >= _MANY:
                found.append(_accepted(_joined(self._twister.random_raw((many, words)), bits), n))
                n -= len(found[-1])
                continue
            places, mask, half = [], 2**bits - 1, 2**bits // 2
            raw = self._twister.random_raw((min(count, 2 * _MANY), words))
            for candidate in _joined(raw, bits).tolist():
                if (place := candidate & mask) < n:
                    places.append(place)
                    n -= 1
                    if n == half:
                        mask, half = mask // 2, half // 2
            found.append(np.array(places, dtype=np.intp))
        return np.concatenate(found)


def _accepted(candidates: Indices, n: int) -> Indices:
    """Accept each candidate below n minus the number accepted before it, by iterating on that."""
    accepted = candidates < n
    while True:
        again = candidates < n - (accepted.cumsum() - accepted)
        if np.array_equal(again, accepted):
            return candidates[accepted]
        accepted = again


def _taken(places: Indices, n: int) -> Indices:
    """The items at these places in turn, when the last item left fills each gap."""
    size = len(places)
    steps = np.arange(size)
    place, step = np.divmod(np.sort(places * size + steps), size)
    is_again = place[1:] == place[:-1]
    # The item that a step moves from the end may have been put there by an earlier step.
    emptied_at = n - 1 - place
    fills = (emptied_at > step) & (emptied_at < size)
    source = np.full(size, -1)
    np.maximum.at(source, emptied_at[fills], step[fills])
    source = np.where(source < 0, steps, source)
    while not np.array_equal(earlier := source[source], source):
        source = earlier
    chosen = places.copy()
    chosen[step[1:][is_again]] = n - 1 - source[step[:-1][is_again]]
    return chosen


def _bits_and_words(n: int) -> tuple[int, int]:
    """The bits of a candidate for ``range(n)``, and how many of the twister's words R spends."""
    bits = (n - 1).bit_length()
    return bits, bits // 16 + 1


def _joined(words: NDArray[np.uint64], bits: int) -> Indices:
    """For each row, the last ``bits`` bits of the upper halves of its words."""
    values = words[:, 0] >> 16
    for j in range(1, words.shape[1]):
        values = values << 16 | words[:, j] >> 16
    return (values & (2**bits - 1)).astype(np.intp)


STREAM = Stream()
"""The stream that ``r.set_seed`` starts. As in R, a process has one."""
