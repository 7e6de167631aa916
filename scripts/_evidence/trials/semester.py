"""Components, factors, means, discriminants and clusters."""

from functools import partial

import numpy as np
import pandas as pd
from numpy.random import Generator

from _evidence import inputs
from _evidence.calls import Call, Formula, Input, Trial
from furtado_py._core.clustering.linkage import METHODS


def _data(rng: Generator, least: int = 2) -> tuple[str, pd.DataFrame]:
    kind = inputs.pick_kind(rng, "mixed units", "ratings", "tall")
    width = rng.integers(least, 9)
    x = inputs.correlated(rng, 1500 if kind == "tall" else rng.integers(50, 120), width)
    if kind == "mixed units":
        x *= 10.0 ** rng.uniform(-1.5, 1.5, width)
    return kind, pd.DataFrame(np.round(2 * x) if kind == "ratings" else x).add_prefix("x")


def _grouped(rng: Generator, least: int = 2) -> tuple[str, pd.DataFrame]:
    kind, x = _data(rng, least)
    count = rng.integers(2, 5)
    codes = rng.permutation(len(x)) % count
    x += rng.normal(size=(count, x.shape[1]))[codes] * x.std().to_numpy()
    return kind, x.assign(g=pd.Categorical.from_codes(codes, list("abcd")[:count]))


def _flip(rng: Generator) -> bool:
    return bool(rng.integers(2))


def prcomp(rng: Generator) -> Input:
    kind, x = _data(rng)
    return Input(kind, Call("prcomp", x, scale_=_flip(rng)))


def princomp(rng: Generator) -> Input:
    kind, x = _data(rng)
    return Input(kind, Call("princomp", x, cor=_flip(rng)))


def _pattern(rng: Generator, least: int) -> tuple[str, np.ndarray]:
    kind, count = inputs.pick_kind(rng, "clean factors"), rng.integers(least, 4)
    own = np.eye(count)[np.arange(4 * count + 1) % count]
    own *= rng.uniform(0.5, 0.85, (len(own), 1))
    return kind, own + rng.normal(size=own.shape) * (0.15 if kind == "plain" else 0.01)


def factanal(rng: Generator) -> Input:
    kind, pattern = _pattern(rng, 1)
    width, count = pattern.shape
    x = rng.normal(size=(400, count)) @ pattern.T + 0.6 * rng.normal(size=(400, width))
    rotation = str(rng.choice(["varimax", "promax", "none"]))
    scores = str(rng.choice(["none", "regression", "Bartlett"]))
    return Input(kind, Call("factanal", x, count, rotation=rotation, scores=scores))


def rotation(name: str, rng: Generator) -> Input:
    kind, pattern = _pattern(rng, 2)
    turn = np.linalg.qr(rng.normal(size=(pattern.shape[1],) * 2))[0]
    return Input(kind, Call(name, pattern @ turn))


def of_data(name: str, rng: Generator) -> Input:
    kind, x = _data(rng, 3)
    return Input(kind, Call(name, x))


def mahalanobis(rng: Generator) -> Input:
    kind, x = _data(rng)
    return Input(kind, Call("mahalanobis", x, x.mean().to_numpy(), x.cov().to_numpy()))


def shapiro(rng: Generator) -> Input:
    kind, x = _data(rng)
    return Input(kind, Call("shapiro_test", x["x0"].to_numpy()[: rng.integers(8, 1500)]))


def manova(rng: Generator) -> Input:
    kind, frame = _grouped(rng, 3)
    terms = rng.choice(["g", "g + x0", "x0 * g"])
    formula = Formula(f"cbind({', '.join(frame.columns[1:-1])}) ~ {terms}")
    test = str(rng.choice(["Pillai", "Wilks", "Hotelling-Lawley", "Roy"]))
    return Input(kind, Call("summary", Call("manova", formula, data=frame), test=test))


def discriminant(name: str, rng: Generator) -> Input:
    kind, frame = _grouped(rng)
    options = {"CV": rng.random() < 0.2}
    if _flip(rng):
        options["prior"] = rng.dirichlet([5] * len(frame["g"].cat.categories))
    return Input(kind, Call(name, Formula("g ~ ."), data=frame, **options))


def _distances(rng: Generator, *methods: str) -> tuple[str, Call]:
    kind, x = _data(rng, 3)
    return kind, Call("dist", x.to_numpy()[:150], method=str(rng.choice(methods)))


def dist(rng: Generator) -> Input:
    return Input(*_distances(rng, "euclidean", "maximum", "manhattan", "canberra", "binary"))


def hclust(rng: Generator) -> Input:
    kind, d = _distances(rng, "euclidean", "manhattan")
    return Input(kind, Call("hclust", d, method=str(rng.choice(METHODS))))


def of_tree(name: str, rng: Generator) -> Input:
    kind, tree, _ = hclust(rng)
    options = {"k": int(rng.integers(2, 9))} if name == "cutree" else {}
    return Input(kind, Call(name, tree, **options))


def kmeans(rng: Generator) -> Input:
    kind, frame = _grouped(rng)
    x, count = frame.drop(columns="g"), int(rng.integers(2, 7))
    call = Call("kmeans", x, count, nstart=int(rng.choice([1, 5])))
    return Input(kind, call, seed=int(rng.integers(10**6)))


def cmdscale(rng: Generator) -> Input:
    kind, d = _distances(rng, "euclidean", "manhattan")
    return Input(kind, Call("cmdscale", d))


def as_matrix(rng: Generator) -> Input:
    kind, d, _ = dist(rng)
    return Input(kind, Call("as_matrix", d))


def as_dist(rng: Generator) -> Input:
    kind, x = _data(rng, 3)
    return Input(kind, Call("as_dist", 1 - x.corr().to_numpy()))


_DRAWS = {
    "prcomp": prcomp,
    "princomp": princomp,
    "factanal": factanal,
    "varimax": partial(rotation, "varimax"),
    "promax": partial(rotation, "promax"),
    "KMO": partial(of_data, "KMO"),
    "cortest_bartlett": partial(of_data, "cortest_bartlett"),
    "mahalanobis": mahalanobis,
    "shapiro_test": shapiro,
    "manova": manova,
    "lda": partial(discriminant, "lda"),
    "qda": partial(discriminant, "qda"),
    "dist": dist,
    "as_dist": as_dist,
    "as_matrix": as_matrix,
    "hclust": hclust,
    "cutree": partial(of_tree, "cutree"),
    "cophenetic": partial(of_tree, "cophenetic"),
    "kmeans": kmeans,
    "cmdscale": cmdscale,
}
TRIALS = {name.replace("_", "."): Trial(name, draw) for name, draw in _DRAWS.items()}
