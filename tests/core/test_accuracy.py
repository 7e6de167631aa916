"""Correct digits against mpmath. Few rows take reflections; many take the blocked routes."""

import mpmath
import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py._core.covariance import pairwise_correlation
from furtado_py.crosscheck.arbiter.truth import canonical_correlations
from tests.canonical_support import exact_squares, related_sets
from tests.support import assert_close

SIZES = pytest.mark.parametrize("n", [100, 400])
SEEDS = pytest.mark.parametrize("seed", range(3))


def conditioned(values, condition, seed):
    width = values.shape[1]
    left, _, right = np.linalg.svd(np.random.default_rng(seed).normal(size=(width, width)))
    return values @ (left * np.geomspace(1, 1 / condition, width)) @ right


def assert_digits(x, y, digits):
    exact = np.array([float(mpmath.sqrt(square)) for square in exact_squares(x, y)])
    for ours in (
        fp.r.cancor(x, y).cor,
        fp.r.cc(x, y).cor,
        fp.canonical_correlation(x, y).correlations,
    ):
        assert_close(ours, exact, 10.0**-digits)


@SIZES
@SEEDS
@pytest.mark.parametrize(("condition", "digits"), [(30, 12.5), (1e3, 12.5), (1e6, 10)])
def test_ill_conditioned_sets(n, seed, condition, digits):
    x, y = related_sets(seed, n, 4, 3)
    assert_digits(conditioned(x, condition, seed), conditioned(y, condition, seed), digits)


@pytest.mark.parametrize("seed", range(10))
def test_many_ill_conditioned_rows_keep_more_digits_than_few(seed):
    x, y = (conditioned(own, 1e6, seed) for own in related_sets(seed, 20_000, 4, 3))
    exact = [float(value) for value in canonical_correlations(x, y).values]
    assert_close(fp.r.cancor(x, y).cor, exact, 1e-11)
    assert_close(fp.canonical_correlation(x, y).correlations, exact, 1e-11)


@SIZES
@pytest.mark.parametrize("power", [12, 200])
def test_extreme_units(n, power):
    x, y = related_sets(0, n, 4, 3)
    x, y = x * 10.0 ** (power * np.array([1, -1, 0, 1])), y * 10.0 ** (power * np.array([-1, 0, 1]))
    exact = [float(mpmath.sqrt(square)) for square in exact_squares(x, y)]
    assert_close(fp.r.cancor(x, y).cor, exact, 10**-13.5)
    assert_close(fp.canonical_correlation(x, y).correlations, exact, 10**-13.5)


@SIZES
@SEEDS
def test_a_huge_mean(n, seed):
    x, y = related_sets(seed, n, 4, 3)
    assert_digits(x + 1e12, y - 1e12, 13.5)
    assert_close(fp.canonical_correlation(x + 1e12, y).x.scores.mean() + 1, np.ones(3), 1e-14)


@SIZES
@SEEDS
@pytest.mark.parametrize("swap", [False, True])
def test_wilks_lambda_next_to_a_correlation_of_one(n, seed, swap):
    x, y = related_sets(seed, n, 4, 3)
    y[:, 0] = x[:, 1] - x[:, 2] + 1e-6 * y[:, 0]
    y[:, 1] = x[:, 0] + 1e-5 * y[:, 1]
    x, y = (y, x) if swap else (x, y)
    with mpmath.workdps(80):
        complements = [1 - square for square in exact_squares(x, y)]
        exact = [float(mpmath.fprod(complements[k:])) for k in range(3)]
    assert complements[0] < 2e-12
    assert_close(fp.canonical_correlation(x, y).test("wilks").value / exact, np.ones(3), 10**-8.5)


def test_an_exact_relation_gives_one_and_no_more():
    x, y = related_sets(0, 500, 2, 2)
    fit = fp.canonical_correlation(x, np.column_stack([2 * x[:, 0] - x[:, 1], y[:, 0]]))
    assert fit.correlations[1] == 1
    for name in ("bartlett", "wilks", "pillai", "hotelling", "roy"):
        assert 0 <= fit.test(name).pvalue[1] < 1e-100


def test_sorted_rows_and_a_wild_first_row_cost_no_digits():
    x, y = related_sets(0, 400, 4, 3)
    x[:, 0] += np.linspace(0, 1e4, 400)
    y[0] = 1e3
    assert_digits(x, y, 12.5)


def test_pairwise_correlations_survive_a_far_cluster():
    x, y = related_sets(0, 40, 1, 1)
    expected = pd.Series(x[20:, 0]).corr(pd.Series(y[20:, 0]))
    x[:20], y[:20] = 1e9, np.nan
    assert_close(pairwise_correlation(x, y), [[expected]], 1e-13)
