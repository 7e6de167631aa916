"""Checks of the rows behind canonical pairs, each in time linear in their number.

They work on canonical coordinates: u and v, whose columns have variance 1 and are uncorrelated but
for the j-th of u with the j-th of v. For normal data these tests' null distributions do not depend
on the covariances, so it does not matter that the same rows chose the coordinates.
"""

import numpy as np
from scipy import special

from furtado_py._core.canonical.whitening import orthonormalize
from furtado_py._core.types import Floats

_BLOCK_CELLS = 2**15
_PRECISION = 1e-13
_DEPENDENT = 1e-14  # 1 - rho^2 below which v is u but for rounding, as R's rank rule has it
_MOST_SKEWED = 20  # third moments cost the cube of the width, so only so many columns are taken


def joint_coordinates(u: Floats, v: Floats, correlations: Floats, complements: Floats) -> Floats:
    """Uncorrelated columns of variance 1 that span both sets, the leading pairs first."""
    columns = []
    for j in range(max(u.shape[1], v.shape[1])):
        if j < u.shape[1]:
            columns.append(u[:, j])
        if j >= len(correlations):
            columns += list(v.T[j : j + 1])
        elif complements[j] > _DEPENDENT:
            columns.append((v[:, j] - correlations[j] * u[:, j]) / np.sqrt(complements[j]))
    return np.array(columns).T


def distance_cutoff(n: float, width: int, level: float) -> float:
    """The squared Mahalanobis distance that any of n normal rows exceeds with at most this chance.

    n d² / (n - 1)² is a beta variable (Wilks 1963).
    """
    if n <= width + 1:  # every row is then equally far out
        return np.inf
    return (n - 1) ** 2 / n * float(special.betainccinv(width / 2, (n - width - 1) / 2, level / n))


def mardia_skewness(z: Floats, weights: Floats) -> tuple[float, float]:
    """Mardia's b1 of the first joint coordinates, and its p-value, corrected for small n (1974)."""
    n, width = weights.sum(), min(z.shape[1], _MOST_SKEWED)
    # Of the moments of columns i, j and k, those with i <= j, k stand for the others.
    moments = [np.zeros((width - i, width - i)) for i in range(width)]
    height = _BLOCK_CELLS // width
    for start in range(0, len(z), height):
        block = z[start : start + height, :width].T
        weighted = block * weights[start : start + height]
        for i, own in enumerate(moments):
            own += (block[i:] * weighted[i]) @ block[i:].T
    squares = sum(own[0, 0] ** 2 + 3 * (own[1:] ** 2).sum() for own in moments)
    skewness = float(squares * n / (n - 1) ** 3)
    factor = (width + 1) * (n + 1) * (n + 3) / (6 * ((n + 1) * (width + 1) - 6))
    df = width * (width + 1) * (width + 2) / 6
    return skewness, float(special.chdtrc(df, factor * skewness))


def mardia_kurtosis(
    distances: Floats, weights: Floats, n: float, width: int
) -> tuple[float, float]:
    """Mardia's b2 of squared distances, and its two-sided p-value from its exact moments (1974)."""
    kurtosis = float(np.average(distances**2, weights=weights) * (n / (n - 1)) ** 2)
    mean = width * (width + 2) * (n - 1) / (n + 1)
    variance = 8 * width * (width + 2) * (n - 3) * (n - width - 1) * (n - width + 1)
    variance /= (n + 1) ** 2 * (n + 3) * (n + 5)
    if variance <= 0:
        return kurtosis, 1.0
    return kurtosis, float(2 * special.ndtr(-abs(kurtosis - mean) / np.sqrt(variance)))


def bend(u: Floats, v: Floats, weights: Floats, n: float) -> tuple[float, float]:
    """The share of a line's residual that a cubic explains, and the p-value of its F test.

    It is tried both ways, v on u and u on v; the stronger counts, and its p-value is doubled.
    """
    roots = np.sqrt(weights)
    powers = (
        np.array([roots, roots * own, roots * own**2, roots * own**2 * own]) for own in (u, v)
    )
    bases = [orthonormalize(own.T)[1] for own in powers]
    if n <= 4 or any(basis.shape[1] < 3 for basis in bases):  # two values cannot bend
        return 0.0, 1.0
    found = []
    for basis, other in (bases, bases[::-1]):
        residuals = other[:, 1] - basis[:, 1] * (basis[:, 1] @ other[:, 1])
        if residuals @ residuals <= _DEPENDENT:
            return 0.0, 1.0
        share = min(float(((residuals @ basis[:, 2:]) ** 2).sum() / (residuals @ residuals)), 1.0)
        terms = basis.shape[1]
        found.append((special.betaincc((terms - 2) / 2, (n - terms) / 2, share), share))
    pvalue, share = min(found)
    return float(share), min(2 * float(pvalue), 1.0)


def largest_changes(u: Floats, v: Floats) -> tuple[Floats, Floats]:
    """Each row's larger leverage in the two sets, and the most that it can move a correlation.

    Here and below, the rows are scaled so that taking one out takes its outer product from the
    identity, which is the cross-products of each set.
    """
    leverages = np.maximum(np.einsum("ij,ij->i", u, u), np.einsum("ij,ij->i", v, v))
    return leverages, 2 * leverages / np.maximum(1 - leverages, _PRECISION)


def first_correlation_without(u: Floats, v: Floats, correlations: Floats) -> Floats:
    """The first canonical correlation without each row, exactly and with no refit.

    No row may have a leverage of 1, since its set would lose a dimension.
    """
    height = max(1, _BLOCK_CELLS // len(correlations))
    blocks = [slice(start, start + height) for start in range(0, len(u), height)]
    return np.concatenate([[], *(_bisect(u[rows], v[rows], correlations) for rows in blocks)])


def _bisect(u: Floats, v: Floats, correlations: Floats) -> Floats:
    """Bisection on the number of correlations above r.

    The correlations are the positive roots of det [[-r Sxx, Sxy], [Syx, -r Syy]]. A row changes
    that matrix by one of rank 2, so by Sylvester's law of inertia the number above r becomes the
    old number, less 1, plus the positive eigenvalues of the 2 × 2 matrix [[a, b], [b, c]] below.
    """
    count, reach = len(correlations), largest_changes(u, v)[1]
    paired = u[:, :count], v[:, :count]
    terms = np.stack([paired[0] ** 2, paired[0] * paired[1] * correlations, paired[1] ** 2])
    u_rest, v_rest = ((own[:, count:] ** 2).sum(axis=1) for own in (u, v))
    # The bracket is lopsided, so that no midpoint falls on the old correlation, which is a pole.
    low, high = np.maximum(correlations[0] - reach, 0), np.minimum(correlations[0] + 1.1 * reach, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        while (high - low).max() > _PRECISION:
            r = (low + high) / 2
            gaps = r[:, None] - correlations
            a, b, c = np.einsum("kij,ij->ki", terms, 1 / (gaps * (r[:, None] + correlations)))
            own = 1 / ((1 - r) * (1 + r))
            a, b, c = r * (a + own) + u_rest / r, b + own, r * (c + own) + v_rest / r
            positive = np.where(a * c < b * b, 1, 2 * (a + c > 0))
            is_below = np.count_nonzero(gaps < 0, axis=1) + positive > 1
            low, high = np.where(is_below, r, low), np.where(is_below, high, r)
    return (low + high) / 2
