import numpy as np
import pandas as pd
import pytest

from furtado_py.errors import InputError
from furtado_py.r._positions import positions

LABELS = pd.Index(["a", "b", "c", "d"])


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (1, [0]),
        (4.0, [3]),
        (range(2, 5), [1, 2, 3]),
        (np.array([3, 1]), [2, 0]),
        ("c", [2]),
        (["d", 1], [3, 0]),
        ([-1, -3], [1, 3]),
        ([True, False, False, True], [0, 3]),
        (None, []),
        (np.nan, []),
        ([], []),
    ],
)
def test_positions(chosen, expected):
    assert positions(chosen, LABELS, "supcol").tolist() == expected


def test_a_number_is_a_position_and_its_text_a_label():
    years = pd.Index([2, 1, 2007])
    assert positions([1, "1", "2007"], years, "supcol").tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("chosen", "labels", "message"),
    [
        (0, LABELS, "position 0, but they run from 1 to 4"),
        ([1, 5], 4, "position 5"),
        (-5, 4, "position -5"),
        (1.5, 4, "position 1.5"),
        ([1, np.nan], 4, "position nan"),
        ([1, -2], 4, "negative position -2"),
        ("e", LABELS, "'e', but the labels are 'a', 'b'"),
        ("a", 4, "no labels"),
        ([1, "a"], LABELS, "'a' twice"),
        ("a", pd.Index(["a", "a"]), "2 items share"),
        (True, 4, "1 logical values, and needs 4"),
    ],
)
def test_errors_name_the_value(chosen, labels, message):
    with pytest.raises(InputError, match=f"supcol .*{message}"):
        positions(chosen, labels, "supcol")
