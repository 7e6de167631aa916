import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from furtado_py import FurtadoWarning, InputError, datasets, r
from furtado_py.r._base.spectra import _r_finds_symmetric
from tests.support import assert_close, assert_printed, frozen

RNGS = st.integers(0, 2**32 - 1).map(np.random.default_rng)
SOILS = datasets.soils()
HOLES = SOILS.copy()
HOLES.iloc[[1, 4], 0] = HOLES.iloc[8, 3] = np.nan
GENERAL = np.array([[4, 3, 2], [-2, 1, 7], [1, -5, 3]])


def reference(*path):
    value = frozen("base")
    for name in path:
        value = value[name]
    return np.array(value, dtype=float)


@pytest.mark.parametrize(
    ("path", "compute"),
    [
        ("svd d", lambda: r.svd(datasets.commutes()).d),
        ("svd u", lambda: r.svd(datasets.commutes()).u),
        ("svd v", lambda: r.svd(datasets.commutes()).v),
        ("eigen covariance values", lambda: r.eigen(r.cov(SOILS), only_values=True).values),
        ("eigen covariance vectors", lambda: r.eigen(reference("eigen", "s")).vectors),
        ("eigen general values im", lambda: r.eigen(GENERAL).values.imag),
        ("eigen general vectors re", lambda: r.eigen(GENERAL).vectors.real),
        ("eigen general vectors im", lambda: r.eigen(GENERAL).vectors.imag),
        ("sqrtm covariance", lambda: r.sqrtm(SOILS.cov())),
        ("sqrtm general", lambda: r.sqrtm(GENERAL)),
        ("solve inverse", lambda: r.solve(SOILS.cov())),
        ("solve vector", lambda: r.solve(GENERAL, [1, 2, 3])),
        ("cov2cor", lambda: r.cov2cor(SOILS.cov())),
        ("scale default", lambda: r.scale(HOLES)),
        ("scale uncentred", lambda: r.scale(SOILS, False)),
        ("cov everything", lambda: r.cov(HOLES)),
        ("cov complete", lambda: r.cov(HOLES, use="complete")),
        ("cor pairwise", lambda: r.cor(HOLES, use="pairwise")),
        ("cor cross", lambda: r.cor(SOILS[["Ca", "Mg"]], SOILS[["SB", "t"]])),
        ("cor spearman", lambda: r.cor(SOILS, method="spearman")),
        ("cor kendall", lambda: r.cor(SOILS, method="kendall")),
    ],
)
def test_frozen_values(path, compute):
    assert_close(compute(), reference(*path.split()))


def test_frozen_printouts():
    printed = frozen("base")["printed"]
    assert repr(r.eigen(reference("eigen", "s"))).split("\n") == printed["eigen"]
    assert repr(r.svd(datasets.commutes(), 0, 2)).split("\n") == printed["svd"]


def test_the_course_script_by_hand():
    s = r.cov(SOILS).to_numpy()
    s11, s12, s22 = s[:2, :2], s[:2, 2:], s[2:, 2:]
    root = r.solve(r.sqrtm(s11))
    result = r.eigen(root @ s12 @ r.solve(s22) @ s12.T @ root)
    assert_printed(result.values, "0.9994461 0.04861766")
    assert_printed(result.vectors, "-0.7136002 0.7005531\n-0.7005531 -0.7136002")
    unsymmetric = r.eigen(r.solve(s11, s12) @ r.solve(s22, s12.T))
    assert_close(unsymmetric.values, result.values)
    assert_close(unsymmetric.vectors, reference("eigen", "product", "vectors"))


@pytest.mark.parametrize("size", [5, 8, 30])
def test_r_first_tests_the_symmetry_of_two_rows_at_each_end(R, size):
    failing = []
    for row in range(size):
        # A large entry that is off by one bit hides the error from every row but this one.
        x, second, third = np.ones((size, size)), (row + 1) % size, (row + 2) % size
        x[row, second] += 1e-11
        x[second, third], x[third, second] = 1e6, np.nextafter(1e6, 0)
        is_symmetric = R("isSymmetric(x)", x=x)[0]
        assert _r_finds_symmetric(x) == is_symmetric
        failing += [] if is_symmetric else [row]
    assert failing == [0, 1, size - 2, size - 1]


