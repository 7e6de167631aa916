"""Each Python entry of the look-up tables runs, and the tables leave out nothing of ``r``."""

import dataclasses
import inspect
import re
import runpy

import matplotlib.pyplot as plt
import numpy as np
import pytest

from docs.public_names import exported
from furtado_py.r.twins import TWINS
from tests.docs import pages
from tests.support import assert_close

PAGE = pages.DOCS / "coming-from-r.md"
SUBJECTS = sorted((pages.DOCS / "r").glob("*.md"))
TABLES = "".join(map(pages.read, SUBJECTS))


def rows_of(text):
    """The code in the first and in the last column of each row."""
    rows = [line.strip("|").split("|") for line in text.splitlines() if line.startswith("| ")]
    return [[re.findall(r"`(.+?)`", row[column]) for column in (0, -1)] for row in rows]


def evaluate(code, namespace):
    """An entry that starts with a dot applies to the last one that does not."""
    if code.startswith("."):
        return eval(f"last{code}", namespace)
    exec(f"last = {code}", namespace)
    return namespace["last"]


@pytest.mark.parametrize("page", SUBJECTS, ids=pages.name_of)
def test_every_python_entry_runs(page, capsys):
    entries = [code for _, python in rows_of(pages.read(page)) for code in python]
    assert entries
    with pages.session() as namespace:
        for block in [pages.blocks_of(PAGE)[0], *pages.blocks_of(page)[:1]]:
            assert not pages.run(block, namespace)
        for code in entries:
            evaluate(code, namespace)
            plt.close("all")
    assert "FurtadoWarning" not in capsys.readouterr().out


def test_every_function_argument_and_field_is_named():
    named = set(re.findall(r"\w+", TABLES))
    # Data passed by position, our own additions, and what the page lists as not covered.
    named |= {"obj", "object", "a", "ax", "permutations", "data_name"}
    named |= {"level_ventil", "na_method", "tab_disj", "weights"}
    missing = []
    for path, function in exported().items():
        if path.startswith("r."):
            signature = inspect.signature(function)
            result = signature.return_annotation
            names = [p.name for p in signature.parameters.values() if "*" not in str(p)]
            if dataclasses.is_dataclass(result):
                names += [field.name for field in dataclasses.fields(result)]
            public = [name for name in [path.split(".")[-1], *names] if not name.startswith("_")]
            missing += [f"{path}: {name}" for name in public if name not in named]
    assert not missing


def test_the_index_and_the_names_are_those_of_the_table_of_twins():
    script = runpy.run_path(str(pages.ROOT / "scripts" / "refresh-twins"))
    assert script["page"]() == pages.read(PAGE)
    assert script["stub"]() == script["STUB"].read_text("utf-8")


def test_base_r_and_python_give_the_same_values(R):
    compared = 0
    with pages.session() as namespace:
        pages.run(pages.blocks_of(PAGE)[0], namespace)
        data = {name: namespace[name] for name in ["soils", "birds", *"NXYSAB"]}
        for r_codes, python_codes in rows_of(
            pages.read(pages.DOCS / "r" / "base.md").split("\n## ")[1]
        ):
            for r_code, python in zip(r_codes, python_codes, strict=True):
                if not r_code.startswith("$"):
                    call, r_code = r_code, ""
                ours = evaluate(python, namespace)
                theirs = R(f"N <- as.matrix(N); S <- as.matrix(S); {call}{r_code}", **data)
                if isinstance(ours, str):
                    assert [ours] == list(theirs)
                elif not isinstance(theirs, dict):
                    assert_close(*(np.squeeze(np.asarray(side, float)) for side in (ours, theirs)))
                    compared += 1
    assert compared > 40


def test_no_function_that_is_called_missing_has_a_twin():
    text = pages.read(PAGE).partition("## Not covered")[2].partition("These twins refuse")[0]
    rows = [line.split("|")[1:3] for line in text.splitlines() if line.startswith("| ")]
    missing = {(row[0].strip(), name) for row in rows for name in re.findall("`(.+?)`", row[1])}
    assert ("FactoMineR", "MFA") in missing
    assert not missing & {(twin.package, twin.name) for twin in TWINS}
