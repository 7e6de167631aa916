import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from furtado_py import r
from furtado_py.errors import DiffersFromR, FurtadoWarning, InputError
from tests.r.ca_support import (
    assert_same,
    assert_same_summary,
    in_r,
    lines,
    printed,
    random_answers,
    signs_against,
    with_warnings,
)
from tests.support import assert_close, frozen

NESTED = ["adjusted", "indicator", "Burt"]
WITHOUT_THE_MIDDLE = [j for j in range(1, 21) if j % 5 != 3]
CONVERGED = {"lambda_": "JCA", "maxit": 5000, "epsilon": 1e-9}
# The last change is rounding noise by then, and the count of iterations can be off by one.
STOPPING = ("JCA.iter",)


@pytest.fixture(scope="module")
def wg93(R):
    return R("ca::wg93")


@pytest.fixture
def answers():
    return pd.DataFrame(frozen("ca")["answers"], columns=list("PQRSU"))


def assert_same_printouts(R, fit):
    assert lines(fit) == printed(R, "fit")
    assert_same_summary(fit, printed(R, "summary(fit)"))


@pytest.mark.parametrize(
    ("width", "options"),
    [
        *((4, {"lambda_": name, "reti": True}) for name in NESTED),
        (4, {"nd": 1}),
        (4, {"nd": None, "ps": " = "}),
        (4, {"nd": 9, "lambda_": "ind"}),
        (7, {"supcol": [5, 6, 7]}),
        (7, {"supcol": [7, 6], "lambda_": "Burt", "reti": True}),
        (4, {"subsetcat": WITHOUT_THE_MIDDLE}),
        (4, {"subsetcat": WITHOUT_THE_MIDDLE[::-1], "lambda_": "Burt"}),
    ],
)
def test_wg93(R, wg93, width, options):
    data = wg93.iloc[:, :width]
    fit = r.mjca(data, **options)
    assert_same(fit, in_r(R, "mjca", data, **options))
    assert_same_printouts(R, fit)


def test_jca_takes_the_steps_of_r(R, wg93):
    fit, theirs = (
        r.mjca(wg93.iloc[:, :4], lambda_="JCA"),
        in_r(R, "mjca", wg93.iloc[:, :4], lambda_="JCA"),
    )
    assert_same(fit, theirs, 1e-7, signed=2)
    assert_same_printouts(R, fit)


@pytest.mark.parametrize("nd", [2, 3])
def test_jca_converged(R, wg93, nd):
    fit = r.mjca(wg93, nd=nd, **CONVERGED)
    assert_same(fit, in_r(R, "mjca", wg93, nd=nd, **CONVERGED), 1e-7, signed=2, skip=STOPPING)


@pytest.mark.parametrize("lambda_", NESTED)
def test_a_multiway_table(R, lambda_):
    cells = R("as.data.frame(HairEyeColor)")
    table = cells.set_index(["Hair", "Eye", "Sex"])["Freq"]
    fit = r.mjca(table, lambda_=lambda_, reti=True)
    source = "fit <<- ca::mjca(HairEyeColor, lambda = lambda_, reti = TRUE); unclass(fit)"
    assert_same(fit, R(source, lambda_=lambda_))
    assert_same_printouts(R, fit)


def test_an_array_is_a_table(R):
    table = R("HairEyeColor")
    assert_same(r.mjca(table, lambda_="Burt"), in_r(R, "mjca", table, lambda_="Burt"))


def test_a_tables_levels_are_sorted_anew(R):
    table = pd.DataFrame([[3, 1], [1, 4], [2, 2]], ["9", "10", "02"], ["z", "a"])
    theirs = R("unclass(ca::mjca(as.table(as.matrix(x)), lambda = 'Burt'))", x=table)
    assert_same(r.mjca(table.stack(), lambda_="Burt"), theirs)


