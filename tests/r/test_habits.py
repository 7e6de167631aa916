"""Abbreviated arguments and fields, subscripts of matrices, and names that we lack."""

import inspect
import itertools
import operator
import pickle

import numpy as np
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.r.twins import TWINS, python_name
from tests.support import assert_close

SOILS, N = fp.datasets.soils(), fp.datasets.commutes()
X, Y = SOILS[["Ca", "Mg"]], SOILS[["SB", "t"]]


def test_a_unique_abbreviation_stands_for_the_argument():
    assert r.eigen(np.eye(2), only=True).vectors is None
    assert r.eigen(np.eye(2), **{"only.values": True}).vectors is None
    assert str(r.summary(r.ca(N), scr=False)) == str(r.summary(r.ca(N), False))
    # R has no rng, so r is rescale.p.
    assert r.chisq_test([9, 21], p=[1, 2], r=True).statistic == pytest.approx(0.15)


def test_an_abbreviation_is_unique_among_the_arguments_not_written_out():
    with pytest.raises(fp.InputError, match="'n' could be any of 'nu', 'nv'"):
        r.svd(np.eye(2), n=1)
    assert r.svd(np.eye(2), nu=2, n=1).v.shape == (2, 1)
    with pytest.raises(fp.InputError, match="'on' and 'only' both stand for 'only_values'"):
        r.eigen(np.eye(2), on=True, only=False)
    with pytest.raises(fp.InputError, match="eigen has no argument 'vectors'; it takes 'x'"):
        r.eigen(np.eye(2), vectors=True)


def test_a_name_after_the_dots_is_data():
    assert r.table(e=[1, 2], d=[1, 2]).index.name == "e"


def test_twins_keep_their_signatures_and_pickle():
    assert list(inspect.signature(r.svd).parameters) == ["x", "nu", "nv"]
    assert pickle.loads(pickle.dumps(r.svd)) is r.svd


@pytest.mark.parametrize(
    ("name", "ours"),
    [("plot_CA", "plot"), ("summary_ca", "summary"), ("mca", "MCA"), ("chisq", "chisq_test")],
)
def test_a_name_that_we_lack_gets_the_nearest(name, ours):
    with pytest.raises(AttributeError, match=rf"The nearest is r\.{ours}\."):
        getattr(r, name)


def test_names_are_rs(R):
    assert r.names(r.cancor(X, Y)) == list(R("names(cancor(x, y))", x=X, y=Y))
    assert r.names(SOILS) == r.names(SOILS.mean()) == ["Ca", "Mg", "SB", "t"]
    assert r.names(r.cov(X)) is None
    assert list(dict(r.svd(X))) == ["d", "u", "v"]


def test_fields_by_their_first_letters():
    result = r.eigen(r.cov(X))
    assert result.vec is result.vectors
    with pytest.raises(AttributeError, match="the fields are 'values', 'vectors'"):
        _ = result.v


@pytest.mark.parametrize("row_names", [False, True])
def test_fields_take_subscripts_whether_or_not_they_have_names(row_names):
    x, y = (part.rename(index=str) if row_names else part for part in (X, Y))
    named, bare = r.cc(x, y), r.cc(X.to_numpy(), Y.to_numpy())
    for key in [np.s_[:, 0], np.s_[1, :], np.s_[0, -1], np.s_[:, [1, 0]], np.s_[:1, :2]]:
        assert np.allclose(named.xcoef[key], bare.xcoef[key])
        assert np.allclose(named["xcoef"].T[key], bare.xcoef.T[key])
        assert np.allclose(named.scores.xscores[key], bare.scores.xscores[key])
    assert named.xcoef["Mg", 0] == named.xcoef[["Mg"], :][0, 0] == named.xcoef.iloc[1, 0]


def test_a_pair_can_be_turned_in_place():
    result = r.cancor(X, Y)
    before = result.xcoef.to_numpy(copy=True)
    result.xcoef[:, 0] *= -1
    assert np.array_equal(result.xcoef, before * [-1, 1])


def test_text_is_a_name_even_where_the_levels_are_numbers():
    counts = r.table([4, 4, 6], [1, 0, 0])
    assert counts["6", "1"] == counts[1, 1] == 0
    assert r.cov(SOILS)[..., "Mg":"SB"].shape == (4, 2)
    with pytest.raises(KeyError, match="no '5'; the names are 4, 6"):
        counts["5", 0]


def test_a_lone_number_says_what_to_write():
    with pytest.raises(KeyError, match=r"Write \[:, 0\]"):
        r.cov(X)[0]


