"""The cautions of a canonical fit, and the diagnostics behind them."""

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py._core.ties import tied_runs
from tests.canonical_support import BILL, BODY, penguins, related_sets
from tests.support import assert_close

NEW = {"outlying_rows", "influential_rows", "not_normal", "bent", "nearly_tied"}


def cautions(*sets, **options):
    return {own.key: own for own in fp.canonical_correlation(*sets, **options).cautions()}


@pytest.mark.parametrize(("n", "p", "q"), [(8, 3, 3), (15, 1, 1), (25, 2, 5), (25, 4, 2)])
@pytest.mark.parametrize("extra", ["plain", "weights", "partial", "lone row", "near one"])
@pytest.mark.filterwarnings("ignore:Set aside")
def test_the_correlation_without_each_row_equals_refitting(n, p, q, extra):
    n += 4 * (extra == "partial")
    x, y = related_sets(1, n, p, q)
    options = {}
    if extra in ("weights", "partial"):
        options["weights"] = np.resize([1, 3, 2], n)
    if extra == "partial":
        groups = ["lone", *np.resize(["a", "b"], n - 1)]
        options["partial"] = pd.DataFrame({"g": groups, "z": np.cos(np.arange(n))})
    if extra == "lone row":
        x = np.column_stack([x, np.arange(n) == 2])[:, -max(p, 2) :]
    if extra == "near one":
        y[:, 0] = x[:, 0] + 1e-3 * y[:, 0]
    found = fp.canonical_correlation(x, y, **options).diagnostics().rows.correlation_without
    for row in range(n):
        kept = np.arange(n) != row
        others = {name: value[kept] for name, value in options.items()}
        refit = fp.canonical_correlation(x[kept], y[kept], **others)
        assert found[row] == pytest.approx(refit.correlations[1], rel=1e-10)


def test_distances_and_mardias_statistics_equal_rs(R):
    data = penguins()[BILL + BODY]
    source = """
        z <- as.matrix(z); n <- nrow(z); m <- psych::mardia(z, plot = FALSE)
        list(d = mahalanobis(z, colMeans(z), cov(z)), b1 = m$b1p, b2 = m$b2p)"""
    theirs, fit, n = R(source, z=data), fp.canonical_correlation(BILL, BODY, data=data), len(data)
    assert_close(fit.diagnostics().rows.squared_distance, theirs["d"])
    values = cautions(BILL, BODY, data=data)["not_normal"].values
    # psych divides the covariances by n - 1, and Mardia by n.
    assert_close([values["skewness"] * ((n - 1) / n) ** 3], theirs["b1"])
    assert_close([values["kurtosis"] * ((n - 1) / n) ** 2], theirs["b2"])


def test_the_pooled_penguins_are_doubted_in_both_languages():
    fit = fp.canonical_correlation(BILL, BODY, data=penguins())
    english, portuguese = fit.cautions(), fit.cautions("pt")
    assert {"not_normal", "bent"} <= {own.key for own in english}
    for one, other in zip(english, portuguese, strict=True):
        assert (one.key, one.labels, one.values) == (other.key, other.labels, other.values)
        assert one.text != other.text and one.advice != other.advice
    assert fit.summary("pt").cautions == portuguese


@pytest.mark.parametrize("options", [{}, {"ridge": 0.1}, {"partial": np.resize(["a", "b"], 60)}])
def test_a_slip_is_named_with_the_correlation_without_it(options):
    x, y = (pd.DataFrame(own).add_prefix("r", axis=0) for own in related_sets(0, 60, 2, 3))
    x.loc["r7"] += 12
    y.loc["r7"] += 12
    found, kept = cautions(x, y, **options), x.index != "r7"
    others = {name: own if name == "ridge" else own[kept] for name, own in options.items()}
    without = fp.canonical_correlation(x[kept], y[kept], **others).score_correlations[1]
    for key in ("outlying_rows", "influential_rows"):
        assert found[key].labels == ("r7",)
        assert_close(found[key].values["without"], without)
    rows = fp.canonical_correlation(x, y, **options).diagnostics().rows
    assert list(rows.index[rows.outlying]) == list(rows.index[rows.influential]) == ["r7"]


def test_a_row_that_is_all_of_a_sets_variance_is_influential():
    found = cautions(np.arange(40) == 3, related_sets(0, 40, 1, 2)[1])["influential_rows"]
    assert found.labels == (3,) and found.text.endswith("a set would not vary at all.")


def test_a_bend_heavy_tails_and_a_tie_are_each_found():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 400, 2))
    assert cautions(x, y + x * [1, 0] + x**2 * [0.4, 0])["bent"].labels == (1,)
    tails = np.sqrt(rng.chisquare(5, (400, 1)))
    assert cautions(x / tails, (x * [1, 0] + y) / tails)["not_normal"].values["kurtosis"] > 30
    assert cautions(x, x + y)["nearly_tied"].labels == (1, 2)
    assert not cautions(x, x * [1, 0.4] + y)


def test_ties_come_in_runs():
    values = np.array([1, 0.99, 0.98, 0.7, 0.5, 0.49, 0.01, 0.001])
    assert tied_runs(values, 0.01) == [range(3), range(4, 6)]
    assert not tied_runs(values, 0.0) and not tied_runs(values[:0], 0.1)
    equal = np.kron([[1, 0.5], [0.5, 1]], np.eye(2))
    assert fp.canonical_correlation_from_matrix(equal, p=2).cautions()[0].key == "nearly_tied"


@pytest.mark.parametrize(("n", "p", "q"), [(13, 2, 2), (50, 3, 4), (300, 8, 8)])
def test_clean_normal_data_seldom_raise_a_caution(n, p, q):
    raised = [bool(NEW & set(cautions(*related_sets(seed, n, p, q)))) for seed in range(100)]
    assert np.mean(raised) <= 0.15


def test_rules_of_thumb_apply_to_these_data_only():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 5000))
    x, y = pd.DataFrame({"a": a, "twin": a + b / 10, "income": np.exp(d)}), c + a / 10
    found = cautions(x, y)
    assert set(found) - NEW == {"collinearity", "skewed", "slight"}
    assert found["collinearity"].labels == ("a", "twin") and found["skewed"].labels == ("income",)
    assert set(cautions(a, a + b, weights=np.ones(5000))) == {"weights"}
    assert set(cautions(a, a + b, ridge=1)) == {"ridge"}
    soils = cautions(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    assert set(soils) - NEW == {"small_sample", "nearly_perfect"}
    with pytest.warns(fp.FurtadoWarning):
        gappy = cautions(np.where(np.arange(5000) % 4, a, np.nan), a + b)
    assert gappy["missing_values"].values == {"share": 0.25}


def test_groups_are_checked_one_by_one_and_against_all_rows():
    found = cautions(BILL, BODY, data=penguins(), by="species")
    assert "bill_depth_mm" in found["simpsons_paradox"].labels
    assert "not_normal" not in found or found["not_normal"].text.startswith("In the group")
    few = cautions(BILL, BODY, data=penguins()[::2], by="species")
    assert few["small_groups"].labels == ("Chinstrap",)


def test_a_fit_without_rows_has_the_cautions_that_need_none():
    fit = fp.canonical_correlation(*related_sets(0, 20, 2, 2), keep_data=False)
    assert [own.key for own in fit.cautions()] == ["small_sample"]
    with pytest.raises(fp.InputError, match="keep_data=False"):
        fit.diagnostics()
