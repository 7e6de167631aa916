"""R's CCA package: ``cc``, ``rcc``, ``comput``, ``matcor``, ``loo`` and ``estim.regul``."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from furtado_py._core.canonical.leave_one_out import left_out_correlations
from furtado_py._core.canonical.pairs import decompose_tall
from furtado_py._core.canonical.whitening import Whitening, whiten_data, whiten_matrix
from furtado_py._core.covariance import (
    centre_present,
    covariance,
    pairwise_correlation,
    pairwise_covariance,
    to_correlation,
)
from furtado_py._core.moments import Columns
from furtado_py._core.types import Floats
from furtado_py._display.progress import progress
from furtado_py._display.tables import FrameOrArray
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.matrices import refusing_indefinite
from furtado_py._inputs.numeric import Block, label_at, numeric_block, require_finite
from furtado_py._inputs.sets import (
    describe_set_aside,
    paired_sets,
    require_squarable,
    require_width,
)
from furtado_py.errors import InputError, check_number, warn
from furtado_py.r._arrays import named
from furtado_py.r._names import given_names
from furtado_py.r._results import RList


class Names(RList):
    """The names of the variables and of the rows."""

    Xnames: pd.Index | None
    Ynames: pd.Index | None
    ind_names: pd.Index | None


class Scores(RList):
    """From `comput`: the scores, and the correlations of each set with each set's scores."""

    xscores: FrameOrArray
    yscores: FrameOrArray
    corr_X_xscores: FrameOrArray
    corr_Y_xscores: FrameOrArray
    corr_X_yscores: FrameOrArray
    corr_Y_yscores: FrameOrArray


class CC(RList):
    """From `cc` and `rcc`: the correlations, the coefficients and the `Scores`."""

    cor: Floats
    names: Names
    xcoef: FrameOrArray
    ycoef: FrameOrArray
    scores: Scores


class Matcor(RList):
    """From `matcor`: the correlations within X, within Y, and of both together."""

    Xcor: FrameOrArray
    Ycor: FrameOrArray
    XYcor: FrameOrArray


class Regul(RList):
    """From `estim_regul`: the best ridges, their score, and the scores over both grids."""

    lambda1: float
    lambda2: float
    CVscore: float
    grid1: Floats
    grid2: Floats
    mat: Floats


def cc(X: TableLike, Y: TableLike) -> CC:
    """Canonical correlations with scores and loadings, as the CCA package's ``cc``.

    With Cholesky factors Sxx = Rx'Rx and Syy = Ry'Ry, and Rx⁻ᵀ Sxy Ry⁻¹ = U D V', ``cor`` is D,
    ``xcoef`` is Rx⁻¹U and ``ycoef`` Ry⁻¹V, so the variates have variance 1. ``scores`` is `comput`.

    Parameters
    ----------
    X, Y
        Numeric tables of the same rows. With missing cells each covariance takes the rows that its
        two variables share, as in R, with a warning; covariances that no data could have are
        refused.

    References
    ----------
    González, Déjean, Martin and Baccini (2008), Journal of Statistical Software 23(12).

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> fp.r.cc(soils[["Ca", "Mg"]], soils[["SB", "t"]]).xcoef.round(4)
             0       1
    Ca -0.7632 -1.3593
    Mg -0.7857  1.4218
    """
    return rcc(X, Y, 0, 0)


def rcc(X: TableLike, Y: TableLike, lambda1: float, lambda2: float) -> CC:
    """Regularized canonical correlations, as the CCA package's ``rcc``.

    This is `cc` with Sxx + lambda1 I and Syy + lambda2 I, so a set may have more columns than rows.

    References
    ----------
    Vinod (1976), Canonical ridge and econometrics of joint production, J. of Econometrics 4.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> fp.r.rcc(soils[["Ca", "Mg"]], soils[["SB", "t"]], 0.1, 0.1).cor.round(4)
    array([0.9216, 0.167 ])
    """
    ridges = check_number("lambda1", lambda1), check_number("lambda2", lambda2)
    x, y, complete = _sets(X, Y)
    fit = _fit(x, y, ridges, complete)
    if not complete:
        warn(
            "Cells are missing, so as in R each covariance takes the rows that its two variables "
            "share. Such covariances belong to no one sample: cor can be far too high, and is not "
            "the correlation of the scores, which take a missing cell for its mean. "
            "canonical_correlation leaves the incomplete rows out."
        )
    return fit


