"""Which lines are the header and the data, and which column labels the rows."""

from pathlib import Path

import numpy as np
import pytest

import furtado_py as fp
from furtado_py.reading.table import load_table

FILES = Path(__file__).parent / "files"
TOWNS = ["Belém", "São Luís", "Macapá", "Santarém", "Marabá", "Óbidos"]
SOILS = {
    "Cálcio": [2.3, 2.5, 1.8, 3.4, 1.8, 3.7],
    "Magnésio": [1.7, 2.5, 2.1, 2.5, 1.1, 1.4],
    "Saturação": [4.1, 5.1, 4.1, 6.1, 3.0, 5.2],
}
COUNTS = "site,a,b,c\nNorth,10,4,7\nSouth,3,25,6\nEast,8,1,9\n"
ANSWERS = "sex,smokes,town\nf,yes,A\nm,no,B\nf,no,A\nm,yes,C\n"


@pytest.mark.parametrize("file", sorted(FILES.glob("[!.]*")), ids=lambda file: file.name)
def test_each_way_of_saving_gives_the_clean_table(file):
    frame = fp.read_table(file)
    assert frame.to_dict("list") == SOILS
    if "numbers_only" not in file.name:
        assert list(frame.index) == TOWNS


def test_a_lone_dash_under_the_names_is_a_row_of_units(tmp_path):
    (file := tmp_path / "answers.csv").write_text(ANSWERS.replace("town\n", "town\n,,-\n"))
    assert len(fp.read_table(file)) == 4


@pytest.mark.parametrize("table", [COUNTS, ANSWERS], ids=["counts", "answers"])
@pytest.mark.parametrize("sep", [",", ";", "\t", " ", "|", ", "])
@pytest.mark.parametrize(
    "above, below",
    [
        ("Survey\n", ""),
        ("Tabela 1, 2016\n", ""),
        ("Counts by site\n\n", ""),
        ("Counts of the birds seen at each of the sites\n", ""),
        ("# Exported: 2019-09-01\n# Source: a survey\n", ""),
        ("```csv\n", "```\n"),
        ("\n\n", "\n \n"),
        ("", "Fonte: IBGE, 2016\n"),
        ("", "\nCollected by all of us\n* significant\n"),
        ("", "All of these were collected by the class in 2016\n"),
    ],
)
def test_titles_and_notes_are_left_out(read, table, sep, above, below):
    assert read(above + table.replace(",", sep) + below).equals(read(table))


@pytest.mark.parametrize(
    "text",
    [
        "Birds,,,\n,,,\n" + COUNTS + ",,,\nSource: us,,,\n",
        "Place,Species,,\n" + COUNTS,
        "Place,Birds,Birds,Birds\n" + COUNTS,
        "Rows,3,,\n" + COUNTS,
        "sep=,\n" + COUNTS,
        COUNTS.replace("c\n", "c\n,(n),(n),%\n"),
        COUNTS.replace("c\n", "c\n---,---,---,---\n"),
        COUNTS.replace("7\n", "7\n\n,,,\n"),
        COUNTS.replace("\n", ",\n"),
        COUNTS.replace("7\n", "7,,\n"),
        COUNTS.replace("\n", "\r"),
        COUNTS.replace(",", " , "),
        ",,,,\n," + COUNTS.replace("\n", "\n,"),
        "| site | a | b | c |\n|---|--:|--:|--:|\n|North|10|4|7|\n|South|3|25|6|\n|East|8|1|9|",
    ],
)
def test_a_spreadsheets_padding_is_left_out(read, text):
    assert read(text).equals(read(COUNTS))


def test_a_note_that_could_have_been_data_is_left_out_with_a_notice(read):
    with pytest.warns(fp.FurtadoWarning, match=r"Line 6 \('Our own work'\) was taken for a note"):
        assert read(COUNTS + ",,,\nOur own work,,,\n").equals(read(COUNTS))


def test_the_account_names_what_was_left_out():
    assert load_table(FILES / "excel_ansi_title.csv").description == (
        "Read excel_ansi_title.csv: 6 rows, 3 columns (semicolons; iso-8859-1; decimal comma; "
        "left out line 1 ('Tabela 1, 2016'); row labels from 'id')."
    )


@pytest.mark.parametrize(
    "text, rows",
    [
        (COUNTS + "West,,,\n", 4),
        (COUNTS + "Fonte Boa,1,2,3\n", 4),
        (COUNTS + "#4,1,2,3\n", 4),
        (COUNTS + "\nWest,1,,\n", 4),
        (COUNTS + "West,NA,NA,NA\n", 4),
        (COUNTS.replace("10,4,7", "-,-,-"), 3),
        (COUNTS.replace("10,4,7", ",,"), 3),
        (COUNTS.replace("10,4,7", "few,4,7"), 3),
        (ANSWERS + "f,,\n", 5),
        ("stars,kind\n*,x\n**,y\n***,z\n", 3),
        (ANSWERS + "x,maybe,Z\n", 5),
        (ANSWERS + "\nx,no,Z\n", 5),
        (ANSWERS.replace("f,yes,A", "x,maybe,Z"), 4),
        ("1.5,,,\n2.5,3,4,5\n3.5,1,2,7\n", 3),
        ("a,b\nNA,NA\n1,2\n3,4\nNA,NA\n", 4),
        ("sex,age\nf,about 20\nm,31\nf,45\nm,22\n", 4),
    ],
)
def test_no_data_row_passes_for_a_title_or_a_note(read, text, rows):
    assert len(read(text)) == rows


