"""The first pair alone, the ridge's searches and the permutation test."""

from functools import partial

import numpy as np

import furtado_py as fp
from _benchmark import contenders as c
from _benchmark import data
from _benchmark.races import Race


def first_pair(x, y):
    return c.in_python(
        lambda: fp.canonical_correlation(x, y, n_pairs=1), lambda fit: fit.correlations[1]
    )


def ridge_search(x, y):
    return c.in_python(
        lambda: fp.canonical_correlation(x, y, ridge="cv"),
        lambda fit: fit.ridge_search.max(axis=None),
    )


def a_twelfth_of_the_svds(x, y):
    """One SVD for each of the 5 folds and 12 of the grid's 144 points."""
    cross = np.corrcoef(x.T, y.T)[: x.shape[1], x.shape[1] :]
    return c.in_python(
        lambda: [np.linalg.svd(cross)[1] for _ in range(5 * 12)], lambda done: np.nan
    )


def permutation_test(x, y):
    fit = fp.canonical_correlation(x, y)
    return c.in_python(
        lambda: fit.permutation_test(n_resamples=99, rng=0), lambda test: test.value[1]
    )


def bare_permutations(x, y):
    """The shuffles and cross-products of the first step alone."""
    rng = np.random.default_rng(0)
    return c.in_python(lambda: [x.T @ rng.permutation(y) for _ in range(99)], lambda done: np.nan)


def cautions(x, y):
    return c.in_python(lambda: fp.canonical_correlation(x, y).cautions(), len)


def estim_regul(x, y, best=False):
    return c.in_python(
        lambda: fp.r.estim_regul(x, y), lambda found: found.CVscore if best else found.mat.ravel()
    )


def r_refits(x, y, best=False):
    """The least that a refit for each row and grid point must do, in base R. Needs p >= q."""
    call = """{
        grid <- seq(0.001, 1, length.out = 5)
        score <- function(first, second) cor(t(sapply(seq_len(nrow(x)), function(i) {
            a <- chol(cov(x[-i, ]) + diag(first, ncol(x)))
            b <- chol(cov(y[-i, ]) + diag(second, ncol(y)))
            half <- backsolve(a, cov(x[-i, ], y[-i, ]), transpose = TRUE)
            s <- svd(t(backsolve(b, t(half), transpose = TRUE)))
            c(sum(x[i, ] * backsolve(a, s$u[, 1])), sum(y[i, ] * backsolve(b, s$v[, 1])))
        })))[1, 2]
        outer(grid, grid, Vectorize(score)) }"""
    return c.in_r(call, "max(v)" if best else "v", x=x, y=y)


def refits_with_rcc(x, y, best=False):
    grid = np.linspace(0.001, 1, 5)

    def score(*ridges):
        fits = [fp.r.rcc(np.delete(x, i, 0), np.delete(y, i, 0), *ridges) for i in range(len(x))]
        scores = [(x[i] @ fit.xcoef[:, 0], y[i] @ fit.ycoef[:, 0]) for i, fit in enumerate(fits)]
        return np.corrcoef(np.transpose(scores))[0, 1]

    return c.in_python(
        lambda: [score(a, b) for a in grid for b in grid], np.max if best else np.array
    )


def centred_sets(n, p, q):
    return tuple(own - own.mean(axis=0) for own in data.sets(n, p, q))


REFITS = {"refits in base R": r_refits, "refits with r.rcc": refits_with_rcc}
RACES = (
    # With 21 variables rounding decides the sign of a few refits, so the grid's median is judged.
    Race("r.estim_regul, 40 × (120+21)", partial(centred_sets, 40, 120, 21), estim_regul, REFITS),
    Race(
        "r.estim_regul, the best score, 40 × (120+6)",
        partial(centred_sets, 40, 120, 6),
        partial(estim_regul, best=True),
        {name: partial(peer, best=True) for name, peer in REFITS.items()},
    ),
    *(
        Race(
            f"n_pairs=1, {n:,} × ({p}+{p})",
            partial(data.sets, n, p),
            first_pair,
            {"cca-zoo, first pair": partial(c.cca_zoo, pairs=1)},
        )
        for n, p in [(4000, 700), (10**5, 100), (10**6, 20)]
    ),
    Race(
        'ridge="cv", 1,000 × (500+500)',
        partial(data.sets, 1000, 500),
        ridge_search,
        {},
        (("a twelfth of an SVD for each fold and point", a_twelfth_of_the_svds),),
    ),
    *(
        Race(
            f"permutation_test, 99 of {n:,} × (10+10)",
            partial(data.sets, n, 10),
            permutation_test,
            {},
            (("bare shuffles of one step", bare_permutations),),
        )
        for n in (20_000, 200_000)
    ),
    *(
        Race(
            f"a fit and its cautions, {n:,} × (10+10)",
            partial(data.sets, n, 10),
            cautions,
            {},
            (("the fit alone", first_pair),),
        )
        for n in (10**5, 10**6)
    ),
)
