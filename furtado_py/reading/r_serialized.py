"""R's serialization format, versions 2 and 3 (*R Internals*, section 1.8). No R code is run.

A file is one stream with no index, so an object that is of no use here, such as a ggplot, must
still be read to find the next one. The rdata package stops at several such objects.
"""

import re
import struct
from collections.abc import Generator
from typing import Any, NamedTuple

import numpy as np

from furtado_py.errors import InputError

NA_INTEGER = -(2**31)
WORKSPACE_SIGNATURES = (b"RDX2\n", b"RDX3\n", b"RDA2\n", b"RDA3\n")
SIGNATURES = (*WORKSPACE_SIGNATURES, b"X\n\0\0\0", b"A\n2\n", b"A\n3\n", b"A\r\n")

# The types of object, by their numbers in the format.
_SYMBOL, _PAIRLIST, _ENVIRONMENT, _CALL, _STRING, _BYTECODE = 1, 2, 4, 6, 9, 21
_POINTER, _WEAK_REFERENCE, _RAW, _S4, _COMPACT, _REFERENCE = 22, 23, 24, 25, 238, 255
_NUMBERS = {10: "logical", 13: "integer", 14: "double", 15: "complex"}
_TEXT, _LISTS, _PRIMITIVES = 16, {19, 20}, {7, 8}
_CELLS = {_PAIRLIST, 3, 5, _CALL, 17}  # also closures, promises and dots
_CONSTANTS = {241, 242, 250, 251, 252, 253, 254}  # NULL, and R's own environments and markers
_NAMED_ENVIRONMENTS = {247, 248, 249}
_SHARED_AGAIN, _SHARED, _WITH_ATTRIBUTES = 243, 244, {239, 240}  # calls within byte code

_HAS_ATTRIBUTES, _HAS_TAG, _LATIN1, _UTF8 = 1 << 9, 1 << 10, 1 << 14, 1 << 15
_LONGEST_SEQUENCE = 2**27
_TWO_INTEGERS = struct.Struct(">ii")
_ESCAPE = re.compile(rb"\\([0-7]{3}|.)")
_LINE = re.compile(rb"([^\r\n]*)\r?\n")


class RObject(NamedTuple):
    """A vector or a list. Whatever is neither, such as a function, is read as None."""

    kind: str
    """As R's ``typeof``, or "unreadable" with the reason for its values."""
    values: Any
    """An array, or a list of objects. Text that is not in its declared encoding stays bytes."""
    attributes: dict[str, RObject | None]


_Reading = Generator[None, Any, Any]
"""Reads one object. It yields for each object inside, and is sent that object."""


def unserialize(data: bytes, name: str) -> RObject | None:
    """The object of an rds file, or the named list of those of an RData file."""
    start = 5 if data.startswith(WORKSPACE_SIGNATURES) else 0
    try:
        if not data.startswith(SIGNATURES):
            raise ValueError("it does not begin as one")
        return (_Ascii if data[start : start + 1] == b"A" else _Binary)(data, start).read()
    except (struct.error, EOFError) as error:
        raise InputError(
            f"{name} cannot be read as an rds or RData file: it ends early."
        ) from error
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        raise InputError(f"{name} cannot be read as an rds or RData file: {error}.") from error


