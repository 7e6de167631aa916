"""``plot`` for the results of FactoMineR's CA, MCA and PCA."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex

from furtado_py import plots
from furtado_py._core.types import Mask
from furtado_py._display.language import translator
from furtado_py._inputs.kinds import Labels
from furtado_py.errors import InputError
from furtado_py.plots._canvas import INDIVIDUALS, style
from furtado_py.plots._categories import MAX_LISTED_VARIABLES
from furtado_py.plots._choices import AxisNumbers, split
from furtado_py.plots._circle import CIRCLE_LIMITS, add_circles
from furtado_py.plots._layers import rgb, take
from furtado_py.plots._maps import BESIDE_GROUPS
from furtado_py.r._arguments import match_choice, refuse_unless
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._figures.colors import Colors, r_colors, r_palette
from furtado_py.r._figures.elements import Element, Plane, plane_of
from furtado_py.r._figures.selection import by_rule, names_among, passing, rule_of

_UNSELECT = 0.7
_DARK = BESIDE_GROUPS.color
_MEASURES = ("cos2", "contrib")


@dataclass(frozen=True)
class _Map:
    """What a call of ``plot`` asks of every set of points."""

    plane: Plane
    colors: dict[str, Colors]
    invisible: Labels
    label: Labels
    habillage: Labels
    palette: Colors
    unselect: float | str
    lang: str
    ax: Axes | None

    def sets(self, keys: Sequence[str], select: Labels) -> Iterator[plots.Points]:
        """An active set and its supplementary ones, under one selection."""
        elements = [self.plane.elements[key] for key in keys if key in self.plane.elements]
        for element, chosen in zip(elements, by_rule(self.plane, elements, select), strict=True):
            points = self.plane.points(element, translator(self.lang))
            if element.key == "ind" and self.plane.family == "mca" and self._shows("var"):
                points = replace(points, color=INDIVIDUALS.color)
            yield from self.dressed(element.key, self._by_habillage(element, points), chosen)

    def dressed(self, key: str, points: plots.Points, chosen: Mask) -> Iterator[plots.Points]:
        """The points in the caller's colours, with labels on those chosen."""
        color, count = self.colors.get(key), len(chosen)
        word = color if isinstance(color, str) else None
        if not self._shows(key) or word == "transparent":
            return
        labelled = key in names_among("label", self.label) and word != "none"
        points = replace(points, labels=np.where(chosen & labelled, points.labels, np.nan))
        if color is not None and word != "none" and points.groups is None:
            each = [to_hex(rgb(own)) for own in r_colors(color, np.size(color))]
            colors = np.resize(each, count) if len(each) > 1 else None
            points = replace(points, color=each[0], colors=colors)
        if chosen.all():
            yield points
        elif isinstance(self.unselect, str):
            yield take(points, np.flatnonzero(chosen))
            rest = replace(points, name=None, groups=None, values=None, colors=None)
            yield take(replace(rest, color=r_colors(self.unselect, 1)[0]), np.flatnonzero(~chosen))
        elif self.unselect == 1:
            yield take(points, np.flatnonzero(chosen))
        else:
            yield replace(points, shades=np.where(chosen, 1, 1 - self.unselect))

    def draw(
        self, sets: Sequence[plots.Points], circle: bool = False, together: bool = False
    ) -> Axes:
        groups, values = self._columns()
        ax = plots.point_map(
            sets,
            self.plane.titles(translator(self.lang)),
            legend_title=None if groups is None else groups.name,
            colorbar_title=self.habillage if values is None else values.name,
            limits=CIRCLE_LIMITS if circle else None,
            ranked_together=together,
            lang=self.lang,
            ax=self.ax,
        )
        if circle:
            add_circles(ax, len(self.plane.kept))
        return ax

    def quantities(self, select: Labels = None) -> Axes:
        if "quanti.sup" not in self.plane.elements:
            raise InputError("choix is 'quanti.sup', but the analysis has no such variable.")
        return self.draw(list(self.sets(["quanti.sup"], select)), circle=True)

    def _shows(self, key: str) -> bool:
        return key not in names_among("invisible", self.invisible)

    def _columns(self) -> tuple[pd.Series | None, pd.Series | None]:
        """The categorical variable and the numeric one that ``habillage`` names."""
        if isinstance(self.habillage, str) and self.habillage in self._words:
            return None, None
        columns = [own for _name, own in self.plane.columns(self.habillage, "habillage").items()]
        numbers = [own for own in columns if pd.api.types.is_numeric_dtype(own)]
        factors = [own for own in columns if not pd.api.types.is_numeric_dtype(own)]
        if len(numbers) > 1 or len(factors) > 1:
            raise InputError(
                "habillage takes one categorical variable, one numeric, or one of each."
            )
        return next(iter(factors), None), next(iter(numbers), None)

    @property
    def _words(self) -> list[str]:
        own = {"mca": ["quali"], "pca": ["ind"]}.get(self.plane.family, [])
        return ["none", *_MEASURES, *own]

    def _by_habillage(self, element: Element, points: plots.Points) -> plots.Points:
        word = self.habillage if isinstance(self.habillage, str) else ""
        groups, values = self._columns()
        palette = r_palette(self.palette, 8 if groups is None else groups.nunique(dropna=False))
        if word in _MEASURES:
            return replace(points, values=self.plane.measure(element, word), color=_DARK)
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
        return replace(points, color=_DARK)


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
    for i, (level, _rows) in enumerate(split(groups, len(groups))):
        color = to_hex(palette[i % len(palette)] if palette else style(i).color)
        for name in (level, f"{groups.name}.{level}", f"{groups.name}_{level}"):
            colors[str(name)] = color
    return [colors.get(str(name), "#333333") for name in categories.coord.index]


