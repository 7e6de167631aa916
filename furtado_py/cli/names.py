"""Names as people type them, to the labels that they mean."""

import difflib
import unicodedata
from collections.abc import Hashable, Sequence

import pandas as pd

from furtado_py._inputs.labels import folded
from furtado_py.errors import InputError, quoted

_MAX_COMPARED = 5000


def resolve(typed: Sequence[str], labels: pd.Index, option: str) -> list[Hashable]:
    """The labels of names, of ranges ``FIRST:LAST`` and of lists ``A,B``, in the order typed."""
    if not typed:
        return []
    known = labels.tolist()
    texts = [str(label) for label in known]
    # Under an ASCII locale, accented arguments arrive as escaped bytes.
    names = [name.encode(errors="surrogateescape").decode(errors="replace") for name in typed]
    return [known[at] for name in names for at in _positions(name, texts, option)]


def resolve_one(typed: str | None, labels: pd.Index, option: str) -> Hashable | None:
    """The label of an option that takes one name, if it was given."""
    if typed is None:
        return None
    found = resolve([typed], labels, option)
    if len(found) != 1:
        raise InputError(f"{option} takes one name; got {quoted(found)}.")
    return found[0]


def _positions(name: str, texts: list[str], option: str) -> list[int]:
    if (at := _find(name, texts, option)) is not None:
        return [at]
    for colon in (at for at, character in enumerate(name) if character == ":"):
        first, last = (_find(end, texts, option) for end in (name[:colon], name[colon + 1 :]))
        if first is not None and last is not None:
            step = 1 if first <= last else -1
            return list(range(first, last + step, step))
    if parts := [part for part in name.split(",") if part.strip() and part != name]:
        return [at for part in parts for at in _positions(part, texts, option)]
    ends = name.split(":")
    unknown = next((end for end in ends if _find(end, texts, option) is None), name)
    raise InputError(f"{option}: there is no {unknown!r}. {_suggestion(unknown, texts)}")


def _find(name: str, texts: list[str], option: str) -> int | None:
    """The strictest match wins, so that t and T can both be chosen."""
    for form in (str, _composed, _caseless, folded):
        wanted = form(name)
        found = [at for at, text in enumerate(texts) if form(text) == wanted]
        if len({texts[at] for at in found}) > 1:
            alike = quoted(texts[at] for at in found)
            raise InputError(f"{option}: {name!r} could be any of {alike}. Type it exactly.")
        if found:
            return found[0]
    return None


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _caseless(name: str) -> str:
    return _composed(name).casefold()


def _suggestion(name: str, texts: list[str]) -> str:
    by_form = {folded(text): text for text in texts[:_MAX_COMPARED]}
    nearest = difflib.get_close_matches(folded(name), by_form, cutoff=0.5)
    nearest = nearest or [form for form in by_form if name and form.startswith(folded(name))][:3]
    listed = f"The names are {quoted(texts, 12)}."
    return f"Did you mean {quoted(by_form[form] for form in nearest)}?" if nearest else listed
