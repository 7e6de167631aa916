"""Generated sets of variables, and exact canonical correlations."""

import mpmath
import numpy as np
from hypothesis import strategies as st

import furtado_py as fp

BILL = ["bill_length_mm", "bill_depth_mm"]
BODY = ["flipper_length_mm", "body_mass_g"]


def penguins():
    return fp.datasets.penguins().dropna(subset=BILL + BODY)


def related_sets(seed, n, p, q):
    """Well-conditioned sets with means away from zero and a shared factor."""
    rng = np.random.default_rng(seed)
    shared = 0.6 * rng.normal(size=(n, 1))
    return rng.normal(2, 1, (n, p)) + shared, rng.normal(-1, 1, (n, q)) + shared


@st.composite
def sets(draw, scaled=False):
    """p < q, p > q and single columns, on both sides of the size at which the routes switch."""
    p, q = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    n = p + q + draw(st.sampled_from([8, 30, 900]))
    x, y = related_sets(draw(st.integers(0, 2**32 - 1)), n, p, q)
    if scaled:
        powers = draw(st.lists(st.integers(-6, 8), min_size=p + q, max_size=p + q))
        x, y = x * 10.0 ** np.array(powers[:p]), y * 10.0 ** np.array(powers[p:])
    return x, y


def exact_squares(x, y):
    """The squared canonical correlations of the stored doubles, at 80 digits."""
    with mpmath.workdps(80):
        z = mpmath.matrix(np.hstack([x, y]).tolist())
        ones = mpmath.ones(z.rows, 1)
        z -= ones * (ones.T * z) / z.rows
        s, p = z.T * z, x.shape[1]
        scale = mpmath.diag([1 / mpmath.sqrt(s[j, j]) for j in range(s.rows)])
        s = scale * s * scale
        k = mpmath.cholesky(s[:p, :p]) ** -1 * s[:p, p:] * (mpmath.cholesky(s[p:, p:]) ** -1).T
        values = sorted(mpmath.eigsy(k * k.T, eigvals_only=True), reverse=True)
        return values[: min(p, y.shape[1])]


def pair_signs(ours, reference):
    """One sign for each pair, for a table whose signs follow another rule than ours."""
    return np.sign((np.asarray(ours) * np.asarray(reference, dtype=float)).sum(axis=0))
