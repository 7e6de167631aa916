"""R's ``varimax`` and ``promax``."""

from collections.abc import Callable

import numpy as np

from furtado_py._core.factors import (
    promax_rotation,
    unit_rows,
    varimax_as_in_r,
    varimax_by_planes,
    varimax_criterion,
)
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.sets import require_squarable
from furtado_py.errors import InputError, check_number, warn_of_fault
from furtado_py.r._components.pattern import Loadings
from furtado_py.r._observations import complete_rows
from furtado_py.r._results import RList

_SHORTFALL = 0.01  # a share of the criterion; with two clean factors, about 0.05 in a loading


class Rotation(RList):
    """The rotated ``loadings``, which are the given ones times ``rotmat``."""

    loadings: Loadings
    rotmat: Floats


def varimax(x: MatrixLike, normalize: bool = True, eps: float = 1e-5) -> Rotation | MatrixLike:
    """The orthogonal rotation under which the squared loadings of each factor vary most.

    Parameters
    ----------
    x : matrix
        Loadings. As in R, a single column comes back as it is.
    normalize : bool
        Give every row length 1 while rotating.
    eps : float
        Stop when the criterion grows by less than this share.

    References
    ----------
    Kaiser (1958), Psychometrika 23.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.varimax([[0.8, 0.3], [0.7, 0.4], [0.6, -0.5]]).loadings
    <BLANKLINE>
    Loadings:
    ...
    """
    return _rotated(x, lambda values: orthogonal_rotation(values, normalize, eps))


def promax(x: MatrixLike, m: float = 4) -> Rotation | MatrixLike:
    """The oblique rotation towards the varimax loadings raised to the power ``m``.

    References
    ----------
    Hendrickson and White (1964), British Journal of Statistical Psychology 17.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.promax([[0.8, 0.3], [0.7, 0.4], [0.6, -0.5]]).loadings.shape
    (3, 2)
    """
    return _rotated(x, lambda values: oblique_rotation(values, m))


def orthogonal_rotation(loadings: Floats, normalize: bool = True, eps: float = 1e-5) -> Floats:
    """R's rotation, unless that falls clearly short of the maximum."""
    rows = unit_rows(loadings) if normalize else loadings
    rotation = varimax_as_in_r(rows, check_number("eps", eps))
    within_reach = varimax_criterion(rows @ varimax_by_planes(rows, rotation, 1))
    if varimax_criterion(rows @ rotation) >= (1 - _SHORTFALL) * within_reach:
        return rotation
    warn_of_fault(
        "varimax-stops-short",
        "R's varimax stops over 1% short of the criterion's maximum here. Ours is at the maximum.",
    )
    return varimax_by_planes(rows, rotation)


def oblique_rotation(loadings: Floats, m: float = 4) -> Floats:
    if np.linalg.matrix_rank(loadings) < loadings.shape[1]:
        raise InputError("A factor is empty or a combination of the others. Rotate fewer factors.")
    if check_number("m", m, 1) == 1:
        raise InputError(f"m must exceed 1; got {m!r}.")
    return promax_rotation(loadings, orthogonal_rotation(loadings), m)


def _rotated(x: MatrixLike, rotate: Callable[[Floats], Floats]) -> Rotation | MatrixLike:
    values, columns, index = complete_rows(x, "x")
    if values.shape[1] < 2:
        return x
    require_squarable(np.abs(values).max(axis=0), columns)
    rotation = rotate(values)
    return Rotation(Loadings(values @ rotation, index, columns), rotation)
