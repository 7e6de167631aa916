"""Output files: written whole or not at all, and never over the input."""

import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from furtado_py._inputs.kinds import FilePath
from furtado_py.errors import InputError, quoted


def check_destination(
    path: FilePath, source: FilePath | None = None, suffixes: Collection[str] | None = None
) -> Path:
    """Refuse a path that cannot take an output file, before any work is spent on it.

    Parameters
    ----------
    path : path
    source : path, optional
        The input file. It is refused under any name.
    suffixes : collection of str, optional
        The endings allowed, in lower case.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be the name of a file; got {type(path).__name__}.")
    target = Path(path).expanduser()
    original = None if source is None else Path(source).expanduser()
    with _reported(target):
        if target.exists() and original and original.exists() and target.samefile(original):
            fault = "it is the input file"
        elif suffixes is not None and target.suffix.lower() not in suffixes:
            fault = f"its name must end in one of {quoted(suffixes)}"
        elif target.exists() and not target.is_file():
            fault = "it is not an ordinary file"
        elif not target.parent.is_dir():
            fault = f"there is no folder {str(target.parent)!r}"
        elif not os.access(target if target.exists() else target.parent, os.W_OK):
            fault = "it is read-only"
        else:
            return target
    raise InputError(f"Cannot write {str(target)!r}: {fault}.")


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """Yield a draft that takes the target's place only once it is complete."""
    with _reported(target):
        real = target.resolve()
        draft = real.with_name(f".furtado-{secrets.token_hex(8)}")
        try:
            with draft.open("xb") as file:
                if real.exists():
                    shutil.copymode(real, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _reported(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {str(target)!r}: {error.strerror or error}.") from error
