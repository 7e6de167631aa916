"""The flags of ``furtado ca``."""

from collections.abc import Callable
from typing import Any

from furtado_py.cli.flags.values import NAMES, Parser, add_resampling, count_of, positive


def add_variables(add: Callable[..., Any]) -> None:
    add("--rows", metavar="NAME", help="the column of row labels, or the variable of the rows")
    add("--columns", **NAMES, help="the columns of counts, or the one variable of the columns")
    about = "with two variables: how many cases each line stands for, or no; else as --columns"
    add("--counts", metavar="NAME", help=about)
    add("--supplementary-rows", **NAMES, help="rows to place on the axes of the others")
    add("--supplementary-columns", **NAMES, help="columns to place on the axes of the others")
    add("--axes", type=positive, metavar="K", help="how many axes to keep and show")


def add_model(command: Parser) -> None:
    add = add_resampling(command)
    add("--monte-carlo", **count_of(9999), help="a Monte Carlo test of independence (9999 tables)")
    add("--ellipses", **count_of(999), help="confidence ellipses on the map (999 resamples)")
