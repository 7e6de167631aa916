"""Components, MANOVA, discriminants and clusters against their namesakes in R."""

from functools import partial

import numpy as np
import pandas as pd

import furtado_py as fp
from _benchmark import data
from _benchmark.contenders import in_python, in_r
from _benchmark.races import Race


def measurements(n, p):
    return (np.hstack(data.sets(n, p // 2)),)


def in_groups(n, p):
    (x,), codes = measurements(n, p), np.arange(n) % 5
    x += np.random.default_rng(p).normal(scale=0.3, size=(5, p))[codes]
    return x, pd.Categorical.from_codes(codes, list("abcde"))


def race(name, make, shape, ours, read, theirs, answer):
    def in_r_too(*inputs):
        return in_r(theirs, answer, **dict(zip("xg", inputs, strict=False)))

    return Race(
        f"r.{name}, {shape[0]:,} × {shape[1]}",
        partial(make, *shape),
        lambda *inputs: in_python(lambda: ours(*inputs), read),
        {f"R {name}": in_r_too},
    )


RACES = (
    *(
        each
        for shape in [(150, 4), (500_000, 40)]
        for each in (
            race("prcomp", measurements, shape, lambda x: fp.r.prcomp(x), lambda v: v.sdev[0],
                 "prcomp(x)", "v$sdev[1]"),
            race("manova", in_groups, shape,
                 lambda x, g: fp.r.summary(fp.r.manova("x ~ g", {"x": x, "g": g})),
                 lambda v: v.stats.iloc[0, 1], "summary(manova(x ~ g))", "v$stats[1, 2]"),
            race("lda", in_groups, shape, lambda x, g: fp.r.lda(x, g), lambda v: v.svd[0],
                 "MASS::lda(x, g)", "v$svd[1]"),
        )
    ),
    *(
        race("hclust", measurements, shape, lambda x: fp.r.hclust(fp.r.dist(x), "ward.D2"),
             lambda v: v.height[-1], 'hclust(dist(x), "ward.D2")', "max(v$height)")
        for shape in [(150, 4), (6000, 10)]
    ),
    race("kmeans", in_groups, (5000, 10), lambda x, g: fp.r.kmeans(x, x[:5], 99),
         lambda v: v.tot_withinss, "kmeans(x, x[1:5, ], 99)", "v$tot.withinss"),
)  # fmt: skip
