"""The text of a call, as R echoes it."""

import re

import numpy as np

from furtado_py.r._arguments import is_default
from furtado_py.r._printing.values import format_number

_CALL_WIDTH = 60  # R breaks a call at the first comma or operator past this


def call_text(function: str, *unnamed: str, **arguments: tuple[object, object]) -> str:
    """A call as R prints it. Each argument is its value and its default, which is not shown.

    Python does not know the caller's expressions, so a table goes by its argument's name.
    """
    given = [
        f"{name.replace('_', '.')} = {_argument_text(name, value)}"
        for name, (value, default) in arguments.items()
        if not is_default(value, default)
    ]
    lines = [""]
    for piece in re.split(r"(?<=, )|(?<= [-+*~] )", f"{function}({', '.join([*unnamed, *given])})"):
        if len(lines[-1]) > _CALL_WIDTH:
            lines.append("    ")
        lines[-1] += piece
    return "\n".join(lines)


def _argument_text(name: str, value: object) -> str:
    if name == "na_action" or (isinstance(value, str) and "~" in value):
        return str(value)
    if isinstance(value, str):
        return f'"{value}"'
    return format_number(value) if np.isscalar(value) else name
