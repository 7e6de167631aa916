"""The scalings by which programs and books differ."""

import math
from collections.abc import Iterator

import numpy as np

from furtado_py.crosscheck.wording import Remark, remark
from furtado_py.r.twins.row import Axes, matches

type Factor = tuple[Remark, float | np.ndarray]
"""A scaling's name, and its factor: one number, or one for each axis."""


def by_sample_size(n: int | None) -> Iterator[Factor]:
    """Between variates with a sum of squares of 1, of n − 1 and of n."""
    if n is None or n < 2:
        return
    for name, square in (("√(n−1)", n - 1), ("√n", n), ("√(n/(n−1))", n / (n - 1))):
        yield remark("times", factor=name), math.sqrt(square)
        yield remark("divided by", factor=name), 1 / math.sqrt(square)


def by_singular_values(values: np.ndarray) -> Iterator[Factor]:
    """Between standard and principal coordinates."""
    yield remark("times the singular values"), values
    yield remark("divided by the singular values"), 1 / np.where(values > 0, values, np.nan)


def by_hundreds() -> Iterator[Factor]:
    """Between fractions, percentages and thousandths."""
    for factor in (100, 1000):
        yield remark("times", factor=factor), factor
        yield remark("divided by", factor=factor), 1 / factor


def known_scalings(
    name: str, axes: Axes, n: int | None, spectrum: np.ndarray, width: int
) -> Iterator[Factor]:
    """The scalings that a field of this width may have and still be the same quantity."""
    kind = next((kind for group, kind in axes.scalings.items() if matches(name, group)), None)
    if kind == "sample size":
        yield from by_sample_size(n)
    elif kind == "singular values":
        yield from by_singular_values(np.concatenate([spectrum, np.zeros(width)])[:width])
    elif kind == "hundreds":
        yield from by_hundreds()
