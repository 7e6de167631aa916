"""R's habit of accepting the first letters of a choice."""

from collections.abc import Sequence

from furtado_py.errors import check_choice


def match_choice(argument: str, value: str, choices: Sequence[str]) -> str:
    """The choice that ``value`` names, or that it alone begins: ``use="pair"``."""
    begun = [choice for choice in choices if isinstance(value, str) and choice.startswith(value)]
    if len(begun) == 1:
        return begun[0]
    check_choice(argument, value, choices)
    return value
