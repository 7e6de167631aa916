"""A script's variables against those of its Python version, and the command."""

import json
import re

import nbformat
import pytest
from nbformat import v4

from furtado_py.cli import main
from tests.support import ROOT

SCRIPT = """
x <- cbind(a = c(1, 4, 2, 8, 5, 3), b = c(3, 1, 4, 1, 6, 9))
y <- c(2, 7, 1, 8, 2, 8)
s.hat <- cov(x)
lambda <- eigen(s.hat)$values
res <- cancor(x, y)
frame <- data.frame(g = c("u", "v"), n = 1:2)
label <- "soil"
for (i in 1:3) total <- i
fit <- lm(y ~ x)
only.here <- 1
"""
PORT = """
import numpy as np, pandas as pd
from furtado_py import r
x = pd.DataFrame({"a": [1, 4, 2, 8, 5, 3], "b": [3, 1, 4, 1, 6, 9]})
y = [2, 7, 1, 8, 2, 8]
s_hat = r.cov(x)
lambda_ = r.eigen(s_hat).values
res = r.cancor(x, y)
frame = pd.DataFrame({"g": ["u", "v"], "n": [1, 2]})
label = "soil"
for i in range(3):
    total = i + 1
fit = np.linalg.lstsq(x, y)
"""


def verdicts(result):
    return {row.name: row.verdict for row in result.variables}


def test_a_true_port_passes_and_what_is_not_compared_is_named(checked, tmp_path):
    result = checked(SCRIPT, PORT + "import matplotlib.pyplot as plt; plt.savefig('a.png')")
    same = ["x", "y", "s.hat", "lambda", "res", "frame", "label", "total"]
    assert verdicts(result) == {
        **dict.fromkeys(same, "identical"),
        **dict.fromkeys(["i", "fit"], "not compared"),
    }
    assert result.passed
    assert "only.here" in result.notes[0]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["lesson.R", "lesson.py"]


def test_each_slip_of_a_port_fails_by_its_name(checked):
    slips = """
import dataclasses
res = dataclasses.replace(res, xcoef=-res.xcoef, ycoef=-res.ycoef)
s_hat = s_hat * 5 / 6
lambda_ = lambda_[:1]
frame["g"] = ["v", "u"]
label = None
x = x.set_axis(["c", "d"], axis=1)
y = np.full(6, np.nan)
broken = 1
part = {"a": 1}
"""
    result = checked(SCRIPT + "part <- list(a = 1, b = 2); broken <- stop('no')", PORT + slips)
    failed = {row.name for row in result.variables if not row.passed}
    assert failed == {"res", "s.hat", "lambda", "frame", "label", "x", "y", "broken", "part"}
    assert verdicts(result)["res"] == "same up to sign"
    assert verdicts(result)["x"] == "different"
    assert verdicts(result)["s.hat"] == "same up to a known scaling"
    assert not result.passed


def test_a_result_is_compared_by_the_rules_of_its_twin(checked):
    script = """
        fit <- ca::mjca(UCBAdmissions)
        model <- manova(cbind(mpg, hp) ~ wt, mtcars)
        each <- summary.aov(model)
        counts <- table(mtcars$cyl, mtcars$mpg > 20)
    """
    port = """
        from furtado_py import r
        fit = r.mjca(r.data("UCBAdmissions"))
        cars = r.data("mtcars")
        model = r.manova("cbind(mpg, hp) ~ wt", data=cars)
        each = r.summary_aov(model)
        counts = r.table(cars["cyl"], cars["mpg"] > 20)
    """
    result = checked(script, port)
    assert result.passed and result.complete and len(result.variables) == 4, result
    assert result.calls[0].check.ruling is None  # The counts are not the answers.


def test_values_that_may_be_rounding_are_not_called_identical(checked):
    result = checked("p <- 5e-14; q <- 3e-20; n <- 2", "p = q = 3e-20; n = 2")
    assert verdicts(result) == {"p": "not compared", "q": "identical", "n": "identical"}


