"""R's ``cancor``."""

import numpy as np

from furtado_py._core.canonical.pairs import decompose_cosines
from furtado_py._core.canonical.whitening import Basis, NotFinite, whiten_data
from furtado_py._core.moments import Columns
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray, SeriesOrArray
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.numeric import Parts, require_finite
from furtado_py._inputs.sets import paired_sets, report_set_aside, require_width
from furtado_py.errors import InputError
from furtado_py.r._arguments import finite_block, is_flag
from furtado_py.r._arrays import named
from furtado_py.r._results import RList


class Cancor(RList):
    """The correlations, each set's coefficients, and the centres that `cancor` subtracted."""

    cor: Floats
    xcoef: FrameOrArray
    ycoef: FrameOrArray
    xcenter: SeriesOrArray
    ycenter: SeriesOrArray


def cancor(
    x: TableLike, y: TableLike, xcenter: bool | VectorLike = True, ycenter: bool | VectorLike = True
) -> Cancor:
    """Canonical correlations, as R's ``stats::cancor``.

    With X = Qx Rx and Y = Qy Ry for the centred sets and Qx'Qy = U D V', ``cor`` is D, ``xcoef``
    is Rx⁻¹U and ``ycoef`` Ry⁻¹V. Both are square, and their variates have a sum of squares of 1:
    multiply by sqrt(n - 1) for variance 1.

    Parameters
    ----------
    x, y
        Numeric tables of the same rows, with no missing cell. Constant and collinear columns are
        left out of the coefficients, as in R, and named in a warning.
    xcenter, ycenter
        True to centre on the means, False not to centre, or the values to subtract.

    References
    ----------
    Hotelling (1936), Relations between two sets of variates, Biometrika 28.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> fp.r.cancor(soils[["Ca", "Mg"]], soils[["SB", "t"]]).cor.round(6)
    array([0.999723, 0.220494])
    """
    first, second = paired_sets(x, y)
    p, q = first.shape[1], second.shape[1]
    require_width(p + q)
    origin = None
    if xcenter is not True or ycenter is not True:
        origin = np.concatenate([_origin(xcenter, p, "xcenter"), _origin(ycenter, q, "ycenter")])
    try:
        data = Columns(first.parts + second.parts, origin=origin)
        centre, whitening = whiten_data(data, p, householder_signs=True)
    except NotFinite:
        require_finite(first, "x")
        require_finite(second, "y")
        raise InputError("The values are too large: their sums overflow.") from None
    if whitening.cross.shape != (p, q):
        report_set_aside(whitening.x, first.columns, "x")
        report_set_aside(whitening.y, second.columns, "y")
    left, correlations, right = decompose_cosines(whitening.cross, complete=True)
    means = centre.mean
    return Cancor(
        correlations,
        _coefficients(whitening.x, left, first),
        _coefficients(whitening.y, right, second),
        named(means[:p], first.columns if xcenter is True else None),
        named(means[p:], second.columns if ycenter is True else None),
    )


def _origin(center: bool | VectorLike, width: int, name: str) -> Floats:
    if is_flag(center):
        return np.full(width, np.nan if center else 0.0)
    return np.resize(finite_block(np.ravel(center), name).values, width)  # R recycles it


def _coefficients(basis: Basis, directions: Floats, table: Parts) -> FrameOrArray:
    names = None if table.columns is None else table.columns[basis.kept]
    return named(basis.solve(directions), names)
