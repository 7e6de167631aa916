"""R's ``var``, ``cov``, ``cor``, ``cov2cor`` and ``scale``."""

import itertools

import numpy as np
import pandas as pd
lazy from scipy.stats import kendalltau

from furtado_py._core.covariance import (
    centre_present,
    covariance,
    pairwise_correlation,
    pairwise_covariance,
    to_correlation,
)
from furtado_py._core.r_signs.moments import covariance_to_the_bit, means_to_the_bit, sum_of_squares
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.numeric import Block, label_at, numeric_block, require_finite
from furtado_py._inputs.sets import require_width
from furtado_py.errors import InputError, warn
from furtado_py.r._arguments import (
    finite_block,
    is_flag,
    is_vector,
    match_choice,
    require_paired,
    square_block,
)
from furtado_py.r._arrays import Array, named
from furtado_py.r._observations import as_table, for_each_column

_PAIRWISE = "pairwise.complete.obs"
_USES = ("everything", "all.obs", "complete.obs", "na.or.complete", _PAIRWISE)
_METHODS = ("pearson", "kendall", "spearman")


def cov(
    x: TableLike, y: TableLike | None = None, use: str = "everything", method: str = "pearson"
) -> Array | float:
    """Covariances, Σ(x − x̄)(y − ȳ) / (n − 1), of the columns of ``x`` with those of ``y``.

    Parameters
    ----------
    x : matrix or vector
    y : matrix or vector, optional
        By default ``x``.
    use : str
        What a missing cell does: with "everything" it spreads, with "all.obs" it is an error,
        "complete.obs" and "na.or.complete" leave its row out, and "pairwise.complete.obs" leaves
        it out of the pairs that it touches. The first letters are enough.
    method : {"pearson", "kendall", "spearman"}

    Returns
    -------
    array, DataFrame or float
        A float for two vectors. Of one small, complete matrix (rows × columns² up to a million)
        the result is R's to the last bit, so that `eigen` of it has R's signs.

    References
    ----------
    Johnson and Wichern (2007), *Applied Multivariate Statistical Analysis*, section 1.3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.cov(fp.datasets.soils()[["Ca", "Mg"]]).round(4)
            Ca      Mg
    Ca  0.5692  0.2876
    Mg  0.2876  0.5242
    """
    return _associate(x, y, use, method, standardize=False)


def var(
    x: TableLike, y: TableLike | None = None, na_rm: bool = False, use: str | None = None
) -> Array | float:
    """The variance Σ(x − x̄)² / (n − 1) of a vector; of matrices, their `cov`.

    ``use`` is that of `cov`, and overrides ``na_rm``.

    References
    ----------
    Johnson and Wichern (2007), *Applied Multivariate Statistical Analysis*, section 1.3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> round(fp.r.var(fp.datasets.soils()["Ca"]), 7)
    0.5692308
    """
    if use is None:
        use = "na.or.complete" if na_rm else "everything"
    return cov(x, x if y is None and is_vector(x) else y, use)


def cor(
    x: TableLike, y: TableLike | None = None, use: str = "everything", method: str = "pearson"
) -> Array | float:
    """Correlations, cov(x, y) / (sd(x) sd(y)), of the columns of ``x`` with those of ``y``.

    The arguments and the result are those of `cov`. A constant column gives NaN and a warning.

    References
    ----------
    Johnson and Wichern (2007), *Applied Multivariate Statistical Analysis*, section 1.3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> round(fp.r.cor(soils["Ca"], soils["Mg"]), 7)
    0.5264162
    """
    return _associate(x, y, use, method, standardize=True)


def _associate(
    x: TableLike, y: TableLike | None, use: str, method: str, standardize: bool
) -> Array | float:
    use, method = match_choice("use", use, _USES), match_choice("method", method, _METHODS)
    blocks = {"x": numeric_block(x, "x")}
    if y is not None:
        blocks["y"] = numeric_block(y, "y")
        n, m = (len(block.values) for block in blocks.values())
        if n != m:
            raise InputError(f"x has {n:,} rows, but y has {m:,}.")
        require_paired(blocks["x"].index, blocks["y"].index, *blocks)
    elif is_vector(x):
        raise InputError("x is a vector: give y too, or a matrix as x.")
    for name, block in blocks.items():
        require_width(block.values.shape[1])
        require_finite(block, name, allow_missing=use != "all.obs")
    sets = [block.values for block in blocks.values()]
    if use in {"complete.obs", "na.or.complete"}:
        complete = ~np.any([np.isnan(values).any(axis=1) for values in sets], axis=0)
        if use == "complete.obs" and not complete.any():
            raise InputError("Every row has a missing cell.")
        sets = sets if complete.all() else [values[complete] for values in sets]
    if len(sets[0]) < 2:
        result = np.full((sets[0].shape[1], sets[-1].shape[1]), np.nan)
    else:
        result = _matrix(sets, method, use == _PAIRWISE, standardize)
        if standardize and np.isnan(result).any():
            _warn_constant(blocks, sets)
    if y is None:
        return named(result, blocks["x"].columns, blocks["x"].columns)
    if is_vector(x) and is_vector(y):
        return float(result[0, 0])
    rows = None if is_vector(x) else blocks["x"].columns
    return named(result, rows, None if is_vector(y) else blocks["y"].columns)


