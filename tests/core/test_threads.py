"""Sharing out the cores changes no result, and leaves the process as it was."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import furtado_py as fp
from furtado_py._core import threads
from tests.canonical_support import related_sets
from tests.support import assert_close

N = 120_001


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


def tall_sets(ill_conditioned):
    x, y = (np.array(own) for own in related_sets(1, N, 10, 12))
    if ill_conditioned:
        x[:, 1] = x[:, 0] + 1e-3 * x[:, 1]
    assert len(threads.stripes(N, 10)) > 1
    return x + 50, y


@pytest.mark.parametrize("first_row", [0, 40])
def test_stripes_hold_each_row_once(first_row):
    rows = np.arange(10**6 + 3)
    pieces = [rows[stripe] for stripe in threads.stripes(len(rows), 40, first_row)]
    assert np.array_equal(np.concatenate(pieces), rows[first_row:])


@pytest.mark.parametrize("ill_conditioned", [False, True])
def test_striped_data_give_the_result_of_live_r(R, ill_conditioned):
    x, y = tall_sets(ill_conditioned)
    with threadpool_limits(2):
        fit = fp.r.cancor(x, y)
    theirs = R("cancor(x, y)", x=x, y=y)
    for field in ("cor", "xcoef", "ycoef"):
        assert_close(getattr(fit, field), theirs[field])


def test_striped_scores_and_weights_equal_the_plain_formula():
    x, y = tall_sets(ill_conditioned=True)
    weights = np.resize([1, 0, 3], N)
    with threadpool_limits(2):
        fit = fp.canonical_correlation(x, y, weights=weights)
        scores = fit.x.scores
    repeated = fp.r.cancor(x.repeat(weights, axis=0), y.repeat(weights, axis=0))
    assert_close(fit.correlations, repeated.cor)
    assert_close(scores, (x[weights > 0] - repeated.xcenter) @ fit.x.coefficients.to_numpy())


@pytest.mark.parametrize("ill_conditioned", [False, True])
def test_the_number_of_threads_changes_no_bit(ill_conditioned):
    x, y = tall_sets(ill_conditioned)
    found = []
    for cores in (1, 3):
        with threadpool_limits(cores):
            fit, grid = fp.r.cancor(x, y), fp.r.estim_regul(x[:20], y[:20]).mat
        found.append(np.concatenate([fit.xcoef.ravel(), grid.ravel()]))
    assert np.array_equal(*found)


def test_a_bad_cell_in_a_late_stripe_is_named_and_blas_gets_its_threads_back():
    x, y = tall_sets(ill_conditioned=False)
    y[N - 2, 3] = np.inf
    with threadpool_limits(2):
        before = blas_threads()
        with pytest.raises(fp.InputError, match=f"y, column 4, row {N - 1} holds inf"):
            fp.r.cancor(x, y)
        assert blas_threads() == before


def test_callers_that_overlap_restore_the_limit_once_all_have_left():
    with threadpool_limits(2):
        before = blas_threads()
        first, second = threads.blas_for(1000, 20), threads.blas_for(1000, 20)
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert blas_threads() == [1] * len(before)
        second.__exit__(None, None, None)
        assert blas_threads() == before


def test_users_threads_may_call_at_once():
    x, y = related_sets(2, 2000, 10, 12)
    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = blas_threads()
        fits = list(pool.map(lambda _: fp.r.cancor(x, y), range(40)))
        assert blas_threads() == before
    assert all(np.array_equal(fit.xcoef, fits[0].xcoef) for fit in fits)
