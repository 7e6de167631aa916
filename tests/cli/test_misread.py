"""Dressed-up files give the clean result, or a refusal that names the cause."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "reading" / "misread"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))
REFUSALS = {
    "densities.csv": ("1.087 could be 1087", ["--decimal", "."]),
    "one_row_a_cell.csv": ("Set --counts to the column", ["--counts", "cases"]),
    "indicator_matrix.csv": ("an indicator matrix.*multiple_correspondence_from_matrix", None),
    "burt_matrix.csv": ("a Burt matrix.*multiple_correspondence_from_matrix", None),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_right_result_or_a_refusal_whose_option_gives_it(furtado, case):
    command, *flags = case["args"]
    run = furtado(command, str(FOLDER / case["file"]), *flags, "--json")
    if case["file"] in REFUSALS:
        cause, option = REFUSALS[case["file"]]
        assert case["may_refuse"]
        assert re.search(cause, run.refusal)
        if option is None:
            return
        run = furtado(command, str(FOLDER / case["file"]), *flags, *option, "--json")
    first = run.json["correlations" if command == "cca" else "inertias"][0]
    assert first == pytest.approx(case["first"], rel=1e-6)


@pytest.mark.parametrize(
    ("command", "file", "roles"),
    [
        ("ca", "code_beside_names.csv", "Columns: 'a', 'b', 'c'; left out 'Cód.' (code)."),
        ("ca", "dash_for_zero.csv", "dashes as zero; left out row 'Total' (sum)"),
        ("mca", "three_header_rows.csv", "Left out, as headers or totals: row 1, 2."),
        ("mca", "frequencies_of_rare_cells.csv", "Counts: 'Freq'."),
    ],
)
def test_the_line_on_what_was_read_gives_the_roles(furtado, command, file, roles):
    lines = furtado(command, str(FOLDER / file)).err.splitlines()
    (line,) = (line for line in lines if line.startswith("Read "))
    assert roles in line


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs /dev/stdin")
def test_the_file_on_standard_input_is_not_overwritten(tmp_path):
    file = tmp_path / "data.csv"
    file.write_bytes(before := (FOLDER / "column_named_no.csv").read_bytes())
    with file.open("rb") as stream:
        command = [sys.executable, "-m", "furtado_py", "ca", "-", "--tables", str(file)]
        run = subprocess.run(command, stdin=stream, capture_output=True, check=False)
    assert (run.returncode, file.read_bytes()) == (2, before)
