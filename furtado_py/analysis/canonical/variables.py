"""One set of variables in a canonical fit."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import CanonicalPairs, variance_inflation, variance_shares
from furtado_py._core.moments import project
from furtado_py._core.types import Floats
from furtado_py._display.tables import labelled, pair_index
from furtado_py.analysis.canonical.state import State
from furtado_py.errors import InputError, quoted


@dataclass(frozen=True, eq=False, repr=False)
class VariableSet:
    """``fit.x`` or ``fit.y``: the variables of one set against its canonical variates.

    Each table has a row for each variable and a column for each pair. With S the set's covariances,
    D their diagonal and A the coefficients, the loadings are D^(-1/2) S A.

    References
    ----------
    Stewart and Love (1968), A general canonical correlation index, Psychological Bulletin 70.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> fit.x.loadings.round(4)
    pair       1       2
    Ca    0.8753 -0.4837
    Mg    0.8720  0.4896
    """

    _solution: CanonicalPairs  # with this set as its X
    _state: State
    _side: int

    @property
    def names(self) -> pd.Index:
        """The variables analysed."""
        names = self._state.names[self._side]
        return names.given[names.kept]

    @property
    def set_aside(self) -> dict[Hashable, str]:
        """The variables left out, each as ``"constant"`` or ``"collinear"``."""
        names = self._state.names[self._side]
        constant = dict.fromkeys(names.given[names.constant], "constant")
        return constant | dict.fromkeys(names.given[names.collinear], "collinear")

    @property
    def means(self) -> pd.Series:
        """The means; NaN in a fit from a matrix, and zero for the residuals of a partial one."""
        centre = self._state.centre
        if centre is None or self._state.partial is not None:
            return pd.Series(np.nan if centre is None else 0.0, self.names, name="mean")
        return pd.Series(centre.mean[self._state.columns(self._side)], self.names, name="mean")

    @property
    def standard_deviations(self) -> pd.Series:
        """The standard deviations, with divisor n - 1."""
        return pd.Series(self._solution.x.norms, self.names, name="standard_deviation")

    @property
    def variance_inflation(self) -> pd.Series:
        """1 / (1 - R²) of each variable on the others of its set."""
        return pd.Series(
            variance_inflation(self._solution.x), self.names, name="variance_inflation"
        )

    @property
    def coefficients(self) -> pd.DataFrame:
        """The weights of the centred variables that give variates of variance 1."""
        return self._table(self._solution.x.coefficients.copy())

    @property
    def standardized_coefficients(self) -> pd.DataFrame:
        """The same weights for standardized variables."""
        return self._table(self._solution.x.coefficients * self._solution.x.norms[:, None])

    @property
    def loadings(self) -> pd.DataFrame:
        """The correlations of the variables with their own set's variates."""
        return self._table(self._solution.loadings())

    @property
    def cross_loadings(self) -> pd.DataFrame:
        """The correlations with the other set's variates: the loadings times rho."""
        return self._table(self._solution.cross_loadings())

    @property
    def variance_extracted(self) -> pd.Series:
        """The set's standardized variance that each variate carries: the mean squared loading."""
        return self._by_pair(variance_shares(self._solution)[0], "variance_extracted")

    @property
    def redundancy(self) -> pd.Series:
        """The share that each variate of the other set explains: variance extracted times rho²."""
        return self._by_pair(variance_shares(self._solution)[1], "redundancy")

    @property
    def cumulative_variance_extracted(self) -> pd.Series:
        """The running total of `variance_extracted`."""
        return self.variance_extracted.cumsum().rename("cumulative_variance_extracted")

    @property
    def cumulative_redundancy(self) -> pd.Series:
        """The running total of `redundancy`."""
        return self.redundancy.cumsum().rename("cumulative_redundancy")

    @property
    def has_scores(self) -> bool:
        """Whether the fit kept its rows of data."""
        return self._state.sample is not None

    @property
    def scores(self) -> pd.DataFrame:
        """The variates' values on each complete row."""
        sample, analysed = self._state.rows("Scores")
        scores = self._project(analysed[:, self._state.columns(self._side)])
        return labelled(scores, sample.index, pair_index(scores.shape[1]))

    def __repr__(self) -> str:
        return f"VariableSet({quoted(self.names)})"

    def _project(self, values: Floats) -> Floats:
        if self._state.centre is None:
            raise InputError("Scores need the means, and this fit was made from a matrix.")
        centre = self._state.centre.of(self._state.columns(self._side))
        return project(values, centre, self._solution.x.coefficients)

    def _table(self, values: Floats) -> pd.DataFrame:
        return labelled(values, self.names, pair_index(values.shape[1]))

    def _by_pair(self, values: Floats, name: str) -> pd.Series:
        return pd.Series(values, pair_index(len(values)), name=name)
