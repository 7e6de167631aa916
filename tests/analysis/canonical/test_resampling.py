import numpy as np
import pytest

import furtado_py as fp
from furtado_py._core.resampling import batches as resampling
from furtado_py._core.resampling.bootstrap import aligned
from furtado_py._core.resampling.permutation import permuted_statistics, stepwise_pvalues
from furtado_py._core.resampling.refits import correlations_of_sums, held_out_sums
from furtado_py._core.resampling.ridge_search import held_out_over_grid
from tests.canonical_support import BILL, BODY, penguins, related_sets
from tests.support import assert_close


def one_strong_pair(rng, n, draw):
    x, y = draw(rng, (n, 3)), draw(rng, (n, 3))
    y[:, 0] = x[:, 0] + 0.1 * y[:, 0]
    return x, y


@pytest.mark.parametrize(
    "draw", [np.random.Generator.standard_normal, np.random.Generator.standard_exponential]
)
def test_a_true_null_behind_a_strong_pair_has_uniform_pvalues(draw):
    rng, runs = np.random.default_rng(0), 600
    tables = [
        fp.canonical_correlation(*one_strong_pair(rng, 20, draw)).permutation_test(
            n_resamples=39, rng=rng
        )
        for _ in range(runs)
    ]
    pvalues = np.array([table.pvalue for table in tables])
    assert (pvalues[:, 0] == 1 / 40).all()
    assert (np.diff(pvalues) >= 0).all()
    for level in (0.05, 0.5):
        error = np.sqrt(level * (1 - level) / runs)
        assert (pvalues[:, 1] <= level).mean() == pytest.approx(level, abs=3 * error)


def test_covariates_do_not_inflate_the_permutation_test():
    rng, runs, rejected = np.random.default_rng(0), 400, 0
    groups = np.resize(list("abcdef"), 18)
    for _ in range(runs):
        effects = np.resize(rng.normal(0, 5, (6, 4)), (18, 4)) + rng.normal(size=(18, 4))
        fit = fp.canonical_correlation(effects[:, :2], effects[:, 2:], partial=groups)
        rejected += fit.permutation_test(n_resamples=19, rng=rng).pvalue[1] <= 0.2
    assert rejected / runs == pytest.approx(0.2, abs=3 * np.sqrt(0.2 * 0.8 / runs))


def test_given_permutations_count_as_refitting_does():
    x, y = related_sets(5, 14, 2, 3)
    orders = np.random.default_rng(0).permuted(np.tile(np.arange(14), (60, 1)), axis=1)
    fit = fp.canonical_correlation(x, y)
    table = fit.permutation_test(permutations=orders)
    refits = [np.prod(1 - fp.r.cancor(x, y[order]).cor ** 2) for order in orders]
    assert_close(table.value, fit.test().value)
    assert table.pvalue[1] == (np.sum(refits <= table.value[1]) + 1) / 61
    assert table.equals(fit.permutation_test(permutations=orders + 1))


def without_the_top_row(order):
    """Its holder takes its partner."""
    return np.where(order == 0, order[0], order)[1:] - 1


@pytest.mark.parametrize(("n", "p", "q"), [(9, 4, 4), (30, 5, 3), (30, 3, 5), (5000, 3, 6)])
def test_every_step_counts_as_rotating_the_rows_does(n, p, q):
    rng = np.random.default_rng(0)
    fit = fp.canonical_correlation(rng.normal(size=(n, p)), rng.normal(size=(n, q)))
    orders = rng.permuted(np.tile(np.arange(n), (200, 1)), axis=1)
    x, y = (np.linalg.qr(own - own.mean(axis=0))[0] for own in np.hsplit(fit.data.values, [p]))
    pvalues = stepwise_pvalues(x, y, min(p, q), orders, rng, lambda count: None, centred=True)
    left, _, right = np.linalg.svd(x.T @ y)
    x, y, expected = np.column_stack([np.full(n, n**-0.5), x @ left]), y @ right.T, []
    for step in range(-1, min(p, q)):
        if step != 0:
            own = x[:, 1:] if step < 0 else x
            drawn = permuted_statistics("wilks", own, y, np.vstack([np.arange(len(y)), orders]))
            expected.append(np.mean(drawn >= drawn[0] * (1 - 1e-10)))
        normal = x[:, 0] + np.copysign(np.arange(len(x)) == 0, x[0, 0])
        x, y = x[:, 1:], y[:, int(step >= 0) :]
        x, y = ((own - np.outer(normal, normal @ own) / abs(normal[0]))[1:] for own in (x, y))
        orders = np.array([without_the_top_row(order) for order in orders])
    assert_close(pvalues, np.maximum.accumulate(expected))
    assert pvalues[0] < pvalues[-1]