@pytest.mark.parametrize(
    "text, message",
    [
        (COUNTS.replace("3,25", "25"), "Line 3 has 3 fields"),
        (COUNTS.replace("3,25", "3,2,5"), "Line 3 has 5 fields"),
        (COUNTS.replace("10,4", "4"), "Line 2 has 3 fields"),
        (COUNTS.replace("10,4", "10,4,4"), "Line 2 has 5 fields"),
        (COUNTS + "West,1\n", "Line 5 has 2 fields"),
        (COUNTS + "West,1,2,3,4\n", "Line 5 has 5 fields"),
        (COUNTS + "Costa Oeste Alta,1\n", "Line 5 has 2 fields"),
        (COUNTS.replace("site,a,b,c", "a,b"), "Line 1 has 2 fields"),
        (COUNTS.replace("site,a,b,c", "site,a,b,c,d"), "Line 1 has 5 fields"),
        (ANSWERS + "f,no\n", "Line 6 has 2 fields"),
        (ANSWERS.replace("sex,smokes,town", "sex,smokes"), "one name fewer"),
        ("a b c\nx 1 2\ny 3 4\nZone 2 5 6\n", "Line 4 has 4 fields"),
        ("a b c\nx u 2\ny v 4\nz 6\n", "Line 1 has 3 fields"),
        (ANSWERS + "x,5\n", "Line 6 has 2 fields"),
        (COUNTS + "\nWest,<1,<1,<1\n", "Line 6 could be data or a note"),
        (COUNTS.replace("10,4,7", "1/2,1/4,3/4"), "Lines 1 and 2 could both"),
        ("1.5 2\n2.5 3 4\n3.5 1 2\n1 1 2\n", "Line 1 has 2 fields"),
        ("a,b\n7,2,5\n3,1,5\n9,4,5\n", "one name fewer"),
        (COUNTS.replace("South", '"South'), "Line 3 has a quote"),
        (ANSWERS.replace(",B", ',"B').replace(",C", ',"C'), "Line 3 has a quote"),
        (COUNTS.replace("b,c", "b,b"), "More than one column is called 'b'"),
        (ANSWERS + "\nx,maybe,Z\n", "Line 7 could be data or a note"),
        (ANSWERS + ANSWERS, "come again"),
        ("site,a,b,c\n", "no data"),
        ("\n , \n", "no table"),
    ],
)
def test_a_broken_table_is_refused_by_line(read, text, message):
    with pytest.raises(fp.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text, names, labels",
    [
        ("2.3 1.7\n2.5 2.5\n1.8 2.1\n", ["V1", "V2"], [0, 1, 2]),
        ("Tabela 2\n10 4 7\n3 25 6\n", ["V1", "V2", "V3"], [0, 1]),
        ("North,10,4,7\nSouth,3,25,6\n", ["V1", "V2", "V3"], ["North", "South"]),
        (ANSWERS.partition("\n")[2], ["V1", "V2", "V3"], [0, 1, 2, 3]),
        ("site,2019,2020\nNorth,10,4\nSouth,3,25\n", ["2019", "2020"], ["North", "South"]),
        (",1,2\nNorth,10,4\nSouth,3,25\n", ["1", "2"], ["North", "South"]),
        ("1 2\nNorth 10 4\nSouth 3 25\n", ["1", "2"], ["North", "South"]),
        ("site,0,1,2+\nNorth,10,4,1\nSouth,3,25,2\n", ["0", "1", "2+"], ["North", "South"]),
        ("ano,a,b\n2019,10,4\n2020,3,25\n", ["a", "b"], [2019, 2020]),
        (",a,b\n2019,10,4\n2020,3,25\n", ["a", "b"], [2019, 2020]),
        ("site,year,\n,2019,2020\nNorth,10,4\nSouth,3,25\n", ["2019", "2020"], ["North", "South"]),
        ("         a b\nSão Luís 10 4\nBelém 3 25\n", ["a", "b"], ["São Luís", "Belém"]),
        (",A.1,B\na 1,1,.5\nb,.5,1\n", ["A.1", "B"], ["A.1", "B"]),
        (",a\nx,1\ny,2\n", ["a"], ["x", "y"]),
        ("site,a,b\nplace,first,second\nx,1,2\ny,3,4\n", ["a", "b"], ["x", "y"]),
        ('"1","2"\n9,4\n3,25\n7,1\n', ["1", "2"], [0, 1, 2]),
        ("milk,ice\nmilk,no ice\nno milk,ice\nmilk,ice\n", ["milk", "ice"], [0, 1, 2]),
        ("a\nx\ny\nx\n", ["a"], [0, 1, 2]),
        ("year,a,b\n2019,1.5,4\n2020,3,25\n", ["year", "a", "b"], [0, 1]),
        ("site,a,b\nNA,10,4\nEurope,3,25\n", ["a", "b"], ["NA", "Europe"]),
        ("a,b\nsome 1,2\n3,4\n5,6\n", ["a", "b"], [0, 1, 2]),
        ("#,Na,NA\n1,2.5,3\n2,3.5,4\n", ["#", "Na", "NA"], [0, 1]),
        ("a,b,,,\n7,2,3,4,5\n5,3,2,1,1\n", ["a", "b", "V3", "V4", "V5"], [0, 1]),
        ('"f" "g"\n"7" "x" "y"\n"3" "x" "z"\n', ["f", "g"], [7, 3]),
        ("     [,1] [,2]\n[1,]   10    4\n[2,]    3   25\n", ["[,1]", "[,2]"], ["[1,]", "[2,]"]),
    ],
)
def test_names_and_row_labels(read, text, names, labels):
    frame = read(text)
    assert (list(frame.columns), list(frame.index)) == (names, labels)


