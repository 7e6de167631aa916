import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, sparse

import furtado_py as fp
from tests.support import assert_close

pytest.importorskip("sklearn")

from sklearn.cross_decomposition import CCA as IterativeCCA
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from furtado_py.estimators import CA, CCA, MCA

LINNERUD = fp.datasets.linnerud()
X, Y = LINNERUD.iloc[:, :3], LINNERUD.iloc[:, 3:]
TABLE = fp.datasets.commutes()
PENGUINS = fp.datasets.penguins()
ANSWERS = PENGUINS[["species", "island", "sex"]].dropna()
# The checks' random data have empty rows and collinear columns, which we rightly name.
quiet = pytest.mark.filterwarnings("ignore::furtado_py.errors.FurtadoWarning")


@quiet
@estimator_checks.parametrize_with_checks([CCA(), CCA(ridge=0.1, with_y=False), CA(), MCA()])
def test_estimator_checks(estimator, check):
    check(estimator)


@quiet
@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize("estimator", [CCA, CA, MCA])
@pytest.mark.parametrize(
    "check",
    [
        "check_dataframe_column_names_consistency",
        "check_get_feature_names_out_error",
        "check_global_output_transform_pandas",
        "check_set_output_transform",
        "check_set_output_transform_pandas",
        "check_transformer_get_feature_names_out",
        "check_transformer_get_feature_names_out_pandas",
    ],
)
def test_checks_of_names_and_output(estimator, check):
    getattr(estimator_checks, check)(estimator.__name__, estimator())


@pytest.mark.parametrize("form", [pd.DataFrame, np.asarray])
def test_cca_gives_the_scores_of_the_labelled_analysis(form):
    fit, cca = fp.canonical_correlation(X, Y), CCA()
    u, v = cca.fit_transform(form(X), form(Y))
    assert_close(u, fit.x.scores[[1, 2]])
    assert_close(v, fit.y.scores[[1, 2]])
    assert_close(cca.transform(form(X)), u)
    assert_close(cca.score(form(X), form(Y)), fit.correlations[[1, 2]].mean())


def test_cca_finds_the_correlations_of_scikit_learn():
    u, v = IterativeCCA(2, tol=1e-15).fit_transform(X, Y)
    assert_close(CCA().fit(X, Y).correlations_, np.corrcoef(u.T, v.T).diagonal(2), 1e-7)


def test_cca_pairs_y_by_its_labels():
    cca = CCA().fit(X, Y)
    assert_close(cca.transform(X, Y.iloc[:, ::-1])[1], cca.transform(X, Y)[1])
    with pytest.raises(fp.InputError, match="indexes of X and y disagree"):
        cca.fit(X, Y[::-1])


def test_cca_takes_the_same_names_in_both_sets():
    x, y = (PCA().set_output(transform="pandas").fit_transform(values) for values in (X, Y))
    assert_close(CCA().fit(x, y).score(x, y), CCA().fit(X, Y).score(X, Y))


def test_cca_names_a_constant_column_and_still_takes_it():
    x = X.assign(Laps=1)
    with pytest.warns(fp.FurtadoWarning, match="Laps"):
        cca = CCA().fit(x, Y)
    assert_close(cca.transform(x), CCA().fit(X, Y).transform(X))


def test_cca_feeds_a_later_step():
    pipeline = make_pipeline(StandardScaler(), CCA(None, with_y=False), LinearRegression())
    pipeline.set_output(transform="pandas").fit(X, Y)
    assert pipeline[-1].feature_names_in_.tolist() == ["cca0", "cca1", "cca2"]
    assert_close(pipeline.predict(X), LinearRegression().fit(X, Y).predict(X))


def test_a_grid_search_scores_each_ridge_by_its_held_out_correlation():
    rng = np.random.default_rng(0)
    shared = rng.normal(size=(60, 1))
    x, y = shared + rng.normal(size=(60, 80)), shared + rng.normal(size=(60, 30))
    ridges, (train, test) = [0.01, 10], np.split(np.arange(60), [40])
    search = GridSearchCV(make_pipeline(CCA(1)), {"cca__ridge": ridges}, cv=[(train, test)])
    scores = search.fit(x, y).cv_results_["mean_test_score"]
    for ridge, score in zip(ridges, scores, strict=True):
        s = np.cov(x[train], y[train], rowvar=False) + ridge * np.eye(110)
        to_y = np.linalg.solve(s[80:, 80:], s[80:, :80])
        a = linalg.eigh(s[:80, 80:] @ to_y, s[:80, :80])[1][:, -1]
        assert_close(score, np.corrcoef(x[test] @ a, y[test] @ to_y @ a)[0, 1], 1e-8)


@pytest.mark.parametrize("form", [pd.DataFrame, np.asarray, sparse.csr_array, sparse.coo_matrix])
def test_ca_gives_the_rows_of_the_labelled_analysis(form):
    fit, ca = fp.correspondence(TABLE, n_axes=2), CA()
    assert_close(ca.fit_transform(form(TABLE)), fit.rows.principal)
    assert_close(ca.score(form(TABLE)), fit.inertias.sum())


def test_ca_leaves_totals_out_and_puts_an_empty_row_at_the_origin():
    table = TABLE.assign(Total=TABLE.sum(axis=1))
    with pytest.warns(fp.FurtadoWarning, match="Total"):
        ca = CA().set_output(transform="pandas").fit(table)
    table.loc["Island"] = 0
    placed = ca.transform(table)
    assert placed.loc["Island"].to_dict() == {"ca0": 0, "ca1": 0}
    assert_close(placed[:-1], CA().fit_transform(TABLE))
    assert ca.score(table[-1:]) == 0


