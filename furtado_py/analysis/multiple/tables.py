"""The numbers of a multiple correspondence analysis, as labelled tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import Projection
from furtado_py._core.correspondence.description import CategoryMeans
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.methods import MethodFit
from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import Label
from furtado_py._inputs.survey import Survey
from furtado_py.analysis.points import ActivePoints, SupplementaryPoints, by_axis, on_axes
from furtado_py.errors import InputError


@dataclass(frozen=True, eq=False, repr=False)
class MultipleTables:
    """The fields of `MultipleCorrespondenceFit`, which its summary, cautions and figures read."""

    method: str
    n: float
    left_out: dict[str, tuple[Label, ...]]
    _solution: MethodFit
    _levels: Answers
    _extra_levels: Answers
    _columns: pd.Index
    _burt: Floats
    _crossed: Floats
    _survey: Survey | None
    _others: Indicator | None

    @property
    def analysis(self) -> Literal["mca"]:
        return "mca"

    @property
    def variables(self) -> pd.Index:
        return self._levels.names

    @property
    def levels(self) -> pd.Series:
        return pd.Series(self._levels.indicator.sizes, self.variables, name="levels")

    @property
    def converged(self) -> bool:
        return self._solution.converged and not self._solution.bounded

    @property
    def total_inertia(self) -> float:
        return self._solution.axes.categories.total_inertia

    @property
    def inertias(self) -> pd.Series:
        return by_axis(self._solution.axes.categories.singular_values**2, "inertia")

    @property
    def percent(self) -> pd.Series:
        return by_axis(100 * self._solution.shares, "percent")

    @cached_property
    def categories(self) -> ActivePoints:
        cloud = self._solution.axes.categories
        values = cloud.singular_values
        extra = SupplementaryPoints(self._extra_levels.categories, self._placed[1], values)
        return ActivePoints(self._levels.categories, cloud, values, supplementary=extra)

    @property
    def has_individuals(self) -> bool:
        """False after ``keep_data=False``."""
        return self._survey is not None

    @cached_property
    def individuals(self) -> ActivePoints:
        return self.individuals_on(None)

    @cached_property
    def eta2(self) -> pd.DataFrame:
        return on_axes(self._solution.axes.means.eta2(), self.variables)

    @cached_property
    def supplementary_eta2(self) -> pd.DataFrame:
        return on_axes(self._placed[0].eta2(), self._extra_levels.names)

    @cached_property
    def burt(self) -> pd.DataFrame:
        return pd.DataFrame(self._burt, self._levels.categories, self._levels.categories, copy=True)

    @cached_property
    def answers(self) -> pd.DataFrame | None:
        return None if self._survey is None else self._survey.whole.frame().copy()

    @cached_property
    def weights(self) -> pd.Series | None:
        if self._survey is None or self._survey.weights is None:
            return None
        return pd.Series(self._survey.weights, self._survey.whole.index, name="weight", copy=True)

    @property
    def is_supplementary(self) -> Mask:
        return self._data.extra_individuals.copy()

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

    def individuals_on(self, n_axes: int | None) -> ActivePoints:
        """The ``individuals`` on the first axes only, which takes less time and memory.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
        >>> fit.individuals_on(2).principal.shape
        (344, 2)
        """
        survey, axes = self._data, self._solution.axes
        deviations = axes.deviations[:n_axes]
        shape = (len(survey.whole.index), len(deviations))
        refuse_dense(shape, "Placing the individuals", "Keep fewer axes, as with n_axes=5.")
        own = axes.individuals(survey.active.indicator, survey.active_weights, n_axes)
        others = Projection.of_nothing(len(deviations))
        if self._others is not None:
            others = axes.place_individuals(self._others, n_axes)
        labels = survey.whole.index[np.flatnonzero(survey.extra_individuals)]
        extra = SupplementaryPoints(labels, others, deviations)
        return ActivePoints(survey.active.index, own, deviations, supplementary=extra)

    _place_individuals = individuals_on

    @property
    def _data(self) -> Survey:
        if self._survey is None:
            raise InputError("This fit was made with keep_data=False, so it has no individuals.")
        return self._survey

    @cached_property
    def _placed(self) -> tuple[CategoryMeans, Projection]:
        """The categories of the supplementary variables."""
        variable_of = self._extra_levels.indicator.variable_of
        return self._solution.axes.place_categories(self._crossed, variable_of)
