"""Where FactoMineR 2.13 is wrong or fails, and what we give."""

import numpy as np
import pandas as pd
import pytest

from furtado_py import r
from furtado_py.crosscheck.bridge import RError
from furtado_py.errors import DiffersFromR, InputError
from tests.r.factominer_support import assert_same, data_set, in_r
from tests.support import assert_close, assert_printed

GROUPS = list("abababab")


@pytest.fixture(scope="module")
def children(R):
    return data_set(R, "children").iloc[:8, :5]


@pytest.fixture(scope="module")
def tea(R):
    return data_set(R, "tea")[["breakfast", "Tea", "How", "sex"]]


def test_a_negative_count(R, children):
    """`CA` | a negative cell | an analysis | refused, with the cell named"""
    X = children.copy()
    X.loc["future", "cep"] = -1
    assert np.isfinite(in_r(R, "CA", X)["eig"]).all(axis=None)
    with pytest.raises(InputError, match=r"'cep', row 'future'.*negative"):
        r.CA(X)


@pytest.mark.parametrize("function", ["CA", "MCA"])
def test_null_axes(R, children, tea, function):
    """`CA`, `MCA` | proportional columns; a repeated variable | noise as an axis | no such axis"""
    if function == "CA":
        X, real = children.assign(twice=2 * children["cep"]), 4
    else:
        X, real = tea[["Tea", "sex"]].assign(again=tea["Tea"]), 3
    theirs = in_r(R, function, X)
    assert theirs["svd"]["V"].shape[1] == 5 and theirs["eig"].iloc[real, 0] < 1e-25
    with pytest.warns(DiffersFromR, match=f"From axis {real + 1} on"):
        ours = getattr(r, function)(X)
    assert ours.svd.V.shape[1] == real and ours.eig.iloc[real, 0] == 0
    assert_close(ours.eig, theirs["eig"])


def test_an_independent_table(R):
    """`CA` | an independent table | noise that explains 100% | no axis"""
    X = np.outer([1, 2, 3, 4], [1, 2, 3])
    assert in_r(R, "CA", X)["eig"].iloc[-1, 2] == pytest.approx(100)
    with pytest.warns(DiffersFromR, match="From axis 1 on"):
        ours = r.CA(X)
    assert ours.row.coord.shape == (4, 0) and ours.eig["percentage of variance"].isna().all()
    assert "equal to 0 (p-value =  1 )" in str(r.summary(ours))


def test_summary_of_one_axis(R, children, tea):
    """`summary` of `CA`, `MCA` | one axis | error | the summary"""
    for function, X in [("CA", children), ("MCA", tea)]:
        with pytest.raises(RError):
            in_r(R, function, X, "capture.output(summary(res))", ncp=1)
        assert "Dim.1    ctr   cos2" in str(r.summary(getattr(r, function)(X, ncp=1)))


def test_categories_with_row_weights(R, children):
    """`CA` | `quali.sup` with `row.w` | coordinates that ignore the weights | weighted ones"""
    weights = np.arange(2, 10)
    X, repeated = children.assign(g=GROUPS), children.mul(weights, axis=0).assign(g=GROUPS)
    theirs = in_r(R, "CA", X, quali_sup=6, row_w=weights)
    assert_printed(theirs["quali.sup"]["coord"]["Dim 1"], "-0.1295 0.1431")
    with pytest.warns(DiffersFromR, match="With row.w"):
        ours = r.CA(X, quali_sup=6, row_w=weights).quali_sup
    assert_printed(ours.coord["Dim 1"], "-0.1070 0.1260")
    assert_same(ours, in_r(R, "CA", repeated, quali_sup=6)["quali.sup"], path="$quali.sup")


def test_categories_with_excl(R, children):
    """`CA` | `quali.sup` with `excl` | a one-row category off its row, cos2 0 | as that row"""
    X = children.assign(g=list("abbbbbbb"))
    theirs = in_r(R, "CA", X, quali_sup=6, excl=2)
    assert abs(theirs["quali.sup"]["coord"].iloc[0, 0] - theirs["row"]["coord"].iloc[0, 0]) > 1e-3
    assert theirs["quali.sup"]["cos2"].iloc[0, 0] < 1e-9
    with pytest.warns(DiffersFromR, match="With excl"):
        ours = r.CA(X, quali_sup=6, excl=2).quali_sup
    for field in ("coord", "cos2"):
        assert_close(ours[field].iloc[0], theirs["row"][field].iloc[0])


def test_a_missing_category_of_a_row(R, children):
    """`CA` | NA in `quali.sup` | NA for every `v.test` and `eta2` | a category of its own"""
    X = children.assign(g=[*GROUPS[:-1], None])
    assert in_r(R, "CA", X, quali_sup=6)["quali.sup"]["v.test"].isna().all(axis=None)
    with pytest.warns(DiffersFromR, match="missing values of 'g'"):
        ours = r.CA(X, quali_sup=6).quali_sup
    named = in_r(R, "CA", X.fillna({"g": "NA"}), quali_sup=6)
    assert_same(ours, named["quali.sup"], path="$quali.sup")


