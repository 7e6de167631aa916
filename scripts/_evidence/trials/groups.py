"""FactoMineR's clusters, and its descriptions of groups."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from _evidence import inputs
from _evidence.calls import Call, Input, Trial


def _table(rng: Generator) -> pd.DataFrame:
    counts = inputs.counts(rng, rng.integers(8, 20), rng.integers(4, 8))
    return pd.DataFrame(counts).rename(index="r{}".format, columns="c{}".format)


def hcpc(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "table", "answers")
    if kind == "table":
        fit = Call("CA", _table(rng), graph=False)
    elif kind == "answers":
        fit = Call("MCA", inputs.responses(rng, 60, rng.integers(3, 6, 8)), graph=False)
    else:
        x = pd.DataFrame(inputs.correlated(rng, rng.integers(30, 80), 5)).add_prefix("x")
        fit = Call("PCA", x, graph=False)
    return Input(kind, Call("HCPC", fit, nb_clust=int(rng.choice([-1, 3, 4])), graph=False))


def catdes(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "weights", "missing")
    frame = inputs.responses(rng, 80, rng.integers(2, 5, 4))
    levels = pd.factorize(frame.iloc[:, 0])[0]
    frame = frame.assign(x=levels + rng.normal(size=80), y=rng.normal(size=80))
    if kind == "missing":
        frame["x"] = np.where(rng.random(80) < 0.1, np.nan, frame["x"])
    options = {"row_w": rng.integers(1, 4, 80)} if kind == "weights" else {}
    return Input(kind, Call("catdes", frame, 1, **options))


def descfreq(rng: Generator) -> Input:
    return Input("plain", Call("descfreq", _table(rng)))


TRIALS = {
    "HCPC": Trial("HCPC", hcpc),
    "catdes": Trial("catdes", catdes),
    "descfreq": Trial("descfreq", descfreq),
}
