"""Whether there are factors to find: ``KMO`` and ``cortest.bartlett`` of the psych package."""

import numpy as np
from scipy import special

from furtado_py._core.covariance import pairwise_correlation, to_correlation
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray, SeriesOrArray
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.matrices import sample_size, symmetric_values
from furtado_py._inputs.numeric import Block, label_at, require_finite
from furtado_py._inputs.sets import require_squarable
from furtado_py.errors import InputError, warn, warn_of_fault
from furtado_py.r._arrays import named
from furtado_py.r._conventions import rounded
from furtado_py.r._observations import covariance_factor, named_rows
from furtado_py.r._printing.values import format_number, format_vector
from furtado_py.r._results import RList


class Adequacy(RList):
    """The measure overall and for each variable, and the anti-image correlations."""

    MSA: float
    MSAi: SeriesOrArray
    Image: FrameOrArray
    ImCov: Floats
    Call: str

    def _layout(self, digits: int, path: str) -> str:
        return self._print()

    def _print(self, digits: int = 2) -> str:
        each = named(rounded(np.asarray(self.MSAi), digits), getattr(self.MSAi, "index", None))
        return (
            f"Kaiser-Meyer-Olkin factor adequacy\nCall: {self.Call}\n"
            f"Overall MSA =  {format_number(rounded(self.MSA, digits))}\n"
            f"MSA for each item = \n{format_vector(each)}"
        )


class Sphericity(RList):
    """Bartlett's chi-square, with its p-value and degrees of freedom."""

    chisq: float
    p_value: float
    df: int


def KMO(r: TableLike) -> Adequacy:
    """The share of the squared correlations in the sum of those and the squared partial ones.

    ``r`` is a correlation or covariance matrix, or data, which are correlated pair by pair.

    References
    ----------
    Kaiser and Rice (1974), Educational and Psychological Measurement 34.

    Examples
    --------
    >>> import furtado_py as fp
    >>> round(fp.r.KMO([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]]).MSA, 4)
    0.6923
    """
    block = named_rows(r, "r")
    correlations, columns = _correlations(block, "r"), block.columns
    if _is_matrix(block.values) and np.abs(block.values).max() > 1 + 1e-8:
        warn_of_fault(
            "kmo-covariances",
            "R's KMO takes a covariance matrix for rows of data, fails to invert their "
            "correlations, and reports 0.5. Ours is that of the correlations.",
        )
    inverse = np.linalg.inv(covariance_factor(correlations, columns, "The correlation matrix"))
    image = to_correlation(inverse @ inverse.T)
    between = ~np.eye(len(image), dtype=bool)
    plain, partial = (np.sum(each**2, axis=0, where=between) for each in (correlations, image))
    with np.errstate(invalid="ignore"):
        overall, each = plain.sum() / (plain + partial).sum(), plain / (plain + partial)
    labelled = named(image.copy(), columns, columns)
    return Adequacy(float(overall), named(each, columns), labelled, image, "KMO(r = r)")


def cortest_bartlett(R: TableLike, n: float | None = None, diag: bool = True) -> Sphericity:
    """Bartlett's test that no variables are correlated: −(n − 1 − (2p + 5)/6) log det R.

    Parameters
    ----------
    R : correlation matrix, or data
    n : int
        The number of rows behind a matrix. As in R, 100 is assumed with a warning.
    diag : bool
        Put ones on the diagonal, as a matrix of residual correlations needs.

    References
    ----------
    Bartlett (1951), Biometrika 38.

    Examples
    --------
    >>> import furtado_py as fp
    >>> round(fp.r.cortest_bartlett([[1, 0.5], [0.5, 1]], n=30).chisq, 4)
    7.9113
    """
    block = named_rows(R, "R")
    count, width = block.values.shape
    if count != width:
        matrix, n = _correlations(block, "R"), count
    else:
        matrix = symmetric_values(block, "R")
        if diag and matrix.diagonal().max() > 1 + 1e-8:
            raise InputError("R holds covariances, not correlations. Pass cov2cor(R).")
        if diag:
            np.fill_diagonal(matrix, 1.0)
    if n is None:
        warn("n is not given, so 100 rows are assumed, as in R.")
    size = 100 if n is None else sample_size(n)
    if size <= width:
        raise InputError(f"{width} variables need more than {width} rows, and n is {size:g}.")
    factor = covariance_factor(matrix, block.columns, "The correlation matrix")
    log_determinant = 2 * np.log(np.abs(factor.diagonal())).sum()
    statistic = float(-log_determinant * (size - 1 - (2 * width + 5) / 6))
    df = width * (width - 1) // 2
    return Sphericity(statistic, float(special.chdtrc(df, max(statistic, 0.0))), df)


def _is_matrix(values: Floats) -> bool:
    return len(values) == values.shape[1] and np.allclose(values, values.T, atol=0)


def _correlations(block: Block, name: str) -> Floats:
    values = block.values
    require_finite(block, name, allow_missing=True)
    if values.shape[1] < 2:
        raise InputError(f"{name} must hold two variables or more.")
    require_squarable(np.fmax.reduce(np.abs(values)), block.columns)
    if _is_matrix(values):
        constant, correlations = values.diagonal() <= 0, to_correlation(values)
    else:
        correlations = pairwise_correlation(values)
        constant = np.isnan(correlations.diagonal())
    if constant.any():
        raise InputError(f"Column {label_at(block.columns, constant.argmax())} is constant.")
    return correlations
