"""Lines of fields to typed columns, by the rules on the help page of ``type.convert``."""

import datetime
import io
import re
from csv import QUOTE_NONE
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from furtado_py._inputs.levels import as_factor
from furtado_py.errors import InputError, warn
from furtado_py.r._readers.fields import Dialect

CLASSES = ("NULL", "character", "factor", "logical", "integer", "numeric", "double", "Date")
_LOGICALS = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_DECLARED_LOGICALS = _LOGICALS | {"true": True, "True": True, "false": False, "False": False}
_INTEGER = re.compile(r"\s*[-+]?[0-9]+")
_NUMBER = re.compile(
    r"\s*(?:[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|0[xX][0-9a-fA-F]+"
    r"|(?i:nan|inf|infinity)))\s*"
)
_LARGEST_INTEGER = 2**31 - 1
type _Column = np.ndarray | pd.api.extensions.ExtensionArray


class FieldRules(NamedTuple):
    """``read.table``'s arguments on what a field means."""

    na_strings: list[str]
    strip_white: bool
    try_logical: bool
    numerals: str


def typed_columns(
    lines: list[str],
    names: list[str],
    classes: list[str | None],
    dialect: Dialect,
    rules: FieldRules,
) -> dict[int, _Column]:
    """The columns by position, but those of the class "NULL". Each line has a field for each."""
    source = ("\n".join(lines) + "\n").encode()
    first = dialect.restored(dialect.split(lines[0]), False) if lines else []
    numeric_gaps = [text for text in rules.na_strings if _is_number(text, dialect)]
    gaps = ["", *(text for text in rules.na_strings if text not in numeric_gaps)]
    # pandas reads the columns that start with a number or a gap. Those that hold more than plain
    # numbers are then read as text, with the others.
    likely = [
        j
        for j, text in enumerate(first)
        if classes[j] is None
        and rules.numerals == "allow.loss"
        and (text in gaps or _is_number(text, dialect))
    ]
    options = {"na_values": gaps, "decimal": dialect.dec}
    # For R, "4 " is a number but no integer. pandas does not tell it from "4".
    kinds = "if" if rules.strip_white or not _has_padded_digit(source, dialect.sep) else "f"
    missing = [_number(text, dialect) for text in numeric_gaps]
    columns: dict[int, _Column] = {}
    for j, column in _parsed(source, likely, len(names), dialect, **options).items():
        values = column.to_numpy()
        if values.dtype.kind not in kinds or np.isnan(values).all():
            continue
        if not np.isin(values, missing).any():
            is_small = values.min() >= -_LARGEST_INTEGER and values.max() <= _LARGEST_INTEGER
            columns[j] = values if is_small else values.astype(float, copy=False)
    others = [j for j in range(len(names)) if j not in columns and classes[j] != "NULL"]
    texts = _parsed(
        source, others if lines else [], len(names), dialect, dtype=object, na_filter=False
    )
    for j in others:
        codes, fields = pd.factorize(texts[j].to_numpy() if lines else np.empty(0, dtype=object))
        distinct = dialect.restored(fields.tolist(), rules.strip_white)
        columns[j] = _converted(distinct, classes[j], names[j], dialect, rules)[codes]
    return dict(sorted(columns.items()))


def _has_padded_digit(source: bytes, sep: str) -> bool:
    """Whether some field ends in a digit and then blanks."""
    blanks = " \t".replace(sep, "") if sep else ""
    patterns = (rf"{blank}(?<=\d{blank})[{blanks}]*[\n{re.escape(sep)}]" for blank in blanks)
    return any(re.search(pattern.encode(), source) for pattern in patterns)


def _parsed(
    source: bytes, wanted: list[int], width: int, dialect: Dialect, **options: Any
) -> dict[int, pd.Series]:
    if not wanted:
        return {}
    frame = pd.read_csv(
        io.BytesIO(source),
        sep=dialect.sep or r"\s+",
        header=None,
        names=list(range(width)),
        usecols=wanted,
        index_col=False,
        quoting=QUOTE_NONE,
        skip_blank_lines=False,
        keep_default_na=False,
        low_memory=False,
        **options,
    )
    return {j: frame[j] for j in wanted}


def _with_point(text: str, dialect: Dialect) -> str:
    return text if dialect.dec == "." else text.replace(".", "?").replace(dialect.dec, ".")


def _is_number(text: str, dialect: Dialect) -> bool:
    return bool(_NUMBER.fullmatch(_with_point(text, dialect)))


def _number(text: str, dialect: Dialect) -> float:
    text = _with_point(text, dialect).strip()
    return float.fromhex(text) if "x" in text.lower() else float(text)


def _converted(
    texts: list[str], kind: str | None, name: str, dialect: Dialect, rules: FieldRules
) -> _Column:
    """A column's distinct fields as values of the given class, or of the first that fits all."""
    cells = [None if text in rules.na_strings else text for text in texts]
    if kind == "character":
        return np.array(cells, dtype=object)
    filled = [cell if cell and cell.strip() else None for cell in cells]
    present = [cell for cell in filled if cell is not None]
    if kind is None:
        kind = _first_class(present, name, dialect, rules)
    elif wrong := [text for text in present if not _fits(text.strip(), kind, dialect)]:
        raise InputError(f"colClasses has {name!r} as {kind}, but it holds {wrong[0]!r:.60}.")
    if kind in ("character", "factor"):
        return as_factor(cells) if kind == "factor" else np.array(cells, dtype=object)
    if kind == "Date":
        return np.array([cell and _day(cell) for cell in filled], dtype="datetime64[us]")
    complete = len(present) == len(cells)
    if kind == "logical":
        truths = [None if cell is None else _DECLARED_LOGICALS[cell.strip()] for cell in filled]
        return np.array(truths, dtype=bool) if complete else pd.array(truths, dtype="boolean")
    numbers = np.array([np.nan if cell is None else _number(cell, dialect) for cell in filled])
    return numbers.astype(np.int64) if kind == "integer" and complete else numbers


def _first_class(present: list[str], name: str, dialect: Dialect, rules: FieldRules) -> str:
    if not present or (rules.try_logical and all(text in _LOGICALS for text in present)):
        return "logical"
    if all(_fits(text, "integer", dialect) for text in present):
        return "integer"
    if not all(_is_number(text, dialect) for text in present):
        return "character"
    if rules.numerals != "allow.loss":
        digits = (re.sub(r"[eE].*|\D", "", text) for text in present)
        if long := next((number for number in digits if number and int(number) > 2**53), None):
            if rules.numerals == "no.loss":
                return "character"
            warn(f"Column {name!r} has more digits than a number can hold, as in {long}.")
    return "numeric"


def _fits(text: str, kind: str, dialect: Dialect) -> bool:
    if kind == "logical":
        return text in _DECLARED_LOGICALS
    if kind == "integer":
        return bool(_INTEGER.fullmatch(text)) and abs(float(text)) <= _LARGEST_INTEGER
    if kind == "Date":
        return _day(text) is not None
    return kind in ("character", "factor") or _is_number(text, dialect)


def _day(text: str) -> datetime.date | None:
    """A date written 2016-03-01 or 2016/03/01."""
    try:
        return datetime.datetime.strptime(text.strip().replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        return None
