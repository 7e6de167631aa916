import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import furtado_py as fp
from tests.correspondence_support import assert_like_factominer, random_table, seeds
from tests.support import assert_close, frozen


def assert_like_ca(fit, theirs):
    assert_close(fit.inertias, np.asarray(theirs["eig"])[:, 0])
    assert_close(fit.percent, np.asarray(theirs["eig"])[:, 1])
    for points, name in [(fit.rows, "row"), (fit.columns, "col")]:
        assert_like_factominer(points, theirs[name])
        assert_close(points.inertias, theirs[name]["inertia"])
        if len(points.supplementary):
            assert_like_factominer(points.supplementary, theirs[f"{name}.sup"])


def test_equals_frozen_factominer():
    reference = frozen("labelled")
    assert_like_ca(fp.correspondence(reference["counts"], None, [7], [5]), reference["CA"])


@settings(max_examples=20)
@given(seed=seeds)
def test_equals_live_factominer_signs_included(R, seed):
    table = random_table(seed)
    theirs = R("FactoMineR::CA(x, ncp = 20, graph = FALSE)[c('eig', 'row', 'col')]", x=table)
    assert_like_ca(fp.correspondence(table), theirs)


def test_children_with_an_empty_corner(R):
    table = R("data(children, package = 'FactoMineR'); children")
    assert table.isna().any(axis=None)
    theirs = R(
        "f <- FactoMineR::CA(x, row.sup = 15:18, col.sup = 6:8, graph = FALSE);"
        "f[names(f) != 'call']",
        x=table,
    )
    fit = fp.correspondence(table, None, table.index[14:], table.columns[5:])
    assert_like_ca(fit, theirs)
    pd.testing.assert_frame_equal(fit.data, table.astype(float))


def test_masses_distances_and_test_equal_r(R):
    table = R("data(author, package = 'ca'); author")
    fit, theirs = fp.correspondence(table), R("ca::ca(x)", x=table)
    test = R("unclass(chisq.test(x))", x=table)
    for points, side in [(fit.rows, "row"), (fit.columns, "col")]:
        assert_close(points.masses, theirs[f"{side}mass"])
        assert_close(points.distances, theirs[f"{side}dist"])
    assert_close(fit.chi2_test().statistic, test["statistic"])
    assert fit.chi2_test().df == test["parameter"].iloc[0]
    assert_close(fit.expected, test["expected"])
    assert_close(fit.residuals, test["residuals"])


@given(seeds)
def test_identities(seed):
    table = random_table(seed)
    fit = fp.correspondence(table)
    k = min(table.shape) - 1
    assert fit.inertias.index.tolist() == list(range(1, k + 1))
    assert_close(fit.inertias.sum(), fit.total_inertia)
    assert_close(fit.reconstruct(k), table)
    assert_close(fit.reconstruct(0), fit.expected)
    misfit = ((fit.reconstruct(1) - table) ** 2 / fit.expected).to_numpy().sum() / fit.n
    assert_close(misfit, fit.inertias.loc[2:].sum())
    for points, other in [(fit.rows, fit.columns), (fit.columns, fit.rows)]:
        assert_close(points.profiles @ other.standard, points.principal)
        assert_close((points.standard.T * points.masses) @ points.standard, np.eye(k))
        assert_close(points.cos2.sum(axis=1), np.ones(len(points)))
    assert_close(fit.transform(table), fit.rows.principal)
    assert_close(fit.transform(table, side="columns"), fit.columns.principal)


@given(seeds)
def test_fewer_axes_and_other_orders_change_nothing(seed):
    table = random_table(seed)
    full = fp.correspondence(table)
    shuffled = table.sample(frac=1, random_state=1).iloc[:, ::-1]
    short = fp.correspondence(shuffled, n_axes=1)
    assert_close(short.percent, full.percent.loc[:1])
    assert_close(short.rows.cos2.loc[table.index], full.rows.cos2[[1]])
    assert_close(short.columns.principal.loc[table.columns], full.columns.principal[[1]])


