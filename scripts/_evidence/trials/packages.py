"""FactoMineR's PCA, ade4's analyses and factoextra's tables."""

from functools import partial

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


def table_of(rng: Generator, function: str, analyses: tuple[str, ...]) -> Input:
    """One of factoextra's tables, of a result of any of these functions."""
    analysis = str(rng.choice(analyses))
    if analysis in ("CA", "ca"):
        data = inputs.measured_table(rng)
    elif analysis == "MCA":
        data = inputs.responses(rng, 90, rng.integers(3, 5, 4))
    else:
        data = pd.DataFrame(inputs.correlated(rng, 30, rng.integers(4, 9))).add_prefix("v")
    options = {"graph": False} if analysis.isupper() else {}
    return Input("plain", Call(function, Call(analysis, data, **options)))


_TABLES = {
    ("get_eigenvalue", "get_eig"): ("CA", "ca", "MCA", "PCA", "prcomp"),
    ("get_ca", "get_ca_row", "get_ca_col"): ("CA", "ca"),
    ("get_mca", "get_mca_var", "get_mca_ind"): ("MCA",),
    ("get_pca", "get_pca_var", "get_pca_ind"): ("PCA", "prcomp"),
}
TRIALS = {
    "PCA": Trial("PCA", pca),
    "dudi.coa": Trial("dudi_coa", dudi_coa),
    "dudi.acm": Trial("dudi_acm", dudi_acm),
    **{
        name: Trial(name, partial(table_of, function=name, analyses=analyses))
        for names, analyses in _TABLES.items()
        for name in names
    },
}
