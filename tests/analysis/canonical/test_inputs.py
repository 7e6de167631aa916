import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from tests.canonical_support import related_sets
from tests.support import assert_close

X, Y = ["Ca", "Mg"], ["SB", "t"]
SOILS = fp.datasets.soils()
FIT = fp.canonical_correlation(X, Y, data=SOILS)


def analyse(data=SOILS, x=X, y=Y, **options):
    return fp.canonical_correlation(x, y, data=data, **options)


def with_cell(value, column="Mg", row=4):
    return SOILS.assign(**{column: [value if i == row else v for i, v in enumerate(SOILS[column])]})


@pytest.mark.parametrize("missing", [np.nan, None, pd.NA])
def test_incomplete_rows_are_left_out_and_counted(missing):
    with pytest.warns(fp.FurtadoWarning, match="Left out 1 incomplete row"):
        fit = analyse(with_cell(missing).assign(unused=np.nan))
    assert (fit.n, fit.n_incomplete) == (12, 1)
    assert_close(fit.x.scores, analyse(SOILS.drop(SOILS.index[4])).x.scores)
    assert SOILS.index[4] not in fit.x.scores.index
    assert "Left out 1 incomplete row" in str(fit.summary())


@pytest.mark.parametrize("n", [20, 10_000])
@pytest.mark.parametrize("weights", [None, 0.3])
def test_constant_and_collinear_columns_are_named_and_set_aside(n, weights):
    x, y = related_sets(0, n, 2, 2)
    weights = weights and np.random.default_rng(0).uniform(weights, 2, n)
    wider = pd.DataFrame({"k": 0.1, "a": x[:, 0], "b": x[:, 1], "sum": x.sum(axis=1)})
    with pytest.warns(fp.FurtadoWarning) as caught:
        fit = fp.canonical_correlation(wider, y, weights=weights)
    assert ["'k'" in str(caught[0].message), "'sum'" in str(caught[1].message)] == [True, True]
    assert caught[0].filename == __file__
    assert fit.x.set_aside == {"k": "constant", "sum": "collinear"}
    plain = fp.canonical_correlation(x, y, weights=weights)
    assert_close(fit.correlations, plain.correlations)
    if plain.has_tests:
        assert_close(fit.test(), plain.test())
    assert_close(fit.transform(wider.to_numpy(), y), plain.transform(x, y))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: analyse(with_cell("n.d.")), "column 'Mg', row .*5 holds the text 'n.d.'"),
        (lambda: analyse(with_cell(np.inf)), "column 'Mg', row .*5 holds inf"),
        (lambda: analyse(SOILS.astype({"t": "category"})), "'t' holds categories"),
        (lambda: analyse(SOILS.assign(t=np.nan)), "'t' has no value at all"),
        (lambda: analyse(SOILS.assign(SB=1, t=2)), "Every variable of y is constant"),
        (lambda: analyse(SOILS[:4]), r"Too few rows: 2 \+ 2 variables need more than 4 rows"),
        (lambda: analyse(SOILS[:1]), "Too few rows"),
        (lambda: analyse(SOILS[:0]), "empty"),
        (lambda: analyse(y=["Mg", "t"]), "'Mg' is in both sets"),
        (lambda: analyse(x=["Ca", "Ca"]), "'Ca' is twice in x"),
        (lambda: analyse(x=["Ca", "mg"]), "no variable 'mg' among 'Ca', 'Mg'"),
        (lambda: analyse(x=[]), "x names no variable"),
        (lambda: analyse(pd.concat([SOILS, SOILS.t], axis=1)), "2 columns are named 't'"),
        (lambda: analyse(None), "pass data="),
        (lambda: analyse(None, SOILS[X], SOILS[Y][1:]), "13 rows and y has 12"),
        (lambda: analyse(None, SOILS[X], SOILS[Y][::-1]), "indexes of x and y disagree"),
        (lambda: analyse(weights=SOILS.t[::-1]), "indexes of x and weights disagree"),
        (lambda: analyse(weights=-SOILS.t), "holds -7.5"),
        (lambda: analyse(weights=[1, 2]), "no variable 1"),
        (lambda: analyse(partial="t"), "'t' is in both sets, y and partial"),
        (lambda: analyse(partial=list("abcdefghijklm")), "use 13 degrees of freedom"),
        (lambda: analyse(by=list("aaaaaaaaaabbb")), "In the group 'b' of by: Too few rows"),
        (lambda: analyse(ridge="auto"), "ridge must be"),
        (lambda: analyse(ridge=-1), "from 0 up"),
        (lambda: FIT.test("rao"), "'bartlett', 'wilks'"),
        (lambda: FIT.orient("pH"), "no variable 'pH'"),
        (lambda: FIT.pairs_to_keep(5), "alpha must lie between 0 and 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()


def test_a_matrix_passed_as_data_is_refused_with_the_right_function():
    s = fp.datasets.iq().corr()
    x, y = ["Test1", "Test2"], ["Test4", "IQ"]
    for call in (
        lambda: analyse(s, x, y),
        lambda: analyse(s.reset_index(), x, y),
        lambda: analyse(s.where(np.tri(6, dtype=bool)), x, y),
        lambda: analyse(None, s[x], s[y]),
        lambda: analyse(None, s.to_numpy()[:, :3], s.to_numpy()[:, 3:]),
    ):
        with pytest.raises(fp.InputError, match="canonical_correlation_from_matrix"):
            call()


def test_every_form_of_a_matrix_gives_the_fit_of_the_data():
    s = SOILS.cov()
    ragged = [row[: i + 1] for i, row in enumerate(s.to_numpy().tolist())]
    lower = s.where(np.tri(4, dtype=bool))
    for form in (s, lower, lower.T, lower.fillna(0), s[::-1], s.reset_index(drop=True), ragged):
        names = list(s) if form is ragged else None
        fit = fp.canonical_correlation_from_matrix(form, X, Y, n=13, names=names)
        assert_close(fit.y.coefficients, FIT.y.coefficients)
        assert_close(fit.test(), FIT.test())
    assert "Mean" not in fit.summary()["descriptives"]
    with pytest.raises(fp.InputError, match="made from a matrix"):
        fit.transform(SOILS)


def test_a_singular_matrix_sets_its_variable_aside():
    s = SOILS.assign(total=SOILS.Ca + SOILS.Mg, k=2.0).cov()
    with pytest.warns(fp.FurtadoWarning, match="'total'|'k'"):
        fit = fp.canonical_correlation_from_matrix(s, [*X, "total"], ["k", *Y], n=13)
    assert_close(fit.x.loadings, FIT.x.loadings)


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ({("Ca", "t"): 0.5}, {}, "not symmetric: row 'Ca', column 't'"),
        ({("Ca", "SB"): -0.9, ("SB", "Ca"): -0.9}, {}, "not positive semidefinite.*variable 'SB'"),
        ({("Mg", "Mg"): -1}, {}, "not positive semidefinite.*variable 'Mg'"),
        ({("Mg", "Mg"): 0}, {}, "not positive semidefinite.*variable 'Mg'"),
        ({("Ca", "t"): np.nan}, {}, "column 't', row 'Ca' is missing"),
        ({}, {"n": 4}, "Too few rows"),
        ({}, {"n": "13"}, "n must be the number of observations"),
        ({}, {"y": ["Ca"]}, "in both sets"),
    ],
)
def test_a_bad_matrix_is_named(cells, options, message):
    s = SOILS.corr()
    for cell, value in cells.items():
        s.loc[cell] = value
    with pytest.raises(fp.InputError, match=message):
        fp.canonical_correlation_from_matrix(s, **{"x": X, "y": Y, "n": 13} | options)