def comput(X: TableLike, Y: TableLike, res: object) -> Scores:
    """Scores, and their correlations with the variables, as the CCA package's ``comput``.

    ``xscores`` is the centred X, with zero in its missing cells, times ``res.xcoef``; ``res`` is
    any result, or mapping, with ``xcoef`` and ``ycoef``. The reference is that of `cc`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> X, Y = soils[["Ca", "Mg"]], soils[["SB", "t"]]
    >>> fp.r.comput(X, Y, fp.r.cc(X, Y)).corr_X_xscores.round(4)
             0       1
    Ca -0.8753 -0.4837
    Mg -0.8720  0.4896
    """
    x, y, complete = _sets(X, Y)
    return _scores(x, y, _coefficients(res, "xcoef", x), _coefficients(res, "ycoef", y), complete)


def matcor(X: TableLike, Y: TableLike) -> Matcor:
    """The correlations within X, within Y and of both, as the CCA package's ``matcor``.

    Each correlation takes the rows that its two variables share. The reference is that of `cc`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> fp.r.matcor(soils[["Ca", "Mg"]], soils[["SB", "t"]]).Xcor.round(4)
            Ca      Mg
    Ca  1.0000  0.5264
    Mg  0.5264  1.0000
    """
    x, y, complete = _sets(X, Y)
    if complete:
        both = to_correlation(covariance(x.values, y.values))
    else:
        both = pairwise_correlation(np.hstack([x.values, y.values]))
    p, names = x.values.shape[1], _joint_names(x, y)
    return Matcor(
        named(both[:p, :p].copy(), x.columns, x.columns),
        named(both[p:, p:].copy(), y.columns, y.columns),
        named(both, names, names),
    )


def loo(X: TableLike, Y: TableLike, lambda1: float, lambda2: float) -> float:
    """The leave-one-out score of a ridge, as the CCA package's ``loo``.

    It is the correlation of x_i'a and y_i'b over the rows i, with a and b the first coefficients
    of `rcc` without row i. As in R the rows are not centred, so where refits differ in sign the
    means inflate the score, and a warning says so. With many variables rounding decides some of
    those signs, and so the score's second digit. ``canonical_correlation(..., ridge="cv")`` is
    free of both. The reference is that of `cc`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils() - fp.datasets.soils().mean()
    >>> round(fp.r.loo(soils[["Ca", "Mg"]], soils[["SB", "t"]], 0.1, 0.1), 2)
    0.99
    """
    ridges = check_number("lambda1", lambda1), check_number("lambda2", lambda2)
    return estim_regul(X, Y, *ridges).CVscore


def estim_regul(
    X: TableLike,
    Y: TableLike,
    grid1: VectorLike | None = None,
    grid2: VectorLike | None = None,
    plt: bool = True,
) -> Regul:
    """The ridges with the best `loo` on a grid, as the CCA package's ``estim.regul``.

    Each grid defaults to five values from 0.001 to 1. ``mat[i, j]`` is the score of ``grid1[i]``
    and ``grid2[j]``. ``plt`` is accepted, and nothing is drawn. The reference is that of `cc`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils() - fp.datasets.soils().mean()
    >>> best = fp.r.estim_regul(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> best.lambda2, best.mat.shape
    (0.001, (5, 5))
    """
    first, second = _grid(grid1, "grid1"), _grid(grid2, "grid2")
    x, y, _ = _sets(X, Y)
    if len(x.values) < 3:
        raise InputError(f"Too few rows: leaving one out needs 3, and there are {len(x.values)}.")
    with progress(len(x.values), "Leaving rows out") as advance:
        scores = left_out_correlations(x.values, y.values, first, second, advance)
    if np.isnan(scores).all():
        raise InputError("No score is defined: the complete rows are too few, or do not vary.")
    if _is_off_centre(x.values) or _is_off_centre(y.values):
        warn(
            "The means are larger than the spread, and as in R the left-out rows are not centred. "
            "The score then follows the means and the refits' signs, and can be high for "
            "unrelated sets. Centre X and Y first, or use canonical_correlation with ridge='cv'."
        )
    j, i = np.unravel_index(np.nanargmax(scores.T), scores.T.shape)
    return Regul(float(first[i]), float(second[j]), float(scores[i, j]), first, second, scores)


def _is_off_centre(values: Floats) -> bool:
    """Whether the means of the columns that vary exceed their spreads, in root mean square."""
    centred, present = centre_present(values), np.count_nonzero(~np.isnan(values), axis=0)
    varies = centred.any(axis=0)
    sums, squares = np.nansum(values[:, varies], axis=0), (centred[:, varies] ** 2).sum(axis=0)
    return bool((sums**2 / (present[varies] * squares)).sum() > np.count_nonzero(varies))


