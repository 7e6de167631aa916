"""R's draws, and the state that they leave, so that every later draw of a script is R's too."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import furtado_py as fp
from furtado_py import r
from furtado_py._core.resampling.r_stream import STREAM
from tests.canonical_support import related_sets
from tests.support import assert_close

seeds = st.integers(-(2**31) + 1, 2**31 - 1)


@pytest.fixture(autouse=True)
def unseeded_afterwards():
    yield
    r.set_seed(None, sample_kind="default")


def in_r(R, seed, source, **data):
    """R's value after the seed. Ours, drawn before, must have left R's state."""
    theirs = R(f"set.seed(seed); list(value = {source}, state = .Random.seed)", seed=seed, **data)
    assert np.array_equal(STREAM.random_seed, np.nan_to_num(theirs["state"], nan=-(2**31)))
    return theirs["value"]


def test_the_draws_that_r_prints_after_seed_123():
    r.set_seed(123)
    assert r.rnorm(3).round(8).tolist() == [-0.56047565, -0.23017749, 1.55870831]
    r.set_seed(123)
    assert r.sample(10).tolist() == [3, 10, 2, 8, 6, 9, 1, 7, 5, 4]


@given(seed=seeds, n=st.integers(1, 700))
def test_uniforms_and_normals(R, seed, n):
    r.set_seed(seed)
    assert np.array_equal(r.runif(n), in_r(R, seed, "runif(n)", n=n))
    r.set_seed(seed)
    assert_close(r.rnorm(n), in_r(R, seed, "rnorm(n)", n=n), 2e-15)


def test_parameters_are_recycled_and_no_spread_draws_nothing(R):
    r.set_seed(2.9)
    ours = [r.rnorm(7.5, [1, 2], [1, 0, 3]), r.runif([9, 9, 9], [1, 2], 2), r.rnorm(2, 5, 0)]
    source = "c(rnorm(7.5, 1:2, c(1, 0, 3)), runif(c(9, 9, 9), 1:2, 2), rnorm(2, 5, 0))"
    assert_close(np.concatenate(ours), in_r(R, 2.9, source), 1e-14)


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("n", [1, 2, 13, 64, 65, 2**15 + 3, 2**16 + 9, 10**7 + 1, 10**10, 2**49])
def test_samples(R, n, replace):
    size = min(n, 70_000)
    r.set_seed(n % 97)
    ours = r.sample(n, size, replace)
    theirs = in_r(R, n % 97, "sample(n, size, replace)", n=n, size=size, replace=replace)
    assert np.array_equal(ours, theirs)


@given(seed=seeds, n=st.integers(400, 20_000), share=st.sampled_from([0.1, 0.6, 1]))
def test_long_samples_without_replacement(R, seed, n, share):
    size = int(n * share)
    r.set_seed(seed)
    assert np.array_equal(r.sample(n, size), in_r(R, seed, "sample(n, size)", n=n, size=size))


@pytest.mark.parametrize("replace", [False, True])
@given(seed=seeds, n=st.sampled_from([2, 3, 4, 5, 9, 30, 200, 201, 400]), top=st.integers(1, 900))
def test_weighted_samples_with_ties_and_zeros(R, replace, seed, n, top):
    prob = np.random.default_rng(top).integers(top % 2, top // 9 + 2, n) + np.eye(n)[0] * (top % 3)
    prob[-1] = max(prob[-1], 1)
    size = 300 if replace else np.count_nonzero(prob)
    r.set_seed(seed)
    ours = r.sample(n, size, replace, prob)
    source = "sample(n, size, replace, prob)"
    assert np.array_equal(ours, in_r(R, seed, source, n=n, size=size, replace=replace, prob=prob))


def test_aliases_among_more_items_than_one_word_can_number(R):
    r.set_seed(3)
    ours = r.sample(40_000, 500, True, np.arange(40_000))
    assert np.array_equal(ours, in_r(R, 3, "sample(40000, 500, TRUE, 0:39999)"))


def test_the_sampling_of_r_before_3_6(R):
    r.set_seed(4, sample_kind="Round")
    ours = np.concatenate([r.sample(50), r.sample(7, 9, True), r.sample(300, 99, True, range(300))])
    source = """set.seed(4, sample.kind = "Round")
        v <- c(sample(50), sample(7, 9, TRUE), sample(300, 99, TRUE, 0:299))
        RNGkind(sample.kind = "default"); v"""
    assert np.array_equal(ours, R(source))


def test_a_recorded_state_goes_on_as_in_r_even_from_a_zero_word(R):
    source = """set.seed(8); runif(5); s <- .Random.seed; s[8:9] <- c(0L, NA)
        assign(".Random.seed", s, globalenv()); list(state = s, value = runif(700))"""
    theirs = R(source)
    STREAM.random_seed = theirs["state"]
    assert np.array_equal(r.runif(700), theirs["value"])
    with pytest.raises(fp.InputError, match="default generator"):
        STREAM.random_seed = [10407, 1, 2, 3, 4, 5, 6]


def test_a_shuffled_column_stays_shuffled_when_assigned():
    frame = pd.DataFrame({"a": np.arange(10) + 1})
    r.set_seed(123)
    frame["b"] = r.sample(frame.a)
    assert frame.b.tolist() == [3, 10, 2, 8, 6, 9, 1, 7, 5, 4]


@pytest.mark.parametrize("empirical", [False, True])
@pytest.mark.parametrize(
    "kind", ["general", "identity", "exchangeable", "autoregressive", "blocks"]
)
@pytest.mark.parametrize("p", [2, 3, 4, 6])
def test_mvrnorm(R, p, kind, empirical):
    Sigma = {
        "general": np.cov(np.random.default_rng(p).normal(size=(p, 20))),
        "identity": np.eye(p),
        "exchangeable": np.where(np.eye(p), 1, 0.6),
        "autoregressive": 0.7 ** np.abs(np.subtract.outer(range(p), range(p))),
        "blocks": np.kron([[1, 0.5], [0.5, 1]], np.where(np.eye(3), 1, 0.3))[:p, :p],
    }[kind]
    r.set_seed(p)
    ours = r.mvrnorm(12, np.arange(p), Sigma, empirical=empirical)
    source = "MASS::mvrnorm(12, mu, S, empirical = e)"
    assert_close(ours, in_r(R, p, source, mu=np.arange(p), S=Sigma, e=empirical))


def test_one_draw_of_mvrnorm_is_a_named_vector(R):
    S = r.cov(fp.datasets.soils())
    r.set_seed(1)
    ours = r.mvrnorm(mu=np.zeros(4), Sigma=S)
    theirs = in_r(R, 1, "MASS::mvrnorm(mu = rep(0, 4), Sigma = as.matrix(S))", S=S)
    pd.testing.assert_series_equal(ours, theirs, check_index_type=False, rtol=1e-10)


def test_p_perm_takes_rs_permutations(R):
    x, y = related_sets(4, 25, 4, 3)
    r.set_seed(5)
    ours = r.p_perm(x, y, 60, 2)
    theirs = in_r(R, 5, "{capture.output(v <- CCP::p.perm(x, y, 60, 2)); v}", x=x, y=y)
    assert_close(ours.stat, theirs["stat"])


@given(seed=seeds, rows=st.integers(1, 6), columns=st.integers(2, 6), mean=st.floats(-1, 4))
def test_a_simulated_p_value_is_rs(R, seed, rows, columns, mean):
    rng = np.random.default_rng(abs(seed))
    x = rng.poisson(10 ** (min(mean, 2) if rows == 1 else mean), (rows, columns))
    x[np.arange(6) % rows, np.arange(6) % columns] += 1
    r.set_seed(seed)
    ours = r.chisq_test(x, simulate_p_value=True, B=150).p_value
    assert ours == in_r(R, seed, "chisq.test(x, simulate.p.value = TRUE, B = 150)$p.value", x=x)[0]


def test_rng_leaves_rs_stream_alone():
    r.set_seed(1)
    before = STREAM.random_seed
    r.chisq_test([[3, 4], [5, 1]], simulate_p_value=True, rng=1)
    r.p_perm(*related_sets(4, 25, 4, 3), 60, 3, rng=1)
    assert np.array_equal(STREAM.random_seed, before)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.set_seed("a"), "seed must be a number"),
        (lambda: r.set_seed(1, "Wichmann-Hill"), "kind must be one of"),
        (lambda: r.rnorm(-1), "n must be a whole number"),
        (lambda: r.rnorm(1e12), "500,000,000"),
        (lambda: r.rnorm(2, sd=-1), "sd must not be negative"),
        (lambda: r.runif(2, 3, 1), "min must not be above max"),
        (lambda: r.sample(3, 4), "only 3 items"),
        (lambda: r.sample({1, 2}), "give a list"),
        (lambda: r.sample(3, prob=[1, 2]), "prob has 2 weights"),
        (lambda: r.sample(3, prob=[1, 2, 0]), "2 positive weights, and needs 3"),
        (lambda: r.mvrnorm(2, [0, 0], [[1, 2], [2, 1]]), "the eigenvalue -1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()
