"""Bootstrap confidence ellipses for the points of a correspondence map (after Ringrose 2012).

The error of a point is its sample profile less its population profile, seen on the sample's axes.
Those axes lean towards the errors, so each resample is analysed afresh and its errors are seen
on its own axes. Projecting resamples on fixed axes would make the ellipses too small.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import fdtri

from furtado_py._core.correspondence.contingency import Margins, Table, is_sparse, margins_of
from furtado_py._core.correspondence.decomposition import Decomposition, decompose
from furtado_py._core.types import Advance, Floats, Indices

BORROWED_COUNTS = 4


def bootstrap_ellipses(
    table: Table,
    fit: Decomposition,
    axes: Indices,
    confidence: float,
    n_resamples: int,
    rng: np.random.Generator,
    advance: Advance,
) -> Floats:
    """Width, height and angle in degrees for the rows and then the columns, on one or two axes."""
    margins = margins_of(table)
    standard = np.vstack([fit.rows.standard[:, axes], fit.columns.standard[:, axes]])
    masses = np.concatenate([fit.rows.masses, fit.columns.masses])
    moments, seen = np.zeros((len(masses), len(axes), len(axes))), np.zeros(len(masses))
    for resample in _resamples(table, margins.total, n_resamples, rng):
        own = margins_of(resample)
        present = np.concatenate([own.row_sums, own.column_sums]) > 0
        basis = _aligned_axes(resample, present, standard, masses, axes)
        errors = (_positions(resample, own, basis) - _positions(table, margins, basis))[present]
        moments[present] += errors[:, :, None] * errors[:, None, :]
        seen += present
        advance(1)
    counts = np.concatenate([margins.row_sums, margins.column_sums])
    return _shapes(moments, np.maximum(seen, 1), counts, confidence)


def _resamples(table: Table, n: float, count: int, rng: np.random.Generator) -> Iterator[Table]:
    """Tables of n individuals drawn with replacement. Each overwrites the one before."""
    resample = table.copy()
    cells = resample.data if is_sparse(table) else resample.reshape(-1)
    filled = np.flatnonzero(cells)
    shares = cells[filled] / n
    for _ in range(count):
        cells[filled] = rng.multinomial(int(n), shares)
        yield resample


def _aligned_axes(
    resample: Table, present: np.ndarray, standard: Floats, masses: Floats, axes: Indices
) -> Floats:
    """The resample's standard coordinates, turned to match the sample's as closely as they can.

    A point or an axis that the resample lacks stays as in the sample.
    """
    if not present.all():
        rows, columns = np.split(present, [resample.shape[0]])
        resample = resample[rows][:, columns]
    fit = decompose(resample, int(axes.max()) + 1)
    if len(fit.singular_values) <= axes.max():
        return standard
    own = np.vstack([fit.rows.standard[:, axes], fit.columns.standard[:, axes]])
    left, _, right = np.linalg.svd((own.T * masses[present]) @ standard[present])
    aligned = standard.copy()
    aligned[present] = own @ (left @ right)
    return aligned


def _positions(table: Table, margins: Margins, basis: Floats) -> Floats:
    """The centred profiles of rows and columns, each on the other side's coordinates."""
    rows, columns = basis[: table.shape[0]], basis[table.shape[0] :]
    of_rows = table @ columns / np.maximum(margins.row_sums, 1)[:, None]
    of_columns = table.T @ rows / np.maximum(margins.column_sums, 1)[:, None]
    return np.vstack(
        [of_rows - margins.column_masses @ columns, of_columns - margins.row_masses @ rows]
    )


def _shapes(moments: Floats, seen: Floats, counts: Floats, confidence: float) -> Floats:
    size = moments.shape[1]
    # Resampling a few counts understates their spread, and one count shows none. So each point
    # borrows some counts from the mean profile, whose variance on standard axes is 1.
    df = counts - 1 + BORROWED_COUNTS
    own, borrowed = counts / (seen * df), BORROWED_COUNTS / (counts * df)
    variances = moments * own[:, None, None] + np.eye(size) * borrowed[:, None, None]
    # Hotelling's quantile, since the variances rest on finitely many counts and resamples.
    df = np.maximum(1 / (1 / df + 1 / seen), BORROWED_COUNTS)
    scales = size * df / (df - size + 1) * fdtri(size, df - size + 1, confidence)
    values, vectors = np.linalg.eigh(variances * scales[:, None, None])
    diameters = 2 * np.sqrt(np.maximum(values, 0))
    if size == 1:
        return np.column_stack([diameters, np.zeros((len(seen), 2))])
    angles = np.degrees(np.arctan2(vectors[:, 1, 1], vectors[:, 0, 1]))
    return np.column_stack([diameters[:, ::-1], (angles + 90) % 180 - 90])
