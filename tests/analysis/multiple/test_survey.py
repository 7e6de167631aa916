"""Measurements, excluded categories, v-tests, descriptions, wide answers and coded matrices."""

import html

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import furtado_py as fp
from furtado_py._core.correspondence.methods import direct_fit
from furtado_py._core.correspondence.multiple import counted
from furtado_py._core.correspondence.short_side import ShortSide
from furtado_py._inputs.answers import as_answers
from furtado_py.report._code import code_of
from tests.correspondence_support import assert_like_factominer, random_answers
from tests.support import assert_close

mca, from_matrix = fp.multiple_correspondence, fp.multiple_correspondence_from_matrix
ANSWERS = random_answers(1, variables=6)
DIRECT = pytest.mark.parametrize("method", ["indicator", "burt", "benzecri", "greenacre"])


@pytest.fixture(scope="module")
def tea(R):
    return R("data(tea, package = 'FactoMineR'); tea")


def test_the_workflow_on_tea(R, tea):
    fit = mca(tea, n_axes=5, measurements="age", supplementary_variables=tea.columns[19:])
    R("res <<- FactoMineR::MCA(x, quanti.sup = 19, quali.sup = 20:36, graph = FALSE); 0", x=tea)
    assert_close(fit.measurements, R("res$quanti.sup$coord"))
    assert_close(fit.categories.v_tests, R("res$var$v.test"))
    assert_close(fit.categories.supplementary.v_tests, R("res$quali.sup$v.test"))
    axis, theirs = fit.describe(2), R("FactoMineR::dimdesc(res, 2, proba = 1)[[1]]")
    assert list(axis.variables.index[:3]) == ["where", "price", "how"]
    variables = axis.variables.loc[theirs["quali"].index]
    np.testing.assert_allclose(variables, theirs["quali"], rtol=1e-8)
    np.testing.assert_allclose(axis.measurements, theirs["quanti"].iloc[:, :2], rtol=1e-8)
    assert axis.positive[0] == ("where", "tea shop") and axis.negative[0] == (
        "where",
        "chain store",
    )
    assert "It correlates with 'age' (r = 0.20)." in axis.sentences()
    assert "Eixo 2: Medidas" in str(axis.summary("pt"))


def test_whole_numbers_among_text_are_not_categories_unasked():
    ages = ANSWERS.assign(age=18 + ANSWERS.index % 12)
    for answers in (ages, ages.astype(str), ages.assign(age=ages["age"].mask(ages.index < 3))):
        with pytest.raises(fp.InputError, match=r"'age' has 12 different numbers.*measurements="):
            mca(answers)
    assert mca(ages.astype({"age": "category"})).levels["age"] == 12
    assert len(mca(ages, supplementary_variables="age").categories.supplementary) == 12
    assert mca(ages.apply(lambda column: pd.factorize(column)[0])).levels["age"] == 12
    assert mca(ANSWERS.assign(scale=ANSWERS.index % 11)).levels["scale"] == 11


@pytest.mark.parametrize("keep_data", [True, False])
def test_a_measurement_is_correlated_over_those_who_have_it(keep_data):
    weights = np.resize([1, 2, 3], len(ANSWERS))
    values = ANSWERS["v0"].cat.codes + np.random.default_rng(0).normal(size=len(ANSWERS))
    answers = ANSWERS.assign(x=values.mask(values > 2), same=7.5)
    fit = mca(answers, n_axes=2, weights=weights, measurements=["x", "same"], keep_data=keep_data)
    scores = mca(ANSWERS, n_axes=2, weights=weights).individuals.principal
    rows = answers.index.repeat(weights * answers["x"].notna())
    test = stats.pearsonr(values[rows], scores.loc[rows, 1])
    assert_close(fit.describe(1).measurements.loc["x", "correlation"], test.statistic)
    assert_close(fit.describe(1).measurements.loc["x", "pvalue"], test.pvalue, 1e-8)
    assert fit.measurements.loc["same"].isna().all()


