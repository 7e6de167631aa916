import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import furtado_py as fp
from furtado_py._core.correspondence.methods import METHODS
from tests.correspondence_support import (
    assert_each_axis_close,
    assert_like_factominer,
    exact_axes,
    random_answers,
    seeds,
)
from tests.support import assert_close, frozen

EVERY_METHOD = pytest.mark.parametrize("method", METHODS)
LAMBDA = {"burt": "Burt", "greenacre": "adjusted", "joint": "JCA"}


def assert_like_mca(fit, theirs):
    k = len(fit.inertias)
    assert_close(fit.inertias, np.asarray(theirs["eig"])[:k, 0])
    assert_close(fit.percent, np.asarray(theirs["eig"])[:k, 1])
    assert_like_factominer(fit.categories, theirs["var"])
    assert_like_factominer(fit.individuals, theirs["ind"])
    assert_close(fit.eta2, theirs["var"]["eta2"])
    if "quali.sup" in theirs:
        assert_like_factominer(fit.categories.supplementary, theirs["quali.sup"])
        assert_close(fit.supplementary_eta2, theirs["quali.sup"]["eta2"])
    if "ind.sup" in theirs:
        assert_like_factominer(fit.individuals.supplementary, theirs["ind.sup"])


def assert_like_mjca(fit, theirs):
    # Joint analysis is iterative on both sides.
    rtol = 1e-7 if fit.method == "joint" else 1e-10
    ours = pd.concat([fit.categories.principal, fit.categories.supplementary.principal])
    coordinates = np.asarray(theirs["colpcoord"])[:, :2]
    # mjca has the signs of LAPACK, so each axis is turned to our rule.
    roots = np.sqrt(fit.categories.masses.to_numpy())
    assert_close(ours, coordinates * np.sign(roots @ coordinates[: len(roots)]), rtol)
    assert_close(np.sqrt(fit.inertias), np.asarray(theirs["sv"])[:2], rtol)
    assert_close(fit.total_inertia, theirs["inertia.t"], rtol)
    if fit.method != "joint":
        assert_close(fit.percent / 100, np.asarray(theirs["inertia.e"])[:2])


def test_equals_frozen_factominer():
    reference = frozen("labelled")
    fit = fp.multiple_correspondence(
        reference["answers"], n_axes=2, weights=reference["weights"], supplementary_variables=4
    )
    assert_like_mca(fit, reference["MCA"])


@pytest.mark.parametrize("method", ["burt", "greenacre"])
def test_equals_frozen_mjca(method):
    reference = frozen("labelled")
    fit = fp.multiple_correspondence(reference["answers"], method, 2, supplementary_variables=4)
    assert_like_mjca(fit, reference[method])


@settings(max_examples=10)
@given(seed=seeds)
def test_equals_live_factominer_with_missing_answers(R, seed):
    answers = random_answers(seed, variables=5)
    answers.iloc[20:35, 1] = np.nan
    theirs = R(
        "f <- FactoMineR::MCA(x, ncp = 4, quali.sup = 3, ind.sup = 1:4, graph = FALSE);"
        "f[names(f) != 'call']",
        x=answers,
    )
    fit = fp.multiple_correspondence(
        answers, n_axes=4, supplementary_variables="v2", supplementary_individuals=range(4)
    )
    assert_like_mca(fit, theirs)


def test_tea(R):
    tea = R("data(tea, package = 'FactoMineR'); tea[, -19]")
    theirs = R("FactoMineR::MCA(x, quali.sup = 19:35, graph = FALSE)[-2]", x=tea)
    fit = fp.multiple_correspondence(tea, n_axes=5, supplementary_variables=tea.columns[18:])
    assert_like_mca(fit, theirs)


@pytest.mark.parametrize("method", LAMBDA)
def test_wg93(R, method):
    answers = R("data(wg93, package = 'ca'); wg93[, 1:6]")
    theirs = R(
        "ca::mjca(x, lambda = l, supcol = 5:6, epsilon = 1e-11, maxit = 5000)",
        x=answers,
        l=LAMBDA[method],
    )
    fit = fp.multiple_correspondence(answers, method, 2, supplementary_variables=["sex", "age"])
    assert_like_mjca(fit, theirs)
    if method != "joint":
        assert_close(fit.categories.cos2, np.asarray(theirs["colcor"])[:20, :2])


