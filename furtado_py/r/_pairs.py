"""What yacca and candisc share: their two sets, and Rao's F."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import complements_of
from furtado_py._core.canonical.significance import Steps, sequential_test
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import Labels, TableLike
from furtado_py._inputs.numeric import Parts, require_finite
from furtado_py._inputs.sets import paired_sets
from furtado_py.errors import InputError, warn, warn_of_fault
from furtado_py.r._arguments import match_choice
from furtado_py.r._base.moments import scale
from furtado_py.r._names import r_names

_USES = ("complete.obs", "everything", "all.obs")


class Treatment(NamedTuple):
    """What the caller asks to be done to one set, and the names given to its variables."""

    names: Labels
    center: bool
    scale: bool


def prepared_sets(
    x: TableLike, y: TableLike, of_x: Treatment, of_y: Treatment, use: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The complete rows of both sets, named, centred and scaled as asked."""
    first, second = paired_sets(x, y)
    leaves_out = match_choice("use", use, _USES) == "complete.obs"
    require_finite(first, "x", allow_missing=leaves_out)
    require_finite(second, "y", allow_missing=leaves_out)
    frames = _frame(first, of_x.names, "x"), _frame(second, of_y.names, "y")
    complete = frames[0].notna().all(axis=1).to_numpy() & frames[1].notna().all(axis=1).to_numpy()
    if not complete.all():
        warn(
            f"{np.count_nonzero(~complete):,} rows with a missing cell are left out of both sets. "
            "R's numbers may differ, if it keeps such a row for one set."
        )
    # Scaling makes 0/0 of a constant column. As zeros, the fit names it for what it is.
    return (
        pd.DataFrame(scale(frames[0][complete], of_x.center, of_x.scale)).fillna(0),
        pd.DataFrame(scale(frames[1][complete], of_y.center, of_y.scale)).fillna(0),
    )


def _frame(table: Parts, given: Labels, name: str) -> pd.DataFrame:
    names = table.columns if given is None else pd.Index(r_names(np.atleast_1d(np.array(given))))
    if names is not None and len(names) != table.shape[1]:
        raise InputError(f"{name} has {table.shape[1]} columns, but {len(names)} names were given.")
    return pd.DataFrame(table.stacked(), table.index, names, copy=False)


def rao_tests(correlations: Floats, n: int, p: int, q: int) -> Steps:
    """Rao's F for each step."""
    if abs(p - q) == 1 and len(correlations) == min(p, q):
        warn_of_fault(
            "rao-zero-exponent",
            "R's last F is NaN here, since Rao's exponent is 0/0. The exponent is 1, and that F is "
            "exact.",
        )
    return sequential_test("wilks", correlations, complements_of(correlations), n, p, q)
