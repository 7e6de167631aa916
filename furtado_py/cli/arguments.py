"""The command's options and their help."""

import argparse
from collections.abc import Sequence

from furtado_py import __version__
from furtado_py._display.language import LANGUAGES
from furtado_py.cli.flags import ca, cca, mca
from furtado_py.cli.flags.reading import add_reading
from furtado_py.cli.flags.values import Parser

# Written out, since the modules that define them import pandas. A test keeps them equal.
R_FUNCTIONS = {"cca": ("cancor", "cc"), "ca": ("ca", "CA"), "mca": ("mjca", "MCA")}
EXAMPLES = {
    "cca": ("soils", "brothers", "iq", "penguins", "linnerud"),
    "ca": ("penguins", "streaming", "commutes"),
    "mca": ("penguins",),
}
_FLAGS = {"cca": cca, "ca": ca, "mca": mca}
_TITLES = {
    "cca": "canonical correlation of two sets of variables",
    "ca": "correspondence analysis of a table of counts",
    "mca": "multiple correspondence analysis of categorical answers",
}
_ABOUT_NAMES = "Names match whatever their case or accents, and FIRST:LAST is a range of them."
_ABOUT_STATUS = "Exit status: 0 if the check passes, 1 if it does not, 2 for bad input."
_ABOUT_TOLERANCE = "as a fraction of a field's size (1e-8)"
type Commands = argparse._SubParsersAction[Parser]


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """The options. ``analysis`` is cca, ca, mca or script, and ``check`` says to check it."""
    parser = Parser(
        prog="furtado",
        description="Canonical correlation and correspondence analysis, with R's numbers.",
        epilog="Try: furtado cca --example soils",
    )
    parser.add_argument("--version", action="version", version=f"furtado {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for analysis in _TITLES:
        command = _add_command(commands, analysis, check=False)
        _FLAGS[analysis].add_model(command)
        _add_output(command, check=False)
    about = "compare with live R, with what R saved or printed, or run a whole script of R"
    checks = commands.add_parser("check", help=about, description=f"C{about[1:]}.")
    analyses = checks.add_subparsers(title="what to check", metavar="KIND", required=True)
    for analysis in _TITLES:
        command = _add_command(analyses, analysis, check=True)
        _add_comparison(command, analysis)
        _add_output(command, check=True)
    _add_script(analyses)
    return parser.parse_args(argv)


def _add_command(commands: Commands, analysis: str, check: bool) -> Parser:
    title = _TITLES[analysis]
    command = commands.add_parser(
        analysis,
        help=title,
        usage="%(prog)s (FILE | --example NAME) [options]",
        description=f"{f'Check the {title}' if check else title.capitalize()}.",
        epilog=_ABOUT_STATUS if check else None,
        prog=f"furtado check {analysis}" if check else f"furtado {analysis}",
    )
    command.set_defaults(analysis=analysis, check=check)
    source = command.add_mutually_exclusive_group().add_argument
    formats = "text, Excel, ODS, rds, RData, SPSS or Stata; - is standard input"
    source("file", nargs="?", metavar="FILE", help=formats)
    examples = EXAMPLES[analysis]
    source("--example", choices=examples, metavar="NAME", help=", ".join(examples))
    _FLAGS[analysis].add_variables(
        command.add_argument_group("variables", _ABOUT_NAMES).add_argument
    )
    add_reading(command)
    return command


def _add_script(commands: Commands) -> None:
    command = commands.add_parser(
        "script",
        help="an R script, and its Python version; runs their code",
        description="Run an R script, replay in Python each call that has a twin, and compare. "
        "This runs the code of the script and of the port: check only files that you trust.",
        epilog=_ABOUT_STATUS,
        prog="furtado check script",
    )
    command.set_defaults(analysis="script", check=True)
    command.add_argument("file", metavar="FILE", help="an .R, .Rmd or .qmd file")
    add = command.add_argument_group("comparison").add_argument
    add("--port", metavar="PATH", help="its Python version, .py or .ipynb: compare the variables")
    add("--timeout", type=float, metavar="SECONDS", help="for the script, and for the port (300)")
    add("--tolerance", type=float, metavar="T", help=_ABOUT_TOLERANCE)
    _add_output(command, check=True)


def _add_comparison(command: Parser, analysis: str) -> None:
    add = command.add_argument_group("comparison").add_argument
    functions = R_FUNCTIONS[analysis]
    add("--against", choices=functions, help=f"the function to run in live R ({functions[0]})")
    add("--saved", metavar="PATH", help="an rds or RData file with R's result; needs no R")
    add("--object", metavar="NAME", help="the result to take from an RData file of several")
    add("--printed", metavar="PATH", help="R's console output, or a knitted page; needs no R")
    add("--exact", action="store_true", help="recompute to 50 digits even if the two agree")
    add("--tolerance", type=float, metavar="T", help=_ABOUT_TOLERANCE)


def _add_output(command: Parser, check: bool) -> None:
    add = command.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object, at full precision")
    add("--lang", choices=LANGUAGES, default="en", help="of the tables and the report (en)")
    add("--html", metavar="PATH", help="write the report, as one page")
    if not check:
        add(
            "--include-data", action="store_true", help="put the rows and their names in the report"
        )
        kinds = "write the tables, as .xlsx, .csv, .tex or .md; may be repeated"
        add("--tables", action="append", default=[], metavar="PATH", help=kinds)