def test_numbers_text_logicals_and_unused_levels(R):
    data = random_answers(3, 60, [3, 3, 2, 3])
    data["v0"] = np.array([10, 2.5, 3])[data["v0"]]
    data["v1"] = np.array(["x", "b", "a"])[data["v1"]]
    data["v2"] = data["v2"] > 0
    data["v3"] = pd.Categorical(data["v3"], [2, 7, 0, 1])
    assert_same(r.mjca(data, lambda_="Burt"), in_r(R, "mjca", data, lambda_="Burt"))


@given(
    st.integers(0, 2**32),
    st.integers(80, 300),
    st.lists(st.integers(3, 5), min_size=4, max_size=8),
    st.sampled_from(
        [
            *({"lambda_": name} for name in NESTED),
            {"lambda_": "Burt", "subsetcat": [1, 2, 6, 7, 11, 12]},
            {"lambda_": "Burt", "nd": 3},
        ]
    ),
)
def test_random_answers(R, seed, n, sizes, options):
    data = random_answers(seed, n, sizes)
    fit, is_wrong_in_r = with_warnings(r.mjca, data, **options)
    assume(not is_wrong_in_r)
    assert_same(fit, in_r(R, "mjca", data, **options), signed=2)
    assert_same_printouts(R, fit)


@given(st.integers(0, 2**32))
def test_random_answers_jointly(R, seed):
    data = random_answers(seed, 300, [3, 4, 3, 3, 4, 3])
    # Rounding decides JCA's signs: their rate has its own test.
    assert_same(r.mjca(data, **CONVERGED), in_r(R, "mjca", data, **CONVERGED), 1e-7, 0, STOPPING)


@pytest.mark.filterwarnings("ignore:JCA stopped")
@pytest.mark.parametrize(("lambda_", "rate"), [*((name, 0.98) for name in NESTED), ("JCA", 0.85)])
def test_signs_on_the_first_two_axes(R, lambda_, rate):
    rng = np.random.default_rng(2)
    same = []
    for seed in range(60):
        data = random_answers(seed, 100, rng.integers(2, 7, rng.integers(4, 12)))
        fit = with_warnings(r.mjca, data, lambda_=lambda_)[0]
        same.append((signs_against(fit, in_r(R, "mjca", data, lambda_=lambda_))[:2] == 1).all())
    assert np.mean(same) >= rate


@pytest.mark.parametrize(
    "options",
    [
        {"lambda_": "adjusted", "supcol": "U"},
        {"lambda_": "indicator"},
        {"lambda_": "Burt", "nd": 3, "subsetcat": [f"{v}:{k}" for v in "PQRSU" for k in "ac"]},
        CONVERGED,
    ],
)
def test_frozen(answers, options):
    fit, theirs = r.mjca(answers, **options), frozen("ca")["mjca"][options["lambda_"]]
    assert_same(fit, theirs["fields"], *((1e-7, 2, STOPPING) if options is CONVERGED else ()))
    assert lines(fit) == theirs["print"]
    assert_same_summary(fit, theirs["summary"])


@pytest.mark.parametrize("lambda_", ["Burt", "JCA"])
def test_the_fields_of_the_summary(R, wg93, lambda_):
    in_r(R, "mjca", wg93.iloc[:, :4], lambda_=lambda_)
    ours = r.summary(r.mjca(wg93.iloc[:, :4], lambda_=lambda_))
    theirs = R("unclass(summary(fit))")
    assert list(ours.columns.columns) == list(theirs["columns"].columns)
    assert_close(ours.columns.iloc[:, 1:], theirs["columns"].iloc[:, 1:])
    for name in ("scree", "sev", "tin", "JCA.nd", "JCA.ind"):
        assert_close(ours[name], theirs[name])


def test_the_summary_without_parts(R, answers):
    in_r(R, "mjca", answers, lambda_="Burt")
    fit = r.mjca(answers, lambda_="Burt")
    assert_same_summary(fit, printed(R, "summary(fit, scree = FALSE)"), scree=False)
    assert_same_summary(fit, printed(R, "summary(fit, columns = FALSE)"), columns=False)


