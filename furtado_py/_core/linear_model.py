"""Sequential regression of several responses, from any matrix with the data's cross-products."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from furtado_py._core.canonical.significance import sequential_test
from furtado_py._core.canonical.whitening import Basis, orthonormalize
from furtado_py._core.types import Floats


class Regression(NamedTuple):
    """``effects`` has a row for each independent column: what it adds to those before it."""

    basis: Basis
    effects: Floats
    residuals: Floats


def regress(design: Floats, responses: Floats) -> Regression:
    """Split the responses between an orthonormal basis of the design and the rest."""
    if not design.any():
        nothing = Basis(np.arange(0), np.empty((0, 0)), np.zeros(design.shape[1]))
        return Regression(nothing, responses[:0], responses)
    basis, vectors = orthonormalize(design)
    effects = vectors.T @ responses
    return Regression(basis, effects, responses - vectors @ effects)


def hypothesis_roots(effects: Floats, error_factor: Floats) -> Floats:
    """The eigenvalues of E⁻¹H that can be positive, from H's rows and E's triangular factor."""
    return linalg.svdvals(linalg.solve_triangular(error_factor, effects.T, trans="T")) ** 2


def multivariate_test(name: str, roots: Floats, width: int, df: int, error_df: int) -> list[float]:
    """The statistic, its F, both degrees of freedom and the p-value.

    The roots are ρ²/(1 − ρ²) for the canonical correlations of the responses with the term.
    """
    complements = 1 / (1 + roots)
    steps = sequential_test(
        name, np.sqrt(roots * complements), complements, error_df + df + 1, width, df
    )
    return [roots[0] if name == "roy" else steps.value[0], *(each[0] for each in steps[1:])]