@pytest.mark.parametrize("method", ["indicator", "burt", "benzecri", "greenacre", "joint"])
def test_mca_gives_the_individuals_of_the_labelled_analysis(method):
    rng = np.random.default_rng(0)
    answers = (rng.normal(size=(300, 2)) @ rng.normal(size=(2, 8))).round().clip(-1, 1)
    fit, mca = fp.multiple_correspondence(answers, method, 2), MCA(method=method)
    assert_close(mca.fit_transform(answers), fit.individuals.principal)
    assert_close(mca.inertias_, fit.inertias)


@pytest.mark.parametrize(
    "form", [np.asarray, lambda f: f.to_numpy().tolist(), lambda f: f.set_axis([2, 0, 1], axis=1)]
)
def test_mca_takes_answers_without_names(form):
    mca = MCA().fit(form(ANSWERS))
    assert_close(mca.transform(form(ANSWERS)), MCA().fit_transform(ANSWERS))
    assert_close(mca.score(form(ANSWERS)), mca.inertias_.sum())


def test_mca_names_a_level_that_it_has_not_seen():
    with pytest.raises(fp.InputError, match="'Anvers'"):
        MCA().fit(ANSWERS).transform(ANSWERS.assign(island="Anvers"))


@quiet
def test_mca_feeds_a_classifier():
    pipeline = make_pipeline(MCA(3), LogisticRegression())
    folds = KFold(3, shuffle=True, random_state=0)
    scores = cross_val_score(pipeline, PENGUINS[["island", "sex"]], PENGUINS["species"], cv=folds)
    assert scores.min() > 0.6  # the largest species has 44%


@pytest.mark.parametrize("estimator", [CCA, CA, MCA])
def test_a_bad_number_of_components_is_named(estimator):
    with pytest.raises(fp.InputError, match="n_components"):
        estimator(0).fit(X, Y)


def test_without_scikit_learn_the_message_says_how_to_get_it():
    source = "import sys; sys.modules['sklearn'] = None; import furtado_py; furtado_py.estimators"
    run = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert "MissingDependency" in run.stderr
    assert "pip install scikit-learn" in run.stderr


@pytest.mark.parametrize("ridge", [None, 5.0])
@pytest.mark.parametrize("n_components", [1, 2, 3])
def test_cca_predicts_and_goes_back_by_least_squares(n_components, ridge):
    cca = CCA(n_components, ridge=ridge).fit(X, Y)
    u, v = cca.transform(X, Y)
    assert_close((X - X.mean()).to_numpy() @ cca.x_weights_, u)
    assert_close((Y - Y.mean()).to_numpy() @ cca.y_weights_, v)
    assert_close(cca.x_loadings_, np.corrcoef(X.T, u.T)[:3, 3:])
    assert_close(cca.y_loadings_, np.corrcoef(Y.T, v.T)[:3, 3:])
    assert_close(cca.predict(X), LinearRegression().fit(u, Y).predict(u))
    x, y = cca.inverse_transform(u, v)
    assert_close(x, LinearRegression().fit(u, X).predict(u))
    assert_close(y, LinearRegression().fit(v, Y).predict(v))


@quiet
def test_cca_predicts_past_a_constant_and_a_repeated_column():
    x = X.assign(one=1.0, again=X.iloc[:, 0])
    expected = LinearRegression().fit(X, Y).predict(X)
    assert_close(CCA(None).fit(x, Y).predict(x), expected)
    assert_close(CCA(None).fit(X, Y.iloc[:, 0]).predict(X), expected[:, 0])
    cca = CCA(None).fit(x, Y)
    assert_close(cca.inverse_transform(cca.transform(x)), x)


@quiet
def test_all_axes_give_the_profiles_and_the_answers_back():
    table = TABLE.assign(Boat=0)
    ca, mca = CA(None).fit(table), MCA(None).fit(ANSWERS)
    assert_close(ca.inverse_transform(ca.transform(table)), table.div(table.sum(axis=1), axis=0))
    assert mca.inverse_transform(mca.transform(ANSWERS)).tolist() == ANSWERS.to_numpy().tolist()
    with pytest.raises(fp.InputError, match="1 columns for 4 components"):
        ca.inverse_transform([[0.0]])


def test_a_rare_level_does_not_spoil_cross_validation():
    answers = ANSWERS[["island", "sex"]].astype(object)
    answers.iloc[0, 0] = "Anvers"
    model = make_pipeline(MCA(handle_unknown="ignore"), LogisticRegression())
    assert np.isfinite(cross_val_score(model, answers, ANSWERS.species, error_score="raise")).all()
    seen = MCA(handle_unknown="ignore").fit(answers[1:])
    sex = seen.analysis_.categories.standard.loc["sex", answers.sex.iloc[0]]
    assert_close(seen.transform(answers[:1])[0], sex / 2)
    with pytest.raises(fp.InputError, match="'Anvers'"):
        seen.set_params(handle_unknown="error").transform(answers)


def test_a_row_of_totals_stays_out_of_the_predictions_too():
    x, y = (pd.concat([own, own.sum().to_frame("Total").T]) for own in (X, Y))
    with pytest.warns(fp.FurtadoWarning, match="'Total'"):
        cca = CCA().fit(x, y)
    assert_close(cca.predict(X), CCA().fit(X, Y).predict(X))
    assert CCA(summary_rows=False).fit(x, y).analysis_.n == len(x)


def test_the_options_that_the_warnings_name_are_parameters():
    table = pd.concat([TABLE, TABLE.sum().to_frame("Total").T])
    assert len(CA(summary_rows=False).fit(table).analysis_.rows) == len(table)
    answers = ANSWERS.assign(count=1 + np.arange(len(ANSWERS)) % 3)
    assert "count" in MCA(weights=False).fit(answers).analysis_.variables
    assert MCA(weights="count").fit(answers).analysis_.n == answers["count"].sum()
