"""What the mathematics demands of CA and MCA, and what users may rely on, without R."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

from furtado_py import r
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py.errors import FurtadoWarning, InputError
from tests.r.factominer_support import random_answers, random_table
from tests.support import assert_close

TABLE = random_table(np.random.default_rng(0), 7, 5)
ANSWERS = random_answers(np.random.default_rng(0), 60, [3, 2, 4, 3])


@pytest.mark.parametrize("n", [9, 60])
def test_mca_is_ca_of_the_indicator_matrix(n):
    multiple = r.MCA(random_answers(np.random.default_rng(2), n, [3, 2, 4, 3]), ncp=3, excl=[2, 7])
    simple = r.CA(multiple.call.Xtot, ncp=3, excl=[2, 7])
    assert_close(multiple.svd.V, simple.svd.V)
    assert_close(multiple.svd.vs, simple.svd.vs)
    assert_close(multiple.ind.cos2, simple.row.cos2)
    assert_close(multiple.excl.coord, simple.col.coord.iloc[[1, 6]])
    assert_close(multiple.excl.cos2, simple.col.cos2.iloc[[1, 6]])


def test_an_excluded_category_is_at_the_mean_of_its_individuals():
    res = r.MCA(ANSWERS, excl="b0")
    assert_close(res.excl.coord.loc["b0"], res.svd.U[ANSWERS["v0"] == "b0"].mean(axis=0))


def test_burt_is_ca_of_the_burt_matrix():
    multiple = r.MCA(ANSWERS, method="burt")
    simple = r.CA(multiple.call.Xtot.T @ multiple.call.Xtot)
    assert_close(multiple.var.coord, simple.col.coord)
    assert_close(multiple.var.cos2, simple.col.cos2)
    assert_close(multiple.var.v_test / multiple.svd.vs[:5], r.MCA(ANSWERS).var.v_test)


def test_weights_count_as_repeats():
    weights = np.arange(60) % 3 + 1
    weighted = r.MCA(ANSWERS, quali_sup=4, row_w=weights)
    repeated = r.MCA(ANSWERS.loc[ANSWERS.index.repeat(weights)], quali_sup=4)
    for field in ("coord", "cos2", "v_test", "eta2"):
        assert_close(weighted.var[field], repeated.var[field])
        assert_close(weighted.quali_sup[field], repeated.quali_sup[field])


def test_dimdesc_is_an_analysis_of_variance():
    res = r.MCA(ANSWERS, quali_sup="v3")
    groups = [group for _, group in res.ind.coord["Dim 2"].groupby(ANSWERS["v3"].to_numpy())]
    pvalue = r.dimdesc(res, 2, proba=1)["Dim 2"].quali.loc["v3", "p.value"]
    assert_close(pvalue, stats.f_oneway(*groups).pvalue)


@pytest.mark.parametrize(("scale", "shift"), [(1e-200, 0), (1e200, 0), (1, 1e12)])
def test_correlations_do_not_depend_on_units(scale, shift):
    values = np.arange(60.0) % 7
    res = r.MCA(ANSWERS.assign(q=values * scale + shift), quanti_sup="q")
    assert_close(res.quanti_sup.coord.loc["q"], np.corrcoef(values, res.svd.U.T)[0, 1:])


def test_constant_variables_have_no_tests():
    X = ANSWERS.assign(same="k", q=0.1)
    res = r.MCA(X, quanti_sup="q", row_w=np.full(60, 0.7))
    assert res.var.v_test.loc["k"].isna().all() and res.var.cos2.loc["k"].isna().all()
    assert res.quanti_sup.coord.isna().all(axis=None)
    first = r.dimdesc(res, proba=1)[1]
    assert first.quanti is None and sorted(first.quali.index) == list(ANSWERS)


def test_codes_are_factors_as_text_is():
    codes = ANSWERS.apply(lambda column: column.astype("category").cat.codes + 1)
    assert_close(r.MCA(codes).var.coord, r.MCA(ANSWERS).var.coord)
    assert r.MCA(codes.to_numpy()).var.coord.index[:4].tolist() == ["V1_1", "V1_2", "V1_3", "V2_1"]


def test_levels_that_read_alike_are_one():
    mixed, text = (r.MCA(ANSWERS.assign(x=[one, "1", "k"] * 20)) for one in (1, "1"))
    pd.testing.assert_frame_equal(mixed.var.coord, text.var.coord)


def test_a_sparse_table_gives_the_result_of_the_dense_one():
    assert_close(r.CA(sparse.csr_array(TABLE.to_numpy())).row.coord, r.CA(TABLE).row.coord)


def test_an_empty_supplementary_row_has_no_place():
    res = r.CA(TABLE.reindex([*TABLE.index, "none"], fill_value=0), row_sup=["none", "r0"])
    assert res.row_sup.coord.isna().all(axis=1).tolist() == [True, False]


def test_the_indicator_matrix_is_built_only_on_request(monkeypatch):
    heights, dense = [], Indicator.dense
    monkeypatch.setattr(Indicator, "dense", lambda self: heights.append(self.n) or dense(self))
    res = r.MCA(random_answers(np.random.default_rng(0), 500, [3, 2, 4]), quali_sup=3)
    assert str(res) and str(r.summary(res)) and str(r.dimdesc(res)) and res.call["N"] == 1000
    assert 500 not in heights
    assert res.call.Xtot.shape == (500, 9)
    assert 500 in heights


@pytest.mark.parametrize(("function", "data"), [(r.CA, TABLE), (r.MCA, ANSWERS)])
def test_results_pickle_and_stand_apart_from_the_input(function, data):
    X, weights = data.assign(q=np.arange(len(data)) % 5.0), np.arange(len(data)) + 1.0
    before = X.copy()
    res = function(X, quanti_sup="q", row_w=weights)
    pd.testing.assert_frame_equal(X, before)
    kept = pickle.loads(pickle.dumps(res))
    X.iloc[0], weights[:] = X.iloc[1], 1
    for name in ("X", "Xtot"):
        pd.testing.assert_frame_equal(res.call[name], kept.call[name])
    assert_close(res.call.row_w, kept.call.row_w)
    assert str(r.summary(res)) == str(r.summary(kept))


def test_totals_are_kept_with_a_warning():
    with pytest.warns(FurtadoWarning, match="column 'Total' holds the totals"):
        res = r.CA(TABLE.assign(Total=TABLE.sum(axis=1)), ncp=2)
    assert "Total" in res.col.coord.index


def with_cell(value):
    table = TABLE.astype(object)
    table.loc["r2", "c1"] = value
    return table


@pytest.mark.parametrize(
    ("X", "arguments", "message"),
    [
        (with_cell(np.nan), {}, "column 'c1', row 'r2'.*missing"),
        (with_cell(np.nan), {"row_sup": 3}, "column 'c1', row 'r2'.*missing"),
        (with_cell("many"), {}, "column 'c1', row 'r2'.*'many'"),
        (TABLE.assign(q=np.nan), {"quanti_sup": 6}, "column 'q', row 'r0' is missing"),
        (TABLE[:1], {}, "two active rows"),
        (TABLE[:0], {}, "X is empty"),
        (TABLE, {"col_sup": range(1, 6)}, "Every column"),
        (TABLE, {"col_sup": 2, "quali_sup": "c1"}, "col_sup and quali_sup both pick 'c1'"),
        (TABLE, {"row_sup": 0}, "row_sup has the position 0"),
        (TABLE, {"excl": range(1, 6)}, "every column"),
        (TABLE, {"ncp": 0}, "ncp must be"),
        (TABLE, {"row_sup": 1, "row_w": np.ones(7)}, "row_w needs 6 weights"),
        (TABLE, {"row_w": [1, 1, 0, 1, 1, 1, 1]}, "row_w is 0 for row 'r2'"),
        (sparse.eye_array(20_000), {}, "past the limit"),
    ],
)
def test_ca_refuses(X, arguments, message):
    with pytest.raises(InputError, match=message):
        r.CA(X, **arguments)


@pytest.mark.parametrize(
    ("X", "arguments", "message"),
    [
        (ANSWERS, {"level_ventil": 0.05}, "level_ventil"),
        (ANSWERS, {"na_method": "Average"}, "na_method"),
        (ANSWERS, {"tab_disj": pd.get_dummies(ANSWERS)}, "tab_disj"),
        (ANSWERS, {"method": "JCA"}, "method must be"),
        (ANSWERS, {"method": "Burt", "excl": 1}, "excl cannot be combined"),
        (ANSWERS, {"excl": "nothing"}, "excl names 'nothing'"),
        (ANSWERS, {"excl": range(1, 13)}, "every category"),
        (ANSWERS, {"quanti_sup": "v1"}, "column 'v1'.*not a number"),
        (ANSWERS.assign(q=np.nan), {"quanti_sup": "q"}, "'q' has no values"),
        (ANSWERS.assign(age=range(60)), {}, "'age' holds 60 different numbers"),
        (ANSWERS.assign(x=["new"] + ["old"] * 59), {"ind_sup": 1}, "chose 'new'"),
        (ANSWERS[:1], {}, "constant"),
        (pd.DataFrame({"id": map(str, range(6000)), "x": "a"}), {}, "'id' has 6,000"),
    ],
)
def test_mca_refuses(X, arguments, message):
    with pytest.raises(InputError, match=message):
        r.MCA(X, **arguments)


def test_dimdesc_and_summary_refuse():
    res = r.MCA(ANSWERS, ncp=2)
    assert list(r.dimdesc(res)._items()) == ["Dim 1", "Dim 2"]
    for call, message in [
        (lambda: r.dimdesc(res, [1, 3]), "axes has the position 3"),
        (lambda: r.dimdesc(res, proba=5), "proba must be"),
        (lambda: r.dimdesc(ANSWERS), "the result of CA, MCA"),
        (lambda: r.summary(res, file="out.txt"), "file is supported only"),
        (lambda: r.summary(res, nbelements=0), "nbelements must be"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
