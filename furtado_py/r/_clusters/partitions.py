"""R's ``kmeans``."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from furtado_py._core.clustering.kmeans import hartigan_wong, lloyd, macqueen
from furtado_py._core.moments import Columns, centred_rows
from furtado_py._core.resampling.r_stream import STREAM
from furtado_py._core.types import Floats, Indices
from furtado_py._display.tables import FrameOrArray, SeriesOrArray
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import require_finite
from furtado_py._inputs.sets import require_squarable
from furtado_py.errors import InputError, check_count, warn, warn_of_fault
from furtado_py.r._arguments import match_choice
from furtado_py.r._arrays import named
from furtado_py.r._names import numbered
from furtado_py.r._observations import Layout, as_table, complete_rows
from furtado_py.r._printing.values import format_matrix, format_vector
from furtado_py.r._results import RList

_ALGORITHMS = {"Hartigan-Wong": hartigan_wong, "Lloyd": lloyd, "Forgy": lloyd, "MacQueen": macqueen}
_R_ITERATIONS = 10


class Kmeans(RList):
    """Each row's ``cluster``, from 1, with the clusters' means, sizes and sums of squares."""

    cluster: SeriesOrArray
    centers: pd.DataFrame
    totss: float
    withinss: Floats
    tot_withinss: float
    betweenss: float
    size: Indices
    iter: int
    ifault: int | None

    def _fitted(self, method: str = "centers") -> FrameOrArray:
        if match_choice("method", method, ["centers", "classes"]) == "classes":
            return self.cluster
        return self.centers.iloc[np.asarray(self.cluster) - 1]

    def _layout(self, digits: int, path: str) -> str:
        sizes = ", ".join(map(str, self.size))
        share = 100 * self.betweenss / self.totss if self.totss else math.nan
        return "\n".join([
            f"K-means clustering with {len(self.size)} clusters of sizes {sizes}",
            "\nCluster means:",
            format_matrix(self.centers, digits),
            "\nClustering vector:",
            format_vector(self.cluster),
            "\nWithin cluster sum of squares by cluster:",
            format_vector(self.withinss, digits),
            f" (between_SS / total_SS = {share:5.1f} %)",
            "\nAvailable components:\n",
            format_vector(list(self._items())),
        ])  # fmt: skip


def kmeans(
    x: TableLike,
    centers: int | TableLike,
    iter_max: int | None = None,
    nstart: int = 1,
    algorithm: str = "Hartigan-Wong",
    trace: bool = False,
) -> Kmeans:
    """Clusters with a small sum of squares about their means.

    Parameters
    ----------
    x : table
    centers : int or table
        The centres to start from, or how many rows to draw for them. After `set_seed` they are
        the rows that R draws. Beyond 10,000 rows Lloyd's steps come before the single moves,
        and the partition may be another than R's.
    iter_max : int, optional
        By default Hartigan and Wong's algorithm goes on until no move of a single row improves
        the partition, and the others stop after R's 10 iterations.
    nstart : int
        How many random starts to take the best of.
    algorithm : {"Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"}
    trace : bool
        Ignored.

    References
    ----------
    Hartigan and Wong (1979), Algorithm AS 136, Applied Statistics 28.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.kmeans([1, 2, 8, 9, 10], centers=[1, 2])
    >>> fit.cluster.tolist(), fit.withinss.tolist()
    ([1, 1, 2, 2, 2], [0.5, 2.0])
    """
    search = _ALGORITHMS[match_choice("algorithm", algorithm, list(_ALGORITHMS))]
    values, columns, index = complete_rows(as_table(x), "x")
    require_squarable(np.ptp(values, axis=0), columns)
    limit = math.inf if search is hartigan_wong else _R_ITERATIONS
    if iter_max is not None:
        limit = check_count("iter_max", iter_max)
    starts = _starts(values, columns, centers, check_count("nstart", nstart))
    best = min(
        (search(values, start, limit) for start in starts), key=lambda p: math.fsum(p.within)
    )
    count = len(best.centres)
    ifault = 0 if search is hartigan_wong and count > 1 else None
    if best.iterations > limit:
        warn(f"kmeans did not converge in {limit} iterations. Raise iter_max.")
        ifault = 2
    elif iter_max is None and best.iterations > _R_ITERATIONS:
        warn_of_fault(
            "kmeans-stops-early",
            f"R's kmeans gives up after 10 iterations. Ours converged in {best.iterations}.",
        )
    total = float(np.square(centred_rows(Columns([values]))[1]).sum())
    within = math.fsum(best.within)
    return Kmeans(
        cluster=named(best.cluster + 1, index),
        centers=named(best.centres, numbered(count), columns),
        totss=total,
        withinss=best.within,
        tot_withinss=within,
        betweenss=total - within if count > 1 else 0.0,
        size=np.bincount(best.cluster),
        iter=best.iterations,
        ifault=ifault,
    )


def _starts(
    values: Floats, columns: pd.Index | None, centers: int | TableLike, nstart: int
) -> Iterator[Floats]:
    if np.asarray(centers).size > 1:
        block = Layout(values.shape[1], columns).new_rows(centers, "centers")
        require_finite(block, "centers")
        given = block.values
        if len(_distinct(given)) < len(given):
            raise InputError("Two of the centers are the same.")
        yield given
        return
    count = check_count("centers", np.asarray(centers).item(), 1, len(values))
    if nstart == 1:
        drawn = values[STREAM.sample(len(values), count)]
        if len(_distinct(drawn)) == count:
            yield drawn
            return
    rows = _distinct(values)
    if len(rows) < count:
        raise InputError(f"x has only {len(rows)} distinct rows, too few for {count} clusters.")
    for _ in range(nstart):
        yield rows[STREAM.sample(len(rows), count)]


def _distinct(rows: Floats) -> Floats:
    return rows[~pd.DataFrame(rows).duplicated().to_numpy()]
