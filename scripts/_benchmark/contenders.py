"""Each contender takes the data and returns the call to time, and how to read its answer.

Peers run with their fastest settings. scikit-learn finds the first pair alone, which is less than
the others do; cca-zoo runs both ways.
"""

import subprocess
import sys
from typing import Any, NamedTuple

import numpy as np

import furtado_py as fp


class Entry(NamedTuple):
    run: Any
    answer: Any


def in_python(call, read):
    last = []

    def run(times):
        last.clear()
        for _ in range(times):
            last.clear()
            last.append(call())

    return Entry(run, lambda: read(last[0]))


def in_r(call, read, **data):
    """The data cross before the clock starts, and the loop runs inside R."""
    evaluate = fp.crosscheck.bridge.evaluate
    evaluate("for (p in c('ca', 'CCP', 'FactoMineR')) loadNamespace(p)")
    evaluate("list2env(data, globalenv()); invisible(gc()); NULL", data=data)
    loop = f"v <<- NULL; if (!times) gc(); for (i in seq_len(times)) v <<- {call}; NULL"
    return Entry(lambda times: evaluate(loop, times=times), lambda: np.ravel(evaluate(read)))


def statsmodels(x, y, scores=False):
    from statsmodels.multivariate.cancorr import CanCorr

    def call():
        fit = CanCorr(y, x)
        if scores:
            fit.scores = [
                (z - z.mean(0)) @ c
                for z, c in ((fit.exog, fit.x_cancoef), (fit.endog, fit.y_cancoef))
            ]
        return fit

    return in_python(call, lambda fit: fit.cancorr[0])


def _first_correlation(scores):
    return np.corrcoef(*(np.asarray(own)[:, 0] for own in scores))[0, 1]


def scikit_learn(x, y, scores=False):
    from sklearn.cross_decomposition import CCA

    if scores:
        return in_python(lambda: CCA(1, scale=False).fit_transform(x, y), _first_correlation)
    return in_python(
        lambda: CCA(1, scale=False).fit(x, y), lambda m: _first_correlation(m.transform(x, y))
    )


def cca_zoo(x, y, scores=False, pairs=None):
    from cca_zoo.linear import CCA

    model = CCA(pairs or x.shape[1])
    if scores:
        return in_python(lambda: model.fit_transform([x, y]), _first_correlation)
    return in_python(lambda: model.fit([x, y]), lambda m: _first_correlation(m.transform([x, y])))


def cancor(x, y):
    return in_python(lambda: fp.r.cancor(x, y), lambda fit: fit.cor[0])


def r_cancor(x, y):
    return in_r("cancor(x, y)", "v$cor[1]", x=x, y=y)


def bare_gram(x, y):
    z = np.hstack([x, y])
    return in_python(lambda: z.T @ z, lambda products: np.nan)


def with_scores(x, y):
    def call():
        fit = fp.canonical_correlation(x, y)
        return fit, fit.x.scores, fit.y.scores

    return in_python(call, lambda result: result[0].correlations[1])


def r_with_scores(x, y):
    call = """{
        a <- as.matrix(x); b <- as.matrix(y); k <- cancor(a, b)
        list(k, a %*% k$xcoef - rep(k$xcenter %*% k$xcoef, each = nrow(a)),
             b %*% k$ycoef - rep(k$ycenter %*% k$ycoef, each = nrow(b))) }"""
    return in_r(call, "v[[1]]$cor[1]", x=x, y=y)


def without_data(x, y):
    return in_python(
        lambda: fp.canonical_correlation(x, y, keep_data=False), lambda fit: fit.correlations[1]
    )


def correspondence(table, n_axes=2):
    def call():
        fit = fp.correspondence(table, n_axes=n_axes)
        return fit, fit.rows.principal, fit.columns.principal

    return in_python(call, lambda result: result[0].inertias[1])


def ca(table):
    return in_python(lambda: fp.r.ca(table), lambda fit: fit.sv[0] ** 2)


def r_ca(table):
    return in_r("ca::ca(x, nd = 2)", "v$sv[1]^2", x=table.to_numpy())


def r_factominer_ca(table):
    return in_r("FactoMineR::CA(x, ncp = 2, graph = FALSE)", "v$eig[1, 1]", x=table.to_numpy())


def prince(data, method="CA"):
    import prince

    def call():
        fit = getattr(prince, method)(2, n_iter=3, copy=False, check_input=False, random_state=0)
        return fit.fit(data), fit.row_coordinates(data)

    return in_python(call, lambda result: result[0].eigenvalues_[0])


def bare_svds(table):
    from scipy.sparse import diags_array
    from scipy.sparse.linalg import svds

    rows, columns = (diags_array(table.sum(axis=axis) ** -0.5) for axis in (1, 0))
    scaled = rows @ table @ columns
    return in_python(lambda: svds(scaled, 6, rng=0), lambda result: np.sort(result[1])[-2] ** 2)


def multiple(answers):
    def call():
        fit = fp.multiple_correspondence(answers, n_axes=2)
        return fit, fit.individuals.principal, fit.categories.principal

    return in_python(call, lambda result: result[0].inertias[1])


def r_mjca(answers):
    return in_r("ca::mjca(x, nd = 2, lambda = 'indicator')", "v$sv[1]^2", x=answers)


def r_factominer_mca(answers):
    return in_r("FactoMineR::MCA(x, ncp = 2, graph = FALSE)", "v$eig[1, 1]", x=answers)


def namesake(name, read):
    """A function of furtado_py.r with its defaults."""
    return lambda x: in_python(lambda: getattr(fp.r, name)(x), read)


def r_namesake(call, read):
    return lambda x: in_r(call, read, x=x)


def p_perm(x, y):
    return in_python(lambda: fp.r.p_perm(x, y), lambda test: test.stat0)


def r_p_perm(x, y):
    return in_r("{ capture.output(test <- CCP::p.perm(x, y)); test }", "v$stat0", x=x, y=y)


def process(*command):
    return in_python(
        lambda: subprocess.run(command, check=True, capture_output=True), lambda done: np.nan
    )


def bare_imports():
    return process(sys.executable, "-c", "import pandas, scipy.linalg")
