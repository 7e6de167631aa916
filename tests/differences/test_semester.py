import numpy as np
import pytest

from furtado_py import DiffersFromR, datasets, r
from furtado_py.crosscheck.bridge import RError
from furtado_py.crosscheck.calls import check_call
from furtado_py.crosscheck.runs import Failure
from tests.r.semester.support import ROWS
from tests.support import assert_close, assert_printed

SOILS = datasets.soils()


def assert_explained(name, arguments, options, theirs):
    """The cross-check finds a difference, and the fault's proof predicts all of it."""
    failed = [
        row
        for row in check_call(ROWS[name], arguments, options, theirs).check.findings
        if row.failed
    ]
    assert failed
    assert all(row.faults for row in failed)


def test_varimax_of_two_clean_factors(R):
    """`varimax`, `promax`, `factanal` | loadings (0.8, 0.6), (0.4, 0.3) and (−0.3, 0.4) | the same loadings, not rotated | (1, 0), (0.5, 0) and (0, 0.5)"""
    x = np.array([[0.8, 0.6], [0.4, 0.3], [-0.3, 0.4]])
    assert_close(R("varimax(x)$loadings", x=x), x)
    with pytest.warns(DiffersFromR, match="short of the criterion"):
        assert_close(r.varimax(x).loadings, [[1, 0], [0.5, 0], [0, 0.5]])
    for name in ("varimax", "promax"):
        assert_explained(name, [x], {}, R(f"{name}(x)", x=x))


def test_regression_scores_of_correlated_factors(R):
    """`factanal` | 5,000 rows from two factors that correlate by 0.6; promax, regression scores | scores that correlate by 0.72 with their factor | 0.91"""
    rng = np.random.default_rng(0)
    factors = rng.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 5000, method="cholesky")
    x = factors @ np.array(
        [[7, 8, 6, 7, 1, 0, 2], [0, 2, 1, -1, 7, 8, 6]]
    ) / 10 + 0.66 * rng.normal(size=(5000, 7))
    options = {"rotation": "promax", "scores": "regression"}
    theirs = R('factanal(x, 2, rotation="promax", scores="regression")', x=x)
    with pytest.warns(DiffersFromR, match="leave out the correlations"):
        ours = r.factanal(x, 2, **options).scores
    found = [np.corrcoef(each["Factor1"], factors[:, 0])[0, 1] for each in (theirs["scores"], ours)]
    assert_printed(found, "0.72 0.91")
    assert_explained("factanal", [x, 2], options, theirs)


def test_kmo_of_covariances(R):
    """`KMO` | the covariances of R's attitude data | 0.5 | 0.763, as for their correlations"""
    x, theirs = R("attitude"), R("psych::KMO(cov(attitude))")
    with pytest.warns(DiffersFromR, match="covariance matrix"):
        assert_printed([theirs["MSA"][0], r.KMO(x.cov()).MSA], "0.500 0.763")
    assert_explained("KMO", [x.cov()], {}, theirs)


def test_lda_in_small_units(R):
    """`lda` | soils × 1e-6, in two groups | an error: constant variables | the discriminants"""
    groups = list("aaaaaabbbbbbb")
    with pytest.raises(RError, match="constant") as error:
        R("MASS::lda(x, g)", x=SOILS * 1e-6, g=groups)
    with pytest.warns(DiffersFromR, match="units are small"):
        assert_close(r.lda(SOILS * 1e-6, groups).svd, r.lda(SOILS, groups).svd)
    assert_explained("lda", [SOILS * 1e-6, groups], {}, Failure(str(error.value)))


def test_cmdscale_of_points_on_a_line(R):
    """`cmdscale` | the distances between 1, 2, 5 and 9 | a second axis of rounding noise | one axis"""
    d, theirs = r.dist([1, 2, 5, 9]), R("unname(cmdscale(dist(c(1, 2, 5, 9))))")
    assert 0 < np.abs(theirs[:, 1]).max() < 1e-6
    with pytest.warns(DiffersFromR, match="rounding noise"):
        assert_close(r.cmdscale(d), theirs[:, :1])
    assert_explained("cmdscale", [d], {}, theirs)


def test_kmeans_that_needs_more_iterations(R):
    """`kmeans` | 2,000 normal rows of 30 columns, in 20 clusters | a warning, and a partition that single moves still improve | the partition of `iter.max = 99`"""
    x = np.random.default_rng(0).normal(size=(2000, 30))
    theirs = R("kmeans(x, x[1:20, ])", x=x)
    with pytest.warns(DiffersFromR, match="gives up"):
        ours = r.kmeans(x, x[:20])
    assert ours.tot_withinss < theirs["tot.withinss"][0]
    assert_close(ours.cluster, R("kmeans(x, x[1:20, ], 99)$cluster", x=x))
    assert_explained("kmeans", [x, x[:20]], {}, theirs)


def test_kmeans_of_one_cluster(R):
    """`kmeans` | the penguins' sizes in one cluster | rounding noise for `betweenss` | 0"""
    x = datasets.penguins().dropna().select_dtypes("float").to_numpy()
    theirs = R("kmeans(x, 1)", x=x)
    assert 0 < abs(theirs["betweenss"][0]) < 1e-12 * theirs["totss"][0]
    assert r.kmeans(x, 1).betweenss == 0
    assert_explained("kmeans", [x, 1], {}, theirs)
    planted = check_call(ROWS["kmeans"], [x, 1], {}, theirs | {"betweenss": np.array([1.0])})
    assert not planted.check.passed
