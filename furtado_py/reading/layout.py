"""Where the table stands among the lines of a file: its header, and the titles and notes around it.

A line is left out only when it does not look like the data, and each one left out is reported.
"""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from furtado_py.errors import InputError, quoted
from furtado_py.reading.cells import MISSING_AMONG_NUMBERS, is_number, is_year, tidy
from furtado_py.reading.rows import HEADER_OPTION, DataRegion, Profile, Row, check_length
from furtado_py.reading.triangle import lower_triangle

_NOTE_LINES = 20
_LEGEND = re.compile(r".*:|[-_=*]{4,}")
_UNIT = re.compile(
    r"[(\[].*[)\]]|(?![<>\d]).*[%/°$€].*|[kcmµμd]?[gml][²³23]?|n|s|h|min|ha|ppm|(year|ano|day|dia)s?",
    re.IGNORECASE,
)


def find_layout(rows: Sequence[Row], header: bool | int | None) -> DataRegion:
    """The layout of a file's rows that are not empty; those of its two ends are enough."""
    if not rows:
        raise InputError("The file holds no table: all its lines are empty.")
    above: list[Row] = []
    if header is not None and not isinstance(header, bool):
        above = [row for row in rows if row.line < header]
        rows = rows[len(above) :]
        if not rows or rows[0].line != header:
            raise InputError(f"The names cannot be on line {header}: that line is empty.")
    layout = lower_triangle(rows, header) or _rectangle(rows, header)
    if not layout.rows:
        raise InputError(f"The file has no data below its names, {quoted(layout.names or ())}.")
    layout.left_out = above + layout.left_out
    return layout


def _rectangle(rows: Sequence[Row], header: bool | int | None) -> DataRegion:
    profile = Profile(rows)
    top = _below_titles(rows, profile) if header is None or isinstance(header, bool) else 0
    named = _holds_names(rows[top:], profile) if header is None else bool(header)
    start = top + named
    for row in rows[start:-1] if named else ():
        if not (_holds_units(row, profile) or profile.holds_questions(row)):
            break
        start += 1
    end = len(rows)
    while end > start + 1 and _is_note(rows[max(start, end - _NOTE_LINES) : end], profile):
        end -= 1
    left_out = [*rows[:top], *rows[top + named : start], *rows[end:]]
    layout = DataRegion(profile.width, None, rows[start:end], left_out)
    if named:
        layout.short_header = len(rows[top].cells) == profile.width - 1
        if not layout.short_header:
            check_length(rows[top], profile.width)
        names = [""] * layout.short_header + rows[top].cells
        layout.names = [tidy(name) for name in names[: profile.width]]
        if top and rows[top - 1].fits(profile.width) and len(set(names)) < len(names):
            layout.names = _under_groups(layout.names, rows[top - 1])
    return layout


def _under_groups(names: list[str], groups: Row) -> list[str]:
    """Names that repeat, as in "n, %, n, %", take the name of the group that spans them."""
    spans = pd.Series(groups.cells).replace("", None).ffill().fillna("")
    pairs, times = zip(spans, names, strict=False), Counter(names)
    return [tidy(f"{span} {x}") if x and times[x] > 1 else x for span, x in pairs]


def _below_titles(rows: Sequence[Row], profile: Profile) -> int:
    """The position of the table's first row."""
    full = next((at for at, row in enumerate(rows) if profile.is_full(row)), 0)
    top = full if any(profile.numeric) and profile.could_be_names(rows[full]) else 0
    while top + 1 < len(rows) and _is_title(rows[top], rows[top + 1], profile):
        top += 1
    return top + 1 if _groups_columns(rows[top : top + 20], profile) else top


def _groups_columns(rows: Sequence[Row], profile: Profile) -> bool:
    """Whether a row such as "Region, Year" stands over a header of numbers, such as 2019, 2020."""
    if len(rows) < 3 or profile.holds_data(rows[0]) or not rows[0].fits(profile.width):
        return False
    spanning = len(set(rows[0].cells[1 : profile.width]) - {""}) < profile.width - 1
    labels = not rows[1].cells[0] or all(map(is_year, profile.numbers(rows[1])))
    return spanning and labels and _could_label_columns(rows[1:], profile)


def _is_title(row: Row, below: Row, profile: Profile) -> bool:
    """Whether the row is a title, which depends on whether data, units or names stand below it."""
    fits = row.fits(profile.width)
    if row.is_remark() and profile.could_be_names(below) and not _holds_units(below, profile):
        return True
    if fits and profile.holds_data(row) and not (row.is_remark() and profile.words(row)):
        return False
    if profile.holds_data(below) and not (below.is_remark() and not below.fits(profile.width)):
        if row.is_remark():
            return not (fits and profile.is_full(row))
        if len(row.filled) == 1:
            return profile.width > 2 and not is_number(row.filled[0])
        return row.is_apart_from(below) and not (fits or profile.is_full(row))
    if _holds_units(below, profile):
        # Over "n, %, n, %" stand the groups, each of which spans several columns.
        return len(set(row.cells[1:]) - {""}) <= profile.width // 2 < len(below.filled)
    # A lone # may be the name of the first column.
    is_comment = row.is_remark() and (len(row.filled[0]) > 1 or below.is_remark())
    if is_comment or not profile.is_full(row):
        return profile.width > 2 or row.is_remark() or profile.could_be_names(below)
    if not profile.could_be_names(below):
        return False
    fewer_names = len(set(row.filled)) < len(set(below.filled))
    # Among answers, a first row unlike all others can stand under R's short header.
    if row.is_apart_from(below) or (fewer_names and (fits or any(profile.numeric))):
        return True
    if any(profile.numeric) and len(below.filled) > 1 and not profile.holds_questions(below):
        raise InputError(
            f"Lines {row.line} and {below.line} could both hold the names: "
            f"{quoted(row.filled, 3)} and {quoted(below.filled, 3)}. {HEADER_OPTION}"
        )
    return False


