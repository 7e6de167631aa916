import mpmath
import numpy as np
import pytest
from hypothesis import given

from furtado_py import InputError, datasets, r
from tests.r.semester.support import agreed, tables
from tests.support import assert_close, assert_printed

SOILS = datasets.soils()
PENGUINS = datasets.penguins().dropna()
TESTS = ["Pillai", "Wilks", "Hotelling-Lawley", "Roy"]
NPK = "within(npk, foo <- sin(1:24))"


def assert_same_model(R, formula, data, **options):
    rest = ", na.action=na.omit" if options else ""
    source = f"manova({formula}, data=data{rest})"
    fit = agreed(R, "manova", [formula, data], options, source, data=data)
    for test in TESTS:
        summary = f"summary({source}, test=test)"
        agreed(R, "summary", [fit, test], {}, summary, origin="manova", data=data, test=test)
    if "Error" not in formula:
        agreed(R, "summary.aov", [fit], {}, f"summary.aov({source})", origin="manova", data=data)


@pytest.mark.parametrize(
    ("formula", "data"),
    [
        ("cbind(Sepal.Length, Sepal.Width, Petal.Length) ~ Species * Petal.Width", "iris"),
        ("cbind(Sepal.Length, Sepal.Width) ~ .", "iris"),
        ("cbind(yield, foo) ~ block + N * P * K", NPK),
        ("cbind(yield, foo) ~ N * P * K + Error(block)", NPK),
        ("cbind(yield, foo) ~ block/N", NPK),
        ("cbind(log(mpg), hp, qsec) ~ wt + factor(cyl) - 1", "mtcars"),
        ("cbind(mpg, hp) ~ wt - 1", "mtcars"),
        ("cbind(mpg, hp) ~ ordered(gear) + I(wt^2)", "mtcars"),
    ],
)
def test_manova_of_r_data(R, formula, data):
    assert_same_model(R, formula, R(data))


def test_incomplete_rows_are_left_out_when_asked(R):
    formula, data = "cbind(Ozone, Temp) ~ factor(Month)", R("airquality")
    assert_same_model(R, formula, data, na_action="na.omit")
    with pytest.raises(InputError, match=r"column 'Ozone', row 5 is missing.*na\.omit"):
        r.manova(formula, data)


def rounding_in_r(roots, df, test):
    """A bound on the relative error that R's null roots give to one term's statistic and F.

    A term has at most ``df`` roots. R sums over all that its eigensolver returns, and the others
    are rounding noise. Pillai's F divides by s − V ≥ 1 / (1 + λ₁), which magnifies that noise.
    """
    roots = np.sort(np.abs(roots))[::-1]
    noise = roots[df:].sum() + len(roots) * np.finfo(float).eps
    return noise * (1 + roots[0]) if test == "Pillai" else noise


@given(tables(3))
def test_manova_equals_live_r(R, frame):
    formula = f"cbind({', '.join(frame.columns[1:-1])}) ~ x0 * g"
    fit = r.manova(formula, frame)
    for test in TESTS:
        source = f"summary(manova({formula}, data), test=test, intercept=TRUE)"
        theirs, roots = R(f"with({source}, list(stats, Eigenvalues))", data=frame, test=test)
        ours = r.summary(fit, test, True).stats
        assert ours["Df"].tolist() == theirs["Df"].tolist()
        for term, own_roots in roots.iterrows():
            mine, rs = ours.loc[term].to_numpy(), theirs.loc[term].to_numpy()
            rtol = 1e-10 + rounding_in_r(own_roots, int(rs[0]), test)
            np.testing.assert_allclose(mine[:-1], rs[:-1], rtol=rtol)
            # A tail probability magnifies the error of its F by half the degrees of freedom.
            np.testing.assert_allclose(mine[-1], rs[-1], rtol=rtol * rs[4] / 2, atol=1e-300)


