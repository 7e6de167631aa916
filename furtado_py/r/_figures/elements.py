"""Any correspondence or principal component analysis of R, as sets of points under R's names."""

import warnings
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from furtado_py import plots
from furtado_py._core.types import Floats
from furtado_py._display.language import Translate
from furtado_py.errors import DiffersFromR, InputError, warn
from furtado_py.plots._canvas import Style, style
from furtado_py.plots._choices import AxisNumbers, axis_titles, positions
from furtado_py.r import _positions
from furtado_py.r._ade4.results import DudiAcm, DudiCoa
from furtado_py.r._ca.results import Ca
from furtado_py.r._factoextra.components import get_pca
from furtado_py.r._factoextra.correspondence import get_ca, get_mca
from furtado_py.r._factoextra.eigenvalues import get_eigenvalue
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._results import RList

SIDES = {"ca": ("row", "col"), "mca": ("ind", "var"), "pca": ("ind", "var")}
SUPPLEMENTARY = ("row.sup", "col.sup", "ind.sup", "quali.sup", "quanti.sup")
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

    @property
    def inertias(self) -> Floats:
        return self.eigenvalues.to_numpy()[self.kept, 0]

    def titles(self, _: Translate) -> list[str]:
        return axis_titles(self.kept, self.eigenvalues.iloc[:, 1], _)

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
        """What the contributions imply. A point at the centre gets 0."""
        assert element.contrib is not None
        inertias = self.eigenvalues.to_numpy()[: element.coord.shape[1], 0]
        return _ratio(element.contrib * inertias / 100, element.coord**2)

    def points(self, element: Element, _: Translate) -> plots.Points:
        """The points in their usual look. Those that contribute most are labelled first."""
        side, _dot, extra = element.key.partition(".")
        name, look = self._look(side, _)
        priorities = self.measure(element, "coord" if element.contrib is None else "contrib")
        assert priorities is not None
        is_arrow = side == "quanti" or (side, self.family) == ("var", "pca")
        return plots.Points(
            self.coordinates(element),
            _("{name} (supplementary)").format(name=name) if extra else name,
            style(2).color if element.key == "ind.sup" else look.color,
            look.marker,
            hollow=bool(extra),
            labels=np.nan_to_num(priorities),
            arrows=is_arrow,
            symbols=not is_arrow,
        )

    def _look(self, side: str, _: Translate) -> tuple[str, Style]:
        is_pca = self.family == "pca"
        return {
            "row": (_("Rows"), style(0)),
            "col": (_("Columns"), style(1)),
            "ind": (_("Individuals"), style(0)),
            "var": (_("Variables") if is_pca else _("Categories"), style(1)),
            "quali": (_("Categories"), Style("#333333", "s")),
            "quanti": (_("Variables"), Style(style(2).color, "o")),
        }[side]

    def variables(self) -> list[Element]:
        """Each variable of a multiple analysis at its η², or its r²."""
        assert isinstance(self.result, MCAResult | DudiAcm)
        found = [Element("var", get_mca(self.result, "mca.cor").coord)]
        if "quali.sup" in self.elements:
            found.append(Element("quali.sup", self.result["quali.sup"].eta2))
        if "quanti.sup" in self.elements:
            found.append(Element("quanti.sup", self.elements["quanti.sup"].coord ** 2))
        return found

    def variable_points(self, element: Element, _: Translate) -> plots.Points:
        number = ("var", "quali.sup", "quanti.sup").index(element.key)
        name = (_("Active"), _("Supplementary"), _("Measurements (r²)"))[number]
        priorities = self.measure(element, "coord")
        assert priorities is not None
        color, marker = style(number)
        coordinates = self.coordinates(element)
        return plots.Points(coordinates, name, color, marker, bool(number), labels=priorities)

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
        return frame.iloc[:, _positions.positions(chosen, frame.columns, argument)]


def plane_of(result: RList, axes: AxisNumbers, family: str | None = None, most: int = 2) -> Plane:
    """The points of a result, which must be of this ``family`` if one is given."""
    family = family or _family(result)
    sides: tuple[str, ...] = SIDES[family]
    if family == "pca" and isinstance(result, RList) and not _has_scores(result):
        sides = ("var",)
    elements = {side: _active(result, family, side) for side in sides}
    for key in SUPPLEMENTARY:
        if isinstance(result, CAResult | MCAResult | PCAResult) and key in result:
            elements[key] = _element(key, result[key])
        elif isinstance(result, Ca) and key in ("row.sup", "col.sup"):
            elements |= _supplementary_of_ca(result, key)
    kept = positions(axes, elements[sides[-1]].coord.shape[1], most=most)
    return Plane(result, family, get_eigenvalue(result), elements, kept)


def _family(result: RList) -> str:
    if isinstance(result, CAResult | Ca | DudiCoa):
        return "ca"
    if isinstance(result, MCAResult | DudiAcm):
        return "mca"
    if isinstance(result, PCAResult) or (isinstance(result, RList) and "sdev" in result):
        return "pca"
    raise InputError(
        "This figure takes a result of CA, ca, dudi_coa, MCA, dudi_acm, PCA, prcomp or princomp; "
        f"got a {type(result).__name__}."
    )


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


def _supplementary_of_ca(result: Ca, key: str) -> dict[str, Element]:
    side = key.removesuffix(".sup")
    extra, names = np.isnan(result[f"{side}mass"]), result[f"{side}names"]
    if not extra.any():
        return {}
    standard = np.asarray(result[f"{side}coord"])
    labels = np.arange(1, len(standard) + 1) if names is None else names
    coord = pd.DataFrame(standard * result.sv[: standard.shape[1]], labels)[extra]
    cos2 = coord.div(result[f"{side}dist"][extra], axis=0) ** 2
    placed = coord.notna().all(axis=1).to_numpy()  # an empty row has no place
    return {key: Element(key, coord[placed], cos2[placed])}


def _ratio(above: pd.DataFrame, below: pd.DataFrame) -> Floats:
    sums = np.nansum(below.to_numpy(), axis=1)
    return np.nansum(above.to_numpy(), axis=1) / np.where(sums > 0, sums, np.inf)
