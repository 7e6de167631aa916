"""The short names in the summary of ``ca``, by the rules on the help page of ``abbreviate``."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

# The letters that R is seen to treat as vowels; â is not among them.
_VOWELS = "aeiouàáãäåèéêëìíîïòóôõöøùúûüāăąēĕėěĩīĭįıōŏőũūŭůűų"  # noqa: RUF001


def abbreviate(names: Sequence[str], length: int = 4) -> list[str]:
    """Cut the letters and digits of names to ``length``. Those that would coincide keep more."""
    names = ["".join(filter(_is_kept, name)) for name in names]
    short: dict[str, str] = {}
    clashing = set(names)
    while clashing:
        short.update({name: _shorten(name, length) for name in clashing})
        uses = Counter(short.values())
        clashing = {name for name, text in short.items() if uses[text] > 1}
        length += 1
    return [short[name] for name in names]


def _is_kept(character: str) -> bool:
    return character.isalpha() or character.isdecimal() or character == "_"


def _shorten(name: str, length: int) -> str:
    """Drop vowels, then small consonants, then anything: from the right, and never the first."""
    dropping = sorted(
        range(len(name) - 1, 0, -1),
        key=lambda i: (name[i] not in _VOWELS) + (name[i] not in _VOWELS + ascii_lowercase),
    )
    dropped = set(dropping[: max(len(name) - length, 0)])
    return "".join(character for i, character in enumerate(name) if i not in dropped)
