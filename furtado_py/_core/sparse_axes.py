"""Leading axes of a sparse table, by Lanczos iteration on residuals that are never formed."""

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, eigsh

from furtado_py._core.contingency import Margins, Table
from furtado_py._core.singular import Triplets


def sparse_svd(table: Table, margins: Margins, count: int) -> Triplets:
    if table.shape[0] < table.shape[1]:
        right, values, left = sparse_svd(table.T, margins.transposed, count)
        return left, values, right
    scaled = (
        sparse.diags_array(margins.row_sums**-0.5)
        @ table
        @ sparse.diags_array(margins.column_sums**-0.5)
    )
    known = np.sqrt(margins.column_masses)[:, None]

    def square(vector: np.ndarray) -> np.ndarray:
        image = scaled.T @ (scaled @ (vector - known @ (known.T @ vector)))
        return image - known @ (known.T @ image)

    operator = LinearOperator((len(known),) * 2, square, dtype=float)
    _, basis = eigsh(operator, count, v0=np.random.default_rng(0).standard_normal(len(known)))
    basis -= known @ (known.T @ basis)
    left, values, turn = linalg.svd(scaled @ basis, full_matrices=False)
    return left, values, basis @ turn.T
