"""Who gets the cores: BLAS for a wide matrix, and our own threads for stripes of a tall one.

BLAS gains nothing from threads on a narrow matrix. Worse, the wheels of numpy and scipy each bring
a BLAS whose idle threads spin, so work that alternates between them can take 40 times as long.
So every public function runs as an `entry_point`, which holds BLAS to one thread.
"""

import contextvars
import functools
import inspect
import itertools
import math
import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from operator import iadd
from typing import Any

lazy from threadpoolctl import ThreadpoolController

from furtado_py._core.types import Floats

type Shape = tuple[float, float]

WIDE = 1500
"""From this many columns, and as many rows, BLAS keeps its threads."""

_UNTHREADED_CELLS = 2**12  # BLAS starts no thread for so few
_STRIPE_CELLS = 2**19
_MAX_STRIPES = 16
_HALVED_WORK = 2**28  # multiplications, in the cross-products of a matrix that is not tall


@dataclass
class _Caller:
    thread: int
    allowed: list[int] | None = None


class _Hold:
    """The limit is process-wide, and only the thread that set it may lift it.

    So the first caller in holds it, and a caller that overlaps with that one changes nothing.
    """

    def __init__(self) -> None:
        self.claim: dict[str, _Caller] = {}
        self.allowed: list[int] = []
        """The threads that each BLAS had when the latest holder came in."""

    def run[Result](self, work: Callable[[], Result]) -> Result:
        caller = _Caller(threading.get_ident())
        try:
            try:
                # setdefault is atomic, and unlike a lock it cannot be left shut by Ctrl-C.
                if self.claim.setdefault("holder", caller) is not caller:
                    return work()
                self.allowed = caller.allowed = _blas_threads()
                with _blas().limit(limits=1):
                    return work()
            finally:
                self._leave(caller)
        finally:
            self._leave(caller)  # again, since Ctrl-C can cut the first one short

    def is_held_by_this_thread(self) -> bool:
        holder = self.claim.get("holder")
        return holder is not None and holder.thread == threading.get_ident()

    def _leave(self, caller: _Caller) -> None:
        if self.claim.get("holder") is not caller:
            return
        # They differ if Ctrl-C came while the limit was being set or lifted.
        if caller.allowed and _blas_threads() != caller.allowed:
            for library, count in zip(_blas().lib_controllers, caller.allowed, strict=True):
                library.set_num_threads(count)
        del self.claim["holder"]


_HOLD = _Hold()


@functools.cache
def _blas() -> Any:
    import scipy.linalg  # noqa: F401 (the controller sees only what is loaded)

    return ThreadpoolController().select(user_api="blas")


def _blas_threads() -> list[int]:
    return [library.num_threads or 1 for library in _blas().lib_controllers]


def _shape_of_tables(*arguments: object, **options: object) -> Shape:
    """Of the arrays and frames among the arguments, side by side."""
    height = width = 0
    for value in (*arguments, *options.values()):
        if hasattr(type(value), "shape") and (shape := value.shape):  # type: ignore[attr-defined]
            height, width = max(height, shape[0]), width + math.prod(shape[1:])
    return height, width


def entry_point[**Arguments, Result](
    function: Callable[Arguments, Result], shape_of: Callable[..., Shape] = _shape_of_tables
) -> Callable[Arguments, Result]:
    """The function, with BLAS held to one thread unless its input is tiny or wide."""

    @functools.wraps(function)
    def entry(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        height, width = shape_of(*arguments, **options)
        if height * width <= _UNTHREADED_CELLS or min(height, width) >= WIDE:
            return function(*arguments, **options)
        return _HOLD.run(lambda: function(*arguments, **options))

    return entry


def entry_points[Item](shape_of: Callable[[Any], Shape]) -> Callable[[type[Item]], type[Item]]:
    """Make entry points of a fit's public methods and cached properties, by the fit's shape."""

    def shape_of_fit(fit: object, /, *arguments: object, **options: object) -> Shape:
        return shape_of(fit)

    def decorate(cls: type[Item]) -> type[Item]:
        for name, member in list(vars(cls).items()):
            if isinstance(member, functools.cached_property):
                member.func = entry_point(member.func, shape_of_fit)
            elif inspect.isfunction(member) and not name.startswith("_"):
                setattr(cls, name, entry_point(member, shape_of_fit))
        return cls

    return decorate


def threads_if_wide(height: int, width: int) -> AbstractContextManager[object]:
    """Give BLAS its threads back for a wide matrix made from narrow input, such as a Burt table."""
    if min(height, width) < WIDE or not _HOLD.is_held_by_this_thread():
        return nullcontext()
    return _blas().limit(limits=_cores())


def stripes(height: int, width: int, first_row: int = 0) -> list[slice]:
    """Runs of rows to share out. They ignore the number of cores, so no result depends on it."""
    count = min(_MAX_STRIPES, height * width // _STRIPE_CELLS, height // (32 * width))
    least = 2 if height >= 2 * width and height * width**2 >= _HALVED_WORK else 1
    count = max(count - count % 2, least) if width < WIDE else 1
    ends = [first_row + (height - first_row) * k // count for k in range(count + 1)]
    return list(itertools.starmap(slice, itertools.pairwise(ends)))


def in_threads[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item]
) -> list[Result]:
    """``map`` on as many threads as BLAS is allowed, for work that releases the GIL."""
    if len(items) == 1:
        return [function(items[0])]
    return with_one_blas_thread(lambda: _shared_out(function, items))


def with_one_blas_thread[Result](work: Callable[[], Result]) -> Result:
    """For work on wide input that is made of many small products."""
    return _HOLD.run(work)


def _shared_out[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item]
) -> list[Result]:
    """The caller's thread works too, and alone where no other can start, as in a browser."""
    waiting = deque(enumerate(items))
    results: dict[int, Result] = {}
    errors: dict[int, Exception] = {}

    def work() -> None:
        with suppress(IndexError):  # nothing is left to take
            while not errors:
                position, item = waiting.popleft()
                try:
                    results[position] = function(item)
                except Exception as error:
                    errors[position] = error

    helpers = []
    try:
        with suppress(RuntimeError):
            for _ in range(min(_cores(), len(items)) - 1):
                # numpy's error state is in the context.
                helper = threading.Thread(target=contextvars.copy_context().run, args=[work])
                helper.start()
                helpers.append(helper)
        work()
    finally:
        waiting.clear()
        for helper in helpers:
            helper.join()
    if errors:
        raise errors[min(errors)]
    return [results[position] for position in range(len(items))]


def _cores() -> int:
    """What the user allows BLAS. Apple's Accelerate cannot be asked, but reads a variable."""
    if _HOLD.allowed:
        return min(_HOLD.allowed)
    setting = os.environ.get("VECLIB_MAXIMUM_THREADS", "")
    return int(setting) if setting.isdecimal() else os.process_cpu_count() or 1


def sum_over_stripes(of_stripe: Callable[[slice], Floats], height: int, width: int) -> Floats:
    """Add up a new array from each stripe, in the stripes' order whichever finishes first."""
    return functools.reduce(iadd, in_threads(of_stripe, stripes(height, width)))
