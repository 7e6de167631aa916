"""What the check sees of a script, and what it leaves as it was."""

import functools
import os
import sys
import time
from dataclasses import replace

import matplotlib.pyplot as plt
import pytest

from furtado_py import r
from furtado_py.crosscheck import check_script
from furtado_py.crosscheck.scripts.sources import r_code
from furtado_py.errors import InputError, MissingDependency


def calls(result):
    return [(call.line, call.name) for call in result.calls]


def test_each_call_is_found_on_its_line(checked):
    result = checked("""
        x <- cbind(a = c(1, 4, 2, 8, 5), b = c(3, 1, 4, 1, 6))
        spectrum <- function(data) {
          s <- cov(data)
          eigen(s)
        }
        e <- spectrum(x)
        both <- list(cor(x),
                     cor(x, method = "spearman"),
                     stats::cov2cor(diag(2)))
        apply(x, 2, var)
        x |>
          scale()
        { library(ca); summary(res <- ca(smoke)) }
        plot(res)
        do.call(cancor, list(y = x[, 2], x = x[, 1]))
        cutree(hclust(dist(x), "ave"), k = 2)
    """)
    assert calls(result) == [
        *[(1, "cbind"), (3, "cov"), (4, "eigen"), (7, "cor"), (8, "cor"), (9, "cov2cor")],
        *[(10, "var"), (10, "var"), (12, "scale"), (13, "ca"), (13, "summary"), (14, "plot")],
        *[(15, "cancor"), (16, "dist"), (16, "hclust"), (16, "cutree")],
    ]
    assert {call.verdict for call in result.calls} == {"identical", "drawn"}
    assert result.passed
    assert not result.failed_lines and not result.not_covered


def test_the_script_runs_as_it_would_unwatched(checked):
    result = checked("""
        count <- 0
        once <- function() { count <<- count + 1; c(1, 3, 2) }
        v <- var(once())
        stopifnot(count == 1)
        first <- c(1, 1, 2); second <- c(1, 2, 2)
        stopifnot(identical(names(dimnames(table(first, second))), c("first", "second")))
        stopifnot(identical(hclust(dist(first))$call, quote(hclust(d = dist(first)))))
        set.seed(1); draw <- runif(1); stopifnot(abs(draw - 0.2655087) < 1e-7)
        attach(cars); stopifnot(is.numeric(dist)); detach(cars)
        cor <- function(x) "mine"
        stopifnot(cor(1) == "mine")
        rm(list = ls(all.names = TRUE)); closeAllConnections()
        rnorm(2)
    """)
    assert not result.failed_lines
    assert result.passed
    assert calls(result)[-1] == (13, "rnorm")
    assert "cor" not in [call.name for call in result.calls]


def test_an_untidy_script_is_run_to_its_end_and_leaves_no_file(checked, tmp_path):
    result = checked("""
        setwd("C:/Users/someone/aula")
        install.packages("ca")
        library(notinstalled)
        View(cars)
        plot(cars); windows(); png("a.png"); plot(cars); dev.off(); dev.copy2pdf(file = "b.pdf")
        this is prose
        s <- cov(missing_frame)
        fit <- lm(dist ~ speed,
                  cars)
        summary(fit); unknown::thing(1); sd(cars$dist)
        for (i in 1:60) s <- cov(cars + i)
        solve(matrix(0, 2, 2))
        q("no")
        cor(cars)
    """)
    assert [(row.line, row.function) for row in result.skipped] == [
        *[(1, "setwd"), (2, "install.packages"), (4, "View"), (5, "dev.copy2pdf")]
    ]
    assert [failure.line for failure in result.failed_lines] == [3, 6, 7, 10, 12]
    assert "missing_frame" in result.failed_lines[2].message
    assert {(row.line, row.function) for row in result.not_covered} == {
        *[(8, "lm"), (10, "summary(lm)"), (10, "thing"), (10, "sd")]
    }
    assert calls(result) == [(7, "cov"), *[(11, "cov")] * 50, (12, "solve")]
    assert result.calls[-1].verdict == "both stop"
    assert "first 50 calls of cov" in result.notes[0]
    assert result.passed and not result.complete
    assert str(result).splitlines()[2].startswith("Passed in part.")
    assert [file.name for file in tmp_path.iterdir()] == ["lesson.R"]


@pytest.mark.parametrize(
    ("script", "stopped"),
    [
        ("cor(cars)\nlibrary(notinstalled)\nd <- read_sheet('a')\nnot parsed", "3 of 4"),
        ("a <- 1; b <- 2; for (i in 1:9) cov(cars)\ncancor(x, y)\neigen(s)", "2 of 5"),
    ],
    ids=["most statements", "most calls"],
)
def test_a_script_that_mostly_stopped_does_not_pass(checked, script, stopped):
    result = checked(script)
    assert all(call.passed for call in result.calls) and not result.passed
    assert "Failed." in str(result) and stopped in str(result)


def test_what_is_made_of_a_flipped_result_is_compared_with_rs_signs(checked, monkeypatch):
    def flipped(*arguments, **options):
        fit = ca(*arguments, **options)
        return replace(fit, rowcoord=fit.rowcoord * [1, -1, 1], colcoord=fit.colcoord * [1, -1, 1])

    monkeypatch.setattr(r, "ca", functools.wraps(ca := r.ca)(flipped))
    result = checked("library(ca); fit <- ca(smoke); summary(fit); cacoord(fit)")
    assert [call.verdict for call in result.calls] == ["same up to sign", "identical", "identical"]


