"""Workbooks, the files of R, SPSS and Stata, and where the bytes come from."""

import datetime
import gzip
import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.reading.r_files import read_r_objects

SAVED_BY_R = Path(__file__).parent / "saved_by_r"
NOTES = [["About the data"], ["Collected in 2016"]]
CELLS = [["site", "a", "b"], ["North", 1.234, 4], ["South", 0.1 + 0.2, 25]]
VALUES = {"a": {"North": 1.234, "South": 0.3}, "b": {"North": 4, "South": 25}}


@pytest.fixture(params=["xlsx", "ods"])
def workbook(request, tmp_path):
    def workbook(**sheets):
        file = tmp_path / f"book.{request.param}"
        with pd.ExcelWriter(file) as writer:
            for name, cells in sheets.items():
                pd.DataFrame(map(dict, map(enumerate, cells))).to_excel(
                    writer, sheet_name=name, header=False, index=False
                )
        return file

    return workbook


def test_the_one_sheet_with_a_table_is_read_without_its_title_and_notes(workbook):
    cells = [[], [None, "Birds"], *([None, *row] for row in CELLS), [], [None, "Source: us"]]
    frame = fp.read_table(workbook(notes=NOTES, data=cells))
    pd.testing.assert_frame_equal(frame, pd.DataFrame(VALUES).rename_axis("site"), rtol=1e-15)
    assert fp.read_table(workbook(data=cells), header=3).equals(frame)


def test_a_dash_between_blanks_is_a_dash(workbook):
    file = workbook(data=[*CELLS, ["East", 2.5, " - "]])
    assert fp.read_table(file, dash="zero")["b"].tolist() == [4, 25, 0]


def test_several_tables_need_the_option(workbook):
    file = workbook(Área=CELLS, other=[["x", "y"], [5, 2], [3, 4]])
    with pytest.raises(fp.InputError, match=r"several tables.*sheet.*'Área', 'other'"):
        fp.read_table(file)
    assert list(fp.read_table(file, sheet="area")) == ["a", "b"]
    assert list(fp.read_table(file, sheet=2)) == ["x", "y"]
    with pytest.raises(fp.InputError, match="no table 0"):
        fp.read_table(file, sheet=0)


def test_cells_of_each_type(workbook):
    day = datetime.date(2016, 3, 1)
    cells = [["typed", "code", "ok", "day"], ["2,5", "007", True, day], [1.234, 12, False, day]]
    frame = fp.read_table(workbook(data=[*cells, ["n/a", "A", True, None]]))
    np.testing.assert_array_equal(frame["typed"], [2.5, 1.234, np.nan])
    assert frame.iloc[:2, 1:].to_numpy().tolist() == [
        ["007", "TRUE", "2016-03-01"],
        ["12", "FALSE", "2016-03-01"],
    ]


def test_a_long_sheet_keeps_a_column_that_only_its_middle_uses(workbook):
    cells = [["a", "b"], *([i + 0.5, i] for i in range(500))]
    cells[250].append("check")
    frame = fp.read_table(workbook(data=cells))
    assert (frame.shape, frame["V3"].dropna().to_dict()) == ((500, 3), {249: "check"})


def test_a_triangle_in_a_sheet(workbook):
    frame = fp.read_table(workbook(data=[["a", 1], ["b", 0.5, 1]]))
    assert frame.fillna(0).to_dict() == {"a": {"a": 1, "b": 0.5}, "b": {"a": 0, "b": 1}}


def test_a_data_frame_of_r_keeps_its_levels_in_their_order():
    frame = fp.read_table(SAVED_BY_R / "frame.rds")
    assert list(frame.index) == ["Belém", "São Luís", "Óbidos"]
    assert list(frame["nível"].cat.categories) == ["baixo", "médio", "alto", "NA"]
    assert frame["nível"].cat.codes.tolist() == [2, -1, 3]
    np.testing.assert_array_equal(
        frame[["n", "x", "z"]], [[1, 2.5, -1], [np.nan] * 2 + [0], [3, 4, 1]]
    )
    assert frame["code"].tolist() == ["007", "7", "NA"]


