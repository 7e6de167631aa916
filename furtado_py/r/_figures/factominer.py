"""``plot`` for the results of FactoMineR's CA and MCA."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._canvas import INDIVIDUALS, Style, style
from furtado_py.plots._choices import axis_titles, positions, split
from furtado_py.r import _positions
from furtado_py.r._conventions import match_choice
from furtado_py.r._factominer import CAResult, MCAResult
from furtado_py.r._figures.colors import r_colors

_SETS = {
    "row": ("Rows", style(0)),
    "col": ("Columns", style(1)),
    "row.sup": ("Rows (supplementary)", style(0)),
    "col.sup": ("Columns (supplementary)", style(1)),
    "ind": ("Individuals", INDIVIDUALS),
    "var": ("Categories", style(1)),
    "ind.sup": ("Individuals (supplementary)", style(0)),
    "quali.sup": ("Categories (supplementary)", Style("#333333", "s")),
    "quanti.sup": ("Quantities (supplementary)", style(3)),
}
_UNSELECT = 0.7


@dataclass(frozen=True)
class _Map:
    """What a call of ``plot`` asks of every set of points."""

    result: CAResult | MCAResult
    kept: list[int]
    invisible: set[str]
    labelled: set[str]
    unselected_shade: float

    @classmethod
    def of(
        cls, result: CAResult | MCAResult, axes: Any, invisible: Any, label: Any, unselect: Any
    ) -> "_Map":
        kept = positions(axes, result.call.ncp)
        shade = 1 - (_UNSELECT if isinstance(unselect, str) else unselect)
        return cls(result, kept, _chosen("invisible", invisible), _chosen("label", label), shade)

    @property
    def titles(self) -> list[str]:
        return axis_titles(self.kept, self.result.eig.iloc[:, 1], translator("en"))

    def points(
        self, key: str, color: Any, select: Any = None, groups: Any = None
    ) -> Iterator[plots.Points]:
        own = getattr(self.result, key.replace(".", "_"))
        word = color if isinstance(color, str) else None
        if own is None or key in self.invisible or word == "transparent":
            return
        name, look = _SETS[key]
        coordinates = own.coord.iloc[:, self.kept]
        selected = _selected(own, self.kept, self.result.eig.to_numpy()[:, 0], select)
        labelled = key in self.labelled and word != "none"
        priority = np.where(selected & labelled, (coordinates**2).sum(axis=1), np.nan)
        count = len(coordinates)
        if groups is not None:
            parts = [(g, style(i), rows) for i, (g, rows) in enumerate(split(groups, count))]
        elif np.size(color) > 1:
            colors = split(r_colors(color, count), count)
            parts = [(None, Style(each, look.marker), rows) for each, rows in colors]
        else:
            each = None if word == "none" else r_colors(color, 1)[0]
            parts = [(name, Style(each or look.color, look.marker), np.arange(count))]
        for name, look, rows in parts:
            rows = rows if self.unselected_shade else rows[selected[rows]]
            shades = np.where(selected[rows], 1, self.unselected_shade)
            yield plots.Points(
                coordinates.iloc[rows],
                name,
                look.color,
                look.marker,
                hollow=key.endswith(".sup"),
                shades=None if select is None else shades,
                labels=priority[rows],
            )

    def circle(self, ax: Axes | None) -> Axes:
        if self.result.quanti_sup is None:
            raise InputError("choix is 'quanti.sup', but the analysis has no such variable.")
        correlations = self.result.quanti_sup.coord.iloc[:, self.kept]
        labels = "quanti.sup" in self.labelled
        return plots.correlation_circle(correlations, None, self.titles, labels=labels, ax=ax)


def plot_simple(
    x: CAResult,
    axes: Any = None,
    *,
    invisible: Any = "none",
    choix: str = "CA",
    col_row: Any = None,
    col_col: Any = None,
    col_row_sup: Any = None,
    col_col_sup: Any = None,
    col_quali_sup: Any = None,
    label: Any = "all",
    selectRow: Any = None,
    selectCol: Any = None,
    habillage: str = "none",
    unselect: Any = _UNSELECT,
    ax: Axes | None,
) -> Axes:
    view = _Map.of(x, axes, invisible, label, unselect)
    check_choice("habillage", habillage, ("none",))
    if match_choice("choix", choix.replace("_", "."), ("CA", "quanti.sup")) != "CA":
        return view.circle(ax)
    sets = [
        *view.points("row", col_row, selectRow),
        *view.points("col", col_col, selectCol),
        *view.points("row.sup", col_row_sup, _rule_only(selectRow)),
        *view.points("col.sup", col_col_sup, _rule_only(selectCol)),
        *view.points("quali.sup", col_quali_sup),
    ]
    return plots.point_map(sets, view.titles, ax=ax)


def plot_multiple(
    x: MCAResult,
    axes: Any = None,
    choix: str = "ind",
    *,
    invisible: Any = "none",
    col_ind: Any = None,
    col_var: Any = None,
    col_quali_sup: Any = None,
    col_ind_sup: Any = None,
    label: Any = "all",
    habillage: Any = "none",
    select: Any = None,
    selectMod: Any = None,
    unselect: Any = _UNSELECT,
    ax: Axes | None,
) -> Axes:
    view = _Map.of(x, axes, invisible, label, unselect)
    choix = match_choice("choix", choix.replace("_", "."), ("ind", "var", "quanti.sup"))
    if choix != "ind":
        return _variables(x, view, ax) if choix == "var" else view.circle(ax)
    answers, groups, variables = x.call.X, None, None
    if habillage == "quali":
        active = answers.iloc[:, x.call.quali - 1]
        variables = active.columns.repeat(
            [len(own.cat.categories) for _name, own in active.items()]
        )
        variables = variables if x.call.excl is None else variables.delete(x.call.excl - 1)
    elif habillage != "none":
        column = _positions.positions([habillage], answers.columns, "habillage")[0]
        rows = np.delete(
            np.arange(len(answers)), [] if x.call.ind_sup is None else x.call.ind_sup - 1
        )
        groups = answers.iloc[rows, column]
    categories = list(view.points("var", col_var, selectMod, variables))
    if groups is not None and col_var is None:
        categories = [replace(points, color="black", marker="X") for points in categories]
    sets = [
        *view.points("ind", col_ind, select, groups),
        *categories,
        *view.points("ind.sup", col_ind_sup, _rule_only(select)),
        *view.points("quali.sup", col_quali_sup, _rule_only(selectMod)),
    ]
    return plots.point_map(sets, view.titles, legend_title=getattr(groups, "name", None), ax=ax)


def _variables(x: MCAResult, view: _Map, ax: Axes | None) -> Axes:
    """Each variable at its squared correlation, or correlation ratio, with the axes."""
    squares: dict[str, tuple[str, pd.DataFrame | None]] = {
        "var": ("Active", x.var.eta2),
        "quali.sup": ("Supplementary", None if x.quali_sup is None else x.quali_sup.eta2),
        "quanti.sup": ("Quantitative", None if x.quanti_sup is None else x.quanti_sup.coord**2),
    }
    sets = [
        plots.Points(own.iloc[:, view.kept], name, hollow=key != "var", labels=key in view.labelled)
        for key, (name, own) in squares.items()
        if own is not None and key not in view.invisible
    ]
    return plots.point_map(sets, view.titles, limits=(-0.05, 1.08), ax=ax)


def _chosen(argument: str, value: Any) -> set[str]:
    names = {str(name).replace("_", ".") for name in np.atleast_1d(value)}
    for name in names:
        check_choice(argument, name, ("all", "none", *_SETS))
    return set(_SETS) if "all" in names else names


def _rule(select: Any) -> re.Match[str] | None:
    pattern = r"(coord|contrib|cos2|dist) +(\d+\.?\d*|\.\d+)"
    return re.fullmatch(pattern, select) if isinstance(select, str) else None


def _rule_only(select: Any) -> Any:
    """Names and positions pick among active points; a rule applies to supplementary ones too."""
    return select if select is None or _rule(select) else []


def _selected(points: Any, kept: list[int], inertias: np.ndarray, select: Any) -> np.ndarray:
    """The points named, or those that a rule such as "cos2 0.8" or "contrib 10" picks."""
    order = np.arange(len(points.coord))
    if select is None:
        return order >= 0
    if not (rule := _rule(select)):
        return np.isin(order, _positions.positions(select, points.coord.index, "select"))
    squares = points.coord.to_numpy() ** 2
    if rule[1] == "coord":
        sizes = squares[:, kept].sum(axis=1)
    elif rule[1] == "cos2":
        sizes = points.cos2.to_numpy()[:, kept].sum(axis=1)
    elif rule[1] == "dist":
        with np.errstate(invalid="ignore"):
            sizes = squares.sum(axis=1) / points.cos2.to_numpy().sum(axis=1)
    elif points.contrib is None:
        return order < 0
    else:
        sizes = points.contrib.to_numpy()[:, kept] @ inertias[kept]
    if rule[1] == "cos2" and float(rule[2]) < 1:
        return sizes > float(rule[2])
    return np.isin(order, np.argsort(-sizes, kind="stable")[: int(float(rule[2]))])