@pytest.mark.parametrize("twin", TWINS, ids=lambda twin: twin.ours)
def test_positional_arguments_stand_where_rs_do(R, twin):
    source = """if (requireNamespace(package, quietly = TRUE)) {
        methods <- mget(paste0(name, c(".formula", ".default", "")), asNamespace(package),
            ifnotfound = list(NULL), inherits = TRUE)
        lapply(unname(Filter(is.function, methods)), function(f) names(formals(args(f))))
    }"""
    usages = R(source, package=twin.package, name=twin.name)
    if usages is None:
        pytest.skip(f"R has no {twin.package}")
    parameters = inspect.signature(operator.attrgetter(twin.ours)(r)).parameters.values()
    ours = [p.name.rstrip("_") for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
    theirs = [[python_name(name).rstrip("_") for name in usage] for usage in usages]
    # The first is the data, whose name differs among methods. R's dots may pass arguments on.
    assert any(
        list(itertools.takewhile("".__ne__, usage))[1 : len(ours)]
        == ours[1 : (*usage, "").index("")]
        for usage in theirs
    ), f"ours {ours}, R's {theirs}"


def test_a_slice_of_a_table_of_three_ways_is_a_table_of_two(R):
    people = r.data("HairEyeColor")
    men = people.xs("Male", level="Sex")
    singular_values = R("ca::ca(HairEyeColor[, , 1])$sv")
    assert_close(r.ca(men).sv, singular_values)
    assert_close(r.CA(men).svd.vs, singular_values)
    assert_close(r.dudi_coa(men).eig, singular_values**2)
    assert r.chisq_test(10 * men).parameter == 9
    with pytest.raises(fp.InputError, match="the ways 'Hair', 'Eye', 'Sex', and needs two"):
        r.ca(people)


def test_distances_are_their_square_matrix_where_r_makes_them_one(R):
    d, source = r.dist(r.data("swiss")), "d <- dist(swiss); set.seed(1); "
    r.set_seed(1)
    assert_close(r.kmeans(d, 3).withinss, R(source + "kmeans(d, 3)$withinss"))
    assert_close(r.prcomp(d).sdev[:5], R(source + "prcomp(d)$sdev[1:5]"))
    assert_close(r.scale(d), R(source + "unname(scale(d)[, ])"))


def test_rows_that_r_numbers_from_1_pair_with_those_of_their_data():
    data = fp.datasets.soils().reset_index(drop=True)
    fit = r.PCA(data)
    assert_close(r.cor(data, fit.ind.coord), fit.var.cor, 1e-8)
    clusters = r.HCPC(fit, 2).data_clust["clust"]
    assert r.table(clusters, data.Ca > 2).to_numpy().sum() == len(data)
    with pytest.raises(fp.InputError, match="disagree"):
        r.cor(data.Ca[1:], data.Ca[:-1])


def test_a_method_refuses_an_argument_by_name():
    with pytest.raises(fp.InputError, match="predict of this result has no argument 'data'"):
        r.predict(r.prcomp(fp.datasets.soils()), data=fp.datasets.soils())


@pytest.mark.parametrize(
    "call",
    [
        r.KMO,
        r.PCA,
        r.varimax,
        lambda x: r.boxM(x, np.arange(13) % 2),
        lambda x: r.manova("cbind(Ca, Mg) ~ t", x),
    ],
)
def test_values_whose_squares_overflow_are_refused(call):
    with pytest.raises(fp.InputError, match="Column 'Ca' has values near"):
        call(SOILS.assign(Ca=SOILS.Ca * 1e200))


def test_residuals_and_fitted_values_make_up_the_responses():
    fit = r.manova("cbind(Ca, Mg) ~ t", SOILS)
    assert_close(r.fitted(fit) + r.residuals(fit), X)
    with pytest.raises(fp.InputError, match="has no residuals"):
        r.residuals(r.prcomp(X))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: r.print(r.dist(x), digits=0), "digits must be a whole number from 1"),
        (lambda x: r.print(r.KMO(x), digits="a"), "digits must be a whole number from 0"),
        (lambda x: r.lda(x, list("aaaaaabbbbbbb"), subset=[]), "subset leaves no rows"),
        (lambda x: r.factanal(x, 1, rotate=3), "rotate must be a dict"),
        (lambda x: r.solve(x.cov(), tol="a"), "tol must be a number"),
        (lambda x: r.summary(r.manova("cbind(Ca, Mg) ~ t", x), tol="a"), "tol must be a number"),
        (lambda x: r.prcomp("~ a + b", {"a": x.Ca, "b": x.Mg[[*x.index, 0]]}), "'b' has 14 rows"),
    ],
)
def test_a_bad_option_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call(SOILS)
