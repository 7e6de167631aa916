import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import furtado_py as fp
from furtado_py._inputs import levels
from furtado_py._inputs.levels import as_factor
from furtado_py.errors import InputError


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (
            ["b", "Água", "B", "agua", "a", "água", "Z"],
            ["a", "agua", "água", "Água", "b", "B", "Z"],
        ),
        (["x10", "x2", "x_1", "X1"], ["x_1", "X1", "x10", "x2"]),
        ([10, 2, 2, -1], [-1, 2, 10]),
        (np.array([0.5, -np.inf, 0.25]), [-np.inf, 0.25, 0.5]),
        ([True, False], [False, True]),
        ([2, "a", 10], [10, 2, "a"]),
        (pd.to_datetime(["2021", "2020"]), list(pd.to_datetime(["2020", "2021"]))),
        (pd.Series(pd.Categorical(["low"], ["none", "low", "high"])), ["none", "low", "high"]),
        (np.arange(128)[::-1], list(range(128))),
        ([], []),
    ],
)
def test_order_of_levels(values, expected):
    factor = as_factor(values)
    assert list(factor.categories) == expected
    assert list(factor) == list(values)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "values",
    [
        [2, None, 1],
        np.array([2, np.nan, 1]),
        pd.Series([2, np.nan, 1]).array,
        pd.Series([2, None, 1], dtype="Int64"),
        pd.Series(["b", None, "a"], dtype="string"),
    ],
)
def test_a_missing_value_has_no_level(values):
    assert as_factor(values).codes.tolist() == [1, -1, 0]


@given(st.lists(st.text("aAbBcCzZ019 ", max_size=4), unique=True))
def test_the_shortcut_for_plain_text_is_unicode_collation(texts):
    assert list(as_factor(texts).categories) == sorted(texts, key=levels._unicode_key())


@pytest.mark.parametrize("locale", ["en_US", "pt_BR"])
@given(st.lists(st.text("aAáÁãâcCçeéEoõz019 _-.<>+/(", min_size=1, max_size=4), min_size=1))
def test_text_is_ordered_as_in_r(R, locale, texts):
    source = """(function() {
        icuSetCollate(locale = l); on.exit(icuSetCollate(locale = "default")); levels(factor(x))
    })()"""
    assert list(as_factor(texts).categories) == list(R(source, x=texts, l=locale))


def test_what_is_no_column_of_values_is_refused():
    with pytest.raises(InputError, match=r"shape \(2, 2\)"):
        as_factor(np.eye(2))
    with pytest.raises(InputError, match="list"):
        as_factor([[1], [2]])


def levels_by_each_door(column):
    """The levels that groups, R's tables and answers get from one column."""
    x, y = np.random.default_rng(0).normal(size=(2, len(column), 2))
    answers = pd.DataFrame({"own": column, "other": x[:, 0] > 0})
    return [
        list(fp.canonical_correlation(x, y, by=column)),
        fp.r.table(column).index.tolist(),
        fp.multiple_correspondence(answers).frequencies["own"].index.tolist(),
    ]


def test_a_number_and_its_text_are_one_level_everywhere():
    assert levels_by_each_door(pd.Series([1, "1", "b"] * 20)) == [["1", "b"]] * 3


def test_an_arrow_dictionary_keeps_its_order_everywhere():
    arrow = pytest.importorskip("pyarrow")
    column = arrow.DictionaryArray.from_arrays([1, 0, 1] * 20, ["low", "high"])
    column = pd.Series(pd.arrays.ArrowExtensionArray(column))
    assert levels_by_each_door(column) == [["low", "high"]] * 3
