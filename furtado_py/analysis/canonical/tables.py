"""The tables of a canonical fit, and of its groups. `result` adds what is built on them."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import CanonicalPairs, score_correlations, with_sign_rule
from furtado_py._core.canonical.partial import Adjustment
from furtado_py._core.canonical.ridge import Ridge
from furtado_py._core.canonical.significance import (
    SEQUENTIAL_TESTS,
    TESTS,
    Steps,
    leading_rejections,
    sequential_test,
)
from furtado_py._core.moments import Centre
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._display.tables import labelled, pair_index, steps_table
from furtado_py._inputs.covariates import CovariateCoding
from furtado_py._inputs.sample import Sample
from furtado_py._inputs.sets import require_width
from furtado_py.analysis.canonical.variables import SetColumns, VariableSet, kept_columns, no_rows
from furtado_py.analysis.protocol import Analysis
from furtado_py.errors import InputError, check_choice, check_fraction
from furtado_py.steps.quality import QualityOfFit, quality_of_pairs


class Partial(NamedTuple):
    """How the covariates were coded, and what they predict of every given variable."""

    design: CovariateCoding
    adjustment: Adjustment


@dataclass(frozen=True, eq=False, repr=False)
class CanonicalTables:
    """What a `CanonicalFit` holds, and the tables that are read from it."""

    n: float | None
    n_incomplete: int
    ridge: Ridge | None
    is_weighted: bool
    _pairs: CanonicalPairs
    _names: tuple[SetColumns, SetColumns]
    _centre: Centre | None = None  # None for a fit from a matrix
    _partial: Partial | None = None
    _sample: Sample | None = None  # None for a matrix too, and with keep_data=False
    _analysed: Floats | None = None  # the sample's matrix or, in a partial fit, its residuals
    _search: pd.DataFrame | None = None
    _fractional_weight: float | None = None  # the first weight that is not whole
    # What is slow and does not depend on the signs, once it has been asked for.
    _tests: dict[str, Steps] = field(default_factory=dict)
    _held_out: dict[int, pd.Series] = field(default_factory=dict)
    analysis: ClassVar[Analysis] = "cca"

    @property
    def names(self) -> pd.Index:
        """The variables analysed: those of X, then those of Y."""
        return self._names[0].analysed.append(self._names[1].analysed)

    @property
    def has_data(self) -> bool:
        """Whether the fit kept its rows of data."""
        return self._sample is not None

    @property
    def has_tests(self) -> bool:
        """Whether `test` and `pairs_to_keep` apply."""
        return not self.why_no_tests()

    @property
    def has_default_signs(self) -> bool:
        """Whether each pair's largest X loading is positive, as it is until `orient` flips one."""
        return np.array_equal(with_sign_rule(self._pairs).x.variates, self._pairs.x.variates)

    @property
    def ridge_search(self) -> pd.DataFrame | None:
        """With ``ridge="cv"``, the held-out first correlation for each X ridge and Y ridge."""
        return None if self._search is None else self._search.copy()

    @property
    def correlations(self) -> pd.Series:
        """The canonical correlations; with a ridge, the regularized ones of R's ``rcc``."""
        values = self._pairs.correlations
        return pd.Series(values, pair_index(len(values)), name="correlation", copy=True)

    @property
    def n_later_pairs(self) -> int:
        """How many pairs ``n_pairs`` left out."""
        return len(self._pairs.later[0])

    @property
    def score_correlations(self) -> pd.Series:
        """The correlation of each U with its V. Without a ridge, this is `correlations`."""
        values = self._pairs.correlations if self.ridge is None else score_correlations(self._pairs)
        return pd.Series(values, pair_index(len(values)), name="correlation", copy=True)

    @property
    def x(self) -> VariableSet:
        """The first set: its coefficients, loadings, redundancy and scores."""
        return self._set(self._pairs, self._names[0])

    @property
    def y(self) -> VariableSet:
        """The second set."""
        return self._set(self._pairs.swapped(), self._names[1])

    @property
    def covariance(self) -> pd.DataFrame:
        """The covariances of the variables analysed; in a partial fit, of their residuals."""
        return self._products(standardized=False)

    @property
    def correlation_matrix(self) -> pd.DataFrame:
        """Their correlations."""
        return self._products(standardized=True)

    @property
    def between_sets(self) -> pd.DataFrame:
        """The correlations of each X variable with each Y variable."""
        p = len(self._names[0].kept)
        return self.correlation_matrix.iloc[:p, p:]

    @property
    def partial(self) -> tuple[Hashable, ...]:
        """The names of the covariates removed."""
        return () if self._partial is None else self._partial.design.names

    @property
    def factors(self) -> tuple[Hashable, ...]:
        """Those of the covariates that were taken as factors."""
        return () if self._partial is None else tuple(self._partial.design.levels)

    @property
    def n_covariates(self) -> int:
        """The degrees of freedom that the covariates use, which the tests take from n."""
        return 0 if self._partial is None else self._partial.adjustment.rank

    @property
    def index(self) -> pd.Index:
        """The labels of the rows kept; empty if the fit has none."""
        return pd.Index([]) if self._sample is None else self._sample.index.copy()

    @property
    def data(self) -> pd.DataFrame | None:
        """The complete rows of the variables analysed, as given; None if the fit has none."""
        sample = self._sample
        if sample is None:
            return None
        return labelled(kept_columns(sample.parts[0], self._names), sample.index, self.names)

    @property
    def covariates(self) -> pd.DataFrame | None:
        """The covariates of those rows."""
        sample = self._sample
        return None if sample is None or sample.covariates is None else sample.covariates.copy()

    @property
    def weights(self) -> pd.Series | None:
        """The weights of those rows."""
        sample = self._sample
        if sample is None or sample.weights is None:
            return None
        return pd.Series(sample.weights, sample.index, name="weights", copy=True)

    def why_no_tests(self, lang: str = "en") -> str:
        """Why `test` is refused, and what to do instead; empty if it is not."""
        _ = translator(lang)
        if self.n is None:
            return _("The tests need the number of observations: give n= with the matrix.")
        if self._fractional_weight is not None:
            return _(
                "Tests and resampling count each row as often as its weight says, and {weight} is "
                "not whole. With sampling or precision weights they would reject too often: test "
                "without the weights."
            ).format(weight=self._fractional_weight)
        if self.ridge is not None:
            return _(
                "The classical tests do not hold for a ridge fit. Use permutation_test or "
                "cross_validate."
            )
        return ""

    def test(self, name: str = "wilks") -> pd.DataFrame:
        """Test, for normal data, that the correlations from each pair on are all zero.

        Wilks' lambda is the product of 1 - rho² over those pairs. ``"exact"`` refers it to its
        exact distribution, with -log(lambda) as the statistic. ``"bartlett"`` refers
        -(n - 1 - (p + q + 1)/2) log(lambda) to chi², and ``"wilks"`` uses Rao's F; both are the
        books' approximations, and fail when n is near p + q. ``"pillai"`` (the sum of rho²),
        ``"hotelling"`` (of rho² / (1 - rho²)) and ``"roy"`` (the largest rho², whose p-value is a
        lower bound) give the global row alone. References: Bartlett (1941); Rao (1973).

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> fit.test("bartlett").statistic.round(4).tolist()
        [71.7089, 0.4735]
        """
        check_choice("name", name, TESTS)
        rows = len(self._pairs.correlations) if name in SEQUENTIAL_TESTS else 1
        return steps_table(Steps(*(column[:rows] for column in self._steps(name))))

    def pairs_to_keep(self, alpha: float = 0.05, test: str = "exact") -> int:
        """The number of leading pairs that are significant by a sequential `test`.

        It can exceed ``n_pairs``, since the pairs that the fit left out are tested too.

        Examples
        --------
        >>> import furtado_py as fp
        >>> soils = fp.datasets.soils()
        >>> fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=soils).pairs_to_keep()
        1
        """
        check_choice("test", test, SEQUENTIAL_TESTS)
        return leading_rejections(self._steps(test).pvalue, check_fraction("alpha", alpha))

    def quality_of_fit(self, k: int = 1) -> QualityOfFit:
        """How well the first ``k`` pairs reproduce the covariances, as `fp.quality_of_fit`.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> round(fit.quality_of_fit(1).R2_1_k, 5)
        0.76332
        """
        if self.ridge is not None:
            raise InputError(
                "The quality of fit does not hold for a ridge fit. "
                "Use cumulative_variance_extracted."
            )
        a, b, pairs = self.x.coefficients, self.y.coefficients, self._pairs
        return quality_of_pairs(pairs.products(), a, b, pairs.correlations, k)

    def _set(self, pairs: CanonicalPairs, names: SetColumns) -> VariableSet:
        index = None if self._sample is None else self._sample.index
        is_partial = self._partial is not None
        return VariableSet(pairs, names, self._centre, is_partial, self._analysed, index)

    def _rows(self, purpose: str) -> tuple[Sample, Floats]:
        """The sample and the analysed matrix, which ``purpose`` cannot do without."""
        if self._sample is None or self._analysed is None:
            raise no_rows(purpose, self._centre)
        return self._sample, self._analysed

    def _products(self, *, standardized: bool) -> pd.DataFrame:
        names = self.names
        require_width(len(names))
        return labelled(self._pairs.products(standardized=standardized), names, names)

    def _steps(self, name: str) -> Steps:
        if self.n is None or not self.has_tests:
            raise InputError(self.why_no_tests())
        if name not in self._tests:
            n, (p, q) = self.n - self.n_covariates, self._pairs.cross.shape
            self._tests[name] = sequential_test(name, *self._pairs.spectrum(), n, p, q)
        return self._tests[name]