def test_numbered_columns_keep_their_numbers():
    frame = pd.DataFrame(np.hstack(related_sets(0, 30, 2, 2)))
    for x, y in (([0, 1], [3, 2]), ([2, 3], [0, 1])):
        for fit in (analyse(None, frame[x], frame[y]), analyse(frame, np.array(x), np.array(y))):
            assert [list(fit.x.names), list(fit.y.names)] == [x, y]
            assert_close(fit.transform(frame), np.hstack([fit.x.scores, fit.y.scores]))
            assert list(fit.transform(frame[y])) == ["V1", "V2"]
    with pytest.raises(fp.InputError, match="variable 1 is in both sets"):
        analyse(None, frame.iloc[:, :2], frame.iloc[:, 1:])


def test_other_spellings_give_the_same_fit():
    s = SOILS.corr().to_numpy()
    single = np.nextafter(
        s.astype("float32"), np.tri(4, k=-1, dtype="float32") + s, dtype="float32"
    )
    upper = [list(row[i:]) for i, row in enumerate(s)]
    assert_close(
        analyse(None, SOILS[X].to_records(index=False), SOILS[Y]).x.loadings, FIT.x.loadings
    )
    assert_close(fp.canonical_correlation_from_matrix(upper, p=2, n=13).test(), FIT.test())
    rounded = fp.canonical_correlation_from_matrix(single, p=2, n=13)
    assert_close(rounded.correlations, FIT.correlations, 1e-5)
    row, scores = SOILS.iloc[3], FIT.transform(SOILS[3:4])
    for new in ([row], [row[X], row[Y]], [row.to_numpy()], [row.to_dict()]):
        assert_close(FIT.transform(*new), scores)
    groups = analyse(by=list("aaaaaaaaaaabb"), weights=[1] * 11 + [0, 0])
    assert list(groups) == ["a"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: analyse(by=["Ca", SOILS.t > 6]), "by must be names in data"),
        (lambda: analyse({"Ca": [1, 2], "Mg": [1]}), "data is not a table"),
        (lambda: FIT.transform({"Ca": [1, 2], "Mg": [1]}), "new is not a table"),
        (lambda: analyse(partial=np.arange(13.0)).transform(SOILS), "covariates 'partial'"),
        (lambda: analyse(SOILS * [1, 1e160, 1, 1], ridge="cv"), "'Mg'.*Change its units"),
        (lambda: fp.r.rcc(SOILS[X] * 1e-170, SOILS[Y], 1, 1), "'Ca'.*Change its units"),
        (
            lambda: fp.canonical_correlation_from_matrix(np.eye(2), p=1, n=9, names="ab"),
            "1 entries",
        ),
    ],
)
def test_odd_arguments_get_our_error(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()
