"""The result of a multiple correspondence analysis."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
lazy from matplotlib.axes import Axes

from furtado_py._core.correspondence.decomposition import association
from furtado_py._inputs.counts import refuse_dense
from furtado_py.analysis.multiple import inference, new_rows
from furtado_py.analysis.multiple.cautions import cautions_of
from furtado_py.analysis.multiple.summary import notes_of, summarize
from furtado_py.analysis.multiple.tables import MultipleTables, shared_threads
from furtado_py.errors import check_count
lazy from furtado_py.analysis.figure_options import draw_kind
lazy from furtado_py.analysis.multiple.figures import KINDS


@shared_threads
@dataclass(frozen=True, eq=False, repr=False)
class MultipleCorrespondenceFit(MultipleTables):
    """A multiple correspondence analysis, as `multiple_correspondence` returns it.

    Attributes
    ----------
    inertias, percent : Series
        Of each axis kept, by the ``method``.
    total_inertia : float
    categories : Categories
        Indexed by (variable, level). Excluded categories, and the levels of supplementary
        variables, are in ``categories.supplementary``.
    individuals : ActivePoints
        Under every method, each lies at the mean of its categories' standard coordinates.
    eta2, supplementary_eta2 : DataFrame
        The share of the individuals' variance on each axis that each variable explains.
    measurements : DataFrame
        The correlation of each measurement with each axis.
    n : int or float
        The number of active individuals, or their total weight.
    effective_n : float
        The sample size of the tests: n or, for weights that are not whole, (Σw)² / Σw².
    variables : Index
        The active ones.
    levels : Series
        How many categories each has.
    frequencies : Series
        The count of each of those categories.
    excluded : MultiIndex
    burt : DataFrame
    answers, measured, weights : DataFrame, DataFrame, Series or None
        As analysed, with the supplementary variables and individuals.
    is_supplementary : array of bool
        For each row of ``answers``.
    converged : bool
        False for a joint analysis that did not settle, or holds a variable at its bound.
    at_bound : Index
        Those variables.
    left_out : dict
        Labels, under "unused_levels" and "zero_weights".

    References
    ----------
    Greenacre, *Correspondence Analysis in Practice*, 3rd edition (2017), chapters 18 and 19.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    >>> fit.eta2[1].round(3).tolist()
    [0.907, 0.907]
    """

    summary = summarize
    notes = notes_of
    cautions = cautions_of
    describe = inference.describe
    cluster = inference.cluster
    transform = new_rows.transform
    inverse_transform = new_rows.inverse_transform

    def reconstruct(self, m: int) -> pd.DataFrame:
        """The Burt matrix that the first m axes give: n Q² c c' (1 + Σ δₖ aₖ aₖ').

        Here a are the standard coordinates, and δ the indicator inertias or, for the corrections
        and joint analysis, the roots of ``inertias``. Those three fit only the tables between
        variables. See Greenacre (2017), chapter 19.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
        >>> fit.reconstruct(4).loc["species", "island"].round().astype(int).to_numpy().tolist()
        [[44, 56, 52], [0, 68, 0], [124, 0, 0]]
        """
        axes = self._method_fit.axes
        cloud, m = axes.categories, check_count("m", m, least=0, most=len(axes.deviations))
        if self.method == "indicator":
            cloud = replace(cloud, singular_values=cloud.singular_values**2)
        refuse_dense((len(cloud.masses),) * 2, "This result")
        fitted = np.outer(cloud.masses, cloud.masses) + association(cloud, cloud, slice(m))
        total, labels = self.n * len(self.variables) ** 2, self.categories.labels
        return pd.DataFrame(total * fitted, labels, labels, copy=False)

    def plot(
        self, kind: str = "map", *, ax: Axes | None = None, lang: str = "en", **options: Any
    ) -> Axes:
        """Draw a figure, and return its Axes.

        The kinds are "map", "supplementary", "measurements", "variables", "individuals",
        "clusters", "scree" and "contributions".
        """
        return draw_kind(KINDS, self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        return (
            f"<MultipleCorrespondenceFit: {self.method}, n = {self.n:,.10g}, "
            f"{len(self.variables)} variables, {len(self.inertias)} axes>"
        )
