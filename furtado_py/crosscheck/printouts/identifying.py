"""Which of our quantities some numbers from a book or another program are."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from furtado_py.crosscheck.comparison.labels import find_categories, find_labels
from furtado_py.crosscheck.printouts.quantities import Quantity, quantities
from furtado_py.crosscheck.printouts.typed import Printed, read_printed
from furtado_py.crosscheck.wording import named_axes

FLOOR = 1e-8
"""Numbers given to more digits than this need agree no further."""
NEAR = 0.05
SCALAR_CELLS = 400
"""One number is looked for in tables up to this size: in larger ones chance would find it."""


@dataclass(frozen=True)
class Match:
    """One way to read the numbers.

    Attributes
    ----------
    quantity : str
        Such as ``x.loadings`` of the labelled fit, or ``cancor's xcoef``.
    part : tuple of str
        Which rows or axes, where the numbers are not the whole of it, and whether transposed.
    scaling : str or None
    flipped : tuple of int
        The pairs or axes whose sign is the opposite of ours, from 1.
    miss : float
        The largest difference, in units of the last digit given. Rounding leaves at most 0.5.
    """

    quantity: str
    part: tuple[str, ...]
    scaling: str | None
    flipped: tuple[int, ...]
    miss: float
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, repr=False)
class Identification:
    """What some numbers are. It is true when they match a quantity.

    Attributes
    ----------
    matches : tuple of Match
        Every reading that holds to the digits given, the plainest first.
    nearest : Match or None
        Where none holds, the closest within 5%, as a slip in copying would be.
    """

    matches: tuple[Match, ...]
    nearest: Match | None = None

    def __bool__(self) -> bool:
        return bool(self.matches)

    def __repr__(self) -> str:
        if self.matches:
            first, *others = map(str, self.matches[:6])
            return "\n".join([first, *(f"also {other}" for other in others)])
        nearest = f"\nNearest: {self.nearest}" if self.nearest else ""
        return f"None of our quantities, to the digits given.{nearest}"


def identify(numbers: Any, result: Any, *, n: int | None = None) -> Identification:
    """Say which of our quantities some printed numbers are, to the digits given.

    A number matches when ``|printed − ours| ≤ u / 2``, where u is one unit of its last digit.
    Columns may be flipped, rescaled in a known way, transposed, or the leading ones only.

    Parameters
    ----------
    numbers : str, number, vector or matrix
        Text may be pasted as printed, with headings, row labels and decimal commas. It is the
        better form, since ``0.50`` says more than ``0.5``. Labelled rows may come in any order.
    result
        A labelled fit, whose data also go through R's functions, or one result of `furtado_py.r`.
    n : int, optional
        The number of rows, for the scaling by √(n−1) of a result of ``r.cancor``.

    Returns
    -------
    Identification

    References
    ----------
    R's help pages ``cancor`` and ``plot.ca`` describe the scalings.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> ours = fp.r.cancor(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> fp.crosscheck.identify("Ca 0,7632 -1,3593 \\n Mg 0,7857 1,4218", ours, n=13)
    cancor's xcoef, times √(n−1), pair 2 flipped
    """
    printed = read_printed(numbers)
    candidates, are_pairs = quantities(result, n)
    matches, near = [], []
    for quantity in candidates:
        readings = list(_readings(printed, quantity, are_pairs))
        holding = [match for match, _ in readings if match.miss <= 0.5 + 1e-6]
        matches += sorted(holding, key=_complexity)[:1]
        near += [(error, match) for match, error in readings if error <= NEAR]
    if matches:
        return Identification(tuple(sorted(matches, key=_complexity)))
    closest = min(near, key=lambda item: (round(item[0], 9), _complexity(item[1])), default=None)
    return Identification((), closest[1] if closest else None)


def _complexity(match: Match) -> tuple[int, int]:
    return 2 * bool(match.scaling) + bool(match.flipped), len(match.part)


def _readings(printed: Printed, quantity: Quantity, pairs: bool) -> Iterator[tuple[Match, float]]:
    """Each way to lay the numbers on a quantity, with its relative error."""
    for given, rows, columns, part in _placements(printed, quantity, pairs):
        for scaling, factor in ((None, 1.0), *quantity.scalings):
            if given.values.size == 1 and scaling and np.size(factor) > 1:
                continue
            chosen = np.broadcast_to(factor, quantity.field.values.shape[1])[columns]
            ours = quantity.field.values[np.ix_(rows, columns)] * chosen
            opposed = quantity.signed & (np.nansum(ours * given.values, axis=0) < 0)
            ours = np.where(opposed, -ours, ours)
            gaps = np.where(np.isnan(given.values), 0.0, np.abs(ours - given.values))
            size = np.nanmax(np.abs(given.values))
            if not gaps.max() <= max(NEAR * size, given.units.max()):
                continue
            floor = FLOOR * np.nan_to_num(np.abs(ours)) + FLOOR**2 * size
            misses = gaps / np.maximum(given.units, 2 * floor)
            flipped = columns[opposed]
            words = [quantity.name, *part, scaling and scaling.worded()]
            words.append(f"{named_axes(flipped, pairs).worded()} flipped" if len(flipped) else None)
            worst = np.unravel_index(misses.argmax(), misses.shape)
            if misses[worst] > 0.5 + 1e-6:
                words.append(f"but {given.values[worst]:.10g} would be {ours[worst]:.7g}")
            text = ", ".join(word for word in words if word)
            axes = tuple((flipped + 1).tolist())
            match = Match(
                quantity.name, part, scaling and scaling.worded(), axes, float(misses[worst]), text
            )
            yield match, float(gaps.max() / size)


def _placements(
    printed: Printed, quantity: Quantity, pairs: bool
) -> Iterator[tuple[Printed, np.ndarray, np.ndarray, tuple[str, ...]]]:
    """The numbers either way up, on the rows and columns that they could be."""
    width = quantity.field.values.shape[1]
    is_matrix = min(printed.values.shape) > 1
    ways = [printed] if printed.values.size == 1 else [printed, printed.transposed]
    for way, given in enumerate(ways):
        turned = ("transposed",) if way and is_matrix else ()
        count = given.values.shape[1]
        if count == width:
            column_sets = [(np.arange(width), "")]
        elif count == 1:
            column_sets = [(np.array([k]), _columns([k], quantity, pairs)) for k in range(width)]
        elif count < width and quantity.by_axis:
            column_sets = [(np.arange(count), _columns(range(count), quantity, pairs))]
        else:
            continue
        for rows, which in _row_sets(given, quantity):
            for columns, what in column_sets:
                yield given, rows, columns, tuple(filter(None, (*turned, which, what)))


def _columns(indices: Any, quantity: Quantity, pairs: bool) -> str:
    if quantity.by_axis:
        return named_axes(indices, pairs).worded()
    labels = quantity.field.labels[1]
    return f"column {labels[indices[0]] if labels else indices[0] + 1}"


def _row_sets(given: Printed, quantity: Quantity) -> Iterator[tuple[np.ndarray, str]]:
    count, height = len(given.values), len(quantity.field.values)
    labels = quantity.field.labels[0]
    if given.labels and labels:
        found = find_labels(given.labels, labels)
        if None in found and all(":" in label for label in labels):
            found = find_categories(given.labels, [label.partition(":")[::2] for label in labels])
        if None not in found:
            yield np.array(found), f"{count} of its {height} rows" if count < height else ""
            return
    if count == height:
        yield np.arange(height), ""
    elif count == 1 and quantity.field.values.size <= SCALAR_CELLS:
        for k in range(height):
            yield np.array([k]), f"row {labels[k] if labels else k + 1}"
    elif 3 <= count < height:
        yield np.arange(count), f"its first {count} rows"
