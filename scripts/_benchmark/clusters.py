"""The workflow of a survey against FactoMineR: clusters, what marks them, and wide answers."""

import furtado_py as fp
from _benchmark import data
from _benchmark.contenders import in_python, in_r, multiple, r_factominer_mca
from _benchmark.races import Race, single


def cluster(answers):
    fit = fp.multiple_correspondence(answers, n_axes=5)
    return in_python(fit.cluster, lambda clusters: clusters.gains[2])


def hcpc(answers):
    res = fp.r.MCA(answers)
    return in_python(lambda: fp.r.HCPC(res, -1), lambda h: h.call.t.inert_gain[0])


def r_hcpc(answers):
    fp.crosscheck.bridge.evaluate("res <<- FactoMineR::MCA(x, graph = FALSE); NULL", x=answers)
    return in_r("FactoMineR::HCPC(res, -1, graph = FALSE)", "v$call$t$inert.gain[1]")


def catdes(answers):
    return in_python(lambda: fp.r.catdes(answers, 1), lambda d: d.category[1].iloc[0, 0])


def r_catdes(answers):
    return in_r("FactoMineR::catdes(x, 1)", "v$category[[1]][1, 1]", x=answers)


RACES = (
    *(
        Race(f"{name}, {n:,} × 20", single(data.answers, n, 20), ours, {"R FactoMineR": theirs})
        for name, ours, theirs in [
            ("cluster", cluster, r_hcpc),
            ("r.HCPC", hcpc, r_hcpc),
            ("r.catdes", catdes, r_catdes),
        ]
        for n in (300, 5000)
    ),
    Race(
        "multiple_correspondence, 60 × 2,500",
        single(data.answers, 60, 2500),
        multiple,
        {"R FactoMineR": r_factominer_mca},
    ),
)
