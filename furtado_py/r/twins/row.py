"""One row of the table of twins. Fields go by R's paths, such as ``scores$xscores``."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from keyword import iskeyword
from typing import Literal

type Patterns = tuple[str, ...]
"""Paths of fields, with the shell's wildcards. "" is a result that is not a list, and the items
of a list without names are 1, 2, …"""
type Scaling = Literal["sample size", "singular values", "hundreds"]


@dataclass(frozen=True, eq=False)
class Axes:
    """The fields of a result that have a column for each axis."""

    spectrum: str
    """The correlations, singular values or eigenvalues, whose ties say which axes may rotate.
    Where the result lacks this field, axes may flip and none may rotate."""
    sides: tuple[Patterns, ...]
    """Fields that change sign with their axis, for one side or two. Each side's first leads."""
    squares: Patterns = ()
    """Fields that keep their sign."""
    listed: Patterns = ()
    """Fields besides the spectrum that have a row for each axis."""
    argument: str = ""
    """The argument that limits the number of axes, by our name."""
    may_stop: bool = False
    """Whether some version of R's function lists no more axes than it has coordinates for."""
    scalings: Mapping[Patterns, Scaling] = field(default_factory=dict)
    """Groups of fields that programs scale in other ways. A group must be scaled as one."""
    coefficients: Mapping[str, str] = field(default_factory=dict)
    """Fields whose rows are in their variables' own units, and where those variables' means are."""

    def side(self, name: str) -> int | None:
        """Which side a field belongs to, if it changes sign with its axis."""
        return next((k for k, side in enumerate(self.sides) if matches(name, side)), None)

    def has_columns(self, name: str) -> bool:
        """Whether a field has a column for each axis."""
        return self.side(name) is not None or matches(name, self.squares)

    def has_rows(self, name: str) -> bool:
        """Whether a field has a row for each axis."""
        return bool(name) and matches(name, (self.spectrum, *self.listed))


@dataclass(frozen=True, eq=False)
class LabelSource:
    """Where R keeps the labels of fields that have none: a pattern, and the field to look in."""

    rows: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    positions: Mapping[str, str] = field(default_factory=dict)
    """Fields that hold positions, and the labels that these point at."""


@dataclass(frozen=True)
class Skip:
    """Fields that are not compared, and why. ``table$n`` may also be the column n of a table."""

    fields: Patterns
    reason: str
    unless: tuple[str, str] | None = None
    """A field of the result, and the text in it with which they are compared after all."""


@dataclass(frozen=True)
class Loose:
    """Fields that R itself finds to fewer digits, such as those of an iterative fit."""

    fields: Patterns
    tolerance: float
    reason: str


@dataclass(frozen=True, eq=False)
class Twin:
    """A function of R, and ours. The row also serves what generics make of the result."""

    package: str
    name: str
    """R's name for it."""
    folder: str
    """The folder of ``r`` that defines ours. A public one is a namespace: ``r.yacca.cca``."""
    about: str
    """A few words for the look-up page."""
    kind: Literal["value", "generic", "random", "input", "figure"] = "value"
    """A generic dispatches on its first argument, and an input reads a file or a data set."""
    axes: Axes | None = None
    names: LabelSource = LabelSource()
    skipped: tuple[Skip, ...] = ()
    loose: tuple[Loose, ...] = ()
    marks: Patterns = ()
    """Fields that only this result has together, by which a saved one is recognised."""
    analysis: Literal["cca", "ca", "mca"] | None = None
    """The labelled analysis that ``furtado check`` can hold against it."""

    @property
    def ours(self) -> str:
        """Our name for it, under ``r``."""
        name = python_name(self.name)
        return name if self.folder.startswith("_") else f"{self.folder}.{name}"


def python_name(name: str) -> str:
    """Our spelling of a name of R: ``p.asym`` is ``p_asym``, and ``lambda`` is ``lambda_``."""
    name = name.replace(".", "_")
    return f"{name}_" if iskeyword(name) else name


@functools.lru_cache(maxsize=4096)
def matches(name: str, patterns: Patterns) -> bool:
    """Whether a field is among these patterns."""
    return any(fnmatchcase(name, pattern) for pattern in patterns)
