"""A table with an inertia of 1 falls apart into blocks that share no counts."""

import numpy as np
lazy from scipy import sparse
lazy from scipy.sparse.csgraph import connected_components

from furtado_py._core.correspondence.contingency import Table
from furtado_py._core.types import Mask


def smallest_block(table: Table) -> tuple[Mask, Mask]:
    """The rows and the columns of the block with the fewest counts: all, if there is only one."""
    cells = sparse.csr_array(table).nonzero()
    size = sum(table.shape)  # a node for each row, and then one for each column
    graph = sparse.coo_array(
        (np.ones(len(cells[0])), (cells[0], cells[1] + table.shape[0])), (size, size)
    )
    rows, columns = np.split(connected_components(graph, directed=False)[1], [table.shape[0]])
    smallest = np.bincount(rows, table @ np.ones(table.shape[1])).argmin()
    return rows == smallest, columns == smallest
