"""The result of a simple correspondence analysis."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
lazy from matplotlib.axes import Axes

from furtado_py._core.correspondence.decomposition import association
from furtado_py._display.cautions import Caution
from furtado_py._display.language import translator
from furtado_py._display.summary import Summary
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.kinds import CountsLike, MatrixLike, Seed
from furtado_py.analysis.clusters import Clusters
from furtado_py.analysis.points import as_coordinates
from furtado_py.analysis.simple import cautions, inference, summary
from furtado_py.analysis.simple.new_rows import place_rows
from furtado_py.analysis.simple.tables import CorrespondenceTables, shared_threads
from furtado_py.errors import check_choice, check_count
lazy from furtado_py.analysis.simple.figures import draw


@shared_threads
@dataclass(frozen=True, eq=False, repr=False)
class CorrespondenceFit(CorrespondenceTables):
    """A simple correspondence analysis, as `correspondence` returns it.

    Attributes
    ----------
    inertias, percent : Series
        Of each axis kept. Percentages are of the total inertia, however many axes were kept.
    total_inertia : float
        χ² / n.
    mean_inertia : float
        Of all the axes that the table can have.
    rows, columns : TablePoints
        With principal, standard, masses, profiles, distances, inertias, contributions, cos2 and
        supplementary.
    n : int or float
        The sum of the active cells.
    table, data : DataFrame or scipy CSR array
        The active cells; and those with the supplementary rows and columns.
    data_rows, data_columns : Series of bool
        By the labels of ``data``: whether the row or column is supplementary.
    has_whole_counts : bool
        Whether the tests apply.
    expected, residuals : DataFrame
        The counts under independence, and (observed − expected) / √expected.
    left_out : dict
        Labels, under "empty_rows", "empty_columns", "total_rows", "total_columns", and
        "other_rows" and "other_columns" for what held no counts.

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

    def monte_carlo_test(
        self, *, n_resamples: int = 9999, rng: Seed = None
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
        axes: int | Sequence[int] = (1, 2),
        *,
        confidence: float = 0.95,
        n_resamples: int = 999,
        rng: Seed = None,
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

    def describe(self, axis: int = 1) -> inference.SimpleAxis:
        """Which rows, and which columns, an axis opposes.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.correspondence(fp.datasets.commutes()).describe(1).columns.index.tolist()
        ['Walk', 'Bicycle', 'Bus', 'Car', 'Train']
        """
        return inference.describe(self, axis)

    def cluster(
        self,
        n_clusters: int | None = None,
        *,
        side: str = "rows",
        n_axes: int | None = None,
        consolidate: bool = True,
    ) -> Clusters:
        """Clusters of the rows, or of the columns, by their coordinates, and what marks each.

        Ward's tree is cut into ``n_clusters``, and k-means then moves points that lie nearer
        to another centre, unless ``consolidate`` is false. By default the number is the one from 3
        to 10 whose last split removes the largest share of the inertia within the clusters.
        ``n_axes`` is by default that of the fit, or five if it holds all its axes. See Husson, Lê
        and Pagès (2010), chapter 4.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.correspondence(fp.datasets.commutes()).cluster(2).sizes.tolist()
        [4, 2]
        """
        return inference.cluster(self, n_clusters, side, n_axes, consolidate)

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

    def transform(self, new: CountsLike, *, side: str = "rows") -> pd.DataFrame:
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
        columns: Any = to_pandas(new, "new")
        turned = columns.T if hasattr(columns, "T") else pd.DataFrame(columns).T
        return place_rows(turned, self._layout.rows, self._axes.rows)

    def inverse_transform(self, coordinates: MatrixLike) -> pd.DataFrame:
        """The profiles of rows with these principal coordinates on the first axes.

        With all the axes this undoes `transform`, but for the rows' totals. With fewer, a share
        can be negative. See Greenacre (2017), chapter 13.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.correspondence(fp.datasets.streaming())
        >>> fit.inverse_transform(fit.rows.principal).iloc[0].round(3).tolist()
        [0.5, 0.2, 0.3]
        """
        columns = self._axes.columns
        principal, index = as_coordinates(coordinates, len(columns.singular_values))
        refuse_dense((len(principal), len(columns.masses)), "This result")
        profiles = columns.masses * (1 + principal @ columns.standard[:, : principal.shape[1]].T)
        return pd.DataFrame(profiles, index, self.columns.labels, copy=False)

    def notes(self, lang: str = "en") -> list[str]:
        """What was left out, or is special about the table, as sentences.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.correspondence([[1, 2], [2, 4]]).notes()
        ['All profiles are the same, so there is no axis.']
        """
        return summary.notes(self, translator(lang))

    def cautions(self, lang: str = "en") -> list[Caution]:
        """The reasons not to trust this fit, each with what to do next.

        Examples
        --------
        >>> import furtado_py as fp
        >>> [caution.key for caution in fp.correspondence([[3, 1], [1, 3]]).cautions()]
        ['small_expected_counts']
        """
        return cautions.cautions(self, translator(lang))

    def summary(self, lang: str = "en", *, n_axes: int | None = None) -> Summary:
        """The test, the inertias, and the points on ``n_axes`` axes (3), in "en" or "pt".

        Examples
        --------
        >>> import furtado_py as fp
        >>> list(fp.correspondence(fp.datasets.streaming()).summary().tables)
        ['chi2_test', 'inertias', 'rows', 'columns']
        """
        return summary.summarize(self, lang, n_axes)

    def plot(
        self, kind: str = "map", *, ax: Axes | None = None, lang: str = "en", **options: Any
    ) -> Axes:
        """Draw the "map", "scree", "profiles", "contributions", "mosaic" or "clusters"."""
        return draw(self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        rows, columns = self._layout.active.values.shape
        return (
            f"<CorrespondenceFit: {rows:,} × {columns:,}, n = {self.n:,}, "
            f"{len(self.inertias)} axes, total inertia {self.total_inertia:.6g}>"
        )
