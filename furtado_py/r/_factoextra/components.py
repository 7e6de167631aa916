"""factoextra's tables of a principal component analysis."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import squared_cosines
from furtado_py._core.types import Floats
from furtado_py.errors import InputError, not_the_result, warn_of_fault
from furtado_py.r._arguments import match_choice
from furtado_py.r._axes import axis_frames
from furtado_py.r._factoextra.results import Extract, taken_over
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._names import with_r_labels
from furtado_py.r._results import RList


def get_pca(res_pca: RList, element: str = "var") -> Extract:
    """The variables ("var") or the individuals ("ind") of `PCA`, `prcomp` or `princomp`.

    As in R, the contributions of `prcomp`'s individuals sum to 100 (n − 1) / n, since its
    variances have the divisor n − 1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_pca(fp.r.PCA(fp.datasets.soils()), "var").contrib.sum().round().tolist()
    [100.0, 100.0, 100.0, 100.0]
    """
    side = match_choice("element", element, ("var", "ind"))
    if isinstance(res_pca, PCAResult):
        return taken_over(f"pca_{side}", res_pca[side])
    if not (isinstance(res_pca, RList) and "sdev" in res_pca):
        raise not_the_result(res_pca, "PCA, prcomp or princomp")
    vectors, scores = ("rotation", "x") if "rotation" in res_pca else ("loadings", "scores")
    name = vectors if side == "var" else scores
    if name not in res_pca or res_pca[name] is None:
        raise InputError("The analysis kept no scores, so it has no individuals.")
    table = with_r_labels(pd.DataFrame(res_pca[name]))
    deviations = np.asarray(res_pca["sdev"])
    is_whole = table.shape[1] == len(deviations)
    if not is_whole:
        warn_of_fault(
            "factoextra-recycled-axes",
            "With fewer axes than there are, factoextra's tables are wrong. Here what needs the "
            "other axes is NaN: fit without rank_ or tol to have it.",
        )
    describe = _variables if side == "var" else _individuals
    tables = describe(table.to_numpy(), deviations[: table.shape[1]], is_whole)
    return Extract(f"pca_{side}", **axis_frames(table.index, "Dim.", **tables))


def get_pca_var(res_pca: RList) -> Extract:
    """The active variables of a principal component analysis; see `get_pca`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_pca_var(fp.r.PCA(fp.datasets.soils(), ncp=2)).cor.shape
    (4, 2)
    """
    return get_pca(res_pca, "var")


def get_pca_ind(res_pca: RList) -> Extract:
    """The active individuals of a principal component analysis; see `get_pca`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.get_pca_ind(fp.r.PCA(fp.datasets.soils(), ncp=2)).coord.shape
    (13, 2)
    """
    return get_pca(res_pca, "ind")


def _variables(vectors: Floats, deviations: Floats, is_whole: bool) -> dict[str, Floats]:
    covariances = vectors * deviations
    spreads = np.linalg.norm(covariances, axis=1) if is_whole else np.full(len(vectors), np.nan)
    if is_whole and not np.allclose(spreads, 1, rtol=1e-8):
        warn_of_fault(
            "factoextra-unscaled-correlations",
            "For variables that were not scaled, factoextra gives covariances as cor and their "
            "squares as cos2. Here they are correlations.",
        )
    correlations = covariances / np.where(spreads > 0, spreads, np.nan)[:, None]
    return {
        "coord": covariances,
        "cor": correlations,
        "cos2": correlations**2,
        "contrib": 100 * vectors**2,
    }


def _individuals(scores: Floats, deviations: Floats, is_whole: bool) -> dict[str, Floats]:
    distances = (scores**2).sum(axis=1) if is_whole else np.full(len(scores), np.nan)
    variances = np.where(deviations > 0, deviations**2, np.nan)
    return {
        "coord": scores,
        "cos2": squared_cosines(scores, distances),
        "contrib": 100 * scores**2 / (len(scores) * variances),
    }
