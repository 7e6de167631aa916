"""The examples on R's help page of every twin pass, and no error planted in them does."""

import re

import pytest

from furtado_py.crosscheck.scripts.recording import record
from furtado_py.crosscheck.scripts.replay import Replay
from furtado_py.crosscheck.scripts.result import NOT_COMPARED
from furtado_py.r.twins import TWINS
from tests.scripts.help_pages import PACKAGES, script_of
from tests.scripts.planting import errors_that_pass

NOT_ON_CONDA_FORGE = ("CCA", "biotools", "candisc", "gplots", "yacca")
_CRASH = re.compile(r"\w+Error\(")  # A figure may refuse an argument, but with a message.

# Calls that we do not follow, by their statement and a part of what the check says.
EXPLAINED = {
    ("cbind(1:7, diag(3))", "has 3 rows"): "R drops the values that do not fit, with a warning.",
    ("read.csv(tf, fill = TRUE)", "has 2 fields"): "R makes two rows of a long line.",
    ("as.matrix(warpbreaks[1:10, ])", "holds categories"): "Ours makes no matrix of text.",
    (
        "(Q <- chol(m, pivot = TRUE))",
        "different",
    ): "Past the rank, R's factor holds working values.",
}


def explanation(statement, call):
    said = f"{call.verdict} {call.note}"
    return next((key for key in EXPLAINED if key[0] == statement and key[1] in said), None)


@pytest.mark.parametrize("package", PACKAGES)
def test_examples_pass_and_planted_errors_do_not(package, R, tmp_path):
    if package in NOT_ON_CONDA_FORGE and not R("nzchar(system.file(package = p))", p=package)[0]:
        pytest.skip(f"R's {package} is not installed")
    lines = script_of(package, R)
    (folder := tmp_path / "record").mkdir()
    recording = record("\n".join(lines), cwd=tmp_path, folder=folder, variables=False, seconds=900)
    assert recording.events("end"), recording.ending
    replay = Replay(recording, 1e-8)

    failed = [row for row in replay.verdicts if not row.passed or _CRASH.match(row.note)]
    keys = [explanation(lines[row.line - 1], row) for row in failed]
    unexplained = [
        f"{lines[row.line - 1]}\n{row.name}: {row.note or row.check}"
        for row, key in zip(failed, keys, strict=True)
        if key is None
    ]
    assert not unexplained, "\n\n".join(unexplained)
    assert sorted(keys) == sorted(key for key in EXPLAINED if key[0] in lines), "each, once"
    # A call that is not compared passes, so no function may get by on those alone.
    compared = {row.name for row in replay.verdicts if row.check is not None}
    passed_over = [row for row in replay.verdicts if row.verdict == NOT_COMPARED]
    assert {row.name for row in passed_over if row.remark.kind != "only prints"} <= compared

    planted, missed = errors_that_pass(recording, replay)
    assert not missed
    assert planted or all(twin.kind == "figure" for twin in TWINS if twin.package == package)
