import pickle
from dataclasses import FrozenInstanceError, field

import pytest

from furtado_py import r
from furtado_py.errors import InputError
from furtado_py.r._results import RList


class Result(RList):
    p_value: float
    lambda_: object
    first: int = field(default=1, metadata={"r": "Dim 1"})
    _hidden: int = 0


def test_fields_answer_to_the_names_of_both_languages():
    result = Result(0.5, "Burt")
    assert result["p.value"] == result["p_value"] == 0.5
    assert result["lambda"] == result["lambda_"] == "Burt"
    assert "Dim 1" in result
    assert "_hidden" not in result
    with pytest.raises(KeyError, match=r"'pvalue'; the fields are 'p\.value'"):
        result["pvalue"]


def test_nested_results_print_as_nested_lists(R):
    source = """result <- function(a, b) list(p.value = a, lambda = b, `Dim 1` = 1)
    capture.output(result(0.5, result(1e-20, NULL)))"""
    assert repr(Result(0.5, Result(1e-20, None))).split("\n") == list(R(source))


def test_results_are_frozen_and_pickle():
    result = pickle.loads(pickle.dumps(Result(0.5, None)))
    assert result.p_value == 0.5
    with pytest.raises(FrozenInstanceError):
        result.p_value = 0


@pytest.mark.parametrize("value", [Result(0.5, None), None])
def test_summary_says_what_it_has_no_method_for(value):
    with pytest.raises(InputError, match=type(value).__name__):
        r.summary(value)
