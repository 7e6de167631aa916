"""R's ``cmdscale``."""

import numpy as np
from scipy.spatial.distance import squareform

from furtado_py._core.correspondence.singular import leading_eigh, noise_level
from furtado_py._core.r_signs.eigen import LARGEST_ORDERED, symmetric_eigen
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.matrices import symmetric_values
from furtado_py.errors import InputError, check_count, warn, warn_of_fault
from furtado_py.r._arguments import square_block
from furtado_py.r._arrays import named
from furtado_py.r._clusters.distances import Dist, as_dist, finite_distances
from furtado_py.r._results import RList

MAX_POINTS = 5_000
MAX_POINTS_TO_ADD = 1_000


class Cmdscale(RList):
    """The ``points``, all eigenvalues, the centred squares, the added constant, and the fit."""

    points: FrameOrArray
    eig: Floats | None
    x: Floats | None
    ac: float
    GOF: Floats


def cmdscale(
    d: Dist | TableLike,
    k: int = 2,
    eig: bool = False,
    add: bool = False,
    x_ret: bool = False,
    list_: bool | None = None,
) -> FrameOrArray | Cmdscale:
    """Classical scaling: points in ``k`` dimensions whose distances are near the given ones.

    They are the eigenvectors of the doubly centred −d²/2, times the roots of the eigenvalues.

    Parameters
    ----------
    d : Dist or square matrix
        Between at most 5,000 points, or 1,000 with ``add``. Up to 400 the signs are R's.
    k : int
    eig, x_ret : bool
        Also return all eigenvalues, and the doubly centred squares.
    add : bool
        First add the least constant that makes the distances Euclidean (Cailliez 1983).
    list_ : bool, optional
        Return a list rather than the points. Any of the three above implies it.

    References
    ----------
    Gower (1966), Biometrika 53; Mardia (1978), Communications in Statistics A7.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.cmdscale(fp.r.dist([1, 2, 6]), k=1).round(6).tolist()
    [[-2.0], [-1.0], [3.0]]
    """
    if not isinstance(d, Dist):
        symmetric_values(square_block(d, "d"), "d")
    d = as_dist(d)
    limit = MAX_POINTS_TO_ADD if add else MAX_POINTS
    if not 2 <= d.Size <= limit:
        raise InputError(f"cmdscale places from 2 to {limit:,} points, and there are {d.Size:,}.")
    k = check_count("k", k, 1, d.Size - 1)
    listed = eig or add or x_ret if list_ is None else list_
    constant = _additive_constant(squareform(finite_distances(d))) if add else 0.0
    centred = _doubly_centred(squareform((finite_distances(d) + constant) ** 2))
    if d.Size <= LARGEST_ORDERED:
        values, vectors = symmetric_eigen(-centred / 2)
    else:
        values, vectors = leading_eigh(-centred / 2, None if listed else k)
    positive = int((values[:k] > 0).sum())
    real = int((values[:k] > noise_level(d.Size) * values[0]).sum())
    if real < positive:
        warn_of_fault(
            "cmdscale-null-axes",
            f"The points span only {real} of the {k} dimensions. R adds rounding noise as more.",
        )
    elif real < k:
        warn(f"Only {real} of the first {k} eigenvalues are positive.")
    points = named(vectors[:, :real] * np.sqrt(values[:real]), d.Labels)
    if not listed:
        return points
    fit = values[:real].sum() / np.array([np.abs(values).sum(), values[values > 0].sum()])
    return Cmdscale(points, values if eig else None, centred if x_ret else None, constant, fit)


def _doubly_centred(square: Floats) -> Floats:
    """Rows and then columns, each summed in order: the last bit decides the axes' signs."""
    square = square - square.cumsum(axis=1)[:, -1:] / len(square)
    return square - square.cumsum(axis=0)[-1] / len(square)


def _additive_constant(distances: Floats) -> float:
    blocks = [
        [np.zeros_like(distances), -_doubly_centred(distances**2)],
        [-np.eye(len(distances)), 2 * _doubly_centred(distances)],
    ]
    return float(np.linalg.eigvals(np.block(blocks)).real.max())
