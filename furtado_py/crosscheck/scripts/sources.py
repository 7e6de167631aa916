"""The code in a script, an R Markdown or Quarto document, or a notebook."""

import json
import re
from pathlib import Path

from furtado_py.errors import InputError, quoted
from furtado_py.reading.decoding import as_utf8
from furtado_py.reading.source import read_bytes

R_SUFFIXES = (".r", ".rmd", ".qmd")
PORT_SUFFIXES = (".py", ".ipynb")
END_OF_CHUNK = "#```"
"""A comment past which the recorder does not look for the end of a broken statement."""

_CHUNK = re.compile(
    r"^(?P<margin>[ \t>]*)(?P<fence>```+) *\{(?P<head>[^\n]*)\}[ \t]*\n"
    r"(?P<code>.*?)^[ \t>]*(?P=fence)[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_SWITCHED_OFF = re.compile(r"\beval\s*(=\s*F(ALSE)?|:\s*(false|FALSE|no))\b")


def r_code(path: Path) -> str:
    """The R code of a file, each line of it at the line that it has there."""
    text = _text(path, R_SUFFIXES)
    if path.suffix.lower() == ".r":
        return text
    lines = [""] * (text.count("\n") + 1)
    for chunk in _CHUNK.finditer(text):
        code = [line.removeprefix(chunk["margin"]) for line in chunk["code"].split("\n")[:-1]]
        options = [chunk["head"], *(line for line in code if line.startswith("#|"))]
        if re.match(r"[rR]\b", chunk["head"]) and not any(map(_SWITCHED_OFF.search, options)):
            first = text.count("\n", 0, chunk.start("code"))
            lines[first : first + len(code) + 1] = [*code, END_OF_CHUNK]
    return "\n".join(lines)


def python_cells(path: Path) -> dict[int | None, str]:
    """A notebook's code by the number of its cell, or a script's under None."""
    text = _text(path, PORT_SUFFIXES)
    if path.suffix.lower() == ".py":
        return {None: text}
    try:
        return {
            number: "".join(cell["source"])
            for number, cell in enumerate(json.loads(text)["cells"], start=1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path.name} is not a Jupyter notebook.") from error


def _text(path: Path, suffixes: tuple[str, ...]) -> str:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot run {path.name}: its name must end in one of {quoted(suffixes)}.")
    data, _ = as_utf8(read_bytes(path))
    return re.sub(r"\r\n?", "\n", data.decode())
