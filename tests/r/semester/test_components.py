import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from furtado_py import FurtadoWarning, InputError, datasets, r
from tests.r.semester.support import agreed, tables
from tests.support import assert_close

SOILS = datasets.soils()


@pytest.mark.parametrize("name", ["USArrests", "mtcars", "swiss", "longley"])
@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({}, ""),
        ({"scale_": True}, "scale.=TRUE"),
        ({"center": False, "scale_": True, "rank_": 2}, "center=FALSE, scale.=TRUE, rank.=2"),
        ({"tol": 0.1, "retx": False}, "tol=0.1, retx=FALSE"),
    ],
)
def test_prcomp_of_r_data(R, name, options, text):
    x, source = R(name), f"prcomp({name}, {text})"
    fit = agreed(R, "prcomp", [x], options, source)
    agreed(R, "summary", [fit], {}, f"summary({source})", origin="prcomp")
    new = x.iloc[:3, ::-1]
    assert_close(r.predict(fit, new), R(f"predict({source}, new)", new=new))


@given(tables())
def test_both_functions_equal_live_r(R, frame):
    x = frame.drop(columns="g")
    agreed(R, "prcomp", [x], {"scale_": True}, "prcomp(x, scale.=TRUE)", x=x)
    agreed(R, "prcomp", [x.to_numpy()], {}, "prcomp(x)", x=x.to_numpy())
    agreed(R, "princomp", [x], {"cor": True}, "princomp(x, cor=TRUE)", x=x)


def test_prcomp_of_tall_collinear_and_of_wide_data(R):
    rng = np.random.default_rng(1)
    tall = rng.normal(size=(3000, 1)) + rng.normal(size=(3000, 6)) * np.logspace(-4, -1, 6)
    agreed(R, "prcomp", [tall], {}, "prcomp(x)", x=tall)
    wide = rng.normal(size=(6, 400))
    assert_close(r.prcomp(wide, rank_=5).x, R("prcomp(x, rank.=5)$x", x=wide))


def test_a_large_mean_costs_no_digits():
    x = np.random.default_rng(2).integers(0, 99, (2000, 3)).astype(float)
    assert_close(r.prcomp(x + 1e13).x, r.prcomp(x).x, 1e-12)


def test_princomp_with_its_methods(R):
    x = R("USArrests")
    fit = agreed(R, "princomp", [x], {}, "princomp(x)", x=x)
    source = "summary(princomp(x), loadings=TRUE)"
    agreed(R, "summary", [fit], {"loadings": True}, source, origin="princomp", x=x)
    agreed(R, "loadings", [fit], {}, "loadings(princomp(x))", origin="princomp", x=x)
    assert_close(r.predict(fit, x.iloc[4]), fit.scores.iloc[[4]])
    options = {"data": x, "cor": True}
    agreed(R, "princomp", ["~."], options, "princomp(~., data=data, cor=TRUE)", data=x)


def test_princomp_of_a_covariance_matrix(R):
    x = R("stackloss")
    agreed(R, "princomp", [], {"covmat": x.cov()}, "covmat <- cov(x); princomp(covmat=covmat)", x=x)
    source = "covmat <- cov.wt(x[-1, ]); princomp(x, covmat=covmat)"
    agreed(R, "princomp", [x], {"covmat": R("cov.wt(x[-1, ])", x=x)}, source, x=x)
    with pytest.warns(FurtadoWarning, match="x is ignored"):
        fit = r.princomp(x, covmat=x.cov())
    with pytest.raises(InputError, match="Scores need the means"):
        r.predict(fit, x)


def test_excluded_rows_keep_their_places():
    gappy = SOILS.copy()
    gappy.iloc[1, 0] = np.nan
    scores = r.prcomp("~ .", gappy, na_action="na.exclude").x
    assert scores.index.equals(SOILS.index)
    assert scores.iloc[1].isna().all()
    assert_close(scores.dropna(), r.prcomp(gappy.dropna()).x)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.prcomp(SOILS.assign(k=0.1), scale_=True), "Column 'k' is constant"),
        (lambda: r.princomp(SOILS.assign(k=0.1), cor=True), "Column 'k' is constant"),
        (lambda: r.prcomp(SOILS.assign(k=np.nan)), "column 'k', row .* is missing"),
        (lambda: r.prcomp("~ .", SOILS.assign(k=np.nan)), "'k', row .* is missing.*na.omit"),
        (lambda: r.prcomp(SOILS.assign(k=np.inf)), "column 'k', row .* holds inf"),
        (lambda: r.prcomp("~ .", SOILS.assign(k=[*"ab" * 6, "a"])), "'k' holds categories"),
        (lambda: r.prcomp("Ca ~ .", SOILS), "no response"),
        (lambda: r.princomp(SOILS[:3]), "Use prcomp"),
        (lambda: r.princomp(covmat=[[1, 2], [2, 1]]), "not positive semidefinite"),
        (lambda: r.predict(r.prcomp(SOILS), SOILS[["Ca"]]), "no column 'Mg'"),
        (lambda: r.prcomp(SOILS, center=[1, 2]), "center must have 4 values"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_input_is_not_changed():
    x = pd.DataFrame(SOILS.to_numpy().copy())
    r.prcomp(x, center=False, scale_=True), r.princomp(x, cor=True)
    assert (x.to_numpy() == SOILS.to_numpy()).all()
