"""The process: its streams, its notices and its exit status."""

import atexit
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence

from furtado_py.cli.arguments import parse
from furtado_py.cli.wording import in_flags
from furtado_py.errors import FurtadoWarning, InputError, MissingDependency
lazy from furtado_py.cli.commands import run

BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, CLOSED_PIPE = 2, 70, 130, 141
_NO_READER = errno.EINVAL if os.name == "nt" else errno.EPIPE  # of writing to a closed pipe


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and return its exit status.

    Examples
    --------
    >>> from furtado_py.cli import main
    >>> main(["--version"])
    furtado 0...
    0
    """
    if argv is None:  # Collecting garbage among the imports takes a fifth of a short run.
        gc.set_threshold(500_000)
        atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(argv)
        sys.stdout.flush()
        return status
    except (InputError, MissingDependency) as error:
        return _fail(in_flags(str(error)), BAD_INPUT)
    except MemoryError:
        return _fail("There is not enough memory for this analysis.", BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("Interrupted.", INTERRUPTED)
    except OSError as error:
        # Python flushes once more as it exits, and would report the same fault again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE if error.errno == _NO_READER else _fail(str(error), BAD_INPUT)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        # Python's own status would be 1, which means "different" after a check.
        advice = "This is a fault of furtado_py. Set PYTHONDEVMODE=1 to see where."
        return _fail(f"{type(error).__name__}: {error}. {advice}", INTERNAL_ERROR)


def _run(argv: Sequence[str] | None) -> int:
    try:
        options = parse(argv)
    except SystemExit as done:  # --help and --version
        return int(done.code or 0)
    with warnings.catch_warnings():
        warnings.simplefilter("always", FurtadoWarning)
        said: set[str] = set()

        def show(message: Warning | str, *_: object, **__: object) -> None:
            line = " ".join(str(message).split())
            if line not in said:
                said.add(line)
                print(f"Note: {in_flags(line)}", file=sys.stderr)

        warnings.showwarning = show
        return run(options, said if _share_a_screen() else ())


def _share_a_screen() -> bool:
    """Whether results and notices go to one place, so that a note need not be printed twice."""
    try:
        return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    except OSError:
        return False


def _fail(message: str, status: int) -> int:
    print(f"furtado: {message}", file=sys.stderr)
    return status