class _Binary:
    def __init__(self, data: bytes, start: int) -> None:
        self.data, self.at = data, data.index(b"\n", start) + 1
        self.seen: list[Any] = []
        version, _, _ = self.numbers("i4", 3)
        if version not in (2, 3):
            raise ValueError(f"its format has the version {version}, and 2 and 3 are known")
        # Version 2 does not record the encoding of unmarked text.
        self.encoding = self.take(self.integer()).decode() if version == 3 else "utf-8"

    def integer(self) -> int:
        return int.from_bytes(self.take(4), signed=True)

    def take(self, count: int) -> bytes:
        if not 0 <= count <= len(self.data) - self.at:
            raise EOFError
        self.at += count
        return self.data[self.at - count : self.at]

    def numbers(self, dtype: str, count: int) -> np.ndarray:
        size = count * np.dtype(dtype).itemsize
        if size > len(self.data) - self.at:
            raise EOFError
        self.at += size
        return np.frombuffer(self.data, f">{dtype}", count, self.at - size).astype(dtype)

    def strings(self, count: int) -> np.ndarray:
        data, at, texts = self.data, self.at, []
        known: dict[bytes, str | bytes | None] = {}  # Equal strings share one object.
        for _ in range(count):
            flags, size = _TWO_INTEGERS.unpack_from(data, at)
            end = at + 8 + (size if size > 0 else 0)
            record, at = data[at:end], end
            if record not in known:
                known[record] = None if size < 0 else self.decode(record[8:], flags)
            texts.append(known[record])
        self.take(at - self.at)
        return np.array(texts, dtype=object)

    def decode(self, text: bytes, flags: int) -> str | bytes:
        encoding = "utf-8" if flags & _UTF8 else "cp1252" if flags & _LATIN1 else self.encoding
        try:
            return text.decode("ascii" if text.isascii() else encoding)
        except UnicodeDecodeError, LookupError:
            return text

    def length(self) -> int:
        length = self.integer()
        if length == -1:
            return self.integer() << 32 | self.integer() % 2**32
        if length < 0:
            raise ValueError(f"it has a vector of length {length}")
        return length

    def read(self) -> Any:
        """The next object. R's objects nest too deep for recursion, so this keeps a stack."""
        stack, value = [self.item(self.integer())], None
        while stack:
            try:
                stack[-1].send(value)
            except StopIteration as finished:
                stack.pop()
                value = finished.value
            else:
                stack.append(self.item(self.integer()))
                value = None
        return value

    def item(self, flags: int) -> _Reading:
        kind = flags & 255
        if kind in _CONSTANTS:
            return None
        if kind == _REFERENCE:
            return self.seen[(flags >> 8 or self.integer()) - 1]
        if kind == _STRING:
            size = self.integer()
            return None if size < 0 else self.decode(self.take(size), flags)
        if kind == _SYMBOL:
            self.seen.append(RObject("symbol", (yield), {}))
            return self.seen[-1]
        if kind in _CELLS:
            return (yield from self.cells(flags))
        if kind == _COMPACT:
            return _expand((yield), (yield), _by_name((yield)))
        value = yield from self.contents(kind)
        if flags & _HAS_ATTRIBUTES:
            attributes = _by_name((yield))
            return value and value._replace(attributes=attributes)
        return value

    def contents(self, kind: int) -> _Reading:
        if kind in _NUMBERS:
            dtype = {"double": "f8", "complex": "c16"}.get(_NUMBERS[kind], "i4")
            return RObject(_NUMBERS[kind], self.numbers(dtype, self.length()), {})
        if kind == _TEXT:
            return RObject("character", self.strings(self.length()), {})
        if kind == _RAW:
            return RObject("raw", self.numbers("u1", self.length()), {})
        if kind in _LISTS:
            items = []
            for _ in range(self.length()):
                items.append((yield))
            return RObject("list", items, {})
        if kind in (_ENVIRONMENT, _POINTER, _WEAK_REFERENCE, *_NAMED_ENVIRONMENTS):
            self.seen.append(None)
        if kind == _ENVIRONMENT:
            self.integer()  # whether it is locked
            for _ in range(4):  # its parent, its two stores of variables, its attributes
                yield
        elif kind in _NAMED_ENVIRONMENTS:
            self.integer()
            self.strings(self.length())
        elif kind == _POINTER:
            yield  # what it protects
            yield  # its tag
        elif kind in _PRIMITIVES:
            self.take(self.integer())
        elif kind == _BYTECODE:
            self.integer()  # how many calls are shared
            yield from self.bytecode()
        elif kind not in (_S4, _WEAK_REFERENCE):
            raise ValueError(f"it holds an object of the unknown type {kind}")
        return None

    def cells(self, flags: int) -> _Reading:
        """A chain of cells, each with a tag and a value. Of these only a pairlist is data."""
        is_pairlist, names, items = flags & 255 == _PAIRLIST, [], []
        while flags & 255 in _CELLS:
            if flags & _HAS_ATTRIBUTES:
                yield
            tag = (yield) if flags & _HAS_TAG else None
            names.append(tag.values if tag and tag.kind == "symbol" else "")
            items.append((yield))
            flags = self.integer()
        if last := (yield from self.item(flags)):
            names.append("")
            items.append(last)
        labels = RObject("character", np.array(names, dtype=object), {})
        return RObject("list", items, {"names": labels}) if is_pairlist else None

    def bytecode(self) -> _Reading:
        """Pass over the code and its constants, each of which follows the number of its type."""
        yield
        pending = self.integer()
        while pending:
            kind, pending = self.integer(), pending - 1
            if kind == _SHARED:
                _, kind = self.integer(), self.integer()
            if kind == _SHARED_AGAIN:
                self.integer()
            elif kind in (_PAIRLIST, _CALL, *_WITH_ATTRIBUTES):
                if kind in _WITH_ATTRIBUTES:
                    yield
                yield  # The tag. The head and the tail follow as two more constants would.
                pending += 2
            else:
                yield
                pending += self.integer() if kind == _BYTECODE else 0


