"""factoextra's tables of a simple or multiple correspondence analysis."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import PointCloud
from furtado_py.errors import InputError, check_result, warn_of_fault
from furtado_py.r._ade4.results import Dudi, DudiAcm, DudiCoa
from furtado_py.r._arguments import match_choice
from furtado_py.r._axes import point_frames
from furtado_py.r._ca.results import Ca
from furtado_py.r._factoextra.results import Extract, taken_over
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._names import row_numbers

Simple = CAResult | Ca | DudiCoa
Multiple = MCAResult | DudiAcm


def get_ca(res_ca: Simple, element: str = "row") -> Extract:
    """The active rows ("row") or columns ("col") of a result of `CA`, `ca` or `dudi_coa`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_ca(fp.r.ca(fp.datasets.commutes()), "col").contrib.sum().round().tolist()
    [100.0, 100.0, 100.0, 100.0]
    """
    side = match_choice("element", element, ("row", "col"))
    if isinstance(res_ca, CAResult):
        return taken_over(f"ca_{side}", res_ca[side])
    if isinstance(res_ca, DudiCoa):
        return _of_dudi(f"ca_{side}", res_ca, is_rows=side == "row")
    check_result(res_ca, Ca, "CA, ca or dudi_coa")
    standard, names = np.asarray(res_ca[f"{side}coord"]), res_ca[f"{side}names"]
    active = ~np.isnan(res_ca[f"{side}mass"])
    values = res_ca.sv[: standard.shape[1]]
    if len(values) < len(res_ca.sv):
        warn_of_fault(
            "factoextra-recycled-axes",
            "With fewer axes than there are, factoextra multiplies the coordinates by the wrong "
            "singular values. Here each axis has its own.",
        )
    masses, distances = res_ca[f"{side}mass"][active], res_ca[f"{side}dist"][active]
    cloud = PointCloud(masses, standard[active], values, distances**2)
    labels = pd.Index(row_numbers(len(active)) if names is None else names)[active]
    return Extract(f"ca_{side}", **point_frames(cloud, labels, "Dim."), inertia=cloud.inertias)


def get_ca_row(res_ca: Simple) -> Extract:
    """The active rows of a simple correspondence analysis; see `get_ca`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_ca_row(fp.r.CA(fp.datasets.commutes())).coord.shape
    (6, 4)
    """
    return get_ca(res_ca, "row")


def get_ca_col(res_ca: Simple) -> Extract:
    """The active columns of a simple correspondence analysis; see `get_ca`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_ca_col(fp.r.CA(fp.datasets.commutes())).coord.shape
    (5, 4)
    """
    return get_ca(res_ca, "col")


def get_mca(res_mca: Multiple, element: str = "var") -> Extract:
    """One side of a result of `MCA` or `dudi_acm`.

    ``element`` is "var" for the categories, "ind" for the individuals, "mca.cor" for the variables'
    correlation ratios, or "quanti.sup" for the correlations of the supplementary numbers.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.MCA(fp.datasets.penguins()[["species", "island"]], ncp=2)
    >>> fp.r.get_mca(res, "mca.cor").coord.round(3)
             Dim 1  Dim 2
    species  0.907  0.729
    island   0.907  0.729
    """
    side = match_choice("element", element, ("var", "ind", "mca.cor", "quanti.sup"))
    check_result(res_mca, Multiple, "MCA or dudi_acm")
    if side == "quanti.sup":
        if not isinstance(res_mca, MCAResult) or res_mca.quanti_sup is None:
            raise InputError("The analysis has no quanti_sup.")
        return Extract(side, res_mca.quanti_sup.coord)
    if side == "mca.cor":
        return Extract(side, res_mca["cr"] if "cr" in res_mca else res_mca["var"].eta2)
    if isinstance(res_mca, MCAResult):
        return taken_over(f"mca_{side}", res_mca[side])
    return _of_dudi(f"mca_{side}", res_mca, is_rows=side == "ind")


def get_mca_var(res_mca: Multiple, element: str = "var") -> Extract:
    """The categories of a multiple correspondence analysis, or its variables; see `get_mca`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_mca_var(fp.r.MCA(fp.datasets.penguins()[["species", "island"]])).cos2.shape
    (6, 4)
    """
    return get_mca(res_mca, match_choice("element", element, ("var", "mca.cor", "quanti.sup")))


def get_mca_ind(res_mca: Multiple) -> Extract:
    """The active individuals of a multiple correspondence analysis; see `get_mca`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_mca_ind(fp.r.MCA(fp.datasets.penguins()[["species", "island"]])).coord.shape
    (344, 4)
    """
    return get_mca(res_mca, "ind")


def _of_dudi(kind: str, result: Dudi, is_rows: bool) -> Extract:
    squares, lw, cw = result.tab.to_numpy() ** 2, np.asarray(result.lw), result.cw.to_numpy()
    masses, standard = (lw, result.l1) if is_rows else (cw, result.c1)
    distances = squares @ cw if is_rows else lw @ squares
    cloud = PointCloud(masses, standard.to_numpy(), np.sqrt(result.eig[: result.nf]), distances)
    # factoextra has no inertias for these.
    inertias = np.array([np.nan]) if kind.startswith("ca") else None
    return Extract(kind, **point_frames(cloud, standard.index, "Dim."), inertia=inertias)
