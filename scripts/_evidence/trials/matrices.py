"""Base R's matrices, moments and tables."""

from functools import partial

import numpy as np
from numpy.random import Generator

from _evidence import inputs
from _evidence.calls import Call, Input, Trial


def _data(rng: Generator) -> tuple[str, np.ndarray]:
    kind = inputs.pick_kind(rng, "mixed units", "ratings")
    x = inputs.correlated(rng, rng.integers(15, 50), rng.integers(2, 9))
    if kind == "mixed units":
        x *= 10.0 ** rng.uniform(-2, 2, x.shape[1])
    return kind, np.round(2 * x) if kind == "ratings" else x


def eigen(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "correlations", "indefinite", "not symmetric", "tied")
    size = rng.integers(2, 13)
    x = inputs.correlated(rng, 40, size)
    m = np.corrcoef(x.T) if kind == "correlations" else np.cov(x.T)
    m = (m + m.T) / 2 - (kind == "indefinite") * np.eye(size)
    if kind == "not symmetric":
        m = np.linalg.solve(np.cov(inputs.correlated(rng, 40, size).T), m)
    elif kind == "tied":
        m = np.eye(size) + rng.uniform(0.1, 0.9)
    return Input(kind, Call("eigen", m))


def svd(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "counts", "low rank")
    m = rng.normal(size=rng.integers(2, 13, 2))
    if kind == "counts":
        m = inputs.counts(rng, *m.shape)
    elif kind == "low rank":
        m = m[:, :1] * m[:1] + m[:, 1:2] * m[1:2]
    return Input(kind, Call("svd", m))


def of_covariances(rng: Generator, function: str) -> Input:
    kind, x = _data(rng)
    return Input(kind, Call(function, np.cov(x.T)))


def moments(rng: Generator, function: str) -> Input:
    (kind, x), options = _data(rng), {}
    if rng.random() < 0.3:
        kind, x = "missing", np.where(rng.random(x.shape) < 0.03, np.nan, x)
        options["use"] = str(rng.choice(["complete.obs", "pairwise.complete.obs", "everything"]))
    elif function == "cor" and rng.random() < 0.3:
        options["method"] = str(rng.choice(["spearman", "kendall"]))
    return Input(kind, Call(function, x, **options))


def scale(rng: Generator) -> Input:
    kind, x = _data(rng)
    return Input(kind, Call("scale", x, *(rng.random(2) < 0.7).tolist()))


def chisq_test(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "2 by 2", "sparse", "goodness of fit")
    shape = (2, 2) if kind == "2 by 2" else rng.integers(2, 8, 2)
    x = inputs.counts(rng, *shape, 1.5 if kind == "sparse" else 12.0)
    x = x.sum(axis=1) if kind == "goodness of fit" else x
    return Input(kind, Call("chisq_test", x, correct=bool(rng.integers(2))))


def table(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "numbers")
    values = (
        rng.integers(-3, 12, (2, 30)) if kind == "numbers" else rng.choice([*"abcdef"], (2, 30))
    )
    return Input(kind, Call("table", *values))


def prop_table(rng: Generator) -> Input:
    x, margin = inputs.counts(rng, *rng.integers(2, 8, 2)), [None, 1, 2][rng.integers(3)]
    return Input("plain", Call("prop_table", x, margin))


def addmargins(rng: Generator) -> Input:
    return Input("plain", Call("addmargins", table(rng).call))


TRIALS = {
    "eigen": Trial("eigen", eigen),
    "svd": Trial("svd", svd),
    "chisq.test": Trial("chisq_test", chisq_test),
    "table": Trial("table", table),
    "prop.table": Trial("prop_table", prop_table),
    "addmargins": Trial("addmargins", addmargins),
    "scale": Trial("scale", scale),
    **{name: Trial(name, partial(moments, function=name)) for name in ("var", "cov", "cor")},
    **{
        name: Trial(name, partial(of_covariances, function=name))
        for name in ("cov2cor", "solve", "sqrtm")
    },
}
