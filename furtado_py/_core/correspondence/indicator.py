"""Products with the indicator matrix Z of categorical answers, from their codes alone."""

import functools
import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from furtado_py._core.correspondence.contingency import Selection
from furtado_py._core.types import Floats, Indices

type Codes = NDArray[np.integer[Any]]
MAX_PATTERNS = 256


@dataclass(frozen=True, eq=False)
class _Bundle:
    """Neighbouring variables read as one, whose levels are their patterns of answers.

    A pass over the individuals then serves several variables at once.
    """

    codes: Codes
    size: int
    categories: slice
    patterns: Floats | None
    """The indicator matrix of the patterns; None, for the identity, with a single variable."""

    def to_categories(self, by_pattern: Floats) -> Floats:
        return by_pattern if self.patterns is None else self.patterns.T @ by_pattern

    def to_patterns(self, by_category: Floats) -> Floats:
        own = by_category[self.categories]
        return own if self.patterns is None else self.patterns @ own


@dataclass(frozen=True, eq=False)
class Indicator:
    """Z, held as one vector of codes 0 .. size - 1 for each variable."""

    codes: tuple[Codes, ...]
    sizes: tuple[int, ...]

    @property
    def n(self) -> int:
        return len(self.codes[0])

    @property
    def variable_of(self) -> Indices:
        """The position of each category's variable."""
        return np.repeat(np.arange(len(self.sizes)), np.array(self.sizes, dtype=np.intp))

    def take(self, individuals: Selection) -> Indicator:
        return Indicator(tuple(codes[individuals] for codes in self.codes), self.sizes)

    def dense(self) -> NDArray[np.int64]:
        matrix = np.zeros((self.n, sum(self.sizes)), dtype=np.int64)
        starts = itertools.accumulate(self.sizes, initial=0)
        for codes, start in zip(self.codes, starts, strict=False):
            matrix[np.arange(self.n), codes.astype(np.intp) + start] = 1
        return matrix

    def weighted(self, weights: Floats | None) -> Floats:
        """W Z."""
        matrix = self.dense().astype(np.float64)
        return matrix if weights is None else matrix * weights[:, None]

    def counts(self, weights: Floats | None = None) -> Floats:
        """Z' w: the total weight of each category."""
        parts = (b.to_categories(_tally(b.codes, weights, b.size)) for b in self._bundles)
        return np.concatenate(list(parts))

    def burt(self, weights: Floats | None = None) -> Floats:
        """Z' W Z."""
        if self.n <= sum(self.sizes):
            return self.cross(self, weights)
        burt = np.empty((sum(self.sizes),) * 2)
        for position, first in enumerate(self._bundles):
            for second in self._bundles[position:]:
                block = _cross(first, second, weights)
                burt[first.categories, second.categories] = block
                burt[second.categories, first.categories] = block.T
        return burt

    def cross(self, other: Indicator, weights: Floats | None = None) -> Floats:
        """Z' W Z_other, for other variables of the same individuals."""
        if self.n <= max(sum(self.sizes), sum(other.sizes)):  # Z is the smaller matrix
            return self.weighted(None).T @ other.weighted(weights)
        return np.block([[_cross(a, b, weights) for b in other._bundles] for a in self._bundles])

    def row_means(self, values: Floats) -> Floats:
        """Z values / Q: each individual's mean, over its categories, of a vector or of rows."""
        tables = [bundle.to_patterns(values / len(self.sizes)) for bundle in self._bundles]
        means = np.zeros((self.n, *values.shape[1:]))
        step = max(2**15 // max(math.prod(values.shape[1:]), 1), 1)
        for start in range(0, self.n, step):
            block = slice(start, start + step)
            for bundle, table in zip(self._bundles, tables, strict=True):
                means[block] += table.take(bundle.codes[block], axis=0)
        return means

    def category_means(self, scores: Floats, weights: Floats | None = None) -> Floats:
        """The weighted mean of the individuals' scores in each category, none of them empty."""
        sums = np.empty((sum(self.sizes), scores.shape[1]))
        for axis, column in enumerate(scores.T):
            sums[:, axis] = self.counts(column if weights is None else column * weights)
        return sums / self.counts(weights)[:, None]

    @functools.cached_property
    def _bundles(self) -> list[_Bundle]:
        # Crossing two bundles must not fill many more cells than there are individuals.
        room = min(max(math.isqrt(self.n), 32), MAX_PATTERNS)
        bundles: list[_Bundle] = []
        first = category = 0
        while first < len(self.sizes):
            stop = first + 1
            while stop < len(self.sizes) and math.prod(self.sizes[first : stop + 1]) <= room:
                stop += 1
            bundles.append(_bundle(self.codes[first:stop], self.sizes[first:stop], category))
            first, category = stop, bundles[-1].categories.stop
        return bundles


def _bundle(codes: tuple[Codes, ...], sizes: tuple[int, ...], start: int) -> _Bundle:
    size, categories = math.prod(sizes), slice(start, start + sum(sizes))
    if len(codes) == 1:
        return _Bundle(codes[0], size, categories, None)
    joined = codes[0].astype(np.int16)
    for more, levels in zip(codes[1:], sizes[1:], strict=True):
        joined *= levels
        joined += more
    digits = (np.arange(size) // math.prod(sizes[q + 1 :]) % s for q, s in enumerate(sizes))
    patterns = Indicator(tuple(digits), sizes).dense().astype(float)
    return _Bundle(joined, size, categories, patterns)


def _tally(codes: Codes, weights: Floats | None, size: int) -> Floats:
    return np.bincount(codes, weights, size).astype(float, copy=False)


def _cross(first: _Bundle, second: _Bundle, weights: Floats | None) -> Floats:
    if first is second:
        table = np.diag(_tally(first.codes, weights, first.size))
    else:
        size = first.size * second.size
        cells: Codes = np.multiply(
            first.codes, second.size, dtype=np.int32 if size < 2**31 else np.intp
        )
        cells += second.codes
        table = _tally(cells, weights, size).reshape(first.size, second.size)
    return second.to_categories(first.to_categories(table).T).T
