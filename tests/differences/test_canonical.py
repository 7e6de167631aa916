"""Where R's canonical functions and the book's script are wrong: R's behaviour, and ours."""

import mpmath
import numpy as np
import pytest

import furtado_py as fp
from furtado_py import r
from tests.canonical_support import exact_squares, related_sets
from tests.support import assert_close, assert_printed

SOILS = fp.datasets.soils()
X, Y = SOILS[["Ca", "Mg"]], SOILS[["SB", "t"]]
ASYM = "capture.output(v <- CCP::p.asym(rho, N, p, q, tstat)); v$p.value"
# The script's formulas in base R, with expm's root where it calls MultBiplotR's.
BOOK = """
    s <- cov(data); one <- seq_len(p); s11 <- s[one, one]; s22 <- s[-one, -one]; s12 <- s[one, -one]
    w1 <- solve(expm::sqrtm(s11)); w2 <- solve(expm::sqrtm(s22))
    first <- eigen(w1 %*% s12 %*% solve(s22, t(s12)) %*% w1)
    second <- eigen(w2 %*% t(s12) %*% solve(s11, s12) %*% w2)
"""


def route_of(data, p=2):
    return fp.eigen_route(fp.partition_covariance(data.cov(), p))


def test_small_units():
    """`matrixsqrtinv` (recorded) | soils, X × 1e-4 | ρ = 0, 0, silently | 0.999723, 0.220494"""
    assert_printed(np.diag(route_of(SOILS * [1e-4, 1e-4, 1, 1]).r_U_V), "0.999723 0.220494")


def test_roots_of_degenerate_matrices():
    """`matrixsqrtinv` (recorded) | 1 × 1, or rank 1 | an error | the (pseudo-)inverse root"""
    assert_close(fp.matrixsqrtinv([[4]]), [[0.5]])
    assert_close(fp.matrixsqrtinv([[9, 12], [12, 16]]), np.array([[9, 12], [12, 16]]) / 125)


def test_root_of_an_indefinite_matrix():
    """`matrixsqrtinv` (recorded) | an indefinite matrix | a matrix | refused"""
    with pytest.raises(fp.InputError, match="not positive semidefinite"):
        fp.matrixsqrtinv([[1, 2], [2, 1]])


def test_unpaired_eigenvectors(R):
    """the script's `s12_til` | soils with Ca and Mg swapped | SQ_E12 = 12.43, as D's sign is not C's | 0.01047876"""
    swapped = SOILS[["Mg", "Ca", "SB", "t"]]
    fitted = "solve(w1, first$vectors[, 1]) %o% solve(w2, second$vectors[, 1])"
    theirs = R(f"{BOOK} sum((s12 - sqrt(first$values[1]) * {fitted})^2)", data=swapped, p=2)
    assert_printed(theirs, "12.43")
    assert_printed(fp.quality_of_fit(route_of(swapped)).SQ_E12, "0.01047876")


def test_all_pairs_leave_nothing(R):
    """the script's `s12_til` | soils, k = 2 | E12 is not 0 | E12 = 0"""
    fitted = "solve(w1, first$vectors) %*% (sqrt(first$values) * t(solve(w2, second$vectors)))"
    assert R(f"{BOOK} sum((s12 - {fitted})^2)", data=SOILS, p=2)[0] > 0.01
    assert_close(fp.quality_of_fit(route_of(SOILS), 2).s12_til, SOILS.cov().iloc[:2, 2:])


def test_standardized_shares(R):
    """the script's standardized R² | soils | the raw 0.76332, 0.816968 again | 0.7632021, 0.8533364"""
    share = "sum(solve(w1, first$vectors[, 1])^2) / sum(diag(s11))"
    assert_printed(R(BOOK + share, data=SOILS, p=2), "0.76332")
    shares = [f(route_of(SOILS), standardized=True) for f in (fp.r2_1_k, fp.r2_2_k)]
    assert_printed(shares, "0.7632021 0.8533364")


def test_the_formula_for_b(R):
    """the script's formula for B | soils | S22^(-1/2), so V has variance 3.72 | S22^(-1), as its code has; variance 1"""
    b = "b <- w2 %*% t(s12) %*% w1 %*% first$vectors[, 1] / sqrt(first$values[1]); t(b) %*% s22 %*% b"
    assert_printed(R(BOOK + b, data=SOILS, p=2), "3.72")
    assert_close((Y @ route_of(SOILS).B_hat_t).var(), [1, 1])