def _holds_units(row: Row, profile: Profile) -> bool:
    """Whether a row under the names gives their units, or is a rule of dashes."""
    if profile.holds_data(row) or not row.fits(profile.width):
        return False
    units = [cell for cell in row.filled if cell.strip("-–—:")]
    if not units:
        return profile.width > 1
    return profile.words(row) > 0 and 2 * sum(bool(_UNIT.fullmatch(u)) for u in units) >= len(units)


def _is_note(rows: Sequence[Row], profile: Profile) -> bool:
    """Whether the last of these rows is a note."""
    row = rows[-1]
    fits = row.fits(profile.width)
    if profile.answers(row) or MISSING_AMONG_NUMBERS.issuperset(row.filled):
        return False
    if row.is_remark():
        labelled = fits and profile.is_full(row) and not profile.words(row)
        return not labelled or (":" in row.filled[0] and not profile.holds_data(row))
    if not fits:  # A sentence may have a year in it, or say that n = 25.
        numbers = sum(map(is_number, row.filled))
        return not numbers or len(row.filled) > 2 * numbers + 2 or "=" in row.filled
    if profile.numbers(row):
        return False
    sentence = profile.words(row) or len(row.filled[0].split()) > 4
    if sentence and len(row.filled) == 1 < profile.width:
        return True
    starts = [at for at, pair in enumerate(itertools.pairwise(rows), 1) if _starts_notes(*pair)]
    if not starts or any(map(profile.holds_data, rows[starts[-1] :])):
        return False
    if profile.is_full(row) and (not profile.words(row) or re.search(r"\d", row.filled[-1])):
        raise InputError(
            f"Line {row.line} could be data or a note: {quoted(row.filled)}. "
            "Delete it, or the empty line above it."
        )
    return True


def _starts_notes(above: Row, row: Row) -> bool:
    """Whether it follows an empty line, or is a rule or the heading of a legend."""
    return above.is_apart_from(row) or (
        len(row.filled) == 1 and bool(_LEGEND.fullmatch(row.cells[0]))
    )


def _holds_names(rows: Sequence[Row], profile: Profile) -> bool:
    """Whether the first row is a header."""
    row = rows[0]
    numbers, words, answers = profile.numbers(row), profile.words(row), profile.answers(row)
    if len(row.cells) == profile.width - 1:
        fractions = any(is_number(cell) and not cell.isdecimal() for cell in row.cells)
        return not all(map(is_number, row.cells)) or (_has_labels(rows[1:]) and not fractions)
    if words >= max(1, len(numbers) + answers):
        return True
    if not row.cells[0] and _has_labels(rows[1:]) and not (numbers and answers):
        return True
    if not numbers:
        unseen = len(row.filled) - answers
        if unseen > answers or (words and unseen > 1) or profile.names_levels(row):
            return True
        if not unseen:
            return False
    elif _could_label_columns(rows, profile):
        if words or all(map(is_year, numbers)):
            return True
    elif not words:
        return False
    raise InputError(
        f"Line {row.line} could hold names or data: {quoted(map(tidy, row.cells))}. {HEADER_OPTION}"
    )


def _has_labels(rows: Sequence[Row]) -> bool:
    firsts = [row.cells[0] for row in rows]
    whole = all(cell.isdecimal() or not is_number(cell) for cell in firsts)
    return whole and len(set(firsts)) == len(firsts)


def _could_label_columns(rows: Sequence[Row], profile: Profile) -> bool:
    """Whether the numbers of the first row run in order, as years, codes and doses do."""
    numbers = profile.numbers(rows[0])
    below = [cell for row in rows[1:20] for cell in profile.numbers(row)]
    if len(numbers) < 2 or len(set(numbers)) < len(numbers) or profile.answers(rows[0]):
        return False
    if not all(cell.isdecimal() for cell in numbers):
        return all(cell.isdecimal() for cell in below)
    steps = {int(after) - int(before) for before, after in itertools.pairwise(numbers)}
    if all(map(is_year, numbers)):
        return steps in ({1}, {-1}, {5}, {10}) or not all(map(is_year, below))
    if len(numbers) < len(rows[0].filled):
        return min(steps) > 0
    return steps == {1} and int(numbers[0]) <= 1
