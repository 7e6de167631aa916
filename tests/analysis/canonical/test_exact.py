"""Wilks' lambda on its exact distribution."""

import mpmath
import numpy as np
import pytest

import furtado_py as fp
from furtado_py._core.canonical.wilks import wilks_pvalue
from tests.canonical_support import related_sets
from tests.support import assert_close


def by_meijer_g(w, n, p, q):
    """The distribution function of a product of betas is a Meijer G (Mathai 1993)."""
    a = [mpmath.mpf(n - q - i) / 2 for i in range(1, p + 1)]
    ends = [own + mpmath.mpf(q) / 2 for own in a]
    constant = mpmath.gammaprod(ends, a)
    return constant * mpmath.meijerg([[1], ends], [a, [0]], mpmath.exp(-mpmath.mpf(w)))


def by_beta(w, n, p, q):
    """Lambda is a beta for one variable, and its root is one for two."""
    a, b = mpmath.mpf(p * (n - q - p)) / 2, mpmath.mpf(p * q) / 2
    return mpmath.betainc(a, b, 0, mpmath.exp(-mpmath.mpf(w) / p), regularized=True)


def by_integration(w, n, p, q):
    """The Laplace inversion of the ratio of gammas, along a straight ray and to 30 digits."""
    a = [mpmath.mpf(n - q - i) / 2 for i in range(1, p + 1)]

    def log_ratio(s):
        return sum(mpmath.loggamma(x - s) - mpmath.loggamma(x + q / 2 - s) for x in a)

    start = max(a[-1] - p * q / (2 * w), a[-1] / 50)
    ray, base = mpmath.mpc(0.3, 1) * a[-1] / np.sqrt(p * q), log_ratio(start)

    def integrand(t):
        s = start + t * ray
        return (mpmath.exp(log_ratio(s) - base - t * ray * w) * ray / s).imag

    integral = mpmath.quad(integrand, [0, 1, 3, 8, 30, 300], method="gauss-legendre")
    return integral / mpmath.pi * mpmath.exp(base - log_ratio(0) - start * w)


def relative_error(reference, w, n, p, q):
    with mpmath.workdps(30):
        exact = reference(w, n, p, q)
        assert 1e-305 < exact <= 1 + 1e-20
        return max(float(abs(wilks_pvalue(w, n, *sizes) / exact - 1)) for sizes in ((p, q), (q, p)))


@pytest.mark.parametrize("p", [1, 2])
@pytest.mark.parametrize("q", [1, 2, 3, 8, 51])
@pytest.mark.parametrize("spare", [1, 2, 30, 1000, 10**9])
def test_equals_the_beta_from_near_one_to_far_in_the_tail(p, q, spare):
    n = p + q + spare
    for chi_square in (1e-9, 0.01, p * q / 2, p * q, 2 * p * q, 200, 1300):
        assert relative_error(by_beta, chi_square / (spare + q / (1 + chi_square)), n, p, q) < 1e-10


@pytest.mark.parametrize(("n", "p", "q"), [(7, 3, 3), (12, 3, 4), (11, 5, 5), (21, 4, 6)])
@pytest.mark.parametrize("w", [2, 9, 40, 110])
def test_equals_meijers_g(n, p, q, w):
    assert relative_error(by_meijer_g, w, n, p, q) < 1e-10


@pytest.mark.parametrize(
    ("w", "n", "p", "q"),
    [(15, 21, 10, 10), (0.9, 200, 11, 13), (6, 200, 11, 13), (1.2e-3, 10**6, 5, 7), (9, 90, 9, 61)],
)
def test_equals_integration_for_many_variables(w, n, p, q):
    assert relative_error(by_integration, w, n, p, q) < 1e-10


def test_the_ends():
    assert wilks_pvalue(0, 10, 2, 2) == wilks_pvalue(1e-3, 50, 20, 20) == 1
    assert wilks_pvalue(np.inf, 10, 2, 2) == wilks_pvalue(70, 1e15, 3, 3) == 0


def test_later_steps_take_a_row_and_a_variable_from_each_set():
    fit = fp.canonical_correlation(*related_sets(0, 12, 3, 4))
    table = fit.test("exact")
    assert_close(table.value, fit.test("wilks").value)
    expected = [float(by_meijer_g(w, 12 - k, 3 - k, 4 - k)) for k, w in enumerate(table.statistic)]
    assert_close(table.pvalue / expected, np.ones(3))


def test_noise_with_one_row_to_spare_keeps_a_pair_at_the_stated_level():
    rng, runs = np.random.default_rng(0), 500
    fits = [fp.canonical_correlation(*rng.normal(size=(2, 21, 10))) for _ in range(runs)]
    exact, rao = (
        np.mean([fit.pairs_to_keep(**option) > 0 for fit in fits])
        for option in ({}, {"test": "wilks"})
    )
    assert exact == pytest.approx(0.05, abs=3 * np.sqrt(0.05 * 0.95 / runs))
    assert rao > 0.12
