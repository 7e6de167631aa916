"""Input past each stated limit: how soon it is refused, under a cap on memory."""

import resource
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import furtado_py as fp
from _benchmark import data
from _benchmark.measure import duration, header, isolated, row

CAP_BYTES = 4 * 2**30


def identifiers():
    return data.answers(100_000, 5).assign(id=np.arange(100_000).astype(str))


def large_file():
    path = Path(tempfile.mkdtemp()) / "large.csv"
    with path.open("wb") as file:
        file.truncate(2**31)  # sparse, so it takes no room
    return path


def bootstrap(x, y):
    return fp.canonical_correlation(x, y).bootstrap(n_resamples=10**6)


CASES = {
    "r.cancor, 100,000 variables": (fp.r.cancor, lambda: data.sets(20, 100_000, 2)),
    "r.cc, 100,000 variables": (fp.r.cc, lambda: data.sets(20, 100_000, 2)),
    "r.cov, 100,000 variables": (fp.r.cov, lambda: data.sets(20, 100_000, 2)[:1]),
    "canonical_correlation, 100,000 variables": (
        fp.canonical_correlation,
        lambda: data.sets(20, 100_000, 2),
    ),
    "bootstrap, 1e6 resamples of 20 + 20": (bootstrap, lambda: data.sets(100, 20)),
    "correspondence, all axes of a sparse table": (
        fp.correspondence,
        lambda: [data.sparse_table(200_000, 20_000, 10**6)],
    ),
    "r.ca, that table": (fp.r.ca, lambda: [data.sparse_table(200_000, 20_000, 10**6)]),
    "chi2_distances, 100,000 rows": (fp.chi2_distances, lambda: [data.table(100_000, 20)]),
    "r.table, two columns of identifiers": (
        fp.r.table,
        lambda: [pd.Series(np.arange(100_000))] * 2,
    ),
    **{
        f"{name}, a column of identifiers": (function, lambda: [identifiers()])
        for name, function in {
            "multiple_correspondence": fp.multiple_correspondence,
            "r.mjca": fp.r.mjca,
            "r.MCA": fp.r.MCA,
            "burt_matrix": fp.burt_matrix,
            "indicator_matrix": fp.indicator_matrix,
        }.items()
    },
    "r.dist, 100,000 rows": (fp.r.dist, lambda: data.sets(100_000, 2)[:1]),
    "r.rnorm, 1e10 draws": (fp.r.rnorm, lambda: [10**10]),
    "read_table, 2 GB": (fp.read_table, lambda: [large_file()]),
}


def _refuse(name):
    function, inputs = CASES[name]
    arguments = inputs()
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    start = time.perf_counter()
    try:
        function(*arguments)
    except (fp.InputError, MemoryError) as error:
        return isinstance(error, fp.InputError), time.perf_counter() - start, str(error)
    return False, time.perf_counter() - start, "accepted"


def report(only):
    header("Input", "Refused after", "Message")
    sound = True
    for name in (name for name in CASES if only in name):
        refused, seconds, message = isolated(_refuse, name) or (False, np.inf, "no answer")
        row(name, duration(seconds) if refused else "NOT REFUSED", message[:110])
        sound &= refused
    return sound
