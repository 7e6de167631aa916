"""One row of the table of twins. Fields go by R's paths, such as ``scores$xscores``."""

from dataclasses import dataclass
from keyword import iskeyword
from typing import Literal

Patterns = tuple[str, ...]
"""Paths of fields, with the shell's wildcards. "" is a result that is not a list."""


@dataclass(frozen=True)
class Axes:
    """The fields of a result that have a column for each axis."""

    spectrum: str
    """The correlations, singular values or eigenvalues, whose ties say which axes may rotate."""
    sides: tuple[Patterns, ...]
    """Fields that change sign with their axis, for one side or two. Each side's first leads."""
    squares: Patterns = ()
    """Fields that keep their sign."""


@dataclass(frozen=True)
class Twin:
    """A function of R, and ours."""

    package: str
    name: str
    """R's name for it."""
    folder: str
    """The folder of ``r`` that exports ours. A public one is a namespace: ``r.yacca.cca``."""
    about: str
    """A few words for the look-up page."""
    kind: Literal["value", "generic", "random", "input", "figure"] = "value"
    """A generic dispatches on its first argument, and an input reads a file or a data set."""
    axes: Axes | None = None

    @property
    def ours(self) -> str:
        """Our name for it, under ``r``."""
        name = python_name(self.name)
        return name if self.folder.startswith("_") else f"{self.folder}.{name}"


def python_name(name: str) -> str:
    """Our spelling of a name of R: ``p.asym`` is ``p_asym``, and ``lambda`` is ``lambda_``."""
    name = name.replace(".", "_")
    return f"{name}_" if iskeyword(name) else name
