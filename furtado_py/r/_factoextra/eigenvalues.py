"""factoextra's table of eigenvalues."""

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.errors import not_the_result, warn_of_fault
from furtado_py.r._axes import eigenvalue_table
from furtado_py.r._ca.results import Mjca
from furtado_py.r._results import RList

_HEADS = ["eigenvalue", "variance.percent", "cumulative.variance.percent"]


def get_eigenvalue(X: RList) -> pd.DataFrame:
    """Each axis's eigenvalue, its percentage of their sum, and the cumulative percentage.

    ``X`` is a result of `CA`, `MCA`, `PCA`, `ca`, `mjca`, `dudi_coa`, `dudi_acm`, `prcomp` or
    `princomp`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_eigenvalue(fp.r.ca([[20, 5, 2], [8, 15, 6], [3, 7, 18]])).round(2)
           eigenvalue  variance.percent  cumulative.variance.percent
    Dim.1        0.35             79.03                        79.03
    Dim.2        0.09             20.97                       100.00
    """
    values = _eigenvalues(X)
    if isinstance(X, Mjca):
        warn_of_fault(
            "factoextra-mjca-shares",
            "For mjca, factoextra lists shares of inertia as the eigenvalues. Here they are sv².",
        )
    return eigenvalue_table(values, len(values), "Dim.").set_axis(_HEADS, axis=1)


get_eig = get_eigenvalue


def _eigenvalues(result: object) -> Floats:
    if isinstance(result, RList):
        if "eig" in result and "points" not in result:  # cmdscale's list has an eig too
            values = np.asarray(result["eig"])
            return values[:, 0] if values.ndim == 2 else values
        for name in ("sv", "sdev"):
            if name in result:
                return np.asarray(result[name]) ** 2
    raise not_the_result(result, "a correspondence or principal component analysis")
