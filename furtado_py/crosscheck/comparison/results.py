"""Two results, field by field."""

import numpy as np

from furtado_py.crosscheck.comparison.axes import align
from furtado_py.crosscheck.comparison.fields import (
    Fields,
    labelled,
)
from furtado_py.crosscheck.comparison.pairing import Pair, pair_fields
from furtado_py.crosscheck.comparison.verdicts import FREE, Judge
from furtado_py.crosscheck.layouts import Layout
from furtado_py.crosscheck.result import (
    Check,
)
from furtado_py.crosscheck.wording import Phrase as _

_UNDEFINED = _(
    "Not compared: rowdist and rowinertia. This method analyses the Burt matrix, which gives "
    "individuals no inertia, and R's values are not their chi-square distances."
)


def compare_fields(
    ours: Fields,
    theirs: Fields,
    layout: Layout,
    tolerance: float,
    *,
    n: int | None = None,
    complete: Fields | None = None,
    in_common: bool = False,
) -> Check:
    """Give a verdict on each field.

    ``complete`` is our result with every axis, against which a tie at the last kept axis can be
    judged. With ``in_common`` ours is of another kind, and only what both hold is compared.
    """
    ours, theirs = labelled(ours, layout), labelled(theirs, layout)
    shared = [name for name in theirs if name in ours]
    shared = [name for name in shared if not (ours[name].is_blank and theirs[name].is_blank)]
    if in_common:
        shared = [name for name in shared if not (ours[name].is_blank or theirs[name].is_blank)]
    method = theirs["lambda"].values.flat[0] if layout.function == "mjca" else "indicator"
    undefined = ("rowdist", "rowinertia") if method != "indicator" else ()
    notes = [_UNDEFINED] if set(undefined) & set(shared) else []
    shared = [name for name in shared if name not in undefined]
    if complete is not None:
        wider = labelled(complete, layout)
        ours |= {name: wider[name] for name in shared if layout.by_axis(name) and name in wider}
    pairs = {name: pair_fields(name, ours, theirs, layout, in_common) for name in shared}
    spectrum = np.nan_to_num(ours[layout.spectrum].values.ravel())
    leads = [pairs.get(side[0]) for side in layout.sides]
    leads = [lead or leads[0] or Pair(np.empty((0, 0)), np.empty((0, 0)), ()) for lead in leads]
    arrays = [(lead.ours, lead.theirs) for lead in leads if lead]
    spans_all = layout.function == "cancor" and not in_common
    alignment = align(arrays, spectrum, tolerance, spans_all)
    judge = Judge(layout, alignment, spectrum, n, tolerance, in_common or complete is not None)
    findings = tuple(judge.finding(name, pair) for name, pair in pairs.items())
    alone = [
        name
        for fields, others in ((theirs, ours), (ours, theirs))
        for name in fields
        if name not in others and not fields[name].is_blank
    ]
    note = _("Not compared, as only one result has them: {fields}.").format(fields=", ".join(alone))
    notes += [note] if alone and not in_common else []
    flipped = tuple(k + 1 for k in alignment.flipped)
    return Check(layout.function, findings, tolerance, tuple(notes), flipped)


def leaves_free_axes(check: Check) -> bool:
    """Whether a tie at the last kept axis stopped some axes from being compared."""
    return any(finding.says(FREE) for finding in check.findings)
