import runpy

from tests.support import ROOT


def test_the_page_has_exactly_one_row_for_each_test():
    script = runpy.run_path(str(ROOT / "scripts" / "refresh-differences"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert page == script["refreshed"](), "run scripts/refresh-differences"
    for path in (ROOT / "tests" / "differences").glob("test_*.py"):
        assert f"<!-- rows of tests/differences/{path.name} -->" in page
