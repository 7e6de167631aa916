"""What factoextra's maps do with their arguments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex

from furtado_py import plots
from furtado_py._core.correspondence.map_types import MAP_TYPES
from furtado_py._core.types import Floats
from furtado_py.errors import InputError, check_choice, check_number
from furtado_py.plots._canvas import DARK, GRADIENT, INDIVIDUALS, rgb
from furtado_py.plots._choices import both, listed
from furtado_py.plots._layers import take
from furtado_py.r._abbreviations import full_names
from furtado_py.r._arguments import match_choice
from furtado_py.r._figures.colors import Colors, are_colors, r_color, r_colors, r_palette
from furtado_py.r._figures.cosmetics import without_cosmetics
from furtado_py.r._figures.elements import SIDES, SUPPLEMENTARY, VARIABLES, Element, Plane, plane_of
from furtado_py.r._figures.factoextra.options import Habillage, MapOptions, SideOptions
from furtado_py.r._figures.graphics import PCH, check_limits, finish, resize, size_of
from furtado_py.r._figures.panels import by_factor
from furtado_py.r._figures.selection import by_list, names_among
from furtado_py.r._results import RList

_MEASURES = ("cos2", "contrib", "coord", "x", "y")
_ARROWS_SHARE = 0.7  # of the individuals' range, in a biplot


def draw(
    family: str, sides: tuple[str, ...], X: RList, options: dict[str, Any], **named: Any
) -> Axes:
    """The map of these sides. ``named`` are a function's arguments, and ``options`` its dots."""
    given = without_cosmetics("fviz", named | options)
    own = {
        side: SideOptions(*(given.pop(f"{name}_{side}", None) for name in SideOptions._fields))
        for side in SIDES[family]
    }
    extras = {key: given.pop(f"col_{key.replace('.', '_')}", None) for key in SUPPLEMENTARY}
    chosen = MapOptions(**full_names(MapOptions, given, "This figure"))
    check_limits(chosen.xlim, chosen.ylim)
    cex = size_of("labelsize", chosen.labelsize) / 4
    lwd = 2 * size_of("arrowsize", chosen.arrowsize)
    plane = plane_of(X, chosen.axes, chosen.lang, family)
    if sides[0] not in plane.elements:
        raise InputError("The analysis kept no scores, so it has no individuals.")
    factors = _factors(plane, chosen.habillage, len(plane.elements[sides[0]].coord))
    choices = ("var.cat", "mca.cor", "var", "quanti.sup")
    choice = match_choice("choice", str(chosen.choice).replace("_", "."), choices)
    if choice != "var.cat":
        chosen = replace(chosen, map="symmetric")  # correlations and η² are never rescaled
    if choice in ("mca.cor", "var"):
        plane = plane.with_eta2()
    in_panels = factors is not None and factors.shape[1] > 1
    view = _Fviz(
        plane, replace(chosen, choice=choice), {s: own[s] for s in sides}, extras, in_panels
    )
    ax = view.draw(None, chosen.ax) if factors is None else by_factor(factors, view.draw, chosen.ax)
    resize(ax, cex=cex, lwd=lwd)
    lines = [line for line in (chosen.title or chosen.main, chosen.subtitle) if line]
    return finish(ax, "\n".join(lines) or None, chosen.xlab, chosen.ylab, chosen.xlim, chosen.ylim)


def _factors(plane: Plane, habillage: Habillage, count: int) -> pd.DataFrame | None:
    """The groups of the first side's ``count`` points, with a column for each panel."""
    if habillage is None or (isinstance(habillage, str) and habillage == "none"):
        return None
    size = np.size(np.array(habillage, dtype=object))
    if isinstance(habillage, pd.DataFrame):
        factors = habillage
    elif size > max(count / 2, 1) or isinstance(habillage, pd.Series | pd.Categorical):
        groups = pd.Series(habillage)
        factors = groups.to_frame("" if groups.name is None else groups.name)
    else:  # a few values are the names or positions of variables
        factors = plane.columns(habillage, "habillage")
    if len(factors) != count:
        raise InputError(f"habillage has {len(factors):,} groups for {count:,} active points.")
    return factors.astype("category")


