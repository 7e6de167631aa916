"""The bytes of a local file or of standard input."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from compression import bz2, gzip, lzma, zstd
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from furtado_py._inputs.kinds import FilePath
from furtado_py.errors import InputError, MissingDependency

MAX_BYTES = 2**30
STANDARD_INPUT = "-"

_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}


def name_of(path: FilePath) -> str:
    """What messages call the source."""
    return "standard input" if path == STANDARD_INPUT else Path(path).name


def check_size(size: int, name: str) -> None:
    """Refuse a file past the limit."""
    if size > MAX_BYTES:
        raise InputError(
            f"{name} holds more than {MAX_BYTES / 2**30:g} GiB, which is the limit for a file. "
            "Load it with pandas, and pass the frame to the analysis."
        )


def read_bytes(path: FilePath) -> bytes:
    """The contents, unpacked. Parsers get these and never a path, which they might fetch."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file, or '-'; got {type(path).__name__}.")
    name = name_of(path)
    try:
        if path == STANDARD_INPUT:
            data = _read_stream(sys.stdin.buffer, name)
        else:
            file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises on "~$book.xlsx")
            check_size(file.stat().st_size, name)
            with file.open("rb") as stream:
                data = stream.read() if file.is_file() else _read_stream(stream, name)
    except OSError as error:
        hint = " Only local files are read: download it first." if "://" in str(path) else ""
        raise InputError(f"Cannot read {path}: {error.strerror}.{hint}") from error
    for signature, unpack in _COMPRESSIONS.items():
        if data.startswith(signature):
            with parsing(name, "a compressed file"), unpack(io.BytesIO(data)) as stream:
                data = _read_stream(stream, name)
    if not data:
        raise InputError(f"{name} is empty.")
    return data


def _read_stream(stream: IO[bytes], name: str) -> bytes:
    contents = io.BytesIO()
    while block := stream.read(2**22):
        contents.write(block)
        check_size(contents.tell(), name)
    return contents.getvalue()


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Report a parser's failure as an InputError: each library raises errors of its own."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError, MissingDependency, MemoryError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:120] or type(error).__name__
        raise InputError(f"{name} cannot be read as {kind} ({cause}).") from error
