"""Who gets the cores: BLAS for a wide matrix, and our own threads for stripes of a tall one.

BLAS gains nothing from threads on a narrow matrix. Worse, the wheels of numpy and scipy each bring
a BLAS whose idle threads spin, so work that alternates between them can take 40 times as long.
"""

import contextvars
import functools
import itertools
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from operator import iadd
from typing import Any, TypeVar

from furtado_py._core.types import Floats

Item = TypeVar("Item")
Result = TypeVar("Result")

WIDE = 1000
"""From this many columns, and as many rows, BLAS keeps its threads."""

_UNTHREADED_CELLS = 2**12  # BLAS starts no thread for so few
_STRIPE_CELLS = 2**19
_MAX_STRIPES = 16


class _OneBlasThread:
    """The limit is process-wide, so the first caller in sets it and the last out lifts it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.callers = 0
        self.limiter: Any = None
        self.cores = 1

    def __enter__(self) -> int:
        """The threads that BLAS had, which is what the user allows."""
        with self.lock:
            if not self.callers:
                found = _libraries().lib_controllers
                self.cores = min((blas.num_threads or 1 for blas in found), default=1)
                self.limiter = _libraries().limit(limits=1)
            self.callers += 1
            return self.cores

    def __exit__(self, *error: object) -> None:
        with self.lock:
            self.callers -= 1
            if not self.callers:
                self.limiter.restore_original_limits()


_one_blas_thread = _OneBlasThread()


@functools.cache
def _libraries() -> Any:
    import scipy.linalg  # noqa: F401 (the controller sees only what is loaded)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def blas_for(height: int, width: int) -> AbstractContextManager[object]:
    """Hold BLAS to one thread, unless a matrix of this shape gains from more."""
    if height * width <= _UNTHREADED_CELLS or min(height, width) >= WIDE:
        return nullcontext()
    return _one_blas_thread


def stripes(height: int, width: int, first_row: int = 0) -> list[slice]:
    """Runs of rows to share out. They ignore the number of cores, so no result depends on it."""
    count = min(_MAX_STRIPES, height * width // _STRIPE_CELLS, height // (32 * width))
    count = max(count - count % 2, 1) if width < WIDE else 1
    ends = [first_row + (height - first_row) * k // count for k in range(count + 1)]
    return list(itertools.starmap(slice, itertools.pairwise(ends)))


def in_threads(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """``map`` on as many threads as BLAS is allowed, for work that releases the GIL."""
    if len(items) == 1:
        return [function(items[0])]
    from concurrent.futures import ThreadPoolExecutor

    context = contextvars.copy_context()  # numpy's error state is in it
    with _one_blas_thread as cores, ThreadPoolExecutor(cores) as pool:
        return list(pool.map(lambda item: context.copy().run(function, item), items))


def sum_over_stripes(of_stripe: Callable[[slice], Floats], height: int, width: int) -> Floats:
    """Add up a new array from each stripe, in the stripes' order whichever finishes first."""
    return functools.reduce(iadd, in_threads(of_stripe, stripes(height, width)))
