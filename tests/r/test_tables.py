import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from furtado_py import FurtadoWarning, InputError, datasets, r
from tests.support import assert_close, frozen

RNGS = st.integers(0, 2**32 - 1).map(np.random.default_rng)
COMMUTES, PENGUINS = datasets.commutes(), datasets.penguins()
NUMBERS = ["statistic", "parameter", "p.value", "observed", "expected", "residuals", "stdres"]


def assert_same_test(ours, theirs):
    for name in NUMBERS:
        assert_close(ours[name], np.array(theirs[name], dtype=float))
    assert repr(ours).split("\n") == list(theirs["printed"])


def in_r(R, call, **variables):
    return R(f"t <- {call}; c(unclass(t), list(printed = capture.output(t)))", **variables)


@pytest.mark.parametrize(
    ("case", "arguments"),
    [
        ("table", {"x": COMMUTES}),
        ("yates", {"x": COMMUTES.iloc[:2, 2:4]}),
        ("fit", {"x": COMMUTES["Bus"], "p": [4, 3, 7, 3, 2, 4], "rescale_p": True}),
        ("factors", {"x": PENGUINS["species"], "y": PENGUINS["sex"]}),
    ],
)
def test_frozen_tests(case, arguments):
    assert_same_test(r.chisq_test(**arguments), frozen("base")["chisq"][case])


def test_frozen_tables():
    counts = r.table(PENGUINS["species"], PENGUINS["sex"], useNA="ifany")
    assert counts.to_numpy().tolist() == frozen("base")["table"]
    assert_close(r.prop_table(COMMUTES, 2), frozen("base")["prop_table"])


@example(np.random.default_rng(331), (2, 2), True)
@given(RNGS, st.sampled_from([(2, 2), (2, 2), (2, 3), (5, 4), (1, 4), (3, 1), (6,)]), st.booleans())
def test_chisq_test_equals_r(R, rng, shape, correct):
    x = rng.integers(1, rng.choice([10, 100, 10**6]), shape)
    with warnings.catch_warnings(record=True, action="always") as caught:
        ours = r.chisq_test(x, correct=correct)
    call = "chisq.test(x, correct = c)"
    if correct and shape == (2, 2) and 2 * abs(x[0, 0] * x[1, 1] - x[0, 1] * x[1, 0]) <= x.sum():
        # |O − E| is at most a half, so X² is 0. R's is what rounding E leaves in each cell's term.
        noise = (np.finfo(float).eps * x.sum()) ** 2 * (1 / ours.expected).sum()
        assert in_r(R, call, x=x, c=correct)["statistic"].item() <= noise
        call = f"modifyList({call}, list(statistic = c(`X-squared` = 0), p.value = 1))"
    assert_same_test(ours, in_r(R, call, x=x, c=correct))
    assert len(caught) == (ours.expected.min() < 5)


@pytest.mark.parametrize(
    "x", [[[10, 10], [10, 10]], [[10, 10], [10, 11]], [[11, 10], [10, 11]], [[9, 10], [15, 14]]]
)
def test_the_correction_never_overshoots(R, x):
    ours, theirs = r.chisq_test(x), in_r(R, "chisq.test(x)", x=x)
    assert ours.statistic == 0
    assert ours.method == theirs["method"][0]


@pytest.mark.parametrize("x", [[[3, 1, 0], [1, 4, 2]], [[3, 1], [1, 3]], [3, 4, 9]])
def test_a_simulated_p_value_agrees_with_r(R, x):
    ours = r.chisq_test(x, simulate_p_value=True, B=100_000, rng=0)
    theirs = in_r(R, "{set.seed(1); chisq.test(x, simulate.p.value = TRUE, B = 1e5)}", x=x)
    error = np.sqrt(2 * ours.p_value * (1 - ours.p_value) / 100_000)
    assert abs(ours.p_value - theirs["p.value"][0]) < 4 * error
    before_p = [
        text.rpartition("p-value")[0] for text in (repr(ours), "\n".join(theirs["printed"]))
    ]
    assert before_p[0] == before_p[1]


@pytest.mark.parametrize(("x", "exact"), [([[3, 1], [1, 3]], 34 / 70), ([1, 5], 14 / 64)])
def test_a_simulated_p_value_is_near_the_exact_one_and_repeats(x, exact):
    first, second = (r.chisq_test(x, simulate_p_value=True, B=40_000, rng=1) for _ in range(2))
    assert first.p_value == second.p_value
    assert abs(first.p_value - exact) < 4 * np.sqrt(exact * (1 - exact) / 40_000)


def test_the_result_is_labelled_and_its_own():
    x = COMMUTES.astype(float)
    result = r.chisq_test(x)
    x.iloc[0, 0] = 0
    assert result.observed.loc["Centre", "Walk"] == 74
    assert list(r.chisq_test(COMMUTES["Bus"]).stdres.index) == list(COMMUTES.index)


