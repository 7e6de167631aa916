"""The Gram and Lanczos routes against the full SVD, and that against 60 digits."""

import numpy as np
import pytest
from hypothesis import given
from scipy import linalg, sparse

import furtado_py as fp
from furtado_py._core.correspondence.decomposition import decompose
from furtado_py._core.correspondence.singular import full_svd
from tests.correspondence_support import assert_each_axis_close, exact_axes, random_table, seeds
from tests.support import assert_close


def table_with(singular_values, rows=40, columns=30):
    rng = np.random.default_rng(0)
    masses = [rng.dirichlet(np.full(size, 20.0)) for size in (rows, columns)]
    left, right = (
        np.linalg.qr(np.column_stack([m**0.5, rng.normal(size=(len(m), len(singular_values)))]))[0]
        * np.sqrt(m)[:, None]
        for m in masses
    )
    return np.outer(*masses) + (left[:, 1:] * singular_values) @ right[:, 1:].T


def assert_like_full_svd(fit, table):
    full, k = decompose(np.asarray(table, float), lapack_signs=True).oriented(), len(fit.inertias)
    assert_each_axis_close(fit.inertias, full.singular_values[:k] ** 2)
    assert_close(fit.total_inertia, full.total_inertia)
    for points, cloud in [(fit.rows, full.rows), (fit.columns, full.columns)]:
        assert_each_axis_close(points.standard, cloud.standard[:, :k])
        assert_close(points.distances**2, cloud.squared_distances)


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, sparse.csr_array])
@pytest.mark.parametrize(
    "values",
    [[0.05, 0.02, 0.01], [0.05, 1e-3, 1e-4], [0.05, 6e-4, 5.99e-4], [1e-4, 5e-5, 3e-5], [0.05]],
)
def test_small_close_and_missing_axes(form, values):
    for table in (table_with(values), table_with(values).T):
        fit = fp.correspondence(form(table), 3)
        assert_each_axis_close(np.sqrt(fit.inertias), values)
        assert_like_full_svd(fit, table)


@given(seeds)
def test_sparse_tables(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(13, 70, 2)
    table = rng.poisson(0.4, (rows, columns)) * rng.integers(1, 9, (rows, columns))
    table[:, 0] += 1
    table[0] += 1
    assert_like_full_svd(fp.correspondence(sparse.csc_matrix(table), 3), table)


@given(seeds)
def test_repeated_inertias_of_a_sparse_table_are_all_found(seed):
    rng = np.random.default_rng(seed)
    copies, block = rng.integers(3, 7), rng.poisson(0.5, (30, 12)) + np.eye(30, 12)
    block[:, 0] += 1
    table = np.kron(np.eye(copies) + rng.choice([0, 0.1]), block)
    fit = fp.correspondence(sparse.csr_array(table), 8)
    assert_each_axis_close(fit.inertias, fp.correspondence(table).inertias.loc[:8])
    assert_close(fit.transform(table), fit.rows.principal)
    assert_close((fit.rows.standard.T * fit.rows.masses) @ fit.rows.standard, np.eye(8))


def test_an_independent_sparse_table_has_no_axis():
    fit = fp.correspondence(sparse.csr_array(np.outer(np.arange(1, 31), np.arange(1, 21))), 2)
    assert fit.inertias.empty and fit.total_inertia == 0


def test_sparse_supplementary_points_equal_dense_ones():
    table = random_table(5, 30, 20).to_numpy() // 12
    ours, dense = (fp.correspondence(t, 2, [3, 4], [0]) for t in (sparse.csr_array(table), table))
    for side in ("rows", "columns"):
        points, reference = getattr(ours, side), getattr(dense, side)
        assert_close(points.supplementary.principal, reference.supplementary.principal)
        assert_close(points.supplementary.cos2, reference.supplementary.cos2)
        assert_close(points.profiles.toarray(), reference.profiles)


def test_a_sparse_table_too_large_to_be_dense_is_analysed():
    rng = np.random.default_rng(0)
    rows = np.tile(np.arange(30_000), 10)
    columns = rng.permutation(rows)
    columns = np.where(rng.random(len(rows)) < 0.9, columns // 3 * 3 + rows % 3, columns)
    table = sparse.coo_array((np.ones(len(rows)), (rows, columns)))
    fit = fp.correspondence(table + sparse.eye_array(30_000), 2)
    assert_close(fit.rows.profiles @ fit.columns.standard.to_numpy(), fit.rows.principal)
    assert "30000 × 30000" in str(fit.summary())
    with pytest.raises(fp.InputError, match="past the limit"):
        fit.reconstruct(1)


@pytest.mark.parametrize(
    "table",
    [
        random_table(6, 7, 5),
        np.outer([700, 1100, 1300, 900], [1009, 503, 701])
        + np.array([[1, 0, 2], [0, 3, 0]] * 2).cumsum(axis=0) ** 2,
        random_table(7, 6, 4) * np.logspace(0, 6, 6)[:, None],
    ],
    ids=["plain", "nearly independent", "masses from 1e-6"],
)
def test_sixty_digits_agree(table):
    fit = fp.correspondence(table)
    values, standard = exact_axes(table, min(table.shape) - 1)
    assert_each_axis_close(fit.inertias, values**2, 1e-12)
    assert_each_axis_close(fit.columns.standard, standard, 1e-12)


@pytest.mark.parametrize("shape", [(600, 30), (30, 600)])
def test_the_route_for_long_matrices_has_the_signs_of_gesdd(shape):
    matrix = np.random.default_rng(1).normal(size=shape)
    left, values, right = linalg.svd(matrix, full_matrices=False)
    for ours, theirs in zip(full_svd(matrix, 30), (left, values, right.T), strict=True):
        assert_close(ours, theirs)
