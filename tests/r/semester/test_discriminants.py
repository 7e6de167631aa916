import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from furtado_py import FurtadoWarning, InputError, datasets, r
from tests.r.semester.support import agreed, tables
from tests.support import assert_close

SOILS = datasets.soils()
GROUPS = list("aaaaaabbbbbbb")
BOTH = pytest.mark.parametrize("name", ["lda", "qda"])
# R draws among the classes within 1e-5 of the most probable (see ?max.col). This undoes the draw.
MOST_PROBABLE = """best <- max.col(p$posterior, "first"); rows <- seq_along(best)
    stopifnot(p$posterior[cbind(rows, p$class)] >= (1 - 1e-5) * p$posterior[cbind(rows, best)])
    p$class[] <- levels(p$class)[best]; p"""


@BOTH
@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({}, ""),
        ({"prior": [0.2, 0.3, 0.5]}, ", prior=prior"),
        ({"method": "mle"}, ', method="mle"'),
        ({"subset": [*range(9, 140), 9]}, ", subset=subset"),
    ],
)
def test_iris(R, name, options, text):
    data = R("iris")
    given = {"data": data, **options}
    source = f"library(MASS); {name}(Species ~ ., data=data{text})"
    fit = agreed(R, name, ["Species ~ ."], given, source, **given)
    theirs, ours = R(f"predict({{{source}}}, data)", **given), r.predict(fit, data)
    np.testing.assert_allclose(ours.posterior, theirs["posterior"], rtol=1e-10)
    assert list(ours.class_) == list(theirs["class"])
    crossed = f"{source[:-1]}, CV=TRUE)"
    agreed(R, name, ["Species ~ ."], {**given, "CV": True}, crossed, printed=False, **given)


@BOTH
@given(tables())
def test_equals_live_r(R, name, frame):
    given = {"x": frame.drop(columns="g"), "grouping": frame["g"]}
    source = f"library(MASS); {name}(x, grouping=grouping)"
    fit = agreed(R, name, [], given, source, **given)
    predicted = f"p <- predict({{{source}}}, x); {MOST_PROBABLE}"
    agreed(R, "predict", [fit], {}, predicted, origin=name, printed=False, **given)


def test_a_near_tie_goes_to_the_more_probable_class(R):
    given = {"x": np.array([[0.0], [1], [2], [4], [5], [6]]), "g": np.array(list("aaabbb"))}
    new = np.full((50, 1), 3 + 1e-7)
    source = "set.seed(1); p <- predict(MASS::qda(x, g), new);"
    assert set(R(f"{source} p$class", new=new, **given)) == {"a", "b"}
    assert set(R(f"{source} {{{MOST_PROBABLE}}}$class", new=new, **given)) == {"b"}
    assert set(r.predict(r.qda(*given.values()), new).class_) == {"b"}


def test_factors_among_the_variables_and_fewer_dimensions(R):
    data, formula = R("MASS::crabs"), "sp ~ sex * FL + log(RW)"
    agreed(R, "lda", [formula, data], {}, f"library(MASS); lda({formula}, data=data)", data=data)
    data = R("MASS::fgl")
    fit, source = r.lda("type ~ .", data), "predict(MASS::lda(type ~ ., data), dimen=2)"
    agreed(R, "predict", [fit], {"dimen": 2}, source, origin="lda", printed=False, data=data)


@BOTH
@pytest.mark.parametrize("method", ["moment", "mle"])
def test_cross_validation_is_refitting_without_each_row(name, method):
    x, g, fit = SOILS[["Ca", "t"]].to_numpy(), np.array(GROUPS), getattr(r, name)
    options = {"prior": [0.4, 0.6], "method": method}
    refits = [fit(np.delete(x, i, axis=0), np.delete(g, i), **options) for i in range(len(x))]
    expected = [r.predict(each, x[i]).posterior.iloc[0] for i, each in enumerate(refits)]
    assert_close(fit(x, g, CV=True, **options).posterior, expected)


def test_the_discriminants_are_canonical_variates():
    penguins = datasets.penguins().dropna()
    x, g = penguins.select_dtypes("float"), penguins["species"]
    squares = r.cancor(x, pd.get_dummies(g, drop_first=True)).cor ** 2
    assert_close(r.lda(x, g).svd ** 2, squares / (1 - squares) * (len(x) - 3) / 2)


def test_priors_go_by_name_and_a_missing_cell_has_no_class():
    fit = r.lda(SOILS, GROUPS, prior={"b": 0.9, "a": 0.1})
    assert fit.prior.tolist() == [0.1, 0.9]
    classes = r.predict(fit, SOILS[:2].assign(t=[np.nan, 1.0])).class_
    assert classes.isna().tolist() == [True, False]


def test_an_index_picks_rows_by_their_labels():
    data = SOILS.assign(g=GROUPS)
    train = data[1:-1]
    fit = r.lda(formula="g ~ .", data=data, subset=train.index)
    assert_close(fit.scaling, r.lda("g ~ .", train).scaling)


def test_empty_groups_and_collinear_columns_are_named():
    with pytest.warns(FurtadoWarning, match="group 'c' has no rows"):
        fit = r.lda(SOILS, pd.Categorical(GROUPS, list("cab")))
    assert list(r.predict(fit).class_.cat.categories) == list("cab")
    with pytest.warns(FurtadoWarning, match="collinear"):
        twice = r.lda(SOILS.assign(k=2 * SOILS.Ca), GROUPS)
    assert_close(r.predict(twice).posterior, r.predict(fit).posterior)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.lda(SOILS.assign(k=[0.1] * 6 + [0.7] * 7), GROUPS), "'k' is constant within"),
        (lambda: r.qda(SOILS.assign(k=[0.1] * 6 + [*range(7)]), GROUPS), "group 'a'.*'k' is const"),
        (lambda: r.qda(SOILS, list("aaaaaaaaabbbb")), "group 'b' is singular"),
        (lambda: r.qda(SOILS[["Ca", "t"]], list("aaaaaaaaaabbb"), CV=True), "Without row"),
        (lambda: r.lda(SOILS, list("aaaaaaaaaaaab"), CV=True), "'b' has one row"),
        (lambda: r.lda(SOILS.assign(k=np.nan), GROUPS), "column 'k', row .* is missing"),
        (lambda: r.lda(SOILS, [None, *GROUPS[1:]]), "'grouping' is missing in row"),
        (lambda: r.lda(SOILS, GROUPS[1:]), "12 values, and the data 13 rows"),
        (lambda: r.lda(SOILS, ["a"] * 13), "one group only"),
        (lambda: r.lda(SOILS, GROUPS, prior=[0.5, 0.6]), "sum to 1"),
        (lambda: r.lda([1, 3, 0, 4], list("aabb")), "the same means"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
