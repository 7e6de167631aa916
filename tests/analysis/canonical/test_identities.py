import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import furtado_py as fp
from tests.canonical_support import BILL, BODY, pair_signs, penguins, related_sets, sets
from tests.support import assert_close


@given(sets(scaled=True))
def test_the_variates_are_what_the_definition_says(pair):
    x, y = pair
    fit = fp.canonical_correlation(x, y)
    k, p = len(fit.correlations), x.shape[1]
    scores = np.hstack([fit.x.scores, fit.y.scores])
    rho = np.diag(fit.correlations)
    assert_close(np.cov(scores.T), np.block([[np.eye(k), rho], [rho, np.eye(k)]]))
    assert_close((x - x.mean(axis=0)) @ fit.x.coefficients, fit.x.scores)
    between = np.corrcoef(np.hstack([x, y, scores]).T)[: -2 * k, -2 * k :]
    assert_close(np.hstack([fit.x.loadings, fit.x.cross_loadings]), between[:p])
    assert_close(np.hstack([fit.y.cross_loadings, fit.y.loadings]), between[p:])
    assert_close(fit.y.redundancy, fit.y.variance_extracted * fit.correlations**2)
    assert_close(fit.correlation_matrix, np.corrcoef(np.hstack(pair).T))
    within = np.atleast_2d(np.corrcoef(x.T))
    assert_close(fit.x.variance_inflation, np.linalg.inv(within).diagonal())
    loadings = fit.x.loadings.to_numpy()
    assert (loadings.max(axis=0) > -loadings.min(axis=0)).all()


@given(sets())
def test_invertible_maps_swapped_sets_and_row_order_change_nothing(pair):
    x, y = pair
    rng, fit = np.random.default_rng(0), fp.canonical_correlation(x, y)
    mixing = np.linalg.qr(rng.normal(size=(x.shape[1],) * 2))[0] * np.arange(1, x.shape[1] + 1)
    mapped = fp.canonical_correlation(x @ mixing + 7, y)
    assert_close(mapped.correlations, fit.correlations)
    assert_close(mapped.orient("Y1").x.scores, fit.orient("Y1").x.scores)
    swapped = fp.canonical_correlation(y, x)
    assert_close(swapped.orient("Y1").x.loadings, fit.orient("X1").y.loadings)
    for name in ("bartlett", "wilks", "pillai", "hotelling", "roy"):
        assert_close(swapped.test(name), fit.test(name))
    order = rng.permutation(len(x))
    assert_close(fp.canonical_correlation(x[order], y[order]).y.coefficients, fit.y.coefficients)


@pytest.mark.filterwarnings("ignore::furtado_py.errors.DiffersFromR")
@given(sets(scaled=True))
def test_the_three_faces_agree(pair):
    x, y = pair
    (n, p), q, s = x.shape, y.shape[1], np.cov(np.hstack(pair).T)
    fit, k = fp.canonical_correlation(x, y), min(x.shape[1], y.shape[1])
    route, cancor, cc = (
        fp.eigen_route(fp.partition_covariance(s, p)),
        fp.r.cancor(x, y),
        fp.r.cc(x, y),
    )
    expected = np.vstack([fit.x.standardized_coefficients, fit.y.standardized_coefficients])
    for a, b in (
        (route.A_hat_t, route.B_hat_t),
        (cancor.xcoef[:, :k] * np.sqrt(n - 1), cancor.ycoef[:, :k] * np.sqrt(n - 1)),
        (cc.xcoef, cc.ycoef),
    ):
        both = np.vstack([a, b]) * np.sqrt(s.diagonal())[:, None]
        assert_close(both * pair_signs(both, expected), expected)
    from_matrix = fp.canonical_correlation_from_matrix(s, p=p, n=n)
    assert_close(from_matrix.y.standardized_coefficients, fit.y.standardized_coefficients)
    assert_close(fit.test("bartlett"), fp.sequential_bartlett(route.r_U_V, n, p, q))
    assert_close(fit.quality_of_fit(1).s12_til, fp.quality_of_fit(route, 1).s12_til)
    for name in ("wilks", "pillai", "hotelling", "roy"):
        theirs = fp.r.p_asym(cancor.cor, n, p, q, name.title())
        assert_close(fit.test(name).statistic, theirs.approx[: k if name == "wilks" else 1])


def test_rounding_cannot_turn_a_tie_of_loadings():
    s, rng = fp.datasets.brothers().to_numpy(), np.random.default_rng(0)
    for _ in range(50):
        noise = 1e-14 * rng.normal(size=(4, 4))
        fit = fp.canonical_correlation_from_matrix(s + noise + noise.T, p=2, n=25)
        assert fit.x.loadings.loc["X1", 2] > 0


def test_a_fit_is_frozen_pickles_and_ignores_later_edits():
    x, y = related_sets(0, 50, 3, 2)
    fit = fp.canonical_correlation(pd.DataFrame(x, copy=False), y)
    before = str(fit.summary())
    x[:] = y[:] = 0
    for table in (fit.correlations, fit.x.coefficients, fit.x.means, fit.x.scores, fit.data):
        table.iloc[:] = 0.0
    assert str(fit.summary()) == str(pickle.loads(pickle.dumps(fit)).summary()) == before
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.n = 3


@pytest.mark.parametrize(
    "options", [{}, {"ridge": 0.5}, {"partial": "g"}, {"weights": "w"}, {"by": "g"}]
)
@pytest.mark.filterwarnings("ignore:Left out")
def test_without_data_nothing_of_size_n_is_kept(options):
    n = 20_000
    data = pd.DataFrame(np.hstack(related_sets(0, n, 2, 2)), columns=list("abcd"))
    data = data.assign(g=np.resize(["s", "t"], n), w=np.resize([0, 1, 2], n))
    data.loc[::7, "a"] = np.nan
    whole = fp.canonical_correlation(["a", "c"], ["b", "d"], data=data, **options)
    lean = fp.canonical_correlation(["a", "c"], ["b", "d"], data=data, keep_data=False, **options)
    assert_close(lean.correlations, whole.correlations)
    assert len(pickle.dumps(lean)) < 10_000
    assert "scores" not in lean.summary().tables
    lean, whole = getattr(lean, "pooled", lean), getattr(whole, "pooled", whole)
    assert_close(lean.transform(data[:9]), whole.transform(data[:9]))
    for needs_rows in (lambda: lean.x.scores, lean.bootstrap, lean.permutation_test):
        with pytest.raises(fp.InputError, match="keep_data=False"):
            needs_rows()


def test_transform_takes_every_form_of_new_rows():
    data = penguins()
    fit = fp.canonical_correlation(BILL, BODY, data=data)
    expected = np.hstack([fit.x.scores, fit.y.scores])
    scores = fit.transform(data[data.columns[::-1]])
    assert list(scores) == ["U1", "U2", "V1", "V2"]
    assert scores.index.equals(data.index)
    assert_close(scores, expected)
    assert_close(fit.transform(data[BILL + BODY].to_numpy()), expected)
    assert_close(fit.transform(data[BILL], data[BODY].to_numpy()), expected)
    assert_close(fit.transform(data[BODY]), expected[:, 2:])
    assert_close(fit.transform(data.iloc[4]), expected[4:5])
    partly = fit.transform(data[:1].assign(bill_depth_mm=np.nan))
    assert partly.isna().iloc[0].tolist() == [True, True, False, False]
    with pytest.raises(fp.InputError, match="no variable 'bill_depth_mm'"):
        fit.transform(data.drop(columns="bill_depth_mm"))