@dataclass(frozen=True)
class _Fviz:
    """The arguments of one call of an ``fviz_`` map."""

    plane: Plane
    options: MapOptions
    sides: dict[str, SideOptions]
    extra_colors: dict[str, Colors]
    in_panels: bool

    def draw(self, groups: pd.Series | None, ax: Axes | None) -> Axes:
        options, plane = self.options, self.plane
        titles: dict[str, object] = {}
        sets = [points for side in self.sides for points in self._sets(side, groups, titles)]
        if options.legend == "none" or self.in_panels:
            sets = [replace(points, legend=False) for points in sets]
        if isinstance(options.legend_title, Mapping):
            titles["groups"] = options.legend_title.get("fill", options.legend_title.get("color"))
            titles["values"] = options.legend_title.get("color", titles.get("values"))
        elif options.legend_title is not None:
            titles["groups" if "groups" in titles else "values"] = options.legend_title
        is_circle = list(self.sides) == ["var"] and (
            plane.has_circle if plane.family == "pca" else options.choice == "quanti.sup"
        )
        return plane.draw(
            sets,
            rgb(r_color(options.col_circle)) if is_circle else None,
            legend_title=titles.get("groups") or None,
            colorbar_title=titles.get("values") or "",
            gradient=r_palette(options.gradient_cols, 3) or GRADIENT,
            ax=ax,
        )

    @property
    def _first(self) -> str:
        return next(iter(self.sides))

    def _sets(
        self, side: str, groups: pd.Series | None, titles: dict[str, object]
    ) -> Iterator[plots.Points]:
        """A side's active points and its supplementary ones.

        ``titles`` gains the name of any "groups" or "values" that colour them.
        """
        own, elements = self.sides[side], self._elements(side)
        masks = by_list(self.plane, elements, own.select, f"select_{side}")
        for element, chosen in zip(elements, masks, strict=True):
            factors = self._scaling(element, SIDES[self.plane.family].index(side))
            if factors is None or element.key in names_among("invisible", self.options.invisible):
                continue
            points = self.plane.points(element)
            points = replace(points, coordinates=points.coordinates * factors)
            points = self._with_geometry(element, points, own)
            if element is elements[0]:
                points = self._colored(element, points, own, titles)
                if groups is not None and side == self._first:
                    points = self._grouped(points, groups, titles)
                points = self._outlined(points) if side == self._first else points
            elif titles:
                points = replace(points, color=DARK)
            color = r_color(self.extra_colors.get(element.key), points.color)
            yield take(replace(points, color=color), chosen)

    def _elements(self, side: str) -> list[Element]:
        if side != "var":
            return self.plane.among([side, f"{side}.sup"])
        if self.options.choice == "quanti.sup":
            if "quanti.sup" not in self.plane.elements:
                raise InputError("choice is 'quanti.sup', but the analysis has no such variable.")
            return self.plane.among(["quanti.sup"])
        if self.plane.shows_eta2:
            return self.plane.among(VARIABLES)
        return self.plane.among(
            ["var", "quali.sup" if self.plane.family == "mca" else "quanti.sup"]
        )

    def _scaling(self, element: Element, number: int) -> Floats | None:
        """What multiplies the principal coordinates. None for points that the map cannot place."""
        plane, sigma = self.plane, np.sqrt(self.plane.inertias)
        if plane.family != "pca":
            check_choice("map", self.options.map, MAP_TYPES)
            of_sigma, of_mass = MAP_TYPES[self.options.map][number]
            if of_mass and element.contrib is None:
                return None
            masses = plane.masses(element)[:, None] ** of_mass if of_mass else 1
            return sigma ** (of_sigma - 1) * masses
        kind = match_choice("biplot_type", self.options.biplot_type, ("auto", "form", "covariance"))
        of_rows = 1 / sigma if kind == "covariance" else np.ones(len(sigma))
        of_columns = 1 / sigma if kind == "form" else np.ones(len(sigma))
        if number == 0 or len(self.sides) == 1:
            return (of_rows, of_columns)[number]
        rows, columns = (
            plane.coordinates(plane.elements[key]).to_numpy() for key in ("ind", "var")
        )
        spans = np.ptp(rows * of_rows, axis=0), np.ptp(columns * of_columns, axis=0)
        # Arrows that all point one way span little, and must still end among the individuals.
        longest = np.abs(rows * of_rows).max() / np.abs(columns * of_columns).max()
        return of_columns * _ARROWS_SHARE / max((spans[1] / spans[0]).max(), 0.5 / longest)

    def _with_geometry(
        self, element: Element, points: plots.Points, own: SideOptions
    ) -> plots.Points:
        options, side = self.options, element.key.partition(".")[0]
        is_row = side in ("row", "ind")
        geom = own.geom
        if geom is None and (is_row or self.plane.family != "pca" or len(self.sides) == 1):
            geom = options.geom
        parts = {"text", "arrow" if points.arrows else "point"}
        if geom is not None:
            parts = set(listed(geom))
        for part in parts:
            check_choice("geom", part, ("point", "text", "arrow"))
        if both("arrows", options.arrows)[not is_row]:
            parts = parts - {"point"} | {"arrow"}
        labelled = "text" in parts and element.key in names_among("label", options.label)
        points = replace(
            points,
            labels=points.labels if labelled else False,
            symbols="point" in parts,
            arrows="arrow" in parts,
            marker=PCH.get(options.pointshape if own.shape is None else own.shape, points.marker),
        )
        if not isinstance(options.pointsize, str):
            return replace(points, size=(size_of("pointsize", options.pointsize) / 1.5) ** 0.7)
        sizes = None if points.hollow else self._measure(element, "pointsize", options.pointsize)
        return points if sizes is None else replace(points, masses=0.04 + 0.4 * _shares(sizes))

    def _colored(
        self, element: Element, points: plots.Points, own: SideOptions, titles: dict[str, object]
    ) -> plots.Points:
        count, is_biplot = len(points.coordinates), len(self.sides) == 2
        if isinstance(own.alpha, str):
            sizes = self._measure(element, "alpha", own.alpha)
            points = replace(points, shades=0.15 + 0.85 * _shares(sizes))
        elif own.alpha is not None and check_number("alpha", own.alpha) != 1:
            points = replace(points, shades=np.full(count, own.alpha))
        # A marker has one colour here, so the fill wins over the outline, as it does to the eye.
        is_white = own.fill is None or (isinstance(own.fill, str) and own.fill == "white")
        color = own.col if is_white else own.fill
        if color is None:
            if is_biplot and element.key == "ind" and self.plane.family == "mca":
                return replace(points, color=INDIVIDUALS.color)
            beside_groups = is_biplot and element.key != self._first and "groups" in titles
            return replace(points, color=DARK) if beside_groups else points
        if isinstance(color, str) and color in _MEASURES:
            if titles.setdefault("values", color) != color:
                raise InputError(f"A map has one colour bar: {titles['values']!r} or {color!r}.")
            return replace(points, values=self._measure(element, "The colour", color))
        if np.ndim(color) == 0:
            return replace(points, color=r_color(color))
        given = pd.Series(color)
        if len(given) != count:
            raise InputError(f"The colour has {len(given):,} values for {count:,} points.")
        if pd.api.types.is_numeric_dtype(given) and given.dtype != bool:
            titles["values"] = given.name
            return replace(points, values=given.to_numpy(dtype=float))
        distinct = given.unique()
        is_text = given.dtype != "category" and all(len(str(each)) > 2 for each in distinct)
        if is_text and are_colors(distinct):
            return replace(points, colors=[to_hex(each) for each in r_colors(given)])
        return self._grouped(points, given.astype("category"), titles)

    def _grouped(
        self, points: plots.Points, groups: pd.Series, titles: dict[str, object]
    ) -> plots.Points:
        titles["groups"] = groups.name
        palette = r_palette(self.options.palette, groups.nunique(dropna=False))
        shape = self.sides[self._first].shape or self.options.pointshape
        return replace(points, groups=groups, palette=palette, marker=PCH.get(shape))

    def _outlined(self, points: plots.Points) -> plots.Points:
        options = self.options
        centres = options.mean_point and points.groups is not None and not points.arrows
        if not options.addEllipses and not centres:
            return points
        kinds = ("norm", "t", "euclid", "confidence", "convex")
        kind = match_choice("ellipse_type", options.ellipse_type, kinds)
        regions = plots.Regions(
            kind if options.addEllipses else None,
            options.ellipse_level,
            options.ellipse_alpha,
            centres=centres,
            named=self.in_panels,
        )
        return replace(points, regions=regions)

    def _measure(self, element: Element, argument: str, name: str) -> Floats:
        check_choice(argument, name, _MEASURES)
        if (values := self.plane.measure(element, name)) is None:
            raise InputError(f"These points have no {name}.")
        return values


def _shares(values: Floats) -> Floats:
    """Each value's place between the least and the greatest."""
    low, high = np.nanmin(values), np.nanmax(values)
    return np.nan_to_num((values - low) / (high - low)) if high > low else np.ones(len(values))