def test_a_line_of_a_notebook_that_stops_fails_while_the_rest_run(checked):
    cells = [v4.new_markdown_cell("n = 3"), v4.new_code_cell("%matplotlib inline\n1 / 0\nn = 2")]
    notebook = nbformat.writes(v4.new_notebook(cells=cells))
    result = checked("n <- 2", notebook, port_name="lesson.ipynb")
    (failure,) = result.failed_lines
    assert (failure.cell, failure.line) == (2, 2)
    assert "ZeroDivisionError" in failure.message
    assert verdicts(result) == {"n": "identical"}
    assert not result.passed


@pytest.mark.parametrize("port", ["m = 2", "n = 2; import os; os._exit(0)"])
def test_a_port_that_shows_nothing_fails(checked, port):
    assert not checked("n <- 2; cor(cars)", port).passed


def test_the_command_gives_json_a_page_and_its_status(R, tmp_path, capsys):
    script, page = tmp_path / "lesson.R", tmp_path / "check.html"
    script.write_text("cor(cars)\nlm(dist ~ speed, cars)\nstop('<b>no</b>')\n")
    assert main(["check", "script", str(script), "--json", "--html", str(page)]) == 0
    out, err = capsys.readouterr()
    answer = json.loads(out)
    assert "runs the code" in err
    (call,) = answer["calls"]
    assert (call["function"], call["line"], call["verdict"]) == ("cor", 1, "identical")
    assert (answer["passed"], answer["variables"]) == (True, [])
    assert answer["not_covered"] == [{"function": "lm", "line": 2, "package": "stats"}]
    assert answer["failed_lines"][0]["line"] == 3
    assert "&lt;b&gt;no" in page.read_text("utf-8")
    script.write_text("x <- 1\n")
    assert main(["check", "script", str(script), "--lang", "pt"]) == 1
    assert "Nenhuma chamada" in capsys.readouterr().out


def test_the_check_of_an_analysis_gives_a_page_but_never_over_its_input(R, tmp_path, capsys):
    page, check = tmp_path / "check.html", ["check", "cca", "--example", "soils"]
    assert main([*check, "--html", str(page)]) == 0
    assert "xcoef" in page.read_text("utf-8")
    assert main([*check, "--printed", str(page), "--html", str(page)]) == 2
    assert "input file" in capsys.readouterr().err


def test_the_command_checks_a_printout(tmp_path, capsys):
    saved = ROOT / "tests" / "crosscheck" / "saved"
    check = ["check", "ca", str(saved / "counts.csv"), "--json", "--printed"]
    assert main([*check, str(saved / "ca.txt")]) == 0
    assert json.loads(capsys.readouterr().out)["passed"]
    text = (saved / "ca.txt").read_text("utf-8")
    wrong = re.sub(
        r"(?<=0\.)\d(?=\d{4})", lambda digit: str((int(digit[0]) + 1) % 10), text, count=1
    )
    (tmp_path / "wrong.txt").write_text(wrong, "utf-16")
    assert main([*check, str(tmp_path / "wrong.txt"), "--html", str(tmp_path / "page.html")]) == 1


def test_a_port_is_not_blamed_for_a_proved_fault_of_r(checked):
    script = "set.seed(1); good <- bad <- CCP::p.perm(mtcars[1:2], mtcars[3:4], nboot = 9)"
    port = """
        import dataclasses
        from furtado_py import r
        cars = r.data("mtcars")
        r.set_seed(1)
        good = r.p_perm(cars.iloc[:, :2], cars.iloc[:, 2:4], nboot=9)
        bad = dataclasses.replace(good, p_value=0.5)
    """
    rows = {row.name: row for row in checked(script, port).variables}
    assert rows["good"].passed and rows["good"].check.faults
    assert not rows["bad"].passed
