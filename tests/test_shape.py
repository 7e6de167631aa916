"""The package's shape: imports run one way, lazy ones too, and a type's name means one thing."""

import ast
from collections import Counter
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


def package_sources():
    sources = {}
    for path in (ROOT / "furtado_py").rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        sources[name] = path.read_text("utf-8")
    return sources


def test_the_package_has_no_import_cycle():
    order = list(TopologicalSorter(import_graph(package_sources())).static_order())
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


def repeated_type_names(sources):
    """The classes and aliases that several modules define for others to import."""
    names = Counter(
        node.name if isinstance(node, ast.ClassDef) else node.name.id
        for source in sources
        for node in ast.parse(source).body
        if isinstance(node, ast.ClassDef | ast.TypeAlias)
    )
    return {name for name, count in names.items() if count > 1 and not name.startswith("_")}


def test_no_two_types_share_a_name():
    assert repeated_type_names(package_sources().values()) == set()


def test_a_shared_name_is_found():
    assert repeated_type_names(["class Points: ...", "type Points = list"]) == {"Points"}
