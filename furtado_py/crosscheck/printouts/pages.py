"""The lines of pasted text or of a knitted page, each with its number in the file."""

import re
from html.parser import HTMLParser

_IS_PAGE = re.compile(r"<(!doctype html|html|body|pre|table)[\s>]", re.IGNORECASE)
_BREAKS = {"p", "div", "pre", "br", "li", "table", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}


def numbered_lines(text: str) -> list[tuple[int, str]]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not _IS_PAGE.search(text):
        return list(enumerate(text.split("\n"), 1))
    page = _Page()
    page.feed(text)
    page.close()
    return page.lines


class _Page(HTMLParser):
    """Keeps the lines of preformatted text, and makes one line of a paragraph or a table's row."""

    def __init__(self) -> None:
        super().__init__()
        self.lines = [(1, "")]
        self.open: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.open.add(tag)
        if tag in _BREAKS:
            self.lines.append((self.getpos()[0], ""))
        elif tag in ("td", "th"):
            self._write(" ")

    def handle_endtag(self, tag: str) -> None:
        self.open.discard(tag)
        if tag in _BREAKS and tag != "tr":
            self.lines.append((self.getpos()[0], ""))

    def handle_data(self, data: str) -> None:
        if self.open & {"script", "style"}:
            return
        first, *others = data.split("\n") if "pre" in self.open else [data.replace("\n", " ")]
        self._write(first)
        self.lines += enumerate(others, self.getpos()[0] + 1)

    def _write(self, text: str) -> None:
        number, line = self.lines[-1]
        self.lines[-1] = (number, line + text)
