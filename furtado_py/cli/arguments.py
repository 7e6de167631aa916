"""The commands, and which flags each takes."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from furtado_py import __version__
from furtado_py.cli import flags
from furtado_py.errors import InputError

# Written out, since the data sets import pandas. A test keeps them equal.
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
_OWN_FLAGS = {"cca": flags.add_cca, "ca": flags.add_ca, "mca": flags.add_mca}
_ABOUT_STATUS = "Exit status: 0 if the check passes, 1 if it does not, 2 for bad input."
type _Commands = argparse._SubParsersAction[_Parser]


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """The options. ``analysis`` is cca, ca, mca or script, and ``check`` says to check it."""
    parser = _Parser(
        prog="furtado",
        description="Canonical correlation and correspondence analysis, with R's numbers.",
        epilog="Try: furtado cca --example soils",
    )
    parser.add_argument("--version", action="version", version=f"furtado {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for analysis in _TITLES:
        _add_analysis(commands, analysis, check=False)
    about = "compare with live R, with what R saved or printed, or run a whole script of R"
    check = commands.add_parser("check", help=about, description=f"C{about[1:]}.")
    checks = check.add_subparsers(title="what to check", metavar="KIND", required=True)
    for analysis in _TITLES:
        _add_analysis(checks, analysis, check=True)
    _add_script(checks)
    return parser.parse_args(argv)


def _add_analysis(commands: _Commands, analysis: str, check: bool) -> None:
    title, examples = _TITLES[analysis], EXAMPLES[analysis]
    command = commands.add_parser(
        analysis,
        help=title,
        usage="%(prog)s (FILE | --example NAME) [options]",
        description=f"Check the {title}." if check else f"{title.capitalize()}.",
        epilog=_ABOUT_STATUS if check else None,
    )
    command.set_defaults(analysis=analysis, check=check)
    add = command.add_mutually_exclusive_group().add_argument
    formats = "text, Excel, ODS, rds, RData, SPSS or Stata; - is standard input"
    add("file", nargs="?", metavar="FILE", help=formats)
    add("--example", choices=examples, metavar="NAME", help=", ".join(examples))
    flags.add_variables(command, analysis)
    flags.add_reading(command)
    if check:
        flags.add_comparison(command, analysis)
    else:
        _OWN_FLAGS[analysis](command)
    flags.add_output(command, check)


def _add_script(commands: _Commands) -> None:
    command = commands.add_parser(
        "script",
        help="an R script, and its Python version; runs their code",
        description="Run an R script, replay in Python each call that has a twin, and compare. "
        "This runs the code of the script and of the port: check only files that you trust.",
        epilog=_ABOUT_STATUS,
    )
    command.set_defaults(analysis="script", check=True)
    command.add_argument("file", metavar="FILE", help="an .R, .Rmd or .qmd file")
    flags.add_comparison(command, "script")
    flags.add_output(command, check=True)
