"""A child process with a time limit, which leaves nothing running."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from furtado_py.crosscheck.wording import Remark, remark

_POLL_SECONDS = 0.05


def run_limited(
    command: Sequence[str | Path],
    *,
    cwd: Path,
    scratch: Path,
    seconds: float,
    watch: Callable[[], object],
) -> Remark:
    """Run a command, and call ``watch`` as it goes.

    Returns the reason to give if its work is unfinished: the time limit, or its last error. Its
    temporary files go into ``scratch``, since a process that is killed cannot remove them.
    """
    errors = scratch / "stderr"
    variables = os.environ | {"TMPDIR": str(scratch), "MPLBACKEND": "Agg"}
    deadline = time.monotonic() + seconds
    with errors.open("wb") as stream:
        child = subprocess.Popen(
            command,
            cwd=cwd,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stream,
            start_new_session=True,
        )
    try:
        while child.poll() is None:
            if time.monotonic() > deadline:
                return remark("time limit", seconds=seconds)
            watch()
            time.sleep(_POLL_SECONDS)
    finally:
        _end_with_descendants(child)
    text = errors.read_bytes()[-1000:].decode(errors="replace").strip()
    return remark("crashed", errors=text.rpartition("\n")[2])


def _end_with_descendants(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if child.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # Nothing of the group is left.
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
