"""The three analyses, and what is derived from them."""

from functools import partial

import numpy as np
from numpy.random import Generator

from _evidence import inputs
from _evidence.calls import Call, Input, Trial

_STATISTICS = ("Wilks", "Hotelling", "Pillai", "Roy")
_MAPS = ["standard", "principal", "symmetric", "rowprincipal", "colprincipal", "symbiplot"]
_MAPS += ["rowgab", "colgab", "rowgreen", "colgreen"]


def analysis(rng: Generator, function: str, method: str | None = None) -> Input:
    if function in ("cancor", "cc"):
        kind, data, options = inputs.two_sets(rng, any_centre=function == "cancor")
    elif function in ("ca", "CA"):
        kind, data, options = inputs.table(rng, function)
    else:
        kind, data, options = inputs.answers(rng, function, method)
    options = {name: value for name, value in options.items() if np.size(value)}
    if function in ("CA", "MCA"):
        options["graph"] = False
    return Input(kind, Call(function, *data, **options))


def p_asym(rng: Generator) -> Input:
    p, q = rng.integers(1, 7, 2).tolist()
    n, kind = p + q + int(rng.integers(5, 100)), str(rng.choice(_STATISTICS))
    rho = np.sort(rng.uniform(0, rng.uniform(0.2, 1), min(p, q)))[::-1]
    return Input(kind, Call("p_asym", rho, n, p, q, kind))


def p_perm(rng: Generator) -> Input:
    p, q = rng.integers(2, 5, 2).tolist()
    z, kind = inputs.correlated(rng, 25, p + q), str(rng.choice(_STATISTICS))
    start = 1 if kind == "Roy" else int(rng.integers(min(p, q))) + 1
    call = Call("p_perm", z[:, :p], z[:, p:], 5, start, kind)
    return Input(kind, call, seed=int(rng.integers(2**30)))


def cacoord(rng: Generator) -> Input:
    kind = str(rng.choice(_MAPS))
    return Input("plain", Call("cacoord", Call("ca", inputs.measured_table(rng)), kind, dim=[1, 2]))


def caconv(rng: Generator) -> Input:
    count = int(rng.integers(2, 4))
    to = str(rng.choice(["ind", "Burt", "freq"][: 5 - count]))
    return Input(
        to, Call("caconv", inputs.responses(rng, 20, rng.integers(2, 5, count)), "rpm", to)
    )


def summary(rng: Generator) -> Input:
    fit = Call("ca", inputs.measured_table(rng))
    if rng.random() < 0.5:
        fit = Call("mjca", inputs.responses(rng, 90, rng.integers(3, 5, 4)), lambda_="Burt")
    return Input("plain", Call("summary", fit))


def dimdesc(rng: Generator) -> Input:
    kind = inputs.pick_kind(rng, "table", "weights")
    if kind == "table":
        return Input(
            kind, Call("dimdesc", Call("CA", inputs.measured_table(rng), graph=False), axes=1)
        )
    options = {"row_w": rng.integers(1, 4, 50)} if kind == "weights" else {}
    fit = Call("MCA", inputs.responses(rng, 50, rng.integers(3, 5, 3)), graph=False, **options)
    return Input(kind, Call("dimdesc", fit, axes=1))


TRIALS = {
    **{name: Trial(name, partial(analysis, function=name)) for name in ("cancor", "cc", "ca")},
    **{
        # The last bits of R's iterated matrix decide the signs of a joint analysis.
        f"mjca {method}": Trial(
            "mjca",
            partial(analysis, function="mjca", method=method),
            0.85 if method == "JCA" else 0.98,
        )
        for method in ("indicator", "Burt", "adjusted", "JCA")
    },
    **{name: Trial(name, partial(analysis, function=name)) for name in ("CA", "MCA")},
    "p.asym": Trial("p_asym", p_asym),
    "p.perm": Trial("p_perm", p_perm),
    "cacoord": Trial("cacoord", cacoord),
    "caconv": Trial("caconv", caconv),
    "summary": Trial("summary", summary, needs=("ca",)),
    "dimdesc": Trial("dimdesc", dimdesc),
}
