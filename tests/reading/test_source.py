"""Compressed files, merged cells, and what reading leaves behind."""

import bz2

import pandas as pd
import pytest

import furtado_py as fp


@pytest.mark.parametrize("level", [1, 6, 9])
def test_any_level_of_bzip2(read, level):
    assert read(bz2.compress(b"x;n\n2,5;1\n", level))["x"].tolist() == [2.5]


def test_a_workbook_that_was_read_can_be_written_again(tmp_path):
    file = tmp_path / "book.xlsx"
    fp.datasets.commutes().to_excel(file)
    fp.write_tables(fp.correspondence(fp.read_table(file)), file)
    with pd.ExcelFile(file, engine="calamine") as book:
        assert len(book.sheet_names) > 1


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_merged_cells_fill_their_range(tmp_path, suffix):
    index = pd.MultiIndex.from_product([["North", "South"], ["u", "v", "w"]], names=["site", "k"])
    frame = pd.DataFrame({"n": [5, 9, 2, 40, 7, 3]}, index)
    frame.to_excel(tmp_path / f"merged.{suffix}", startrow=2, startcol=1)
    assert fp.read_table(tmp_path / f"merged.{suffix}").equals(frame.reset_index())


def test_names_that_repeat_take_their_groups(read):
    text = "g,men,,women,\n,n,%,n,%\nA,62,45.9,73,62.4\nB,73,54.1,44,37.6\n"
    assert list(read(text)) == ["men n", "men %", "women n", "women %"]
