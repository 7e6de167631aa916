"""The examples on R's help page of every twin pass, and no error planted in them does."""

import re

import pytest

from furtado_py.crosscheck.scripts.recording import record
from furtado_py.crosscheck.scripts.replay import Replay
from furtado_py.r.twins import TWINS
from tests.scripts.help_pages import PACKAGES, script_of
from tests.scripts.planting import errors_that_pass

NOT_ON_CONDA_FORGE = ("CCA", "biotools", "candisc", "gplots", "yacca")
_CRASH = re.compile(r"\w+Error\(")  # A figure may refuse an argument, but with a message.

# Calls that we do not follow, by the page, the function and a part of what the check says.
EXPLAINED = {
    ("cbind", "cbind", "has 3 rows"): "R drops the values that do not fit, with a warning.",
    ("read.table", "read.csv", "has 2 fields"): "R makes two rows of a long line.",
    (
        "matrix",
        "as.matrix",
        "holds categories",
    ): "Ours makes matrices of numbers, and none of text.",
    ("chol", "chol", "different"): "Past the rank, R's pivoted factor holds working values.",
}


def explanation(page, call):
    said = f"{call.verdict} {call.note}"
    return next((key for key in EXPLAINED if key[:2] == (page, call.name) and key[2] in said), None)


@pytest.mark.parametrize("package", PACKAGES)
def test_examples_pass_and_planted_errors_do_not(package, R, tmp_path):
    if package in NOT_ON_CONDA_FORGE and not R("nzchar(system.file(package = p))", p=package)[0]:
        pytest.skip(f"R's {package} is not installed")
    lines, pages = script_of(package, R)
    (folder := tmp_path / "record").mkdir()
    recording = record("\n".join(lines), cwd=tmp_path, folder=folder, variables=False, seconds=900)
    assert recording.events("end"), recording.errors
    replay = Replay(recording, 1e-8)

    failed = [row for row in replay.verdicts if not row.passed or _CRASH.match(row.note)]
    keys = [explanation(pages[row.line - 1], row) for row in failed]
    unexplained = [
        f"{lines[row.line - 1]}\n{row.name}: {row.note or row.check}"
        for row, key in zip(failed, keys, strict=True)
        if key is None
    ]
    assert not unexplained, "\n\n".join(unexplained)
    assert set(keys) == {key for key in EXPLAINED if key[0] in pages}, "no longer needed"

    planted, missed = errors_that_pass(recording, replay)
    assert not missed
    assert planted or all(twin.kind == "figure" for twin in TWINS if twin.package == package)
