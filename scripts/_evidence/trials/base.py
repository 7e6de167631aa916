"""Base R's random numbers, binding, and tables of many ways."""

from functools import partial

import numpy as np
import pandas as pd
from numpy.random import Generator

from _evidence import inputs
from _evidence.calls import Call, Formula, Input, Trial


def _seed(rng: Generator) -> int:
    return int(rng.integers(2**31 - 1))


def draws(rng: Generator, function: str) -> Input:
    call = Call(function, int(rng.integers(1, 900)), rng.normal(), 5 + rng.exponential())
    return Input("plain", call, _seed(rng))


def sample(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "weights", "tied weights")
    n, replace = int(rng.integers(2, 400)), bool(rng.integers(2))
    prob = {"weights": rng.random(n), "tied weights": rng.integers(1, 4, n)}.get(kind)
    return Input(kind, Call("sample", n, int(rng.integers(1, n + 1)), replace, prob), _seed(rng))


def _covariances(rng: Generator) -> np.ndarray:
    s = np.cov(inputs.correlated(rng, 40, rng.integers(2, 9)).T)
    return (s + s.T) / 2


def mvrnorm(rng: Generator) -> Input:
    kind, s = inputs.pick_kind(rng, "empirical"), _covariances(rng)
    call = Call("mvrnorm", 20, rng.normal(size=len(s)), s, empirical=kind == "empirical")
    return Input(kind, call, _seed(rng))


def simulated_test(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "sparse", "goodness of fit")
    x = inputs.counts(rng, *rng.integers(2, 6, 2), 1.5 if kind == "sparse" else 12.0)
    x = x.sum(axis=1) if kind == "goodness of fit" else x
    return Input(kind, Call("chisq_test", x, simulate_p_value=True, B=100), _seed(rng))


def chol(rng: Generator) -> Input:
    return Input("plain", Call("chol", _covariances(rng)))


def bound(rng: Generator, function: str) -> Input:
    size = rng.integers(2, 7)
    parts = rng.normal(size=(size, size)), rng.normal(size=size), rng.normal()
    return Input("plain", Call(function, *(parts[i] for i in rng.permutation(3))))


def xtabs(rng: Generator) -> Input:
    frame = pd.DataFrame({name: rng.choice([*"uvwx"], 40) for name in "abc"})
    frame["n"] = rng.integers(0, 9, 40)
    formula = str(rng.choice(["~ a + b", "n ~ c + a", "n ~ a + b + c"]))
    return Input("plain", Call("xtabs", Formula(formula), frame))


def margin_table(rng: Generator) -> Input:
    margin = rng.permutation(2)[: rng.integers(1, 3)] + 1
    return Input("plain", Call("margin_table", xtabs(rng).call, margin))


def ftable(rng: Generator) -> Input:
    return Input("plain", Call("ftable", xtabs(rng).call))


TRIALS = {
    **{name: Trial(name, partial(draws, function=name)) for name in ("runif", "rnorm")},
    "sample": Trial("sample", sample),
    "mvrnorm": Trial("mvrnorm", mvrnorm),
    "chisq.test, simulated": Trial("chisq_test", simulated_test),
    "chol": Trial("chol", chol),
    **{name: Trial(name, partial(bound, function=name)) for name in ("cbind", "rbind")},
    "ftable": Trial("ftable", ftable),
    "xtabs": Trial("xtabs", xtabs),
    "margin.table": Trial("margin_table", margin_table),
}
