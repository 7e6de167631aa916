"""The result of a multiple correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence import multiple
from furtado_py._core.correspondence.decomposition import Cloud, Projection, association, project
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._display.summary import Summary
from furtado_py._inputs.answers import Answers, answers_frame
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.numeric import has_default_labels
from furtado_py._inputs.survey import Survey, recode
from furtado_py.analysis.multiple import summary as wording
from furtado_py.analysis.multiple.methods import MethodAxes
from furtado_py.analysis.points import (
    ActivePoints,
    SupplementaryPoints,
    by_axis,
    no_projection,
    on_axes,
)
from furtado_py.errors import InputError, check_count


@dataclass(frozen=True, eq=False, repr=False)
class MultipleCorrespondenceFit:
    """A multiple correspondence analysis, as `multiple_correspondence` returns it.

    Attributes
    ----------
    inertias, percent : Series
        Of each axis kept, by the ``method``.
    total_inertia : float
    categories : ActivePoints
        Indexed by (variable, level). The levels of supplementary variables are in
        ``categories.supplementary``.
    individuals : ActivePoints
        Under every method, each lies at the mean of its categories' standard coordinates.
    eta2, supplementary_eta2 : DataFrame
        The share of the individuals' variance on each axis that each variable explains.
    n : int or float
        The number of active individuals, or their total weight.
    variables : Index
        The active ones.
    burt : DataFrame
    answers, weights : DataFrame, Series or None
        As analysed, with the supplementary variables and individuals.
    converged : bool
        False for a joint analysis that found no admissible optimum; ``notes()`` says more.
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

    method: str
    n: float
    left_out: dict[str, tuple]
    _solution: MethodAxes
    _levels: Answers
    _extra_levels: Answers
    _columns: pd.Index
    _burt: Floats
    _crossed: Floats
    _survey: Survey | None
    _others: Indicator | None

    @property
    def variables(self) -> pd.Index:
        return self._levels.names

    @property
    def converged(self) -> bool:
        return self._solution.converged and not self._solution.bounded

    @property
    def total_inertia(self) -> float:
        return self._solution.categories.total_inertia

    @property
    def inertias(self) -> pd.Series:
        return by_axis(self._solution.categories.singular_values**2, "inertia")

    @property
    def percent(self) -> pd.Series:
        return by_axis(100 * self._solution.shares, "percent")

    @cached_property
    def categories(self) -> ActivePoints:
        cloud = self._solution.categories
        placed = project(self._crossed, cloud)
        if self.method == "indicator":
            shares = self._crossed.sum(axis=1) / (len(self.variables) * self.n)
            placed = Projection(
                placed.principal / cloud.singular_values, np.maximum(1 / shares - 1, 0)
            )
        extra = SupplementaryPoints(self._extra_levels.categories, placed, cloud.singular_values)
        return ActivePoints(
            self._levels.categories, cloud, cloud.singular_values, supplementary=extra
        )

    @property
    def has_individuals(self) -> bool:
        """False after ``keep_data=False``."""
        return self._survey is not None

    @cached_property
    def individuals(self) -> ActivePoints:
        return self._place_individuals(None)

    @cached_property
    def eta2(self) -> pd.DataFrame:
        return self._ratios(self._burt, self._levels)

    @cached_property
    def supplementary_eta2(self) -> pd.DataFrame:
        return self._ratios(self._crossed, self._extra_levels)

    @cached_property
    def burt(self) -> pd.DataFrame:
        return self._by_categories(self._burt.copy())

    @cached_property
    def answers(self) -> pd.DataFrame | None:
        return None if self._survey is None else self._survey.whole.frame().copy()

    @cached_property
    def weights(self) -> pd.Series | None:
        if self._survey is None or self._survey.weights is None:
            return None
        return pd.Series(self._survey.weights, self._survey.whole.index, name="weight", copy=True)

    def axes_to_keep(self) -> int:
        """How many indicator inertias exceed their mean, 1/Q, however many axes were kept.

        This is Benzécri's (1979) criterion.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]]).axes_to_keep()
        2
        """
        return self._solution.above_average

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
        cloud = self._solution.categories
        m = check_count("m", m, least=0, most=len(cloud.singular_values))
        if self.method == "indicator":
            cloud = Cloud(cloud.masses, cloud.standard, self._solution.variances, np.empty(0))
        fitted = np.outer(cloud.masses, cloud.masses) + association(cloud, cloud, slice(m))
        return self._by_categories(self._burt.sum() * fitted)

    def transform(self, new: Any) -> pd.DataFrame:
        """Principal coordinates of new individuals: the mean of their categories' standard ones.

        ``new`` has the active variables, by label, or by position if it has no labels. A level
        that the analysis has not seen is refused by name. See Greenacre (2017), chapter 18.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
        >>> fit.transform({"species": ["Gentoo"], "island": ["Biscoe"]}).shape
        (1, 4)
        """
        frame = answers_frame(new.to_frame().T if isinstance(new, pd.Series) else new, "new")
        if has_default_labels(frame.columns):
            fitting = [c for c in (self._columns, self.variables) if len(c) == frame.shape[1]]
            if not fitting:
                raise InputError(
                    f"new has {frame.shape[1]} columns; the fit needs {len(self.variables)}."
                )
            frame = (
                frame
                if frame.columns.isin(fitting[0]).all()
                else frame.set_axis(fitting[0], axis=1)
            )
        cloud = self._solution.categories
        refuse_dense((len(frame), len(cloud.singular_values)), "Placing new", "Keep fewer axes.")
        placed = multiple.place_individuals(recode(frame, self._levels, "new"), cloud)
        return on_axes(placed.principal, frame.index)

    def notes(self, lang: str = "en") -> list[str]:
        """What was left out, or is special about the answers, as sentences.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fp.multiple_correspondence(fp.datasets.penguins()[["species", "sex"]]).notes()
        ["A missing answer is a category of its own, NA, in 'sex'."]
        """
        return wording.notes(self, translator(lang))

    def summary(self, lang: str = "en", *, n_axes: int | None = None) -> Summary:
        """The inertias, and the points and eta² on ``n_axes`` axes, in "en" or "pt".

        Two axes are shown by default, and a third if `axes_to_keep` counts it.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
        >>> list(fit.summary().tables)
        ['inertias', 'categories', 'eta2', 'individuals']
        """
        return wording.summarize(self, lang, n_axes)

    def plot(self, kind: str = "map", *, ax: Any = None, lang: str = "en", **options: Any) -> Any:
        """Draw the "map", "individuals", "variables", "scree" or "contributions", on an Axes."""
        from furtado_py.analysis.maps import draw_multiple

        return draw_multiple(self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        return (
            f"<MultipleCorrespondenceFit: {self.method}, n = {self.n:,.10g}, "
            f"{len(self.variables)} variables, {len(self.inertias)} axes>"
        )

    def _place_individuals(self, n_axes: int | None) -> ActivePoints:
        survey = self._survey
        if survey is None:
            raise InputError("This fit was made with keep_data=False, so it has no individuals.")
        cloud, active = self._solution.categories.first(n_axes), survey.active
        deviations = np.sqrt(self._solution.variances[:n_axes])
        shape = (len(survey.whole.index), len(deviations))
        refuse_dense(shape, "Placing the individuals", "Keep fewer axes, as with n_axes=5.")
        placed = multiple.place_individuals(active.indicator, cloud)
        masses = multiple.individual_masses(len(active.index), survey.active_weights)
        own = Cloud(masses, placed.principal / deviations, deviations, placed.squared_distances)
        others = no_projection(len(deviations))
        if self._others is not None:
            others = multiple.place_individuals(self._others, cloud)
        labels = survey.whole.index[np.flatnonzero(survey.extra_individuals)]
        extra = SupplementaryPoints(labels, others, deviations)
        return ActivePoints(active.index, own, deviations, supplementary=extra)

    def _ratios(self, crossed: Floats, levels: Answers) -> pd.DataFrame:
        """eta² of the variables whose tables against the active categories are ``crossed``."""
        means = project(crossed, self._solution.categories).principal
        shares = crossed.sum(axis=1) / (len(self.variables) * self.n)
        ratios = multiple.correlation_ratios(means, shares, levels.indicator.variable_of)
        return on_axes(ratios / self._solution.variances, levels.names)

    def _by_categories(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self._levels.categories, self._levels.categories, copy=False)
