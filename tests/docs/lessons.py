"""What is made from a lesson's Markdown: its notebook and its figures."""

import ast
import re

import matplotlib.pyplot as plt
from nbformat import v4

from tests.docs import pages

LESSONS = sorted((pages.DOCS / "lessons").glob("*.md"))


def notebook_of(lesson):
    """The prose and the code as cells. The code draws the figures, so their images are left out."""
    text, cells, done = pages.read(lesson), [], 0
    for block in pages.blocks_of(lesson):
        cells += _prose_cells(text[done : block.start], lesson) + _code_cells(block)
        done = block.end
    cells += _prose_cells(text[done:], lesson)
    for number, cell in enumerate(cells, start=1):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def figures_of(lesson):
    """Run the lesson, and give the path of each image with the figure that its block draws."""
    with pages.session() as namespace:
        for block in pages.blocks_of(lesson):
            failures = pages.run(block, namespace)
            assert not failures, failures
            drawn = len(plt.get_fignums())
            assert drawn == bool(block.figure), f"{lesson}:{block.line}: one image for each figure"
            if block.figure:
                yield block.figure, plt.gcf()


def _prose_cells(text, lesson):
    paragraphs = [part for part in text.split("\n\n") if f"({lesson.stem}.ipynb)" not in part]
    prose = re.sub(r"\]\(([\w-]+)\.md\)", r"](\1.ipynb)", "\n\n".join(paragraphs)).strip()
    return [v4.new_markdown_cell(prose)] if prose else []


def _code_cells(block):
    """A notebook shows a cell's last value alone, so a cell ends at each bare expression."""
    sources = [""]
    for example in block.examples:
        sources[-1] += example.source
        if isinstance(ast.parse(example.source).body[-1], ast.Expr):
            sources.append("")
    return [v4.new_code_cell(source.rstrip()) for source in sources if source]
