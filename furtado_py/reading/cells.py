"""What the text of one cell can be: a name, a number or a mark for a missing value."""

import re
import unicodedata

QUOTED_NA = "NA\ue000"
"""Stands for "NA" in quotes, which is how R tells a level of that name from a missing value."""

_SPREADSHEET_ERRORS = (
    "#N/A #N/D #DIV/0! #NULL! #NULO! #REF! #NUM! #NÚM! #VALUE! #VALOR! #NAME? #NOME?"
)
_USUAL_MARKS = (
    "NA na N/A n/a N.A. n.a. ND nd N/D n/d n.d. NAN NULL null None . .. ... … - -- – — ? *"
)
ALWAYS_MISSING = frozenset(["", "NaN", "nan", "<NA>", *_SPREADSHEET_ERRORS.split()])
MISSING_AMONG_NUMBERS = ALWAYS_MISSING | {QUOTED_NA, *_USUAL_MARKS.split()}

SPACES = " \u00a0\u202f\u2009'’"
"""What stands between thousands under either decimal mark; the Swiss use an apostrophe."""
OTHER_MARK = {".": ",", ",": "."}


def _spelling(decimal: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{OTHER_MARK[decimal]}{SPACES}]\d{{3}})+"
    plain = rf"(?:\d+(?:[{decimal}]\d+|\.(?!\d))?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return rf"[-+−]?(?:{plain}|{grouped}(?:[{decimal}]\d+)?|[iI]nf(?:inity)?)"


NUMBER = {decimal: re.compile(_spelling(decimal), re.ASCII) for decimal in ".,"}
"""A number as it is written with each decimal mark, with or without marks between thousands."""


def is_number(cell: str) -> bool:
    """Whether the text is a number under either decimal mark."""
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdecimal() and 1800 <= int(cell) <= 2100


def tidy(cell: str) -> str:
    """A label without stray spaces, and with its accents composed."""
    return unicodedata.normalize("NFC", cell.strip().replace(QUOTED_NA, "NA"))


def as_text(cell: object) -> str:
    """A spreadsheet's cell as it shows."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return format(cell, ".15g") if isinstance(cell, float) else str(cell).strip()
