import numpy as np
import pytest

from furtado_py._core.r_signs.eigen import LARGEST_ORDERED, symmetric_eigen
from tests.support import assert_close, frozen


def covariance(size, seed=0):
    return np.atleast_2d(np.cov(np.random.default_rng(seed).normal(size=(size, size + 20))))


def assert_decomposes(matrix):
    values, vectors = symmetric_eigen(matrix)
    assert_close(values, np.linalg.eigvalsh(matrix)[::-1], 1e-13)
    assert_close(vectors.T @ vectors, np.eye(len(matrix)), 1e-11)
    assert_close(vectors * values @ vectors.T, matrix, 1e-12)


# The sizes lie on both sides of the first and the second panel.
@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 9, 20, 32, 33, 34, 60, 61, 130, LARGEST_ORDERED])
def test_signs_equal_those_of_r(R, size):
    for seed in range(10 if size < 100 else 1):
        matrix = covariance(size, seed)
        assert_close(symmetric_eigen(matrix)[1], R("eigen(x)$vectors", x=matrix), 1e-9)


@pytest.mark.parametrize(("case", "size"), [(0, 3), (1, 8), (2, 33), (3, 70)])
def test_signs_equal_the_frozen_ones(case, size):
    i, j = np.arange(1, size + 4)[:, None], np.arange(1, size + 1)
    factor = (i * i * j + 7 * j * j + i) % 101
    vectors = symmetric_eigen((factor.T @ factor).astype(float))[1]
    assert_close(vectors[0], frozen("base")["eigen"]["first_rows"][case], 1e-8)


@pytest.mark.parametrize("scale", [1e-300, 1e-140, 1e70, 1e300])
def test_any_scale(scale):
    assert_decomposes(covariance(40) * scale)


def test_special_matrices():
    graded = 10.0 ** np.linspace(0, -160, 40)
    assert_decomposes(covariance(40) * np.outer(graded, graded))
    assert_decomposes(covariance(40) * np.outer(graded, graded)[::-1, ::-1])
    assert_decomposes(np.kron(np.eye(8), covariance(5)))
    for matrix in np.zeros((4, 4)), np.eye(40), np.ones((40, 40)), covariance(LARGEST_ORDERED + 1):
        assert_decomposes(matrix)


@pytest.mark.parametrize("size", [2, 5, 40])
def test_only_the_lower_triangle_is_read_and_nothing_written(size):
    matrix = covariance(size)
    lower = np.asfortranarray(np.tril(matrix))
    np.testing.assert_array_equal(symmetric_eigen(lower)[1], symmetric_eigen(matrix)[1])
    np.testing.assert_array_equal(lower, np.tril(matrix))