def test_excluded_categories_are_those_of_factominer_and_mjca(R):
    pairs = [("v0", "q0l1"), ("v3", "q3l0")]
    fit = mca(ANSWERS, n_axes=3, exclude=pairs)
    chosen = np.flatnonzero(fit.frequencies.index.isin(pairs)) + 1
    theirs = R("FactoMineR::MCA(x, 3, excl = e, graph = FALSE)[-2]", x=ANSWERS, e=chosen)
    assert_like_factominer(fit.categories, theirs["var"])
    assert_close(fit.individuals.principal, theirs["ind"]["coord"])
    assert_close(fit.transform(ANSWERS), fit.individuals.principal)
    means = [fit.individuals.standard[ANSWERS[name] == level].mean() for name, level in pairs]
    assert_close(fit.categories.supplementary.principal.loc[pairs], pd.DataFrame(means))
    rates = mca(ANSWERS, "benzecri", 3, exclude=pairs).percent.round(2)
    assert_close(rates, theirs["eig"]["modified rates"].iloc[:3])
    for method, name in [("burt", "Burt"), ("greenacre", "adjusted")]:
        kept = np.setdiff1d(np.arange(len(fit.frequencies)) + 1, chosen)
        theirs = R("ca::mjca(x, lambda = l, subsetcat = k)", x=ANSWERS, l=name, k=kept)
        ours = mca(ANSWERS, method, 2, exclude=pairs)
        assert_close(np.sqrt(ours.inertias), theirs["sv"][:2])
        assert_close(ours.percent / 100, theirs["inertia.e"][:2])
        assert_close(ours.individuals.contributions.sum(), [1, 1])


def test_ways_to_name_excluded_categories():
    answers = ANSWERS.assign(code=(ANSWERS.index % 3).where(ANSWERS.index > 9))
    answers.loc[:4, "v1"] = np.nan
    for exclude, expected in [
        ("NA", [("v1", "NA"), ("code", "NA")]),
        (("code", 2), [("code", 2)]),
        ([["code", "2"], "q0l0"], [("v0", "q0l0"), ("code", 2)]),
    ]:
        assert mca(answers, exclude=exclude).excluded.tolist() == expected


def test_v_tests_take_their_sample_size_from_whole_weights_only():
    weights = np.random.default_rng(0).uniform(0.5, 2, len(ANSWERS))
    small, large = (mca(ANSWERS, weights=weights * scale) for scale in (1e-3, 1e3))
    assert_close(small.categories.v_tests, large.categories.v_tests)
    assert_close(small.effective_n, weights.sum() ** 2 / (weights**2).sum())
    doubled = mca(ANSWERS, weights=np.full(len(ANSWERS), 2)).categories.v_tests
    assert_close(doubled, mca(pd.concat([ANSWERS] * 2)).categories.v_tests)
    burt = mca(ANSWERS, "burt").categories.v_tests
    assert_close(burt, mca(ANSWERS).categories.v_tests)


@DIRECT
@pytest.mark.parametrize("excluded", [[], [1, 7, 8]])
def test_the_short_side_equals_the_burt_matrix(method, excluded):
    answers = as_answers(random_answers(2, n=20, variables=15).astype(str)).indicator
    weights = np.resize([1.0, 2.5], 20)
    kept = np.delete(np.arange(sum(answers.sizes)), excluded)
    short, burt = (direct_fit(method, of(answers, weights, kept), 4) for of in (ShortSide, counted))
    assert_close(short.shares, burt.shares)
    assert_close(short.axes.categories.principal, burt.axes.categories.principal)
    assert_close(short.axes.categories.cos2, burt.axes.categories.cos2)
    assert_close(short.axes.means.means, burt.axes.means.means)


def test_more_categories_than_the_burt_matrix_takes():
    codes = np.random.default_rng(0).integers(0, 9, (60, 700))
    codes[:9] = np.arange(9)[:, None]
    fit = mca(codes, n_axes=3)
    simple = fp.correspondence(np.hstack([codes == level for level in range(9)]) * 1.0, n_axes=3)
    assert len(fit.categories) == 6300
    assert_close(fit.inertias, simple.inertias)
    assert_close(fit.individuals.cos2, simple.rows.cos2)


def test_unknown_levels_pull_in_no_direction_and_coordinates_lead_back():
    fit = mca(ANSWERS)
    placed = fit.transform(ANSWERS.assign(v2="new"), unknown="ignore")
    own = fit.categories.standard.loc["v2"].loc[ANSWERS["v2"]].to_numpy() / 6
    assert_close(placed, fit.individuals.principal - own)
    pd.testing.assert_frame_equal(fit.inverse_transform(fit.individuals.principal), ANSWERS)
    modes = fit.inverse_transform([[0, 0]]).iloc[0]
    assert modes.tolist() == ANSWERS.mode().iloc[0].tolist()


