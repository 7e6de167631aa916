import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import furtado_py as fp
from furtado_py import r
from tests.canonical_support import related_sets, sets
from tests.support import ROOT, assert_close

RECORDED = json.loads((ROOT / "r_reference/recorded/cca_package.json").read_text())["cases"]
MISLEADS = pytest.mark.filterwarnings("ignore:Cells are missing", "ignore:The means are larger")


def call(case):
    arguments = [np.array(case[key], dtype=float) for key in "XY"]
    arguments += [case[key] for key in ("lambda1", "lambda2") if key in case]
    return getattr(r, case["call"].replace(".", "_"))(*arguments), arguments


def assert_tree(ours, theirs, fields):
    for field, value in fields.items():
        if isinstance(value, dict):
            assert_tree(ours[field], theirs[field], value)
        else:
            assert_close(ours[field], np.array(theirs[field], dtype=float))


@MISLEADS
@pytest.mark.parametrize("case", RECORDED.values(), ids=RECORDED)
def test_equals_the_recorded_output(case):
    assert_tree(call(case)[0], case["result"], case["result"])


@MISLEADS
@pytest.mark.parametrize("case", RECORDED.values(), ids=RECORDED)
def test_equals_the_package_where_it_is_installed(R, case):
    if not R("requireNamespace('CCA', quietly = TRUE)")[0]:
        pytest.skip("R's CCA package is not installed; its recorded output is compared instead")
    ours, arguments = call(case)
    source = "pdf(NULL); capture.output(v <- do.call(getExportedValue('CCA', f), unname(a))); v"
    theirs = R(source, f=case["call"], a={str(i): value for i, value in enumerate(arguments)})
    assert_tree(ours, theirs, case["result"])


@given(sets(scaled=True))
def test_cc_has_the_signs_of_cholesky_and_svd_in_live_r(R, pair):
    x, y = pair
    source = """
        a <- chol(cor(x)); b <- chol(cor(y)); k <- t(solve(a)) %*% cor(x, y) %*% solve(b)
        if (ncol(x) < ncol(y)) solve(a, svd(t(k))$v) else solve(a, svd(k)$u)"""
    assert_close(r.cc(x, y).xcoef * x.std(axis=0, ddof=1)[:, None], R(source, x=x, y=y))


@MISLEADS
@pytest.mark.parametrize(("p", "q"), [(14, 3), (3, 14), (4, 3), (3, 3), (1, 1), (3, 2), (40, 21)])
@pytest.mark.parametrize("flaw", [None, "missing", "outlier"])
def test_the_grid_equals_refitting_without_each_row(p, q, flaw):
    x, y = related_sets(p, 12, p, q)
    if flaw:
        x[2, 0] = np.nan if flaw == "missing" else 1e6
    best = r.estim_regul(x, y, [2.0, 5.0], [1.5, 3.0, 9.0])
    for (i, j), score in np.ndenumerate(best.mat):
        ridges = best.grid1[i], best.grid2[j]
        fits = [r.rcc(np.delete(x, k, 0), np.delete(y, k, 0), *ridges) for k in range(12)]
        u = pd.Series([row @ fit.xcoef[:, 0] for row, fit in zip(x, fits, strict=True)])
        v = pd.Series([row @ fit.ycoef[:, 0] for row, fit in zip(y, fits, strict=True)])
        assert_close(score, u.corr(v))
    assert_close(r.loo(x, y, best.lambda1, best.lambda2), best.mat.max())


def test_a_missing_cell_is_warned_of():
    x, y = related_sets(0, 30, 2, 2)
    x[3, 1] = np.nan
    with pytest.warns(fp.FurtadoWarning, match="canonical_correlation leaves the incomplete"):
        r.cc(x, y)


def test_means_that_make_the_score_are_warned_of():
    x, y = np.random.default_rng(0).normal(size=(2, 40, 3))
    assert r.estim_regul(x, y).CVscore < 0.3
    with pytest.warns(fp.FurtadoWarning, match="Centre X and Y first"):
        assert r.estim_regul(x + 100, y + 100).CVscore > 0.5


def test_labels_follow_the_input_and_comput_repeats_the_scores():
    soils = fp.datasets.soils().set_axis(list("abcdefghijklm"))
    x, y = soils[["Ca", "Mg"]], soils[["SB", "t"]]
    fit = r.cc(x, y)
    assert list(fit.names.Ynames) == list(fit.scores.corr_Y_xscores.index) == ["SB", "t"]
    assert list(fit.names.ind_names) == list(fit.scores.xscores.index) == list(soils.index)
    assert_close(r.comput(x, y, fit).corr_X_yscores, fit.scores.corr_X_yscores)
    with pytest.raises(fp.InputError, match="not the columns of its set"):
        r.comput(x[["Mg", "Ca"]], y, fit)


def test_bad_input_is_named():
    x, y = related_sets(0, 8, 9, 2)
    with pytest.raises(fp.InputError, match="X are singular: columns 8, 9 are collinear"):
        r.cc(x, y)
    with pytest.raises(fp.InputError, match="lambda2 must be a number from 0 up; got -1"):
        r.rcc(x, y, 1, -1)
    with pytest.raises(fp.InputError, match="larger ridge"):
        r.loo(x, y, 0, 0)
    x[:4, 0] = y[4:, 1] = np.nan
    with pytest.raises(fp.InputError, match="columns 1 and 11 share fewer than two rows"):
        r.rcc(x, y, 1, 1)
