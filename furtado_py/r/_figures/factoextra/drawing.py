"""What factoextra's maps do with their arguments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like, to_hex

from furtado_py import plots
from furtado_py._core.correspondence.map_types import MAP_TYPES
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._canvas import GRADIENT, INDIVIDUALS
from furtado_py.plots._choices import both
from furtado_py.plots._circle import CIRCLE_LIMITS, add_circles
from furtado_py.plots._layers import rgb, take
from furtado_py.plots._maps import BESIDE_GROUPS
from furtado_py.r._abbreviations import full_names
from furtado_py.r._arguments import match_choice
from furtado_py.r._figures.colors import Colors, r_colors, r_palette
from furtado_py.r._figures.cosmetics import without_cosmetics
from furtado_py.r._figures.elements import SIDES, SUPPLEMENTARY, Element, Plane, plane_of
from furtado_py.r._figures.factoextra.options import MapOptions, SideOptions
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
        s: SideOptions(*(given.pop(f"{n}_{s}", None) for n in SideOptions._fields))
        for s in SIDES[family]
    }
    extras = {key: given.pop(f"col_{key.replace('.', '_')}", None) for key in SUPPLEMENTARY}
    chosen = MapOptions(**full_names(MapOptions, given, "This figure"))
    check_limits(chosen.xlim, chosen.ylim)
    cex, lwd = (
        size_of("labelsize", chosen.labelsize) / 4,
        2 * size_of("arrowsize", chosen.arrowsize),
    )
    plane = plane_of(X, chosen.axes, family)
    if sides[0] not in plane.elements:
        raise InputError("The analysis kept no scores, so it has no individuals.")
    view = _Map(plane, chosen, {side: own[side] for side in sides}, extras)
    factors = view.factors()
    ax = view.draw(None, chosen.ax) if factors is None else by_factor(factors, view.draw, chosen.ax)
    resize(ax, cex=cex, lwd=lwd)
    lines = [line for line in (chosen.title or chosen.main, chosen.subtitle) if line]
    return finish(ax, "\n".join(lines) or None, chosen.xlab, chosen.ylab, chosen.xlim, chosen.ylim)


@dataclass(frozen=True)
class _Map:
    plane: Plane
    options: MapOptions
    sides: dict[str, SideOptions]
    extra_colors: dict[str, Colors]

    def factors(self) -> pd.DataFrame | None:
        """The groups of the first side's points, by ``habillage``: a column for each panel."""
        habillage, count = self.options.habillage, len(self.plane.elements[self._first].coord)
        if habillage is None or (isinstance(habillage, str) and habillage == "none"):
            return None
        if isinstance(habillage, pd.DataFrame):
            return habillage.astype("category")
        size = np.size(np.array(habillage, dtype=object))
        if size == count or isinstance(habillage, pd.Series | pd.Categorical):
            groups = pd.Series(habillage).astype("category")
            return groups.to_frame("" if groups.name is None else groups.name)
        if size > max(count / 2, 1):
            raise InputError(f"habillage has {size:,} groups for {count:,} points.")
        return self.plane.columns(habillage, "habillage").astype("category")

    def draw(self, groups: pd.Series | None, ax: Axes | None) -> Axes:
        options, plane = self.options, self.plane
        titles: dict[str, object] = {}
        sets = [points for side in self.sides for points in self._sets(side, groups, titles)]
        factors = self.factors()
        if options.legend == "none" or (factors is not None and factors.shape[1] > 1):
            sets = [replace(points, legend=False) for points in sets]
        if isinstance(options.legend_title, Mapping):
            titles["groups"] = options.legend_title.get("fill", options.legend_title.get("color"))
            titles["values"] = options.legend_title.get("color", titles.get("values"))
        elif options.legend_title is not None:
            titles = {"groups" if "groups" in titles else "values": options.legend_title}
        is_circle = list(self.sides) == ["var"] and (
            plane.has_circle if plane.family == "pca" else self._choice == "quanti.sup"
        )
        ax = plots.point_map(
            sets,
            plane.titles(translator(options.lang)),
            legend_title=titles.get("groups") or None,
            colorbar_title=titles.get("values") or "",
            gradient=r_palette(options.gradient_cols, 3) or GRADIENT,
            limits=CIRCLE_LIMITS if is_circle else None,
            ranked_together=self._choice in ("mca.cor", "var"),
            lang=options.lang,
            ax=ax,
        )
        if is_circle:
            add_circles(ax, len(plane.kept), color=rgb(r_colors(options.col_circle, 1)[0]))
        return ax

    @property
    def _first(self) -> str:
        return next(iter(self.sides))

    @property
    def _choice(self) -> str:
        choices = ("var.cat", "mca.cor", "var", "quanti.sup")
        return match_choice("choice", str(self.options.choice).replace("_", "."), choices)

    def _sets(
        self, side: str, groups: pd.Series | None, titles: dict[str, object]
    ) -> Iterator[plots.Points]:
        """A side's active points and its supplementary ones. Their scales' ``titles`` are noted."""
        own, options = self.sides[side], self.options
        elements, sets = self._placed(side)
        masks = by_list(self.plane, elements, own.select, f"select_{side}")
        for element, points, chosen in zip(elements, sets, masks, strict=True):
            if element.key in names_among("invisible", options.invisible):
                continue
            points = self._with_geometry(element, points, own)
            if element is elements[0]:
                points = self._colored(element, points, own, titles)
                if groups is not None and side == self._first:
                    points = self._grouped(points, groups, titles)
                points = self._outlined(points) if side == self._first else points
            elif titles:
                points = replace(points, color=BESIDE_GROUPS.color)
            if (color := self.extra_colors.get(element.key)) is not None:
                points = replace(points, color=r_colors(color, 1)[0])
            yield take(points, np.flatnonzero(chosen))

    def _placed(self, side: str) -> tuple[list[Element], list[plots.Points]]:
        plane, _ = self.plane, translator(self.options.lang)
        keys = [side, f"{side}.sup"]
        if side == "var":
            keys = ["var", "quali.sup" if plane.family == "mca" else "quanti.sup"]
        if side == "var" and self._choice in ("mca.cor", "var"):
            elements = plane.variables()
            return elements, [plane.variable_points(own, _) for own in elements]
        if side == "var" and self._choice == "quanti.sup":
            keys = ["quanti.sup"]
        if not (elements := [plane.elements[key] for key in keys if key in plane.elements]):
            raise InputError("choice is 'quanti.sup', but the analysis has no such variable.")
        shown = []
        for element in elements:
            if (factors := self._scaling(element, SIDES[plane.family].index(side))) is not None:
                points = plane.points(element, _)
                shown.append((element, replace(points, coordinates=points.coordinates * factors)))
        return [element for element, _points in shown], [points for _element, points in shown]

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
            parts = set(np.atleast_1d(np.array(geom, dtype=object)))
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
        elif own.alpha is not None and own.alpha != 1:
            points = replace(points, shades=np.full(count, own.alpha))
        # A marker has one colour here. R's fill, where it is given, is the one that shows most.
        is_white = own.fill is None or (isinstance(own.fill, str) and own.fill == "white")
        color = own.col if is_white else own.fill
        if color is None:
            if is_biplot and element.key == "ind" and self.plane.family == "mca":
                return replace(points, color=INDIVIDUALS.color)
            beside_groups = is_biplot and element.key != self._first and "groups" in titles
            return replace(points, color=BESIDE_GROUPS.color) if beside_groups else points
        if isinstance(color, str) and color in _MEASURES:
            if titles.setdefault("values", color) != color:
                raise InputError(f"A map has one colour bar: {titles['values']!r} or {color!r}.")
            return replace(points, values=self._measure(element, "The colour", color))
        if np.ndim(color) == 0:
            return replace(points, color=r_colors(color, 1)[0])
        given = pd.Series(color)
        if len(given) != count:
            raise InputError(f"The colour has {len(given):,} values for {count:,} points.")
        if pd.api.types.is_numeric_dtype(given) and given.dtype != bool:
            titles["values"] = given.name
            return replace(points, values=given.to_numpy(dtype=float))
        distinct = given.unique()
        is_text = given.dtype != "category" and all(len(str(each)) > 2 for each in distinct)
        if is_text and all(map(is_color_like, r_colors(distinct, len(distinct)))):
            return replace(points, colors=[to_hex(each) for each in r_colors(given, count)])
        return self._grouped(points, given.astype("category"), titles)

    def _grouped(
        self, points: plots.Points, groups: pd.Series, titles: dict[str, object]
    ) -> plots.Points:
        titles["groups"] = groups.name
        palette = r_palette(self.options.palette, groups.nunique(dropna=False))
        shape = self.sides[self._first].shape or self.options.pointshape
        return replace(points, groups=groups, palette=palette, marker=PCH.get(shape))

    def _outlined(self, points: plots.Points) -> plots.Points:
        options, factors = self.options, self.factors()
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
            named=factors is not None and factors.shape[1] > 1,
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
