import numpy as np
import pytest

from furtado_py import DiffersFromR, datasets, r
from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.bridge import RError
from tests.support import assert_close, assert_printed

SOILS = datasets.soils().to_numpy()
UNITS = np.array([1e8, 1e-6, 1, 1])


def test_eigen_of_a_small_matrix(R):
    """`eigen` | rows (1, 2) and (3, 4), × 1e-15 | 5.854e-15, as if symmetric | 5.372e-15"""
    x = np.array([[1, 2], [3, 4]]) * 1e-15
    assert_printed(R("eigen(x)$values[1]", x=x), "5.854e-15")
    with pytest.warns(DiffersFromR, match="not symmetric"):
        assert_close(r.eigen(x).values[0], (5 + 33**0.5) / 2 * 1e-15)


def test_solve_in_mixed_units(R):
    """`solve` | soils' covariances, Ca × 1e8, Mg × 1e-6 | an error: singular | the inverse"""
    s = np.cov(SOILS * UNITS, rowvar=False)
    with pytest.raises(RError, match="singular"):
        R("solve(s)", s=s)
    with pytest.warns(DiffersFromR, match="units"):
        inverse = r.solve(s)
    assert_close(inverse * np.outer(UNITS, UNITS), np.linalg.inv(np.cov(SOILS, rowvar=False)))


def test_sqrtm_in_mixed_units(R):
    """`sqrtm` | soils' covariances, Mg × 1e-6, SB × 1e8 | no correct digit for Mg | the root"""
    units = UNITS[[2, 1, 0, 3]]
    s = np.cov(SOILS * units, rowvar=False)
    theirs, ours = R("expm::sqrtm(s)", s=s), r.sqrtm(s)
    assert relative_error((theirs @ theirs)[1, 1], s[1, 1]) > 0.1
    assert_close(ours @ ours / s, np.ones((4, 4)))


def test_sqrtm_of_a_singular_matrix(R):
    """`sqrtm` | diag(4, 0, 0) | an error | diag(2, 0, 0)"""
    with pytest.raises(RError, match="singular"):
        R("expm::sqrtm(diag(c(4, 0, 0)))")
    assert_close(r.sqrtm(np.diag([4, 0, 0])), np.diag([2, 0, 0]))