class _Ascii(_Binary):
    """The same stream with each number and string on a line: ``ascii = TRUE``."""

    def line(self) -> bytes:
        if not (found := _LINE.match(self.data, self.at)):
            raise EOFError
        self.at = found.end()
        return found[1]

    def integer(self) -> int:
        text = self.line()
        return NA_INTEGER if text == b"NA" else int(text)

    def take(self, count: int) -> bytes:
        return _ESCAPE.sub(_unescaped, self.line())

    def numbers(self, dtype: str, count: int) -> np.ndarray:
        if dtype == "i4":
            return np.array([self.integer() for _ in range(count)], dtype=dtype)
        if dtype == "u1":
            return np.array([int(self.line(), 16) for _ in range(count)], dtype=dtype)
        texts = [self.line().decode() for _ in range(count * (2 if dtype == "c16" else 1))]
        values = [
            np.nan if t == "NA" else float.fromhex(t) if "x" in t else float(t) for t in texts
        ]
        return np.array(values, dtype=float).view(dtype)

    def strings(self, count: int) -> np.ndarray:
        texts = []
        for _ in range(count):
            flags, size = self.integer(), self.integer()
            texts.append(None if size < 0 else self.decode(self.take(size), flags))
        return np.array(texts, dtype=object)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape[1].isdigit():
        return bytes([int(escape[1], 8)])
    return escape[1].translate(bytes.maketrans(b"ntvbrfa", b"\n\t\v\b\r\f\a"))


def _by_name(pairs: RObject | None) -> dict[str, RObject | None]:
    if pairs is None or not (names := pairs.attributes.get("names")):
        return {}
    return dict(zip(names.values, pairs.values, strict=True))


def _expand(info: RObject, state: RObject, attributes: dict[str, RObject | None]) -> RObject:
    """A vector that R saved in a compact form (ALTREP)."""
    form = info.values[0].values
    if form.startswith("wrap_"):
        return state.values[0]._replace(attributes=attributes)
    if form == "deferred_string":
        texts = [_as_character(number, state.values[0].kind) for number in state.values[0].values]
        return RObject("character", np.array(texts, dtype=object), attributes)
    if form in ("compact_intseq", "compact_realseq") and state.values[0] <= _LONGEST_SEQUENCE:
        length, first, step = state.values
        values = first + step * np.arange(length)
        if form == "compact_intseq":
            return RObject("integer", values.astype(np.int32), attributes)
        return RObject("double", values, attributes)
    return RObject("unreadable", f"a vector in R's compact form {form}", {})


def _as_character(number: float, kind: str) -> str | None:
    if number == NA_INTEGER if kind == "integer" else np.isnan(number):
        return None
    if kind == "integer":
        return str(number)
    fixed = np.format_float_positional(number + 0.0, 15, fractional=False, trim="-")
    scientific = np.format_float_scientific(float(fixed), 14, trim="-")
    return min(fixed, scientific, key=len).replace("inf", "Inf")
