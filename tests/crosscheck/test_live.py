import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.crosscheck import assert_matches, bridge, check
from tests.crosscheck.inputs import ANSWERS, COUNTS, X, Y
from tests.support import ROOT, assert_close

HOSTILE = ['a"); stop("', "`b`", "ação ρ", "d\\n'", "NA"]


def test_labels_and_levels_cross_as_data(R):
    levels = pd.Categorical([*HOSTILE[:4], None], HOSTILE[::-1])
    frame = pd.DataFrame({HOSTILE[0]: levels, HOSTILE[2]: [1.5, np.nan, 3, 4, 5]}, HOSTILE)
    back = R("x", x=frame)
    pd.testing.assert_frame_equal(back, frame, check_categorical=False)
    assert list(back.iloc[:, 0].cat.categories) == HOSTILE[::-1]
    assert R("nchar(x)", x=HOSTILE).tolist() == list(map(len, HOSTILE))
    with pytest.raises(fp.InputError, match="NUL"):
        R("x", x=["a\0b"])


def test_numbers_cross_to_the_bit(R):
    values = np.array([[0.1, 5e-324, -np.inf], [1e308, np.nan, 2.0**53]])
    assert np.array_equal(R("t(x)", x=values), values.T, equal_nan=True)
    assert R("x", x=np.array([2**40])).tolist() == [2**40]
    assert R("is.numeric(x) & is.na(x)", x=pd.array([1, None])).tolist() == [False, True]


def test_errors_and_missing_packages(R):
    with pytest.raises(bridge.RError, match="no luck"):
        R("stop('no luck')")
    with pytest.raises(fp.MissingDependency, match=r'install.packages\("absent.package"\)'):
        bridge.package_version("absent.package")


def run_python(source, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "RPY2_CFFI_MODE"} | variables
    command = [sys.executable, "-c", f"from furtado_py.crosscheck import bridge\n{source}"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, cwd=ROOT)


def test_starting_r_prints_nothing(R):
    done = run_python("bridge.evaluate('message(1); warning(2); library(ca)')")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_without_r_one_message_says_how_to_get_it(tmp_path):
    source = "try: bridge.evaluate('1')\nexcept ImportError as error: print(error)"
    done = run_python(source, R_HOME=str(tmp_path))
    assert done.stderr == "" and done.stdout.count("\n") == 1 and "pip install rpy2" in done.stdout


@pytest.mark.parametrize(
    ("analysis", "data", "options"),
    [
        ("cca", (X, Y), {}),
        ("cca", (X.to_numpy(), Y["u"]), {"xcenter": False}),
        ("ca", (COUNTS.to_numpy(),), {}),
        ("ca", (COUNTS.to_numpy(),), {"against": "CA"}),
        ("ca", (COUNTS.set_axis(HOSTILE, axis=1),), {"supcol": HOSTILE[0], "n_axes": 2}),
        ("ca", (COUNTS.set_axis(range(2001, 2007)),), {"supplementary_rows": [2003]}),
        ("ca", (COUNTS,), {"against": "CA", "supplementary_columns": ["w"]}),
        ("mca", (ANSWERS,), {}),
        ("mca", (ANSWERS.assign(flag=X["a"] > 0, code=X["b"].round().clip(-1, 1)),), {}),
        (
            "mca",
            (ANSWERS,),
            {"method": "burt", "subsetcat": ["size:small", "use:rare", "price:low"]},
        ),
        ("mca", (ANSWERS.assign(w=X["a"].abs() + 1),), {"against": "MCA", "weights": "w"}),
        ("mca", (ANSWERS.mask(X.iloc[:, [0, 1, 2, 0]].to_numpy() > 1),), {"against": "MCA"}),
        ("mca", (ANSWERS.assign(a=X["a"]),), {"against": "MCA", "measurements": ["a"]}),
        ("mca", (ANSWERS,), {"method": "burt", "exclude": [("size", "large")]}),
        ("mca", (ANSWERS,), {"against": "MCA", "supplementary_individuals": [0, 5]}),
    ],
)
def test_live_r_agrees_and_the_arbiter_confirms_both(R, analysis, data, options):
    found = check(analysis, *data, exact=True, **options)
    assert found.passed and found.table["digits"].min() > 10, found
    assert found.ruling.digits[["ours", "R"]].min(axis=None) > 12
    assert set(found.not_compared) <= {"call", "rowdist", "rowinertia"}


def test_cc_runs_live_or_says_how_to_install_it(R):
    if R("requireNamespace('CCA', quietly = TRUE)")[0]:
        assert check("cca", X, Y, against="cc").passed
    else:
        with pytest.raises(fp.MissingDependency, match=r'install.packages\("CCA"\)'):
            check("cca", X, Y, against="cc")


def test_a_list_of_rpy2_is_taken_as_it_is(R):
    from rpy2 import rinterface

    theirs = rinterface.evalr("stats::cancor")(*(bridge.to_r(block) for block in (X, Y)))
    assert_matches(fp.r.cancor(X, Y), theirs)
    assert_close(bridge.from_r(theirs)["cor"], fp.r.cancor(X, Y).cor)


def large_sets():
    x, y = np.random.default_rng(0).normal(size=(2, 10_000, 2))
    return np.column_stack([x, np.full(10_000, 0.1)]), y + x


@pytest.mark.parametrize(
    ("analysis", "data", "options", "fault"),
    [
        ("cca", (X + 1e14, Y), {}, "centres once"),
        ("cca", large_sets(), {}, "constant column"),
        ("ca", (COUNTS.assign(z=2 * COUNTS["v"]),), {}, "no inertia"),
        ("ca", (COUNTS,), {"suprow": 1, "subsetcol": [2, 3, 4]}, "distance of a supplementary"),
        ("mca", (ANSWERS,), {"method": "indicator"}, "rowdist"),
        ("mca", (ANSWERS,), {"method": "indicator", "supcol": 4}, "Burt scaling"),
        ("mca", (ANSWERS,), {"method": "indicator", "subsetcat": range(2, 12)}, "whole analysis"),
        ("mca", (ANSWERS,), {"method": "burt", "supcol": 1}, "for the last ones"),
        ("mca", (X[["a", "b"]] > 0,), {}, "at most one eigenvalue"),
    ],
)
def test_each_difference_is_put_down_to_its_fault_of_r(R, analysis, data, options, fault):
    found = check(analysis, *data, **options)
    assert not found.passed and any(fault in text for text in found.faults), found
    assert all(row.fault for row in found.findings if row.verdict == "different"), found
