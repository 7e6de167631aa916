"""What stands far from a large file's ends is read as it would be in a small one."""

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.reading import delimited, source

ROWS = [f"{i % 7}.25,{100 + i},{'xyz'[i % 3]},{i % 5}" for i in range(300)]


@pytest.fixture
def read_both(read, monkeypatch):
    """The outcome of reading a text whole, after checking that reading it in bulk agrees."""

    def outcome(text):
        try:
            return read(text)
        except fp.InputError as error:
            return str(error)

    def read_both(text):
        whole = outcome(text)
        monkeypatch.setattr(delimited, "END_BYTES", 10)
        assert delimited._ends(text.encode())[0] < len(text) / 3
        bulk = outcome(text)
        if isinstance(whole, str):
            assert bulk == whole
        else:
            pd.testing.assert_frame_equal(bulk, whole, check_exact=True)
        return whole

    return read_both


def test_a_dash_before_a_blank_is_zero_when_the_caller_says_so(read, monkeypatch):
    monkeypatch.setattr(delimited, "END_BYTES", 10)
    assert read(table("1,- ,x,1"), dash="zero")["b"][150] == 0


def table(middle, sep=",", above="", below=""):
    lines = ["a,b,c,d", *ROWS[:150], middle, *ROWS[150:]]
    return above + "\n".join(lines).replace(",", sep).replace("~", ",") + "\n" + below


@pytest.mark.parametrize("sep", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    "middle, rows",
    [
        ("0.1234567890123456789,1,x,1", 301),
        ("1,007,x,1", 301),
        ("1,1234567890123456789,x,1", 301),
        ("1,1.5,x,1", 301),
        ("1,1.000,x,1", 301),
        ("about,1,None,True", 301),
        ('"2~5",1,"x~ y",NA', 301),
        ('1,1,"x\ny",-', 301),
        ("1,1,x,1,", 301),
        ("NA,NA,NA,NA", 301),
        ("", 300),
        ("  ", 300),
        (",,,", 300),
    ],
)
def test_an_odd_row_in_the_middle(read_both, sep, middle, rows):
    assert len(read_both(table(middle, sep))) == rows


@pytest.mark.parametrize("sep", [",", " "])
@pytest.mark.parametrize("middle", ["1,1,x", "1,1,x,1,1", "a note", '1,1,x,"1', "1,1,x\n1,1,x,1,1"])
def test_a_broken_row_in_the_middle_is_refused_by_line(read_both, sep, middle):
    assert read_both(table(middle, sep)).startswith("Line 152 has")


def test_titles_notes_and_decimal_commas(read_both):
    text = table("1,1,x,1", ";", "Tabela 1\n\n", ";;;\nFonte: IBGE\n").replace(".25", ",25")
    assert read_both(text)["a"].sum() == sum(i % 7 + 0.25 for i in range(300)) + 1


def test_thousands_that_first_appear_in_the_middle(read_both):
    assert read_both(table("1,1.000,x,1", ";").replace(".25", ""))["b"][150] == 1000


def test_a_large_triangle(read_both):
    lines = (" ".join(["0.5"] * i + ["1"]) for i in range(120))
    assert np.nansum(read_both("\n".join(lines))) == 120 + 0.5 * 119 * 60


def test_doubles_come_back_to_the_bit(read):
    values = np.random.default_rng(0).normal(size=(3000, 3)) * [1e-9, 1, 1e9]
    assert (read(pd.DataFrame(values, columns=list("abc")).to_csv()).to_numpy() == values).all()


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    import gzip

    monkeypatch.setattr(source, "MAX_BYTES", 2000)
    for data in [table("").encode(), gzip.compress(table("").encode())]:
        with pytest.raises(fp.InputError, match="limit"):
            read(data)
