"""The numbers of a multiple correspondence analysis, as labelled tables."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import ClassVar

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ALL
from furtado_py._core.correspondence.decomposition import Projection
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.correspondence.methods import MethodFit
from furtado_py._core.correspondence.multiple import MultipleAxes
from furtado_py._core.threads import entry_points
from furtado_py._core.types import Floats, Mask
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import Label
from furtado_py._inputs.survey import Survey
from furtado_py.analysis.points import ActivePoints, SupplementaryPoints, by_axis, on_axes
from furtado_py.analysis.protocol import Analysis
from furtado_py.errors import InputError, check_count


@dataclass(frozen=True, eq=False, repr=False)
class SupplementaryCategories(SupplementaryPoints):
    """`SupplementaryPoints` that are categories.

    Attributes
    ----------
    counts : Series
        How many individuals chose each, or their weight.
    v_tests : DataFrame
        The mean coordinate of those individuals, over the standard error of the mean of as many
        drawn at random. Beyond ±2, a supplementary category is tied to the axis.
    """

    _counts: Floats = field(kw_only=True)
    _v_tests: Floats = field(kw_only=True)

    @cached_property
    def counts(self) -> pd.Series:
        return pd.Series(self._counts, self.labels, name="count", copy=True)

    @cached_property
    def v_tests(self) -> pd.DataFrame:
        return on_axes(self._v_tests, self.labels)


@dataclass(frozen=True, eq=False, repr=False)
class Categories(ActivePoints[SupplementaryCategories], SupplementaryCategories):
    """The categories that shape the axes: `ActivePoints` with ``counts`` and ``v_tests``."""


def _placed_categories(
    axes: MultipleAxes, n: float, labels: pd.Index, others: Answers, crossed: Floats
) -> SupplementaryCategories:
    """The excluded categories, and then those of the ``others``."""
    excluded = axes.excluded_places
    means, placed = axes.place_categories(crossed, others.indicator.variable_of)
    labels = labels[excluded]
    if others.variables:
        labels = labels.append(others.categories) if len(excluded) else others.categories
    return SupplementaryCategories(
        labels,
        axes.excluded.joined(placed),
        axes.categories.singular_values,
        _counts=np.concatenate([axes.means.counts[excluded], means.counts]),
        _v_tests=np.vstack(
            [axes.means.v_tests(axes.means.means, n)[excluded], means.v_tests(means.means, n)]
        ),
    )


def _placed_individuals(
    axes: MultipleAxes, n_axes: int | None, survey: Survey, others: Indicator | None
) -> SupplementaryPoints:
    deviations = axes.deviations[:n_axes]
    placed = Projection.of_nothing(len(deviations))
    if others is not None:
        placed = axes.place_individuals(others, n_axes)
    return SupplementaryPoints(survey.whole.index[survey.extra_individuals], placed, deviations)


shared_threads = entry_points(lambda fit: (fit.n, len(fit._method_fit.axes.means.counts)))


@shared_threads
@dataclass(frozen=True, eq=False, repr=False)
class MultipleTables:
    """The fields of `MultipleCorrespondenceFit`, which its summary, cautions and figures read."""

    method: str
    n: float
    effective_n: float
    left_out: dict[str, tuple[Label, ...]]
    _method_fit: MethodFit
    _levels: Answers
    _columns: pd.Index
    _burt: Floats | None
    _crossed: Floats
    """The supplementary categories against the active ones."""
    _extra_levels: Answers = field(default_factory=lambda: Answers((), pd.RangeIndex(0)))
    _measured: tuple[pd.DataFrame, Floats] | None = None
    """The measurements' correlations, and their sample sizes."""
    _survey: Survey | None = None
    _others: Indicator | None = None
    """The answers of the supplementary individuals."""
    analysis: ClassVar[Analysis] = "mca"

    @property
    def variables(self) -> pd.Index:
        return self._levels.names

    @property
    def levels(self) -> pd.Series:
        return pd.Series(self._levels.indicator.sizes, self.variables, name="levels")

    @property
    def converged(self) -> bool:
        return self._method_fit.converged and not self._method_fit.at_bound

    @property
    def at_bound(self) -> pd.Index:
        return self.variables[list(self._method_fit.at_bound)]

    @property
    def excluded(self) -> pd.Index:
        return self._levels.categories[self._method_fit.axes.excluded_places]

    @property
    def frequencies(self) -> pd.Series:
        counts = self._method_fit.axes.means.counts
        return pd.Series(counts, self._levels.categories, name="count", copy=True)

    @property
    def total_inertia(self) -> float:
        return self._method_fit.axes.categories.total_inertia

    @property
    def inertias(self) -> pd.Series:
        return by_axis(self._method_fit.axes.categories.singular_values**2, "inertia")

    @property
    def percent(self) -> pd.Series:
        return by_axis(100 * self._method_fit.shares, "percent")

    @cached_property
    def categories(self) -> Categories:
        axes, n, labels = self._method_fit.axes, self.effective_n, self._levels.categories
        extra = partial(_placed_categories, axes, n, labels, self._extra_levels, self._crossed)
        return Categories(
            labels if axes.kept is ALL else labels[axes.kept],
            axes.categories,
            axes.categories.singular_values,
            _place_supplementary=extra,
            _counts=axes.means.counts[axes.kept],
            _v_tests=axes.means.v_tests(axes.means.means, n)[axes.kept],
        )

    @cached_property
    def measurements(self) -> pd.DataFrame:
        if self._measured is None:
            return on_axes(np.empty((0, len(self.inertias))), pd.Index([], name="measurement"))
        return self._measured[0].copy()

    @cached_property
    def measured(self) -> pd.DataFrame | None:
        if self._survey is None or self._survey.measured is None:
            return None
        return self._survey.measured.copy()

    @property
    def has_individuals(self) -> bool:
        """False after ``keep_data=False``, and for a fit to a Burt matrix."""
        return self._survey is not None

    @cached_property
    def individuals(self) -> ActivePoints:
        return self.individuals_on(None)

    @cached_property
    def eta2(self) -> pd.DataFrame:
        return on_axes(self._method_fit.axes.means.eta2(), self.variables)

    @cached_property
    def supplementary_eta2(self) -> pd.DataFrame:
        axes, others = self._method_fit.axes, self._extra_levels
        means, _ = axes.place_categories(self._crossed, others.indicator.variable_of)
        return on_axes(means.eta2(), others.names)

    @cached_property
    def burt(self) -> pd.DataFrame:
        labels, counts = self._levels.categories, self._burt
        if counts is None:
            refuse_dense((len(labels), len(labels)), "The Burt matrix")
            counts = self._data.active.indicator.burt(self._data.active_weights)
        return pd.DataFrame(counts, labels, labels, copy=True)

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
        return self._method_fit.above_average

    def individuals_on(self, n_axes: int | None) -> ActivePoints:
        """The ``individuals`` on the first axes only, which takes less time and memory.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
        >>> fit.individuals_on(2).principal.shape
        (344, 2)
        """
        n_axes = None if n_axes is None else check_count("n_axes", n_axes)
        survey, axes = self._data, self._method_fit.axes
        deviations = axes.deviations[:n_axes]
        shape = (len(survey.whole.index), len(deviations))
        refuse_dense(shape, "Placing the individuals", "Keep fewer axes, as with n_axes=5.")
        own = axes.individuals(survey.active.indicator, survey.active_weights, n_axes)
        extra = partial(_placed_individuals, axes, n_axes, survey, self._others)
        return ActivePoints(survey.active.index, own, deviations, _place_supplementary=extra)

    @property
    def _data(self) -> Survey:
        if self._survey is None:
            raise InputError(
                "This fit has no individuals: it was made with keep_data=False, or from a Burt "
                "matrix."
            )
        return self._survey
