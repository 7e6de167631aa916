"""The report, the tables and the checks."""

import html
import re
from pathlib import Path

import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.cli import arguments, cca
from furtado_py.cli.data import load

SOILS = fp.datasets.soils().to_csv(index=False)
SAVED = Path(__file__).parent / "saved_by_r" / "soils_cancor.rds"
CCA = "cca data.csv --x Ca Mg --y SB t"


def test_the_report_and_the_tables_in_portuguese(furtado):
    run = furtado(f"{CCA} --lang pt --html a.html --tables a.md --tables a.csv", file=SOILS)
    assert run.status == 0
    page = html.unescape(Path("a.html").read_text("utf-8"))
    assert "fp.read_table('data.csv')" in page
    for text in [run.out, page, Path("a.md").read_text("utf-8"), Path("a.csv").read_text("utf-8")]:
        assert re.search(r"0[.,]99972", text) and "canônica" in text


@pytest.mark.parametrize(
    "words, message",
    [("--tables data.csv", "input file"), ("--html no/a.html", "no folder"), ("--tables a", "end")],
)
def test_a_bad_destination_is_refused(furtado, words, message):
    assert message in furtado(f"{CCA} {words}", file=SOILS).refusal
    assert Path("data.csv").read_bytes() == SOILS.encode()


def test_the_reports_code_repeats_the_analysis(furtado):
    text = 'Ano;a");b;c\n2001;05;3;9\n2002;07;4;1\n2003;12;9;2\n2004;01;5;5\n2005;02;8;3\n'
    Path("data.csv").write_text(text.replace('a");b', '"a""); stop(";b'))
    words = ["cca", "data.csv", "--x", "ano", 'a"); stop(', "--y", "b", "--orient", "b"]
    options = arguments.parse(words)
    data = load(options)
    fit, scope = cca.analyse(data, options).fit, {"fp": fp}
    exec(data.recipe, scope)
    assert scope["fit"].x.scores.equals(fit.x.scores)


@pytest.mark.parametrize(
    "words",
    [
        "cca --example penguins",
        "ca --example commutes --supplementary-rows campus",
        "ca --example penguins --against CA",
        "mca --example penguins --variables species island --against MCA",
        "mca --example penguins --variables species island --method burt",
    ],
)
def test_a_check_against_live_r_passes(R, furtado, words):
    run = furtado(f"check {words} --json")
    assert (run.status, run.json["passed"]) == (0, True)


def test_a_check_of_a_saved_result_passes_or_fails_with_the_data(furtado):
    assert furtado(f"check {CCA} --exact --saved", str(SAVED), file=SOILS).status == 0
    run = furtado(f"check {CCA} --saved", str(SAVED), file=SOILS.replace("2.3", "2.3001", 1))
    assert run.status == 1 and "different" in run.out
    assert furtado(f"check {CCA} --tolerance 0.01 --saved", str(SAVED)).status == 0
    assert "data.csv" in furtado(f"check {CCA} --saved data.csv").refusal


def test_a_check_by_group_fails_on_the_one_group_that_r_gets_wrong(R, furtado):
    soils = fp.datasets.soils()
    far = soils.assign(Ca=soils["Ca"] + 1e14, Mg=soils["Mg"] + 1e14)
    both = pd.concat([soils.assign(site="near"), far.assign(site="far")]).to_csv(index=False)
    run = furtado(f"check {CCA} --by site --json", file=both)
    passed = {group: found["passed"] for group, found in run.json["groups"].items()}
    assert (run.status, passed) == (1, {"far": False, "near": True})
    run = furtado("check cca --example penguins --by species")
    assert run.status == 0
    assert "cancor: species = Gentoo" in run.out
    assert "one result" in furtado(f"check {CCA} --by site --saved", str(SAVED), file=both).refusal


def test_a_matrix_cannot_be_checked(furtado):
    assert "need rows" in furtado("check cca --example brothers").refusal
