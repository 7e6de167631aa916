"""R's readers and data sets: the same names, rows, types and values as R's."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import furtado_py as fp
from furtado_py import r
from furtado_py.crosscheck.bridge import RError

KINDS = {"logical": "b", "integer": "if", "numeric": "f", "Date": "M"}


def assert_same(R, ours, source, **data):
    theirs = R(f"d <- {source}; list(d, rownames(d), vapply(d, class, ''))", **data)
    frame, rows, classes = theirs
    assert list(ours.columns) == list(frame.columns)
    numbered = isinstance(ours.index, pd.RangeIndex)
    assert [str(row) for row in (ours.index + 1 if numbered else ours.index)] == list(rows)
    for j, kind in enumerate(classes):
        mine, its = ours.iloc[:, j], frame.iloc[:, j]
        assert mine.dtype.kind in KINDS.get(kind, "O")
        assert (mine.dtype == "category") == (kind == "factor")
        assert kind != "integer" or mine.hasnans or mine.dtype.kind == "i"
        assert mine.isna().tolist() == its.isna().tolist()
        assert mine.dropna().tolist() == its.dropna().tolist()
        if kind == "factor":
            assert list(mine.cat.categories) == list(its.cat.categories)


def assert_reads_as_r(R, reader, text, **options):
    ours = getattr(r, reader)(text=text, **options)
    named = {name.replace("_", "."): value for name, value in options.items()}
    source = "do.call(reader, c(list(text = text), lapply(options, unlist)))"
    assert_same(R, ours, source, reader=reader.replace("_", "."), text=text, options=named)


SITES = "site a b\nx 1 2.5\ny 3 NA\n"
CSV = "site,a,b\nx,1,2.5\ny,3,\n"


@pytest.mark.parametrize(
    ("reader", "text", "options"),
    [
        ("read_table", SITES, {}),
        ("read_table", SITES, {"h": True}),
        ("read_table", "x 1 2\ny 3 4", {}),
        ("read_table", "a b\nx 1 2\ny 3 4", {}),
        ("read_table", "a b\n01 1 2\n02 3 4", {"header": True}),
        ("read_table", "a b\nx 1 2\ny 3 4", {"row_names": None}),
        ("read_table", "a b\nx 1 2\ny 3 4", {"row_names": "b"}),
        ("read_table", "a b\nx 1 2\ny 3 4", {"header": False, "fill": True}),
        ("read_table", "# note\n\n 1\t2 # more\n  \n3  4  ", {}),
        ("read_table", '\'a b\' "c\'#" \'\'\nd\'Ávila "x\\"y" "1\n2"', {}),
        ("read_table", "title's\n1,5 2.5\n2 3", {"skip": 1, "dec": ","}),
        ("read_table", "1 a\n2\n\n3 b", {"fill": True}),
        ("read_table", "1 a\n\n3 b", {"blank_lines_skip": False}),
        ("read_table", "1 2\n3 4\n5 6\nnotes follow here", {"nrows": 2}),
        ("read_table", "1 2\n" * 6 + "3 4 5", {"flush": True}),
        ("read_table", "1 2\n3 4", {"col_names": ["x 1", "y"], "row_names": ["u", "v"]}),
        ("read_table", "1 2\n3 4", {"col_names": ["x", "y", "z"], "fill": True}),
        ("read_table", "1 . -99 ?\n2 5 -99.0 a", {"na_strings": [".", "-99", "?"]}),
        ("read_table", "1 NA\nNA a", {"na_strings": "?"}),
        ("read_csv", CSV, {}),
        ("read_csv", CSV, {"row": 1}),
        ("read_csv", CSV, {"row_names": "a", "strings": True}),
        ("read_csv", CSV, {"row_names": 3, "nrows": 1}),
        ("read_csv", CSV, {"as_is": False}),
        ("read_csv", CSV, {"as_is": 1, "header": False}),
        ("read_csv", CSV, {"colClasses": "character"}),
        ("read_csv", CSV, {"colClasses": ["NULL", "factor", "numeric"]}),
        ("read_csv", CSV, {"colClasses": {"a": "numeric"}}),
        ("read_csv", "a\n2016-03-01\n2016-3-2", {"colClasses": "Date"}),
        ("read_csv", "a,b", {}),
        ("read_csv", ',1a, b c ,b.c,if,NA,%\n"1",2,3,4,5,6,7', {}),
        ("read_csv", ",1a, b c ,1a\n1,2,3,4", {"check_names": False}),
        ("read_csv", "a,b\nx,1,\ny,2,", {}),
        ("read_csv", "a,b\n" + "1,2\n" * 5 + "3,4,\n5", {}),
        ("read_csv", 'a,b\n x , "y, ""z"" "\n  \n,', {}),
        ("read_csv", 'a,b\n x , "y, ""z"" "\n  \n,', {"strip_white": True}),
        ("read_csv", "a,b,c,d\n1,2,3,4\n4 , 5,6\t,7  ", {}),
        ("read_csv", "a,b,c,d\n1,2,3,4\n4 , 5,6\t,7  ", {"strip_white": True}),
        ("read_delim", "a\tb\n1\t2\n4 \t5", {}),
        ("read_csv", "sex,ok,n\nF,true,3000000000\nF,False,1", {}),
        ("read_csv", "sex,ok\nF,T\nF,NA", {"tryLogical": False}),
        ("read_csv", "id,n\n12345678901234567891,1.5", {"numerals": "no.loss"}),
        ("read_csv", 'a,b\n"1,5",2', {"dec": ","}),
        ("read_csv2", "a.b;c;d\r\n1,5;1.234;São João\r\n-,5e2;2;", {}),
        ("read_delim", "a\tb\n1\t\n\tx y\n\t", {"strip_white": True}),
        ("read_delim2", 'a\tb\n1,5\t"x\ty"', {}),
    ],
)
def test_reads_as_r(R, reader, text, options):
    assert_reads_as_r(R, reader, text, **options)


NUMBERS = [
    "1",
    "-2",
    "+3",
    "007",
    "2.5",
    "1e3",
    ".5",
    "5.",
    "Inf",
    "-inf",
    "NaN",
    "0x1F",
    " 4",
    "4 ",
]
OTHERS = [
    "NA",
    "",
    " ",
    "T",
    "FALSE",
    "tRue",
    "a",
    "b c",
    "1,5",
    "1_0",
    "N/A",
    "null",
    "é",
    "#",
    "-",
]
cells = st.sampled_from(NUMBERS) | st.sampled_from(OTHERS)


@settings(max_examples=150)
@given(
    rows=st.lists(st.tuples(cells, cells, cells), min_size=1, max_size=3),
    sep=st.sampled_from(["", ";", "\t"]),
    quote=st.sampled_from(["", '"', "'"]),
    options=st.fixed_dictionaries(
        {
            "dec": st.sampled_from(".,"),
            "strip_white": st.booleans(),
            "stringsAsFactors": st.booleans(),
        }
    ),
)
def test_any_fields_get_rs_types(R, rows, sep, quote, options):
    lines = [(sep or " ").join(f"{quote}{cell}{quote}" for cell in row) for row in rows]
    text = "\n".join([(sep or " ").join("abc"), *lines])
    try:
        assert_reads_as_r(R, "read_table", text, header=True, sep=sep, fill=True, **options)
    except fp.InputError:
        with pytest.raises(RError):
            R("read.table(text = text, header = TRUE, sep = sep, fill = TRUE)", text=text, sep=sep)


@pytest.mark.parametrize("kind", ["table", "csv", "csv2"])
@pytest.mark.parametrize("source", ["airquality", "swiss", "MASS::Cars93"])
def test_files_that_r_writes(R, tmp_path, kind, source):
    path = str(tmp_path / "file.txt")
    R(f"write.{kind}({source}, path)", path=path)
    assert_same(R, getattr(r, f"read_{kind}")(path), f"read.{kind}(path)", path=path)


def test_a_first_column_of_text_keeps_its_place():
    assert r.read_table(io.StringIO("x 1 2\ny 3 4")).columns.tolist() == ["V1", "V2", "V3"]


def test_an_apostrophe_inside_a_word_loses_no_rows():
    frame = r.read_table(text="d'Ávila;1\nLima;2\nO'Neil;3", sep=";")
    assert frame.V1.tolist() == ["d'Ávila", "Lima", "O'Neil"]


def test_the_three_ways_in_which_r_loses_or_invents_rows(R):
    source = "nrow(read.table(text = text, sep = ';', fill = TRUE))"
    start = "a;1\n" * 5
    assert R(source, text=start + "d'Ávila;1\nLima;2\nO'Neil;3")[0] == 6
    assert R(source, text=start + "'t Hooft;1\nLima;2\nSilva;3")[0] == 6
    assert R(source, text=start + "b;2;c;3")[0] == 7


def test_encodings_are_not_guessed(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(gzip.compress("n\nSão".encode("utf-8-sig")))
    assert r.read_csv(path).n[0] == "São"
    path.write_bytes("n\nSão".encode("latin1"))
    assert r.read_csv(path, fileEnc="latin1").n[0] == "São"
    with pytest.raises(fp.InputError, match=r"Line 2 of a\.csv is not in utf-8"):
        r.read_csv(path)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("1 2\n\n'a\nb' 3\n4", {}, "Line 5 of the text has 1 fields, but the table has 2"),
        ("1 2\n" * 5 + "1 2 3 4", {"fill": True}, "Line 6 of the text has 4 fields"),
        ("1 2\n3 '4", {}, r"Line 2 of the text opens a quote \('\)"),
        ("a\n1 2 3", {"header": True}, "3 columns in its first lines, but 1 column names"),
        ("a\nx 1\nx 2", {}, "repeat 'x'"),
        ("1\nNA", {"row_names": 1}, "Row 2 of the text has no row name"),
        ("1\nx", {"colClasses": "numeric"}, "'V1' as numeric, but it holds 'x'"),
        ("1", {"sep": "::"}, "sep must be one ASCII character"),
        ("# nothing", {}, "no lines"),
    ],
)
def test_bad_input_is_named(text, options, message):
    with pytest.raises(fp.InputError, match=message):
        r.read_table(text=text, **options)


SHIPPED = {
    "datasets": [
        "iris",
        "mtcars",
        "USArrests",
        "swiss",
        "LifeCycleSavings",
        "eurodist",
        "HairEyeColor",
        "Titanic",
        "UCBAdmissions",
    ],
    "ca": ["smoke"],
    "MASS": ["caith"],
}


@pytest.mark.parametrize(("package", "name"), [(p, n) for p in SHIPPED for n in SHIPPED[p]])
def test_shipped_data_and_saved_data_print_as_rs(R, tmp_path, capsys, package, name):
    path = tmp_path / "x.rds"
    source = """x <- get(data(list = name, package = package, envir = environment()))
        saveRDS(x, path); capture.output(x)"""
    theirs = list(R(source, name=name, package=package, path=str(path)))
    saved = r.readRDS(path)
    for ours in (r.data(name), saved):
        r.print(ours)
        assert capsys.readouterr().out.splitlines() == theirs
    assert np.array_equal(r.data(name, package), saved)


def test_other_data_come_from_r(R):
    assert r.data("tea", package="FactoMineR").shape == (300, 36)
    assert r.data("state.x77")["Texas", "Area"] == 262134
    with pytest.raises(fp.InputError, match="datasets has no data set"):
        r.data('iris"); stop("')
    with pytest.raises(fp.MissingDependency, match="R has no package"):
        r.data("tea", package="--version")


def test_without_r_it_says_how_to_save_them(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("R_HOME", raising=False)
    assert r.data("iris").shape == (150, 5)
    with pytest.raises(fp.MissingDependency, match=r'saveRDS\(tea, "tea\.rds"\)'):
        r.data("tea", package="FactoMineR")