def test_joint_percentages_sum_to_the_fit_between_variables(R):
    answers = R("data(wg93, package = 'ca'); wg93[, 1:4]")
    fit = fp.multiple_correspondence(answers, "joint")
    printed = R("capture.output(summary(ca::mjca(x, lambda = 'JCA')))", x=answers)
    assert f"{fit.percent.sum():.1f}%" in " ".join(printed)
    variables = fit.burt.index.get_level_values("variable").to_numpy()
    between = variables[:, None] != variables
    misfit = [
        ((fit.burt - fit.reconstruct(m)) ** 2 / fit.reconstruct(0)).to_numpy()[between].sum()
        for m in (0, 2)
    ]
    assert_close(fit.percent.sum(), 100 * (1 - misfit[1] / misfit[0]))


def test_benzecri_on_wg93(R):
    fit = fp.multiple_correspondence(R("data(wg93, package = 'ca'); wg93[, 1:4]"), "benzecri", 1)
    assert round(fit.percent[1], 2) == 50.73


@settings(max_examples=15)
@given(seeds)
def test_it_is_simple_analysis_of_the_indicator_and_burt_matrices(seed):
    answers = random_answers(seed)
    fit = fp.multiple_correspondence(answers)
    simple = fp.correspondence(fp.indicator_matrix(answers))
    for ours, reference in [(fit.categories, simple.columns), (fit.individuals, simple.rows)]:
        for field in ("principal", "standard", "masses", "distances", "contributions", "cos2"):
            assert_close(getattr(ours, field), getattr(reference, field))
    assert_close(fit.total_inertia, (len(fit.categories) - 4) / 4)
    assert_close(fit.eta2.mean(), fit.inertias)
    burt = fp.multiple_correspondence(answers, "burt")
    assert_close(burt.inertias, fit.inertias**2)
    assert_close(burt.categories.cos2, fp.correspondence(fit.burt).columns.cos2)
    for whole in (fit, burt):
        assert_close(whole.reconstruct(len(fit.inertias)), fit.burt)
    above = fit.inertias[fit.inertias > 1 / 4]
    benzecri = fp.multiple_correspondence(answers, "benzecri")
    assert_close(benzecri.inertias, (4 / 3 * (above - 1 / 4)) ** 2)
    assert_close(benzecri.percent.sum(), 100)
    assert fit.axes_to_keep() == benzecri.axes_to_keep() == len(above)


@pytest.mark.parametrize("method", ["greenacre", "joint"])
def test_two_variables_give_their_simple_analysis(method):
    answers = random_answers(3, variables=2)
    fit, simple = fp.multiple_correspondence(answers, method, 2), fp.correspondence(answers, 2)
    assert_close(fit.inertias, simple.inertias)
    assert_close(fit.percent, simple.percent)
    assert_close(fit.reconstruct(2).loc["v0", "v1"], simple.reconstruct(2))


@EVERY_METHOD
def test_identities_of_every_method(method):
    answers = random_answers(1, variables=6)
    fit = fp.multiple_correspondence(answers, method, 2)
    for points in (fit.categories, fit.individuals):
        assert_close(points.contributions.sum(), [1, 1])
    scores = fit.individuals.principal
    between = [scores.groupby(answers[v], observed=True).transform("mean").var() for v in answers]
    assert_close(fit.eta2, pd.DataFrame(between) / scores.var())
    assert_close(fit.transform(answers.iloc[:, ::-1].astype(str)), scores)
    shuffled = fp.multiple_correspondence(answers.sample(frac=1, random_state=0), method, 2)
    assert_close(shuffled.individuals.principal.sort_index(), scores)
    assert_close(fit.summary("pt")["categories"]["Eixo 2"], fit.categories.principal[2])
    if method != "joint":
        assert_close(fp.multiple_correspondence(answers, method).percent.loc[:2], fit.percent)


@EVERY_METHOD
def test_weights_are_repeated_rows(method):
    answers = random_answers(1, variables=6)
    weights = np.random.default_rng(0).integers(1, 5, len(answers))
    options = {"method": method, "n_axes": 2, "supplementary_variables": "v0"}
    fit = fp.multiple_correspondence(answers.assign(w=weights), weights="w", **options)
    repeated = fp.multiple_correspondence(answers.loc[answers.index.repeat(weights)], **options)
    assert fit.n == repeated.n
    assert_close(fit.percent, repeated.percent)
    assert_close(fit.categories.supplementary.cos2, repeated.categories.supplementary.cos2)
    assert_close(fit.individuals.standard, repeated.individuals.standard.groupby(level=0).first())