def test_text_crosses_as_data_and_our_random_numbers_are_left_alone(R, tmp_path):
    code = """
        m <- matrix(c(1, 4, 2, 3, 1, 7), 3, dimnames = list(NULL, c("ação", "'); 1/0\\t#\\n")))
        cor(m); sample(5)
    """
    (path := tmp_path / "aula um.R").write_bytes(code.replace("\n", "\r\n").encode("cp1252"))
    r.set_seed(1)
    result = check_script(path)
    assert [call.verdict for call in result.calls] == ["identical", "identical"]
    assert r.sample(5).tolist() == [1, 4, 3, 5, 2]


def test_a_call_that_we_refuse_fails_and_so_does_a_script_with_nothing_to_compare(checked):
    refused = checked("cor(cars); scale(cars, center = c(1, 2), scale = c(NA, 1))")
    assert [call.verdict for call in refused.calls] == ["identical", "refused"]
    assert not refused.passed
    assert not checked("x <- 1 + 1; plot(x)").passed


@pytest.mark.skipif(sys.platform == "win32", reason="uses sh")
def test_the_time_limit_ends_r_and_what_it_started(checked, tmp_path):
    result = checked(
        """
        cor(cars)
        system("(while :; do echo >> beats; sleep 0.05; done) &")
        repeat try(Sys.sleep(1))
        """,
        timeout=8,
    )
    assert not result.passed and not result.finished
    assert calls(result) == [(1, "cor")]
    assert (result.failed_lines[0].line, "time limit" in str(result)) == (3, True)
    size = (tmp_path / "beats").stat().st_size
    time.sleep(0.5)
    assert (tmp_path / "beats").stat().st_size == size


def test_arguments_cross_as_a_user_would_give_them(checked):
    result = checked("""
        z <- mtcars$mpg; cbind(mtcars, z); table(z > 20, am = mtcars$am)
        y <- as.matrix(iris[1:4]); summary(manova(y ~ iris$Species))
        MASS::lda(Species ~ ., iris, subset = sample(150, 75))
        princomp(~ ., airquality, subset = Month > 5)
        addmargins(HairEyeColor[, , 1], 1, FUN = list(Most = max))
        hclust(dist(mtcars)^2); cmdscale(eurodist)
        writeLines(c("a b", "1 2"), "gone.txt"); read.table("gone.txt", TRUE); unlink("gone.txt")
        data(smoke, package = "ca")
        solve(diag(2) * 1i); addmargins(table(z), FUN = function(x) 1)
    """)
    verdicts = [call.verdict for call in result.calls if call.name != "table" or call.line == 1]
    assert verdicts[-2:] == ["not compared"] * 2
    assert set(verdicts[:-2]) == {"identical"}, str(result)
    assert {call.line for call in result.calls} == set(range(1, 10))
    assert not result.failed_lines


def test_the_callers_figures_are_left_alone(checked):
    figure = plt.figure()
    before = plt.get_fignums()
    result = checked("qqline(cars$dist); qqnorm(cars$dist); qqline(cars$dist)")
    assert [call.verdict for call in result.calls][-2:] == ["drawn", "drawn"]
    assert plt.get_fignums() == before and not figure.axes
    plt.close(figure)


def test_a_crash_of_r_fails(checked):
    result = checked("cor(cars)\ntools::pskill(Sys.getpid(), tools::SIGKILL)\ncov(cars)")
    assert not result.passed
    assert result.failed_lines[0].line == 2


DOCUMENT = """\
---
title: cor(cars)
---
```{r setup, include=FALSE}
s <- cov(cars
```
Prose.

```{r, eval = FALSE}
stop("not run")
```
```{python}
import this
```
- A list
    ```{r}
    cor(cars)
    ```
```{r}
#| eval: false
stop("not run")
```
```r
stop("only shown")
```
"""


@pytest.mark.parametrize("name", ["lesson.Rmd", "lesson.qmd"])
def test_a_document_keeps_its_line_numbers(tmp_path, name):
    (tmp_path / name).write_text(DOCUMENT)
    lines = enumerate(r_code(tmp_path / name).split("\n"), start=1)
    assert [(k, line) for k, line in lines if line[:1] not in "#"] == [
        *[(5, "s <- cov(cars"), (17, "cor(cars)")]
    ]


def test_a_broken_chunk_does_not_take_the_next_with_it(checked):
    result = checked(DOCUMENT, name="lesson.Rmd")
    assert [failure.line for failure in result.failed_lines] == [5]
    assert calls(result) == [(17, "cor")]


def test_bad_input_is_named(tmp_path, monkeypatch):
    (script := tmp_path / "a.R").write_text("1")
    with pytest.raises(InputError, match=r"absent\.R"):
        check_script(tmp_path / "absent.R")
    with pytest.raises(InputError, match="timeout"):
        check_script(script, timeout=0)
    with pytest.raises(InputError, match=r"'\.py', '\.ipynb'"):
        check_script(script, script)
    monkeypatch.setitem(os.environ, "PATH", str(tmp_path))
    monkeypatch.delenv("R_HOME", raising=False)
    with pytest.raises(MissingDependency, match="Rscript"):
        check_script(script)


def test_where_r_alone_stops_its_message_is_given(checked):
    (call,) = checked("x <- 1; solve(diag(c(1, 1e-20)))").calls
    assert call.check.fault_names == ("solve-mixed-units",)
    assert "singular" in call.check.findings[0].notes[0]
