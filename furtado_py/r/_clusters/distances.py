"""R's ``dist`` and its conversions."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike
from scipy.spatial.distance import pdist, squareform

from furtado_py._core.clustering.linkage import require_few_objects
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.sets import require_squarable
from furtado_py.errors import InputError
from furtado_py.r._arguments import match_choice
from furtado_py.r._arrays import named
from furtado_py.r._conventions import rounded
from furtado_py.r._names import numbered
from furtado_py.r._observations import as_table, named_rows
from furtado_py.r._printing.values import MAX_PRINT, format_cells, format_matrix

_METRICS = {
    "euclidean": "euclidean",
    "maximum": "chebyshev",
    "manhattan": "cityblock",
    "canberra": None,  # scipy's counts a column of two zeros, which R leaves out
    "binary": "jaccard",
    "minkowski": "minkowski",
}


@dataclass(frozen=True, eq=False, repr=False)
class Dist(NDArrayOperatorsMixin):
    """The distances below the diagonal, column by column, and R's attributes of them.

    It acts as an array in the order of scipy's ``pdist``, and ``d**2`` is a `Dist` too.
    """

    values: Floats
    Size: int
    Labels: pd.Index | None = None
    Diag: bool = False
    Upper: bool = False
    method: str | None = None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: object, **options: object
    ) -> object:
        options.pop("out", None)  # d **= 2 makes a new one, as R would
        arrays = [item.values if isinstance(item, Dist) else item for item in inputs]
        result = getattr(ufunc, method)(*arrays, **options)
        if np.shape(result) == self.values.shape and result.dtype.kind == "f":
            return replace(self, values=result)
        return result

    def round(self, decimals: int = 0, out: None = None) -> Dist:
        """R's ``round``, also as ``round(d, 2)`` and ``np.round(d, 2)``."""
        return replace(self, values=rounded(self.values, decimals))

    __round__ = round

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, which: int | slice | np.ndarray) -> Floats:
        return self.values[which]

    def __repr__(self) -> str:
        return self._format(7, "")

    def _square(self) -> FrameOrArray:
        return named(squareform(self.values), self.names(), self.names())

    def _plain(self) -> Floats:
        return self.values

    def _print(self, diag: bool | None = None, upper: bool | None = None, digits: int = 7) -> str:
        return as_dist(self, diag, upper)._format(digits, "")

    def _format(self, digits: int, path: str) -> str:
        if self.Size < 2:
            return "dist(0)"
        shown = min(self.Size, MAX_PRINT // self.Size + 3)  # R prints no more rows than these
        square = squareform(self.values)
        cells = np.full(square.shape, "", dtype=object)
        cells[:shown] = format_cells(square[:shown], digits)
        if not self.Upper:
            cells[:shown][~np.tri(shown, self.Size, dtype=bool)] = ""
        if not self.Diag:
            np.fill_diagonal(cells, "")
        frame = pd.DataFrame(cells, self.names(), self.names(), dtype=object)
        frame = frame if self.Diag or self.Upper else frame.iloc[1:, :-1]
        return format_matrix(frame, quote=False, right=True)

    def names(self) -> pd.Index:
        """The labels, or "1", "2", … where there are none."""
        if self.Labels is None or isinstance(self.Labels, pd.RangeIndex):
            return numbered(self.Size)
        return self.Labels.rename(None)


def dist(
    x: TableLike, method: str = "euclidean", diag: bool = False, upper: bool = False, p: float = 2
) -> Dist:
    """The distances between the rows of a table, of which there may be 20,000.

    Parameters
    ----------
    x : table
        As in R, a pair of rows is compared on the columns that both have, and the sum is scaled
        up to all the columns.
    method : {"euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"}
    diag, upper : bool
        Whether to print the diagonal and the upper triangle.
    p : float
        The power of Minkowski's distance.

    References
    ----------
    Mardia, Kent and Bibby (1979), *Multivariate Analysis*, section 13.4.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.dist([[0, 0], [3, 4], [6, 8]])
       1  2
    2  5
    3 10  5
    """
    method = match_choice("method", method, list(_METRICS))
    if method == "minkowski" and not (np.isreal(p) and 0 < p < np.inf):
        raise InputError(f"p must be a positive number; got {p!r}.")
    values, columns, index = named_rows(as_table(x), "x")
    require_few_objects(len(values))
    if method == "euclidean":
        require_squarable(np.abs(values).max(axis=0, where=np.isfinite(values), initial=0), columns)
    if _METRICS[method] and np.isfinite(values).all():
        rows = values != 0 if method == "binary" else np.ascontiguousarray(values)
        power = {"p": p} if method == "minkowski" else {}
        distances = pdist(rows, _METRICS[method], **power)  # type: ignore[call-overload]
    else:
        by_column = np.ascontiguousarray(values.T)
        distances = np.concatenate([_to_later(by_column, i, method, p) for i in range(len(values))])
    return Dist(distances, len(values), index, bool(diag), bool(upper), method)


@np.errstate(invalid="ignore", divide="ignore", over="ignore")
def _to_later(columns: Floats, row: int, method: str, p: float) -> Floats:
    """The distances from one row to the later ones, over the columns that both rows have."""
    own, later = columns[:, row, None], columns[:, row + 1 :]
    if method == "binary":
        used = np.isfinite(own) & np.isfinite(later)
        either = (used & ((own != 0) | (later != 0))).sum(axis=0)
        differ = (used & ((own != 0) != (later != 0))).sum(axis=0)
        return np.where(used.any(axis=0), differ / np.maximum(either, 1), np.nan)
    terms = np.abs(own - later)
    if method == "maximum":
        return np.fmax.reduce(terms, axis=0)
    if method == "canberra":
        terms = np.where(np.isinf(terms), 1.0, terms / (np.abs(own) + np.abs(later)))
    power = {"euclidean": 2, "minkowski": p}.get(method, 1)
    share = (~np.isnan(terms)).sum(axis=0) / len(columns)
    return (np.nansum(terms**power, axis=0) / share) ** (1 / power)


def as_dist(m: TableLike | Dist, diag: bool | None = None, upper: bool | None = None) -> Dist:
    """The lower triangle of a square matrix, as distances.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.as_dist(1 - fp.r.cor(fp.datasets.soils()[["Ca", "Mg"]]).round(2))
         Ca
    Mg 0...
    """
    if not isinstance(m, Dist):
        values, columns, index = named_rows(m, "m")
        if len(values) != values.shape[1]:
            raise InputError(
                f"Distances are a result of dist or a square matrix; got the shape {values.shape}."
            )
        require_few_objects(len(values))
        labels = columns if index is None else index
        m = Dist(squareform(values.T, checks=False), len(values), labels)
    return replace(
        m, Diag=m.Diag if diag is None else diag, Upper=m.Upper if upper is None else upper
    )


def as_matrix(x: TableLike | Dist) -> FrameOrArray:
    """Distances as a symmetric matrix with names, or a table as a matrix of numbers.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.as_matrix(fp.r.dist([1, 4]))
         1    2
    1  0.0  3.0
    2  3.0  0.0
    """
    values, columns, index = named_rows(as_table(x), "x")
    return named(values.copy(), index, columns)


def finite_distances(d: Dist) -> Floats:
    """The values, or an error that names a pair without a finite distance."""
    if not np.isfinite(d.values.sum()):
        first, second = np.argwhere(squareform(~np.isfinite(d.values)))[0].tolist()
        names = d.names()
        raise InputError(
            f"The distance between rows {names[first]!r} and {names[second]!r} is missing or "
            "infinite. Leave out or fill in the incomplete rows."
        )
    return d.values