@pytest.mark.parametrize("method", ["indicator", "burt"])
def test_a_supplementary_copy_lies_on_the_active_one(method):
    answers = random_answers(2)
    copied = pd.concat([answers["v1"].rename("copy"), answers], axis=1)
    fit = fp.multiple_correspondence(copied, method, supplementary_variables="copy")
    for field in ("principal", "standard", "distances", "cos2"):
        extra, active = getattr(fit.categories.supplementary, field), getattr(fit.categories, field)
        assert_close(extra.loc["copy"], active.loc["v1"])


@pytest.mark.parametrize("copies", [1, 2], ids=["indicator matrix", "Burt matrix"])
def test_tiny_inertias_keep_their_digits(copies):
    rows = ["aaa", "bbb", "ccc", "abb", "ccb", "aac", "bcc"] * copies
    answers, weights = [list(row) for row in rows], np.tile([3e9, 2e9, 1e9, 1, 3, 7, 20], copies)
    fit = fp.multiple_correspondence(answers, weights=weights)
    values, standard = exact_axes(fp.indicator_matrix(answers) * weights[:, None], 6)
    assert values[-1] ** 2 < 1e-9
    assert_each_axis_close(fit.inertias, values**2)
    # The variables nearly coincide, so the sums of the sign rule tie: match the oracle's signs.
    ours = fit.categories.standard.to_numpy()[:, 2:]
    assert_each_axis_close(ours, standard[:, 2:] * np.sign((ours * standard[:, 2:]).sum(axis=0)))


@pytest.mark.parametrize("method", ["benzecri", "greenacre", "joint"])
def test_one_axis_or_none(method):
    crossed = [[a, b, c] for a in "xy" for b in "xyz" for c in "xy"]
    fit = fp.multiple_correspondence(crossed, method)
    assert fit.inertias.empty and fit.total_inertia == 0 and fit.axes_to_keep() == 0
    assert fit.individuals.principal.shape == (12, 0)
    assert "there is no axis" in str(fit.summary())
    fit = fp.multiple_correspondence(crossed + [list("xxx"), list("yyy")] * 3, method)
    assert len(fit.inertias) == fit.axes_to_keep() >= 1


def test_without_data_the_result_does_not_grow_with_n():
    small, large = (
        fp.multiple_correspondence(pd.concat([random_answers(1)] * k), keep_data=False)
        for k in (2, 200)
    )
    assert len(pickle.dumps(large)) == len(pickle.dumps(small))
    assert large.answers is None and "individuals" not in large.summary().tables
    assert_close(large.transform(random_answers(1)), small.transform(random_answers(1)))
    with pytest.raises(fp.InputError, match="keep_data=False"):
        _ = large.individuals


def test_the_result_pickles_and_outlives_its_input():
    answers = random_answers(1)
    fit, reference = fp.multiple_correspondence(answers), fp.multiple_correspondence(answers.copy())
    answers.iloc[:, 0] = answers.iloc[0, 0]
    copy = pickle.loads(pickle.dumps(fit))
    assert_close(copy.individuals.principal, reference.individuals.principal)
    pd.testing.assert_frame_equal(copy.answers, random_answers(1))


def test_joint_cos2_leaves_unexplained_what_the_cor_of_mjca_does(R):
    answers = R("data(wg93, package = 'ca'); wg93[, 1:4]")
    cor = R("ca::mjca(x, lambda = 'JCA', maxit = 5000, epsilon = 1e-10)$colcor", x=answers)
    fit = fp.multiple_correspondence(answers, "joint")
    variable = fit.categories.labels.codes[0]
    residuals = fp.standardized_residuals(fit.burt.to_numpy())
    between = (residuals**2 * (variable[:, None] != variable)).sum(axis=1)
    unexplained = (1 - fit.categories.cos2.sum(axis=1)) * fit.categories.inertias
    assert np.allclose(1 - unexplained / between, np.ravel(cor), rtol=1e-7, atol=0)
