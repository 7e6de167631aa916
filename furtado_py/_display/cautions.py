"""A reason not to trust a fit, and what to do about it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Caution:
    """One finding of ``fit.cautions()``.

    ``key`` names its kind, and is the same in every language. ``text`` says what was found and
    ``advice`` what to do next. ``labels`` are the rows, variables, categories or axes concerned,
    and ``values`` the numbers behind the text, by name.
    """

    key: str
    text: str
    advice: str
    labels: tuple[Hashable, ...] = ()
    values: Mapping[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.text} {self.advice}"
