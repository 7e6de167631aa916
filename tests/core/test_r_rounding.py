"""Moments with R's rounding, from doubles alone."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from furtado_py import r
from furtado_py._core.r_signs.moments import covariance_to_the_bit, means_to_the_bit, rounded_sums
from tests.support import ROOT, assert_close, frozen


def measurements(seed):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(12, 120), rng.integers(3, 7)
    return (rng.normal(size=(n, p)) @ rng.normal(size=(p, p)) + rng.choice([0, 50])).round(2)


@example(11269, 1.0)  # a mean of 1e-18
@given(st.integers(0, 10**6), st.sampled_from([1.0, 1e-90, 1e90]))
def test_moments_are_correctly_rounded(seed, unit):
    x = measurements(seed)[:25, :3] * unit
    exact = np.vectorize(Fraction)(x)
    assert rounded_sums(x).tolist() == [float(total) for total in exact.sum(axis=0)]
    means = means_to_the_bit(x)
    assert means.tolist() == [float(total / len(x)) for total in exact.sum(axis=0)]
    centred = exact - np.vectorize(Fraction)(means)
    products = (centred.T @ centred / (len(x) - 1)).astype(float)
    assert np.array_equal(covariance_to_the_bit(x), products)


@pytest.mark.parametrize("source", ["cov(x)", "cor(x)", "cov2cor(cov(x))", "cov(scale(x))"])
def test_eigen_of_data_has_the_signs_of_live_r(R, source):
    """R's own sums are not always correctly rounded, and then a sign may differ."""
    names, agreeing = {name: getattr(r, name) for name in ("cov", "cor", "cov2cor", "scale")}, 0
    for seed in range(100):
        x = measurements(seed)
        matrix, theirs = (
            eval(source, names, {"x": x}),
            R(f"s <- {source}; c(list(s = s), eigen(s))", x=x),
        )
        assert_close(matrix, theirs["s"], 1e-15)
        agreeing += ((r.eigen(matrix).vectors * theirs["vectors"]).sum(axis=0) > 0).all()
    assert agreeing >= 98


def test_eigen_of_data_has_the_frozen_signs():
    agreeing = 0
    for case, theirs in enumerate(frozen("signs"), start=1):
        i, j = np.arange(1, 21 + case % 30)[:, None], np.arange(1, 4 + case % 4)
        x = (i * i * j * 31 + 17 * j * j * case + i * case) % 1009 / 100
        agreeing += ((r.eigen(r.cov(x)).vectors[0] > 0) == theirs).all()
    assert case == 200
    assert agreeing >= 196


def test_no_long_double_is_used():
    """It is a plain double on Windows and on Apple's processors."""
    sources = [path.read_text("utf-8") for path in (ROOT / "furtado_py").rglob("*.py")]
    assert not [text for text in sources if "np.longdouble" in text or "float128" in text]
