"""Where HCPC and catdes differ from R. Each docstring is a row of the page of differences."""

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.errors import DiffersFromR
from tests.support import assert_close


def test_clusters_by_the_axes_of_weighted_points(R):
    """`HCPC` | unequal weights, as after `CA` | `desc.axes` with each point under another's weight | under its own"""
    table = fp.datasets.commutes()
    with pytest.warns(DiffersFromR, match="desc.axes"):
        ours = r.HCPC(r.CA(table), 2, proba=1).desc_axes.quanti[1]
    call = "FactoMineR::HCPC(FactoMineR::CA(X, graph = FALSE), 2, proba = 1, graph = FALSE)"
    theirs = R(f"as.data.frame({call}$desc.axes$quanti[[1]])", X=table)
    # Under their own weights, principal coordinates have the mean 0.
    assert ours["Overall mean"].abs().max() < 1e-14
    assert theirs["Overall mean"].abs().max() > 0.01


def test_v_tests_of_a_variable_with_missing_values(R):
    """`catdes` | a missing number | v-tests that count its row | those of the rows with a value"""
    X = pd.DataFrame({"g": list("aaaaabbbbb"), "x": [1, 2, np.nan, np.nan, 3, 7, 8, 6, 9, 5]})
    call = "FactoMineR::catdes(X, 1, proba = 1)$quanti$a[, 'v.test']"
    with pytest.warns(DiffersFromR, match="missing values"):
        ours = r.catdes(X, 1, proba=1).quanti["a"]["v.test"]
    assert_close(ours, np.ravel(R(call, X=X.dropna())))
    assert abs(np.ravel(R(call, X=X))[0]) > 1.2 * abs(ours.iloc[0])
