"""yacca and candisc against what those packages returned and printed on made-up inputs."""

import json
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py import r
from tests.r.factominer_support import lines
from tests.support import ROOT, assert_close

RECORDED = ROOT / "r_reference" / "recorded" / "yacca_candisc.json"
CASES = json.loads(RECORDED.read_text("utf-8"))["cases"]
each_case = pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
pytestmark = pytest.mark.filterwarnings("ignore:R's last F is NaN")


def sets_of(case):
    x, y = pd.DataFrame(case["X"]), pd.DataFrame(case["Y"])
    return x.rename(columns=lambda j: f"a{j + 1}"), y.rename(columns=lambda j: f"b{j + 1}")


def fitted(function, case, package):
    options = dict(case[package]["options"])
    return function(*sets_of(case), **{k.replace(".", "_"): v for k, v in options.items()})


def assert_fields(ours, theirs):
    """Every recorded field. Where R has NaN we must have a number."""
    for name, value in theirs.items():
        if isinstance(value, dict):
            assert_fields(ours[name], value)
        elif np.array(value).dtype.kind == "U":
            assert np.ravel(ours[name]).tolist() == np.ravel(value).tolist()
        else:
            mine, value = np.asarray(ours[name], dtype=float), np.array(value, dtype=float)
            assert np.isfinite(mine).all()
            assert_close(mine, np.where(np.isnan(value), mine, value))


def assert_printout(ours, theirs):
    """Line for line, but for a line where R has NaN and we the number."""
    assert len(lines(ours)) == len(theirs)
    if any("NaN" in line for line in theirs):
        assert "NaN" not in str(ours)
        kept = [k for k, line in enumerate(theirs) if not line.startswith(("CV", *"123"))]
        assert [lines(ours)[k].split() for k in kept] == [theirs[k].split() for k in kept]
    else:
        assert lines(ours) == theirs


@each_case
def test_yacca(case):
    ours, theirs = fitted(r.yacca.cca, case, "yacca"), case["yacca"]
    assert list(ours._items()) == list(theirs["result"])
    assert_fields(ours, theirs["result"])
    assert_fields(r.yacca.F_test_cca(ours), theirs["F.test.cca"])
    assert_printout(ours, theirs["print"])
    assert_printout(r.summary(ours), theirs["summary"])
    assert_printout(r.yacca.F_test_cca(ours), theirs["print.F.test.cca"])


@each_case
def test_candisc(case):
    ours, theirs = fitted(r.candisc.cancor, case, "candisc"), case["candisc"]
    assert_fields(ours, theirs["result"])
    assert_fields(r.candisc.Wilks(ours), theirs["Wilks"])
    for side, standardized in zip("xy", theirs["standardized"], strict=True):
        assert_close(r.coef(ours, side, standardize=True), standardized)
        assert_close(r.candisc.scores(ours, side), theirs["result"]["scores"][side.upper()])
    assert_printout(ours, theirs["print"])
    assert_printout(r.summary(ours), theirs["summary"])
    if ours.ndim == len(ours.cancor):
        assert_fields(r.candisc.redundancy(ours), theirs["redundancy"])
        assert_printout(r.candisc.redundancy(ours), theirs["print.redundancy"])


def test_a_formula_gives_the_sets():
    x, y = sets_of(CASES[0])
    by_formula = r.candisc.cancor("cbind(b1, b2) ~ a1 + a2", data=x.join(y))
    assert lines(r.summary(by_formula)) == CASES[0]["candisc"]["summary"]


def test_fewer_pairs_leave_the_tests_as_they_were():
    x, y = sets_of(CASES[4])
    whole, cut = r.yacca.cca(x, y), r.yacca.cca(x, y, max_dim=1)
    assert_close(cut.chisq, whole.chisq[:1])
    assert_close(r.yacca.F_test_cca(cut).p_value, r.yacca.F_test_cca(whole).p_value[:1])


@pytest.mark.parametrize("function", [r.yacca.cca, r.candisc.cancor])
def test_incomplete_rows_are_left_out(function):
    x, y = sets_of(CASES[0])
    x.iloc[2, 0] = np.nan
    with pytest.warns(fp.FurtadoWarning, match="left out of both sets"):
        ours = function(x, y)
    assert str(ours) == str(function(x.drop(2), y.drop(2)))
    with pytest.raises(fp.InputError, match="column 'a1', row 3 is missing"):
        function(x, y, use="everything")
    with pytest.raises(fp.InputError, match="column 'k' is constant"):
        function(x.fillna(1).assign(k=2.0), y.fillna(1), xscale=True)


def test_figures_show_the_pairs_numbers():
    x, y = sets_of(CASES[1])
    fit = r.yacca.cca(x, y)
    bars = [patch.get_xy() for patch in r.yacca.helio_plot(fit, 2).patches[4:]]
    radii = [np.linalg.norm([(a + d) / 2, (b + c) / 2], axis=1) for a, b, c, d, _ in bars]
    loadings = [*fit.xstructcorr["CV 2"], *fit.ystructcorr["CV 2"]]
    assert_close([tip - foot for foot, tip in radii], loadings)
    with warnings.catch_warnings():
        warnings.simplefilter("error", fp.DiffersFromR)
        ax = r.plot(r.candisc.cancor(x, y, set_names=["Soil", "Plant"]), which=2)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Soil dimension 2", "Plant dimension 2")
    plt.close("all")
