import csv
import os
import shutil
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py._display.summary import Section
from furtado_py.report import _files, _tables
from furtado_py.report._grid import PrintedGrid
from furtado_py.report._markup import latex, markdown
from furtado_py.report._tables import TABLE_SUFFIXES
from tests.figures import AWKWARD
from tests.report.cases import canonical, counts
from tests.support import assert_close

LABELS = [*AWKWARD, "@SUM(A1)", "-2+3", "{=1}", "http://a.b", "<r><t>x</t></r>", "[a]*|`ρ`--č"]
AWKWARD_FIT = fp.correspondence(pd.DataFrame(counts(12, 12), LABELS, LABELS))
FIT = canonical()


def write(folder, suffix, fit=FIT, **options):
    fp.write_tables(fit, path := folder / f"tables{suffix}", **options)
    return path


def test_a_workbook_holds_every_table_in_full(tmp_path):
    sections = FIT.summary().sections
    book = openpyxl.load_workbook(write(tmp_path, ".xlsx"))
    assert len(book.worksheets) == 1 + len(sections)
    for sheet, section in zip(book.worksheets[1:], sections, strict=True):
        rows = list(sheet.values)
        assert rows[0][0] == section.title
        cells = pd.DataFrame(rows[2 : 2 + len(section.table)]).iloc[
            :, section.table.index.nlevels :
        ]
        numeric = [dtype.kind in "if" for dtype in section.table.dtypes]
        assert_close(cells.loc[:, numeric].astype(float), section.table.loc[:, numeric], 1e-15)


def test_labels_are_text_cells_in_a_workbook(tmp_path):
    odd = Section("odd", "a/b: [c]" * 9, pd.DataFrame({"F": [np.inf, np.nan]}))
    book = openpyxl.load_workbook(write(tmp_path, ".xlsx", AWKWARD_FIT, extras=[odd, odd]))
    cells = [row[0] for row in book["Rows"].iter_rows(min_row=3, max_row=2 + len(LABELS))]
    assert [cell.value for cell in cells] == LABELS
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    assert [row[1] for row in book.worksheets[-1].values][2:] == ["inf", None]


@pytest.mark.parametrize(("lang", "sep", "decimal"), [("en", ",", "."), ("pt", ";", ",")])
def test_csv_is_exact_and_holds_no_formula(tmp_path, lang, sep, decimal):
    with write(tmp_path, ".csv", AWKWARD_FIT, lang=lang).open(encoding="utf-8-sig") as file:
        rows = {row[0]: row[1:] for row in csv.reader(file, delimiter=sep) if row}
    guarded = ["'" + label if label[0] in "=-@" else label for label in LABELS]
    read = [float(rows[label][3].replace(decimal, ".")) for label in guarded]
    assert read == AWKWARD_FIT.columns.principal[1].tolist()


def test_markdown_renders_labels_as_they_are(tmp_path):
    parser = pytest.importorskip("markdown_it").MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(write(tmp_path, ".md", AWKWARD_FIT).read_text("utf-8"))
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in parts} == {"text"}
    assert set(LABELS) <= {part.content for part in parts}
    assert markdown("$b^$\n") == r"\$b\^\$"


def test_latex_is_escaped(tmp_path):
    assert latex("$b^$ 5%\n\\input{x}") == r"\$b\textasciicircum{}\$ 5\% \textbackslash{}input\{x\}"
    assert latex("[a] --ρ") == r"{[}a{]} -{}-\ensuremath{\rho}"
    text = write(tmp_path, ".tex", AWKWARD_FIT).read_text("utf-8")
    assert all(f"\n{latex(label)} & " in text for label in LABELS)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_within_the_margins(tmp_path):
    path = write(tmp_path, ".tex", AWKWARD_FIT, lang="pt", extras=FIT.summary("pt"))
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", path.name]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert b"Overfull" not in log


def test_a_wide_table_leaves_no_column_on_its_own():
    row = ["0.123"] * 13
    assert [len(part.body[0]) for part in PrintedGrid([row], [row], 1).parts(7 * 12)] == [7, 7]


WRITERS = [(fp.write_tables, suffix) for suffix in TABLE_SUFFIXES] + [(fp.write_report, ".html")]
SMALL = fp.correspondence([[1, 2], [2, 4]])


@pytest.mark.parametrize(("writer", "suffix"), WRITERS)
def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch, writer, suffix):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / f"out{suffix}").write_text("old")
    with monkeypatch.context() as patch, pytest.raises(fp.InputError, match="No space left"):
        patch.setattr(_files.os, "fsync", full_disk)
        writer(SMALL, path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"
    writer(SMALL, path)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() != b"old"


@pytest.mark.parametrize(("writer", "suffix"), WRITERS)
def test_the_input_is_never_overwritten_under_any_name(tmp_path, writer, suffix):
    (source := tmp_path / f"in{suffix}").write_text("data")
    (hard := tmp_path / f"hard{suffix}").hardlink_to(source)
    names = [source, hard, f"{tmp_path}/../{tmp_path.name}/{source.name}"]
    if os.name == "posix":  # on Windows a symbolic link needs a privilege
        names.append(tmp_path / f"soft{suffix}")
        names[-1].symlink_to(source)
    for path in names:
        with pytest.raises(fp.InputError, match="it is the input file"):
            writer(SMALL, path, source=source)
    assert source.read_text() == "data"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (real := tmp_path / "real.md").touch(0o600)
    (link := tmp_path / "link.md").symlink_to(real)
    fp.write_tables(SMALL, link)
    assert link.is_symlink() and real.stat().st_size and real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.docx", "'.xlsx', '.csv'"), ("no/a.csv", "no folder"), ("folder.csv", "ordinary file")],
)
def test_a_bad_path_is_named(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(fp.InputError, match=message):
        fp.write_tables(SMALL, tmp_path / name)


def test_a_table_longer_than_a_sheet_is_refused_and_not_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(_tables, "_SHEET_ROWS", 100)
    with pytest.raises(fp.InputError, match=r"111 × 4.*Write \.csv"):
        write(tmp_path, ".xlsx")
    assert not list(tmp_path.iterdir())
