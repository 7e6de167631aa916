"""A progress bar for long runs, on a terminal or in a notebook."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

lazy from tqdm import tqdm

from furtado_py._core.types import Advance

QUIET_SECONDS = 1.0


@contextmanager
def progress(total: int, description: str) -> Iterator[Advance]:
    """Yield the function that advances the bar. Ctrl-C clears the bar and propagates."""
    if "ipykernel" not in sys.modules and not (sys.stderr and sys.stderr.isatty()):
        yield lambda rounds: None
        return
    with tqdm(total=total, desc=description, delay=QUIET_SECONDS, leave=False) as bar:
        yield bar.update
