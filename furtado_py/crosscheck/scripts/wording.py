"""The words for what the check of a script finds."""

import functools

from furtado_py._display.language import translator
from furtado_py.crosscheck.wording import Remark, remark


def worded(said: Remark, lang: str = "en") -> str:
    """A remark of our own, or of any cross-check."""
    phrase = _phrases(lang).get(said.kind)
    return said.worded(lang) if phrase is None else phrase.format(**dict(said.values))


def verbatim(text: object) -> Remark:
    """A message of R or of Python, which is not translated."""
    return remark("text", text=str(text))


@functools.cache
def _phrases(lang: str) -> dict[str, str]:
    _ = translator(lang)
    return {
        # Verdicts
        "refused": _("refused"),
        "both stop": _("both stop"),
        "not compared": _("not compared"),
        "drawn": _("drawn"),
        "not drawn": _("not drawn"),
        # On a call or a variable
        "no value": _("An argument has no value: {why}"),
        "not replayed": _("It takes the result of a call that was not replayed."),
        "takes object": _("It takes an object of class {kind}."),
        "only prints": _("It only prints."),
        "unreadable": _("R's value could not be read: {why}"),
        "is object": _("In R it is an object of class {kind}."),
        "counter": _("It is the counter of a loop."),
        "unset": _("R's line stopped, so there is nothing to compare it with."),
        # On the whole
        "time limit": _("It reached the time limit of {seconds:g} seconds."),
        "crashed": _("The process ended early. {errors}"),
        "first calls": _("Line {line}: only the first {count} calls of {name} were compared."),
        "only in R": _("Not compared, as the port does not define them: {names}."),
    }
