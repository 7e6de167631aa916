"""The command's options and their help."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from furtado_py import __version__
from furtado_py._display.language import LANGUAGES
from furtado_py.errors import InputError

# Written out, since the modules that define them import pandas. A test keeps them equal.
METHODS = ("indicator", "burt", "benzecri", "greenacre", "joint")
R_FUNCTIONS = {"cca": ("cancor", "cc"), "ca": ("ca", "CA"), "mca": ("mjca", "MCA")}
EXAMPLES = {
    "cca": ("soils", "brothers", "iq", "penguins", "linnerud"),
    "ca": ("penguins", "streaming", "commutes"),
    "mca": ("penguins",),
}
_TITLES = {
    "cca": "canonical correlation of two sets of variables",
    "ca": "correspondence analysis of a table of counts",
    "mca": "multiple correspondence analysis of categorical answers",
}
_NAMES = "Names match whatever their case or accents, and FIRST:LAST is a range of them."
_LIST: dict[str, Any] = {"nargs": "+", "action": "extend", "default": [], "metavar": "NAME"}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """The options. ``analysis`` is cca, ca or mca, and ``check`` tells whether to check it."""
    parser = _Parser(
        prog="furtado",
        description="Canonical correlation and correspondence analysis, with R's numbers.",
        epilog="Try: furtado cca --example soils",
    )
    parser.add_argument("--version", action="version", version=f"furtado {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for analysis in _TITLES:
        command = _add_command(commands, analysis, check=False)
        _MODELS[analysis](command)
        _add_output(command, files=True)
    about = "compare with live R, or with a result that R saved"
    checks = commands.add_parser("check", help=about, description=f"C{about[1:]}.")
    analyses = checks.add_subparsers(title="analyses", metavar="ANALYSIS", required=True)
    for analysis in _TITLES:
        command = _add_command(analyses, analysis, check=True)
        _add_comparison(command, analysis)
        _add_output(command, files=False)
    return parser.parse_args(argv)


def _add_command(commands: Any, analysis: str, check: bool) -> _Parser:
    title = _TITLES[analysis]
    status = "Exit status: 0 if no field is different, 1 if one is, 2 for bad input."
    command = commands.add_parser(
        analysis,
        help=title,
        usage="%(prog)s (FILE | --example NAME) [options]",
        description=f"{f'Check the {title}' if check else title.capitalize()}.",
        epilog=status if check else None,
        prog=f"furtado {'check ' * check}{analysis}",
    )
    command.set_defaults(analysis=analysis, check=check)
    source = command.add_mutually_exclusive_group().add_argument
    formats = "text, Excel, ODS, rds, RData, SPSS or Stata; - is standard input"
    source("file", nargs="?", metavar="FILE", help=formats)
    examples = EXAMPLES[analysis]
    source("--example", choices=examples, metavar="NAME", help=", ".join(examples))
    _VARIABLES[analysis](command.add_argument_group("variables", _NAMES).add_argument)
    _add_reading(command)
    return command


def _add_reading(command: _Parser) -> None:
    add = command.add_argument_group("reading", "Needed only where a file is unclear.").add_argument
    add("--sep", help="the character between fields, or tab, or space")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", help="of the text, such as cp1252")
    add("--header", type=_header, metavar="yes|no|LINE", help="whether or where names stand")
    add("--sheet", help="of a workbook, or an object of an RData file: its name or number")
    add(
        "--row-labels", type=_yes, metavar="yes|no", help="whether the first column labels the rows"
    )
    add("--value-labels", type=_yes, metavar="yes|no", help="no: SPSS and Stata codes stay numbers")
    add("--summary-rows", type=_yes, metavar="yes|no", help="no: a last Total or Mean row is data")


def _cca_variables(add: Callable[..., Any]) -> None:
    add("--x", "-x", **_LIST, help="the first set")
    add("--y", "-y", **_LIST, help="the second set")
    add("--by", metavar="NAME", help="one analysis for each group, beside the pooled one")


def _ca_variables(add: Callable[..., Any]) -> None:
    add("--rows", metavar="NAME", help="the column of row labels, or the variable of the rows")
    add("--columns", **_LIST, help="the columns of counts, or the one variable of the columns")
    add("--counts", metavar="NAME", help="with two variables: how many cases each line stands for")
    add("--supplementary-rows", **_LIST, help="rows to place on the axes of the others")
    add("--supplementary-columns", **_LIST, help="columns to place on the axes of the others")
    add("--axes", type=_positive, metavar="K", help="how many axes to keep and show")


def _mca_variables(add: Callable[..., Any]) -> None:
    add("--variables", **_LIST, help="the active variables (all)")
    add("--supplementary-variables", **_LIST, help="variables to place on the axes of the others")
    add("--supplementary-individuals", **_LIST, help="rows to place so, by label or number")
    add("--weights", metavar="NAME", help="how many individuals each line stands for")
    add("--method", type=str.lower, choices=METHODS, help="(indicator; in a check, R's default)")
    add("--axes", type=_positive, metavar="K", help="how many axes to keep and show")


def _cca_model(command: _Parser) -> None:
    add = command.add_argument_group("analysis").add_argument
    add("--n", "-n", type=_positive, help="FILE is a covariance or correlation matrix of N cases")
    add("--partial", **_LIST, help="covariates to remove from both sets")
    add("--weights", metavar="NAME", help="how many cases each line stands for")
    add("--ridge", nargs="+", type=_ridge, help="a number, one for each set, or cv to choose them")
    add("--orient", metavar="NAME", help="make this variable load positively on every pair")
    add("--scores", action="store_true", help="put each row's scores in the JSON")
    add = _add_resampling(command)
    add("--permutations", **_count(999), help="a permutation test (999 permutations)")
    add("--bootstrap", **_count(999), help="bootstrap intervals (999 resamples)")
    add("--cross-validate", **_count(5), help="held-out correlations (5 folds)")


def _ca_model(command: _Parser) -> None:
    add = _add_resampling(command)
    add("--monte-carlo", **_count(9999), help="a Monte Carlo test of independence (9999 tables)")
    add("--ellipses", **_count(999), help="confidence ellipses on the map (999 resamples)")


def _mca_model(command: _Parser) -> None:
    add = command.add_argument_group("analysis").add_argument
    add("--scores", action="store_true", help="put each individual's coordinates in the JSON")


def _add_resampling(command: _Parser) -> Callable[..., Any]:
    add = command.add_argument_group("resampling").add_argument
    add("--seed", type=_seed, help="the same seed gives the same result")
    add("--confidence", type=float, default=0.95, metavar="LEVEL", help="of the regions (0.95)")
    return add


def _add_comparison(command: _Parser, analysis: str) -> None:
    add = command.add_argument_group("comparison").add_argument
    functions = R_FUNCTIONS[analysis]
    add("--against", choices=functions, help=f"the function to run in live R ({functions[0]})")
    add("--saved", metavar="PATH", help="an rds or RData file with R's result; needs no R")
    add("--object", metavar="NAME", help="the result to take from an RData file of several")
    add("--exact", action="store_true", help="recompute to 50 digits even if the two agree")
    add("--tolerance", type=float, metavar="T", help="as a fraction of a field's size (1e-8)")


def _add_output(command: _Parser, files: bool) -> None:
    add = command.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object, at full precision")
    add("--lang", choices=LANGUAGES, default="en", help="of the tables and the report (en)")
    if files:
        add("--html", metavar="PATH", help="write the report, as one page")
        add("--include-data", action="store_true", help="put the rows in the report's code")
        kinds = "write the tables, as .xlsx, .csv, .tex or .md; may be repeated"
        add("--tables", action="append", default=[], metavar="PATH", help=kinds)


_VARIABLES = {"cca": _cca_variables, "ca": _ca_variables, "mca": _mca_variables}
_MODELS = {"cca": _cca_model, "ca": _ca_model, "mca": _mca_model}


def _count(default: int) -> dict[str, Any]:
    return {"nargs": "?", "const": default, "type": _positive, "metavar": "N"}


def _whole(text: str, least: int) -> int:
    if not (text.isdecimal() and len(text) < 40 and int(text) >= least):
        raise argparse.ArgumentTypeError(f"expected a whole number from {least} up, got {text!r}")
    return int(text)


def _positive(text: str) -> int:
    return _whole(text, 1)


def _seed(text: str) -> int:
    return _whole(text, 0)


def _yes(text: str) -> bool:
    if text.lower() not in ("yes", "no", "true", "false"):
        raise argparse.ArgumentTypeError(f"expected yes or no, got {text!r}")
    return text.lower() in ("yes", "true")


def _header(text: str) -> bool | int:
    return _positive(text) if text.isdecimal() else _yes(text)


def _ridge(text: str) -> float | str:
    try:
        return text if text == "cv" else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a number or cv, got {text!r}") from None