@given(RNGS)
def test_eigen_of_a_general_matrix(R, rng):
    x = rng.normal(size=[rng.integers(2, 8)] * 2)
    result = r.eigen(x)
    theirs = R("eigen(x)$values", x=x)
    assert_close(result.values, theirs)
    assert result.values.dtype == result.vectors.dtype == theirs.dtype
    assert_close(x @ result.vectors, result.vectors * result.values)


def test_most_signs_of_general_matrices_equal_those_of_r(R):
    # Rounding decides the rest, between two builds of R too.
    matrices = np.random.default_rng(0).normal(size=(100, 4, 4))
    same = [np.allclose(r.eigen(x).vectors, R("eigen(x)$vectors", x=x)) for x in matrices]
    assert sum(same) >= 90


@pytest.mark.parametrize("noise", [0, 1e-15, 1e-13, 1e-6])
def test_symmetry_is_judged_as_in_r(R, noise):
    x = np.diag([-5.0, 2.0, 1.0]) + 1 + np.triu(np.full((3, 3), noise))
    assert_close(r.eigen(x).values, R("eigen(x)$values", x=x))  # the two solvers order otherwise
    for symmetric in True, False:
        assert_close(r.eigen(x, symmetric).values, R("eigen(x, s)$values", x=x, s=symmetric))


@given(RNGS)
def test_svd_equals_r(R, rng):
    x = rng.normal(size=rng.integers(1, 12, 2))
    nu, nv = (rng.integers(size + 1) for size in x.shape)
    result, theirs = r.svd(x, nu, nv), R("svd(x, u, v)", x=x, u=nu, v=nv)
    assert [name for name in "duv" if name in result] == list(theirs)
    for name, value in theirs.items():
        assert_close(result[name], value)


@given(RNGS, st.sampled_from(["general", "symmetric", "definite"]))
def test_sqrtm_and_solve_equal_r(R, rng, kind):
    x = rng.normal(size=[rng.integers(1, 6)] * 2)
    x = {"general": x, "symmetric": x + x.T, "definite": x @ x.T + np.eye(len(x))}[kind]
    assert_close(r.sqrtm(x), R("expm::sqrtm(x)", x=x))
    assert_close(r.solve(x), R("solve(x)", x=x))
    b = rng.normal(size=(len(x), 2))
    assert_close(r.solve(x, b), R("solve(x, b)", x=x, b=b))


@pytest.mark.parametrize("function", ["cov", "cor"])
@pytest.mark.parametrize("use", ["everything", "complete.obs", "na.or.complete", "pairwise"])
@given(RNGS, st.sampled_from(["pearson", "spearman", "kendall"]), st.booleans())
def test_cov_and_cor_equal_r(R, function, use, rng, method, two):
    x, y = (rng.integers(0, 9, (20, width)) / 4 for width in (3, 2))
    x[rng.integers(20, size=3), rng.integers(3)] = y[rng.integers(20), 0] = np.nan
    if rng.random() < 0.3:
        x[:, 1] = 2.0
    if (function, use) == ("cov", "pairwise"):
        method = "pearson"  # R has no other
    y = y if two else None
    with warnings.catch_warnings(action="ignore", category=FurtadoWarning):
        ours = getattr(r, function)(x, y, use, method)
    source = f"x[is.nan(x)] <- NA; {function}(x, y, use, method)"
    assert_close(ours, R(source, x=x, y=y, use=use, method=method))


def test_large_data_take_the_fast_route_to_the_same_values(R):
    x = np.random.default_rng(0).normal(5, 2, (3000, 20))
    for name in "cov", "cor", "scale":
        assert_close(getattr(r, name)(x), R(f"{name}(x)", x=x), 1e-13)


def test_a_large_mean_costs_no_digits():
    x = np.random.default_rng(0).integers(0, 9, (30, 3)) / 4
    for function in r.cov, r.cor, r.scale:
        assert_close(function(x + 1e12), function(x), 1e-14)


