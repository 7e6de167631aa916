"""Wording in the reader's language.

English is written in the code, as ``_("Pair {k}").format(k=k)``. Each TOML file of a language's
folder maps that English to its translation. Users' labels never pass through here.
"""

import functools
import tomllib
from collections.abc import Callable
from pathlib import Path

from furtado_py.errors import check_choice

LANGUAGES = ("en", "pt")
type Translate = Callable[[str], str]


@functools.cache
def catalogue(lang: str) -> dict[str, str]:
    """Every translated phrase of a language."""
    files = sorted(Path(__file__).parent.glob(f"{lang}/*.toml"))
    return {
        english: translated
        for file in files
        for english, translated in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


def translator(lang: str) -> Translate:
    """The function that words an English phrase in ``lang``."""
    check_choice("lang", lang, LANGUAGES)
    phrases = catalogue(lang)
    return lambda english: phrases.get(english, english)