@pytest.mark.parametrize("test", TESTS)
def test_f_keeps_its_digits_when_the_trace_is_near_one(test):
    y = np.random.default_rng(0).normal(size=(20, 4)) + 100
    stats = r.summary(r.manova("Y ~ 1", {"Y": y}), test, intercept=True).stats
    with mpmath.workdps(50):  # On one degree of freedom, every test is Hotelling's T².
        exact = mpmath.matrix(y.tolist())
        sums = mpmath.ones(1, 20) * exact
        root = (sums * (exact.T * exact - sums.T * sums / 20) ** -1 * sums.T)[0] / 20
    assert root > 1e4
    assert_close(stats.loc["(Intercept)", "approx F"], float(root) * 16 / 4, rtol=1e-13)


def test_a_matrix_response_and_new_rows(R):
    y, g = PENGUINS.select_dtypes("float").to_numpy(), PENGUINS["species"].to_numpy()
    fit = agreed(
        R,
        "manova",
        ["Y ~ g", {"Y": y, "g": g}],
        {},
        "data <- list(); manova(Y ~ g, data=data)",
        Y=y,
        g=g,
    )
    assert_close(r.predict(fit, {"g": ["Gentoo"]})[0], y[g == "Gentoo"].mean(axis=0))
    with pytest.raises(InputError, match="new level 'Emperor'"):
        r.predict(fit, {"g": ["Emperor"]})


def test_residuals_are_not_taken_from_changed_data():
    y = SOILS.to_numpy().copy()
    fit = r.manova("Y ~ x", {"Y": y, "x": np.arange(13.0)})
    y[0] += 1
    with pytest.raises(InputError, match="changed"):
        _ = fit.residuals


@pytest.mark.parametrize("contrasts", ["contr.sum", "contr.helmert"])
def test_other_contrasts(R, contrasts):
    source = f"coef(manova(cbind(yield, foo) ~ block, {NPK}, contrasts=list(block=contrasts)))"
    fit = r.manova("cbind(yield, foo) ~ block", R(NPK), contrasts=contrasts)
    agreed(R, "coef", [fit], {}, source, origin="manova", printed=False, contrasts=contrasts)


@given(tables())
def test_distances_and_normality_equal_live_r(R, frame):
    x = frame.drop(columns="g")
    theirs = R("mahalanobis(x, colMeans(x), cov(x))", x=x)
    assert_close(r.mahalanobis(x, x.mean(), x.cov()), theirs)
    assert_close(r.mahalanobis(x, x.mean(), r.solve(x.cov()), inverted=True), theirs)
    agreed(R, "shapiro.test", [x["x0"]], {}, "shapiro.test(x0)", x0=x["x0"])


def test_box_m_of_iris(R):
    iris = R("iris")
    test = r.boxM(iris.iloc[:, :4], iris["Species"])
    assert_printed([test.statistic, test.p_value], "140.943 3.352034e-20")
    assert "Chi-Sq (approx.) = 140.94, df = 20, p-value < 2.2e-16" in repr(test)
    assert_close(test.cov["setosa"], iris.iloc[:50, :4].cov())


@given(tables())
def test_box_m_equals_rstatix(R, frame):
    x = frame.drop(columns="g")
    test, theirs = r.boxM(x, frame["g"]), R("as.list(rstatix::box_m(x, g))", x=x, g=frame["g"])
    for name in ("statistic", "parameter", "p.value"):
        assert_close(test[name], theirs[name])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.manova("Ca ~ t", SOILS), "two responses"),
        (lambda: r.manova("cbind(Ca, Mg) ~ k", SOILS.assign(k="a")), "'k' has one level"),
        (lambda: r.summary(r.manova("cbind(Ca, Mg) ~ t", SOILS[:3])), "too few for 2"),
        (lambda: r.summary(r.manova("cbind(Ca, t) ~ I(2 * t)", SOILS)), "'t' is constant"),
        (lambda: r.summary(r.manova("cbind(Ca, k = 2 * Ca) ~ t", SOILS)), "'k' is a combination"),
        (lambda: r.boxM(SOILS, list("aaaabbbbbbbbb")), "group 'a' is singular: 4 variables"),
        (lambda: r.mahalanobis(SOILS, 0, np.ones((4, 4))), "cov is singular: column 'Mg'"),
        (lambda: r.shapiro_test([1, 2, np.nan]), "x has 2"),
        (lambda: r.shapiro_test([1, 1, 1]), "the same"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
