"""Time and peak memory, each measured in a process of its own."""

import ctypes
import gc
import multiprocessing
import re
import time
import warnings
from pathlib import Path

PATIENCE = 120  # seconds


def repeated(call):
    """A function that makes the call so many times."""

    def run(times):
        for _ in range(times):
            call()

    return run


def best_seconds(run, budget=1.5):
    """The best of several rounds, each long enough for the clock."""
    times, spent, best = 1, 0.0, float("inf")
    while spent < budget:
        start = time.perf_counter()
        run(times)
        seconds = time.perf_counter() - start
        spent, best = spent + seconds, min(best, seconds / times)
        times *= 4 if seconds < budget / 50 else 1
    return best


def added_megabytes(run):
    """How far one run lifts the resident memory above where it began; NaN off Linux."""
    status = Path("/proc/self/status")
    if not status.exists():
        run(1)
        return float("nan")

    def resident(field):
        return int(re.search(rf"{field}:\s+(\d+)", status.read_text())[1]) * 1024 / 1e6

    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # or the run could hide in memory freed earlier
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS")
    run(1)
    return resident("VmHWM") - before


def isolated(function, *arguments):
    """The function's value, from a fresh process; None if it outlasts our patience."""
    context = multiprocessing.get_context("spawn")
    with context.Pool(1, warnings.simplefilter, ["ignore"]) as pool:
        try:
            return pool.apply_async(function, arguments).get(PATIENCE)
        except multiprocessing.TimeoutError:
            return None


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} µs"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    row(*cells)
    row(*["---"] * len(cells))
