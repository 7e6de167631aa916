"""A table with an inertia of 1 falls apart into blocks that share no counts."""

import numpy as np

from furtado_py._core.correspondence.contingency import Table
from furtado_py._core.types import Mask


def smallest_block(table: Table) -> tuple[Mask, Mask]:
    """The rows and the columns of the block with the fewest counts: all, if there is only one."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    filled = sparse.csr_array(table) > 0
    graph = sparse.block_array([[None, filled], [filled.T, None]])
    rows, columns = np.split(connected_components(graph, directed=False)[1], [table.shape[0]])
    smallest = np.bincount(rows, table @ np.ones(table.shape[1])).argmin()
    return rows == smallest, columns == smallest
