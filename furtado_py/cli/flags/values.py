"""The kinds of value that flags take, and the flags that several commands share."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from furtado_py.errors import InputError

NAMES: dict[str, Any] = {"nargs": "+", "action": "extend", "default": [], "metavar": "NAME"}


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def add_resampling(command: Parser) -> Callable[..., Any]:
    add = command.add_argument_group("resampling").add_argument
    add("--seed", type=_seed, help="the same seed gives the same result")
    add("--confidence", type=float, default=0.95, metavar="LEVEL", help="of the regions (0.95)")
    return add


def count_of(default: int) -> dict[str, Any]:
    return {"nargs": "?", "const": default, "type": positive, "metavar": "N"}


def _whole(text: str, least: int) -> int:
    if not (text.isdecimal() and len(text) < 40 and int(text) >= least):
        raise argparse.ArgumentTypeError(f"expected a whole number from {least} up, got {text!r}")
    return int(text)


def positive(text: str) -> int:
    return _whole(text, 1)


def _seed(text: str) -> int:
    return _whole(text, 0)


def yes_or_no(text: str) -> bool:
    if text.lower() not in ("yes", "no", "true", "false"):
        raise argparse.ArgumentTypeError(f"expected yes or no, got {text!r}")
    return text.lower() in ("yes", "true")
