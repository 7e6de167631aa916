"""Numbers, codes and missing values."""

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp


@pytest.mark.parametrize(
    "text, values",
    [
        ("s;a;b\nx;1.000;20\ny;35;1.234\n", [[1000, 20], [35, 1234]]),
        ("s;a;b\nx;1.000;2,5\ny;2.500;1,5\n", [[1000, 2.5], [2500, 1.5]]),
        ("s;a;b\nx;1.234.567;1.000\ny;2.500;1.001\n", [[1234567, 1000], [2500, 1001]]),
        ("s;a;b\nx;1.000;0.523\ny;2.500;1.000\n", [[1, 0.523], [2.5, 1]]),
        ("s;a;b\nx;1,234;2\ny;2,500;3\n", [[1.234, 2], [2.5, 3]]),
        ("s;a;b\nx;1.234,5;−2\ny;1\u00a0000;,5\n", [[1234.5, -2], [1000, 0.5]]),
        ("s;a;b\nx;1,5E+03;2.5\ny;2;1,25\n", [[1500, 2.5], [2, 1.25]]),
        ("s,a,b\nx,1.234,2\ny,2.500,3\n", [[1.234, 2], [2.5, 3]]),
        ('s,a,b\nx,"1,200",2\ny,15,3\n', [[1200, 2], [15, 3]]),
        ('s,a,b\nx,"1,234.5",2\ny,"1,000",3.\n', [[1234.5, 2], [1000, 3]]),
        ("s a b\nx 2,3 1,7\ny 2,5 -Inf\n", [[2.3, 1.7], [2.5, -np.inf]]),
        ("s,a,b\nx,0.30000000000000004,1e-320\ny,1,2\n", [[0.1 + 0.2, 1e-320], [1, 2]]),
    ],
)
def test_numbers_in_each_spelling(read, text, values):
    assert read(text).to_numpy().tolist() == values


@pytest.mark.parametrize(
    "text",
    [
        "s;a;b\nx;1.234;2.345\ny;3.456;4.567\n",
        "s\ta\tb\nx\t1.234\t20\ny\t35\t4\n",
        "s,a,b\nx,1.234,20\ny,35,4\n",
        "s;a;b\nx;1.234;20\ny;3500;4\n",
        "s;a;b;c\nx;1.234;2,5;2.5\ny;3.456;1,5;1.5\n",
    ],
)
def test_three_decimals_or_thousands_needs_the_option(read, text):
    with pytest.raises(fp.InputError, match=r"column 'a', 1\.234 could be 1234.*decimal"):
        read(text)
    assert read(text, decimal=".")["a"].iloc[0] == 1.234
    assert read(text, decimal=",")["a"].iloc[0] == 1234


def test_thousands_in_every_cell_of_a_column_come_with_a_notice(read):
    with pytest.warns(fp.FurtadoWarning, match="thousands"):
        assert read("s;a;b\nx;1.000;20\ny;2.500;4\n")["a"].tolist() == [1000, 2500]


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "7", "12"],
        ["12345678901234567", "12345678901234568", "1"],
        ["None", "Some", "None"],
        ["NA", "EU", "NA"],
        ["N/A", "-", "yes"],
        ["1,23,4", "2", "3"],
        ["12%", "1", "2"],
        ["TRUE", "FALSE", "TRUE"],
    ],
)
def test_codes_and_levels_stay_text(read, cells):
    assert read("n;c\n" + "".join(f"1.5;{cell}\n" for cell in cells))["c"].tolist() == cells


@pytest.mark.parametrize("mark", ["", "NA", '"NA"', "n/a", "NaN", ".", "-", "?", "#DIV/0!", "None"])
def test_marks_for_a_missing_number(read, mark):
    np.testing.assert_array_equal(read(f"a,b\n1,2.5\n2,{mark}\n3,4\n")["b"], [2.5, np.nan, 4])


def test_na_among_text_is_missing_where_r_wrote_it_so(read):
    column = read('"n","c"\n1,"NA"\n2,NA\n3,"EU"\n')["c"]
    assert column.fillna("missing").tolist() == ["NA", "missing", "EU"]
    assert read("n,c\n1,male\nNA,NA\n3,female\n")["c"].isna().tolist() == [False, True, False]
    with pytest.warns(fp.FurtadoWarning, match="NA in column 'c' was read as a missing value"):
        assert pd.isna(read("n,c\n1,male\n2,NA\n3,female\n")["c"][1])


@pytest.mark.parametrize("twin", ["NÃO", "nao", "não."])
def test_levels_that_are_spelled_nearly_alike_are_pointed_out(read, twin):
    with pytest.warns(fp.FurtadoWarning, match=f"both 'não' and '{twin}'"):
        assert read(f"n,c\n1,não\n2,sim\n3,{twin}\n")["c"].nunique() == 3


def test_labels_lose_stray_spaces_and_compose_their_accents(read):
    frame = read('n , Regia\u0303o \n1, Sa\u0303o\n2,"São\u00a0"\n3,"a\nb"\n')
    assert frame["Região"].tolist() == ["São", "São", "a\nb"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_czech_in_each_encoding(read, encoding):
    text = "město;příjem;věk\nŘíčany;1,5;20\nČáslav;2,5;31\nŽďár;3,5;44\n"
    assert read(text.encode(encoding)).equals(read(text))


@pytest.mark.parametrize("name", ["é", "Nº", "µ"])
def test_utf8_with_a_single_accent(read, name):
    assert list(read(f"a,{name}\n1,2\n")) == ["a", name]


def test_an_encoding_can_be_given(read):
    data = "Cálcio,b\n1,2\n".encode("cp850")
    assert list(read(data, encoding="cp850")) == ["Cálcio", "b"]
    with pytest.raises(fp.InputError, match="encoding"):
        read(data, encoding="utf-8")
    with pytest.raises(fp.InputError, match=r"NUL.*utf-16"):
        read("a,b\n1,2\n".encode("utf-16-le"))


@pytest.mark.parametrize(
    "options",
    [{"sep": ";;"}, {"decimal": ";"}, {"encoding": "x"}, {"header": 0}, {"row_labels": 0}],
)
def test_a_wrong_option_is_named(read, options):
    with pytest.raises(fp.InputError, match=next(iter(options))):
        read("a,b\n1,2\n", **options)
