"""The known faults of R: when each occurs, and which fields it spoils.

A fault is named only on a field that it can spoil, and, where it reaches only some rows or the
last digits, only if the rest of the field agrees.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from furtado_py.crosscheck.analyses.cases import Case
from furtado_py.crosscheck.comparison.fields import Fields
from furtado_py.crosscheck.comparison.results import compare_fields
from furtado_py.crosscheck.comparison.verdicts import MORE_AXES
from furtado_py.crosscheck.layouts import Patterns, matches
from furtado_py.crosscheck.result import DIFFERENT, Check, Finding
from furtado_py.crosscheck.wording import Phrase as _
from furtado_py.errors import DiffersFromR

ERROR = "result"
"""The field that stands for an error in R."""
_NOISE = _("R reports axes that have no inertia, and fills them with rounding noise.")

_WARNED: dict[str, Patterns] = {
    "distance of a supplementary": ("???dist",),
    "unsorted subset": ("row*", "col*"),
    "for the last ones": ("*",),
    "inertias of the whole analysis": ("sv", "nd.max", "*inertia*", "row[cp]*", "col[cp]*", ERROR),
    "the Burt scaling": ("colpcoord", "colcor"),
    "by sv² for their standard": ("colcoord",),
    "on the first axis instead": ("colcor",),
    "adjusted inertias are not those": ("sv", "inertia.*", "nd.max"),
    "masses drift": ("*",),
    "mistakes them for names": ("*",),
    "R's are those of a single": ("*$v.test",),
    "NaN for the variable's eta2": ("quali.sup$*",),
    "categories of quali.sup off": ("quali.sup$*",),
    "form a category of their own": ("quali.sup$*",),
}
"""The faults that our functions warn of, each by some words of its warning."""


@dataclass(frozen=True, eq=False)
class Scene:
    """A comparison that found a difference, with all that led to it."""

    case: Case
    ours: Fields
    theirs: Fields
    warnings: list[Warning]
    check: Check


@dataclass(frozen=True, eq=False)
class Fault:
    """What R does, the fields that it can spoil, and the digits that it leaves them."""

    text: str
    fields: Patterns
    digits: float = 0.0

    def explains(self, finding: Finding) -> bool:
        return matches(finding.field, self.fields) and not finding.digits < self.digits


def with_faults(scene: Scene) -> Check:
    """The check, with a known fault on each different field that one accounts for."""
    own = _canonical if scene.case.layout.analysis == "cca" else _correspondence
    faults = [*own(scene), *_warned(scene)]

    def blamed(finding: Finding) -> Finding:
        causes = (fault.text for fault in faults if fault.explains(finding))
        return replace(finding, fault=next(causes, None))

    findings = (blamed(row) if row.verdict == DIFFERENT else row for row in scene.check.findings)
    return replace(scene.check, findings=tuple(findings))


def _warned(scene: Scene) -> Iterator[Fault]:
    for warning in scene.warnings:
        if isinstance(warning, DiffersFromR):
            text = str(warning)
            yield from (Fault(text, fields) for words, fields in _WARNED.items() if words in text)


def _canonical(scene: Scene) -> Iterator[Fault]:
    blocks = [frame.to_numpy() for frame in scene.case.data]
    spreads = [np.nanstd(block - block[:1], axis=0) for block in blocks]
    ruling = scene.check.ruling
    if scene.case.layout.function == "cc":
        scales = np.concatenate(spreads)
        if scales.max() > 1e7 * scales.min():
            yield Fault(_("cc fails on columns of very unequal scales."), (ERROR,))
        if ruling and (allowed := ruling.digits["allowed"].iloc[0]) < 13:
            text = _("cc works on covariances, which doubles the digits lost to collinearity.")
            yield Fault(text, ("*",), 2 * allowed - 18)
        return
    for name, spread in zip(("xcoef", "ycoef"), spreads, strict=True):
        counted = len(scene.theirs[name].values) if scene.theirs else 0
        if not spread.all() and counted > len(scene.ours[name].values):
            text = _("cancor takes the rounding in a constant column's mean for a variable.")
            yield Fault(text, ("cor", "?coef"))
    offset = max(
        np.abs(block[0, spread > 0] / spread[spread > 0]).max(initial=0.0)
        for block, spread in zip(blocks, spreads, strict=True)
    )
    if offset > 1e9:
        text = _("cancor centres once, which loses digits where the means dwarf the spread.")
        yield Fault(text, ("cor", "?coef"), 2 * (16 - np.log10(offset)) - 3)


def _correspondence(scene: Scene) -> Iterator[Fault]:
    function, ours = scene.case.layout.function, scene.ours
    method = ours["lambda"].values.flat[0] if function == "mjca" else None
    if excess := [row.field for row in scene.check.findings if row.says(MORE_AXES)]:
        # mjca divides by the sum of squares over all its axes, the noise included.
        summed = ("rowcor", "colcor") if "supcol" in scene.case.options else ("rowcor",)
        yield Fault(_NOISE, (*excess, "nd", "nd.max", *summed))
    if function in ("CA", "MCA") and not ours["svd$vs"].values.any():
        yield Fault(_NOISE, ("eig",))
    if method and scene.case.data[0].isna().any(axis=None):
        text = _(
            "mjca's formulas for individuals and for pairs of variables need complete answers."
        )
        yield Fault(text, ("rowcoord", "rowpcoord", "rowctr", "rowcor", "subinertia"))
    if method == "indicator":
        text = _("mjca's rowdist and rowinertia are not chi-square distances and inertias.")
        yield Fault(text, ("rowdist", "rowinertia"))
    if method in ("adjusted", "JCA") and len(ours["sv"].values) <= 1:
        yield Fault(_("mjca fails where at most one eigenvalue is above 1/Q."), (ERROR,))
    if "excl" in scene.case.options:
        text = _("FactoMineR excludes a category by giving it a tiny weight, which costs digits.")
        yield Fault(text, ("excl$*", "svd$V", "col$coord", "col$cos2"), 5)
    if scene.theirs:
        yield from _central_points(scene)


def _central_points(scene: Scene) -> Iterator[Fault]:
    """A point at the centre has no direction, so its squared cosines are 0/0."""
    names = {"colcor": "colpcoord", "rowcor": "rowpcoord"}
    names |= {name: name.replace("cos2", "coord") for name in scene.ours if "cos2" in name}
    for name in set(scene.check.different) & names.keys():
        central = np.abs(scene.ours[names[name]].values).max(axis=1, initial=0.0) < 1e-10
        sides = [dict(scene.ours), dict(scene.theirs)]
        if not central.any() or len(central) != len(scene.theirs[name].values):
            continue
        for side in sides:
            side[name] = replace(side[name], values=side[name].values * 1.0)
            side[name].values[central] = 0.0
        again = compare_fields(sides[0], sides[1], scene.case.layout, scene.check.tolerance)
        rest = next(row for row in again.findings if row.field == name)
        if rest.verdict != DIFFERENT or rest.says(MORE_AXES):
            text = _("R gives rounding noise as the squared cosines of a point at the centre.")
            yield Fault(text, (name,))
