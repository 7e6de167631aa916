"""Text to lines of fields, by the rules on the help pages of ``read.table`` and ``scan``.

R takes several quote characters, and pandas one. So quotes are removed here, and the characters
that they protected are replaced by stand-ins until the fields have been split.
"""

import re
from typing import NamedTuple

from furtado_py.errors import InputError

# ASCII's device controls, which no table holds.
_EMPTY, _POINT, _NEWLINE, _SPACE, _TAB, _SEPARATOR = _STAND_INS = tuple(map(chr, range(16, 22)))


class Dialect(NamedTuple):
    """``read.table``'s arguments on the form of a line. No separator means white space."""

    sep: str
    quote: str
    dec: str
    comment: str

    @property
    def stand_ins(self) -> dict[str, str]:
        """For what would otherwise end a field, or be stripped from it."""
        return {self.sep or " ": _SEPARATOR, " ": _SPACE, "\t": _TAB, "\n": _NEWLINE}

    def split(self, line: str) -> list[str]:
        return line.split(self.sep) if self.sep else re.findall(r"[^ \t]+", line)

    def joined(self, fields: list[str], width: int) -> str:
        """A line of exactly ``width`` fields, cut or padded with blank ones."""
        blanks = ["" if self.sep else _EMPTY] * (width - len(fields))
        return (self.sep or " ").join(fields[:width] + blanks)

    def counts(self, lines: list[str]) -> list[int]:
        """The number of fields of each line."""
        if self.sep:
            return [line.count(self.sep) + 1 for line in lines]
        return [len(line.encode().split()) for line in lines]

    def restored(self, fields: list[str], strip: bool) -> list[str]:
        """The fields as they were written, without their quotes."""
        text = "\0".join([field.strip(" \t") for field in fields] if strip else fields)
        for character, stand_in in (*self.stand_ins.items(), (".", _POINT), ("", _EMPTY)):
            text = text.replace(stand_in, character)
        return text.split("\0") if fields else []


def unquoted_lines(text: str, dialect: Dialect, skip: int, name: str) -> list[str]:
    """The lines after the first ``skip``, with no quotes and no comments."""
    if any(character in text for character in ("\0", *_STAND_INS)):
        raise InputError(
            f"{name} holds control characters. If it is text, try fileEncoding='UTF-16'."
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if skip:
        text = "".join(text.split("\n", skip)[skip:])
    if pattern := _pattern(text, dialect):
        pieces = re.split(pattern, text)
        found = pieces[1::2]
        lone = [i for i, piece in enumerate(found) if len(piece) == 1 and piece in dialect.quote]
        if lone:
            line = skip + 1 + "".join(pieces[: 2 * lone[0] + 1]).count("\n")
            raise InputError(
                f"Line {line:,} of {name} opens a quote ({found[lone[0]]}) that never closes. "
                "If it is part of the text, leave it out of quote=."
            )
        inside = "\0".join([piece[1:-1] or _EMPTY for piece in found])
        has_comments = bool(dialect.comment) and dialect.comment in text
        if has_comments or any(quote in inside for quote in dialect.quote):
            inside = "\0".join([_inside(piece, dialect) for piece in found])
        for character, stand_in in dialect.stand_ins.items():
            inside = inside.replace(character, stand_in)
        pieces[1::2] = inside.split("\0") if found else []
        text = "".join(pieces)
    if dialect.dec != "." and dialect.sep != ".":  # Or pandas would take 1.234 for a number.
        text = text.replace(".", _POINT)
    return text.removesuffix("\n").split("\n") if text else []


def line_number(lines: list[str], at: int) -> int:
    """Counting from 1, and counting the line breaks that were quoted."""
    return at + 1 + sum(line.count(_NEWLINE) for line in lines[:at])


def _pattern(text: str, dialect: Dialect) -> str:
    """Matches a quoted string, a quote that is never closed, or a comment."""
    choices = []
    for quote in (re.escape(quote) for quote in dialect.quote if quote in text):
        # The apostrophe of d'Ávila opens nothing.
        opening = rf"{quote}(?<![^\s{re.escape(dialect.sep)}]{quote})"
        if dialect.sep:
            choices.append(rf"{opening}(?:[^{quote}]*+(?:{quote}{quote}[^{quote}]*+)*+{quote})?")
        else:
            choices.append(rf"{opening}(?:[^{quote}\\]*+(?:\\[\s\S][^{quote}\\]*+)*+{quote})?")
    if dialect.comment and dialect.comment in text:
        choices.append(rf"{re.escape(dialect.comment)}[^\n]*")
    return f"({'|'.join(choices)})" if choices else ""


def _inside(piece: str, dialect: Dialect) -> str:
    mark = piece[0]
    if mark == dialect.comment:
        return ""
    return piece[1:-1].replace(mark * 2 if dialect.sep else f"\\{mark}", mark) or _EMPTY
