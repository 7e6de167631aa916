"""The tables and sentences that the summaries of simple and multiple analysis share."""

import numpy as np
import pandas as pd

from furtado_py._core.types import Mask
from furtado_py._display.language import Translate
from furtado_py._display.summary import PVALUE, Section
from furtado_py._inputs.kinds import Label
from furtado_py.analysis.points import ActivePoints, SupplementaryPoints
from furtado_py.analysis.wording import listed
from furtado_py.errors import check_count

SHOWN_AXES = 3
SHOWN_ROWS = 60


def shown_axes(n_axes: int | None) -> int:
    return SHOWN_AXES if n_axes is None else check_count("n_axes", n_axes)


def named_points(*sides: tuple[pd.Index, Mask]) -> tuple[str, tuple[Label, ...]]:
    """Some rows and some columns of a table: for a sentence, and as labels."""
    chosen = [(tuple(labels[mask]), labels) for labels, mask in sides if mask.any()]
    names = "; ".join(listed(some, labels) for some, labels in chosen)
    return names, tuple(label for some, _ in chosen for label in some)


def inertia_section(
    inertias: pd.Series, percent: pd.Series, total: float, _: Translate, note: str = ""
) -> list[Section]:
    """The inertia of each axis; nothing when there is no axis."""
    if inertias.empty:
        return []
    shares = {_("Percent"): percent, _("Cumulative percent"): percent.cumsum()}
    table = pd.DataFrame({_("Singular value"): np.sqrt(inertias), _("Inertia"): inertias, **shares})
    note = f"{_('Total inertia: {total}.').format(total=f'{total:.6g}')} {note}".strip()
    formats = dict.fromkeys(shares, ".2f")
    table = table.rename_axis(_("Axis"))
    return [Section("inertias", _("Principal inertias"), table, note, formats, SHOWN_ROWS)]


def points_section(
    key: str,
    title: str,
    points: SupplementaryPoints,
    n_axes: int,
    _: Translate,
    max_rows: int = SHOWN_ROWS,
    v_tests: pd.DataFrame | None = None,
) -> list[Section]:
    """One row for each point; nothing when there is no point."""
    if not len(points):
        return []
    columns = {_("Distance"): points.distances}
    per_axis = [(_("Axis {k}"), points.principal), (_("cos² {k}"), points.cos2)]
    note = _("Principal coordinates. cos²: the axis's share of the point's squared distance.")
    if isinstance(points, ActivePoints):
        columns = {_("Mass"): points.masses, **columns, _("Inertia"): points.inertias}
        per_axis.insert(1, (_("ctr {k}"), points.contributions))
        note += " " + _("ctr: the point's share of the axis's inertia.")
    formats = dict.fromkeys(columns, ".4f")
    if v_tests is not None:
        per_axis.append((_("v-test {k}"), v_tests))
        note += " " + _("v-test: beyond ±2, the category is tied to the axis.")
        formats |= {_("v-test {k}").format(k=k): ".2f" for k in v_tests.columns[:n_axes]}
    for axis in points.principal.columns[:n_axes]:
        columns |= {name.format(k=axis): values[axis] for name, values in per_axis}
    table = pd.DataFrame({name: c.to_numpy() for name, c in columns.items()}, points.labels)
    formats = dict.fromkeys(columns, ".3f") | formats
    return [Section(key, title, table, note if points.principal.size else "", formats, max_rows)]


def headed_section(
    key: str,
    title: str,
    table: pd.DataFrame,
    _: Translate,
    note: str = "",
    spec: str = ".3f",
    max_rows: int | None = SHOWN_ROWS,
) -> list[Section]:
    """A table that describes an axis or a cluster, under translated heads; nothing if empty."""
    heads = {
        "coordinate": _("Coordinate"),
        "contribution": _("Contribution"),
        "cos2": "cos²",
        "eta2": "eta²",
        "correlation": _("Correlation"),
        "percent": _("% of the cluster"),
        "mean": _("Mean"),
        "overall": _("Overall"),
        "of_category": _("% of the category"),
        "v_test": _("v-test"),
        "pvalue": _("p-value"),
    }
    formats = dict.fromkeys(heads.values(), spec) | {_("v-test"): ".2f", _("p-value"): PVALUE}
    names = [_("Cluster") if name == "cluster" else None for name in table.index.names]
    shown = table.rename(columns=heads).rename_axis(names)
    return [] if table.empty else [Section(key, title, shown, note, formats, max_rows)]
