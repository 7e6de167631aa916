"""Base R's random numbers, readers and tables."""

from functools import partial

import numpy as np

from _benchmark import contenders as c
from _benchmark.races import Race
from furtado_py import r

ROWS = 200_000


def _seeded(call):
    r.set_seed(1)
    return call()


def _draws(name, ours, in_r):
    return Race(
        name,
        tuple,
        lambda: c.in_python(partial(_seeded, ours), lambda v: v[-1]),
        {"R": partial(c.in_r, f"{{set.seed(1); {in_r}}}", "v[length(v)]")},
    )


def _text():
    values = np.random.default_rng(0).normal(size=(ROWS, 8)).round(4)
    lines = [",".join([f"g{i % 20}", *map(str, row)]) for i, row in enumerate(values)]
    return ("\n".join(["group,a,b,c,d,e,f,g,h", *lines]),)


def _frame():
    return (r.read_csv(text=_text()[0], stringsAsFactors=True),)


RACES = (
    _draws("r.rnorm, 1,000,000", lambda: r.rnorm(10**6), "rnorm(1e6)"),
    _draws("r.sample, 100,000", lambda: r.sample(10**5), "sample(1e5)"),
    Race(
        f"r.read_csv, {ROWS:,} × 9",
        _text,
        lambda text: c.in_python(lambda: r.read_csv(text=text), lambda v: v.a.sum()),
        {"R": lambda text: c.in_r("read.csv(text = x)", "sum(v$a)", x=text.split("\n"))},
    ),
    Race(
        f"r.xtabs, {ROWS:,} rows",
        _frame,
        lambda frame: c.in_python(lambda: r.xtabs("a ~ group", frame), lambda v: v.iloc[0]),
        {"R": lambda frame: c.in_r("xtabs(a ~ group, x)", "v[[1]]", x=frame)},
    ),
)
