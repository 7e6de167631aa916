"""R's ``prcomp``."""

from numbers import Real

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py._display.tables import SeriesOrArray
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py.errors import InputError, check_count
from furtado_py.r._arguments import is_flag
from furtado_py.r._arrays import named
from furtado_py.r._conventions import rounded
from furtado_py.r._names import numbered
from furtado_py.r._observations import Layout, for_each_column, observations, spreads
from furtado_py.r._printing.values import format_matrix, format_vector
from furtado_py.r._results import SparseList

IMPORTANCE = pd.Index(["Standard deviation", "Proportion of Variance", "Cumulative Proportion"])


class Prcomp(SparseList):
    """The components' ``sdev`` and unit vectors, what was subtracted and divided by, and scores."""

    sdev: Floats
    rotation: pd.DataFrame
    center: SeriesOrArray | bool
    scale: SeriesOrArray | bool
    _columns: Layout
    x: pd.DataFrame | None

    def _layout(self, digits: int, path: str) -> str:
        return "\n".join([
            f"Standard deviations (1, .., p={len(self.sdev)}):",
            format_vector(self.sdev, digits),
            "\nRotation (n x k) = ({} x {}):".format(*self.rotation.shape),
            format_matrix(self.rotation, digits),
        ])  # fmt: skip

    def _summary(self) -> PrcompSummary:
        shares = variance_shares(self.sdev)
        table = np.array([self.sdev, rounded(shares, 5), rounded(shares.cumsum(), 5)])
        importance = named(table, IMPORTANCE, numbered(len(shares), "PC"))
        return PrcompSummary(**dict(vars(self), importance=importance))

    def _predict(self, newdata: TableLike | None = None) -> pd.DataFrame:
        return new_scores(self._columns, newdata, self.center, self.scale, self.rotation, self.x)


class PrcompSummary(Prcomp):
    """The same, with each component's share of the variance."""

    importance: pd.DataFrame

    def _layout(self, digits: int, path: str) -> str:
        return self._print(max(3, digits - 3))

    def _print(self, digits: int = 4) -> str:
        kept, total = self.rotation.shape[1], len(self.sdev)
        which = f"first k={kept} (out of {total}) " if kept < total else ""
        table = format_matrix(self.importance.iloc[:, :kept], digits)
        return f"Importance of {which}components:\n{table}"


def prcomp(
    x: TableLike | str,
    retx: bool | TableLike = True,
    center: bool | VectorLike = True,
    scale_: bool | VectorLike = False,
    tol: float | None = None,
    rank_: int | None = None,
    *,
    data: TableLike | None = None,
    subset: VectorLike | None = None,
    na_action: str | None = None,
) -> Prcomp:
    """Principal components, by the singular values of the centred data, with R's signs.

    Parameters
    ----------
    x : table, or a formula such as "~ a + b" followed by its ``data``
    retx : bool
        Whether to return the scores.
    center, scale_ : bool, or a number for each column
        By default the means are subtracted. ``scale_=True`` gives every column variance 1.
    tol : float, optional
        Keep the components whose standard deviation exceeds this share of the first's.
    rank_ : int, optional
        Keep so many at most.
    data, subset, na_action
        A formula's data frame, the rows to take, and "na.omit" or "na.exclude".

    References
    ----------
    Mardia, Kent and Bibby (1979), *Multivariate Analysis*, chapter 8.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.prcomp(fp.datasets.soils(), scale_=True).sdev.round(3).tolist()
    [1.8..., ...]
    """
    if isinstance(x, str) and data is None and not np.isscalar(retx):
        retx, data = True, retx
    rows = observations(x, data, subset, na_action)
    (count, width), columns = rows.table.shape, rows.table.columns
    if is_flag(center):
        origin = None if center else np.zeros(width)
    else:
        origin = for_each_column(center, "center", width, columns)
    centre, short = rows.shortened(origin)
    short /= np.sqrt(max(1, count - 1))
    if is_flag(scale_):
        divisors = spreads(short, columns) if scale_ else np.ones(width)
    else:
        divisors = for_each_column(scale_, "scale_", width, columns)
    if not divisors.all():
        raise InputError("scale_ holds a zero, by which no column can be divided.")
    _, sdev, vectors = np.linalg.svd(short / divisors, full_matrices=False)
    kept = len(sdev) if rank_ is None else min(len(sdev), check_count("rank_", rank_))
    if tol is not None:
        if not isinstance(tol, Real) or not 0 <= float(tol) < 1:
            raise InputError(f"tol must be a share from 0 to under 1; got {tol!r}.")
        kept = min(kept, int((sdev > tol * sdev[0]).sum()))
    rotation, names = vectors[:kept].T, numbered(kept, "PC")
    return Prcomp(
        sdev,
        named(rotation, columns, names),
        False if is_flag(center) and not center else named(centre.mean, columns),
        False if is_flag(scale_) and not scale_ else named(divisors.copy(), columns),
        rows.layout,
        rows.scores(centre, rotation / divisors[:, None], names) if retx else None,
    )


def variance_shares(sdev: Floats) -> Floats:
    if not sdev[0]:
        raise InputError("Every column is constant, so there is no variance to share out.")
    squares = (sdev / sdev[0]) ** 2
    return squares / squares.sum()


def new_scores(
    layout: Layout,
    newdata: TableLike | None,
    center: SeriesOrArray | bool,
    scale: SeriesOrArray | bool,
    vectors: pd.DataFrame,
    own: pd.DataFrame | None,
) -> pd.DataFrame:
    """The scores of new rows, or without any the analysis's ``own``."""
    if newdata is None:
        if own is None:
            raise InputError("The analysis kept no scores. Give newdata.")
        return own
    if np.isnan(center).any():
        raise InputError('Scores need the means. Give covmat={"cov": …, "center": …}.')
    values, _, index = layout.new_rows(newdata)
    standard = (values - np.asarray(center)) / (1.0 if scale is False else np.asarray(scale))
    return named(standard @ vectors.to_numpy(), index, vectors.columns)
