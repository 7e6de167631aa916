"""The outline of a group of points: an ellipse, or its convex hull."""

from dataclasses import dataclass

import numpy as np
from matplotlib.patches import Ellipse, Patch, Polygon
lazy from scipy.spatial import ConvexHull

from furtado_py._core.types import Floats
from furtado_py.errors import check_choice, check_fraction

KINDS = ("norm", "t", "confidence", "observations", "euclid", "convex")
_T_DEGREES = 5


@dataclass(frozen=True)
class Regions:
    """How to outline each group of a set of :class:`Points`.

    Attributes
    ----------
    kind : str or None
        With S the group's covariance matrix and n its size, an ellipse holds the points within a
        squared Mahalanobis distance of the mean. ``"norm"``: 2 F(2, n − 1), and ``"t"`` the same
        on the robust S of a t distribution with 5 degrees of freedom, both for n ≥ 4.
        ``"observations"``: χ²(2). ``"confidence"``: χ²(2) / n, a region for the mean.
        ``"euclid"`` is a circle of radius ``level``, and ``"convex"`` the hull. None draws none.
    level : float
    opacity : float
        Of the fill.
    centres, named : bool
        Mark each group's mean; and label it with the group's name.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> corners = pd.DataFrame([[0, 0], [2, 0], [0, 1], [2, 1]])
    >>> ax = fp.plots.point_map([fp.plots.Points(corners, regions=fp.plots.Regions("confidence"))])
    >>> round(float(ax.patches[0].width), 2)
    2.83
    """

    kind: str | None = "norm"
    level: float = 0.95
    opacity: float = 0.1
    centres: bool = True
    named: bool = False

    def __post_init__(self) -> None:
        if self.kind is not None:
            check_choice("The kind of ellipse", self.kind, KINDS)
        if self.kind != "euclid":
            check_fraction("level", self.level)


def outline(regions: Regions, xy: Floats, weights: Floats) -> Patch | None:
    """The shape round points that count ``weights`` times each. Too few points have none."""
    if regions.kind == "convex":
        return Polygon(_hull(xy))
    n = weights.sum()
    if regions.kind is None or n < (4 if regions.kind in ("norm", "t") else 2):
        return None
    centre = np.average(xy, axis=0, weights=weights)
    spread = (weights * (xy - centre).T) @ (xy - centre) / (n - 1)
    if regions.kind == "euclid":
        return Ellipse(tuple(centre), 2 * regions.level, 2 * regions.level)
    if regions.kind == "t":
        centre, spread = _robust_moments(xy, weights, centre, spread)
    # Both quantiles have closed forms in two dimensions.
    chi_square = -2 * np.log1p(-regions.level)
    twice_f = (n - 1) * np.expm1(chi_square / (n - 1))
    distance = {"confidence": chi_square / n, "observations": chi_square}.get(regions.kind, twice_f)
    variances, axes = np.linalg.eigh(spread)
    height, width = 2 * np.sqrt(distance * variances.clip(0))
    return Ellipse(tuple(centre), width, height, angle=np.degrees(np.arctan2(*axes[::-1, 1])))


def _robust_moments(
    xy: Floats, weights: Floats, centre: Floats, spread: Floats
) -> tuple[Floats, Floats]:
    """The centre and scatter of a t distribution, by EM (Kent, Tyler and Vardi 1994)."""
    for _step in range(100):
        distances = ((xy - centre) @ np.linalg.pinv(spread) * (xy - centre)).sum(axis=1)
        own = weights * (_T_DEGREES + 2) / (_T_DEGREES + distances)
        centre = np.average(xy, axis=0, weights=own)
        spread = (own * (xy - centre).T) @ (xy - centre) / weights.sum()
    return centre, spread


def _hull(xy: Floats) -> Floats:
    distinct = np.unique(xy, axis=0)
    if len(distinct) < 3:
        return distinct
    # Joggling lets points on one line have a hull.
    return distinct[ConvexHull(distinct, qhull_options="QJ").vertices]