@given(seeds)
def test_equal_column_masses_keep_their_signs_in_any_order_and_unit(seed):
    rng = np.random.default_rng(seed)
    width = rng.integers(2, 6)
    table = rng.multinomial(900, rng.dirichlet(np.full(7, 9.0), width)).T
    standard = fp.correspondence(table).columns.standard.to_numpy()
    assert np.abs(standard.sum(axis=0)).max() < 1e-12
    largest = np.abs(standard).round(9).argmax(axis=0)
    assert (standard[largest, np.arange(width - 1)] > 0).all()
    for variant in [rng.permutation(table), table * 0.1, np.asfortranarray(table / 7)]:
        assert_close(fp.correspondence(variant).columns.standard, standard)


@pytest.mark.parametrize("unit", [1e-250, 0.1, 1e250])
def test_the_unit_does_not_matter(unit):
    table = random_table(1)
    scaled, plain = fp.correspondence(table * unit), fp.correspondence(table)
    assert_close(scaled.rows.principal, plain.rows.principal)


@pytest.mark.parametrize(
    "table", [np.outer([0.1, 0.7, 3], [1.1, 0.3, 2, 5]), [[1, 2, 3]], [[1], [2]], [[4]]]
)
def test_a_table_without_axes(table):
    fit = fp.correspondence(table)
    assert fit.inertias.empty and fit.percent.empty and fit.total_inertia == 0
    assert fit.rows.principal.shape == fit.rows.cos2.shape == (len(table), 0)
    assert fit.chi2_test().pvalue == 1
    assert_close(fit.reconstruct(0), table)
    assert "there is no axis" in str(fit.summary())


def test_proportional_rows_lose_an_axis():
    assert len(fp.correspondence([[1, 2, 3], [0.3, 0.6, 0.9], [5, 1, 1]]).inertias) == 1


def test_a_point_at_the_centroid_has_no_cos2():
    fit = fp.correspondence([[1, 3], [3, 1], [2, 2]])
    assert fit.rows.cos2[1].isna().tolist() == [False, False, True]


@pytest.mark.parametrize("wrap", [lambda x: x, pd.DataFrame])
def test_the_result_is_frozen_pickles_and_outlives_its_input(wrap):
    values = random_table(2).to_numpy(dtype=float, copy=True)
    before = values.copy()
    fit = fp.correspondence(values if wrap is not pd.DataFrame else wrap(values, copy=False))
    assert np.array_equal(values, before)
    values[:] = 1
    copy = pickle.loads(pickle.dumps(fit))
    assert_close(copy.table, before)
    fit.columns.standard.iloc[:] = 0
    assert_close(fit.transform(before), copy.rows.principal)
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.rows = None


def test_the_summary_holds_the_fit_in_both_languages():
    table = random_table(3, 6, 6)
    fit = fp.correspondence(table, supplementary_rows="r0", supplementary_columns=["c1"])
    english, portuguese = fit.summary(), fit.summary("pt", n_axes=4)
    assert list(english.tables) == list(portuguese.tables)
    assert_close(english["rows"]["ctr 2"], fit.rows.contributions[2])
    assert_close(
        portuguese["supplementary_columns"]["Eixo 4"], fit.columns.supplementary.principal[4]
    )
    assert "Axis 4" not in english["rows"]
    assert "Inércias principais" in str(portuguese)


@pytest.mark.parametrize(
    ("table", "note"),
    [
        ([[1, 2], [3, 1]], "prefer the Monte Carlo test"),
        ([[10.5, 20], [30, 10]], "not whole counts"),
        ([[10, 0], [0, 10]], "splits into blocks"),
    ],
)
def test_the_summary_says_what_is_special(table, note):
    assert note in " ".join(str(fp.correspondence(table).summary()).split())
