"""The result of a canonical correlation analysis."""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import CanonicalPairs, signs_for
from furtado_py._core.canonical.ridge import Ridge
from furtado_py._core.canonical.significance import (
    TESTS,
    Steps,
    leading_rejections,
    sequential_test,
)
from furtado_py._core.threads import blas_for
from furtado_py._display.summary import Summary
from furtado_py._display.tables import (
    QualityOfFit,
    labelled,
    pair_index,
    quality_table,
    steps_table,
)
from furtado_py._inputs.sets import locate, require_width
from furtado_py.analysis.canonical import intervals, new_rows, permutation, summary, validation
from furtado_py.analysis.canonical.state import State
from furtado_py.analysis.canonical.variables import VariableSet
from furtado_py.errors import InputError, check_choice, check_fraction, quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class CanonicalFit:
    """The canonical pairs of two sets of variables. See `canonical_correlation`.

    ``n`` counts the complete rows, each by its weight, and ``n_incomplete`` those left out.
    ``ridge`` is the pair of ridges, or None. ``x`` and ``y`` hold each set's tables.
    """

    n: float
    n_incomplete: int
    ridge: Ridge | None
    _solution: CanonicalPairs
    _state: State
    _search: pd.DataFrame | None = None

    @property
    def ridge_search(self) -> pd.DataFrame | None:
        """With ``ridge="cv"``, the held-out first correlation for each X ridge and Y ridge."""
        return None if self._search is None else self._search.copy()

    @property
    def correlations(self) -> pd.Series:
        """The canonical correlations; with a ridge, the regularized ones of R's ``rcc``."""
        values = self._solution.correlations
        return pd.Series(values, pair_index(len(values)), name="correlation", copy=True)

    @property
    def score_correlations(self) -> pd.Series:
        """The correlation of each U with its V. Without a ridge, this is `correlations`."""
        if self.ridge is None:
            return self.correlations
        x, y = self._solution.x.variates, self._solution.y.variates
        values = np.minimum((x * (self._solution.cross @ y)).sum(axis=0), 1.0)
        return pd.Series(values, pair_index(len(values)), name="correlation")

    @property
    def x(self) -> VariableSet:
        """The first set: its coefficients, loadings, redundancy and scores."""
        return VariableSet(self._solution, self._state, 0)

    @property
    def y(self) -> VariableSet:
        """The second set."""
        return VariableSet(self._solution.swapped(), self._state, 1)

    @property
    def covariance(self) -> pd.DataFrame:
        """The covariances of the variables analysed; in a partial fit, of their residuals."""
        return self._products(standardized=False)

    @property
    def correlation_matrix(self) -> pd.DataFrame:
        """Their correlations."""
        return self._products(standardized=True)

    @property
    def partial(self) -> tuple[Hashable, ...]:
        """The names of the covariates removed."""
        return () if self._state.partial is None else self._state.partial.design.names

    @property
    def n_covariates(self) -> int:
        """The degrees of freedom that the covariates use, which the tests take from n."""
        return 0 if self._state.partial is None else self._state.partial.adjustment.rank

    @property
    def data(self) -> pd.DataFrame | None:
        """The complete rows of the variables analysed, as given; None if the fit has none."""
        sample = self._state.sample
        if sample is None:
            return None
        return labelled(self._state.kept_values(sample.parts[0]), sample.index, self._names)

    @property
    def covariates(self) -> pd.DataFrame | None:
        """The covariates of those rows."""
        sample = self._state.sample
        return None if sample is None or sample.covariates is None else sample.covariates.copy()

    @property
    def weights(self) -> pd.Series | None:
        """The weights of those rows."""
        sample = self._state.sample
        if sample is None or sample.weights is None:
            return None
        return pd.Series(sample.weights, sample.index, name="weights", copy=True)

    def test(self, name: str = "wilks") -> pd.DataFrame:
        """Test, for normal data, that the correlations from each pair on are all zero.

        ``"bartlett"`` refers -(n - 1 - (p + q + 1)/2) log(lambda) to chi², with Wilks' lambda the
        product of 1 - rho²; ``"wilks"`` uses Rao's F. ``"pillai"`` (the sum of rho²),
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
        self._refuse_ridge("The classical tests do", "Use permutation_test or cross_validate.")
        solution, sizes = self._solution, self._solution.cross.shape
        n = self.n - self.n_covariates
        steps = sequential_test(name, solution.correlations, solution.complements, n, *sizes)
        if name not in ("bartlett", "wilks"):
            steps = Steps(*(column[:1] for column in steps))
        return steps_table(steps)

    def pairs_to_keep(self, alpha: float = 0.05, test: str = "wilks") -> int:
        """How many steps of `test`, ``"wilks"`` or ``"bartlett"``, reject before one does not.

        Examples
        --------
        >>> import furtado_py as fp
        >>> soils = fp.datasets.soils()
        >>> fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=soils).pairs_to_keep()
        1
        """
        check_choice("test", test, ("wilks", "bartlett"))
        pvalues = self.test(test)["pvalue"].to_numpy()
        return leading_rejections(pvalues, check_fraction("alpha", alpha))

    def quality_of_fit(self, k: int = 1) -> QualityOfFit:
        """How well the first ``k`` pairs reproduce the covariances, as `fp.quality_of_fit`.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> round(fit.quality_of_fit(1).R2_1_k, 5)
        0.76332
        """
        self._refuse_ridge("The quality of fit does", "Use cumulative_variance_extracted.")
        a, b, solution = self.x.coefficients, self.y.coefficients, self._solution
        return quality_table(solution.products(), a, b, solution.correlations, k)

    def orient(self, variable: Hashable) -> "CanonicalFit":
        """A new fit in which ``variable``, of either set, loads positively on every pair.

        Both variates of a pair flip together, so the correlations stay.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> fit.orient("t").y.loadings.loc["t"].round(4).tolist()
        [0.8407, 0.5416]
        """
        (row,) = locate([variable], self._names, "orient")
        loadings = np.vstack([self._solution.loadings(), self._solution.swapped().loadings()])
        return replace(self, _solution=self._solution.signed(signs_for(loadings[row])))

    def transform(self, new: Any, y: Any = None) -> pd.DataFrame:
        """The scores of new rows: their deviations from the fit's means, times the coefficients.

        ``new`` is a frame with the variables of either set or both, and any covariates; or an array
        with X's columns and then Y's; or X alone, with Y in ``y``. The result has the columns U1,
        U2, … for X and V1, V2, … for Y. An incomplete row gets NaN.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> fit.transform({"Ca": [3.0], "Mg": [2.0]}).round(4)
               U1      U2
        0  1.0224 -0.2368
        """
        return new_rows.transform(self, new, y)

    def permutation_test(
        self, *, n_resamples: int = 999, rng: Any = None, permutations: Any = None
    ) -> pd.DataFrame:
        """A test table of Wilks' lambda that needs no normality and is valid at every step.

        Each step removes the earlier pairs and permutes the rows of Y. Its p-value is
        (b + 1) / (n_resamples + 1), and never less than the step's before; ``statistic`` is
        -log(lambda). ``permutations`` replaces the random ones, one in each row, counted from 0 or
        from 1. A fit with a fixed ridge gets the global row alone.

        References
        ----------
        Winkler, Renaud, Smith and Nichols (2020), Permutation inference for canonical correlation
        analysis, NeuroImage 220.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> (fit.permutation_test(rng=1).pvalue < 0.05).tolist()
        [True, False]
        """
        with self._blas():
            return permutation.permutation_test(self, n_resamples, rng, permutations)

    def bootstrap(
        self, *, n_resamples: int = 999, rng: Any = None, confidence: float = 0.95
    ) -> intervals.Bootstrap:
        """Intervals for the correlations, coefficients, loadings and redundancy.

        Rows are drawn with replacement, and each resample's pairs are matched to the fit's in order
        and sign. See `Bootstrap` for the intervals. A ridge stays as it is.

        References
        ----------
        Efron and Tibshirani (1993), An Introduction to the Bootstrap, chapters 10 and 13.

        Examples
        --------
        >>> import furtado_py as fp
        >>> iq = fp.datasets.iq()
        >>> fit = fp.canonical_correlation(iq.iloc[:, :3], iq.iloc[:, 3:])
        >>> (fit.bootstrap(rng=1).correlations.low > 0).tolist()
        [True, False, False]
        """
        with self._blas():
            return intervals.bootstrap(self, n_resamples, rng, confidence)

    def cross_validate(self, folds: int = 5, *, rng: Any = None) -> pd.DataFrame:
        """Each pair's correlation on rows that the fit has not seen, beside the in-sample one.

        ``held_out`` is sum(uv) / sqrt(sum(u²) sum(v²)) over all rows, each scored by the fit to the
        other folds. A ridge chosen by ``"cv"`` is chosen afresh within each fold.
        Reference: Stone (1974), Cross-validatory choice and assessment of statistical predictions.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> fit.cross_validate(folds=13).round(3)
              in_sample  held_out
        pair
        1          1.00     0.999
        2          0.22     0.212
        """
        with self._blas():
            return validation.cross_validate(self, folds, rng)

    def notes(self, lang: str = "en") -> tuple[str, ...]:
        """What was left out or adjusted for, as sentences."""
        return (*summary.left_out(self, lang), *summary.adjustments(self, lang))

    def summary(self, lang: str = "en") -> Summary:
        """The whole report, as text in a terminal and as HTML in a notebook, in ``en`` or ``pt``.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> fit.summary()
        Canonical correlation analysis
        ...
        """
        return summary.summarize(self, lang)

    def plot(
        self, kind: str = "scores", *, ax: "Axes | None" = None, lang: str = "en", **options: Any
    ) -> "Axes":
        """Draw a figure: scores, pairs, circle, loadings, heatmap, scree or lines.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> ax = fit.plot("circle")
        """
        from furtado_py.analysis.canonical.figures import draw_canonical

        return draw_canonical(self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        shown = quoted(self._solution.correlations.round(6))
        sets = f"x=[{quoted(self.x.names)}], y=[{quoted(self.y.names)}]"
        return f"CanonicalFit({sets}, n={self.n}, correlations=[{shown}])"

    @property
    def _names(self) -> pd.Index:
        return self.x.names.append(self.y.names)

    def _blas(self) -> AbstractContextManager[object]:
        return blas_for(int(self.n), len(self._names))

    def _products(self, *, standardized: bool) -> pd.DataFrame:
        names = self._names
        require_width(len(names))
        return labelled(self._solution.products(standardized=standardized), names, names)

    def _refuse_ridge(self, subject: str, advice: str) -> None:
        if self.ridge is not None:
            raise InputError(f"{subject} not hold for a ridge fit. {advice}")
