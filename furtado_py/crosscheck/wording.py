"""Findings are worded in English when they are made, and in the reader's language when shown."""

from typing import Any

from furtado_py._display.language import Translate


class Phrase(str):
    """English text that remembers its template and the values put into it."""

    template: str | None = None
    values: dict[str, Any]

    def format(self, **values: Any) -> "Phrase":  # type: ignore[override]
        filled = Phrase(str.format(self, **values))
        filled.template, filled.values = str(self), values
        return filled


def worded(text: Any, translate: Translate) -> Any:
    """A phrase in another language. Anything else, such as a label, stays as it is."""
    if not isinstance(text, Phrase):
        return text
    if text.template is None:
        return translate(str(text))
    values = {name: worded(value, translate) for name, value in text.values.items()}
    return translate(text.template).format(**values)


_ = Phrase


def named_axes(indices: Any, are_pairs: bool) -> Phrase:
    """``pair 2`` or ``axes 1, 3``, from indices that count from 0."""
    numbers = [str(index + 1) for index in indices]
    shown = numbers if len(numbers) <= 8 else [*numbers[:6], "...", numbers[-1]]
    words = (_("pair {k}"), _("pairs {k}")) if are_pairs else (_("axis {k}"), _("axes {k}"))
    return words[len(numbers) > 1].format(k=", ".join(shown))
