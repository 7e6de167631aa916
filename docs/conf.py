"""The site. The pages are plain Markdown: its navigation and its docstrings are added here."""

import dataclasses
import inspect
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from public_names import exported, is_ours, with_results

import furtado_py

project = html_title = "furtado_py"
release = furtado_py.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
source_suffix = {".md": "markdown"}
myst_heading_anchors = 3
smartquotes_action = "D"  # dashes only: in a formula, a quote is a transpose

html_theme = "furo"
html_show_copyright = False
html_theme_options = {"light_css_variables": {"code-font-size": "0.72rem"}}  # 100 columns fit

default_role = "py:obj"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
napoleon_google_docstring = False
napoleon_custom_sections = [("Attributes", "params_style")]  # a line may name several
napoleon_use_param = False
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

SECTION = re.compile(r"^## (.*)\n(?:(?!## ).*\n)*", re.MULTILINE)
NAME = re.compile(r"^\| `fp\.([\w.]+)` \|", re.MULTILINE)


def with_navigation(index):
    """Each section's links become a part of the sidebar."""

    def add_tree(section):
        pages = "\n".join(re.findall(r"\]\(([\w/-]+)\.md\)", section[0]))
        return f"{section[0]}\n```{{toctree}}\n:hidden:\n:caption: {section[1]}\n\n{pages}\n```\n\n"

    return SECTION.sub(add_tree, index)


def with_docstrings(reference):
    """Each table links to the docstrings of its names, which follow it with their results'."""
    public = exported()
    shown = list(public.values())

    def add_docstrings(section):
        twins = [name for name in public if name.startswith("r.")]
        names = twins if section[1] == "R's functions" else NAME.findall(section[0])
        items = {name: public[name] for name in names}
        results = [item for item in with_results(items.values()) if item not in shown]
        shown.extend(results)
        entries = [entry(f"furtado_py.{name}", item) for name, item in items.items()]
        entries += [entry(f"{cls.__module__}.{cls.__name__}", cls) for cls in results]
        table = NAME.sub(r"| {py:obj}`fp.\1 <furtado_py.\1>` |", section[0])
        return f"{table}\n```{{eval-rst}}\n{''.join(entries)}```\n\n"

    return SECTION.sub(add_docstrings, reference)


def entry(path, item):
    if not inspect.isclass(item):
        return f".. autofunction:: {path}\n\n"
    foreign = ", ".join(base.__name__ for base in item.__mro__ if not is_ours(base))
    fields = "" if "Attributes\n" in inspect.getdoc(item) else "   :undoc-members:\n"
    return f".. autoclass:: {path}\n   :members:\n   :inherited-members: {foreign}\n{fields}\n"


def complete_page(app, name, source):
    if complete := {"index": with_navigation, "reference": with_docstrings}.get(name):
        source[0] = complete(source[0])


def hide_result_signature(app, kind, name, item, *_):
    """Functions make the results, so how to construct one is of no use to a reader."""
    if dataclasses.is_dataclass(item) and not name.startswith("furtado_py.plots."):
        return "", ""
    return None


def keep_colons(app, kind, name, item, options, lines):
    """Napoleon takes what precedes a property's first colon for its type. Give it an empty one."""
    if kind == "property" and lines and lines[0]:
        lines[0] = f": {lines[0]}"


def setup(app):
    app.connect("autodoc-process-docstring", keep_colons, priority=100)
    app.connect("autodoc-process-signature", hide_result_signature)
    app.connect("source-read", complete_page)
