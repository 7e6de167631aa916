import numpy as np
import pandas as pd
import polars as pl
import pytest

from furtado_py import InputError, datasets, r
from furtado_py.r._formula.design import model_matrix
from furtado_py.r._formula.model import model_frame
from tests.support import assert_close

SOILS = datasets.soils()
GROUPS = list("aaaaaabbbbbbb")


@pytest.mark.parametrize(
    "formula",
    [
        "cbind(yield, z) ~ block + N * P * K",
        "yield ~ . - 1",
        "yield ~ x.y + N - 1",
        "yield ~ N:P + N:K",
        "yield ~ N/P + log(x.y) + I(z^2)",
        "yield ~ (N + P + K)^2 - N:P",
        "yield ~ P %in% N + N",
        "~ x.y:N + ordered(block)",
        "~ 0 + N * P",
        "cbind(a = log(yield), z * 2) ~ I(z >= 0) * x.y",
    ],
)
def test_the_model_matrix_is_rs(R, formula):
    data = R("within(npk, {x.y <- 1:24 / 3; z <- sin(1:24)})")
    theirs = R("model.matrix(as.formula(f), data)", f=formula, data=data)
    theirs = theirs.drop(columns="(Intercept)", errors="ignore")
    ours = model_matrix(model_frame(formula, data)).table
    assert list(ours.columns) == list(theirs.columns)
    assert_close(ours.stacked(), theirs)


@pytest.mark.parametrize(
    "expression",
    [
        "I(big^2)",
        "I(big * big * big * big * big)",
        "I(big^-1)",
        "I(small + small)",
        "log(small)",
        "I(-u + v)",
        "I((k > 0) + (k > 1))",
        "I(k > 1 | u)",
        "I(k >= 1 & small != 2)",
        "I(x > 1)",
        "I(x > 1 & v)",
        "I(-2^2 * x)",
    ],
)
def test_expressions_follow_rs_rules(R, expression):
    data = pd.DataFrame({"u": [True, True, False], "v": [True, False, False], "k": [0, 1, 2]})
    data = data.assign(big=np.int32([50_000, 2, 3]), small=np.int8([1, 2, 100]), x=[0.5, np.nan, 3])
    theirs = R(f"with(lapply(data, as.double), as.double({expression}))", data=data)
    ours = model_frame(f"{expression} ~ 1", data).response
    np.testing.assert_allclose(ours.astype(float), theirs, rtol=1e-15)


def test_matrices_in_an_expression_are_paired_by_position():
    data = {"A": SOILS[["Ca", "Mg"]], "B": SOILS[["SB", "t"]], "x": SOILS["t"]}
    cells = SOILS.to_numpy()
    expected = (cells[:, :2] - cells[:, 2:]) / cells[:, 3:]
    assert_close(model_frame("I((A - B) / x) ~ 1", data).response, expected)


def test_a_difference_of_counts_stays_whole():
    counts = r.xtabs("cbind(ill, well = n - ill) ~ g", {"g": ["a"], "n": [5], "ill": [2]})
    assert counts.to_numpy().tolist() == [[2, 3]]
    assert counts.to_numpy().dtype == np.int64


@pytest.mark.parametrize(
    "names",
    [
        ["a b", "x:y", "1", "I(1/0)"],
        ["`", "{exit()}", "log(Ca)", "Error(g)"],
        ["~", ".", "g + 1", "class"],
        ["cbind(g, g)", "v0", "", "teor de cálcio (%)"],
    ],
)
def test_column_names_stay_text(names):
    data = SOILS.set_axis(names, axis=1).assign(g=GROUPS)
    fit = r.lda("g ~ .", data)
    assert list(fit.scaling.index) == names
    assert_close(fit.scaling, r.lda(SOILS, GROUPS).scaling)
    assert_close(r.predict(fit, data.iloc[:, ::-1]).x, r.predict(fit).x)
    with pytest.raises(InputError, match="newdata has no column"):
        r.predict(fit, data.drop(columns=names[2]).assign(Ca=1.0))


def test_names_in_backticks_and_other_data_frames():
    data = SOILS.set_axis(["a b", "yield", "c~d", "e"], axis=1)
    expected = r.manova("cbind(Ca, Mg) ~ SB", SOILS).coefficients
    for each in (data, pl.from_dict(data.to_dict("list")), dict(data)):
        assert_close(r.manova("cbind(`a b`, yield) ~ `c~d`", each).coefficients, expected)
    assert_close(r.manova("cbind(d$Ca, d$Mg) ~ d$SB", {"d": SOILS}).coefficients, expected)


@pytest.mark.parametrize(
    ("formula", "data", "message"),
    [
        ("Ca + Mg", SOILS, "A formula is text"),
        ("~ Ca +", SOILS, "not valid"),
        ("~ Ca | Mg", SOILS, "not valid"),
        ("~ log(Ca", SOILS, "not closed"),
        ("~ K", SOILS, "no column 'K'"),
        ("~ print(Ca)", SOILS, "but not 'print'"),
        ("~ Ca[1]", SOILS, "cannot be worked out"),
        ("~ I(Ca - Ca[1])", SOILS, "cannot be worked out"),
        ("~ log(Ca, Mg)", SOILS, "cannot be worked out"),
        ("~ I(g + g)", {"g": GROUPS}, "cannot be worked out"),
        ("~ Ca", None, "needs data="),
        ("~ .", SOILS[["Ca", "Ca"]], "2 columns named 'Ca'"),
        ("~ a + b", {"a": np.ones(3), "b": np.ones(4)}, "'b' has 4 rows"),
        ("~ a + b", {"a": SOILS.Ca, "b": SOILS.Mg[::-1]}, "indexes of data and b disagree"),
    ],
)
def test_bad_formulas_are_named(formula, data, message):
    with pytest.raises(InputError, match=message):
        model_frame(formula, data)
