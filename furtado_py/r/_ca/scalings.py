"""The axes of the Burt matrix under each ``lambda`` of ``mjca``."""

import functools
from dataclasses import dataclass, replace

import numpy as np
from scipy import linalg

from furtado_py._core.correspondence.burt import Burt, between_variables, burt_axes
from furtado_py._core.correspondence.contingency import ALL
from furtado_py._core.correspondence.decomposition import PointCloud
from furtado_py._core.correspondence.joint import joint_fit
from furtado_py._core.correspondence.singular import full_svd, leading_eigh, noise_level
from furtado_py._core.r_signs.eigen import LARGEST_ORDERED, symmetric_eigen
from furtado_py._core.types import Floats, Indices
from furtado_py._display.progress import progress

SIGN_VOTES = 15


@dataclass(frozen=True, eq=False)
class ScaledAxes:
    """The analysed categories on their axes. ``axes_in_r`` counts R's, null ones included."""

    sv: Floats
    categories: PointCloud
    total: float
    explained: float
    contributions: Floats
    cosines: Floats
    axes_in_r: int
    subinertia: Floats
    updated: Floats | None = None
    iterations: Floats | None = None
    converged: bool = True


def _block_inertias(burt: Burt, residuals: Floats, variable_of: Indices) -> Floats:
    member = np.equal.outer(np.arange(burt.n_variables), variable_of).astype(float)
    return member @ residuals**2 @ member.T


def _nested(burt: Burt, cloud: PointCloud, total: float, explained: float, in_r: int) -> ScaledAxes:
    subinertia = _block_inertias(burt, burt.residuals, burt.variable_of)
    sv, cosines = cloud.singular_values, cloud.cos2
    # The adjusted fit can overshoot a category's inertia. R then gives it all to that one axis.
    over = (cosines > 1).any(axis=1)
    cosines[over] = cosines[over] > 1
    return ScaledAxes(sv, cloud, total, explained, cloud.contributions, cosines, in_r, subinertia)


def plain(burt: Burt, of_indicator: bool) -> ScaledAxes:
    """The analysis of the Burt matrix, or of the indicator matrix, which has the same axes."""
    rank = len(burt.masses) - burt.n_variables
    cloud = burt_axes(burt.cut(burt.residuals), burt.cut(burt.masses), symmetric_eigen).first(rank)
    if of_indicator:
        cloud = replace(cloud, singular_values=np.sqrt(cloud.singular_values))
    cloud, in_r = cloud.within_axes(), min(rank, len(cloud.masses))
    return _nested(burt, cloud, float((cloud.singular_values**2).sum()), 1.0, in_r)


def adjusted(burt: Burt) -> ScaledAxes:
    """Greenacre's correction."""
    cloud = burt.greenacre_axes(symmetric_eigen)
    in_r = len(cloud.singular_values)
    if burt.kept is ALL:
        # Rounding decides whether R counts an eigenvalue of exactly 1/Q, so round as it does.
        in_r = int((symmetric_eigen(burt.residuals)[0] >= 1 / burt.n_variables).sum())
    return _nested(burt, cloud.first(in_r), cloud.total_inertia, np.nan, in_r)


def joint(burt: Burt, nd: int | None, maxit: int, epsilon: float) -> ScaledAxes:
    """Joint analysis by plain steps, so that the count of iterations is R's."""
    listed = adjusted(burt).axes_in_r
    n_axes = min(nd or listed, listed)
    grand_total = burt.counts.sum()

    masses, variable_of = burt.cut(burt.masses), burt.cut(burt.variable_of)
    with progress(maxit, "JCA") as advance:
        fit = functools.partial(joint_fit, n_axes=n_axes, accelerate=False, advance=advance)
        whole = part = fit(
            burt.residuals,
            burt.masses,
            burt.variable_of,
            tolerance=epsilon / grand_total,
            max_rounds=maxit,
        )
        if burt.kept is not ALL:
            # R is seen to hold epsilon against the subset's proportions, and to allow more rounds.
            part = fit(
                burt.cut(burt.residuals),
                masses,
                variable_of,
                start=burt.cut(whole.residuals),
                tolerance=epsilon,
                min_rounds=2,
                max_rounds=maxit + 2,
            )
    solver = _eigen_by_vote if burt.kept is ALL else _eigen_like_svd
    every = burt_axes(part.residuals, masses, solver).first(listed)
    between = (between_variables(part.residuals, variable_of) ** 2).sum(axis=1)
    # What the axes show of a category, less the part that only fills in its diagonal block.
    explained = masses * (every.first(n_axes).principal ** 2).sum(axis=1) - every.inertias + between
    roots = np.sqrt(np.outer(burt.masses, burt.masses))
    fitted = grand_total * roots * (whole.residuals + roots)
    within = burt.variable_of[:, None] == burt.variable_of
    real = np.where(between > noise_level(1) ** 2, between, np.nan)
    return ScaledAxes(
        every.singular_values,
        every if burt.kept is ALL else every.first(n_axes),
        every.total_inertia,
        float(explained.sum() / (np.nansum(real) or np.nan)),
        explained / (explained.sum() or np.nan),
        explained / real,
        listed,
        _block_inertias(burt, part.residuals, variable_of),
        np.where(within, fitted, burt.counts),
        np.array([whole.rounds, whole.change * grand_total]),
        whole.converged and part.converged,
    )


def _eigen_by_vote(matrix: Floats) -> tuple[Floats, Floats]:
    """Eigenvectors with the signs that R most likely has.

    The last bits of R's iterated matrix decide them, and cannot be reproduced. So R's solver is
    run on copies that are rounded in other ways, and the majority wins.
    """
    values, vectors = leading_eigh(matrix)
    rng = np.random.default_rng(0)
    votes = np.zeros(len(values))
    for _ in range(SIGN_VOTES if len(matrix) <= LARGEST_ORDERED else 0):
        blurred = matrix + rng.normal(scale=1e-17, size=matrix.shape)
        votes += np.sign((linalg.eigh(blurred, driver="evr")[1][:, ::-1] * vectors).sum(axis=0))
    return values, np.where(votes < 0, -vectors, vectors)


def _eigen_like_svd(matrix: Floats) -> tuple[Floats, Floats]:
    """Eigenvectors with the signs of the singular vectors, which R's subset JCA is seen to have."""
    values, vectors = leading_eigh(matrix)
    agreement = (full_svd(matrix, len(matrix))[0].T @ vectors).sum(axis=0)
    return values, np.where(agreement < 0, -vectors, vectors)