@dataclass(frozen=True, eq=False, repr=False)
class CanonicalGroupTables[Tables: CanonicalTables](Mapping[Hashable, Tables]):
    """What a `CanonicalGroups` holds, and the tables that are read from it."""

    by: str
    pooled: Tables
    _fits: dict[Hashable, Tables]
    groups: pd.Series | None
    analysis: ClassVar[Analysis] = "cca"

    def __getitem__(self, group: Hashable) -> Tables:
        return self._fits[group]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._fits)

    def __len__(self) -> int:
        return len(self._fits)

    @property
    def correlations(self) -> pd.DataFrame:
        """A row for each group, and a column for each pair."""
        rows = [fit.correlations for fit in self.values()]
        return pd.DataFrame(rows, pd.Index(list(self), name=self.by))

    @property
    def within_groups(self) -> pd.DataFrame:
        """The mean of the groups' ``between_sets``, weighted by their sizes."""
        pooled = self.pooled.between_sets
        tables = [fit.between_sets.reindex_like(pooled).fillna(0) for fit in self.values()]
        mean = np.average(tables, axis=0, weights=[fit.n or 0 for fit in self.values()])
        return pd.DataFrame(mean, pooled.index, pooled.columns)


def size_of(fit: CanonicalTables) -> tuple[int, int]:
    """The rows and columns that a fit's methods work on."""
    width = len(fit._names[0].kept) + len(fit._names[1].kept)
    return width if fit._analysed is None else len(fit._analysed), width


def largest_cell(table: pd.DataFrame) -> tuple[Hashable, Hashable]:
    """The row and column labels of the cell of largest size."""
    row, column = divmod(int(np.abs(table.to_numpy()).argmax()), table.shape[1])
    return table.index[row], table.columns[column]