def _fit(x: Block, y: Block, ridges: tuple[float, float], complete: bool) -> CC:
    if complete and not any(ridges):
        whitening = whiten_data(Columns([x.values, y.values]), x.values.shape[1])[1]
        scale = float(np.sqrt(len(x.values) - 1))
    else:
        whitening, scale = _whiten_covariances(x, y, ridges, complete), 1.0
    for basis, block, name in ((whitening.x, x, "X"), (whitening.y, y, "Y")):
        if len(basis.kept) < block.values.shape[1]:
            raise InputError(
                f"The covariances of {name} are singular: "
                f"{describe_set_aside(*basis.set_aside(), block.columns)}. "
                "Leave those out, or use cancor, or rcc with a larger ridge."
            )
    whitening = whitening.signed(*(np.sign(basis.packed.diagonal()) for basis in whitening[:2]))
    left, correlations, right = decompose_tall(whitening.cross)
    a, b = whitening.x.solve(left) * scale, whitening.y.solve(right) * scale
    names = Names(x.columns, y.columns, x.index)
    scores = _scores(x, y, a, b, complete)
    return CC(correlations, names, named(a, x.columns), named(b, y.columns), scores)


def _sets(X: TableLike, Y: TableLike) -> tuple[Block, Block, bool]:
    """Both sets, and whether no cell is missing."""
    sets = paired_sets(X, Y, ("X", "Y"))
    x, y = (Block(own.stacked(), own.columns, given_names(own.index)) for own in sets)
    require_width(x.values.shape[1] + y.values.shape[1])
    complete = True
    for block, name in ((x, "X"), (y, "Y")):
        if not np.isfinite(block.values).all():
            complete = False
            require_finite(block, name, allow_missing=True)
        sample = block.values[:: max(len(block.values) // 64, 1)]
        require_squarable(np.fmax.reduce(np.abs(sample)), block.columns)
    return x, y, complete


def _joint_names(x: Block, y: Block) -> pd.Index | None:
    if x.columns is None and y.columns is None:
        return None
    names = (
        [""] * block.values.shape[1] if block.columns is None else block.columns for block in (x, y)
    )
    return pd.Index([name for own in names for name in own])


def _whiten_covariances(
    x: Block, y: Block, ridges: tuple[float, float], complete: bool
) -> Whitening:
    widths, names = (x.values.shape[1], y.values.shape[1]), _joint_names(x, y)
    if complete:
        matrix = covariance(x.values, y.values)
    else:
        matrix = pairwise_covariance(np.hstack([x.values, y.values]))
    if np.isnan(matrix).any():
        i, j = np.argwhere(np.isnan(matrix))[0]
        pair = f"{label_at(names, i)} and {label_at(names, j)}"
        raise InputError(f"The columns {pair} share fewer than two rows, so have no covariance.")
    matrix += np.diag(np.repeat(ridges, widths))
    advice = "Leave out the incomplete rows, as canonical_correlation does."
    what = "The matrix of pairwise covariances"
    with refusing_indefinite(Block(matrix, names, names), what, advice):
        return whiten_matrix(matrix, widths[0])


def _coefficients(res: object, field: str, table: Block) -> Floats:
    found = res.get(field) if isinstance(res, Mapping) else getattr(res, field, None)
    if found is None:
        raise InputError(f"res must have the field {field}, as the result of cc has.")
    values, _, names = numeric_block(found, field)
    if len(values) != table.values.shape[1]:
        raise InputError(f"{field} has {len(values)} rows for {table.values.shape[1]} variables.")
    names = given_names(names)
    if names is not None and table.columns is not None and not table.columns.equals(names):
        raise InputError(f"The rows of {field} are not the columns of its set, in their order.")
    return values


def _scores(x: Block, y: Block, a: Floats, b: Floats, complete: bool) -> Scores:
    u, v = centre_present(x.values) @ a, centre_present(y.values) @ b
    p, m = len(a), len(a) + len(b)
    if complete:
        between = to_correlation(covariance(x.values, y.values, u, v))[:m, m:]
    else:
        between = pairwise_correlation(np.hstack([x.values, y.values]), np.hstack([u, v]))
    with_u, with_v = np.hsplit(between, [u.shape[1]])
    return Scores(
        named(u, x.index),
        named(v, y.index),
        named(with_u[:p], x.columns),
        named(with_u[p:], y.columns),
        named(with_v[:p], x.columns),
        named(with_v[p:], y.columns),
    )


def _grid(grid: VectorLike | None, name: str) -> Floats:
    if grid is None:
        return np.linspace(0.001, 1, 5)
    values = np.array([check_number(name, value) for value in np.ravel(grid).tolist()])
    if not len(values):
        raise InputError(f"{name} is empty.")
    return values
