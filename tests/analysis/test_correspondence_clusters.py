"""Clusters of individuals, rows and columns."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import furtado_py as fp
from furtado_py._core.clustering import ward
from tests.correspondence_support import random_answers, random_table
from tests.support import assert_close

mca = fp.multiple_correspondence
ANSWERS = random_answers(1, variables=6)


@pytest.mark.parametrize("n_axes", [None, 20])
def test_tea_has_the_clusters_of_hcpc(R, n_axes):
    tea = R("data(tea, package = 'FactoMineR'); tea")
    fit = mca(tea, n_axes=n_axes, measurements="age", supplementary_variables=tea.columns[19:])
    clusters = fit.cluster()
    res = f"FactoMineR::MCA(x, {n_axes or 5}, quanti.sup = 19, quali.sup = 20:36, graph = FALSE)"
    R(f"h <<- FactoMineR::HCPC({res}, -1, proba = 1, graph = FALSE); 0", x=tea)
    assert clusters.labels.tolist() == list(R("as.integer(h$data.clust$clust)"))
    assert_close(clusters.gains.iloc[:9], R("h$call$t$inert.gain[1:9]"))
    theirs, ours = R("h$desc.var$category[[1]]"), clusters.marks.loc[1]
    ours = ours[["of_category", "percent", "overall", "pvalue", "v_test"]]
    np.testing.assert_allclose(ours["v_test"], theirs["v.test"], rtol=1e-8, atol=1e-12)
    np.testing.assert_allclose(ours.iloc[0], theirs.iloc[0], rtol=1e-8)
    ages = R("unlist(lapply(h$desc.var$quanti, function(table) table[1, 'v.test']))")
    assert_close(clusters.measurements["v_test"], ages)
    assert "Medidas por agrupamento" in str(clusters.summary("pt"))


def test_weights_are_repeated_rows_in_the_tree():
    weights = np.resize([1, 3, 2], len(ANSWERS))
    weighted = mca(ANSWERS, weights=weights).cluster(4, consolidate=False)
    repeated = mca(ANSWERS.loc[ANSWERS.index.repeat(weights)]).cluster(4, consolidate=False)
    assert weighted.labels.equals(repeated.labels.groupby(level=0).first())
    assert_close(weighted.marks.sort_index(), repeated.marks.sort_index())
    assert_close(weighted.explained, repeated.explained)
    assert mca(ANSWERS, weights=weights).cluster(4).explained > weighted.explained


def test_planted_groups_are_found_among_too_many_points_for_a_tree(monkeypatch):
    monkeypatch.setattr(ward, "MAX_LEAVES", 300)
    monkeypatch.setattr(ward, "GATHERED", 200)
    rng = np.random.default_rng(0)
    planted = rng.integers(4, size=30_000)
    noise = rng.random((30_000, 12)) < 0.2
    codes = np.where(noise, rng.integers(4, size=noise.shape), planted[:, None])
    clusters = mca(codes, n_axes=3).cluster()
    assert len(clusters.gains) < 200 and len(clusters.sizes) == 4
    assert pd.crosstab(planted, clusters.labels).max().sum() > 0.999 * len(planted)
    assert np.isfinite(clusters.marks["v_test"]).all() and clusters.marks["v_test"].max() > 100


@pytest.mark.parametrize("side", ["rows", "columns"])
def test_the_inertia_between_clusters_is_that_of_the_merged_table(side):
    table = random_table(3, 12, 6)
    clusters = fp.correspondence(table).cluster(3, side=side)
    merged = (table if side == "rows" else table.T).groupby(clusters.labels).sum()
    assert_close(clusters.explained, fp.total_inertia(merged) / fp.total_inertia(table))
    assert clusters.centres[1].is_monotonic_increasing
    percent = clusters.marks["percent"].unstack()[merged.columns]
    assert_close(percent, 100 * fp.row_profiles(merged))
    again = fp.correspondence(sparse.csr_array(table.to_numpy())).cluster(3, side=side)
    assert again.labels.tolist() == clusters.labels.tolist()


def test_a_table_of_shares_has_clusters_and_no_tests():
    clusters = fp.correspondence(random_table(3, 12, 6) / 77.7).cluster(3)
    assert clusters.marks["pvalue"].isna().all() and "are not whole counts" in str(clusters)


def test_two_points_are_two_clusters():
    assert fp.correspondence(fp.datasets.streaming()).cluster().labels.tolist() == [1, 2]
    assert mca([["a", "x"], ["b", "y"]] * 20).cluster().sizes.tolist() == [20, 20]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mca(ANSWERS).cluster(1), "n_clusters must be a whole number from 2"),
        (lambda: mca([["a", "x"], ["b", "y"]] * 20).cluster(3), "only 2 different points"),
        (lambda: mca(ANSWERS, n_axes=2).cluster(n_axes=3), "from 1 to 2"),
        (lambda: mca(ANSWERS, keep_data=False).cluster(), "no individuals"),
        (lambda: fp.correspondence([[1, 2], [2, 4]]).cluster(), "no axis"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()


@pytest.mark.parametrize("unit", [1e-6, 1 / 7])
def test_clusters_of_a_table_without_counts_are_marked_but_not_tested(unit):
    table = fp.datasets.commutes()
    counted, scaled = (fp.correspondence(own).cluster(2) for own in (table, table * unit))
    assert scaled.marks["pvalue"].isna().all()
    assert scaled.marks.index.equals(counted.marks.index)
    assert all("is marked by" in sentence for sentence in scaled.sentences())
