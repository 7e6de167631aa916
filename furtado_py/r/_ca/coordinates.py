"""The scalings of a map: R's ``cacoord``."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.map_types import MAP_TYPES
from furtado_py._inputs.kinds import Labels
from furtado_py.errors import check_result
from furtado_py.r._arguments import match_choice
from furtado_py.r._axes import axis_frame
from furtado_py.r._ca.results import Ca, Mjca
from furtado_py.r._positions import positions
from furtado_py.r._results import RList

_POWERS = {"standard": ((0, 0), (0, 0)), "principal": MAP_TYPES["symmetric"], **MAP_TYPES}


class Coordinates(RList):
    """The ``rows`` and the ``columns`` of a map, each with one column for each axis.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.cacoord(fp.r.ca([[6, 2], [2, 6], [1, 1]])).columns.shape
    (2, 1)
    """

    rows: pd.DataFrame
    columns: pd.DataFrame


def cacoord(
    obj: Ca | Mjca,
    type: str = "standard",
    dim: Labels = None,
    rows: bool | None = None,
    cols: bool | None = None,
) -> Coordinates | pd.DataFrame:
    """The coordinates of a `ca` or an `mjca` in one of the scalings of a map, as R's ``cacoord``.

    Parameters
    ----------
    obj : Ca or Mjca
    type : str
        What multiplies the standard coordinates, with sv the axis's singular value:

        ========================  ======  =======
        type                      rows    columns
        ========================  ======  =======
        "standard"                1       1
        "principal", "symmetric"  sv      sv
        "rowprincipal"            sv      1
        "symbiplot"               √sv     √sv
        "rowgab"                  sv      mass
        "rowgreen"                sv      √mass
        ========================  ======  =======

        "colprincipal", "colgab" and "colgreen" swap the two.
    dim : positions from 1, optional
        The axes; all by default.
    rows, cols : bool, optional
        ``rows=True`` alone gives the rows' table, and ``cols=True`` alone the columns'. As in R,
        ``cols=False`` alone gives the columns too.

    Returns
    -------
    Coordinates or DataFrame

    References
    ----------
    Nenadić and Greenacre (2007), Journal of Statistical Software 20(3).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.ca([[6, 2], [2, 6]])
    >>> fp.r.cacoord(fit, "principal", rows=True)["Dim1"].round(6).tolist()
    [-0.5, 0.5]
    """
    check_result(obj, Ca | Mjca, "ca or mjca")
    type = match_choice("type", type, tuple(_POWERS))
    if rows and not cols:
        return _scaled(obj, "row", _POWERS[type][0], dim)
    columns = _scaled(obj, "col", _POWERS[type][1], dim)
    if rows or (rows is None and cols is None):
        return Coordinates(_scaled(obj, "row", _POWERS[type][0], dim), columns)
    return columns


def _scaled(fit: Ca | Mjca, prefix: str, powers: tuple[float, float], dim: Labels) -> pd.DataFrame:
    standard, mass = np.asarray(fit[f"{prefix}coord"]), fit[f"{prefix}mass"]
    values = standard * fit.sv[: standard.shape[1]] ** powers[0]
    values *= mass[:, None] ** powers[1]
    # R numbers the categories of an mjca; their names serve better.
    names = fit.levelnames if isinstance(fit, Mjca) and prefix == "col" else fit[f"{prefix}names"]
    frame = axis_frame(values, None if names is None else pd.Index(names), "Dim")
    axes = positions(dim, frame.columns, "dim")
    return frame.iloc[:, axes] if len(axes) else frame
