"""Covariates, weights and the ridge."""

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from tests.canonical_support import BILL, BODY, pair_signs, penguins, related_sets
from tests.support import assert_close


@pytest.mark.parametrize("partial", [["species"], ["year"], ["sex", "year", "species", "island"]])
def test_partial_equals_r_on_residuals_with_its_degrees_of_freedom(R, partial):
    data = penguins().dropna()
    fit = fp.canonical_correlation(BILL, BODY, data=data, partial=partial)
    source = """
        x <- as.matrix(x); y <- as.matrix(y)
        reduced <- lm(y ~ ., z); full <- lm(y ~ . + x, z)
        k <- cancor(resid(lm(x ~ ., z)), resid(reduced))
        test <- anova(full, reduced, test = "Wilks")[2, ]
        list(rho = k$cor, a = k$xcoef * sqrt(nrow(x) - 1), wilks = as.numeric(test[4:8]))"""
    theirs = R(source, x=data[BILL], y=data[BODY], z=data[partial])
    assert_close(fit.correlations, theirs["rho"])
    assert_close(fit.x.coefficients * pair_signs(fit.x.coefficients, theirs["a"]), theirs["a"])
    assert_close(fit.test("wilks").iloc[0] / theirs["wilks"], np.ones(5))
    assert_close(fit.transform(data), np.hstack([fit.x.scores, fit.y.scores]))


def test_a_factor_equals_centring_within_its_groups():
    data = penguins()
    within = data[BILL + BODY] - data.groupby("species", observed=True)[BILL + BODY].transform(
        "mean"
    )
    fit = fp.canonical_correlation(BILL, BODY, data=data, partial="species")
    expected = fp.canonical_correlation_from_matrix(within.cov(), BILL, BODY, n=340)
    assert_close(fit.x.loadings, expected.x.loadings)
    assert_close(fit.test("bartlett"), expected.test("bartlett"))
    assert_close(fit.data, data[BILL + BODY])
    with pytest.raises(fp.InputError, match="level 'Emperor', which the fit has not seen"):
        fit.transform(data[:1].assign(species="Emperor"))


def test_what_the_covariates_explain_costs_nothing_twice():
    data = penguins().assign(code=lambda d: 0.1 * d.species.cat.codes, twice=lambda d: 2 * d.year)
    plain = fp.canonical_correlation(BILL, BODY, data=data, partial=["species", "year"])
    data["trend"] = 0.3 * data.year + data.code
    with pytest.warns(fp.FurtadoWarning, match="covariates: 'trend'"):
        covariates = ["species", "year", "code", "twice"]
        fit = fp.canonical_correlation([*BILL, "trend"], BODY, data=data, partial=covariates)
    assert fit.n_covariates == 3
    assert_close(fit.test(), plain.test())


@pytest.mark.parametrize("n", [40, 900])
@pytest.mark.parametrize("mixing", [0, 1000])
@pytest.mark.parametrize("options", [{}, {"ridge": 0.3}, {"partial": ["g", "z"]}])
def test_weights_equal_repeated_rows(n, mixing, options):
    data = pd.DataFrame(np.hstack(related_sets(0, n, 3, 2)), columns=list("abzcd"))
    data = data.assign(
        b=data.b + mixing * data.a, g=np.resize(list("stu"), n), w=np.resize([0, 3, 1, 2], n)
    )
    arguments = (["a", "b"], ["c", "d"])
    fit = fp.canonical_correlation(*arguments, data=data, weights="w", **options)
    repeated = fp.canonical_correlation(
        *arguments, data=data.loc[data.index.repeat(data.w)], **options
    )
    assert fit.n == repeated.n == data.w.sum()
    assert_close(fit.x.coefficients, repeated.x.coefficients)
    assert_close(fit.y.scores, repeated.y.scores.groupby(level=0).first())
    ours, theirs = (own.permutation_test(n_resamples=49, rng=0) for own in (fit, repeated))
    assert_close(ours, theirs)


def test_weights_equal_r_on_repeated_rows(R):
    x, y = related_sets(0, 20, 2, 3)
    weights = np.resize([2, 1, 4], 20)
    source = """
        rows <- rep(1:20, w); rho <- cancor(x[rows, ], y[rows, ])$cor
        capture.output(v <- CCP::p.asym(rho, sum(w), 2, 3)); do.call(cbind, v[-1])"""
    assert_close(
        fp.canonical_correlation(x, y, weights=weights).test(), R(source, x=x, y=y, w=weights)
    )


@pytest.mark.parametrize(("n", "p", "q"), [(12, 30, 4), (12, 5, 20), (500, 3, 3)])
def test_a_ridge_equals_rcc_with_variates_of_variance_one(n, p, q):
    x, y = related_sets(0, n, p, q)
    fit, theirs = fp.canonical_correlation(x, y, ridge=(0.5, 0.1)), fp.r.rcc(x, y, 0.5, 0.1)
    assert_close(fit.correlations, theirs.cor)
    signs = pair_signs(fit.x.loadings, theirs.scores.corr_X_xscores)
    assert_close(
        fit.x.coefficients * signs, theirs.xcoef / theirs.scores.xscores.std(axis=0, ddof=1)
    )
    assert_close(fit.y.loadings * signs, theirs.scores.corr_Y_yscores)
    assert_close(fit.x.cross_loadings * signs, theirs.scores.corr_X_yscores)
    assert_close(fit.score_correlations, fit.x.scores.corrwith(fit.y.scores))
    assert max(
        own.cumulative_variance_extracted.iloc[-1] for own in (fit.x, fit.y)
    ) == pytest.approx(1)
    for classical in (fit.test, fit.pairs_to_keep):
        with pytest.raises(fp.InputError, match="do not hold for a ridge fit"):
            classical()
    assert "ridge of 0.5" in str(fit.summary())


def test_a_vanishing_ridge_is_the_classical_analysis():
    x, y = related_sets(0, 60, 3, 4)
    plain = fp.canonical_correlation(x, y)
    assert_close(fp.canonical_correlation(x, y, ridge=1e-13).y.coefficients, plain.y.coefficients)
    assert_close(fp.canonical_correlation(x, y, ridge=0).test(), plain.test())


def test_cross_validation_chooses_one_good_ridge_in_any_order_of_rows():
    x, y = related_sets(0, 40, 120, 21)
    fit = fp.canonical_correlation(x, y, ridge="cv")
    assert fit.ridge_search.loc[fit.ridge] == fit.ridge_search.max(axis=None) > 0.8
    assert_close(fp.canonical_correlation(x[::-1], y[::-1], ridge="cv").ridge, fit.ridge)
    with pytest.raises(fp.InputError, match="would bias a permutation test"):
        fit.permutation_test()
    with pytest.raises(fp.InputError, match="or ridge="):
        fp.canonical_correlation(x, y)
    with pytest.raises(fp.InputError, match="x has 120 variables for 40 rows, so needs a ridge"):
        fp.canonical_correlation(x, y, ridge=(0, 1))
