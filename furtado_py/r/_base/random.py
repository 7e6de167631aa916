"""R's ``set.seed``, ``runif``, ``rnorm`` and ``sample``, and ``mvrnorm`` of MASS."""

from collections.abc import Callable
from numbers import Real

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.singular import full_svd
from furtado_py._core.r_signs.eigen import symmetric_eigen
from furtado_py._core.resampling.r_stream import STREAM
from furtado_py._core.resampling.r_weighted import with_replacement, without_replacement
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import MatrixLike, VectorLike
from furtado_py._inputs.numeric import refuse_cells
from furtado_py.errors import InputError, check_count, check_number
from furtado_py.r._arguments import (
    finite_block,
    match_choice,
    refuse_other_order,
    square_block,
)
from furtado_py.r._arrays import named

MAX_DRAWS = 500_000_000
_MAX_POPULATION = 4.5e15


def set_seed(
    seed: float | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start R's stream of random numbers, so that the functions of ``r`` make R's own draws.

    Parameters
    ----------
    seed : int or None
        None starts again from fresh entropy.
    kind, normal_kind : str, optional
        Only R's defaults, "Mersenne-Twister" and "Inversion".
    sample_kind : {"Rejection", "Rounding"}, optional
        "Rounding" gives the samples of R before 3.6.0. As in R, it holds until it is changed.

    References
    ----------
    Matsumoto and Nishimura (1998), Mersenne Twister, *ACM TOMACS* 8.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.set_seed(1)
    >>> fp.r.sample(5).tolist()
    [1, 4, 3, 5, 2]
    """
    if seed is not None and not (isinstance(seed, Real) and abs(float(seed)) < 2**31):
        raise InputError(f"seed must be a number between −2³¹ and 2³¹; got {seed!r}.")
    match_choice("kind", kind or "default", ("Mersenne-Twister", "default"))
    match_choice("normal_kind", normal_kind or "default", ("Inversion", "default"))
    if sample_kind is not None:
        chosen = match_choice("sample_kind", sample_kind, ("Rejection", "Rounding", "default"))
        STREAM.rounding = chosen == "Rounding"
    STREAM.seed(None if seed is None else int(seed))


def runif(n: int | VectorLike, min: VectorLike = 0, max: VectorLike = 1) -> Floats:
    """``n`` uniform numbers between ``min`` and ``max``, which are recycled as in R.

    References
    ----------
    Ripley (1987), *Stochastic Simulation*, chapter 2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.set_seed(1)
    >>> fp.r.runif(3).round(7).tolist()
    [0.2655087, 0.3721239, 0.5728534]
    """
    n = _how_many(n)
    low, high = _recycled(min, "min", n), _recycled(max, "max", n)
    if (high < low).any():
        raise InputError("min must not be above max.")
    return low + _spread(high - low, STREAM.uniforms, n)


def rnorm(n: int | VectorLike, mean: VectorLike = 0, sd: VectorLike = 1) -> Floats:
    """``n`` normal numbers, within 1e-15 of R's. ``mean`` and ``sd`` are recycled as in R.

    References
    ----------
    Ripley (1987), *Stochastic Simulation*, section 3.2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.set_seed(1)
    >>> fp.r.rnorm(3).round(7).tolist()
    [-0.6264538, 0.1836433, -0.8356286]
    """
    n = _how_many(n)
    centres, deviations = _recycled(mean, "mean", n), _recycled(sd, "sd", n)
    if (deviations < 0).any():
        raise InputError(f"sd must not be negative; got {deviations.min():g}.")
    return centres + _spread(deviations, STREAM.normals, n)


def _how_many(n: int | VectorLike) -> int:
    """As in R, a fraction is cut off, and a vector stands for its length."""
    values = np.ravel(n)
    return _count("n", values.item()) if len(values) == 1 else len(values)


def _count(name: str, value: object, least: int = 0, most: float = MAX_DRAWS) -> int:
    if isinstance(value, float | np.floating) and least <= value <= most:
        return int(value)
    return check_count(name, value, least, most)


def _recycled(given: VectorLike, name: str, n: int) -> Floats:
    """``n`` values, or one that serves for all."""
    values = finite_block(np.atleast_1d(given), name).values.ravel(order="F")
    return values if len(values) == 1 else np.resize(values, n)


def _spread(widths: Floats, draw: Callable[[int], Floats], n: int) -> Floats:
    """Draws times their widths. R draws nothing where the width is 0."""
    if widths.all():
        return draw(n) * widths
    values = np.zeros(n)
    values[np.flatnonzero(widths)] = draw(int(np.count_nonzero(widths))) * widths[widths != 0]
    return values


def sample(
    x: float | VectorLike | pd.DataFrame,
    size: float | None = None,
    replace: bool = False,
    prob: VectorLike | None = None,
) -> np.ndarray | pd.Series | pd.Categorical | pd.DataFrame:
    """A random sample of ``x``, or by default a permutation of it.

    Parameters
    ----------
    x : vector or number
        A number n stands for 1 to n, so subtract 1 from the result before you index with it.
        Of a frame, as in R, the columns are sampled.
    size : int, optional
    replace : bool
    prob : vector, optional
        A weight for each item.

    Returns
    -------
    array, Series, Categorical or DataFrame
        Of the kind of ``x``. A Series keeps its labels, unless they are row numbers.

    References
    ----------
    Ripley (1987), *Stochastic Simulation*, section 3.3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.set_seed(1)
    >>> fp.r.sample(["a", "b", "c"], 5, replace=True, prob=[0.2, 0.3, 0.5]).tolist()
    ['c', 'c', 'b', 'a', 'c']
    """
    if isinstance(x, pd.DataFrame):
        return x.iloc[:, _draw(x.shape[1], size, replace, prob)]
    if isinstance(x, pd.Series) and len(x) != 1:
        drawn = x.iloc[_draw(len(x), size, replace, prob)]
        # With the old row numbers, pandas would undo the shuffle on assignment.
        return drawn.reset_index(drop=True) if x.index.dtype.kind in "iu" else drawn
    if isinstance(x, pd.Categorical):
        return x[_draw(len(x), size, replace, prob)]
    if isinstance(x, set | frozenset | dict):
        raise InputError(f"x is a {type(x).__name__}; give a list, which has an order.")
    items = np.ravel(x, order="F")
    if len(items) == 1 and items.dtype.kind in "iuf" and items[0] >= 1:
        return _draw(_count("x", items.item(), 1, _MAX_POPULATION), size, replace, prob) + 1
    return items[_draw(len(items), size, replace, prob)]


def _draw(n: int, size: float | None, replace: bool, prob: VectorLike | None) -> Indices:
    size = _count("size", n if size is None else size)
    if size and not n:
        raise InputError("x is empty.")
    if size > n and not replace:
        raise InputError(f"size is {size:,}, but x has only {n:,} items. Or pass replace=True.")
    if prob is None:
        return STREAM.integers(n, size) if replace else STREAM.sample(n, size)
    block = finite_block(np.atleast_1d(prob), "prob")
    refuse_cells(block, "prob", lambda values: values < 0, "A weight cannot be negative.")
    weights = block.values.ravel(order="F")
    if len(weights) != n:
        raise InputError(f"x has {n:,} items, but prob has {len(weights):,} weights.")
    positive, needed = np.count_nonzero(weights), 1 if replace else max(size, 1)
    if positive < needed:
        raise InputError(f"prob has {positive:,} positive weights, and needs {needed:,}.")
    return (with_replacement if replace else without_replacement)(STREAM, weights, size)


def mvrnorm(
    n: int = 1,
    mu: VectorLike | None = None,
    Sigma: MatrixLike | None = None,
    tol: float = 1e-6,
    empirical: bool = False,
) -> Floats | pd.Series | pd.DataFrame:
    """``n`` rows from the multivariate normal distribution: μ + V √Λ z, where Σ = VΛV'.

    Parameters
    ----------
    n : int
        With 1 the result is a vector.
    mu : vector
    Sigma : matrix
        The draws are R's wherever `eigen` of it has R's signs.
    tol : float
        How far below 0 an eigenvalue may lie, as a fraction of the largest.
    empirical : bool
        Make ``mu`` and ``Sigma`` the sample's own mean and covariance.

    References
    ----------
    Ripley (1987), *Stochastic Simulation*, page 98.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.set_seed(1)
    >>> fp.r.mvrnorm(2, [0, 0], [[10, 3], [3, 2]]).round(4).tolist()
    [[1.7068, 1.4498], [-0.0733, -1.706]]
    """
    if mu is None or Sigma is None:
        raise InputError("mvrnorm needs both mu and Sigma.")
    means, covariances = finite_block(np.atleast_1d(mu), "mu"), square_block(Sigma, "Sigma")
    p = len(covariances.values)
    if means.values.size != p:
        raise InputError(f"mu has {means.values.size} values, but Sigma has {p} columns.")
    names = covariances.index
    if isinstance(mu, pd.Series) and not isinstance(mu.index, pd.RangeIndex):
        names = mu.index
    refuse_other_order(names, covariances.index, "mu", "Sigma")
    n = _count("n", n, p + 1 if empirical else 1, MAX_DRAWS // p)
    values, vectors = symmetric_eigen(covariances.values)
    if values[-1] < -check_number("tol", tol) * abs(values[0]):
        raise InputError(f"Sigma is not positive definite: it has the eigenvalue {values[-1]:.3g}.")
    normals = STREAM.normals(n * p).reshape(p, n).T
    if empirical:
        # The principal components of the draws, each scaled to variance 1.
        normals = full_svd(normals - normals.mean(axis=0), p)[0] * np.sqrt(n - 1)
    rows = means.values.ravel() + normals @ (vectors * np.sqrt(values.clip(0))).T
    return named(rows[0], names) if n == 1 else named(rows, None, names)