@pytest.mark.parametrize(
    ("n", "p", "q"), [(20, 3, 30), (400, 5, 2), (290, 201, 200), (600, 200, 201)]
)
def test_the_ridge_search_equals_refitting(n, p, q):
    rows = np.hstack(related_sets(0, n, p, q))
    folds, ridges = np.arange(n) % 5, np.array([1e-3, 5.0])
    found = held_out_over_grid(rows, p, folds, ridges, 2 * ridges, lambda count: None)
    for i, j in (0, 0), (1, 0):
        ridge = ridges[i], 2 * ridges[j]
        sums = sum(held_out_sums(rows[folds != k], rows[folds == k], p, ridge, 1) for k in range(5))
        assert_close(found[i, j], correlations_of_sums(sums)[0])


def test_a_seed_gives_one_result_whatever_the_batch_size(monkeypatch):
    fit = fp.canonical_correlation(*related_sets(5, 30, 3, 3))

    def results():
        intervals = fit.bootstrap(n_resamples=30, rng=3).loadings
        return [fit.permutation_test(rng=3), intervals, fit.cross_validate(rng=3)]

    whole = results()
    monkeypatch.setattr(resampling, "BATCH_CELLS", 700)
    assert all(a.equals(b) for a, b in zip(whole, results(), strict=True))


def test_alignment_undoes_a_shuffle_and_a_flip_of_pairs():
    solution = fp.canonical_correlation(*related_sets(0, 50, 3, 4))._pairs
    shuffled = solution.take(np.array([2, 0, 1]))
    restored = aligned(shuffled.signed(np.array([-1, 1, -1])), solution)
    assert_close(restored.correlations, solution.correlations)
    assert_close(restored.y.coefficients, solution.y.coefficients)


def test_intervals_cover_the_truth_and_zero_for_a_null_pair():
    rng, truth, runs = np.random.default_rng(0), np.array([0.7, 0.0]), 60
    covered = np.zeros(2)
    for _ in range(runs):
        x, y = rng.normal(size=(2, 80, 2))
        fit = fp.canonical_correlation(x, truth * x + np.sqrt(1 - truth**2) * y)
        table = fit.bootstrap(n_resamples=99, rng=rng).correlations
        covered += (table.low <= truth) & (truth <= table.high)
        assert (table.debiased <= table.estimate + 1e-15).all()
        assert table.high[1] - table.low[1] < 0.5
    assert (covered >= 0.85 * runs).all()


def test_intervals_follow_the_orientation_of_the_fit():
    fit = fp.canonical_correlation(BILL, BODY, data=penguins())
    plain, flipped = (own.bootstrap(n_resamples=99, rng=0) for own in (fit, fit.orient(BILL[1])))
    cell = ("x", BILL[1], 1)
    assert plain.loadings.loc[cell, "low"] < -0.739 < plain.loadings.loc[cell, "high"] < -0.6
    assert_close(flipped.coefficients.loc[cell, "low"], -plain.coefficients.loc[cell, "high"])
    assert plain.redundancy.loc[("y", 1), "low"] < 0.55 < plain.redundancy.loc[("y", 1), "high"]
    assert "95% intervals from 99 resamples" in str(plain.summary())


def test_a_variable_that_varies_in_one_row_still_resamples():
    x, y = related_sets(0, 30, 2, 2)
    x[:, 1] = np.arange(30) == 0
    fit = fp.canonical_correlation(x, y)
    assert np.isfinite(fit.bootstrap(n_resamples=50, rng=0).coefficients).all(axis=None)
    assert np.isfinite(fit.cross_validate(rng=0).held_out[1])


