"""Maximum-likelihood factors of a correlation matrix, and their rotations."""

import itertools
from typing import NamedTuple

import numpy as np
from scipy import optimize

from furtado_py._core.types import Floats

_UNIT = 0.01  # R searches in hundredths of a uniqueness, and the unit decides the steps
_R_TOLERANCE = 1e7 * np.finfo(np.float64).eps
_SHORT_SEARCH = 40  # after more steps than this, rounding makes our path differ from R's


class Factors(NamedTuple):
    uniquenesses: Floats
    loadings: Floats
    objective: float
    evaluations: int


def first_guess(correlations: Floats, count: int) -> Floats:
    """Jöreskog's (1963) uniquenesses to start from."""
    return (1 - count / 2 / len(correlations)) / np.linalg.inv(correlations).diagonal()


def fit_factors(correlations: Floats, count: int, start: Floats, lower: float) -> Factors:
    """Minimize the discrepancy over the uniquenesses (Lawley and Maxwell 1971, chapter 4).

    R stops some 1e-5 short of the minimum, which shows in its third decimals. Inside the bounds
    scipy's L-BFGS-B takes the same steps, so we stop where R does. A search that met a bound or was
    long has left R's path, and goes on to the true minimum.
    """
    on_bound = []

    def discrepancy(point: Floats) -> tuple[float, Floats]:
        uniquenesses = point * _UNIT
        on_bound.append(point.min() <= lower / _UNIT or point.max() >= 1 / _UNIT)
        objective, loadings = _profile(correlations, uniquenesses, count)
        excess = (loadings**2).sum(axis=1) + uniquenesses - 1
        return objective, _UNIT * excess / uniquenesses**2

    def search(point: Floats, memory: int, tolerance: float) -> optimize.OptimizeResult:
        return optimize.minimize(
            discrepancy,
            point,
            jac=True,
            method="L-BFGS-B",
            bounds=[(lower / _UNIT, 1 / _UNIT)] * len(point),
            options={"maxcor": memory, "ftol": tolerance, "gtol": 0.0},
        )

    found = search(np.clip(start, lower, 1.0) / _UNIT, 5, _R_TOLERANCE)
    if any(on_bound) or found.nit > _SHORT_SEARCH:
        found = search(found.x, 20, 0.0)
    objective, loadings = _profile(correlations, found.x * _UNIT, count)
    return Factors(found.x * _UNIT, loadings, objective, len(on_bound))


def _profile(correlations: Floats, uniquenesses: Floats, count: int) -> tuple[float, Floats]:
    """The best loadings for these uniquenesses, and their discrepancy."""
    roots = np.sqrt(uniquenesses)
    values, vectors = np.linalg.eigh(correlations / np.outer(roots, roots))
    common = np.maximum(values[: -count - 1 : -1] - 1, 0.0)
    left = np.concatenate([values[:-count], np.minimum(values[-count:], 1.0)])
    loadings = roots[:, None] * vectors[:, : -count - 1 : -1] * np.sqrt(common)
    return float(np.sum(left - 1 - np.log(left))), loadings


def arrangement(loadings: Floats) -> Floats:
    """The matrix that orders factors by their sums of squares, and makes their sums positive."""
    order = np.argsort(-(loadings**2).sum(axis=0), kind="stable")
    return np.diag(np.where(loadings.sum(axis=0) < 0, -1.0, 1.0))[:, order]


def unit_rows(loadings: Floats) -> Floats:
    """Kaiser's normalization. A row of zeros stays as it is."""
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    return loadings / np.where(lengths > 0, lengths, 1.0)


def varimax_criterion(loadings: Floats) -> float:
    return float(np.var(loadings**2, axis=0).sum())


def varimax_as_in_r(loadings: Floats, tolerance: float = 1e-5) -> Floats:
    """Iterate the polar factor of the criterion's gradient (Horst 1965).

    With two clean factors each step overshoots by nearly its whole length, and it stops short.
    """
    rotation, reached = np.eye(loadings.shape[1]), 0.0
    for _ in range(1000):
        rotated = loadings @ rotation
        gradient = loadings.T @ (rotated * (rotated**2 - np.mean(rotated**2, axis=0)))
        left, values, right = np.linalg.svd(gradient)
        rotation = left @ right
        if values.sum() <= reached * (1 + tolerance):
            break
        reached = values.sum()
    return rotation


def varimax_by_planes(loadings: Floats, start: Floats, sweeps: int = 1000) -> Floats:
    """Turn each pair of factors by its best angle, until none turns (Kaiser 1958)."""
    both, count = np.vstack([loadings @ start, start]), len(loadings)
    for _ in range(sweeps):
        largest = 0.0
        for i, j in itertools.combinations(range(len(start)), 2):
            plane = both[:, i] + 1j * both[:, j]
            angle = np.angle(np.mean(plane[:count] ** 4) - np.mean(plane[:count] ** 2) ** 2) / 4
            plane *= np.exp(-1j * angle)
            both[:, i], both[:, j], largest = plane.real, plane.imag, max(largest, abs(angle))
        if largest < 1e-12:
            break
    return both[count:]


def promax_rotation(loadings: Floats, varimax: Floats, power: float = 4) -> Floats:
    """Fit a power of the varimax loadings by least squares (Hendrickson and White 1964)."""
    rotated = loadings @ varimax
    oblique = np.linalg.lstsq(rotated, rotated * np.abs(rotated) ** (power - 1))[0]
    return varimax @ (oblique * np.linalg.norm(np.linalg.inv(oblique), axis=1))