@pytest.mark.parametrize("method", ["indicator", "burt", "benzecri", "greenacre", "joint"])
def test_either_matrix_gives_the_analysis_of_the_answers(method):
    fit, dummies = mca(ANSWERS, method, 2), pd.get_dummies(ANSWERS)
    burt = fp.burt_matrix(ANSWERS)
    for matrix in (burt, dummies, dummies.T @ (dummies * 1), fp.indicator_matrix(ANSWERS)):
        again = from_matrix(matrix, method=method, n_axes=2)
        assert again.categories.labels.equals(fit.categories.labels) and again.n == fit.n
        assert_close(again.categories.principal, fit.categories.principal)
        assert_close(again.categories.v_tests, fit.categories.v_tests)
        assert_close(again.transform(ANSWERS), fit.individuals.principal)
        assert again.has_individuals == (len(matrix) == len(ANSWERS)) and again.summary().tables
    for bare in (burt.to_numpy(), sparse.csr_array(dummies.to_numpy(dtype=float))):
        again = from_matrix(bare, fit.levels, method, 2)
        assert_close(again.percent, fit.percent)
        assert again.categories.labels[0] == ("V1", 1)


@pytest.mark.parametrize("include_data", [False, True])
@pytest.mark.parametrize("method", ["indicator", "benzecri", "greenacre", "joint"])
@pytest.mark.filterwarnings("ignore:Joint analysis did not converge")
def test_the_code_of_a_report_excludes_and_bounds_too(R, tea, method, include_data, tmp_path):
    answers = tea[["Tea", "How", "how", "sugar", "where", "always", "age"]]
    exclude = () if method == "joint" else ("How", "other")
    fit = mca(answers, method, 2, measurements="age", exclude=exclude)
    code = code_of(fit, None, include_data)
    exec("".join(code.python), scope := {})
    assert_close(scope["fit"].inertias if "fit" in scope else scope["inertias"], fit.inertias, 1e-9)
    (script := tmp_path / "script.R").write_text("".join(code.r), "utf-8")
    source = "e <- new.env(); capture.output(source(path, e)); e$inertias"
    assert_close(R(source, path=str(script)), fit.inertias, 1e-9)


def test_the_report_says_what_the_axes_oppose_and_what_marks_the_clusters(tmp_path):
    fit = mca(ANSWERS.assign(x=np.arange(200.0)), measurements="x", supplementary_variables="v5")
    clusters = fit.cluster(3)
    fp.write_report(fit, page := tmp_path / "page.html", extras=[clusters])
    text = html.unescape(page.read_text("utf-8"))
    captions = ["The supplementary categories", "The measurements' corr", "The clusters, on the"]
    for words in [*fit.describe(2).sentences(), *clusters.sentences(), *captions]:
        assert words in text


BURT = [[2, 0, 1, 1], [0, 3, 2, 1], [1, 2, 3, 0], [1, 1, 0, 2]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mca(ANSWERS, exclude=("v0", "z")), "the levels of 'v0' are 'q0l0'"),
        (lambda: mca(ANSWERS, exclude=[("z", 1)]), "the active variables are 'v0'"),
        (lambda: mca(ANSWERS, exclude="NA"), "no level of an active variable"),
        (lambda: mca([["a", "a"], ["b", "b"]], exclude=["a", "b"]), "every category"),
        (lambda: mca(ANSWERS, "joint", exclude="q0l0"), "cannot exclude"),
        (lambda: mca(ANSWERS, measurements="v0"), "'v0'"),
        (lambda: mca(ANSWERS.assign(x=np.nan), measurements="x"), "'x' has no values"),
        (lambda: mca(ANSWERS.assign(x=np.inf), measurements="x"), "'x'"),
        (lambda: mca(ANSWERS, measurements="v0", supplementary_variables="v0"), "both pick 'v0'"),
        (lambda: mca(ANSWERS, n_axes=2).describe(3), "from 1 to 2"),
        (lambda: mca(ANSWERS, n_axes=2).inverse_transform([[1, 2, 3]]), "the fit has 2 axes"),
        (lambda: from_matrix(BURT, [2, 3]), "adds up to 5"),
        (lambda: from_matrix(BURT, [3, 1]), "another level of its own variable"),
        (lambda: from_matrix(np.triu(BURT)), "symmetric"),
        (lambda: from_matrix(np.add(BURT, np.diag([1, 0, 0, 0])), [2, 2]), "add up to"),
        (lambda: from_matrix([[1, 1], [0, 1], [1, 0]], [2]), "Row 1 .* one 1"),
        (lambda: from_matrix(fp.datasets.commutes()), "complete variables|indicator matrix"),
        (lambda: from_matrix(np.zeros((3, 2))), "complete variables"),
        (lambda: from_matrix(BURT).individuals, "from a Burt matrix"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()
