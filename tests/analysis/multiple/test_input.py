import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import furtado_py as fp
from tests.correspondence_support import random_answers
from tests.support import assert_close

ANSWERS = random_answers(5, n=3000)
CODES = ANSWERS.apply(lambda column: column.cat.codes)
CLEAN = fp.multiple_correspondence(ANSWERS)
mca = fp.multiple_correspondence


@pytest.mark.parametrize(
    "answers",
    [
        ANSWERS.astype(object),
        ANSWERS.astype("string"),
        ANSWERS.to_numpy().astype(str),
        np.ascontiguousarray(ANSWERS.to_numpy()),
        ANSWERS.to_numpy().tolist(),
        ANSWERS.to_dict("list"),
        CODES,
        CODES.astype("Int64") * 1000 - 7,
        np.ascontiguousarray(CODES, dtype=float),
    ],
    ids=lambda answers: type(answers).__name__,
)
def test_every_form_of_answers_gives_the_same(answers):
    fit = mca(answers)
    assert_close(fit.categories.principal, CLEAN.categories.principal)
    assert_close(fit.transform(answers), CLEAN.individuals.principal)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_missing_answer_is_a_category_apart_from_the_text_na(dtype):
    column = pd.Series(["b", None, "NA", np.nan, "a", pd.NA] * 500, dtype=object).astype(dtype)
    fit = mca(ANSWERS.assign(extra=column))
    masses = fit.categories.masses.loc["extra"] * 30
    assert masses.round(9).to_dict() == {"a": 1, "b": 1, "NA": 1, "NA*": 3}
    assert fit.answers["extra"].isna().equals(column.isna())
    assert_close(fit.transform(fit.answers), fit.individuals.principal)
    assert "'extra'" in fit.notes()[0]


def test_levels_keep_their_values():
    answers = {"code": [1, 2, np.nan, 10], "flag": [True, False, True, True], 7: list("bAaB")}
    assert mca(pd.DataFrame(answers)).categories.principal.index.tolist() == [
        *[("code", level) for level in (1, 2, 10, "NA")],
        *[("flag", level) for level in ("False", "True")],
        *[(7, level) for level in "aAbB"],
    ]


def test_unused_levels_and_zero_weights_are_named_and_left_out():
    answers = ANSWERS.assign(v0=ANSWERS["v0"].cat.add_categories(["never", "weightless"]))
    answers = pd.concat([answers, answers.iloc[:1].rename({0: "last"})])
    answers.loc["last", "v0"] = "weightless"
    weights = pd.Series(np.r_[np.ones(3000), 0], answers.index)[::-1]
    with pytest.warns(fp.FurtadoWarning, match="left out") as caught:
        fit = mca(answers, weights=weights)
    assert "'v0: never', 'v0: weightless'" in str(caught[1].message)
    assert fit.left_out["zero_weights"] == ("last",)
    assert_close(fit.individuals.principal, CLEAN.individuals.principal)


def test_constant_answers_have_no_axis():
    fit = mca([["a", "b"]] * 3)
    assert fit.inertias.empty and fit.total_inertia == 0
    assert "same answer" in str(fit.summary())


def test_many_variables_and_many_levels():
    rng = np.random.default_rng(0)
    codes = np.column_stack([rng.integers(size, size=5000) for size in (2, 200, 3, 127, 2, 2, 7)])
    indicator = pd.get_dummies(pd.DataFrame(codes).astype("category")).to_numpy(dtype=float)
    fit = mca(codes, n_axes=2)
    assert np.array_equal(fit.burt, indicator.T @ indicator)
    assert_close(fit.individuals.principal, indicator @ fit.categories.standard / 7)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mca(ANSWERS.assign(id=ANSWERS.index.astype(str))), "'id' has 3,000 different"),
        (lambda: mca({"a": [1, 2] * 50_000, "id": range(100_000)}), "'id' has 100,000"),
        (lambda: mca(ANSWERS.head(12).assign(name=list("abcdefghijkl"))), "'name'.*identifiers"),
        (lambda: mca(ANSWERS.assign(mm=ANSWERS.index % 50 / 7)), "'mm'.*measurements"),
        (lambda: mca(np.arange(9000 * 2).reshape(2, -1).T % 3000), "6,000 categories"),
        (lambda: mca(np.arange(9000 * 2).reshape(2, -1).T % 600, "joint"), "up to 1,000"),
        (lambda: mca(ANSWERS.set_axis(list("aabc"), axis=1)), "more than one column named 'a'"),
        (lambda: mca({"a": [[1], [2]]}), "'a' holds an unhashable"),
        (lambda: mca(ANSWERS.head(0)), "empty"),
        (lambda: mca("answers.csv"), "must be a table"),
        (lambda: mca(sparse.eye_array(3)), "sparse"),
        (lambda: mca(ANSWERS, "adjusted"), "'greenacre'"),
        (lambda: mca(ANSWERS[["v0"]], "joint"), "two active variables"),
        (lambda: mca(ANSWERS, n_axes=0), "n_axes"),
        (lambda: mca(ANSWERS, weights="w"), "no column 'w'"),
        (lambda: mca(ANSWERS, weights=[1, 2]), "2 values for 3,000 rows"),
        (lambda: mca(ANSWERS, weights=np.r_[1, -1, np.ones(2998)]), "row 2.*negative"),
        (lambda: mca(ANSWERS, weights=np.r_[np.nan, np.ones(2999)]), "row 1.*missing"),
        (lambda: mca(ANSWERS, weights=np.zeros(3000)), "Every weight is zero"),
        (lambda: mca(ANSWERS, supplementary_variables="z"), "no 'z'"),
        (lambda: mca(ANSWERS, supplementary_variables=ANSWERS.columns), "no active variable"),
        (lambda: mca([["a", "x"], ["b", "y"], ["c", "x"]], supplementary_individuals=2), "'c'"),
        (lambda: CLEAN.transform(ANSWERS.assign(v1="new")), "row 1: 'v1' has the level 'new'"),
        (lambda: CLEAN.transform(ANSWERS.assign(v1=None)), "'v1' has a missing answer"),
        (lambda: CLEAN.transform(ANSWERS[["v0", "v1", "v3"]]), "lacks the variable 'v2'"),
        (lambda: CLEAN.transform([["a"]]), "the fit needs 4"),
        (lambda: CLEAN.reconstruct(-1), "m must be"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()


@pytest.mark.parametrize("n_axes", [0, -1, "two"])
def test_individuals_on_refuses_what_is_no_count(n_axes):
    fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    with pytest.raises(fp.InputError, match="n_axes"):
        fit.individuals_on(n_axes)
