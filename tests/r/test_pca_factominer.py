"""FactoMineR's PCA against live R."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import furtado_py as fp
from furtado_py import r
from tests.r.factominer_support import (
    assert_same,
    data_set,
    distinct_axes,
    in_r,
    lines,
    without_call,
)
from tests.support import assert_close

ROLES = {"quanti_sup": np.array([11, 12]), "quali_sup": 13}
DECATHLON = [
    ROLES,
    ROLES | {"ind_sup": np.array([2, 5]), "ncp": 3},
    ROLES | {"scale_unit": False, "ind_sup": 41},
    ROLES | {"row_w": np.arange(1.0, 42), "col_w": np.arange(10.0, 0, -1)},
    ROLES | {"row_w": np.arange(1.0, 42), "col_w": np.arange(10.0, 0, -1), "scale_unit": False},
]


def assert_same_result(ours, theirs):
    call = theirs.pop("call")
    assert [*theirs, "call"] == list(ours._items())
    for name, value in theirs.items():
        assert_same(ours[name], value, path=f"${name}")
    for name in ("row.w", "col.w", "centre", "ecart.type", "row.w.init"):
        assert_close(ours.call[name], call[name])
    if "quali.sup" in call:
        for name in ("modalite", "nombre", "barycentre", "numero"):
            assert_close(ours.call.quali_sup[name], call["quali.sup"][name])


@pytest.mark.parametrize("arguments", DECATHLON)
def test_decathlon(R, arguments):
    X = data_set(R, "decathlon")
    ours = r.PCA(X, **arguments)
    assert_same_result(ours, in_r(R, "PCA", X, **arguments))
    assert lines(ours) == list(in_r(R, "PCA", X, "capture.output(res)", **arguments))
    summary = in_r(R, "PCA", X, "capture.output(summary(res))", **arguments)
    assert without_call(lines(r.summary(ours))) == without_call(summary)
    predicted = in_r(R, "PCA", X, "predict(res, X[1:4, 13:1])", **arguments)
    assert_same(r.predict(ours, X.iloc[:4, ::-1]), predicted, path="$new")
    described = in_r(R, "PCA", X, "FactoMineR::dimdesc(res, proba = 0.5)[1:3]", **arguments)
    assert_same(r.dimdesc(ours, proba=0.5), described, rtol=1e-9, path="$dimdesc")


@given(st.integers(0, 10**6), st.integers(4, 30), st.integers(2, 8), st.booleans())
def test_generated_data_signs_included(R, seed, n, p, scale_unit):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(n, p)) @ rng.normal(size=(p, p))).add_prefix("v")
    ours = r.PCA(X, scale_unit)
    # Two standardized variables give an axis whose entries sum to zero, so rounding signs it.
    if distinct_axes(ours) and (p > 2 or not scale_unit):
        assert_same_result(ours, in_r(R, "PCA", X, scale_unit=scale_unit))


def test_a_missing_number_is_its_columns_mean(R):
    X = data_set(R, "USArrests", "datasets").astype(float)
    X.iloc[0, 0] = np.nan
    with pytest.warns(fp.FurtadoWarning, match="'Murder' are replaced"):
        ours = r.PCA(X, ind_sup=2)
    assert_same_result(ours, in_r(R, "PCA", X, ind_sup=2))
    assert np.isnan(X.iloc[0, 0])


def test_bad_input_is_named():
    birds = fp.datasets.penguins().dropna()[["species", "bill_length_mm", "body_mass_g"]]
    with pytest.raises(fp.InputError, match=r"'species' is not numeric.*quali_sup"):
        r.PCA(birds)
    with pytest.raises(fp.InputError, match="'k' is constant"):
        r.PCA(birds.assign(k=0.1), quali_sup=1)
    with pytest.raises(fp.InputError, match=r"^X, column 'k', row 1 holds inf"):
        r.PCA(birds.reset_index(drop=True).assign(k=np.inf), quali_sup=1)
    with pytest.raises(fp.InputError, match=r"^X: 'k' has no values"):
        r.PCA(birds.assign(k=np.nan), quali_sup=1)
    with pytest.raises(fp.InputError, match="col_w needs 2 positive"):
        r.PCA(birds, quali_sup=1, col_w=[1, 0])
    with pytest.raises(fp.InputError, match="lacks the variable 'body_mass_g'"):
        r.predict(r.PCA(birds, quali_sup=1), birds.iloc[:, :2])
