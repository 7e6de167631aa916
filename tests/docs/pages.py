"""The manual's pages, their blocks of examples, and the session in which those run."""

import doctest
import re
import tempfile
import warnings
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from furtado_py.errors import FurtadoWarning

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
FENCE = re.compile(
    r"^(?P<needs_r><!-- needs R -->\n+)?(?P<indent> *)```(?P<language>.*)\n"
    r"(?P<code>(?s:.*?))^(?P=indent)```$"
    r"(?:\n+!\[[^\]]*\]\((?P<figure>[^)]+)\))?",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Block:
    """A ```pycon block. ``figure`` is the image that follows it, if one does."""

    page: Path
    line: int
    start: int
    end: int
    examples: list[doctest.Example]
    needs_r: bool
    figure: Path | None


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def read(page):
    return page.read_text("utf-8")


def without_blocks(text):
    return FENCE.sub(lambda fence: fence[0].rpartition("```")[2], text)


def blocks_of(page):
    text = read(page)
    return [
        Block(
            page,
            text.count("\n", 0, fence.start("code")),
            *fence.span(),
            doctest.DocTestParser().get_examples(fence["code"], name_of(page)),
            needs_r=bool(fence["needs_r"]),
            figure=fence["figure"] and page.parent / fence["figure"],
        )
        for fence in FENCE.finditer(text)
        if fence["language"] == "pycon"
    ]


@contextmanager
def session():
    """A new namespace in an empty folder. Our warnings are printed, so a page must show them."""
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        pd.option_context("display.width", 100, "display.max_columns", None),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("always", FurtadoWarning)
        show_other = warnings.showwarning

        def show(message, category, *where):
            if issubclass(category, FurtadoWarning):
                print(f"{category.__name__}: {message}")
            else:
                show_other(message, category, *where)

        warnings.showwarning = show
        try:
            yield {"__name__": "__main__"}
        finally:
            plt.close("all")


def run(block, namespace):
    """Run a block in the namespace, and return doctest's account of what failed."""
    name = name_of(block.page)
    test = doctest.DocTest(block.examples, namespace, name, name, block.line, None)
    runner = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    failures = []
    plt.close("all")
    runner.run(test, out=failures.append, clear_globs=False)
    namespace.update(test.globs)
    return "".join(failures)
