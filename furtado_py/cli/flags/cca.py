"""The flags of ``furtado cca``."""

import argparse
from collections.abc import Callable
from typing import Any

from furtado_py.cli.flags.values import NAMES, Parser, add_resampling, count_of, positive


def add_variables(add: Callable[..., Any]) -> None:
    add("--x", "-x", **NAMES, help="the first set")
    add("--y", "-y", **NAMES, help="the second set")
    add("--by", metavar="NAME", help="one analysis for each group, beside the pooled one")


def add_model(command: Parser) -> None:
    add = command.add_argument_group("analysis").add_argument
    add("--n", "-n", type=positive, help="the cases behind a covariance or correlation matrix")
    add("--partial", **NAMES, help="covariates to remove from both sets")
    add("--weights", metavar="NAME", help="how many cases each line stands for")
    add("--ridge", nargs="+", type=_ridge, help="a number, one for each set, or cv to choose them")
    add("--n-pairs", type=positive, metavar="K", help="find only the first K pairs")
    add("--orient", metavar="NAME", help="make this variable load positively on every pair")
    add("--scores", action="store_true", help="put each row's scores in the JSON")
    add = add_resampling(command)
    add("--permutations", **count_of(999), help="a permutation test (999 permutations)")
    add("--bootstrap", **count_of(999), help="bootstrap intervals (999 resamples)")
    add("--cross-validate", **count_of(5), help="held-out correlations (5 folds)")


def _ridge(text: str) -> float | str:
    try:
        return text if text == "cv" else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a number or cv, got {text!r}") from None
