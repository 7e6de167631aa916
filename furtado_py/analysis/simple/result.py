"""The result of a simple correspondence analysis."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
lazy from matplotlib.axes import Axes

from furtado_py._core.correspondence.decomposition import association
from furtado_py._display.cautions import Caution
from furtado_py._display.language import translator
from furtado_py._display.summary import Summary
from furtado_py._inputs.counts import refuse_dense
from furtado_py.analysis.simple import cautions, inference, new_rows, summary
from furtado_py.analysis.simple.tables import CorrespondenceTables, shared_threads
from furtado_py.errors import check_count
lazy from furtado_py.analysis.figure_options import draw_kind
lazy from furtado_py.analysis.simple.figures import KINDS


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

    describe = inference.describe
    cluster = inference.cluster
    monte_carlo_test = inference.monte_carlo_test
    ellipses = inference.ellipses
    transform = new_rows.transform
    inverse_transform = new_rows.inverse_transform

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
        table, margins = self._roles.active, self._roles.margins
        refuse_dense(table.values.shape, "This result")
        fitted = association(self._axes.rows, self._axes.columns, slice(m))
        return table.frame(margins.expected + margins.total * fitted)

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
        return draw_kind(KINDS, self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        rows, columns = self._roles.active.values.shape
        return (
            f"<CorrespondenceFit: {rows:,} × {columns:,}, n = {self.n:,}, "
            f"{len(self.inertias)} axes, total inertia {self.total_inertia:.6g}>"
        )
