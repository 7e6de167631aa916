import numpy as np
import pytest

from furtado_py import DiffersFromR, datasets, r
from furtado_py.crosscheck.calls import check_call
from furtado_py.r.twins import TWINS
from tests.r.test_yacca_candisc import CASES, sets_of
from tests.support import assert_close, assert_printed

SOILS, COMMUTES = datasets.soils(), datasets.commutes()


def assert_explained(name, result, theirs, fault):
    """R differs in just the way that the fault predicts."""
    twin = next(twin for twin in TWINS if twin.name == name)
    failed = [row for row in check_call(twin, [result], {}, theirs).check.findings if row.failed]
    assert failed
    assert all(fault in [known.name for known in row.faults] for row in failed), failed


def test_raos_last_f():
    """yacca's `F.test.cca`, candisc's `Wilks` | sets of 3 and 4 variables | NaN for the last F | 0.2951, on 2 and 13 degrees of freedom"""
    theirs, fit = CASES[1]["candisc"]["Wilks"], r.candisc.cancor(*sets_of(CASES[1]))
    with pytest.warns(DiffersFromR, match="exponent"):
        ours = r.candisc.Wilks(fit)
    square = fit.cancor[-1] ** 2
    assert_close(ours.approx_F[-1], square / (1 - square) * 13 / 2)
    assert_printed(ours.approx_F[-1], "0.2951")
    theirs = {name: np.array(values, dtype=float) for name, values in theirs.items()}
    assert_explained("Wilks", fit, theirs, "rao-zero-exponent")


def test_redundancy_of_fewer_pairs():
    """candisc's `redundancy` | `ndim = 2` of 3 pairs | 0.3138, with a third term from the first pair's loadings | 0.2850"""
    theirs, fit = CASES[4]["candisc"]["redundancy"], r.candisc.cancor(*sets_of(CASES[4]), ndim=2)
    with pytest.warns(DiffersFromR, match="ndim"):
        assert_printed([theirs["X.redun"], r.candisc.redundancy(fit).X_redun], "0.3138 0.2850")
    theirs = {name: np.array(values) for name, values in theirs.items()}
    assert_explained("redundancy", fit, theirs, "candisc-recycled-redundancy")


def test_eigenvalues_of_mjca(R):
    """`get_eigenvalue` | a result of `mjca` | shares of inertia as the eigenvalues | `sv^2`"""
    answers = datasets.penguins()[["species", "island", "sex"]].dropna().astype("category")
    theirs = R("factoextra::get_eigenvalue(ca::mjca(x, lambda = 'Burt'))", x=answers)
    fit = r.mjca(answers, lambda_="Burt")
    with pytest.warns(DiffersFromR, match="shares"):
        assert_close(r.get_eigenvalue(fit).eigenvalue, fit.sv**2)
    assert_explained("get_eigenvalue", fit, theirs, "factoextra-mjca-shares")


def test_correlations_of_unscaled_variables(R):
    """`get_pca_var` | `prcomp` without scaling | covariances as `cor`, and `cos2` above 1 | the correlations"""
    theirs, fit = R("factoextra::get_pca_var(prcomp(x))", x=SOILS), r.prcomp(SOILS)
    assert theirs["cos2"].max().max() > 1
    with pytest.warns(DiffersFromR, match="not scaled"):
        assert_close(r.get_pca_var(fit).cor, r.cor(SOILS, fit.x))
    assert_explained("get_pca_var", fit, theirs, "factoextra-unscaled-correlations")


def test_tables_of_fewer_axes(R):
    """`get_ca_row`, `get_pca_var` and their kin | `ca(nd = 2)`, `prcomp(rank. = 2)` | coordinates times the singular values of other axes | those of the full analysis; NaN where the kept axes cannot tell"""
    with pytest.warns(DiffersFromR, match="wrong singular values"):
        ours = r.get_ca_row(r.ca(COMMUTES, nd=2))
    assert_close(ours.coord, r.get_ca_row(r.ca(COMMUTES)).coord.iloc[:, :2])
    fits = {
        "ca::ca(counts, nd = 2)": (r.ca(COMMUTES, nd=2), ["get_ca_row", "get_ca_col"]),
        "prcomp(x, rank. = 2)": (r.prcomp(SOILS, rank_=2), ["get_pca_var", "get_pca_ind"]),
    }
    for call, (fit, names) in fits.items():
        for name in names:
            theirs = R(f"suppressWarnings(factoextra::{name}({call}))", counts=COMMUTES, x=SOILS)
            assert_explained(name, fit, theirs, "factoextra-recycled-axes")
