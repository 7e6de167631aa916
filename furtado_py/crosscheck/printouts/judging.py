"""A whole printout: which quantity each block is, and which of its numbers are right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from furtado_py.crosscheck.printouts.book import STANDARDIZED
from furtado_py.crosscheck.printouts.console import STATEMENTS, STRAY, Passage, find_blocks
from furtado_py.crosscheck.printouts.matching import (
    ENOUGH_DIGITS,
    HALF,
    Reading,
    is_one_digit_off,
    misses,
    readings,
)
from furtado_py.crosscheck.printouts.placing import TableLabels, vocabulary_of
from furtado_py.crosscheck.printouts.quantity import Quantity
from furtado_py.crosscheck.printouts.result import (
    RIGHT,
    TOO_FEW,
    UNKNOWN,
    WRONG,
    PrintedBlock,
    PrintedCheck,
    PrintedNumber,
)
from furtado_py.crosscheck.wording import Remark, named_axes, remark, verbatim
from furtado_py.errors import InputError

MAX_CHARACTERS = 20_000_000
MAX_BLOCKS = 1_000


class _Found(NamedTuple):
    """What a block was found to be."""

    block: Passage
    reading: Reading | None
    is_named: bool = False
    is_suspect: bool = False


@np.errstate(all="ignore")  # the text may hold any number, such as 1e999
def check_printout(text: str, quantities: Sequence[Quantity], analysis: str) -> PrintedCheck:
    """Mark each number of the text as right, wrong or not recognised."""
    if not isinstance(text, str):
        raise InputError(f"printed must be the text itself; got a {type(text).__name__}.")
    blocks = list(find_blocks(text)) if len(text) <= MAX_CHARACTERS else None
    if blocks is None or len(blocks) > MAX_BLOCKS:
        raise InputError(
            f"A printout may have {MAX_CHARACTERS:,} characters and {MAX_BLOCKS:,} blocks of "
            "numbers. Check this one in parts."
        )
    vocabulary = vocabulary_of(quantities)
    found, owner = [], ""
    for block in blocks:
        found.append(_recognise(block, quantities, vocabulary, owner))
        owner = way.quantity.owner if (way := found[-1].reading) else owner
    marked = (_marked(item, analysis == "cca") for item in _with_one_sign_each(found))
    return PrintedCheck(analysis, tuple(marked))


def _named(block: Passage, quantities: Sequence[Quantity]) -> list[Quantity]:
    """The quantities that R calls by the block's name."""
    if block.name.startswith("$"):
        return [quantity for quantity in quantities if quantity.called.endswith(block.name)]

    def called(name: str) -> list[Quantity]:
        return [quantity for quantity in quantities if name and quantity.called == name]

    standardized = called(block.name + STANDARDIZED) if block.is_standardized else []
    return standardized or called(block.name)


def _recognise(
    block: Passage, quantities: Sequence[Quantity], vocabulary: set[str], owner: str
) -> _Found:
    """``owner`` is the analysis of the block before, which this one most likely shares."""

    def rank(way: Reading) -> tuple[object, ...]:
        evidence = (not way.holds, -way.digits, way.is_relabelled, not _is_shuffled(way))
        if way.holds:
            return *evidence, way.complexity, way.quantity.owner != owner
        return *evidence, way.quantity.owner != owner, way.error, way.complexity

    def every_reading(among: Sequence[Quantity], as_it_is: bool) -> list[Reading]:
        tables = block.readings if block.name != STRAY else ()
        return [way for table in tables for way in readings(table, among, vocabulary, as_it_is)]

    named = _named(block, quantities)
    if ways := every_reading(named, as_it_is=True):
        return _Found(block, min(ways, key=rank), is_named=True)
    is_bound = bool(named) or block.name in STATEMENTS
    ways = [] if is_bound else every_reading(quantities, as_it_is=False)
    holding = [way for way in ways if way.holds]
    if telling := [way for way in holding if way.tells(is_named=False)]:
        return _Found(block, min(telling, key=rank))
    if close := [way for way in ways if not way.holds and _is_miscopied(way)]:
        return _Found(block, min(close, key=rank))
    if holding:
        return _Found(block, min(holding, key=rank))
    labels = [TableLabels(table, vocabulary) for table in block.readings]
    known_sides = max(each.knows_rows + each.knows_columns for each in labels)
    fits = block.name == STRAY or any(way.is_labelled for way in ways)
    is_ours = known_sides + fits >= 2
    return _Found(block, None, is_suspect=is_bound or is_ours or _is_mislabelled(block, quantities))


