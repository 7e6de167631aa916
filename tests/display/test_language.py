import ast
import re
import string

import pytest

from furtado_py._display.language import catalogue, translator
from furtado_py.errors import InputError
from tests.support import ROOT


def phrases_in_source():
    for path in (ROOT / "furtado_py").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "_":
                assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno}"
                yield node.args[0].value
    for path in (ROOT / "furtado_py").rglob("*.html"):
        yield from re.findall(r'\b_\("(.+?)"\)', path.read_text("utf-8"))


def placeholders(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}


def test_the_catalogue_holds_exactly_the_phrases_of_the_source():
    assert set(catalogue("pt")) == set(phrases_in_source())


def test_translations_keep_their_placeholders():
    for english, translated in catalogue("pt").items():
        assert placeholders(english) == placeholders(translated), english


def test_an_unknown_language_is_named():
    with pytest.raises(InputError, match="'cs'"):
        translator("cs")