def test_cacoord(R, answers):
    in_r(R, "mjca", answers, supcol=5)
    fit = r.mjca(answers, supcol=5)
    ours, theirs = r.cacoord(fit, "colgab"), R("ca::cacoord(fit, 'colgab')")
    assert_close(ours.rows, theirs["rows"])
    assert_close(ours.columns, theirs["columns"])
    assert list(ours.columns.index) == list(fit.levelnames)


def test_missing_answers_count_nowhere(R, answers):
    answers.iloc[:5, 0] = answers.iloc[3:9, 2] = None
    with pytest.warns(FurtadoWarning, match="'P', 'R' are missing"):
        fit = r.mjca(answers, lambda_="Burt", reti=True)
    # R's subinertia is then that of each table by itself, and does not add up to the total.
    assert_same(fit, in_r(R, "mjca", answers, lambda_="Burt", reti=True), skip=["subinertia"])
    assert_same_printouts(R, fit)


def test_indicator_is_the_ca_of_the_indicator_matrix(answers):
    """With a subset and a supplementary variable at once, on which R fails."""
    subset = [1, 3, 4, 6, 7, 9, 12]
    with pytest.warns(DiffersFromR):
        fit = r.mjca(answers, lambda_="indicator", supcol=5, subsetcat=subset, reti=True)
    simple = r.ca(fit.indmat, supcol=[13, 14, 15], subsetcol=subset)
    signs = signs_against(fit, {"colcoord": simple.colcoord})
    assert_close(fit.sv, simple.sv)
    assert_close(fit.rowdist, simple.rowdist)
    assert_close(fit.rowcoord * signs, simple.rowcoord)
    assert_close(fit.colcoord * signs, simple.colcoord)
    assert_close(fit.colcor, fit.colpcoord**2 / simple.coldist[:, None] ** 2)


@pytest.mark.parametrize("lambda_", [*NESTED, "JCA"])
def test_answers_without_axes_print(lambda_):
    fit = r.mjca({"a": ["x", "x"], "b": ["y", "y"]}, lambda_=lambda_)
    assert fit.colcoord.shape == (2, 0)
    assert "None: the profiles" in repr(fit)
    assert "None: the profiles" in repr(with_warnings(r.summary, fit)[0])


def test_the_result_pickles_and_the_input_is_untouched(answers):
    before = answers.copy()
    fit = r.mjca(answers, supcol=5)
    pd.testing.assert_frame_equal(answers, before)
    assert lines(pickle.loads(pickle.dumps(fit))) == lines(fit)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda x: x.assign(id=range(len(x))), {}, "'id' has 83 different values"),
        (lambda x: {"id": np.arange(10**5), "a": np.arange(10**5) % 2}, {}, "'id' has 100,000"),
        (lambda x: x.assign(T=None), {}, "Every answer to 'T' is missing"),
        (lambda x: {"a": [1, None], "b": [None, 1]}, {}, "No row answers two"),
        (lambda x: x, {"supcol": [1, 2, 3, 4]}, "two active variables"),
        (lambda x: x, {"supcol": 5, "subsetcat": 15}, "no active category"),
        (lambda x: x, {"subsetcat": "P:z"}, "subsetcat names 'P:z'"),
        (lambda x: x, {"lambda_": "joint"}, "lambda_ must be"),
        (lambda x: x, {"maxit": 0}, "maxit must be"),
        (lambda x: x, {"epsilon": np.nan}, "epsilon must be"),
        (lambda x: x, {"ps": None}, "ps must be"),
        (lambda x: pd.crosstab(x["P"], x["Q"]), {}, r"obj\.stack\(\)"),
        (lambda x: pd.crosstab(x["P"], x["Q"]).stack() + 0.5, {}, "cell 'a', 'a' holds"),
        (lambda x: np.full((2, 2), 10**9), {}, "past the limit"),
        (lambda x: np.ones((900, 3), dtype=int), {}, r"pd\.DataFrame\(obj\)"),
    ],
)
def test_refusals(answers, change, options, message):
    with pytest.raises(InputError, match=message):
        r.mjca(change(answers), **options)
