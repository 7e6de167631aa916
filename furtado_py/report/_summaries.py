"""Summaries alone as a page, which is how a cross-check is written."""

from collections.abc import Sequence
from pathlib import Path

from furtado_py import __version__
from furtado_py._display.summary import Summary
from furtado_py.report._files import replacing
from furtado_py.report._markup import template


def write_summaries(summaries: Sequence[Summary], target: Path, lang: str) -> None:
    """Write one page that needs no other file. ``target`` is what `check_destination` gave."""
    page = template("summaries.html").render(summaries=summaries, lang=lang, version=__version__)
    with replacing(target) as file:
        file.write(page.encode("utf-8", "replace"))
