"""Every public name has a docstring, and every function an example, which the suite runs."""

import inspect
import re

import pytest

from docs.public_names import exported, is_ours, members, with_results
from tests.docs.pages import DOCS, read

PUBLIC = with_results(exported().values())


def name_of(item):
    return f"{item.__module__}.{item.__qualname__}"


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, PUBLIC)), ids=name_of)
def test_function_has_an_example(function):
    assert ">>> " in (function.__doc__ or "")


@pytest.mark.parametrize("cls", list(filter(inspect.isclass, PUBLIC)), ids=name_of)
def test_class_and_members_have_docstrings(cls):
    # A dataclass without a docstring is given its signature as one.
    assert cls.__doc__ and not cls.__doc__.startswith(f"{cls.__name__}(")
    described = re.findall(r"\w+", " ".join(b.__doc__ or "" for b in cls.__mro__ if is_ours(b)))
    bare = [name for name, member in members(cls).items() if not inspect.getdoc(member)]
    # A property may stand among its class's attributes instead.
    assert [name for name in bare if callable(getattr(cls, name)) or name not in described] == []


def test_results_are_reached():
    assert {"VariableSet", "Bootstrap", "Scores", "Mjca", "Summary"} <= {
        item.__name__ for item in PUBLIC
    }


def test_the_reference_lists_every_public_name_once():
    listed = re.findall(r"^\| `fp\.([\w.]+)` \|", read(DOCS / "reference.md"), re.MULTILINE)
    assert sorted(listed) == sorted(name for name in exported() if not name.startswith("r."))
