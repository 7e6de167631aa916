"""Compressed files, and what reading leaves behind."""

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
