"""Sharing out the cores changes no result, and leaves the process as it was."""

import itertools
import pickle
import sys
import threading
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
            fit, grid = (
                fp.r.cancor(x, y),
                fp.r.estim_regul(*(own[:20] - own[:20].mean(axis=0) for own in (x, y))).mat,
            )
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


def test_callers_that_overlap_leave_blas_its_threads():
    tall, inside, done = np.empty((1000, 20)), threading.Event(), threading.Event()
    waiting = threads.entry_point(lambda x: (inside.set(), done.wait(30)))

    def start_another(x):
        pool.submit(waiting, x)
        assert inside.wait(30)
        return blas_threads()

    with threadpool_limits(2):
        before = blas_threads()
        with ThreadPoolExecutor(1) as pool:
            assert threads.entry_point(start_another)(tall) == [1] * len(before)
            done.set()
        assert blas_threads() == before


def test_a_wide_matrix_gets_the_threads():
    def wide_inside(x):
        with threads.threads_if_wide(threads.WIDE, threads.WIDE):
            during = blas_threads()
        return during, blas_threads()

    with threadpool_limits(2):
        before = blas_threads()
        assert (
            threads.entry_point(lambda x: blas_threads())(np.empty((threads.WIDE,) * 2)) == before
        )
        assert threads.entry_point(wide_inside)(np.empty((1000, 20))) == (before, [1] * len(before))


def test_an_interrupt_at_any_call_leaves_blas_its_threads():
    """Python takes Ctrl-C where a function starts, or where a built-in one has returned."""
    entry, tall = threads.entry_point(len), np.empty((1000, 20))
    entry(tall)

    def is_interrupted_at(step):
        steps = itertools.count()

        def interrupt(frame, event, argument):
            if event in ("call", "c_return") and next(steps) == step:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            entry(tall)
        except KeyboardInterrupt:
            return True
        finally:
            sys.setprofile(None)
        return False

    with threadpool_limits(2):
        before, step = blas_threads(), 0
        while is_interrupted_at(step):
            assert threads._blas_threads() == before, step
            step += 1
    assert step > 20


def test_where_no_thread_can_start_the_caller_does_the_work(monkeypatch):
    x, y = tall_sets(ill_conditioned=False)

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    with threadpool_limits(2):
        expected = fp.r.cancor(x, y).xcoef
        monkeypatch.setattr(threading.Thread, "start", refuse)
        assert np.array_equal(fp.r.cancor(x, y).xcoef, expected)


@pytest.mark.parametrize(("setting", "cores"), [("", 3), ("2", 2)])
def test_a_blas_that_cannot_be_seen_leaves_us_every_core(monkeypatch, setting, cores):
    monkeypatch.setattr(threads, "_blas_threads", list)
    monkeypatch.setattr(threads.os, "process_cpu_count", lambda: 3)
    monkeypatch.setenv("VECLIB_MAXIMUM_THREADS", setting)
    together = threading.Barrier(cores, timeout=30)
    workers = threads.in_threads(lambda _: (together.wait(), threading.get_ident())[1], range(6))
    assert len(set(workers)) == cores


def test_public_functions_can_be_pickled():
    for function in (fp.canonical_correlation, fp.r.cancor, fp.r.candisc.cancor, fp.r.Wilks):
        assert pickle.loads(pickle.dumps(function)) is function


def test_users_threads_may_call_at_once():
    x, y = related_sets(2, 2000, 10, 12)
    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = blas_threads()
        fits = list(pool.map(lambda _: fp.r.cancor(x, y), range(40)))
        assert blas_threads() == before
    assert all(np.array_equal(fit.xcoef, fits[0].xcoef) for fit in fits)
