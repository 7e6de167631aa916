"""Normal discriminant rules (Ripley 1996, chapters 2 and 3).

A deviance is −2 times a log density, up to what all groups share: a squared Mahalanobis distance,
plus the log determinant of a group's own covariances. Cases are rows, and groups are columns.
"""

import numpy as np
from scipy import special

from furtado_py._core.types import Floats, Indices


def sphering(within: Floats, spreads: Floats, tolerance: float) -> Floats:
    """Coefficients of uncorrelated variates of variance 1, as many as exceed the tolerance.

    The products of ``within`` are the covariances. This route and the next give MASS's signs.
    """
    _, values, vectors = np.linalg.svd(within / spreads, full_matrices=False)
    kept = values > tolerance
    return vectors[kept].T / values[kept] / spreads[:, None]


def discriminant_axes(between: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """The singular values and directions of the groups' weighted, centred, sphered means."""
    _, values, vectors = np.linalg.svd(between, full_matrices=False)
    count = min(int((values > tolerance * values[0]).sum()), len(between) - 1)
    return values[:count], vectors[:count].T


def posterior(deviances: Floats, prior: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return special.softmax(np.log(prior) - deviances / 2, axis=1)


def linear_left_out(within: Floats, means: Floats, codes: Indices, df: int) -> Floats:
    """Each row's distances under the fit without it, by Sherman and Morrison's update.

    Rows and means are sphered by the covariances with divisor ``df``. A row whose leaving makes
    those singular gets NaN.
    """
    rows, counts = np.arange(len(codes)), np.bincount(codes)
    growth = (counts / (counts - 1))[codes, None]
    own = np.einsum("ij,ij->i", within, within)[:, None]
    along = within @ means.T
    along = along[rows, codes][:, None] - along
    between = ((means[:, None] - means) ** 2).sum(axis=2)
    plain, products = own + 2 * along + between[codes], own + along
    plain[rows, codes], products[rows, codes] = (growth**2 * own)[:, 0], (growth * own)[:, 0]
    return (df - 1) / df * (plain + growth * products**2 / (df * _left(growth * own / df)))


def quadratic_left_out(own: Floats, counts: Indices, divisors: Indices, width: int) -> Floats:
    """Each row's deviance in its own group without it, less the whole group's log determinant."""
    growth, shrinkage = counts / (counts - 1), (divisors - 1) / divisors
    left = _left(growth * own / divisors)
    return growth**2 * shrinkage * own / left + np.log(left) - width * np.log(shrinkage)


def _left(leverages: Floats) -> Floats:
    return np.where(leverages < 1 - 1e-10, 1 - leverages, np.nan)
