"""The flags and their help. Nothing here imports pandas, so that ``--help`` is quick."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from furtado_py._display.language import LANGUAGES

# Written out, since the modules that define them import pandas. A test keeps them equal.
R_FUNCTIONS = {"cca": ("cancor", "cc"), "ca": ("ca", "CA"), "mca": ("mjca", "MCA")}
METHODS = ("indicator", "burt", "benzecri", "greenacre", "joint")

_NAMES: dict[str, Any] = {"nargs": "+", "action": "extend", "default": [], "metavar": "NAME"}
_ABOUT_NAMES = "Names match whatever their case or accents, and FIRST:LAST is a range of them."


def add_variables(command: ArgumentParser, analysis: str) -> None:
    """The flags that an analysis shares with its check."""
    add = command.add_argument_group("variables", _ABOUT_NAMES).add_argument
    if analysis == "cca":
        add("--x", "-x", **_NAMES, help="the first set")
        add("--y", "-y", **_NAMES, help="the second set")
        add("--by", metavar="NAME", help="one analysis for each group, beside the pooled one")
        return
    placed = "to place on the axes of the others"
    if analysis == "ca":
        add("--rows", metavar="NAME", help="the column of row labels, or the variable of the rows")
        add("--columns", **_NAMES, help="the columns of counts, or the one variable of the columns")
        about = "with two variables: how many cases each line stands for, or no; else as --columns"
        add("--counts", metavar="NAME", help=about)
        add("--supplementary-rows", **_NAMES, help=f"rows {placed}")
        add("--supplementary-columns", **_NAMES, help=f"columns {placed}")
    else:
        add("--variables", **_NAMES, help="the active variables (all)")
        add("--supplementary-variables", **_NAMES, help=f"variables {placed}")
        add("--supplementary-individuals", **_NAMES, help="rows to place so, by label or number")
        add("--measurements", **_NAMES, help="columns of numbers, to correlate with the axes")
        about = "categories that do not shape the axes: VARIABLE=LEVEL, or a LEVEL such as NA"
        add("--exclude", **_NAMES, help=about).metavar = "CATEGORY"
        add("--weights", metavar="NAME", help="how many individuals each line stands for, or no")
        about = "(indicator; in a check, R's default)"
        add("--method", type=str.lower, choices=METHODS, help=about)
    add("--axes", type=_positive, metavar="K", help="how many axes to keep and show")


def add_reading(command: ArgumentParser) -> None:
    add = command.add_argument_group("reading", "Needed only where a file is unclear.").add_argument
    add("--sep", help="the character between fields, or tab, or space")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", help="of the text, such as cp1252")
    add("--header", type=_header, metavar="yes|no|LINE", help="whether or where names stand")
    add("--sheet", help="of a workbook, or an object of an RData file: its name or number")
    yes_or_no: dict[str, Any] = {"type": _yes_or_no, "metavar": "yes|no"}
    add("--row-labels", **yes_or_no, help="whether the first column labels the rows")
    add("--value-labels", **yes_or_no, help="no: SPSS and Stata codes stay numbers")
    about = "yes: leave out a row that may be a total or a mean; no: every row is data"
    add("--summary-rows", **yes_or_no, help=about)
    add("--dash", choices=["zero", "missing"], help="what a dash among numbers means")


def add_cca(command: ArgumentParser) -> None:
    add = command.add_argument_group("analysis").add_argument
    add("--n", "-n", type=_positive, help="the cases behind a covariance or correlation matrix")
    add("--partial", **_NAMES, help="covariates to remove from both sets")
    add("--weights", metavar="NAME", help="how many cases each line stands for")
    add("--ridge", nargs="+", type=_ridge, help="a number, one for each set, or cv to choose them")
    add("--n-pairs", type=_positive, metavar="K", help="find only the first K pairs")
    add("--orient", metavar="NAME", help="make this variable load positively on every pair")
    add("--scores", action="store_true", help="put each row's scores in the JSON")
    add = _resampling_group(command)
    add("--permutations", **_count(999), help="a permutation test (999 permutations)")
    add("--bootstrap", **_count(999), help="bootstrap intervals (999 resamples)")
    add("--cross-validate", **_count(5), help="held-out correlations (5 folds)")


def add_ca(command: ArgumentParser) -> None:
    add = _resampling_group(command)
    add("--monte-carlo", **_count(9999), help="a Monte Carlo test of independence (9999 tables)")
    add("--ellipses", **_count(999), help="confidence ellipses on the map (999 resamples)")


def add_mca(command: ArgumentParser) -> None:
    add = command.add_argument_group("analysis").add_argument
    add("--describe", **_count(2), help="say what each of the first N axes opposes (2)")
    add("--clusters", **_count(0), help="cluster the individuals, into N or as the tree suggests")
    add("--scores", action="store_true", help="put each individual's coordinates in the JSON")


def add_comparison(command: ArgumentParser, analysis: str) -> None:
    add = command.add_argument_group("comparison").add_argument
    if analysis == "script":
        about = "its Python version, .py or .ipynb: compare the variables"
        add("--port", metavar="PATH", help=about)
        about = "for the script, and for the port (300)"
        add("--timeout", type=float, metavar="SECONDS", help=about)
    else:
        functions = R_FUNCTIONS[analysis]
        add("--against", choices=functions, help=f"the function to run in live R ({functions[0]})")
        add("--saved", metavar="PATH", help="an rds or RData file with R's result; needs no R")
        add("--object", metavar="NAME", help="the result to take from an RData file of several")
        add("--printed", metavar="PATH", help="R's console output, or a knitted page; needs no R")
        add("--exact", action="store_true", help="recompute to 50 digits even if the two agree")
    add("--tolerance", type=float, metavar="T", help="as a fraction of a field's size (1e-8)")


def add_output(command: ArgumentParser, check: bool) -> None:
    add = command.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object, at full precision")
    add("--lang", choices=LANGUAGES, default="en", help="of the tables and the report (en)")
    add("--html", metavar="PATH", help="write the report, as one page")
    if not check:
        about = "put the rows and their names in the report"
        add("--include-data", action="store_true", help=about)
        about = "write the tables, as .xlsx, .csv, .tex or .md; may be repeated"
        add("--tables", action="append", default=[], metavar="PATH", help=about)


def _resampling_group(command: ArgumentParser) -> Callable[..., Any]:
    add = command.add_argument_group("resampling").add_argument
    add("--seed", type=_whole, help="the same seed gives the same result")
    add("--confidence", type=float, default=0.95, metavar="LEVEL", help="of the regions (0.95)")
    return add


def _count(default: int) -> dict[str, Any]:
    """For a flag whose number may be left out."""
    return {"nargs": "?", "const": default, "type": _positive, "metavar": "N"}


def _whole(text: str, least: int = 0) -> int:
    if not (text.isdecimal() and len(text) < 40 and int(text) >= least):
        raise ArgumentTypeError(f"expected a whole number from {least} up, got {text!r}")
    return int(text)


def _positive(text: str) -> int:
    return _whole(text, 1)


def _yes_or_no(text: str) -> bool:
    if text.lower() not in ("yes", "no", "true", "false"):
        raise ArgumentTypeError(f"expected yes or no, got {text!r}")
    return text.lower() in ("yes", "true")


def _header(text: str) -> bool | int:
    return _positive(text) if text.isdecimal() else _yes_or_no(text)


def _ridge(text: str) -> float | str:
    try:
        return text if text == "cv" else float(text)
    except ValueError:
        raise ArgumentTypeError(f"expected a number or cv, got {text!r}") from None
