"""Any correspondence or principal component analysis of R, as sets of points under R's names."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.typing import ColorType

from furtado_py import plots
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py.errors import DiffersFromR, InputError, not_the_result, warn
from furtado_py.plots._canvas import COLORS, Style, style
from furtado_py.plots._choices import AxisNumbers, axis_positions, axis_titles
from furtado_py.plots._circle import circle_map
from furtado_py.r._ade4.results import DudiAcm, DudiCoa
from furtado_py.r._ca.results import Ca
from furtado_py.r._factoextra.components import get_pca
from furtado_py.r._factoextra.correspondence import get_ca, get_mca
from furtado_py.r._factoextra.eigenvalues import get_eigenvalue
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._figures.ca import ca_cloud
from furtado_py.r._positions import positions
from furtado_py.r._results import RList

SIDES = {"ca": ("row", "col"), "mca": ("ind", "var"), "pca": ("ind", "var")}
SUPPLEMENTARY = ("row.sup", "col.sup", "ind.sup", "quali.sup", "quanti.sup")
VARIABLES = ("var", "quali.sup", "quanti.sup")
_TABLES = {"ca": get_ca, "mca": get_mca, "pca": get_pca}


@dataclass(frozen=True, eq=False)
class Element:
    """One set of points, with a column for each axis in each table that it has."""

    key: str
    coord: pd.DataFrame
    cos2: pd.DataFrame | None = None
    contrib: pd.DataFrame | None = None
    v_test: pd.DataFrame | None = None
    cor: pd.DataFrame | None = None
    faults: tuple[DiffersFromR, ...] = ()
    """What to warn of if the squared cosines are shown."""


@dataclass(frozen=True, eq=False)
class Plane:
    """An analysis on the axes that a figure shows."""

    result: RList
    family: str
    eigenvalues: pd.DataFrame
    elements: dict[str, Element] = field(repr=False)
    kept: list[int]
    lang: str
    shows_eta2: bool = False

    @property
    def inertias(self) -> Floats:
        return self.eigenvalues.to_numpy()[self.kept, 0]

    def among(self, keys: Sequence[str]) -> list[Element]:
        """Those of these elements that the analysis has."""
        return [self.elements[key] for key in keys if key in self.elements]

    def with_eta2(self) -> Self:
        """With the variables of a multiple analysis at their η² or r², in place of categories."""
        if not isinstance(self.result, MCAResult | DudiAcm):
            raise InputError("Only the variables of MCA or dudi_acm have correlation ratios.")
        tables = {"var": get_mca(self.result, "mca.cor").coord}
        if "quali.sup" in self.elements:
            tables["quali.sup"] = self.result["quali.sup"].eta2
        if "quanti.sup" in self.elements:
            tables["quanti.sup"] = self.elements["quanti.sup"].coord ** 2
        variables = {key: Element(key, table) for key, table in tables.items()}
        return replace(self, elements=self.elements | variables, shows_eta2=True)

    def coordinates(self, element: Element) -> pd.DataFrame:
        return element.coord.iloc[:, self.kept]

    def measure(self, element: Element, name: str) -> Floats | None:
        """A number for each point, by R's name for it; None if these points have none."""
        xy = self.coordinates(element).to_numpy()
        if name in ("x", "y"):
            return xy[:, 0 if name == "x" else -1]
        if name == "coord":
            return (xy**2).sum(axis=1)
        if name == "v.test" and element.v_test is not None:
            return np.abs(element.v_test.to_numpy()[:, self.kept]).max(axis=1)
        if name == "contrib" and element.contrib is not None:
            return element.contrib.to_numpy()[:, self.kept] @ self.inertias / self.inertias.sum()
        if name == "cos2" and element.cos2 is not None:
            for fault in element.faults:
                warn(fault)
            return element.cos2.to_numpy()[:, self.kept].sum(axis=1)
        if name == "dist" and element.cos2 is not None:
            return _ratio(element.coord**2, element.cos2)
        if name == "inertia" and element.contrib is not None and element.cos2 is not None:
            return self.masses(element) * _ratio(element.coord**2, element.cos2)
        return None

    def masses(self, element: Element) -> Floats:
        """From contribution = mass × coord² / inertia. A point at the centre gets 0."""
        assert element.contrib is not None
        inertias = self.eigenvalues.to_numpy()[: element.coord.shape[1], 0]
        return _ratio(element.contrib * inertias / 100, element.coord**2)

    def points(self, element: Element) -> plots.Points:
        """The points in their usual look. Those that contribute most are labelled first."""
        name, (color, marker) = self._look(element.key)
        priorities = self.measure(element, "coord" if element.contrib is None else "contrib")
        assert priorities is not None
        is_numeric = element.key == "quanti.sup" or (element.key, self.family) == ("var", "pca")
        is_arrow = is_numeric and not self.shows_eta2
        return plots.Points(
            self.coordinates(element),
            name,
            COLORS[2] if element.key == "ind.sup" else color,
            marker,
            hollow=element.key in SUPPLEMENTARY,
            labels=np.nan_to_num(priorities),
            arrows=is_arrow,
            symbols=not is_arrow,
        )

    def _look(self, key: str) -> tuple[str, Style]:
        _ = translator(self.lang)
        if self.shows_eta2 and key in VARIABLES:
            names = _("Active"), _("Supplementary"), _("Measurements (r²)")
            return names[VARIABLES.index(key)], style(VARIABLES.index(key))
        name, look = {
            "row": (_("Rows"), style(0)),
            "col": (_("Columns"), style(1)),
            "ind": (_("Individuals"), style(0)),
            "var": (_("Variables") if self.family == "pca" else _("Categories"), style(1)),
            "quali": (_("Categories"), Style("#333333", "s")),
            "quanti": (_("Variables"), Style(COLORS[2], "o")),
        }[key.removesuffix(".sup")]
        return _("{name} (supplementary)").format(name=name) if key in SUPPLEMENTARY else name, look

    def draw(
        self, sets: Sequence[plots.Points], circle: ColorType | None = None, **options: Any
    ) -> Axes:
        """A ``point_map`` on these axes. ``circle`` is the colour of a unit circle."""
        titles = axis_titles(self.kept, self.eigenvalues.iloc[:, 1], translator(self.lang))
        options |= {"ranked_together": self.shows_eta2, "lang": self.lang}
        if circle is None:
            return plots.point_map(sets, titles, **options)
        return circle_map(sets, titles, color=circle, **options)

    @property
    def has_circle(self) -> bool:
        """Whether the variables of a principal component analysis stand at correlations."""
        variables = self.elements["var"]
        assert variables.cor is not None
        if variables.cor.isna().all(axis=None):  # a truncated prcomp
            return bool(np.ndim(self.result["scale"]))
        return np.allclose(variables.coord, variables.cor.fillna(0))

    def data(self) -> pd.DataFrame:
        """The columns that FactoMineR was given, on the active rows."""
        result = self.result
        if not isinstance(result, CAResult | MCAResult | PCAResult):
            raise InputError("This result holds no data, so give habillage as each point's group.")
        if isinstance(result, CAResult):
            frame, extra = result.call.Xtot, result.call.row_sup
        else:
            frame, extra = result.call.X, result.call.ind_sup
        return frame if extra is None else frame.iloc[np.delete(np.arange(len(frame)), extra - 1)]

    def columns(self, chosen: object, argument: str) -> pd.DataFrame:
        """Those of the `data` that are picked by name or by position."""
        frame = self.data()
        return frame.iloc[:, positions(chosen, frame.columns, argument)]