def test_a_larger_first_set(R):
    """the script | p > q | roots of eigenvalues that are 0 but for rounding, so NaN or noise | min(p, q) pairs"""
    iq = fp.datasets.iq()
    extra = R(f"{BOOK} sqrt(Re(first$values))[3:4]", data=iq, p=4)
    assert not (extra > 1e-7).any()
    assert_close(np.diag(route_of(iq, 4).r_U_V), r.cancor(iq.iloc[:, :4], iq.iloc[:, 4:]).cor)


def test_a_constant_column(R):
    """`cancor` | a constant column of 0.1, n = 10,000 | counted in the rank | left out, and named"""
    x, y = related_sets(0, 10_000, 2, 2)
    x[:, 1] = 0.1
    assert len(R("cancor(x, y)$cor", x=x, y=y)) == 2
    with pytest.warns(fp.FurtadoWarning, match="column 2 is constant"):
        assert_close(r.cancor(x, y).cor, r.cancor(x[:, 0], y).cor)


def test_a_nearly_collinear_column(R):
    """`cancor` | nearly collinear columns | left out silently | left out, and named"""
    x = X.assign(near=X.Ca + 1e-9 * np.arange(13))
    theirs = R("withCallingHandlers(cancor(x, y), warning = stop)", x=x, y=Y)
    with pytest.warns(fp.FurtadoWarning, match="'near' is collinear"):
        assert_close(r.cancor(x, Y).xcoef, theirs["xcoef"])


def test_a_huge_mean(R):
    """`cancor` | means of 1e12 | fewer than 11 digits | more than 13"""
    x, y = (values + 1e12 for values in related_sets(0, 100, 4, 3))
    exact = np.array([float(mpmath.sqrt(square)) for square in exact_squares(x, y)])
    assert np.abs(R("cancor(x, y)$cor", x=x, y=y) / exact - 1).max() > 1e-11
    assert_close(r.cancor(x, y).cor / exact, np.ones(3), 1e-13)


def test_pairwise_covariances(R):
    """`cc` (recorded) | one NA in the soils | ρ > 1 | refused: no data have those covariances"""
    holed = SOILS.copy()
    holed.iloc[0, 0] = np.nan
    source = """s <- cov(d, use = "pairwise")
        max(Re(eigen(solve(s[1:2, 1:2], s[1:2, 3:4]) %*% solve(s[3:4, 3:4], s[3:4, 1:2]))$values))"""
    assert R(source, d=holed)[0] > 1
    with pytest.raises(fp.InputError, match="pairwise covariances is not positive semidefinite"):
        r.cc(holed.iloc[:, :2], Y)


def test_roys_degrees_of_freedom(R):
    """`p.asym`, Roy | ρ = 0.5, 0.2; N = 50, p = 5, q = 2 | p = 0.00116 | 0.0227, with max(p, q); still a bound"""
    assert_printed(R(ASYM, rho=[0.5, 0.2], N=50, p=5, q=2, tstat="Roy"), "0.00116")
    with pytest.warns(fp.DiffersFromR, match="Roy"):
        assert_printed(r.p_asym([0.5, 0.2], 50, 5, 2, "Roy").p_value, "0.0227")


def test_a_tiny_pvalue(R):
    """`p.asym` | ρ = 0.9, 0.3; N = 200, p = 2, q = 3 | p = 0 | 3.2e-71"""
    assert R(ASYM, rho=[0.9, 0.3], N=200, p=2, q=3, tstat="Wilks")[0] == 0
    with pytest.warns(fp.DiffersFromR, match="lower tail"):
        ours = r.p_asym([0.9, 0.3], 200, 2, 3)
    d1, d2, f = ours.df1[0], ours.df2[0], ours.approx[0]
    exact = mpmath.betainc(d2 / 2, d1 / 2, 0, d2 / (d2 + d1 * f), regularized=True)
    assert_close(ours.p_value[0], float(exact))
    assert_printed(ours.p_value[0], "3.2e-71")


def test_as_many_variables_as_rows(R):
    """`p.asym` | N = p + q | p = 0 or NaN | refused"""
    assert not R(ASYM, rho=[1, 0.3], N=5, p=2, q=3, tstat="Wilks")[0] > 0
    with pytest.raises(fp.InputError, match="Too few rows"):
        r.p_asym([1, 0.3], 5, 2, 3)


def test_a_permutation_pvalue_of_zero(R):
    """`p.perm` | a strong correlation | p = 0 | (b + 1)/(B + 1)"""
    source = "capture.output(v <- CCP::p.perm(as.matrix(x), as.matrix(y), 99)); v$p.value"
    assert R("set.seed(1);" + source, x=X, y=Y)[0] == 0
    with pytest.warns(fp.DiffersFromR, match="p-value 0"):
        assert r.p_perm(X, Y, 99, rng=0).p_value == 0.01