def _is_miscopied(way: Reading) -> bool:
    """Whether a table with wrong numbers is still recognisably this quantity."""
    if way.table.values.size == 1 and not way.is_labelled:
        gap = np.abs(np.abs(way.ours) - np.abs(way.table.values))
        is_negated = gap[0, 0] <= way.table.units[0, 0] * HALF and way.table.digits[0, 0] >= 6
        return not way.scaling and bool(is_negated or is_one_digit_off(gap, way.table)[0, 0])
    is_mostly_right = 2 * way.agreeing.sum() >= way.agreeing.size and way.digits > ENOUGH_DIGITS
    has_both_labels = way.is_labelled and bool(way.table.stubs and way.table.header)
    is_printout = way.quantity.is_printout and has_both_labels
    return is_mostly_right or _is_shuffled(way) or (is_printout and not way.is_relabelled)


def _is_shuffled(way: Reading) -> bool:
    """Whether the table has our numbers in other places, or with other signs."""
    if way.holds or way.table.digits.sum() <= ENOUGH_DIGITS:
        return way.holds
    given, ours = (np.nan_to_num(np.abs(side)).ravel() for side in (way.table.values, way.ours))
    order = given.argsort()
    return bool(
        (np.abs(np.sort(ours) - given[order]) <= way.table.units.ravel()[order] * HALF).all()
    )


def _is_mislabelled(block: Passage, quantities: Sequence[Quantity]) -> bool:
    """Whether the numbers are ours once their labels are ignored."""
    bare = [
        replace(table, stubs=(), header=())
        for table in block.readings
        if table.stubs or table.header
    ]
    ways = (way for table in bare for way in readings(table, quantities, set(), as_it_is=True))
    return any(way.digits > 2 * ENOUGH_DIGITS for way in ways)


def _with_one_sign_each(found: list[_Found]) -> Iterator[_Found]:
    """An axis is flipped if most of its analysis's blocks show it so. The others are then wrong."""
    votes: Counter[tuple[str, int]] = Counter()
    for way in (item.reading for item in found if item.reading):
        for axis, is_flipped in way.signed.items():
            votes[way.quantity.owner, axis] += 1 if is_flipped else -1
    for item in found:
        if item.reading is None:
            yield item
        else:
            owner = item.reading.quantity.owner
            flips = {axis: votes[owner, axis] > 0 for axis in item.reading.signed}
            yield item._replace(reading=item.reading.with_signs(flips))


def _marked(found: _Found, are_pairs: bool) -> PrintedBlock:
    block, way = found.block, found.reading
    table = way.table if way else block.readings[-1]
    lines = np.broadcast_to(block.lines, table.values.shape)
    if way is None or (way.holds and not way.tells(found.is_named)):
        verdict = UNKNOWN if way is None else TOO_FEW
        cells = zip(lines.flat, table.texts.flat, strict=True)
        numbers = tuple(PrintedNumber(int(line), text, verdict) for line, text in cells)
        remarks = (remark("our labels"),) if found.is_suspect else ()
        return PrintedBlock(None, numbers, remarks, found.is_suspect)
    marks = zip(lines.flat, table.texts.flat, way.agreeing.flat, way.ours.flat, strict=True)
    numbers = tuple(
        PrintedNumber(int(line), text, RIGHT if agrees else WRONG, float(value))
        for line, text, agrees, value in marks
    )
    return PrintedBlock(way.quantity.name, numbers, tuple(_remarks(block, way, are_pairs)))


def _remarks(block: Passage, way: Reading, are_pairs: bool) -> Iterator[Remark]:
    if way.is_turned:
        yield remark("transposed")
    if way.scaling:
        yield way.scaling
    if way.flipped:
        yield remark("flipped", axes=named_axes(way.flipped, are_pairs))
    if way.is_relabelled:
        yield remark("relabelled")
    if block.is_garbled:
        yield remark("garbled")
    if not way.holds and _is_shuffled(way):
        yield remark("shuffled")
    wrong = ~way.agreeing
    for fault, values, slack in way.quantity.misprints:
        predicted = misses(way.table, way.part_of(values), slack) <= HALF
        if (predicted & wrong).any() and (predicted | ~wrong).all():
            yield remark("misprint", fault=verbatim(fault))
            break
