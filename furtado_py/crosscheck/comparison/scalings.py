"""The scalings by which programs and books differ."""

import math
from collections.abc import Iterator

import numpy as np

from furtado_py.crosscheck.layouts import matches
from furtado_py.crosscheck.wording import Phrase as _

Scaling = tuple[str, float | np.ndarray]
"""Its name, and the factor: one number, or one for each axis."""


def by_sample_size(n: int | None) -> Iterator[Scaling]:
    """Between variates with a sum of squares of 1, of n − 1 and of n."""
    if n is None or n < 2:
        return
    for name, square in (("√(n−1)", n - 1), ("√n", n), ("√(n/(n−1))", n / (n - 1))):
        yield _("times {factor}").format(factor=name), math.sqrt(square)
        yield _("divided by {factor}").format(factor=name), 1 / math.sqrt(square)


def by_singular_values(values: np.ndarray) -> Iterator[Scaling]:
    """Between standard and principal coordinates."""
    yield _("times the singular values"), values
    yield _("divided by the singular values"), 1 / np.where(values > 0, values, np.nan)


def by_hundreds() -> Iterator[Scaling]:
    """Between fractions, percentages and thousandths."""
    for factor in (100, 1000):
        yield _("times {factor}").format(factor=factor), factor
        yield _("divided by {factor}").format(factor=factor), 1 / factor


def known_scalings(name: str, n: int | None, values: np.ndarray) -> Iterator[Scaling]:
    """The scalings that a field of R may have and still be the same quantity."""
    if matches(name, ("?coef", "scores$?scores")):
        yield from by_sample_size(n)
    elif matches(name, ("rowcoord", "colcoord", "???pcoord", "row$coord", "col$coord")):
        yield from by_singular_values(values)
    elif matches(name, ("*$contrib", "*$cos2", "???ctr", "???cor")):
        yield from by_hundreds()
