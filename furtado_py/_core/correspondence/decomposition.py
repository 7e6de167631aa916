"""The weighted decomposition behind every correspondence analysis (Greenacre 2017, appendix A)."""

from dataclasses import dataclass, replace

import numpy as np

from furtado_py._core.correspondence.contingency import (
    Margins,
    Table,
    densified,
    is_sparse,
    margins_of,
    profiles,
    row_inertias,
    sparse_inertias,
    standardized_residuals,
)
from furtado_py._core.correspondence.singular import full_svd, leading_svd, noise_level
from furtado_py._core.threads import with_one_blas_thread
from furtado_py._core.types import Floats
lazy from furtado_py._core.correspondence.sparse_axes import sparse_svd

SIGN_TIE = 1e-8
SPARSE_WIDTH_PER_AXIS = 4


def squared_cosines(principal: Floats, squared_distances: Floats) -> Floats:
    """Each axis's share of a point's squared distance. A point at the centroid has none: NaN."""
    off_centre = np.where(squared_distances > noise_level(1) ** 2, squared_distances, np.nan)
    return principal**2 / off_centre[:, None]


@dataclass(frozen=True, eq=False)
class PointCloud:
    """Weighted points on their principal axes. Distances are to the centroid, in the full space."""

    masses: Floats
    standard: Floats
    singular_values: Floats
    squared_distances: Floats

    @classmethod
    def of(cls, masses: Floats, vectors: Floats, values: Floats, inertias: Floats) -> PointCloud:
        """From unit vectors, singular values for the first of them, and the points' inertias."""
        standard = vectors[:, : len(values)] / np.sqrt(masses)[:, None]
        distances = inertias / masses if len(values) else np.zeros_like(masses)
        return cls(masses, standard, values, distances)

    @property
    def principal(self) -> Floats:
        return self.standard * self.singular_values

    @property
    def inertias(self) -> Floats:
        return self.masses * self.squared_distances

    @property
    def total_inertia(self) -> float:
        return float(self.inertias.sum())

    @property
    def contributions(self) -> Floats:
        return self.masses[:, None] * self.standard**2

    @property
    def cos2(self) -> Floats:
        return squared_cosines(self.principal, self.squared_distances)

    def first(self, n_axes: int | None) -> PointCloud:
        kept = slice(n_axes)
        return replace(
            self, standard=self.standard[:, kept], singular_values=self.singular_values[kept]
        )

    def within_axes(self) -> PointCloud:
        """With the distances that these axes show, so that they hold all the inertia."""
        return replace(self, squared_distances=(self.principal**2).sum(axis=1))

    def flipped(self, signs: Floats) -> PointCloud:
        return PointCloud(
            self.masses, self.standard * signs, self.singular_values, self.squared_distances
        )

    def oriented(self) -> PointCloud:
        return self.flipped(axis_signs(self))


