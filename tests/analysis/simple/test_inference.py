import contextlib
import itertools
from collections import Counter

import numpy as np
import pytest
from scipy import sparse, stats

import furtado_py as fp
from furtado_py._core.correspondence.contingency import margins_of, pearson_test
from furtado_py._core.resampling import batches as resampling
from furtado_py._core.resampling import random_tables
from furtado_py.analysis.simple import inference
from tests.correspondence_support import random_table
from tests.support import assert_close

SMALL = np.array([[3, 0, 1], [0, 2, 1], [1, 0, 4]])
ROUTES = pytest.mark.parametrize("per_cell", [0, 1000], ids=["cells", "individuals"])


def exact_distribution(table):
    """The probability of each value of the statistic, over all 3 × 3 tables with these margins."""
    rows, columns = table.sum(axis=1), table.sum(axis=0)
    law, chances = stats.random_table(rows, columns), Counter()
    for corner in itertools.product(range(rows.max() + 1), repeat=4):
        other = np.reshape(corner, (2, 2))
        other = np.column_stack([other, rows[:2] - other.sum(axis=1)])
        other = np.vstack([other, columns - other.sum(axis=0)])
        if other.min() >= 0:
            chances[round(pearson_test(other * 1.0).statistic, 8)] += law.pmf(other)
    return chances


@ROUTES
def test_random_tables_follow_the_exact_distribution(monkeypatch, per_cell):
    monkeypatch.setattr(random_tables, "_INDIVIDUALS_PER_CELL", per_cell)
    chances, count = exact_distribution(SMALL), 100_000
    batches = random_tables.null_statistics(margins_of(SMALL), count, np.random.default_rng(0))
    seen = Counter(np.concatenate(list(batches)).round(8))
    assert set(seen) <= set(chances)
    expected = [count * chance for chance in chances.values()]
    assert stats.chisquare([seen[value] for value in chances], expected).pvalue > 0.01

    test = fp.correspondence(SMALL).monte_carlo_test(n_resamples=count, rng=1)
    exact = sum(chance for value, chance in chances.items() if value >= test.statistic - 1e-7)
    assert abs(test.pvalue - exact) < 4 * np.sqrt(exact / count)


@ROUTES
def test_the_batch_size_does_not_change_the_result(monkeypatch, per_cell):
    monkeypatch.setattr(random_tables, "_INDIVIDUALS_PER_CELL", per_cell)
    margins, runs = margins_of(random_table(1, 5, 3).to_numpy(float)), []
    for cells in (1, 5000, 2**17):
        monkeypatch.setattr(resampling, "BATCH_CELLS", cells)
        batches = random_tables.null_statistics(margins, 200, np.random.default_rng(3))
        runs.append(np.concatenate(list(batches)))
    assert np.array_equal(runs[0], runs[1]) and np.array_equal(runs[0], runs[2])


def test_agrees_with_r_within_simulation_error(R):
    table = np.random.default_rng(2).poisson(1.5, (7, 6))
    theirs = R("set.seed(1); chisq.test(x, simulate.p.value = TRUE, B = 40000)$p.value", x=table)
    ours = fp.correspondence(sparse.csr_array(table), 1).monte_carlo_test(n_resamples=40_000, rng=1)
    assert abs(ours.pvalue - theirs[0]) < 4 * np.sqrt(2 * 0.25 / 40_000)


def test_the_extreme_p_values():
    assert fp.correspondence([[90, 1], [1, 90]]).monte_carlo_test(n_resamples=99).pvalue == 0.01
    for table in ([[2, 4], [1, 2]], [[20, 40], [10, 20]], [[1, 2, 3]]):
        test = fp.correspondence(table).monte_carlo_test(n_resamples=99)
        assert test.pvalue == 1 == test.summary("pt")["monte_carlo_test"]["p-valor"].iloc[0]


def test_large_sample_ellipses_equal_those_of_the_delta_method():
    table = random_table(2, 5, 4) * 1000
    fit = fp.correspondence(table)
    regions = fit.ellipses((2, 1), n_resamples=3000, rng=0)
    for side, points, other in [
        ("rows", fit.rows, fit.columns),
        ("columns", fit.columns, fit.rows),
    ]:
        basis, profiles = other.standard[[2, 1]].to_numpy(), points.profiles.to_numpy()
        within = np.array([np.cov(basis.T, aweights=p, bias=True) for p in profiles])
        ellipses = getattr(regions, side)
        assert_close(ellipses[["x", "y"]], points.principal[[2, 1]])
        for own, mass, (_, e) in zip(within, points.masses, ellipses.iterrows(), strict=True):
            # The centroid moves too, with the variance 1 of standard coordinates.
            expected = (own * (1 / mass - 2) + np.eye(2)) / fit.n * stats.chi2.ppf(0.95, 2)
            cos, sin = np.cos(np.radians(e["angle"])), np.sin(np.radians(e["angle"]))
            half_axes = np.array([[cos, -sin], [sin, cos]]) * [e["width"] / 2, e["height"] / 2]
            # 3,000 resamples give a variance to 2.6%.
            assert_close(half_axes @ half_axes.T, expected, 0.1)


def test_ellipses_repeat_with_their_seed_on_sparse_and_dense_tables_with_rare_points():
    table = np.random.default_rng(4).poisson(1.0, (20, 12))
    table[0], table[:, 0] = 0, 0
    table[0, 1] = table[1, 0] = 1
    dense, thin = (
        fp.correspondence(t, 2).ellipses(n_resamples=30, rng=5)
        for t in (np.asfortranarray(table), sparse.csr_array(table))
    )
    # One count cannot vary within its row, and yet says least of all about that row's profile.
    assert dense.rows["height"].idxmax() == 0
    assert_close(thin.rows, dense.rows)
    assert_close(thin.columns, dense.columns)


def test_one_axis_gives_intervals():
    regions = fp.correspondence(fp.datasets.streaming()).ellipses(n_resamples=50, rng=0)
    assert regions.axes == (1,)
    assert (regions.rows["width"] > 0).all() and not regions.rows[["y", "height"]].any(axis=None)
    assert list(regions.summary("pt")["row_ellipses"]) == ["Eixo 1", "Largura"]


@pytest.mark.parametrize("method", ["ellipses", "monte_carlo_test"])
def test_progress_counts_every_resample(monkeypatch, method):
    done = []
    monkeypatch.setattr(inference, "progress", lambda *_: contextlib.nullcontext(done.append))
    getattr(fp.correspondence(SMALL), method)(n_resamples=33)
    assert sum(done) == 33


@pytest.mark.parametrize(
    ("table", "method", "options", "message"),
    [
        (SMALL / 2, "ellipses", {}, "column 1, row 1 holds 1.5"),
        (SMALL / 2, "monte_carlo_test", {}, "whole counts"),
        (SMALL * 10**9, "monte_carlo_test", {}, "up to 999,999,999"),
        (SMALL, "monte_carlo_test", {"n_resamples": 0}, "n_resamples"),
        (SMALL, "ellipses", {"confidence": 95}, "confidence"),
        (SMALL, "ellipses", {"axes": (1, 3)}, "from 1 to 2"),
        (SMALL, "ellipses", {"axes": (1, 1)}, "two different"),
        ([[1, 1], [2, 2]], "ellipses", {}, "no axis"),
    ],
)
def test_refusals(table, method, options, message):
    with pytest.raises(fp.InputError, match=message):
        getattr(fp.correspondence(table), method)(**options)
