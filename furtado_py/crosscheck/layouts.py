"""What each field of R's results is: which flip with an axis, and where their labels are kept.

Fields go by R's own paths, such as ``scores$xscores``, and the patterns are the shell's.
"""

import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from furtado_py.errors import InputError, quoted

Patterns = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Layout:
    """The result of one function of R."""

    function: str
    package: str
    analysis: str
    marks: Patterns
    """Fields that only this result has together."""
    spectrum: str
    """The correlations or singular values, whose ties say which axes may rotate."""
    sides: tuple[Patterns, Patterns]
    """Fields with a column for each axis, which change sign with it. Each side's first leads."""
    squares: Patterns = ()
    """Fields with a column for each axis, which keep their sign."""
    row_labels: Mapping[str, str] = field(default_factory=dict)
    column_labels: Mapping[str, str] = field(default_factory=dict)
    positions: Mapping[str, str] = field(default_factory=dict)
    """Fields that hold positions, and the labels that these point at."""

    def side(self, name: str) -> int | None:
        """Which side a field belongs to, if it changes sign with its axis."""
        return next((k for k, side in enumerate(self.sides) if matches(name, side)), None)

    def by_axis(self, name: str) -> bool:
        """Whether a field has a column for each axis."""
        return matches(name, (*self.sides[0], *self.sides[1], *self.squares))


@functools.lru_cache(maxsize=4096)
def matches(name: str, patterns: Patterns) -> bool:
    """Whether a field is among these patterns."""
    return any(fnmatchcase(name, pattern) for pattern in patterns)


_CANONICAL = (("xcoef", "scores$*xscores"), ("ycoef", "scores$*yscores"))
_POINTS = (("colcoord", "colpcoord"), ("rowcoord", "rowpcoord"))
_SQUARES = ("*$contrib", "*$cos2", "*$eta2")
_VECTORS = {"svd$U": "call$marge.row", "svd$V": "call$marge.col"}

LAYOUTS = {
    layout.function: layout
    for layout in (
        Layout("cancor", "stats", "cca", ("cor", "xcoef", "ycoef", "xcenter"), "cor", _CANONICAL),
        Layout("cc", "CCA", "cca", ("cor", "xcoef", "ycoef", "scores$xscores"), "cor", _CANONICAL),
        Layout(
            "ca",
            "ca",
            "ca",
            marks=("sv", "rowcoord", "colcoord", "rowsup"),
            spectrum="sv",
            sides=_POINTS,
            row_labels={"row[nmdic]*": "rownames", "col[nmdic]*": "colnames", "N": "rownames"},
            column_labels={"N": "colnames"},
            positions={"rowsup": "rownames", "colsup": "colnames"},
        ),
        Layout(
            "CA",
            "FactoMineR",
            "ca",
            marks=("eig", "row$coord", "col$coord", "svd$vs"),
            spectrum="svd$vs",
            sides=(
                ("col$coord", "svd$V", "col.sup$coord"),
                ("row$coord", "svd$U", "*$coord", "*$v.test"),
            ),
            squares=_SQUARES,
            row_labels={**_VECTORS, "row$inertia": "row$coord", "col$inertia": "col$coord"},
        ),
        Layout(
            "mjca",
            "ca",
            "mca",
            marks=("sv", "lambda", "levelnames", "colcoord"),
            spectrum="sv",
            sides=_POINTS,
            squares=("rowctr", "rowcor", "colctr", "colcor"),
            row_labels={
                "row*": "rownames",
                "colnames": "colnames",
                **dict.fromkeys(("col[mdicp]*", "levelnames", "Burt*"), "levelnames"),
            },
            column_labels={"Burt*": "levelnames", "indmat": "levelnames"},
            positions={"colsup": "levelnames", "subsetcol": "factors"},
        ),
        Layout(
            "MCA",
            "FactoMineR",
            "mca",
            marks=("eig", "ind$coord", "var$coord", "svd$vs"),
            spectrum="svd$vs",
            sides=(
                ("var$coord", "svd$V", "var$v.test"),
                ("ind$coord", "svd$U", "*$coord", "*$v.test"),
            ),
            squares=_SQUARES,
            row_labels=_VECTORS,
        ),
    )
}

FUNCTIONS = {
    analysis: tuple(name for name, layout in LAYOUTS.items() if layout.analysis == analysis)
    for analysis in ("cca", "ca", "mca")
}
"""The functions of R that each analysis can be checked against. The first is the default."""


def find_layout(names: Collection[str]) -> Layout | None:
    """The function whose result has these fields, if any."""
    found = (layout for layout in LAYOUTS.values() if all(mark in names for mark in layout.marks))
    return next(found, None)


def recognise(names: Collection[str]) -> Layout:
    """The function whose result has these fields."""
    if layout := find_layout(names):
        return layout
    has = f"its fields are {quoted(names)}" if names else "it has no fields"
    raise InputError(f"This is not the result of any of {', '.join(LAYOUTS)}: {has}.")
