import numpy as np
import pandas as pd
import pytest

from furtado_py import datasets
from tests.support import assert_printed


@pytest.mark.parametrize("name", datasets.EXAMPLES)
def test_each_example_names_its_own_columns_and_is_fresh(name):
    example = datasets.EXAMPLES[name]
    assert example.load is getattr(datasets, name)
    frame = example.load()
    assert {*example.x, *example.y, *example.factors} <= set(frame)
    assert example.is_table != bool(example.x)
    kept = frame.copy()
    frame.iloc[0, -1] = -1
    pd.testing.assert_frame_equal(example.load(), kept)


def test_soils_have_the_printed_covariances():
    assert_printed(datasets.soils().cov().loc["t"], "1.0085897 0.8227564 1.8454487 2.8393590")


def test_iq_has_the_printed_deviations():
    assert_printed(datasets.iq().std(), "17.39239 19.39735 14.73415 13.95332 16.15314 11.0173")


def test_brothers_are_a_correlation_matrix():
    matrix = datasets.brothers()
    pd.testing.assert_frame_equal(matrix, matrix.T)
    assert np.diag(matrix).tolist() == [1, 1, 1, 1]


def test_penguins_keep_their_factors_and_gaps():
    penguins = datasets.penguins()
    assert list(penguins["sex"].cat.categories) == ["female", "male"]
    assert penguins.isna().sum().tolist() == [0, 0, 2, 2, 2, 2, 11, 0]


def test_linnerud_equals_that_of_scikit_learn():
    theirs = pytest.importorskip("sklearn.datasets").load_linnerud(as_frame=True).frame
    pd.testing.assert_frame_equal(datasets.linnerud().astype(float), theirs)
