"""Each known fault predicts what live R gives, and excuses nothing else in its fields."""

import importlib

import numpy as np
import pandas as pd
import pytest

from furtado_py.crosscheck.calls import check_call
from furtado_py.crosscheck.runs import Failure
from furtado_py.crosscheck.table import BY_NAME
from tests.crosscheck.inputs import ANSWERS, COUNTS, X, Y, planted
from tests.support import ROOT

A = ANSWERS.astype("category")
MISSING = A.mask(X.iloc[:, [0, 1, 2, 0]].to_numpy() > 1.2)
GROUPED = COUNTS.assign(g=pd.Categorical(list("aabbac")))
QUIET = {"graph": False}
FAULTS = {
    "null-axes": ("ca", COUNTS.assign(z=2 * COUNTS["v"]), {}),
    "ca-subset-distance": ("ca", COUNTS, {"suprow": 1, "subsetcol": [2, 3, 4]}),
    "ca-unsorted-subset": ("ca", COUNTS, {"suprow": 2, "subsetrow": [5, 1, 3]}),
    "caconv-third-variable": ("caconv", A, "rpm", "Burt", {}),
    "caconv-burt-of-rows": ("caconv", pd.get_dummies(A).to_numpy(float), "ind", "Burt", {}),
    "mjca-row-distances": ("mjca", A, {"lambda_": "indicator"}),
    "mjca-incomplete-rows": ("mjca", MISSING, {"lambda_": "indicator"}),
    "mjca-incomplete-inertias": ("mjca", MISSING, {}),
    "mjca-burt-scaling": ("mjca", A, {"lambda_": "indicator", "supcol": 4}),
    "mjca-squared-scaling": ("mjca", A, {"lambda_": "JCA", "supcol": 4}),
    "mjca-not-last": ("mjca", A, {"lambda_": "Burt", "supcol": 2}),
    "mjca-not-last, rows": ("mjca", A, {"lambda_": "indicator", "supcol": 3}),
    "mjca-one-axis": ("mjca", A, {"lambda_": "JCA", "nd": 1}),
    "CA-weighted-quali-sup": ("CA", GROUPED, {"quali_sup": 6, "row_w": np.arange(2, 8), **QUIET}),
    "CA-missing-quali-sup": (
        "CA",
        COUNTS.assign(g=pd.Categorical([*"aabba", None])),
        {"quali_sup": 6, **QUIET},
    ),
    "CA-no-sample-size": ("CA", (COUNTS / 1000).assign(g=GROUPED["g"]), {"quali_sup": 6, **QUIET}),
    "MCA-no-sample-size": ("MCA", A, {"row_w": np.full(30, 1 / 32), **QUIET}),
    "MCA-unused-quali-sup": (
        "MCA",
        A.assign(region=pd.Categorical(["unsaid", *A["region"][1:]])),
        {"ind_sup": 1, "quali_sup": 4, **QUIET},
    ),
    "MCA-excl-as-names": ("MCA", A.assign(k=pd.Categorical([*"123"] * 10)), {"excl": 2, **QUIET}),
    "eigen-small-as-symmetric": ("eigen", np.array([[1, 2], [3, 4]]) * 1e-15, {}),
    "solve-mixed-units": ("solve", np.array([[1e16, 1], [1, 1e-12]]), {}),
    "ccp-roy-df": ("p_asym", [0.5, 0.2], 50, 5, 2, "Roy", {}),
    "ccp-lower-tail": ("p_asym", [0.9, 0.3], 200, 2, 3, {}),
    "cancor-one-centring": ("cancor", X + 1e13, Y, {}),
    "catdes-missing-numbers": ("catdes", X.mask(X > 1.2).assign(g=A["size"]), 4, {"proba": 1}),
    "CA-weighted-quali-sup, excl": ("CA", GROUPED, {"quali_sup": 6, "excl": 2, **QUIET}),
    "mjca-subset-with-supplementary": ("mjca", A, {"supcol": 4, "subsetcat": [1, 2, 4, 5, 7]}),
    # A tuple is the call that makes the first argument.
    "HCPC-axes-weights": ("HCPC", ("CA", COUNTS, QUIET), 2, {"proba": 0.5, **QUIET}),
    "dimdesc-weights": ("dimdesc", ("MCA", A, {"row_w": np.arange(30) % 5 + 1, **QUIET}), {}),
    "dimdesc-supplementary-points": ("dimdesc", ("CA", COUNTS, {"row_sup": 1, **QUIET}), {}),
    "factominer-one-axis": ("summary", ("CA", COUNTS.iloc[:, :2], QUIET), {}),
    "ca-few-axes": ("summary", ("ca", COUNTS.iloc[:, :2], {}), {}),
}


def as_call(name, first, *rest):
    first = as_call(*first) if isinstance(first, tuple) else first
    return importlib.import_module("_evidence.calls").Call(name, first, *rest[:-1], **rest[-1])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_predicts_rs_value_and_no_other(R, monkeypatch, fault):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    call = as_call(*FAULTS[fault])
    theirs, given = call.in_r(None), call.our_arguments()
    origin = call.inner.twin if call.twin.kind == "generic" else None

    def checked(value):
        return check_call(call.twin, *given, value, origin=origin, arbiter=False).check

    found = checked(theirs)
    assert not found.passed and found.explained and fault.split(",")[0] in found.fault_names, found
    for field in found.different if not isinstance(theirs, Failure) else ():
        if (wrong := planted(theirs, field, "999")) is not None:
            assert not checked(wrong).explained, field


def test_an_error_that_no_fault_predicts_is_not_explained():
    solve = BY_NAME["base", "solve"]
    assert not check_call(solve, [np.eye(2)], {}, Failure("no luck")).check.explained


@pytest.mark.parametrize("in_control", [True, False])
@pytest.mark.parametrize(
    ("rotation", "rotate"), [("varimax", {"normalize": False}), ("promax", {"m": 2})]
)
def test_a_proof_reads_factanals_controls_wherever_they_are_given(R, in_control, rotation, rotate):
    loadings = np.repeat([[0.8, 0.1], [0.1, 0.8]], 3, axis=0)
    loadings[:, 0] *= np.linspace(1, 0.99, 6)
    covariances = loadings @ loadings.T + np.diag(1 - (loadings**2).sum(axis=1))
    options = {"covmat": covariances, "factors": 2, "rotation": rotation}
    options |= {"control": {"rotate": rotate}} if in_control else {"rotate": rotate}
    theirs = R("do.call(factanal, options)", options=options)
    found = check_call(BY_NAME["stats", "factanal"], [], options, theirs).check
    assert found.explained and found.fault_names == ("varimax-stops-short",), found


def test_a_proof_reads_arguments_that_are_abbreviated(R):
    theirs = R("ca::ca(x, supr = 1, subsetc = 2:4)", x=COUNTS)
    options = {"supr": 1, "subsetc": [2, 3, 4]}
    found = check_call(BY_NAME["ca", "ca"], [COUNTS], options, theirs).check
    assert found.explained and found.fault_names == ("ca-subset-distance",), found