def test_v_tests_of_proportions(R, children):
    """`CA` | `quali.sup` on a table of proportions | v-tests of one observation | none"""
    X = (children / 2 / children.sum(axis=None)).assign(g=GROUPS)
    theirs = in_r(R, "CA", X, quali_sup=6)["quali.sup"]
    assert (theirs["v.test"].abs() < theirs["coord"].abs()).all(axis=None)
    with pytest.warns(DiffersFromR, match="no sample size"):
        assert r.CA(X, quali_sup=6).quali_sup.v_test.isna().all(axis=None)


def test_v_tests_with_weights_that_sum_to_one(R, tea):
    """`MCA` | `row.w` that sums to 1 | v-tests of one individual | those of all n"""
    X, weights = tea[:256], np.full(256, 1 / 256)
    theirs = in_r(R, "MCA", X, row_w=weights)["var"]
    assert (theirs["v.test"].abs() < theirs["coord"].abs()).all(axis=None)
    with pytest.warns(DiffersFromR, match="256 active individuals"):
        ours = r.MCA(X, row_w=weights)
    assert_close(ours.var.v_test, in_r(R, "MCA", X)["var"]["v.test"])


def test_positions_in_excl(R, tea):
    """`MCA` | `excl = 2` with a category named "2" | that one excluded | the second category"""
    X = tea.assign(rank=pd.Categorical(np.arange(300) % 3 + 1))
    assert "2" not in in_r(R, "MCA", X, excl=2)["var"]["coord"].index
    with pytest.warns(DiffersFromR, match="R mistakes them for names"):
        ours = r.MCA(X, excl=2)
    assert_same(ours, in_r(R, "MCA", X, excl="Not.breakfast"))


def test_a_category_of_supplementary_individuals_alone(R, tea):
    """`MCA` | a `quali.sup` level that only `ind.sup` chose | `eta2` NaN | that of the others"""
    X = tea.assign(sex=["unsaid", *tea["sex"][1:]])
    assert in_r(R, "MCA", X, ind_sup=1, quali_sup=4)["quali.sup"]["eta2"].isna().all(axis=None)
    with pytest.warns(DiffersFromR, match="chose 'unsaid'"):
        ours = r.MCA(X, ind_sup=1, quali_sup=4)
    assert_close(ours.quali_sup.eta2, in_r(R, "MCA", X[1:], quali_sup=4)["quali.sup"]["eta2"])


def test_dimdesc_with_weights(R, tea):
    """`dimdesc` | an `MCA` with `row.w` | tables that ignore the weights | R² equal to `eta2`"""
    weights = np.arange(300) % 5 + 1
    then = """list(eta2 = res$var$eta2[, 1], given = FactoMineR::dimdesc(res, 1)[[1]]$quali,
        right = FactoMineR::condes(data.frame(res$ind$coord[, 1], X), 1, row.w / sum(row.w)))"""
    theirs = in_r(R, "MCA", tea, then, row_w=weights)
    assert (theirs["given"]["R2"] - theirs["eta2"]).abs().max() > 1e-3
    with pytest.warns(DiffersFromR, match="ignores the row.w"):
        ours = r.dimdesc(r.MCA(tea, row_w=weights), 1)[1]
    assert_close(ours.quali["R2"], theirs["eta2"][ours.quali.index])
    for table in ("quali", "category"):
        assert_same(ours[table], theirs["right"][table])


def test_dimdesc_with_supplementary_points(R, children):
    """`dimdesc` | a `CA` with `row.sup` or `col.sup` | error | all points, in order"""
    with pytest.raises(RError, match="xtfrm"):
        in_r(R, "CA", children, "FactoMineR::dimdesc(res)", row_sup=1, col_sup=2)
    then = "sort(c(res$row$coord[, 1], money = res$row.sup$coord[, 1]))"
    ours = r.dimdesc(r.CA(children, row_sup=1, col_sup=2))[1]
    assert_same(ours.row, in_r(R, "CA", children, then, row_sup=1, col_sup=2))
    assert sorted(ours.col.index) == sorted(children)


def test_printing_dimdesc_of_ca(R, children):
    """`print` of `dimdesc` | a `CA` | the last axis is not shown | every axis"""
    printed = in_r(R, "CA", children, "capture.output(print(FactoMineR::dimdesc(res)))")
    assert "$`Dim 2`" in printed and "$`Dim 3`" not in printed
    assert "$`Dim 3`" in str(r.dimdesc(r.CA(children)))
