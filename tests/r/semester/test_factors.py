import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from furtado_py import FurtadoWarning, InputError, datasets, r
from tests.r.semester.support import agreed, tables
from tests.support import assert_close

SOILS = datasets.soils()


@pytest.mark.parametrize(
    ("name", "factors", "options"),
    [
        ("swiss", 1, {"scores": "regression"}),
        ("swiss", 2, {"scores": "Bartlett"}),
        ("mtcars", 3, {"scores": "Bartlett", "rotation": "promax"}),
        ("mtcars", 2, {"rotation": "none"}),
        ("attitude", 2, {"scores": "regression"}),
    ],
)
def test_factanal_of_r_data(R, name, factors, options):
    x, rest = R(name), "".join(f', {key}="{value}"' for key, value in options.items())
    agreed(R, "factanal", [x, factors], options, f"factanal(x, {factors}{rest})", x=x)


@pytest.mark.parametrize(("name", "factors"), [("Harman74.cor", 4), ("ability.cov", 2)])
def test_factanal_of_a_covariance_list(R, name, factors):
    source = f"covmat <- {name}; factanal(factors={factors}, covmat=covmat)"
    agreed(R, "factanal", [], {"factors": factors, "covmat": R(name)}, source)
    source = f"covmat <- {name}$cov; factanal(factors={factors}, covmat=covmat)"
    agreed(R, "factanal", [], {"factors": factors, "covmat": R(name)["cov"]}, source)


@given(st.integers(0, 10**6), st.integers(1, 3), st.integers(7, 12))
def test_the_objective_is_no_worse_than_rs(R, seed, factors, width):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(150, factors)) @ rng.normal(size=(factors, width))
    x += rng.normal(size=x.shape)
    fit = r.factanal(x, factors)
    objective, uniquenesses = R(
        "f <- factanal(x, k); list(f$criteria[[1]], f$uniq)", x=x, k=factors
    )
    assert fit.criteria["objective"] <= objective[0] * (1 + 1e-10)
    assert np.abs(fit.uniquenesses - uniquenesses).max() < 5e-4


def test_an_exact_model_is_recovered():
    pattern = np.array([0.9, 0.8, 0.7, 0.6, 0.5])
    correlations = np.outer(pattern, pattern) + np.diag(1 - pattern**2)
    fit = r.factanal(covmat=correlations, factors=1, n_obs=100)
    assert_close(fit.loadings["Factor1"], pattern, 1e-4)
    assert fit.PVAL > 0.999


@given(tables(2, 4))
def test_rotations_equal_live_r(R, frame):
    x = r.scale(frame.drop(columns="g").to_numpy()[:12]) / 3
    agreed(R, "varimax", [x], {}, "varimax(x)", x=x)
    agreed(R, "varimax", [x, False], {}, "varimax(x, FALSE)", x=x)
    agreed(R, "promax", [x, 3], {}, "promax(x, 3)", x=x)


def test_print_takes_rs_arguments(R, capsys):
    r.print(r.factanal(R("mtcars"), 3), digits=2, cutoff=0.3, sort=True)
    source = "x <- mtcars; capture.output(print(factanal(x, 3), digits=2, cutoff=0.3, sort=TRUE))"
    assert capsys.readouterr().out.splitlines() == list(R(source))


@pytest.mark.parametrize("name", ["swiss", "cor(mtcars)", "airquality"])
def test_adequacy_equals_psych(R, name):
    x = R(name)
    agreed(R, "KMO", [x], {}, f"KMO <- psych::KMO; r <- {name}; KMO(r)")
    agreed(R, "cortest.bartlett", [x, 32], {}, f"psych::cortest.bartlett({name}, 32)")


def test_bartlett_says_that_it_assumes_100_rows():
    with pytest.warns(FurtadoWarning, match="100 rows"):
        assumed = r.cortest_bartlett(SOILS.corr())
    assert assumed.chisq == r.cortest_bartlett(SOILS.corr(), 100).chisq


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.factanal(SOILS, 2), "2 factors are too many for 4 variables.*1 at most"),
        (lambda: r.factanal(SOILS[["Ca", "Mg"]], 1), "needs three variables"),
        (lambda: r.factanal(SOILS.assign(k=1), 1), "Column 'k' is constant"),
        (lambda: r.factanal(SOILS.assign(k=SOILS.Ca - SOILS.t), 1), "'k' is a combination"),
        (lambda: r.factanal(SOILS.assign(k=np.nan), 1), "column 'k', row .* is missing"),
        (lambda: r.factanal(SOILS[:4], 1), "4 variables need more rows"),
        (lambda: r.factanal(covmat=SOILS.cov(), factors=1, scores="reg"), "need the data"),
        (lambda: r.factanal(SOILS, 1, rotation="oblimin"), "rotation must be one of"),
        (lambda: r.factanal(SOILS, 1, control=0.01), "control must be a dict"),
        (lambda: r.varimax(SOILS, eps="small"), "eps must be a number from 0 up"),
        (lambda: r.promax(SOILS, m=[2, 4]), "m must be a number"),
        (lambda: r.KMO(SOILS.assign(k=1)), "Column 'k' is constant"),
        (lambda: r.KMO(SOILS.assign(k=2 * SOILS.Ca)), "'k' is a combination"),
        (lambda: r.cortest_bartlett(SOILS.cov(), 13), "holds covariances"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
