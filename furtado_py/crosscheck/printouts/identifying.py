"""Which of our quantities some numbers from a book or another program are."""

import warnings
from dataclasses import dataclass, field

import numpy as np

from furtado_py._inputs.kinds import MatrixLike
from furtado_py.crosscheck.analyses.views import LabelledFit
from furtado_py.crosscheck.comparison.fields import flatten
from furtado_py.crosscheck.printouts.book import BOOK
from furtado_py.crosscheck.printouts.matching import Reading, readings
from furtado_py.crosscheck.printouts.placing import vocabulary_of
from furtado_py.crosscheck.printouts.quantities import of_active_data, of_fit, of_result
from furtado_py.crosscheck.printouts.typed import read_printed
from furtado_py.crosscheck.table import find_analysis
from furtado_py.crosscheck.wording import named_axes

NEAR = 0.05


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
    has_too_few_digits : bool
        Whether the numbers agree with something, but with so few digits that chance may be why.
    """

    matches: tuple[Match, ...]
    nearest: Match | None = None
    has_too_few_digits: bool = False

    def __bool__(self) -> bool:
        return bool(self.matches)

    def __repr__(self) -> str:
        if self.matches:
            first, *others = map(str, self.matches[:6])
            return "\n".join([first, *(f"also {other}" for other in others)])
        if self.has_too_few_digits:
            return "Too few digits to tell: chance would match them. Give all that were printed."
        nearest = f"\nNearest: {self.nearest}" if self.nearest else ""
        return f"None of our quantities, to the digits given.{nearest}"


def identify(numbers: str | MatrixLike, result: object, *, n: int | None = None) -> Identification:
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
    table = read_printed(numbers)
    with warnings.catch_warnings(action="ignore"):
        if isinstance(result, LabelledFit):
            quantities = [*of_fit(result), *of_active_data(result)]
            are_pairs = result.analysis == "cca"
        else:
            quantities = list(of_result(result, n))
            are_pairs = find_analysis(flatten(result)).analysis == "cca"
    ways = list(readings(table, quantities, vocabulary_of(quantities)))
    ways.sort(key=lambda way: way.complexity)
    holding = _before_the_book([way for way in ways if way.holds])
    plainest = {way.quantity.name: way for way in reversed(holding) if way.tells(is_named=False)}
    if plainest:
        matches = (_match(way, are_pairs) for way in holding if way in plainest.values())
        return Identification(tuple(matches))
    if holding:
        return Identification((), has_too_few_digits=True)
    near = [way for way in ways if way.error <= NEAR and (way.is_labelled or not way.is_picked)]
    if not near:
        return Identification(())
    least = min(way.error for way in near)
    closest = _before_the_book([way for way in near if way.error <= least + 1e-9])
    return Identification((), _match(closest[0], are_pairs))


def _before_the_book(ways: list[Reading]) -> list[Reading]:
    """The book's steps repeat much of the fit, so they are named only where nothing else is."""
    return [way for way in ways if not way.quantity.name.startswith(BOOK)] or ways


def _match(way: Reading, are_pairs: bool) -> Match:
    part = _part(way, are_pairs)
    scaling = way.scaling.worded() if way.scaling else None
    words = [way.quantity.name, *part, scaling]
    if way.flipped:
        words.append(f"{named_axes(way.flipped, are_pairs).worded()} flipped")
    worst = np.unravel_index(way.misses.argmax(), way.misses.shape)
    if not way.holds:
        words.append(f"but {way.table.values[worst]:.10g} would be {way.ours[worst]:.7g}")
    flipped = tuple(axis + 1 for axis in way.flipped)
    text = ", ".join(filter(None, words))
    return Match(way.quantity.name, part, scaling, flipped, float(way.misses[worst]), text)


def _part(way: Reading, are_pairs: bool) -> tuple[str, ...]:
    """Whether the numbers are transposed, and which rows and columns of the quantity they are."""
    field, (rows, columns) = way.quantity.field, (way.rows, way.columns)
    if way.quantity.is_transposed:
        field, rows, columns = field.transposed(), columns, rows
    words = ["transposed"] if way.is_turned else []
    for side, (noun, places) in enumerate((("row", rows), ("column", columns))):
        indices, size, labels = places.indices, field.values.shape[side], field.labels[side]
        if len(indices) == size:
            continue
        if side and way.quantity.has_axis_columns:
            words.append(named_axes(indices.tolist(), are_pairs).worded())
        elif len(indices) == 1:
            words.append(f"{noun} {labels[indices[0]] if labels else indices[0] + 1}")
        elif places.is_labelled:
            words.append(f"{len(indices)} of its {size} {noun}s")
        else:
            words.append(f"its first {len(indices)} {noun}s")
    return tuple(words)