def test_the_tables_of_a_workspace():
    file = SAVED_BY_R / "workspace.RData"
    with pytest.raises(fp.InputError, match="'counts', 'bare'"):
        fp.read_table(file)
    expected = {"u": {"a": 1, "b": 1}, "v": {"a": 1, "b": 0}}
    assert fp.read_table(file, sheet="counts").to_dict() == expected
    assert fp.read_table(file, sheet="bare").to_dict("list") == {"V1": [1, 2], "V2": [3, 4]}


def test_a_fitted_object_of_r_is_nested_dicts():
    objects = read_r_objects(SAVED_BY_R / "workspace.RData")
    assert objects["helper"] is None
    assert objects["fit"]["call"] is None
    assert objects["fit"]["inner"]["named"].to_dict() == {"a": 1.5, "b": 2.5}


def test_files_that_r_writes_now(R, tmp_path):
    rds, text = tmp_path / "tea.rds", tmp_path / "tea.txt"
    tea = R(
        "data(tea, package = 'FactoMineR'); saveRDS(tea, rds, compress = 'xz');"
        "write.table(tea, text); tea",
        rds=str(rds),
        text=str(text),
    )
    assert fp.read_table(rds).reset_index(drop=True).equals(tea.reset_index(drop=True))
    assert (fp.read_table(text).astype(str).to_numpy() == tea.astype(str).to_numpy()).all()


@pytest.mark.parametrize("suffix", ["sav", "dta"])
def test_value_labels_keep_the_order_of_their_codes(tmp_path, suffix):
    import pyreadstat

    file = tmp_path / f"survey.{suffix}"
    data = {"grade": [3, 1, 2, 4, None], "age": [20.0, 31, 44, 52, 99], "town": [*"abcd", ""]}
    labels = {"grade": {1: "péssimo", 2: "bom", 3: "alto"}, "age": {99: "99 or more"}}
    write = getattr(pyreadstat, f"write_{suffix}")
    write(pd.DataFrame(data), str(file), variable_value_labels=labels)
    frame = fp.read_table(file)
    assert list(frame["grade"].cat.categories) == ["péssimo", "bom", "alto", "4"]
    assert frame["grade"].cat.codes.tolist() == [2, 0, 1, 3, -1]
    assert frame["age"].tolist() == data["age"]
    assert frame["town"].isna().tolist() == [False] * 4 + [True]
    assert fp.read_table(file, value_labels=False)["grade"][:4].tolist() == [3, 1, 2, 4]


@pytest.mark.parametrize("module, name", [("pyreadstat", "a.sav"), ("pyreadstat", "a.dta")])
def test_a_missing_extra_gets_its_install_command(read, monkeypatch, module, name):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(fp.MissingDependency, match=f"pip install {module.partition('.')[0]}"):
        read(b"anything", name)


@pytest.mark.parametrize(
    "name, data",
    [
        ("a.xlsx", b"PK\x03\x04 cut short"),
        ("a.xls", b"\xd0\xcf\x11\xe0 cut short"),
        ("a.rds", (SAVED_BY_R / "frame.rds").read_bytes()[:90]),
        ("a.rds", b"a,b\n1,2\n"),
        ("a.sav", b"$FL2 cut short"),
        ("a.dta", b"a,b\n1,2\n"),
    ],
)
def test_a_file_that_cannot_be_parsed_is_named(read, name, data):
    with pytest.raises(fp.InputError, match=f"{name} cannot be read as"):
        read(data, name)


def test_standard_input_in_any_format(monkeypatch):
    for data in [gzip.compress(b"x;n\n2,5;1\n"), (SAVED_BY_R / "frame.rds").read_bytes()]:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert fp.read_table("-")["x"].iloc[0] == 2.5


def test_only_local_files_are_read(read, tmp_path):
    with pytest.raises(fp.InputError, match="Only local files"):
        fp.read_table((tmp_path / "data.csv").as_uri())
    with pytest.raises(fp.InputError, match="Cannot read"):
        fp.read_table(tmp_path)
    with pytest.raises(fp.InputError, match="is empty"):
        read("")
