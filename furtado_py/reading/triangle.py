"""A symmetric matrix as books print it, with each row stopping at the diagonal."""

from collections.abc import Sequence

from furtado_py.errors import InputError
from furtado_py.reading.cells import MISSING_AMONG_NUMBERS, is_number, tidy
from furtado_py.reading.rows import DataRegion, Row


def lower_triangle(rows: Sequence[Row], header: bool | int | None) -> DataRegion | None:
    """The layout of the rows, if they are such a triangle with titles or notes at most."""
    end = len(rows)
    while end and not _diagonal(rows[end - 1]):
        end -= 1
    start = end - 1
    while start > 0 and 0 < _diagonal(rows[start - 1]) == _diagonal(rows[start]) - 1:
        start -= 1
    order = end - start
    if order < 2 or _diagonal(rows[start]) > 2:
        return None
    width, above, names = _diagonal(rows[end - 1]), list(rows[:start]), None
    if above and header is not False and _could_be_names(above[-1]):
        heading = [tidy(name) for name in above[-1].filled]
        if order <= len(heading) <= width:
            names, above = [""] * (width - len(heading)) + heading, above[:-1]
        elif len(heading) == width + 1 and not above[-1].is_apart_from(rows[start]):
            raise InputError(
                f"Line {above[-1].line} has {len(heading)} names, and the triangle below it has "
                f"{order} rows. A matrix needs its diagonal."
            )
    left_out = [*above, *rows[end:]]
    if any(_may_be_data(row, width) for row in left_out):
        return None
    padded = [Row(row.line, (row.cells + [""] * width)[:width]) for row in rows[start:end]]
    return DataRegion(width, names, padded, left_out, triangle=True)


def _diagonal(row: Row) -> int:
    """The column of the row's last number, from 1. It is 0 if any cell but the first is text."""
    cells = row.cells
    end = len(cells)
    while end and cells[end - 1] in MISSING_AMONG_NUMBERS:
        end -= 1
    numbers = cells[1:end] if end > 1 else cells[:end]
    return end if numbers and all(map(is_number, numbers)) and not row.is_remark() else 0


def _may_be_data(row: Row, width: int) -> bool:
    full = row.fits(width) and len(row.filled) > 1 and not row.is_remark()
    return full or _diagonal(row) > 0 or is_number(row.filled[0])


def _could_be_names(row: Row) -> bool:
    numbers = [cell for cell in row.filled if is_number(cell)]
    counted = len(numbers) > 1 and numbers == [str(j + 1) for j in range(len(numbers))]
    return not row.is_remark() and (counted or not numbers)