def test_held_out_correlations_equal_refitting_without_each_row():
    x, y = related_sets(0, 20, 3, 2)
    fits = [fp.canonical_correlation(np.delete(x, i, 0), np.delete(y, i, 0)) for i in range(20)]
    scores = np.vstack([fit.transform(x[[i]], y[[i]]) for i, fit in enumerate(fits)])
    u, v = scores[:, :2], scores[:, 2:]
    expected = (u * v).sum(axis=0) / np.linalg.norm(u, axis=0) / np.linalg.norm(v, axis=0)
    assert_close(fp.canonical_correlation(x, y).cross_validate(20).held_out, expected)


@pytest.mark.parametrize("ridge", [None, "cv"])
def test_noise_correlates_in_sample_but_not_held_out(ridge):
    x, y = np.random.default_rng(0).normal(size=(2, 100, 20))
    first = fp.canonical_correlation(x, y, ridge=ridge).cross_validate(rng=0).loc[1]
    assert first.in_sample > 0.6
    assert -0.3 < first.held_out < 0.3


def test_bad_options_are_named():
    x, y = related_sets(0, 9, 3, 3)
    fit = fp.canonical_correlation(x, y)
    for call, message in (
        (lambda: fit.permutation_test(n_resamples=0), "n_resamples"),
        (lambda: fit.permutation_test(rng="a"), "rng"),
        (lambda: fit.permutation_test(permutations=[[0] * 9]), "Row 1 of permutations"),
        (lambda: fit.bootstrap(confidence=95), "confidence"),
        (lambda: fit.bootstrap(n_resamples=10**7), "limit"),
        (lambda: fit.cross_validate(2), "use more folds"),
        (fp.canonical_correlation(x, y, weights=np.full(9, 1.5)).bootstrap, "1.5 is not whole"),
    ):
        with pytest.raises(fp.InputError, match=message):
            call()


def test_resamples_with_a_correlation_of_one_do_not_swamp_the_interval():
    # SB is Ca + Mg + 0.1 in most rows of the soils, and so in all rows of many resamples.
    soils = fp.datasets.soils()
    first = fp.canonical_correlation(soils.iloc[:, :2], soils.iloc[:, 2:]).bootstrap(rng=1)
    assert 0.998 < first.correlations.low[1] < first.correlations.debiased[1] < 0.99973


def test_a_wide_ridge_fit_gets_intervals_for_its_leading_pairs():
    fit = fp.canonical_correlation(*related_sets(0, 30, 40, 25), ridge=10)
    intervals = fit.bootstrap(n_resamples=20, rng=1)
    assert list(intervals.correlations.index) == list(range(1, 16))
    assert intervals.is_held_out and "that each left out" in intervals.summary().notes[0]


def test_ridge_intervals_cover_the_correlation_on_new_rows():
    rng = np.random.default_rng(0)
    for strength in (0, 0, 0, 0.5, 0.5, 0.5):
        shared = strength * rng.normal(size=(4040, 1))
        x, y = shared + rng.normal(size=(4040, 60)), shared + rng.normal(size=(4040, 50))
        fit = fp.canonical_correlation(x[:40], y[:40], ridge=1, n_pairs=1)
        new = fit.transform(x[40:], y[40:])
        intervals = fit.bootstrap(n_resamples=60, rng=rng)
        rho, redundancy = intervals.correlations.loc[1], intervals.redundancy.loc[("x", 1)]
        assert rho.low < new.U1.corr(new.V1) < rho.high
        assert (rho.low > 0.5) == (redundancy.low > 0) == bool(strength)


@pytest.mark.parametrize("partial", [None, np.resize(["a", "b"], 40)])
def test_the_repeats_of_a_row_are_held_out_together(partial):
    x, y = np.random.default_rng(0).normal(size=(2, 40, 20))
    fit = fp.canonical_correlation(x, y, weights=[3] * 40, ridge=0.1, partial=partial)
    assert fit.cross_validate(rng=1).held_out[1] < 0.4


def test_the_ridge_of_a_partial_fit_does_not_depend_on_the_order_of_rows():
    x, y = related_sets(0, 40, 4, 3)
    groups = np.resize(["a", "b"], 40)
    ahead, reverse = (
        fp.canonical_correlation(x[::step], y[::step], partial=groups[::step], ridge="cv")
        for step in (1, -1)
    )
    assert_close(ahead.ridge_search, reverse.ridge_search)
    assert len(ahead.cross_validate(ahead.n // 10, rng=0)) == 3