@pytest.mark.parametrize("center", [True, False, [1, 2, 3, 4]])
@pytest.mark.parametrize("scale", [True, False, [4, 3, 2, 1]])
@pytest.mark.parametrize("x", [SOILS, HOLES])
def test_scale_equals_r(R, x, center, scale):
    before = x.copy()
    ours = r.scale(x, center, scale)
    theirs = R("z <- scale(x, c, s); c(list(z = z), attributes(z))", x=x, c=center, s=scale)
    assert_close(ours, theirs["z"])
    assert set(ours.attrs) - {"dim"} == {name for name in theirs if name.startswith("scaled")}
    for name, value in ours.attrs.items():
        assert_close(value, theirs[name])
    pd.testing.assert_frame_equal(x, before)


def test_names_follow_the_values():
    a = pd.DataFrame([[2, 1], [1, 3]], ["a", "b"], ["x", "y"])
    assert [list(axis) for axis in r.solve(a).axes] == [["x", "y"], ["a", "b"]]
    assert r.solve(a, [1, 2]).to_dict() == pytest.approx({"x": 0.2, "y": 0.6})
    assert [list(axis) for axis in r.cov(a, a[["y"]]).axes] == [["x", "y"], ["y"]]
    assert [list(axis) for axis in r.cov2cor(a).axes] == [["a", "b"], ["x", "y"]]
    assert r.cov(a["x"], a["y"]) == -1.0
    for function in r.solve, r.cov, r.cor, r.cov2cor, r.scale:
        assert type(function(a.to_numpy())) is np.ndarray


def test_a_column_without_variance_is_named():
    with pytest.warns(FurtadoWarning, match="zero in x, column 'pH'"):
        assert np.isnan(r.cor(SOILS.assign(pH=0.1)).loc["pH", "Ca"])
    with pytest.warns(FurtadoWarning, match="column 2 has no positive variance"):
        assert np.isnan(r.cov2cor([[1, 0], [0, 0]])[0, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.eigen(SOILS), "13 rows and 4 columns"),
        (lambda: r.eigen([[1, np.nan], [0, 1]]), "column 2, row 1 is missing"),
        (lambda: r.svd([[1, np.inf]]), "column 2, row 1 holds inf"),
        (lambda: r.svd(SOILS, nv=5), "nv must be a whole number from 0 to 4"),
        (lambda: r.solve([[1, 2], [2, 4]]), "singular"),
        (lambda: r.solve(np.arange(9).reshape(3, 3) / 7), "singular"),
        (lambda: r.solve(np.zeros((2, 2)), tol=0), "singular"),
        (lambda: r.solve(GENERAL, [1, 2]), "3 rows, but b has 2"),
        (lambda: r.solve(SOILS.cov(), SOILS.mean()[::-1]), "indexes of a and b"),
        (lambda: r.scale(SOILS, SOILS.mean()[::-1]), "and center disagree"),
        (lambda: r.sqrtm([[0, 1], [0, 0]]), "no square root"),
        (lambda: r.cov(HOLES, use="all.obs"), "column 'Ca', row 2 is missing"),
        (lambda: r.cov([1, np.nan], [np.nan, 1], "complete"), "Every row"),
        (lambda: r.cov(SOILS, use="some"), "use must be one of"),
        (lambda: r.cor(SOILS["Ca"]), "x is a vector"),
        (lambda: r.cor(SOILS, SOILS[:5]), "13 rows, but y has 5"),
        (lambda: r.cor(SOILS, SOILS[::-1]), "indexes of x and y disagree"),
        (lambda: r.cor(datasets.penguins()), "'species' holds categories"),
        (lambda: r.scale(SOILS, [1, 2]), "center must have 4 values; it has 2"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_var_of_a_vector_and_of_a_matrix(R):
    x = np.array([[1.5, 2], [4, np.nan], [2, 7], [9, 1]])
    assert_close(r.var(x[:, 1], na_rm=True), R("var(x[, 2], na.rm = TRUE)", x=x))
    assert_close(r.var(x), R("var(x)", x=x))
    assert_close(r.var(x, use="pairwise"), R("var(x, use = 'pairwise')", x=x))
