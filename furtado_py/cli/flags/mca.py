"""The flags of ``furtado mca``."""

from collections.abc import Callable
from typing import Any

from furtado_py.cli.flags.values import NAMES, Parser, count_of, positive

METHODS = ("indicator", "burt", "benzecri", "greenacre", "joint")


def add_variables(add: Callable[..., Any]) -> None:
    add("--variables", **NAMES, help="the active variables (all)")
    add("--supplementary-variables", **NAMES, help="variables to place on the axes of the others")
    add("--supplementary-individuals", **NAMES, help="rows to place so, by label or number")
    add("--measurements", **NAMES, help="columns of numbers, to correlate with the axes")
    add(
        "--exclude",
        **NAMES | {"metavar": "CATEGORY"},
        help="categories that do not shape the axes: VARIABLE=LEVEL, or a LEVEL such as NA",
    )
    add("--weights", metavar="NAME", help="how many individuals each line stands for, or no")
    add("--method", type=str.lower, choices=METHODS, help="(indicator; in a check, R's default)")
    add("--axes", type=positive, metavar="K", help="how many axes to keep and show")


def add_model(command: Parser) -> None:
    add = command.add_argument_group("analysis").add_argument
    add("--describe", **count_of(2), help="say what each of the first N axes opposes (2)")
    add("--clusters", **count_of(0), help="cluster the individuals, into N or as the tree suggests")
    add("--scores", action="store_true", help="put each individual's coordinates in the JSON")
