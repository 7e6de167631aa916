"""``plot`` for the results of FactoMineR's CA, MCA and PCA."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex

from furtado_py import plots
from furtado_py._core.types import Mask
from furtado_py._inputs.kinds import Labels
from furtado_py.errors import InputError
from furtado_py.plots._canvas import CIRCLE_GREY, DARK, INDIVIDUALS, rgb, style
from furtado_py.plots._categories import MAX_LISTED_VARIABLES
from furtado_py.plots._choices import AxisNumbers, split
from furtado_py.plots._layers import take
from furtado_py.r._arguments import match_choice, refuse_unless
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._figures.colors import Colors, r_color, r_colors, r_palette
from furtado_py.r._figures.elements import VARIABLES, Element, Plane, plane_of
from furtado_py.r._figures.selection import by_rule, names_among

_UNSELECT = 0.7
_MEASURES = ("cos2", "contrib")
# The values of habillage that name no variable.
_HABILLAGES = {
    "ca": ("none", *_MEASURES),
    "mca": ("none", "quali", *_MEASURES),
    "pca": ("none", "ind", *_MEASURES),
}


@dataclass(frozen=True)
class _Plot:
    """The arguments of one call of ``plot``, which apply to every set of points."""

    plane: Plane
    colors: dict[str, Colors]
    invisible: Labels
    label: Labels
    habillage: Labels
    palette: Colors
    unselect: float | str
    ax: Axes | None

    def __post_init__(self) -> None:
        if not isinstance(self.unselect, str) and not 0 <= self.unselect <= 1:
            raise InputError(
                f"unselect must be a colour, or a number from 0 to 1; got {self.unselect!r}."
            )

    def sets(self, keys: Sequence[str], select: Labels = None) -> Iterator[plots.Points]:
        """An active set and its supplementary ones, under one selection."""
        elements = self.plane.among(keys)
        invisible, label = (
            names_among("invisible", self.invisible),
            names_among("label", self.label),
        )
        for element, chosen in zip(elements, by_rule(self.plane, elements, select), strict=True):
            points, color = self.plane.points(element), self.colors.get(element.key)
            if element.key == "ind" and self.plane.family == "mca" and "var" not in invisible:
                points = replace(points, color=INDIVIDUALS.color)
            points = self._by_habillage(element, points)
            word = color if isinstance(color, str) else None
            if element.key in invisible or word == "transparent":
                continue
            is_labelled = element.key in label and word != "none"
            points = replace(points, labels=np.where(chosen & is_labelled, points.labels, np.nan))
            if color is not None and word != "none" and points.groups is None:
                each = [to_hex(rgb(own)) for own in r_colors(color)]
                colors = np.resize(each, len(chosen)) if len(each) > 1 else None
                points = replace(points, color=each[0], colors=colors)
            yield from self._faded(points, chosen)

    def draw(self, sets: Iterable[plots.Points], circle: bool = False) -> Axes:
        groups, values = self._columns
        return self.plane.draw(
            list(sets),
            CIRCLE_GREY if circle else None,
            legend_title=None if groups is None else groups.name,
            colorbar_title=self.habillage if values is None else values.name,
            ax=self.ax,
        )

    def quantities(self, select: Labels = None) -> Axes:
        if "quanti.sup" not in self.plane.elements:
            raise InputError("choix is 'quanti.sup', but the analysis has no such variable.")
        return self.draw(self.sets(["quanti.sup"], select), circle=True)

    def _faded(self, points: plots.Points, chosen: Mask) -> Iterator[plots.Points]:
        """The points, with those not chosen drawn as ``unselect`` says."""
        if chosen.all():
            yield points
        elif isinstance(self.unselect, str):
            yield take(points, chosen)
            rest = replace(points, name=None, groups=None, values=None, colors=None)
            yield take(replace(rest, color=r_color(self.unselect)), ~chosen)
        elif self.unselect == 1:
            yield take(points, chosen)
        else:
            yield replace(points, shades=np.where(chosen, 1, 1 - self.unselect))

    @cached_property
    def _columns(self) -> tuple[pd.Series | None, pd.Series | None]:
        """The categorical variable and the numeric one that ``habillage`` names."""
        if isinstance(self.habillage, str) and self.habillage in _HABILLAGES[self.plane.family]:
            return None, None
        columns = [own for _name, own in self.plane.columns(self.habillage, "habillage").items()]
        numbers = [own for own in columns if pd.api.types.is_numeric_dtype(own)]
        factors = [own for own in columns if not pd.api.types.is_numeric_dtype(own)]
        if len(numbers) > 1 or len(factors) > 1:
            raise InputError(
                "habillage takes one categorical variable, one numeric, or one of each."
            )
        return next(iter(factors), None), next(iter(numbers), None)

    def _by_habillage(self, element: Element, points: plots.Points) -> plots.Points:
        word = self.habillage if isinstance(self.habillage, str) else ""
        groups, values = self._columns
        palette = r_palette(self.palette, 8 if groups is None else groups.nunique(dropna=False))
        if word in _MEASURES:
            return replace(points, values=self.plane.measure(element, word), color=DARK)
        if word == "quali" and element.key in ("var", "quali.sup"):
            variables = _variable_of(self.plane, element)
            few = variables.nunique() <= MAX_LISTED_VARIABLES
            return replace(points, groups=variables, marker=None, palette=palette, legend=few)
        if word == element.key == "ind":
            usual = [style(i).color for i in range(19)]
            return replace(points, colors=np.resize(palette or usual, len(points.coordinates)))
        if element.key in ("ind", "row"):
            marker = points.marker if groups is None else None
            return replace(points, groups=groups, values=values, marker=marker, palette=palette)
        if groups is None:
            return points
        if element.key == "quali.sup" and values is None:
            return replace(points, colors=_as_their_groups(element, groups, palette), size=1.3)
        return replace(points, color=DARK)


def _variable_of(plane: Plane, categories: Element) -> pd.Index:
    """The variable of each category of a multiple analysis."""
    call = plane.result["call"]
    answers = plane.data().iloc[:, (call.quali if categories.key == "var" else call.quali_sup) - 1]
    variables = answers.columns.repeat(answers.nunique(dropna=False).to_numpy())
    is_whole = categories.key != "var" or call.excl is None
    return variables if is_whole else variables.delete(call.excl - 1)


def _as_their_groups(
    categories: Element, groups: pd.Series, palette: list[str] | None
) -> list[str]:
    """The colour of each category: that of its individuals, if they are coloured by it."""
    colors = {}
    for i, (level, _rows) in enumerate(split(groups)):
        color = to_hex(palette[i % len(palette)] if palette else style(i).color)
        for name in (level, f"{groups.name}.{level}", f"{groups.name}_{level}"):
            colors[str(name)] = color
    return [colors.get(str(name), "#333333") for name in categories.coord.index]


def plot_simple(
    x: CAResult,
    axes: AxisNumbers = None,
    *,
    invisible: Labels = "none",
    choix: str = "CA",
    col_row: Colors = None,
    col_col: Colors = None,
    col_row_sup: Colors = None,
    col_col_sup: Colors = None,
    col_quali_sup: Colors = None,
    col_quanti_sup: Colors = None,
    label: Labels = "all",
    palette: Colors = None,
    selectRow: Labels = None,
    selectCol: Labels = None,
    unselect: float | str = _UNSELECT,
    habillage: Labels = "none",
    lang: str,
    ax: Axes | None,
) -> Axes:
    colors = {"row": col_row, "col": col_col, "row.sup": col_row_sup, "col.sup": col_col_sup}
    colors |= {"quali.sup": col_quali_sup, "quanti.sup": col_quanti_sup}
    plane = plane_of(x, axes, lang)
    view = _Plot(plane, colors, invisible, label, habillage, palette, unselect, ax)
    if match_choice("choix", str(choix).replace("_", "."), ("CA", "quanti.sup")) != "CA":
        return view.quantities()
    rows = view.sets(["row", "row.sup"], selectRow)
    columns = view.sets(["col", "col.sup"], selectCol)
    sets = sorted([*rows, *columns], key=lambda points: points.hollow)
    return view.draw([*sets, *view.sets(["quali.sup"])])


def plot_multiple(
    x: MCAResult,
    axes: AxisNumbers = None,
    choix: str = "ind",
    *,
    invisible: Labels = "none",
    col_ind: Colors = None,
    col_var: Colors = None,
    col_quali_sup: Colors = None,
    col_ind_sup: Colors = None,
    col_quanti_sup: Colors = None,
    label: Labels = "all",
    habillage: Labels = "none",
    palette: Colors = None,
    select: Labels = None,
    selectMod: Labels = None,
    unselect: float | str = _UNSELECT,
    lang: str,
    ax: Axes | None,
) -> Axes:
    colors = {"ind": col_ind, "var": col_var, "ind.sup": col_ind_sup}
    colors |= {"quali.sup": col_quali_sup, "quanti.sup": col_quanti_sup}
    plane = plane_of(x, axes, lang)
    view = _Plot(plane, colors, invisible, label, habillage, palette, unselect, ax)
    choix = match_choice("choix", str(choix).replace("_", "."), ("ind", "var", "quanti.sup"))
    if choix == "quanti.sup":
        return view.quantities(select)
    if choix == "var":
        refuse_unless("habillage", habillage, "none", "the variables take col_var and its kind")
        view = replace(view, plane=plane.with_eta2())
        return view.draw(view.sets(VARIABLES, select))
    individuals = view.sets(["ind", "ind.sup"], select)
    sets = [*individuals, *view.sets(["var", "quali.sup"], selectMod)]
    return view.draw(sorted(sets, key=lambda points: points.hollow))


def plot_components(
    x: PCAResult,
    axes: AxisNumbers = None,
    choix: str = "ind",
    *,
    habillage: Labels = "none",
    col_hab: Colors = None,
    col_ind: Colors = None,
    col_ind_sup: Colors = None,
    col_quali: Colors = None,
    col_quanti_sup: Colors = None,
    col_var: Colors = None,
    label: Labels = "all",
    invisible: Labels = "none",
    lim_cos2_var: float = 0.0,
    palette: Colors = None,
    select: Labels = None,
    unselect: float | str = _UNSELECT,
    lang: str,
    ax: Axes | None,
) -> Axes:
    colors = {"ind": col_ind, "var": col_var, "ind.sup": col_ind_sup}
    colors |= {"quali.sup": col_quali, "quanti.sup": col_quanti_sup}
    plane = plane_of(x, axes, lang)
    palette = palette if col_hab is None else col_hab
    view = _Plot(plane, colors, invisible, label, habillage, palette, unselect, ax)
    choix = match_choice("choix", choix, ("ind", "var", "varcor"))
    if choix == "ind":
        return view.draw([*view.sets(["ind", "ind.sup"], select), *view.sets(["quali.sup"])])
    elements = {}
    for own in plane.among(["var", "quanti.sup"]):
        cos2 = plane.measure(own, "cos2")
        assert cos2 is not None and own.cos2 is not None and own.cor is not None
        shown = np.nan_to_num(cos2) >= lim_cos2_var
        coord = own.cor.fillna(0) if choix == "varcor" else own.coord
        contrib = None if own.contrib is None else own.contrib[shown]
        elements[own.key] = Element(own.key, coord[shown], own.cos2[shown], contrib)
    if not (isinstance(habillage, str) and habillage in _MEASURES):
        habillage = "none"
    view = replace(view, plane=replace(plane, elements=elements), habillage=habillage)
    return view.draw(
        view.sets(list(elements), select), circle=choix == "varcor" or x.call.scale_unit
    )
