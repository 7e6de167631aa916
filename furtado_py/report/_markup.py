"""The templates, and the escaping that keeps users' text as text in each language."""

import functools
import re
import unicodedata

lazy import jinja2

from furtado_py.report._grid import grid_of
from furtado_py.report._literals import PYTHON, R

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_MARKDOWN = re.compile(r"[\\`*_{}\[\]#|$~^@]|^[-+=]|:(?=//)|(?<=^\d)[.)](?= )|(?<=www)\.")
_LATEX = {
    **{char: "\\" + char for char in "#$%&_{}"},
    # After \\ or a rule, a bare bracket or star would be read as its argument.
    **{char: "{" + char + "}" for char in "[]*"},
    **{
        char: rf"\text{name}{{}}"
        for char, name in {
            "\\": "backslash",
            "^": "asciicircum",
            "~": "asciitilde",
            "`": "asciigrave",
            "'": "quotesingle",
            '"': "quotedbl",
            "<": "less",
            ">": "greater",
            "|": "bar",
        }.items()
    },
    **{
        char: rf"\ensuremath{{{math}}}"
        for char, math in {
            "−": "-",
            "≤": r"\le",
            "≥": r"\ge",
            "≠": r"\ne",
            "≈": r"\approx",
            "√": r"\surd",
            **{chr(ord("₀") + digit): f"_{digit}" for digit in range(10)},
        }.items()
    },
}
for _letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ":
    _name = unicodedata.name(_letter).split()[-1].replace("LAMDA", "LAMBDA")
    _LATEX[_letter] = rf"\ensuremath{{\{_name.title() if _letter.isupper() else _name.lower()}}}"


def latex(text: object) -> str:
    line = unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", str(text)))
    escaped = "".join(_LATEX.get(char, char) for char in line)
    return re.sub(r"([-,])(?=\1)", r"\1{}", escaped)


def markdown(text: object) -> str:
    line = _MARKDOWN.sub(r"\\\g<0>", _UNPRINTABLE.sub(" ", str(text)).strip())
    return line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?\d+([.,]\d*)?(e[-+]?\d+)?", text) is not None


@functools.cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("furtado_py.report"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(latex=latex, markdown=markdown, grid=grid_of)
    environment.filters.update(py=PYTHON.literal, r=R.literal)
    environment.tests.update(numeral=is_number)
    return environment.get_template(name)
