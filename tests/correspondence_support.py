"""Tables, answers and a 60-digit oracle for the tests of correspondence analysis."""

import mpmath
import numpy as np
import pandas as pd
from hypothesis import strategies as st

from tests.support import assert_close

seeds = st.integers(0, 2**32 - 1)


def random_table(seed, rows=None, columns=None):
    rng = np.random.default_rng(seed)
    rows, columns = rows or rng.integers(3, 14), columns or rng.integers(3, 10)
    means = 20 * np.exp(0.4 * rng.normal(size=(rows, 3)) @ rng.normal(size=(3, columns)))
    labels = [f"r{i}" for i in range(rows)], [f"c{j}" for j in range(columns)]
    return pd.DataFrame(rng.poisson(means) + 1, *labels)


def random_answers(seed, n=200, variables=4):
    """Answers that share two traits. No two variables have a level's name in common."""
    rng = np.random.default_rng(seed)
    traits = rng.normal(size=(n, 2)) @ rng.normal(size=(2, variables))
    ranks = (traits + rng.normal(size=traits.shape)).argsort(axis=0).argsort(axis=0) / n
    columns = {}
    for q, column in enumerate(ranks.T):
        shares = rng.uniform(1, 3, rng.integers(3, 6))
        codes = np.searchsorted(shares.cumsum() / shares.sum(), column)
        columns[f"v{q}"] = pd.Categorical([f"q{q}l{code}" for code in codes])
    return pd.DataFrame(columns)


def exact_axes(table, count):
    """Singular values, and the columns' standard coordinates under the sign rule."""
    with mpmath.workdps(60):
        cells = mpmath.matrix(np.asarray(table, dtype=float).tolist())
        rows, columns = cells * mpmath.ones(cells.cols, 1), mpmath.ones(1, cells.rows) * cells
        n = sum(rows)
        for i, j in np.ndindex(cells.rows, cells.cols):
            product = rows[i] * columns[j]
            cells[i, j] = (cells[i, j] - product / n) / mpmath.sqrt(product)
        _, values, right = mpmath.svd_r(cells)
        vectors = np.array(right.tolist(), dtype=float)[:count].T
        roots = np.array([float(mpmath.sqrt(total / n)) for total in columns])
        values = np.array([float(value) for value in values])[:count]
    return values, vectors * np.sign(vectors.sum(axis=0)) / roots[:, None]


def assert_each_axis_close(ours, reference, rtol=1e-10):
    """Each axis against its own size, so that a small one cannot hide behind the first."""
    ours, reference = np.atleast_2d(np.asarray(ours), np.asarray(reference))
    assert ours.shape == reference.shape
    for axis in range(ours.shape[1]):
        assert_close(ours[:, axis], reference[:, axis], rtol)


def assert_like_factominer(points, theirs, rows=slice(None)):
    assert_close(points.principal, np.asarray(theirs["coord"])[rows])
    assert_close(points.cos2, np.asarray(theirs["cos2"])[rows])
    if "contrib" in theirs:
        assert_close(100 * points.contributions, np.asarray(theirs["contrib"])[rows])