@dataclass(frozen=True, eq=False)
class Projection:
    """Supplementary points on the axes of others."""

    principal: Floats
    squared_distances: Floats

    @classmethod
    def of_nothing(cls, n_axes: int) -> Projection:
        return cls(np.empty((0, n_axes)), np.empty(0))

    def joined(self, other: Projection) -> Projection:
        distances = np.concatenate([self.squared_distances, other.squared_distances])
        return Projection(np.vstack([self.principal, other.principal]), distances)

    @property
    def cos2(self) -> Floats:
        return squared_cosines(self.principal, self.squared_distances)


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The rows and the columns of a table on their common axes."""

    rows: PointCloud
    columns: PointCloud

    @property
    def singular_values(self) -> Floats:
        return self.columns.singular_values

    @property
    def total_inertia(self) -> float:
        return self.columns.total_inertia

    def first(self, n_axes: int) -> Decomposition:
        return Decomposition(self.rows.first(n_axes), self.columns.first(n_axes))

    def flipped(self, signs: Floats) -> Decomposition:
        return Decomposition(self.rows.flipped(signs), self.columns.flipped(signs))

    def oriented(self) -> Decomposition:
        return self.flipped(axis_signs(self.columns))


def axis_signs(columns: PointCloud) -> Floats:
    """FactoMineR's rule: each axis's unit-norm column vector sums to more than zero.

    Where that sum is zero, the entry of largest size is positive: the first, if several tie.
    """
    sums = np.sqrt(columns.masses) @ columns.standard
    if (np.abs(sums) > SIGN_TIE).all():
        return np.sign(sums)
    vectors = columns.standard * np.sqrt(columns.masses)[:, None]
    sizes = np.abs(vectors)
    first_largest = np.argmax(sizes >= sizes.max(axis=0) - SIGN_TIE, axis=0)
    largest = vectors[first_largest, np.arange(vectors.shape[1])]
    return np.where(np.where(np.abs(sums) > SIGN_TIE, sums, largest) < 0, -1.0, 1.0)


def stays_sparse(table: Table, n_axes: int | None) -> bool:
    """Whether so few axes are asked for that the dense table would dwarf their coordinates."""
    few = n_axes is not None and SPARSE_WIDTH_PER_AXIS * n_axes < min(table.shape)
    return is_sparse(table) and few


def decompose(
    table: Table,
    n_axes: int | None = None,
    *,
    margins: Margins | None = None,
    lapack_signs: bool = False,
) -> Decomposition:
    """The first axes of a table without empty rows or columns. Null axes are dropped.

    ``margins`` are the table's own or, for a dense subset, those that it keeps from the whole.
    ``lapack_signs`` takes the signs of gesdd, which R's ca has. Otherwise the fastest accurate
    solver runs, and the signs mean nothing until ``oriented``.
    """
    margins = margins or margins_of(table)
    rows, columns = margins.row_masses, margins.column_masses
    # Centring costs one dimension on each side that is whole.
    sizes = [len(m) - int(abs(m.sum() - 1) < noise_level(len(m))) for m in (rows, columns)]
    wanted = min(sizes if n_axes is None else [*sizes, n_axes])
    if stays_sparse(table, n_axes):
        left, values, right = with_one_blas_thread(lambda: sparse_svd(table, margins, wanted))
        of_rows, of_columns = sparse_inertias(table, margins)
    else:
        residuals = standardized_residuals(densified(table), margins)
        of_rows = np.einsum("ij,ij->i", residuals, residuals)
        of_columns = np.einsum("ij,ij->j", residuals, residuals)
        left, values, right = (full_svd if lapack_signs else leading_svd)(residuals, wanted)
    values = values[values > noise_level(max(table.shape))]
    return Decomposition(
        PointCloud.of(rows, left, values, of_rows),
        PointCloud.of(columns, right, values, of_columns),
    )


def project(counts: Table, onto: PointCloud, totals: Floats | None = None) -> Projection:
    """Place each row of ``counts``, whose columns are the points of ``onto``, by its profile.

    In a subset analysis ``totals`` are the rows' sums over all columns of the whole table. A row
    whose total is zero has no profile, and gets NaN.
    """
    shares = profiles(counts, None if totals is None else np.where(totals > 0, totals, np.nan))
    if is_sparse(shares):
        margins = Margins(1.0, np.ones(shares.shape[0]), onto.masses)
        principal = shares @ onto.standard - onto.masses @ onto.standard
        return Projection(principal, row_inertias(shares, margins))
    centred = shares - onto.masses
    return Projection(centred @ onto.standard, centred**2 @ (1 / onto.masses))


def association(rows: PointCloud, columns: PointCloud, axes: slice) -> Floats:
    """The part of P - r c' on some axes: the sum of their factor matrices T_k."""
    left = rows.masses[:, None] * rows.principal[:, axes]
    return left @ (columns.masses[:, None] * columns.standard[:, axes]).T
