"""The first pairs alone, fits without tests, and rows that are not data."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import furtado_py as fp
from furtado_py.analysis.protocol import Fit
from tests.canonical_support import BILL, BODY, penguins, related_sets
from tests.support import assert_close

BROTHERS = [[1], [0.60, 1], [0.65, 0.55, 1], [0.55, 0.65, 0.60, 1]]


@pytest.mark.parametrize(("p", "q"), [(3, 4), (50, 45), (45, 60)])
@pytest.mark.parametrize("flaw", [None, "near one", "collinear", "ridge"])
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.filterwarnings("ignore:Set aside")
def test_the_first_pairs_are_those_of_the_whole_fit(p, q, flaw, count):
    x, y = related_sets(0, 300, p, q)
    if flaw == "near one":
        y[:, :3] = x[:, :3] + [1e-7, 1e-4, 1e-3] * y[:, :3]
    if flaw == "collinear":
        x = np.column_stack([x, x[:, 0] - x[:, 1]])
    ridge = 1 if flaw == "ridge" else None
    whole, first = (fp.canonical_correlation(x, y, ridge=ridge, n_pairs=k) for k in (None, count))
    assert_close(first.correlations, whole.correlations[:count])
    for table in ("coefficients", "loadings", "cross_loadings", "scores"):
        assert_close(getattr(first.y, table), getattr(whole.y, table).iloc[:, :count])
    assert_close(first.x.redundancy, whole.x.redundancy[:count])
    ours, theirs = (own.permutation_test(n_resamples=9, rng=0) for own in (first, whole))
    assert_close(ours, theirs[:count])
    assert (
        list(map(str, first.cautions())) == list(map(str, whole.cautions())) or flaw == "near one"
    )
    if ridge is None:
        assert first.pairs_to_keep() == whole.pairs_to_keep()
        for name in ("exact", "wilks", "pillai"):
            assert_close(first.test(name), whole.test(name)[:count])


def test_n_pairs_reaches_groups_matrices_and_resampling():
    fits = fp.canonical_correlation(BILL, BODY, data=penguins(), by="species", n_pairs=1)
    assert fits.correlations.shape == (3, 1) and "Pair 1" in str(fits.summary())
    assert isinstance(fits, Fit) and isinstance(fits.pooled, Fit)
    whole = fp.canonical_correlation(BILL, BODY, data=penguins(), n_pairs=9)
    assert_close(fits.pooled.cross_validate(rng=0), whole.cross_validate(rng=0)[:1])
    ours, theirs = (own.bootstrap(n_resamples=20, rng=0) for own in (fits.pooled, whole))
    assert_close(ours.correlations, theirs.correlations[:1])
    brothers = fp.canonical_correlation_from_matrix(BROTHERS, p=2, n=25, n_pairs=1)
    assert_close(brothers.test().value, [(1 - 0.75**2) * (1 - 0.25**2)])
    with pytest.raises(fp.InputError, match="n_pairs must be a whole number from 1 up; got 0"):
        fp.canonical_correlation(BILL, BODY, data=penguins(), n_pairs=0)


def test_a_matrix_without_n_has_everything_but_the_tests():
    fit = fp.canonical_correlation_from_matrix(BROTHERS, p=2)
    assert_close(fit.correlations, [0.75, 0.25])
    assert fit.n is None and not fit.has_tests and not fit.cautions()
    assert fit.quality_of_fit().R2_1_k == pytest.approx(0.8)
    for refused in (fit.test, fit.pairs_to_keep):
        with pytest.raises(fp.InputError, match="give n= with the matrix"):
            refused()
    assert "informe n=" in str(fit.summary("pt")) and "bartlett" not in fit.summary().tables


@pytest.mark.parametrize("keep_data", [True, False])
def test_weights_that_are_not_whole_give_estimates_and_no_tests(keep_data):
    x, y = related_sets(0, 60, 2, 3)
    weights = np.resize([0.5, 1, 2.5], 60)
    fit = fp.canonical_correlation(x, y, weights=weights, keep_data=keep_data)
    doubled = fp.canonical_correlation(x, y, weights=2 * weights)
    assert_close(fit.x.loadings, doubled.x.loadings)
    assert doubled.has_tests
    for refused in (fit.test, fit.pairs_to_keep):
        with pytest.raises(fp.InputError, match=r"0\.5 is not whole"):
            refused()
    assert "p-value" not in str(fit.summary()) and "is not whole" in str(fit.summary())
    with pytest.raises(fp.InputError, match="scale them to average 1"):
        fp.canonical_correlation(x, y, weights=weights / weights.sum())


def test_a_ridge_fit_is_summarized_by_its_held_out_correlation():
    fit = fp.canonical_correlation(*related_sets(0, 40, 60, 50), ridge="cv")
    held_out, summary = fit.cross_validate(rng=0).held_out, fit.summary()
    assert_close(summary["correlations"].iloc[:, 0], held_out)
    assert f"a correlation of {held_out[1]:.4f}" in summary.notes[1]


def test_resampling_results_are_frames_with_types_of_their_own():
    fit = fp.canonical_correlation(BILL, BODY, data=penguins())
    for table in (fit.permutation_test(n_resamples=9, rng=0), fit.cross_validate(rng=0)):
        assert isinstance(table, pd.DataFrame)
        assert str(pickle.loads(pickle.dumps(table)).summary()) == str(table.summary())


def test_a_row_of_means_is_left_out_of_any_data_frame():
    rows = fp.datasets.soils().rename(str)
    data = pd.concat([rows, rows.mean().to_frame("Mean").T]).reset_index()
    sets = ["Ca", "Mg"], ["SB", "t"]
    plain = fp.canonical_correlation(*sets, data=rows)
    for frame in (data, pl.DataFrame(data.to_dict("list"))):
        with pytest.warns(fp.FurtadoWarning, match="'Mean'"):
            fit = fp.canonical_correlation(*sets, data=frame)
        assert (fit.n, fit.n_incomplete) == (13, 0)
        assert_close(fit.transform(frame)[:13], plain.transform(rows))
        assert fp.canonical_correlation(*sets, data=frame, summary_rows=False).n == 14
