"""What is made from a lesson's Markdown: its notebook, its figures and its two scripts."""

import ast
import re

import matplotlib.pyplot as plt
from nbformat import v4

from tests.docs import pages

LESSONS = sorted((pages.DOCS / "lessons").glob("*.md"))
_R_LINE = re.compile(r"# R: (.*)")
_PRINTS = re.compile(r"(r\.)?print\(")
_HAS_NO_VALUE = re.compile(r"r\.set_seed\(")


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


def needs_r(lesson):
    return any(block.needs_r for block in pages.blocks_of(lesson))


def examples_of(lesson):
    """Each statement of Python, with the R that stands beside or under it, or ""."""
    for block in pages.blocks_of(lesson):
        for example in block.examples:
            (statement,) = ast.parse(example.source).body
            yield statement, "\n".join(_R_LINE.findall(example.source))


def scripts_of(lesson):
    """The lesson as a script of R and its port, and the variables that they must agree on.

    Only variables are compared, so each value that a pair of lines shows or sets gets one.
    """
    r_lines, python_lines, names = [], [], []
    for number, (statement, r_code) in enumerate(examples_of(lesson)):
        python = ast.unparse(statement)
        if r_code and isinstance(statement, ast.Expr) and not _HAS_NO_VALUE.match(python):
            names.append(name := f"shown_{number}")
            shown = statement.value.args[0] if _PRINTS.match(python) else statement.value
            python, r_code = f"{name} = {ast.unparse(shown)}", f"{name} <- {{{r_code}}}"
        elif r_code and isinstance(statement, ast.Assign):
            for target in _targets(statement):
                names.append(name := f"{target}_{number}")
                spelling = target.rstrip("_").replace("_", ".")
                python += f"\n{name} = copy.deepcopy({target})"
                r_code += f"\n{name} <- {spelling}"
        python_lines.append(python)
        r_lines.append(r_code)
    return "\n".join(r_lines), "\n".join(["import copy", *python_lines]), names


def _targets(assignment):
    """The variables that it sets or changes. Axes have no counterpart in R."""
    target = assignment.targets[0]
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    names = [re.match(r"\w+", ast.unparse(part))[0] for part in parts]
    return [name for name in names if name not in ("ax", "axes")]
