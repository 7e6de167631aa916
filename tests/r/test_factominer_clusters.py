"""HCPC, catdes, descfreq and predict, against live R."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from scipy.special import ndtri

import furtado_py as fp
from furtado_py import r
from furtado_py.errors import InputError
from tests.correspondence_support import random_answers, random_table, seeds
from tests.r.factominer_support import data_set, lines, texts
from tests.support import assert_close

pytestmark = pytest.mark.filterwarnings("ignore:For desc.axes")
LISTED = """listed <- function(x) {
  if (is.matrix(x)) return(as.data.frame(x))
  if (is.list(x)) lapply(x[names(x) != 'call'], listed) else x
}"""
SUBNORMAL = 1e-307  # smaller p-values have few digits or none


def assert_same_tables(ours, theirs):
    """Lines that tie may come in any order."""
    if isinstance(theirs, dict):
        assert ours.keys() == list(theirs)
        for name, value in theirs.items():
            assert_same_tables(ours[name], value)
    elif theirs is None:
        assert ours is None
    else:
        assert list(ours.columns) == list(theirs.columns)
        assert sorted(ours.index) == sorted(theirs.index)
        if "v.test" in theirs and "Overall sd" not in theirs:
            # The v-test of a count is computed from its p-value, and loses the same digits.
            limit = -ndtri(SUBNORMAL / 2)
            ours, theirs = (
                table.assign(**{"v.test": table["v.test"].clip(-limit, limit)})
                for table in (ours, theirs)
            )
        for head in theirs:
            close = {"rtol": 1e-8, "atol": SUBNORMAL if head.endswith("value") else 1e-12}
            np.testing.assert_allclose(ours.loc[theirs.index, head], theirs[head], **close)
        key = next(head for head in ("v.test", "p.value", "P-value") if head in theirs)
        np.testing.assert_allclose(ours[key], theirs[key], rtol=1e-8, atol=1e-12)


def assert_same_clusters(R, ours, call, order=None, **data):
    R(f"library(FactoMineR); h <<- {call}", **data)
    assert texts(ours.data_clust.index) == list(R("rownames(h$data.clust)"))
    assert texts(ours.data_clust.columns) == list(R("colnames(h$data.clust)"))
    assert ours.data_clust["clust"].tolist() == list(R("as.integer(h$data.clust$clust)"))
    for name in ("nb.clust", "within", "inert.gain", "quot"):
        assert_close(np.ravel(ours.call.t[name]), np.ravel(R(f"h$call$t${name}")))
    for name in ("min", "max", "bw.before.consol", "bw.after.consol"):
        if name in ours.call:
            assert_close(np.ravel(ours.call[name]), np.ravel(R(f"h$call${name}")))
    assert_same_tables(ours.desc_var, R(f"{LISTED}; listed(h$desc.var)"))
    # R gives the sorted points the weights of the unsorted ones.
    mended = (
        "d <- h$desc.axes$call; catdes(d$X, d$num.var, row.w = d$row.w[match(rownames(d$X), n)])"
    )
    names = np.array(texts(order or ours.data_clust.index), dtype=object)
    assert_same_tables(ours.desc_axes, R(f"{LISTED}; listed({{{mended}}})", n=names))
    for name in ("para", "dist"):
        for k in r.names(ours.desc_ind[name]):
            theirs = R(f"unname(unlist(h$desc.ind${name}[['{k}']]))")
            np.testing.assert_allclose(ours.desc_ind[name][k], theirs, rtol=1e-9, atol=1e-13)
    assert lines(ours) == list(R("capture.output(print(h))"))


@pytest.mark.parametrize("options", [{}, {"nb_clust": 5, "consol": False}, {"order": False}])
def test_clusters_of_tea(R, options):
    tea = data_set(R, "tea").iloc[:, :22]
    res = r.MCA(tea, quanti_sup=19, quali_sup=range(20, 23), ind_sup=[3, 7])
    given = "".join(f", {k.replace('_', '.')} = {str(v).upper()}" for k, v in options.items())
    fit = "MCA(X, quanti.sup = 19, quali.sup = 20:22, ind.sup = c(3, 7), graph = FALSE)"
    assert_same_clusters(R, r.HCPC(res, **options), f"HCPC({fit}, graph = FALSE{given})", X=tea)


def test_clusters_of_weighted_components_and_of_a_frame(R):
    X, w = data_set(R, "decathlon"), np.resize([1.0, 2, 3], 41)
    res = r.PCA(X, quanti_sup=[11, 12], quali_sup=13, row_w=w)
    fit = "PCA(X, quanti.sup = 11:12, quali.sup = 13, row.w = w, graph = FALSE)"
    assert_same_clusters(R, r.HCPC(res, -1), f"HCPC({fit}, -1, graph = FALSE)", X=X, w=w)
    X = X.iloc[:, :10]
    ours = r.HCPC(X, -1, min=2, max=6, nb_par=2)
    assert_same_clusters(R, ours, "HCPC(X, -1, min = 2, max = 6, nb.par = 2, graph = FALSE)", X=X)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_tree_on_the_clusters_of_k_means(R, seed):
    X = data_set(R, "iris", "datasets").iloc[:, :4]
    r.set_seed(seed)
    ours = r.HCPC(r.PCA(X), -1, kk=12)
    fit = "FactoMineR::HCPC(FactoMineR::PCA(X, graph = FALSE), -1, kk = 12, graph = FALSE)"
    R(f"set.seed({seed}); h <<- suppressWarnings({fit})", X=X)
    assert_close(ours.call.t.within, R("h$call$t$within"))
    assert ours.data_clust["clust"].tolist() == list(R("as.integer(h$data.clust$clust)"))
    assert_same_tables(ours.desc_var, R(f"{LISTED}; listed(h$desc.var)"))


@settings(max_examples=3)
@given(seed=seeds)
@example(seed=3_691_081_094)  # a p-value of 2e-320
@pytest.mark.parametrize("side", ["rows", "columns"])
def test_clusters_of_a_table(R, side, seed):
    X = random_table(seed, 16, 12)
    res = r.CA(X, row_sup=1, col_sup=2)
    ours, order = r.HCPC(res, -1, cluster_CA=side), list(res[side[:3]].coord.index)
    fit = "CA(X, row.sup = 1, col.sup = 2, graph = FALSE)"
    assert_same_clusters(
        R, ours, f"HCPC({fit}, -1, cluster.CA = s, graph = FALSE)", order, X=X, s=side
    )


@pytest.mark.parametrize("na_method", ["NA", "na.omit"])
@pytest.mark.parametrize("weighted", [False, True])
def test_catdes(R, na_method, weighted):
    X = data_set(R, "poison")
    X.iloc[2:9, 4] = np.nan
    w = np.resize([1.0, 4, 2], len(X)) if weighted else None
    call = "FactoMineR::catdes(X, 3, proba = 0.5, row.w = w, na.method = m)"
    theirs = R(f"{LISTED}; listed({call})", X=X, w=w, m=na_method)
    assert_same_tables(r.catdes(X, 3, 0.5, w, na_method), theirs)


def test_printouts(R):
    X = data_set(R, "wine")
    printed = R("capture.output(print(FactoMineR::catdes(X, 2, 0.002)))", X=X)
    assert lines(r.catdes(X, 2, 0.002)) == list(printed)
    X = data_set(R, "children").iloc[:14, :5]
    assert lines(r.descfreq(X)) == list(R("capture.output(print(FactoMineR::descfreq(X)))", X=X))
    printed = R("capture.output(FactoMineR::HCPC(X, 2, graph = FALSE)$desc.ind)", X=X)
    assert lines(r.HCPC(X, 2).desc_ind) == list(printed)


def test_descfreq_of_groups(R):
    X, groups = random_table(1, 9, 6), pd.Categorical(list("bacabcabc"))
    theirs = R(f"{LISTED}; listed(FactoMineR::descfreq(X, g, 0.3))", X=X, g=pd.Series(groups))
    assert_same_tables(r.descfreq(X, groups, 0.3), theirs)


def test_descfreq_where_twice_the_tail_exceeds_one(R):
    X = pd.DataFrame([[26, 14, 16, 14, 16], [63, 57, 79, 76, 70]], list("ab"), list("ABCDE"))
    theirs = R(f"{LISTED}; listed(FactoMineR::descfreq(X, proba = 1))", X=X)
    assert_same_tables(r.descfreq(X, proba=1), theirs)


@pytest.mark.parametrize("side", ["rows", "columns"])
@pytest.mark.parametrize("options", [{"row_sup": 1, "col_sup": 2}, {"quanti_sup": 1}])
def test_hcpc_takes_the_counts_by_position_where_labels_repeat(side, options):
    distinct = random_table(3, 9, 8)
    repeated = distinct.set_axis(list("aabcdefga")).set_axis(list("AABCDEFA"), axis=1)
    expected, found = (
        r.HCPC(r.CA(X, **options), 2, cluster_CA=side).data_clust for X in (distinct, repeated)
    )
    assert found.to_numpy().tolist() == expected.to_numpy().tolist()


def test_descfreq_keeps_a_table_for_each_row_of_a_repeated_label():
    described = r.descfreq(pd.DataFrame(28 * np.eye(3) + 2, list("aab"), list("ABC")))
    assert described.keys() == ["a", "a.1", "b"]
    assert [described[k].index[0] for k in (1, 2, 3)] == ["A", "B", "C"]


def test_predict(R):
    tea, table = data_set(R, "tea").iloc[:, 10:16], random_table(2, 10, 5)
    for function, X, n in [("MCA", tea, 250), ("CA", table, 7)]:
        old, new = X.iloc[:n], X.iloc[n:, ::-1]
        theirs = R(f"predict(FactoMineR::{function}(X, graph = FALSE), Y)", X=old, Y=new)
        ours = r.predict(getattr(r, function)(old), new)
        assert ours.coord.index.equals(new.index)
        assert_close(ours.coord, theirs["coord"])
        assert_close(ours.cos2, theirs["cos2"])


def test_predict_finds_the_levels_that_mca_renamed():
    X = pd.DataFrame({"a": list("ynnyyn"), "b": [*"ynyn", None, "y"], "c": [1, 2, 3, 1, 2, 1]})
    res = r.MCA(X)
    assert_close(r.predict(res, X.iloc[3:]).coord, res.ind.coord.iloc[3:])


ANSWERS = random_answers(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.HCPC(r.MCA(ANSWERS), kk=1), "kk must be"),
        (lambda: r.HCPC(r.MCA(ANSWERS), method="single"), "method is supported only"),
        (lambda: r.HCPC(r.MCA(ANSWERS), 1), "from 2 to"),
        (lambda: r.HCPC(r.MCA(ANSWERS[["v0"]]), 9), "how many differ"),
        (lambda: r.HCPC(r.ca(fp.datasets.commutes())), "X"),
        (lambda: r.catdes(ANSWERS, [1, 2]), "one column"),
        (lambda: r.catdes(ANSWERS.assign(v0="a"), 1), "single level"),
        (lambda: r.catdes(ANSWERS.assign(v0=None), 1, na_method="na.omit"), "'v0' has no values"),
        (lambda: r.summary(r.MCA(ANSWERS), rows=True), "it takes 'nb_dec', 'nbelements', 'nbind'"),
        (lambda: r.summary(r.CA(fp.datasets.commutes()), rows=True), "it takes 'nb_dec'"),
        (lambda: r.catdes(ANSWERS, 1, proba=5), "proba"),
        (lambda: r.descfreq([[1, 2.5], [3, 4]]), "holds 2.5. descfreq needs whole counts"),
        (lambda: r.descfreq([[1, 2], [3, 4]], ["a"]), "1 values for 2 rows"),
        (lambda: r.predict(r.MCA(ANSWERS), ANSWERS.assign(v1="new")), "'v1' has the level 'new'"),
        (lambda: r.predict(r.MCA(ANSWERS), ANSWERS[["v0"]]), "lacks the column 'v1'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("proba", [0.05, 0.2])
def test_catdes_describes_no_group_unless_a_number_is_tied_to_the_factor(R, proba):
    tea = data_set(R, "tea")[["price", "age"]]
    theirs = R(f"{LISTED}; listed(FactoMineR::catdes(X, 1, p))", X=tea, p=proba)
    ours = r.catdes(tea, 1, proba)
    assert ours.keys() == (["quanti.var", "quanti"] if proba == 0.2 else [])
    assert_same_tables(ours, theirs or {})
