"""The numbers of a simple correspondence analysis, as labelled tables."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import ClassVar

import numpy as np
import pandas as pd
lazy from scipy.sparse import csr_array

from furtado_py._core.correspondence.contingency import (
    ChiSquareTest,
    Table,
    chi_square_test,
    is_sparse,
    profiles,
    standardized_residuals,
)
from furtado_py._core.correspondence.decomposition import Decomposition, PointCloud, project
from furtado_py._core.threads import entry_points
from furtado_py._inputs.counts import Counts, refuse_dense
from furtado_py._inputs.layout import Side, TableRoles
from furtado_py.analysis.points import ActivePoints, SupplementaryPoints, by_axis
from furtado_py.analysis.protocol import Analysis

type LabelledCounts = pd.DataFrame | csr_array


@dataclass(frozen=True, eq=False, repr=False)
class TablePoints(ActivePoints):
    """The rows, or the columns, of a table: `ActivePoints` with ``profiles``.

    ``profiles`` has one row for each point, which sums to 1. It is sparse if the table is.
    """

    _counts: Counts = field(kw_only=True)

    @cached_property
    def profiles(self) -> LabelledCounts:
        return _labelled(self._counts, profiles(self._counts.values))


def _labelled(counts: Counts, values: Table) -> LabelledCounts:
    return values if is_sparse(values) else counts.frame(values)


def _is_supplementary(side: Side) -> pd.Series:
    return pd.Series(side.projected[side.kept], side.labels[side.kept], name="supplementary")


def _placed_rows(roles: TableRoles, columns: PointCloud) -> SupplementaryPoints:
    labels, values = roles.rows.labels[roles.rows.projected], columns.singular_values
    return SupplementaryPoints(labels, project(roles.supplementary_rows.values, columns), values)


def _row_points(roles: TableRoles, rows: PointCloud, columns: PointCloud) -> TablePoints:
    active, place = roles.active, partial(_placed_rows, roles, columns)
    return TablePoints(
        active.index, rows, rows.singular_values, _place_supplementary=place, _counts=active
    )


shared_threads = entry_points(lambda fit: fit._roles.active.values.shape)


@shared_threads
@dataclass(frozen=True, eq=False, repr=False)
class CorrespondenceTables:
    """The fields of `CorrespondenceFit`, which its summary, cautions and figures read."""

    _roles: TableRoles
    _axes: Decomposition
    analysis: ClassVar[Analysis] = "ca"

    @property
    def has_whole_counts(self) -> bool:
        return self._roles.active.is_whole

    @property
    def n(self) -> float:
        total = self._roles.margins.total
        return int(total) if total.is_integer() and total < 2**53 else total

    @property
    def total_inertia(self) -> float:
        return self._axes.total_inertia

    @property
    def mean_inertia(self) -> float:
        return self.total_inertia / max(min(self._roles.active.values.shape) - 1, 1)

    @property
    def inertias(self) -> pd.Series:
        return by_axis(self._axes.singular_values**2, "inertia")

    @property
    def percent(self) -> pd.Series:
        return by_axis(100 * self._axes.singular_values**2 / self.total_inertia, "percent")

    @cached_property
    def rows(self) -> TablePoints:
        return _row_points(self._roles, self._axes.rows, self._axes.columns)

    @cached_property
    def columns(self) -> TablePoints:
        return _row_points(self._roles.transposed, self._axes.columns, self._axes.rows)

    @cached_property
    def table(self) -> LabelledCounts:
        return _labelled(self._roles.active, self._roles.active.values.copy())

    @cached_property
    def data(self) -> LabelledCounts:
        kept = self._roles.whole.take(self._roles.rows.kept, self._roles.columns.kept)
        return _labelled(kept, kept.values.copy())

    @property
    def data_rows(self) -> pd.Series:
        return _is_supplementary(self._roles.rows)

    @property
    def data_columns(self) -> pd.Series:
        return _is_supplementary(self._roles.columns)

    @cached_property
    def expected(self) -> pd.DataFrame:
        refuse_dense(self._roles.active.values.shape, "This result")
        return self._roles.active.frame(self._roles.margins.expected)

    @cached_property
    def residuals(self) -> pd.DataFrame:
        table, margins = self._roles.active, self._roles.margins
        return table.frame(standardized_residuals(table.dense(), margins) * np.sqrt(margins.total))

    @property
    def left_out(self) -> dict[str, tuple]:
        found = {}
        for name, side in [("rows", self._roles.rows), ("columns", self._roles.columns)]:
            found[f"empty_{name}"] = tuple(side.labels[side.empty])
            found[f"total_{name}"] = tuple(side.labels[side.totals])
        return {reason: labels for reason, labels in found.items() if labels} | self._roles.left_out

    def axes_to_keep(self) -> int:
        """How many of the ``inertias`` reach the mean of all axes.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.correspondence(fp.datasets.commutes()).axes_to_keep()
        1
        """
        return int((self.inertias >= self.mean_inertia * (1 - 1e-9)).sum())

    def chi2_test(self) -> ChiSquareTest:
        """Pearson's test of independence: χ² = n × total inertia, on (I − 1)(J − 1) df.

        A 2 × 2 table gets no continuity correction. See Greenacre (2017), chapter 4.

        Examples
        --------
        >>> import furtado_py as fp
        >>> test = fp.correspondence(fp.datasets.streaming()).chi2_test()
        >>> round(test.statistic, 2), test.df, round(test.pvalue, 4)
        (9.78, 2, 0.0075)
        """
        return chi_square_test(self.total_inertia, self.n, self._roles.active.values.shape)
