"""Principal axes of a matrix whose rows and columns both carry weights (Escoufier 1987)."""

import numpy as np

from furtado_py._core.correspondence.decomposition import Decomposition, PointCloud, Projection
from furtado_py._core.correspondence.singular import leading_svd, noise_level
from furtado_py._core.types import Floats


def weighted_axes(centred: Floats, masses: Floats, weights: Floats) -> Decomposition:
    """Every axis with inertia, of rows with these masses and columns with these weights."""
    weighted = centred * np.sqrt(masses)[:, None] * np.sqrt(weights)
    left, values, right = leading_svd(weighted, min(len(masses) - 1, len(weights)))
    values = values[values > values[0] * noise_level(max(centred.shape))]
    return Decomposition(
        PointCloud.of(masses, left, values, np.einsum("ij,ij->i", weighted, weighted)),
        PointCloud.of(weights, right, values, np.einsum("ij,ij->j", weighted, weighted)),
    )


def place_rows(centred: Floats, columns: PointCloud) -> Projection:
    """Other rows, centred as the analysed ones were, on the axes of these columns."""
    weighted = centred * columns.masses
    return Projection(weighted @ columns.standard, np.einsum("ij,ij->i", weighted, centred))