@pytest.mark.parametrize(
    "text", ["item,1,2,3\nx,9,4,7\ny,3,25,6\n", "0,1,2\n9,4,7\n3,25,6\n", "m,a\nm,y\nf,y\n"]
)
def test_a_first_line_that_could_be_either_needs_the_option(read, text):
    with pytest.raises(fp.InputError, match=r"Line 1 could hold names or data.*header"):
        read(text)
    assert (len(read(text, header=True)), len(read(text, header=False))) == (2, 3)


def test_a_file_without_a_header_has_no_second_header(read):
    assert len(read("A,1,2,3\nB,62,73,6\nC,58,29,88\n", header=False)) == 3


def test_the_line_of_the_names_and_the_row_labels_can_be_given(read):
    frame = read("dose,a,b\nplace,first,second\n5,1,2\n10,3,4\n", header=2, row_labels=True)
    assert frame.to_dict() == {"first": {5: 1, 10: 3}, "second": {5: 2, 10: 4}}
    assert list(read(COUNTS, row_labels=False)) == ["site", "a", "b", "c"]


@pytest.mark.parametrize(
    "text, names",
    [
        ("1\n.5 1\n.3 .2 1\n", ["V1", "V2", "V3"]),
        ("1\n0,5 1\n0,3 0,2 1\n", ["V1", "V2", "V3"]),
        ("1.000,,\n0.500,1.000,\n0.300,0.200,1.000\n", ["V1", "V2", "V3"]),
        ("a b c\n1\n.5 1\n.3 .2 1\n", ["a", "b", "c"]),
        ("Table 3\na 1\nb .5 1\nc .3 .2 1\n\nn = 25\n", ["a", "b", "c"]),
        ("a b c\na 1\nb .5 1\nc .3 .2 1\n", ["a", "b", "c"]),
        ("var;a;b;c\na;1\nb;0,5;1\nc;0,3;0,2;1\n", ["a", "b", "c"]),
        (",a,b,c\na,1,-,-\nb,.5,1,-\nc,.3,.2,1\n", ["a", "b", "c"]),
    ],
)
def test_a_lower_triangle(read, text, names):
    frame = read(text)
    assert list(frame.index) == list(frame.columns) == names
    expected = [[1, np.nan, np.nan], [0.5, 1, np.nan], [0.3, 0.2, 1]]
    np.testing.assert_array_equal(frame.to_numpy(float), expected)


def test_a_triangle_without_its_diagonal_is_refused(read):
    with pytest.raises(fp.InputError, match="diagonal"):
        read("a b c\n.5\n.3 .2\n")


@pytest.mark.parametrize("text", ["a 1 .5\nb .5 1\n", "a,b\n1,.5\n.5,1\n"])
def test_a_symmetric_matrix_is_labelled_on_both_sides(read, text):
    assert read(text).to_dict() == {"a": {"a": 1, "b": 0.5}, "b": {"a": 0.5, "b": 1}}


@pytest.mark.parametrize(
    "rows", ["Total,21,30,22\n", "West,21,30,22\n", "Média,7,10,7.33\nDP,3.6,13.1,1.5\n"]
)
def test_rows_that_summarise_the_others_are_left_out(read, rows):
    with pytest.warns(fp.FurtadoWarning, match="summarises"):
        assert read(COUNTS + rows).equals(read(COUNTS))


def test_a_row_that_only_looks_like_a_summary_is_data(read):
    assert len(read(COUNTS + "Média,7,11,7\n")) == 4
    with pytest.raises(fp.InputError, match=r"'Total' looks like a sum.*summary_rows"):
        read(COUNTS + "Total,21,30,23\n")
    assert len(read(COUNTS + "Total,21,30,23\n", summary_rows=False)) == 4
    with pytest.warns(fp.FurtadoWarning, match="summarises"):
        assert len(read(COUNTS + "Total,21,30,23\n", summary_rows=True)) == 3
