"""One set of variables in a canonical fit."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import CanonicalPairs, variance_inflation, variance_shares
from furtado_py._core.moments import Centre, centred_product
from furtado_py._core.threads import entry_point
from furtado_py._core.types import Floats, Indices
from furtado_py._display.tables import pair_index
from furtado_py.errors import InputError, quoted


class SetColumns(NamedTuple):
    """Every variable given for one set, and the positions of each kind among them.

    ``start`` is where the set begins among the variables of both.
    """

    given: pd.Index
    start: int
    kept: Indices
    constant: Indices
    collinear: Indices

    @property
    def analysed(self) -> pd.Index:
        return self.given if len(self.kept) == len(self.given) else self.given[self.kept]

    @property
    def columns(self) -> slice | Indices:
        """Where the kept variables stand among those of both sets."""
        if len(self.kept) == len(self.given):
            return slice(self.start, self.start + len(self.kept))
        return self.start + self.kept


def kept_columns(values: Floats, sets: tuple[SetColumns, SetColumns]) -> Floats:
    """A copy of the columns that either set kept."""
    return np.hstack([values[:, names.columns] for names in sets])


def no_rows(purpose: str, centre: Centre | None) -> InputError:
    """The error of a fit that holds no rows of data. One from a matrix has no centre either."""
    cause = "was made from a matrix" if centre is None else "has keep_data=False"
    return InputError(f"{purpose} need the rows of data, and this fit {cause}.")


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

    _pairs: CanonicalPairs  # with this set as its X
    _names: SetColumns
    _centre: Centre | None
    _is_partial: bool
    _analysed: Floats | None
    _index: pd.Index | None

    @property
    def names(self) -> pd.Index:
        """The variables analysed."""
        return self._names.analysed.copy()

    @property
    def set_aside(self) -> dict[Hashable, str]:
        """The variables left out, each as ``"constant"`` or ``"collinear"``."""
        names = self._names
        constant = dict.fromkeys(names.given[names.constant], "constant")
        return constant | dict.fromkeys(names.given[names.collinear], "collinear")

    @property
    def means(self) -> pd.Series:
        """The means; NaN in a fit from a matrix, and zero for the residuals of a partial one."""
        centre = self._centre
        if centre is None or self._is_partial:
            return pd.Series(np.nan if centre is None else 0.0, self.names, name="mean")
        return pd.Series(centre.mean[self._names.columns], self.names, name="mean")

    @property
    def standard_deviations(self) -> pd.Series:
        """The standard deviations, with divisor n - 1."""
        return pd.Series(self._pairs.x.norms, self.names, name="standard_deviation")

    @property
    def variance_inflation(self) -> pd.Series:
        """1 / (1 - R²) of each variable on the others of its set."""
        return pd.Series(variance_inflation(self._pairs.x), self.names, name="variance_inflation")

    @property
    def coefficients(self) -> pd.DataFrame:
        """The weights of the centred variables that give variates of variance 1."""
        return self._table(self._pairs.x.coefficients.copy())

    @property
    def standardized_coefficients(self) -> pd.DataFrame:
        """The same weights for standardized variables."""
        return self._table(self._pairs.x.coefficients * self._pairs.x.norms[:, None])

    @property
    def loadings(self) -> pd.DataFrame:
        """The correlations of the variables with their own set's variates."""
        return self._table(self._pairs.loadings())

    @property
    def cross_loadings(self) -> pd.DataFrame:
        """The correlations with the other set's variates: the loadings times rho."""
        return self._table(self._pairs.cross_loadings())

    @property
    def variance_extracted(self) -> pd.Series:
        """The set's standardized variance that each variate carries: the mean squared loading."""
        return self._share(0, "variance_extracted")

    @property
    def redundancy(self) -> pd.Series:
        """The share that each variate of the other set explains: variance extracted times rho²."""
        return self._share(1, "redundancy")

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
        return self._analysed is not None

    @property
    def scores(self) -> pd.DataFrame:
        """The variates' values on each complete row."""
        if self._analysed is None:
            raise no_rows("Scores", self._centre)
        scores = self._project(self._analysed[:, self._names.columns])
        return pd.DataFrame(scores, self._index, pair_index(scores.shape[1]), copy=False)

    def __repr__(self) -> str:
        return f"VariableSet({quoted(self.names)})"

    def _share(self, which: int, name: str) -> pd.Series:
        values = entry_point(variance_shares, lambda pairs: pairs.cross.shape)(self._pairs)[which]
        return pd.Series(values, pair_index(len(values)), name=name)

    def _project(self, values: Floats) -> Floats:
        if self._centre is None:
            raise InputError("Scores need the means, and this fit was made from a matrix.")
        centre = self._centre.of(self._names.columns)
        return centred_product(values, centre, self._pairs.x.coefficients)

    def _table(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self.names, pair_index(values.shape[1]), copy=False)


def as_variates(table: pd.DataFrame, letter: str) -> pd.DataFrame:
    """With the columns named U1, U2, … or V1, V2, … in place of the pairs' numbers."""
    return table.set_axis([f"{letter}{pair}" for pair in table.columns], axis=1)
