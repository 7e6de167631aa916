"""Every example in the manual prints what its page shows, and every link leads somewhere."""

import re
from urllib.parse import unquote

import pytest

from tests.docs import pages
from tests.docs.pages import DOCS, PAGES, blocks_of, name_of, read, without_blocks


def assert_examples_pass(blocks):
    with pages.session() as namespace:
        failures = "".join(pages.run(block, namespace) for block in blocks)
    if failures:
        pytest.fail(failures, pytrace=False)


def links_of(page):
    prose = re.sub(r"`[^`\n]*`", "", without_blocks(read(page)))
    targets = re.findall(r'\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"', prose)
    return [unquote(a or b) for a, b in targets if not re.match(r"\w+:", a or b)]


def anchors_of(page):
    headings = re.findall(r"^#+ +(.*)", without_blocks(read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=name_of)
def test_examples(page):
    assert_examples_pass([block for block in blocks_of(page) if not block.needs_r])


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(b.needs_r for b in blocks_of(page))], ids=name_of
)
def test_examples_that_need_r(page, R):
    assert_examples_pass(blocks_of(page))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_example_escapes_the_tests(page):
    for fence in pages.FENCE.finditer(read(page)):
        has_prompt = bool(re.search(r"^ *>>> ", fence["code"], re.MULTILINE))
        assert has_prompt == (fence["language"] == "pycon"), fence[0]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_and_images_resolve(page):
    broken = []
    for link in links_of(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert not broken


def test_the_index_lists_every_page():
    index = DOCS / "index.md"
    listed = {DOCS / link for link in links_of(index)}
    assert set(DOCS.rglob("*.md")) - listed == {index}


def test_a_wrong_output_and_an_unshown_warning_fail(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "ROOT", tmp_path)
    page = tmp_path / "page.md"
    page.write_text(
        "```pycon\n>>> from furtado_py.errors import warn\n>>> 1 + 1\n2\n```\n\n"
        "```pycon\n>>> 1 + 1\n3\n```\n\n"
        "```pycon\n>>> warn('Mind.')\n```\n\n"
        "<!-- needs R -->\n```pycon\n>>> warn('Mind.')\nFurtadoWarning: Mind.\n```\n"
    )
    with pages.session() as namespace:
        outcomes = [(b.needs_r, bool(pages.run(b, namespace))) for b in blocks_of(page)]
    assert outcomes == [(False, False), (False, True), (False, True), (True, False)]
