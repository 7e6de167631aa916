"""The result of a simple correspondence analysis."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
lazy from matplotlib.axes import Axes

from furtado_py._core.correspondence.decomposition import association
from furtado_py._inputs.counts import refuse_dense
from furtado_py.analysis.simple import inference, new_rows
from furtado_py.analysis.simple.cautions import cautions_of
from furtado_py.analysis.simple.summary import notes_of, summarize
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

    summary = summarize
    notes = notes_of
    cautions = cautions_of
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
