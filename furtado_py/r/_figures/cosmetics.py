"""R's arguments of taste, which are accepted and change nothing that a figure says."""

import re
from collections.abc import Mapping

from furtado_py.errors import InputError, quoted


def accept_only(function: str, options: Mapping[str, object], cosmetic: str) -> None:
    """Refuse every argument that the pattern ``cosmetic`` does not match."""
    if refused := [name for name in options if not re.fullmatch(cosmetic, name)]:
        raise InputError(f"{function} does not take the argument {quoted(refused)}.")
