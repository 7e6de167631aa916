"""FactoMineR's PCA, and ade4's analyses."""

import pandas as pd
from numpy.random import Generator

from _evidence import inputs
from _evidence.calls import Call, Input, Trial


def pca(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "unscaled", "weights", "supplementary", "wide")
    rows, width = rng.integers(15, 50), rng.integers(4, 9)
    x = inputs.correlated(rng, rng.integers(4, 8) if kind == "wide" else rows, width)
    options = {
        "unscaled": {"scale_unit": False},
        "weights": {"row_w": rng.uniform(0.5, 3, rows), "col_w": rng.uniform(0.5, 3, width)},
        "supplementary": {"ind_sup": [2, 3], "quanti_sup": [1]},
    }.get(kind, {})
    return Input(kind, Call("PCA", pd.DataFrame(x).add_prefix("v"), graph=False, **options))


def dudi_coa(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "sparse")
    table = inputs.counts(rng, *rng.integers(3, 11, 2), 1.0 if kind == "sparse" else 12.0)
    return Input(kind, Call("dudi_coa", pd.DataFrame(table).add_prefix("c"), scannf=False))


def dudi_acm(rng: Generator) -> Input:
    kind, n = inputs.pick_kind(rng, "weights"), rng.integers(30, 120)
    answers = inputs.responses(rng, n, rng.integers(2, 6, rng.integers(3, 7)))
    options = {"row_w": rng.uniform(0.5, 3, n)} if kind == "weights" else {}
    return Input(kind, Call("dudi_acm", answers, scannf=False, **options))


TRIALS = {
    "PCA": Trial("PCA", pca, signs=0.98),
    "dudi.coa": Trial("dudi_coa", dudi_coa, signs=0.98, needs=("ade4",)),
    "dudi.acm": Trial("dudi_acm", dudi_acm, signs=0.98, needs=("ade4",)),
}
