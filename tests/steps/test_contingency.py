import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import sparse
from scipy.spatial.distance import cdist

import furtado_py as fp
from tests.correspondence_support import random_answers, random_table, seeds
from tests.support import assert_close, assert_printed


def test_the_streaming_example_as_printed():
    table = fp.datasets.streaming()
    assert_printed(fp.correspondence_matrix(table), "0.25 0.10 0.15\n0.20 0.20 0.10")
    assert_printed(fp.row_masses(table), "0.50 0.50")
    assert_printed(fp.column_masses(table), "0.45 0.30 0.25")
    assert_printed(fp.row_profiles(table), "0.50 0.20 0.30\n0.40 0.40 0.20")
    assert_printed(fp.column_profiles(table), "0.56 0.33 0.60\n0.44 0.67 0.40")
    assert_printed(fp.expected_table(table, relative=True), "0.225 0.150 0.125\n" * 2)
    terms = fp.standardized_residuals(table) ** 2
    assert_printed(terms, "0.00278 0.01667 0.005\n" * 2)
    test = fp.chi2_test(table)
    assert_printed([fp.total_inertia(table), test.statistic, test.df], "0.04889 9.78 2")
    assert_printed(test.pvalue, "0.0075")


@given(seeds)
def test_identities(seed):
    table = random_table(seed)
    r, c, inertia = fp.row_masses(table), fp.column_masses(table), fp.total_inertia(table)
    assert_close(r @ ((fp.row_profiles(table) - c) ** 2 / c).sum(axis=1), inertia)
    assert_close(c @ ((fp.column_profiles(table).T - r) ** 2 / r).sum(axis=1), inertia)
    assert_close((fp.standardized_residuals(table) ** 2).to_numpy().sum(), inertia)
    assert_close(fp.total_inertia(sparse.csr_array(table)), inertia)
    expected = fp.expected_table(table)
    assert_close(
        ((table - expected) ** 2 / expected).to_numpy().sum(), fp.chi2_test(table).statistic
    )

    fit, factors = fp.correspondence(table), fp.factor_matrices(table)
    assert_close(sum(factors), fp.correspondence_matrix(table) - np.outer(r, c))
    for k, factor in enumerate(factors, 1):
        product = np.outer(r * fit.rows.principal[k], c * fit.columns.principal[k])
        assert_close(factor, product / np.sqrt(fit.inertias[k]))
    assert len(fp.factor_matrices(table, 1)) == 1
    for side, points in [("rows", fit.rows.principal), ("columns", fit.columns.principal)]:
        assert_close(fp.chi2_distances(table, side), cdist(points, points))
        assert_close(fp.chi2_distances(table, side, squared=True), cdist(points, points) ** 2)


def test_indicator_and_burt_matrices_equal_those_of_r(R):
    answers = random_answers(0)
    indicator = R("FactoMineR::tab.disjonctif(x)", x=answers)
    assert np.array_equal(fp.indicator_matrix(answers), indicator)
    assert np.array_equal(fp.burt_matrix(answers), R("ca::mjca(x)$Burt", x=answers))


def test_the_burt_matrix_holds_each_cross_tabulation():
    answers = random_answers(1)
    z, burt = fp.indicator_matrix(answers), fp.burt_matrix(answers)
    pd.testing.assert_frame_equal(burt, z.T @ z)
    assert np.array_equal(burt.loc["v0", "v2"], pd.crosstab(answers["v0"], answers["v2"]))


def test_labels_come_out_where_they_went_in():
    table = random_table(0)
    assert fp.chi2_distances(table, "columns").index.equals(table.columns)
    assert fp.factor_matrices(table)[0].index.equals(table.index)
    assert type(fp.row_profiles(table.to_numpy())) is np.ndarray


def test_steps_drop_nothing():
    table = pd.DataFrame({"a": [1, 0, 2], "b": [3, 0, 1]}, ["x", "y", "z"])
    assert fp.row_masses(table)["y"] == 0
    with pytest.raises(fp.InputError, match="row 'y' is empty"):
        fp.row_profiles(table)
    with pytest.warns(fp.FurtadoWarning, match="column 'Total' holds the totals"):
        assert fp.column_masses(table.assign(Total=[4, 0, 3]))["Total"] == 0.5
    with pytest.raises(fp.InputError, match="past the limit"):
        fp.chi2_distances(np.ones((20_000, 2)))
