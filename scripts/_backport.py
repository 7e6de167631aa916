"""A copy of the checkout that Python 3.14 can run, for the tests under Wine.

It can go once conda-forge's Python for Windows is to be had in 3.15.
"""

import ast
import shutil
import subprocess

from _environments import ROOT

PYTHON = "3.14"
NEW_BUILTINS = """
import builtins, typing_extensions
builtins.frozendict, builtins.sentinel = dict, typing_extensions.sentinel
"""


class OlderSyntax(ast.NodeTransformer):
    """Lazy imports become plain ones, and ``[*x for x in xs]`` gets a second loop."""

    def visit_import(self, node):
        if not node.is_lazy:
            return node
        node.is_lazy = 0
        return ast.parse(f"try: {ast.unparse(node)}\nexcept ModuleNotFoundError: pass").body

    def visit_comprehension_of_items(self, node):
        self.generic_visit(node)
        if isinstance(node.elt, ast.Starred):
            node.generators.append(ast.comprehension(ast.Name("each_"), node.elt.value, is_async=0))
            node.elt = ast.Name("each_")
        return node

    visit_Import = visit_ImportFrom = visit_import
    visit_ListComp = visit_SetComp = visit_GeneratorExp = visit_comprehension_of_items


def copy_checkout(folder):
    shutil.rmtree(folder, ignore_errors=True)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        source, copy = ROOT / name, folder / name
        if not source.is_file():
            continue
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".py":
            copy.write_text(ast.unparse(OlderSyntax().visit(ast.parse(source.read_bytes()))))
        else:
            shutil.copy(source, copy)
    (folder / "sitecustomize.py").write_text(NEW_BUILTINS)
