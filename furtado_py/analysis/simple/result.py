"""The result of a simple correspondence analysis."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import (
    ChiSquareTest,
    chi_square_test,
    is_sparse,
    profiles,
    standardized_residuals,
)
from furtado_py._core.correspondence.decomposition import Cloud, Decomposition, association, project
from furtado_py._display.language import translator
from furtado_py._display.summary import Summary
from furtado_py._inputs.counts import Counts, refuse_dense
from furtado_py._inputs.layout import TableRoles
from furtado_py.analysis.points import ActivePoints, SupplementaryPoints, by_axis, no_projection
from furtado_py.analysis.simple import inference
from furtado_py.analysis.simple import summary as wording
from furtado_py.analysis.simple.new_rows import place_rows
from furtado_py.errors import check_choice, check_count


@dataclass(frozen=True, eq=False, repr=False)
class TablePoints(ActivePoints):
    """The rows, or the columns, of a table: `ActivePoints` with ``profiles``.

    ``profiles`` has one row for each point, which sums to 1. It is sparse if the table is.
    """

    _counts: Counts = field(kw_only=True)

    @cached_property
    def profiles(self) -> Any:
        return _labelled(self._counts, profiles(self._counts.values))


def _labelled(counts: Counts, values: Any) -> Any:
    return values if is_sparse(values) else counts.frame(values)


def _row_points(layout: TableRoles, rows: Cloud, columns: Cloud) -> TablePoints:
    values = rows.singular_values
    projection = no_projection(len(values))
    if layout.rows.projected.any():
        projection = project(layout.supplementary_rows.values, columns)
    extra = SupplementaryPoints(layout.rows.labels[layout.rows.projected], projection, values)
    active = layout.active
    return TablePoints(active.index, rows, values, supplementary=extra, _counts=active)


@dataclass(frozen=True, eq=False, repr=False)
class CorrespondenceFit:
    """A simple correspondence analysis, as `correspondence` returns it.

    Attributes
    ----------
    inertias, percent : Series
        Of each axis kept. Percentages are of the total inertia, however many axes were kept.
    total_inertia : float
        χ² / n.
    rows, columns : TablePoints
        With principal, standard, masses, profiles, distances, inertias, contributions, cos2 and
        supplementary.
    n : int or float
        The sum of the active cells.
    table, data : DataFrame or scipy CSR array
        The active cells; and those with the supplementary rows and columns.
    expected, residuals : DataFrame
        The counts under independence, and (observed − expected) / √expected.
    left_out : dict
        Labels, under "empty_rows", "empty_columns", "total_rows" and "total_columns".

    References
    ----------
    Greenacre, *Correspondence Analysis in Practice*, 3rd edition (2017).

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.correspondence(fp.datasets.streaming())
    >>> fit.rows.principal[1].round(3).tolist()
    [-0.221, 0.221]
    """

    _layout: TableRoles
    _axes: Decomposition

    @property
    def n(self) -> float:
        total = self._layout.margins.total
        return int(total) if total.is_integer() and total < 2**53 else total

    @property
    def total_inertia(self) -> float:
        return self._axes.total_inertia

    @property
    def inertias(self) -> pd.Series:
        return by_axis(self._axes.singular_values**2, "inertia")

    @property
    def percent(self) -> pd.Series:
        return by_axis(100 * self._axes.singular_values**2 / self.total_inertia, "percent")

    @cached_property
    def rows(self) -> TablePoints:
        return _row_points(self._layout, self._axes.rows, self._axes.columns)

    @cached_property
    def columns(self) -> TablePoints:
        return _row_points(self._layout.transposed, self._axes.columns, self._axes.rows)

    @cached_property
    def table(self) -> Any:
        return _labelled(self._layout.active, self._layout.active.values.copy())

    @cached_property
    def data(self) -> Any:
        kept = self._layout.whole.take(self._layout.rows.kept, self._layout.columns.kept)
        return _labelled(kept, kept.values.copy())

    @cached_property
    def expected(self) -> pd.DataFrame:
        refuse_dense(self._layout.active.values.shape, "This result")
        return self._layout.active.frame(self._layout.margins.expected)

    @cached_property
    def residuals(self) -> pd.DataFrame:
        table, margins = self._layout.active, self._layout.margins
        return table.frame(standardized_residuals(table.dense(), margins) * np.sqrt(margins.total))

    @property
    def left_out(self) -> dict[str, tuple]:
        found = {}
        for name, side in [("rows", self._layout.rows), ("columns", self._layout.columns)]:
            found[f"empty_{name}"] = tuple(side.labels[side.empty])
            found[f"total_{name}"] = tuple(side.labels[side.totals])
        return {reason: labels for reason, labels in found.items() if labels}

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
        return chi_square_test(self.total_inertia, self.n, self._layout.active.values.shape)

    def monte_carlo_test(
        self, *, n_resamples: int = 9999, rng: Any = None
    ) -> inference.MonteCarloTest:
        """A test of independence that holds however small the expected counts are.

        Of B random tables with the same margins, b reach the observed χ², and the p-value is
        (b + 1) / (B + 1) (Hope 1968). ``rng`` is a seed or a generator.

        Examples
        --------
        >>> import furtado_py as fp
        >>> round(fp.correspondence([[3, 1], [1, 3]]).monte_carlo_test(rng=1).pvalue, 1)
        0.5
        """
        statistic = self.chi2_test().statistic
        return inference.monte_carlo_test(self._layout, statistic, n_resamples, rng)

    def ellipses(
        self,
        axes: Any = (1, 2),
        *,
        confidence: float = 0.95,
        n_resamples: int = 999,
        rng: Any = None,
    ) -> inference.Ellipses:
        """Bootstrap regions for where each point's population profile lies on this map.

        Each multinomial resample is analysed afresh, and its profiles' errors are taken on its own
        axes (Ringrose 2012). With M their second moments, steadied by four counts of the mean
        profile, the region is e' M⁻¹ e ≤ Hotelling's quantile. On a single axis it is an
        interval: an ellipse of height zero.

        Examples
        --------
        >>> import furtado_py as fp
        >>> regions = fp.correspondence(fp.datasets.streaming()).ellipses(rng=1)
        >>> regions.rows["width"].round(1).tolist()
        [0.3, 0.3]
        """
        return inference.ellipses(self._layout, self._axes, axes, confidence, n_resamples, rng)

    def reconstruct(self, m: int) -> pd.DataFrame:
        """The counts that the first m axes give: n (rc' + T₁ + … + Tₘ).

        With m = 0 these are the expected counts, and with every axis the table itself. See
        Greenacre (2017), chapter 13.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.correspondence(fp.datasets.streaming()).reconstruct(1).round().iloc[0].tolist()
        [50.0, 20.0, 30.0]
        """
        m = check_count("m", m, least=0, most=len(self._axes.singular_values))
        table, margins = self._layout.active, self._layout.margins
        refuse_dense(table.values.shape, "This result")
        fitted = association(self._axes.rows, self._axes.columns, slice(m))
        return table.frame(margins.expected + margins.total * fitted)

    def transform(self, new: Any, *, side: str = "rows") -> pd.DataFrame:
        """Principal coordinates of new rows: their profiles times the columns' standard ones.

        ``new`` has the table's columns, by label, or by position if it has no labels. With
        ``side="columns"`` it has the table's rows, and its columns are placed. See Greenacre
        (2017), chapter 12.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.correspondence(fp.datasets.streaming()).transform([[5, 2, 3]]).round(3)
        axis      1
        0    -0.221
        """
        check_choice("side", side, ("rows", "columns"))
        if side == "rows":
            return place_rows(new, self._layout.columns, self._axes.columns)
        new = new.T if hasattr(new, "T") else pd.DataFrame(new).T
        return place_rows(new, self._layout.rows, self._axes.rows)

    def notes(self, lang: str = "en") -> list[str]:
        """What was left out, or is special about the table, as sentences.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.correspondence([[1, 2], [2, 4]]).notes()
        ['All profiles are the same, so there is no axis.']
        """
        return wording.notes(self, translator(lang))

    def summary(self, lang: str = "en", *, n_axes: int | None = None) -> Summary:
        """The test, the inertias, and the points on ``n_axes`` axes (3), in "en" or "pt".

        Examples
        --------
        >>> import furtado_py as fp
        >>> list(fp.correspondence(fp.datasets.streaming()).summary().tables)
        ['chi2_test', 'inertias', 'rows', 'columns']
        """
        return wording.summarize(self, lang, n_axes)

    def plot(self, kind: str = "map", *, ax: Any = None, lang: str = "en", **options: Any) -> Any:
        """Draw the "map", "scree", "profiles", "contributions" or "mosaic", and return the Axes."""
        from furtado_py.analysis.maps import draw_simple

        return draw_simple(self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        rows, columns = self._layout.active.values.shape
        return (
            f"<CorrespondenceFit: {rows:,} × {columns:,}, n = {self.n:,}, "
            f"{len(self.inertias)} axes, total inertia {self.total_inertia:.6g}>"
        )
