"""The lessons' notebooks, figures, quoted numbers and lines of R."""

import ast
import itertools
import re

import nbformat
import numpy as np
import pytest

from tests.docs import pages
from tests.docs.lessons import LESSONS, figures_of, notebook_of
from tests.docs.pages import DOCS, name_of
from tests.support import assert_close

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=name_of)
QUOTED = re.compile(r"(?:− ?)?\d+(?:[.,]\d+%?|%)")
PRINTED = re.compile(r"-?\d+\.?\d*(?:e[-+]\d+)?")


def saved_notebook(lesson):
    return nbformat.read(lesson.with_suffix(".ipynb"), as_version=4)


@each_lesson
def test_notebook_is_fresh(lesson):
    notebook = saved_notebook(lesson)
    nbformat.validate(notebook)
    assert notebook.cells == notebook_of(lesson).cells, "run scripts/refresh-lessons"


@each_lesson
def test_notebook_prints_what_the_lesson_shows(lesson, capsys):
    with pages.session() as namespace:
        for cell in saved_notebook(lesson).cells:
            if cell.cell_type == "code":
                *first, last = ast.parse(cell.source).body
                exec(compile(ast.Module(first, []), cell.id, "exec"), namespace)
                exec(compile(ast.Interactive([last]), cell.id, "single"), namespace)
    shown = [example.want for block in pages.blocks_of(lesson) for example in block.examples]
    assert capsys.readouterr().out.split() == "".join(shown).split()


def test_the_lessons_draw_every_figure_in_their_folder():
    drawn = [path for lesson in LESSONS for path, _ in figures_of(lesson)]
    assert sorted(drawn) == sorted((DOCS / "lessons" / "figures").iterdir())


def is_printed(quoted, printed):
    text = re.sub("− ?", "-", quoted).replace(",", ".").removesuffix("%")
    half_unit = 0.5000001 * 10.0 ** -len(text.partition(".")[2])
    scales = (1, 100) if quoted.endswith("%") else (1,)
    return any(abs(value * by - float(text)) <= half_unit for value in printed for by in scales)


@each_lesson
def test_numbers_in_the_prose_are_printed_in_their_section(lesson):
    text, blocks, unseen = pages.read(lesson), pages.blocks_of(lesson), []
    starts = [heading.start() for heading in re.finditer(r"^## ", text, re.MULTILINE)]
    for start, end in itertools.pairwise([*starts, len(text)]):
        outputs = [e.want for block in blocks if start < block.start < end for e in block.examples]
        printed = [float(number) for number in PRINTED.findall("".join(outputs))]
        quoted = QUOTED.findall(pages.without_blocks(text[start:end]))
        unseen += [number for number in quoted if not is_printed(number, printed)]
    assert not unseen


@pytest.mark.parametrize("name", ["soils.md", "solos.md"])
def test_the_lines_of_r_give_the_numbers_of_python(name, R):
    """Both run side by side. Each value shown and each variable set must agree."""
    examples = [e for block in pages.blocks_of(DOCS / "lessons" / name) for e in block.examples]
    lines = [example.source.partition("# R: ") for example in examples]
    last = max(number for number, (_, mark, _) in enumerate(lines) if mark)
    R("lesson <<- new.env(); NULL")
    compared = 0
    with pages.session() as namespace:
        namespace["print"] = lambda value: value
        for python, _, r_line in lines[: last + 1]:
            (statement,) = ast.parse(python).body
            if not r_line:
                assert re.search(r"\bimport\b|to_csv", python), f"no R beside {python}"
                exec(python, namespace)
                continue
            theirs = R("eval(parse(text = line), lesson)", line=r_line)
            if isinstance(statement, ast.Expr):
                pairs = [(eval(python, namespace), theirs)]
            else:
                exec(python, namespace)
                names = re.findall(r"\w+", python.partition("=")[0])
                pairs = [(namespace[name], R("lesson[[name]]", name=name)) for name in names]
            for ours, value in pairs:
                assert_same(ours, value)
                compared += 1
    assert compared > 40


def assert_same(ours, theirs):
    if isinstance(theirs, dict):
        for field, value in theirs.items():
            assert_same(getattr(ours, field), value)
    elif isinstance(ours, list):
        assert ours == list(theirs)
    else:
        assert_close(*(np.squeeze(np.asarray(side, dtype=float)) for side in (ours, theirs)))