def plane_of(
    result: RList, axes: AxisNumbers, lang: str, family: str | None = None, most: int = 2
) -> Plane:
    """The points of a result, which must be of this ``family`` if one is given."""
    family = family or family_of(result)
    sides: tuple[str, ...] = SIDES[family]
    if family == "pca" and isinstance(result, RList) and not _has_scores(result):
        sides = ("var",)
    elements = [*(_active(result, family, side) for side in sides), *_supplementary(result)]
    kept = axis_positions(axes, elements[0].coord.shape[1], most=most)
    by_key = {element.key: element for element in elements}
    return Plane(result, family, get_eigenvalue(result), by_key, kept, lang)


def family_of(result: RList) -> str:
    if isinstance(result, CAResult | Ca | DudiCoa):
        return "ca"
    if isinstance(result, MCAResult | DudiAcm):
        return "mca"
    if isinstance(result, PCAResult) or (isinstance(result, RList) and "sdev" in result):
        return "pca"
    raise not_the_result(result, "CA, ca, dudi_coa, MCA, dudi_acm, PCA, prcomp or princomp")


def _has_scores(result: RList) -> bool:
    return any(name in result and result[name] is not None for name in ("ind", "x", "scores"))


def _active(result: RList, family: str, side: str) -> Element:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        own = _TABLES[family](result, side)  # type: ignore[operator]
    faults = [each.message for each in caught if isinstance(each.message, DiffersFromR)]
    return replace(_element(side, own), faults=tuple(faults))


def _element(key: str, points: RList) -> Element:
    names = [name for name in ("cos2", "contrib", "v_test", "cor") if name in points]
    return Element(key, points["coord"], **{name: points[name] for name in names})


def _supplementary(result: RList) -> Iterator[Element]:
    if isinstance(result, CAResult | MCAResult | PCAResult):
        yield from (_element(key, result[key]) for key in SUPPLEMENTARY if key in result)
    elif isinstance(result, Ca):
        for side in SIDES["ca"]:
            cloud = ca_cloud(result, side)
            if (standard := cloud.supplementary) is not None and len(standard):
                principal = standard * result.sv[: standard.shape[1]]
                cos2 = pd.DataFrame(np.asarray(cloud.supplementary_cos2))
                yield Element(f"{side}.sup", principal, cos2)


def _ratio(above: pd.DataFrame, below: pd.DataFrame) -> Floats:
    sums = np.nansum(below.to_numpy(), axis=1)
    return np.nansum(above.to_numpy(), axis=1) / np.where(sums > 0, sums, np.inf)
