"""Us against the peers. The answers are the first correlation, inertia or statistic."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from _benchmark import contenders as c
from _benchmark import data


class Race(NamedTuple):
    name: str
    inputs: Any
    ours: Any
    peers: dict
    yardsticks: tuple = ()  # timed beside us, but not doing the whole job


def single(make, *arguments):
    return lambda: (make(*arguments),)


PYTHON_PEERS = {
    "statsmodels": c.statsmodels,
    "scikit-learn, first pair": c.scikit_learn,
    "cca-zoo": c.cca_zoo,
    "cca-zoo, first pair": partial(c.cca_zoo, pairs=1),
}
CANONICAL = {"R cancor": c.r_cancor, **PYTHON_PEERS}
SCORING = {"R cancor": c.r_with_scores} | {
    k: partial(f, scores=True) for k, f in PYTHON_PEERS.items()
}
SIMPLE = {"R ca": c.r_ca, "R FactoMineR": c.r_factominer_ca, "prince": c.prince}
MULTIPLE = {
    "R mjca": c.r_mjca,
    "R FactoMineR": c.r_factominer_mca,
    "prince": partial(c.prince, method="MCA"),
}
GRAM = (("bare Z'Z", c.bare_gram),)
TABLES = [(2000, 500), (50_000, 100)]

SMALL_TABLE, FEW_ANSWERS = single(data.table, 8, 5), single(data.answers, 100, 5)
# Our function, its input and its answer; then R's call and its answer.
NAMESAKES = [
    ("ca", "8 × 5", SMALL_TABLE, lambda v: v.sv[0], "ca::ca(x)", "v$sv[1]"),
    ("CA", "8 × 5", SMALL_TABLE, lambda v: v.svd.vs[0], "FactoMineR::CA(x, graph = FALSE)",
     "v$svd$vs[1]"),
    ("mjca", "100 × 5", FEW_ANSWERS, lambda v: v.sv[0], "ca::mjca(x)", "v$sv[1]"),
    ("MCA", "100 × 5", FEW_ANSWERS, lambda v: v.svd.vs[0], "FactoMineR::MCA(x, graph = FALSE)",
     "v$svd$vs[1]"),
    ("cov", "50 × 10", lambda: data.sets(50, 10)[:1], lambda v: v[0, 0], "cov(x)", "v[1]"),
    ("eigen", "20 × 20", lambda: (np.cov(data.sets(50, 20)[0].T),), lambda v: v.values[0],
     "eigen(x)", "v$values[1]"),
]  # fmt: skip

RACES = [
    *(
        Race(
            f"r.cancor, {n:,} × ({p}+{p})",
            partial(data.sets, n, p),
            c.cancor,
            CANONICAL,
            GRAM * (n >= 10**5),
        )
        for n, p in [(13, 2), (1000, 10), (10**6, 20), (10**5, 100), (5000, 1000)]
    ),
    Race(
        "r.cancor, 1,000,000 × (20+20), condition 1e6",
        partial(data.sets, 10**6, 20, condition=1e6),
        c.cancor,
        CANONICAL,
    ),
    Race(
        "canonical_correlation with scores, 1,000,000 × (20+20)",
        partial(data.frames, 10**6, 20),
        c.with_scores,
        SCORING,
    ),
    Race(
        "keep_data=False, 1,000,000 × (20+20)",
        partial(data.frames, 10**6, 20),
        c.without_data,
        {name: PYTHON_PEERS[name] for name in ("statsmodels", "cca-zoo")},
    ),
    *(
        Race(f"correspondence, {n:,} × {m}", single(data.table, n, m), c.correspondence, SIMPLE)
        for n, m in TABLES
    ),
    *(
        Race(f"r.ca, {n:,} × {m}", single(data.table, n, m), c.ca, {"R ca": c.r_ca})
        for n, m in TABLES
    ),
    Race(
        "correspondence, sparse 200,000 × 20,000",
        single(data.sparse_table, 200_000, 20_000, 2 * 10**6),
        partial(c.correspondence, n_axes=5),
        {"bare svds": c.bare_svds},
    ),
    *(
        Race(
            f"multiple_correspondence, {n:,} × 20",
            single(data.answers, n, 20),
            c.multiple,
            MULTIPLE,
        )
        for n in (10**5, 10**6)
    ),
    Race(
        "multiple_correspondence, text, 100,000 × 20",
        single(data.answers, 10**5, 20, True),
        c.multiple,
        {"prince": MULTIPLE["prince"]},
    ),
    *(
        Race(f"small r.{name}, {size}", inputs, c.namesake(name, read), {"R": c.r_namesake(*in_r)})
        for name, size, inputs, read, *in_r in NAMESAKES
    ),
    Race("small correspondence, 8 × 5", SMALL_TABLE, c.correspondence, SIMPLE),
    Race("small multiple_correspondence, 100 × 5", FEW_ANSWERS, c.multiple, MULTIPLE),
    Race(
        "small canonical_correlation, 13 × (2+2)",
        partial(data.frames, 13, 2),
        c.with_scores,
        SCORING,
    ),
    Race(
        "r.p_perm, 1,000 × (10+10)", partial(data.sets, 1000, 10), c.p_perm, {"R CCP": c.r_p_perm}
    ),
    Race(
        "furtado cca --example soils",
        tuple,
        partial(c.process, "furtado", "cca", "--example", "soils"),
        {},
        (("import pandas, scipy.linalg", c.bare_imports),),
    ),
]
