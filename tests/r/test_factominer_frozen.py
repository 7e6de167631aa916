"""CA, MCA and dimdesc against R's frozen output."""

import pandas as pd
import pytest

from furtado_py import r
from tests.r.factominer_support import ROUNDED_BY_EXCL, assert_same, lines, without_call
from tests.support import frozen

RECORD = frozen("factominer")
SITES = pd.DataFrame(RECORD["sites"], [f"site{i}" for i in range(1, 10)])
ANSWERS = pd.DataFrame(RECORD["answers"])
CALLS = {
    "simple": (r.CA, SITES, {"row_sup": 9, "col_sup": [5, 6], "quanti_sup": 7, "quali_sup": 8}),
    "described": (r.CA, SITES, {"ncp": 2, "quanti_sup": "height", "quali_sup": "soil"}),
    "multiple": (r.MCA, ANSWERS, {"ncp": 3, "ind_sup": [2, 7], "quanti_sup": 6, "quali_sup": 5}),
    "burt": (
        r.MCA,
        ANSWERS,
        {"ncp": 2, "quanti_sup": 6, "quali_sup": 5, "row_w": RECORD["weights"], "method": "Burt"},
    ),
    "specific": (r.MCA, ANSWERS, {"ncp": 2, "quanti_sup": 6, "excl": [1, 7]}),
}


def result_of(name):
    function, data, arguments = CALLS[name]
    return function(data, graph=False, **arguments)


@pytest.mark.parametrize("name", CALLS)
def test_fields(name):
    result, rounded = result_of(name), ROUNDED_BY_EXCL if name == "specific" else ()
    assert [field for field in result._items() if field != "call"] == list(RECORD[name]["fields"])
    for field, value in RECORD[name]["fields"].items():
        assert_same(result[field], value, rounded=rounded, path=f"${field}")


@pytest.mark.parametrize("name", CALLS)
def test_printouts(name):
    result = result_of(name)
    assert lines(result) == RECORD[name]["print"]
    summary = lines(r.summary(result, nbelements=4))
    assert without_call(summary) == without_call(RECORD[name]["summary"])


@pytest.mark.parametrize("name", ["simple", "multiple"])
def test_the_call_is_echoed_as_in_r(name):
    assert lines(r.summary(result_of(name), nbelements=4)) == RECORD[name]["summary"]


def test_names_of_categories():
    assert result_of("multiple").var.coord.index.tolist() == RECORD["multiple"]["categories"]


@pytest.mark.parametrize("name", ["described", "multiple"])
def test_dimdesc(name):
    assert_same(r.dimdesc(result_of(name), [1, 2], proba=0.3), RECORD[name]["dimdesc"])