def _unselect(value: float | str) -> float | str:
    if not isinstance(value, str) and not 0 <= value <= 1:
        raise InputError(f"unselect must be a colour, or a number from 0 to 1; got {value!r}.")
    return value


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
    plane, faded = plane_of(x, axes), _unselect(unselect)
    view = _Map(plane, colors, invisible, label, habillage, palette, faded, lang, ax)
    if match_choice("choix", str(choix).replace("_", "."), ("CA", "quanti.sup")) != "CA":
        return view.quantities()
    rows, columns = (
        view.sets(["row", "row.sup"], selectRow),
        view.sets(["col", "col.sup"], selectCol),
    )
    sets = sorted([*rows, *columns], key=lambda points: points.hollow)
    return view.draw([*sets, *view.sets(["quali.sup"], None)])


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
    plane, faded = plane_of(x, axes), _unselect(unselect)
    view = _Map(plane, colors, invisible, label, habillage, palette, faded, lang, ax)
    choix = match_choice("choix", str(choix).replace("_", "."), ("ind", "var", "quanti.sup"))
    if choix == "quanti.sup":
        return view.quantities(select)
    if choix == "var":
        refuse_unless("habillage", habillage, "none", "the variables take col_var and its kind")
        return _variables(view, select)
    individuals = view.sets(["ind", "ind.sup"], select)
    sets = [*individuals, *view.sets(["var", "quali.sup"], selectMod)]
    return view.draw(sorted(sets, key=lambda points: points.hollow))


def _variables(view: _Map, select: Labels) -> Axes:
    """Each variable at its correlation ratio. A rule picks among all of them together."""
    plane, _ = view.plane, translator(view.lang)
    elements = plane.variables()
    sets = [plane.variable_points(own, _) for own in elements]
    rule = rule_of(select)
    if rule and rule[0] == "coord":
        sizes = np.concatenate([points.labels for points in sets])
        ends = np.cumsum([len(own.coord) for own in elements])
        masks = np.split(passing(sizes, rule[1], rule[1] < 1), ends[:-1])
    else:
        masks = by_rule(plane, elements, select)
    parts = map(view.dressed, [own.key for own in elements], sets, masks, strict=True)
    return view.draw([points for part in parts for points in part], together=True)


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
    plane, faded = plane_of(x, axes), _unselect(unselect)
    palette = palette if col_hab is None else col_hab
    view = _Map(plane, colors, invisible, label, habillage, palette, faded, lang, ax)
    choix = match_choice("choix", choix, ("ind", "var", "varcor"))
    if choix == "ind":
        return view.draw([*view.sets(["ind", "ind.sup"], select), *view.sets(["quali.sup"], None)])
    elements = {}
    for key in {"var", "quanti.sup"} & set(plane.elements):
        own = plane.elements[key]
        cos2 = plane.measure(own, "cos2")
        assert cos2 is not None and own.cos2 is not None and own.cor is not None
        shown = np.nan_to_num(cos2) >= lim_cos2_var
        coord = own.cor.fillna(0) if choix == "varcor" else own.coord
        contrib = None if own.contrib is None else own.contrib[shown]
        elements[key] = Element(key, coord[shown], own.cos2[shown], contrib)
    by_measure = isinstance(habillage, str) and habillage in _MEASURES
    view = replace(view, plane=replace(plane, elements=elements))
    view = view if by_measure else replace(view, habillage="none")
    sets = list(view.sets(["var", "quanti.sup"], select))
    return view.draw(sets, circle=choix == "varcor" or x.call.scale_unit)
