"""The lessons' notebooks, figures, quoted numbers and lines of R."""

import ast
import itertools
import re
from pathlib import Path

import nbformat
import pytest

from furtado_py.crosscheck import check_script
from tests.docs import pages
from tests.docs.lessons import LESSONS, examples_of, figures_of, needs_r, notebook_of, scripts_of
from tests.docs.pages import DOCS, name_of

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
def test_notebook_prints_what_the_lesson_shows(lesson, capsys, request):
    if needs_r(lesson):
        request.getfixturevalue("R")
    with pages.session() as namespace:
        for cell in saved_notebook(lesson).cells:
            if cell.cell_type == "code":
                *first, last = ast.parse(cell.source).body
                exec(compile(ast.Module(first, []), cell.id, "exec"), namespace)
                exec(compile(ast.Interactive([last]), cell.id, "single"), namespace)
    shown = [example.want for block in pages.blocks_of(lesson) for example in block.examples]
    assert capsys.readouterr().out.split() == "".join(shown).replace("<BLANKLINE>", "").split()


@each_lesson
def test_each_image_is_drawn_by_the_code_above_it(lesson, request):
    if needs_r(lesson):
        request.getfixturevalue("R")
    assert all(path.exists() for path, _ in figures_of(lesson))


def test_the_folder_of_figures_holds_no_other():
    shown = [block.figure for lesson in LESSONS for block in pages.blocks_of(lesson)]
    assert sorted(filter(None, shown)) == sorted((DOCS / "lessons" / "figures").iterdir())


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


@each_lesson
def test_the_lines_of_r_give_the_numbers_of_python(lesson, R):
    script, port, names = scripts_of(lesson)
    with pages.session() as namespace:
        for statement, _ in examples_of(lesson):  # R runs first, and reads what these lines save.
            if re.search(r"^(from|import) |\.(to_csv|write_text)\(", ast.unparse(statement)):
                exec(ast.unparse(statement), namespace)
        Path("lesson.R").write_text(script, "utf-8")
        Path("lesson.py").write_text(port, "utf-8")
        result = check_script("lesson.R", "lesson.py")
    assert result.passed and not result.failed_lines, str(result)
    assert "not drawn" not in [call.verdict for call in result.calls], str(result)
    compared = {row.name for row in result.variables if row.check is not None}
    assert len(names) > 5
    assert compared >= set(names), str(result)