def _matrix(sets: list[Floats], method: str, pairwise: bool, standardize: bool) -> Floats:
    if method == "kendall" or (method == "spearman" and pairwise):
        result = _by_pairs(sets[0], sets[-1], method, standardize)
    else:
        sets = [_ranks(values) for values in sets] if method == "spearman" else sets
        if len(sets) == 1 and not pairwise:
            result = covariance_to_the_bit(sets[0])
            return to_correlation(result).clip(-1.0, 1.0) if standardize else result
        result = (pairwise_correlation if standardize else pairwise_covariance)(*sets)
    if not pairwise:
        result[np.isnan(sets[0]).any(axis=0)] = np.nan
        result[:, np.isnan(sets[-1]).any(axis=0)] = np.nan
        if standardize and len(sets) == 1:
            np.fill_diagonal(result, 1.0)
    return result


def _ranks(values: Floats) -> Floats:
    return pd.DataFrame(values).rank().to_numpy()


def _by_pairs(x: Floats, y: Floats, method: str, standardize: bool) -> Floats:
    """Kendall's or Spearman's measure, ranking each pair of columns on the rows that both have."""
    result = np.full((x.shape[1], y.shape[1]), np.nan)
    for i, j in itertools.product(*map(range, result.shape)):
        pair = np.column_stack([x[:, i], y[:, j]])
        pair = pair[~np.isnan(pair).any(axis=1)]
        if len(pair) > 1:
            products = _concordance(pair) if method == "kendall" else covariance(_ranks(pair))
            result[i, j] = (to_correlation(products).clip(-1, 1) if standardize else products)[0, 1]
    return result


def _concordance(pair: Floats) -> Floats:
    """The sums of sign(xᵢ − xⱼ) sign(yᵢ − yⱼ) over all i and j, without forming them."""
    x, y = (len(pair) ** 2.0 - (np.unique_counts(column).counts ** 2).sum() for column in pair.T)
    both = np.rint(kendalltau(*pair.T).statistic * np.sqrt(x * y)) if x and y else 0.0
    return np.array([[x, both], [both, y]])


def _warn_constant(blocks: dict[str, Block], sets: list[Floats]) -> None:
    for (name, block), values in zip(blocks.items(), sets, strict=True):
        constant = np.flatnonzero(np.fmin.reduce(values) == np.fmax.reduce(values))
        if len(constant):
            labels = ", ".join(label_at(block.columns, j) for j in constant[:8].tolist())
            warn(f"The standard deviation is zero in {name}, column {labels}.")


def cov2cor(V: TableLike) -> Floats | pd.DataFrame:
    """Correlations from a covariance matrix: vᵢⱼ / √(vᵢᵢ vⱼⱼ).

    References
    ----------
    Johnson and Wichern (2007), *Applied Multivariate Statistical Analysis*, section 2.6.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.cov2cor([[4, 3], [3, 9]]).tolist()
    [[1.0, 0.5], [0.5, 1.0]]
    """
    matrix, columns, index = square_block(V, "V", allow_missing=True)
    positive = matrix.diagonal() > 0
    if not positive.all():
        label = label_at(columns, int(positive.argmin()))
        warn(f"V, column {label} has no positive variance, and so no correlations.")
    with np.errstate(divide="ignore", invalid="ignore"):
        # Not to_correlation: R's cov2cor rounds differently, and the last bit sets eigen's signs.
        factors = np.sqrt(1 / matrix.diagonal())
        correlations = factors[:, None] * matrix * factors
    np.fill_diagonal(correlations, 1.0)
    return named(correlations, index, columns)


def scale(
    x: TableLike, center: bool | VectorLike = True, scale: bool | VectorLike = True
) -> Floats | pd.DataFrame:
    """Centre and scale the columns: (x − center) / scale. Missing cells are passed over.

    Parameters
    ----------
    x : matrix or vector
    center : bool or one number for each column
        If true, the means.
    scale : bool or one number for each column
        If true, √(Σx² / (n − 1)) after centring, which about the mean is the standard deviation.

    Returns
    -------
    array or DataFrame
        A frame has R's attributes "scaled:center" and "scaled:scale" in its ``attrs``.

    References
    ----------
    Becker, Chambers and Wilks (1988), *The New S Language*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.scale([[1, 10], [2, 30], [3, 50]]).tolist()
    [[-1.0, -1.0], [0.0, 0.0], [1.0, 1.0]]
    """
    x = as_table(x)
    values, columns, index = finite_block(x, "x", allow_missing=True)
    missing, width = np.isnan(values), values.shape[1]
    attributes = {}
    if not is_flag(center):
        attributes["scaled:center"] = for_each_column(center, "center", width, columns)
        scaled = values - attributes["scaled:center"]
    elif not center:
        scaled = values.copy()
    elif (means := means_to_the_bit(values)) is not None:
        scaled, attributes["scaled:center"] = values - means, means
    else:
        scaled = centre_present(values)
        first = missing.argmin(axis=0), np.arange(width)
        attributes["scaled:center"] = values[first] - scaled[first]
    if not is_flag(scale):
        attributes["scaled:scale"] = for_each_column(scale, "scale", width, columns)
    elif scale:
        scaled[missing] = 0.0
        degrees = np.maximum(len(values) - missing.sum(axis=0) - 1, 1)
        attributes["scaled:scale"] = np.sqrt(sum_of_squares(scaled) / degrees)
    with np.errstate(divide="ignore", invalid="ignore"):
        scaled /= attributes.get("scaled:scale", 1.0)
    scaled[missing] = np.nan
    result = named(scaled, index, None if is_vector(x) else columns)
    if isinstance(result, pd.DataFrame):
        result.attrs = {name: numbers.tolist() for name, numbers in attributes.items()}
        result.attrs["dim"] = list(result.shape)
    return result
