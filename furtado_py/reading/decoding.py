"""Bytes to text."""

import codecs

import cchardet

from furtado_py.errors import InputError

_DETECTED_BYTES = 2**16


def as_utf8(data: bytes, encoding: str | None = None) -> tuple[bytes, str]:
    """The text in UTF-8, which pandas parses, and the name of its own encoding."""
    encoding = encoding or _encoding_of(data)
    try:
        data = data if encoding is None else data.decode(encoding).encode()
    except LookupError as error:
        raise InputError(f"There is no text encoding called {encoding!r}.") from error
    except UnicodeError as error:
        raise InputError(
            f"The file is not a table in a known format, or its text is in another encoding "
            f"({error}). Set encoding='cp1252', for example."
        ) from error
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise InputError(
            f"Line {line} has a NUL character: the file is not plain text, or needs "
            "encoding='utf-16'."
        )
    return data.removeprefix(codecs.BOM_UTF8), encoding or "utf-8"


def _encoding_of(data: bytes) -> str | None:
    """None for valid UTF-8: cchardet takes a short text with one "é" for Chinese."""
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError as error:
        # Detection is slow, so it gets only the lines around the first invalid byte.
        start = data.rfind(b"\n", 0, max(0, error.start - _DETECTED_BYTES)) + 1
        end = data.find(b"\n", error.start + _DETECTED_BYTES) + 1 or None
        return (cchardet.detect(data[start:end])["encoding"] or "utf-8").lower()
    return None
