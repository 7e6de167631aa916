"""Dressed-up files give the clean result, or a refusal that names the cause."""

import json
import re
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