def test_totals_are_kept_with_a_warning():
    with pytest.warns(FurtadoWarning, match="column 'Total' holds totals"):
        assert r.chisq_test(COMMUTES.assign(Total=COMMUTES.sum(axis=1))).parameter == 25


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("", {}),
        (", useNA = 'ifany'", {"useNA": "ifany"}),
        (", useNA = 'always'", {"useNA": "a"}),
        (", exclude = NULL", {"exclude": None}),
        (", exclude = 'b'", {"exclude": "b"}),
        (", exclude = c('b', NA)", {"exclude": ["b", np.nan]}),
    ],
)
@given(RNGS, st.integers(1, 3))
def test_table_and_prop_table_equal_r(R, source, options, rng, width):
    columns = {
        "text": rng.choice(np.array(["b", "a", "c", None]), 30),
        "factor": pd.Categorical(rng.choice(["z", "b"], 30), ["z", "unused", "b"]),
        "number": rng.choice([10, 2, 1], 30),
    }
    x = pd.DataFrame(columns).iloc[:, :width]
    ours, margin = r.table(x, **options), int(rng.integers(width)) + 1
    theirs = R(
        f"t <- table(x{source}); flat <- function(a) as.vector(aperm(a));"
        "list(n = flat(t), all = flat(prop.table(t)), by = flat(prop.table(t, m)),"
        "l = dimnames(t))",
        x=x,
        m=margin,
    )
    assert np.ravel(ours).tolist() == theirs["n"].tolist()
    assert_close(np.ravel(r.prop_table(ours)), theirs["all"])
    assert_close(np.ravel(r.prop_table(ours, x.columns[margin - 1])), theirs["by"])
    axes = ours.axes if width < 3 else [ours.index.unique(level) for level in range(3)]
    labels = {axis.name: [None if pd.isna(v) else str(v) for v in axis] for axis in axes}
    assert labels == {name: list(levels) for name, levels in theirs["l"].items()}


def test_dimensions_take_their_names():
    assert r.table(age=[1, 2], town=["a", "b"]).columns.name == "town"
    assert r.table([1, 2], dnn="age").index.name == "age"


def test_prop_table_of_arrays():
    assert r.prop_table([1, 3]).tolist() == [0.25, 0.75]
    cube = np.arange(1, 25).reshape(2, 3, 4)
    assert_close(r.prop_table(cube, [1, 3]), cube / cube.sum(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.chisq_test(COMMUTES.assign(Boat=0)), "column 'Boat' is empty"),
        (lambda: r.chisq_test([[1, -2], [3, 4]]), "column 2, row 1: the count is negative"),
        (lambda: r.chisq_test([0, 0]), "no positive count"),
        (lambda: r.chisq_test([5]), "two counts"),
        (lambda: r.chisq_test([5, 6], p=[1, 2]), "sums to 3"),
        (lambda: r.chisq_test([5, 6], p=[1, 0]), "row 2 holds 0"),
        (lambda: r.chisq_test([5, 6], p=[1]), "2 counts, but p has 1"),
        (lambda: r.chisq_test(COMMUTES, p=[0.5, 0.5]), "p tests a vector"),
        (lambda: r.chisq_test(["a", "a"], ["a", "b"]), "x needs two levels"),
        (lambda: r.chisq_test([5, 6], simulate_p_value=True, B=0), "B must be"),
        (lambda: r.chisq_test([5, 6.5], simulate_p_value=True), "6.5"),
        (lambda: r.chisq_test(COMMUTES, False), "x is a table already"),
        (lambda: r.chisq_test(COMMUTES.Bus, p=r.prop_table(COMMUTES.Car)[::-1]), "x and p"),
        (lambda: r.table(COMMUTES, range(6)), r"shape \(6, 5\)"),
        (lambda: r.table(), "nothing to tabulate"),
        (lambda: r.table("species"), "got 'species'"),
        (lambda: r.table([1, 2], [1]), "2 rows, but factor 2 has 1"),
        (lambda: r.table(PENGUINS["sex"], PENGUINS["island"][::-1]), "indexes of sex and island"),
        (lambda: r.table(range(20_000), range(20_000)), "20,000 × 20,000"),
        (lambda: r.prop_table(COMMUTES, 0), "position 0"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("margin", [None, 1, 2, [2, 1]])
def test_addmargins_against_r(R, margin):
    x = pd.DataFrame([[10, 5, 3], [2, 8, 4]], ["x", "y"], ["A", "B", "C"])
    source = "addmargins(as.matrix(x), if (is.null(m)) 1:2 else m, quiet = TRUE)"
    ours, theirs = r.addmargins(x, margin), R(source, x=x, m=margin)
    assert ours.to_dict("split") == theirs.to_dict("split")


def test_addmargins_of_one_two_and_three_ways():
    assert r.addmargins(r.table(list("aab"))).to_dict() == {"a": 2, "b": 1, "Sum": 3}
    assert r.addmargins(np.array([[1, 2], [3, 4]])).tolist() == [[1, 2, 3], [3, 4, 7], [4, 6, 10]]
    three = r.addmargins(r.table(list("aabb"), list("uvuu"), list("pppq")))
    assert (len(three), three["Sum", "u", "Sum"], three["b", "Sum", "p"]) == (27, 3, 1)


def test_deparse_level_0_leaves_the_ways_unnamed():
    answers = pd.Series(["a", "b"], name="q")
    assert [r.table(answers, deparse_level=k).index.name for k in (0, 1)] == [None, "q"]
