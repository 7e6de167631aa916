"""No modules import each other in a circle, even if lazy imports and those in functions count."""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support import ROOT


def import_graph(sources):
    """For each module's source, the modules among them that it imports."""
    graph = {name: set() for name in sources}
    for name, source in sources.items():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{name} has a relative import"
                named = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {own if own in sources else node.module for own in named}
        graph[name] &= set(sources)
    return graph


def test_the_package_has_no_import_cycle():
    sources = {}
    for path in (ROOT / "furtado_py").rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        sources[name] = path.read_text("utf-8")
    order = list(TopologicalSorter(import_graph(sources)).static_order())
    assert order.index("furtado_py.errors") < order.index("furtado_py.analysis.simple.fitting")


@pytest.mark.parametrize(
    "back",
    [
        pytest.param("lazy from p import a", marks=pytest.mark.lazy_imports),
        "def f():\n    from p.a import x",
    ],
)
def test_a_cycle_is_found(back):
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph({"p.a": "import p.b", "p.b": back})).prepare()
