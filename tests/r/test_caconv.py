import numpy as np
import pandas as pd
import pytest

from furtado_py import r
from furtado_py.errors import InputError
from tests.r.ca_support import random_answers, with_warnings
from tests.support import assert_close, frozen

TABLE = pd.DataFrame([[2, 0, 1], [1, 1, 2]], ["b", "a"], ["z", "y", "x"])
ANSWERS = pd.DataFrame({"A": list("uvuv"), "B.x": ["p", "q", "r", "r"], "C": [5, 5, 7, 5]})


def convert(*arguments, **options):
    return with_warnings(r.caconv, *arguments, **options)[0]


def assert_same_table(ours, theirs):
    assert ours.to_numpy().tolist() == theirs.to_numpy().tolist()
    assert [list(axis) for axis in ours.axes] == [list(axis) for axis in theirs.axes]


@pytest.mark.parametrize("to", ["freq", "ind", "Burt"])
def test_from_a_table(R, to):
    theirs = R("ca::caconv(as.matrix(x), 'freq', to)", x=TABLE, to=to)
    assert_same_table(r.caconv(TABLE, "freq", to), theirs)


@pytest.mark.parametrize("table", [TABLE, TABLE.to_numpy()])
def test_to_response_patterns(R, table):
    ours, theirs = r.caconv(table), R("ca::caconv(x)", x=table)
    assert_same_table(ours, theirs)
    assert list(ours["V2"].cat.categories) == list(theirs["V2"].cat.categories)


@pytest.mark.parametrize("to", ["freq", "ind", "Burt"])
def test_from_two_variables(R, to):
    data = ANSWERS[["B.x", "C"]].copy()
    data.iloc[2, 0] = None
    assert_same_table(r.caconv(data, "rpm", to), R("ca::caconv(x, 'rpm', to)", x=data, to=to))


def test_from_a_burt_matrix(R):
    burt = convert(ANSWERS, "rpm", "Burt")
    theirs = R("ca::caconv(as.matrix(x), 'Burt', 'freq', c(2, 3, 2), 3:2)", x=burt)
    for nlev in (None, [2, 3, 2]):
        assert_same_table(r.caconv(burt, "Burt", "freq", nlev, [3, 2]), theirs)


def test_from_an_indicator_matrix(R):
    z = pd.get_dummies(ANSWERS.astype(str).rename(columns={"B.x": "B"}), prefix_sep=".", dtype=int)
    theirs = R("ca::caconv(as.matrix(x), 'ind', 'rpm', c(2, 3, 2))", x=z)
    assert_same_table(r.caconv(z, "ind", "rpm", [2, 3, 2]).astype(str), theirs.astype(str))


def test_frozen():
    assert_close(r.caconv(frozen("ca")["counts"], to="Burt"), frozen("ca")["caconv"])


@pytest.mark.parametrize("seed", range(3))
def test_round_trips(seed):
    data = random_answers(seed, 30, [2, 4, 3, 2]).astype(str).rename(columns={"v1": "v.1"})
    indicator = convert(data, "rpm", "ind")
    assert_close(indicator, pd.get_dummies(data).astype(int), 0)
    assert_same_table(convert(indicator, "ind", "rpm"), data)
    assert_same_table(convert(pd.get_dummies(data), "ind", "rpm"), data)
    burt = convert(indicator, "ind", "Burt")
    assert_same_table(burt, indicator.T @ indicator)
    for form, x in {"rpm": data, "ind": indicator, "Burt": burt}.items():
        crossed = convert(x, form, "freq", vars=["v3", "v.1"])
        assert_close(crossed, pd.crosstab(data["v3"], data["v.1"]), 0)


def test_an_unlabelled_indicator_matrix_with_a_missing_answer():
    patterns = convert([[1, 0, 0, 1], [0, 1, 0, 0], [0, 1, 1, 0]], "ind", "rpm", nlev=[2, 2])
    assert patterns["V1"].tolist() == ["1", "2", "2"]
    assert patterns["V2"].cat.codes.tolist() == [1, -1, 0]


@pytest.mark.parametrize(
    ("x", "arguments", "message"),
    [
        ([[1.5, 1], [1, 1]], ("freq", "rpm"), "cell 1, 1 holds 1.5"),
        (TABLE.set_axis(["a", "a"]), ("freq", "rpm"), "label 'a' twice"),
        ([[1, 0, 1], [0, 1, 0]], ("ind", "rpm"), "Give nlev"),
        ([[1, 1, 1], [0, 1, 1]], ("ind", "rpm", [2, 1]), "Row 1 of x"),
        (np.eye(3), ("ind", "rpm", [2, 2]), "nlev adds up to 4"),
        (np.eye(2), ("Burt", "rpm"), "does not hold the individuals"),
        (TABLE, ("Burt", "freq"), "not a Burt matrix"),
        (ANSWERS, ("rpm", "freq", None, 1), "vars must pick two"),
        (TABLE, ("table", "rpm"), "from_ must be"),
    ],
)
def test_refusals(x, arguments, message):
    with pytest.raises(InputError, match=message):
        r.caconv(x, *arguments)
