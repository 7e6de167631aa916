"""R's ``eigen``, ``svd``, ``solve`` and ``chol``, and ``sqrtm`` of the expm package."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg
from scipy.linalg import lapack

from furtado_py._core.correspondence.singular import full_svd
from furtado_py._core.r_signs.eigen import symmetric_eigen
from furtado_py._core.roots import Indefinite, symmetric_root
from furtado_py._core.types import Floats
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.numeric import Block, label_at, numeric_block, require_finite
from furtado_py.errors import InputError, check_count, warn, warn_of_fault
from furtado_py.r._arrays import Matrix, named
from furtado_py.r._conventions import refuse_other_order
from furtado_py.r._results import RList

_EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False, repr=False)
class Eigen(RList):
    """The ``values`` and, in columns, the unit ``vectors`` that `eigen` returns."""

    values: np.ndarray
    vectors: np.ndarray | None

    def _layout(self, digits: int, path: str) -> str:
        title = "" if self.vectors is None else "eigen() decomposition\n"
        return title + super()._layout(digits, path)


@dataclass(frozen=True, eq=False, repr=False)
class Svd(RList):
    """The singular values ``d`` and the vectors ``u`` and ``v`` that `svd` returns."""

    d: Floats
    u: Floats | None
    v: Floats | None

    def _items(self) -> dict[str, Any]:
        return {name: value for name, value in super()._items().items() if value is not None}


def eigen(x: Any, symmetric: bool | None = None, only_values: bool = False) -> Eigen:
    """Eigenvalues λ and unit eigenvectors v of a real square matrix: Xv = λv.

    Parameters
    ----------
    x : matrix
    symmetric : bool, optional
        If true, only the lower triangle is read. By default, symmetry up to rounding is tested.
    only_values : bool
        Leave the vectors out.

    Returns
    -------
    Eigen
        ``values`` decrease; for a matrix that is not symmetric their moduli do, and they may be
        complex. Up to 400 columns, a symmetric matrix that equals R's to the bit gives the signs
        of R on reference BLAS. From 3×3 up, a change in the last bit can turn them, in R too.

    References
    ----------
    Anderson and others (1999), *LAPACK Users' Guide*: ``dsyevr`` and ``dgeev``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.eigen([[2, 1], [1, 3]])
    eigen() decomposition
    $values
    [1] 3.618034 1.381966
    <BLANKLINE>
    $vectors
              [,1]       [,2]
    [1,] 0.5257311 -0.8506508
    [2,] 0.8506508  0.5257311
    <BLANKLINE>
    """
    matrix = square_block(x, "x").values
    if symmetric is None and (matrix == matrix.T).all():
        symmetric = True
    elif symmetric is None:
        symmetric = _r_finds_symmetric(matrix)
        if symmetric and not _is_symmetric(matrix, 1e-10):
            symmetric = False
            warn_of_fault(
                "eigen-small-as-symmetric",
                "x is not symmetric, but its entries are so small that R's eigen takes it to be, "
                "and reads only its lower triangle.",
            )
    if not symmetric:
        return _general_eigen(matrix, only_values)
    if only_values:
        return Eigen(np.linalg.eigvalsh(matrix)[::-1], None)
    return Eigen(*symmetric_eigen(matrix))


def _general_eigen(matrix: Floats, only_values: bool) -> Eigen:
    values: np.ndarray
    vectors: np.ndarray | None
    values, vectors = (np.linalg.eigvals(matrix), None) if only_values else np.linalg.eig(matrix)
    if (np.abs(values.imag) <= 10 * _EPSILON * np.abs(values.real)).all():
        if vectors is not None and values.imag.any():
            # Rounding split a repeated real value. Both parts of its vector belong to that value.
            vectors = np.where(values.imag < 0, -vectors.imag, vectors.real)
            vectors /= np.linalg.norm(vectors, axis=0)
        values, vectors = values.real, None if vectors is None else vectors.real
    order = np.argsort(-np.abs(values), kind="stable")
    return Eigen(values[order], None if vectors is None else vectors[:, order])


def _is_symmetric(matrix: Floats, tolerance: float) -> bool:
    return bool(np.abs(matrix - matrix.T).max() <= tolerance * np.abs(matrix).max())


def _r_finds_symmetric(matrix: Floats) -> bool:
    """R's ``isSymmetric``: some rows against their columns loosely, then the whole matrix.

    Its help gives both tolerances, but of the rows only "the first and last few". That they are
    the first two and the last two is R's observed behaviour: the tests give R matrices that fail
    in one row alone, for each row in turn.
    """
    ends = all(_all_equal(matrix[i], matrix[:, i], 800 * _EPSILON) for i in (0, 1, -2, -1))
    return ends and _all_equal(matrix, matrix.T, 100 * _EPSILON)


def _all_equal(target: Floats, current: Floats, tolerance: float) -> bool:
    """The mean difference of the entries that differ, relative to them unless they are tiny."""
    differ = target != current
    if not differ.any():
        return True
    size, difference = np.abs(target[differ]).mean(), np.abs(target - current)[differ].mean()
    return bool(difference <= tolerance * (size if size > tolerance else 1.0))


def svd(x: Any, nu: int | None = None, nv: int | None = None) -> Svd:
    """The singular value decomposition X = U diag(d) V', with R's signs.

    Parameters
    ----------
    x : matrix
    nu, nv : int, optional
        How many left and right vectors to return. By default, one for each singular value.

    Returns
    -------
    Svd
        ``d``, ``u`` and ``v``. Unlike numpy's, ``v`` is not transposed.

    References
    ----------
    Anderson and others (1999), *LAPACK Users' Guide*: ``dgesdd``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> result = fp.r.svd([[2, 1], [1, 3], [0, 1]])
    >>> result.d.round(4).tolist(), result.v[:, 0].round(4).tolist()
    ([3.719, 1.4728], [-0.4927, -0.8702])
    """
    matrix = _finite_matrix(x, "x").values
    rows, columns = matrix.shape
    short = min(rows, columns)
    nu = short if nu is None else check_count("nu", nu, 0, rows)
    nv = short if nv is None else check_count("nv", nv, 0, columns)
    if not nu and not nv:
        return Svd(np.linalg.svd(matrix, compute_uv=False), None, None)
    if max(nu, nv) <= short:
        u, d, v = full_svd(matrix, short)
    else:
        refuse_dense((max(rows, columns),) * 2, "A complete set of singular vectors")
        u, d, transposed = linalg.svd(matrix, check_finite=False)
        v = transposed.T
    return Svd(d, u[:, :nu] if nu else None, v[:, :nv] if nv else None)


def solve(a: Any, b: Any = None, tol: float = _EPSILON) -> Any:
    """The x for which Ax = b, or without ``b`` the inverse of A.

    Parameters
    ----------
    a : square matrix
    b : vector or matrix, optional
    tol : float
        A matrix whose reciprocal condition number is below this is refused as singular. One that
        is only in mixed units, which R refuses too, is rescaled and solved.

    Returns
    -------
    array, Series or DataFrame
        Its rows are named as the columns of ``a``.

    References
    ----------
    Golub and Van Loan (2013), *Matrix Computations*, sections 3.4 and 3.5.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.solve(fp.datasets.soils()[["SB", "t"]].cov()).round(6)
              SB         t
    SB  1.955741 -1.271139
    t  -1.271139  1.178372
    """
    matrix, names, index = square_block(a, "a")
    right = Block(np.eye(len(matrix)), index, None) if b is None else _finite_matrix(b, "b")
    if len(right.values) != len(matrix):
        raise InputError(f"a has {len(matrix)} rows, but b has {len(right.values)}.")
    refuse_other_order(index, right.index, "a", "b")
    solution, condition = _solve_lu(matrix, right.values)
    if not condition or condition < tol:
        solution, rescaled_condition = _solve_rescaled(matrix, right.values)
        if not rescaled_condition or rescaled_condition < tol:
            raise InputError(
                f"a is singular: its reciprocal condition number is {condition:.3g}. "
                "One of its columns is a combination of the others."
            )
        warn_of_fault(
            "solve-mixed-units", "R's solve refuses a as singular, but only its units are mixed."
        )
    if b is not None and is_vector(b):
        return named(solution[:, 0], names)
    return named(solution, names, right.columns)


def _solve_lu(matrix: Floats, right: Floats) -> tuple[Floats, float]:
    """The solution and the reciprocal condition number, which is 0 where there is none."""
    factors, _, solution, singular = lapack.dgesv(matrix, right)
    return solution, 0.0 if singular else lapack.dgecon(factors, lapack.dlange("1", matrix))[0]


def _solve_rescaled(matrix: Floats, right: Floats) -> tuple[Floats, float]:
    # Taking the root of each scale, again and again, balances rows and columns (Ruiz 2001).
    rows, columns = np.ones((len(matrix), 1)), np.ones(len(matrix))
    for _ in range(12):
        sizes = np.abs(matrix * rows * columns)
        rows = np.ldexp(rows, -(np.frexp(sizes.max(axis=1, keepdims=True))[1] // 2))
        columns = np.ldexp(columns, -(np.frexp(sizes.max(axis=0))[1] // 2))
    solution, condition = _solve_lu(matrix * rows * columns, right * rows)
    return solution * columns[:, None], condition


def chol(x: MatrixLike, pivot: bool = False) -> Floats | pd.DataFrame:
    """The upper triangular R with R'R = X. As in R, only the upper triangle of ``x`` is read.

    numpy's ``cholesky`` gives the transpose of this. With ``pivot``, ``x`` may be singular, and
    the result is a frame with R's attributes "pivot" and "rank" in its ``attrs``.

    References
    ----------
    Golub and Van Loan (2013), *Matrix Computations*, section 4.2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.chol([[4, 2], [2, 10]]).tolist()
    [[2.0, 1.0], [0.0, 3.0]]
    """
    matrix, columns, index = square_block(x, "x")
    if pivot:
        factor, order, rank, _ = lapack.dpstrf(matrix)
        factor[rank:] = 0.0
        if rank < len(matrix):
            warn(f"x is singular or indefinite: the factor has the rank {rank}.")
        pivoted = Matrix(np.triu(factor), index, None if columns is None else columns[order - 1])
        pivoted.attrs = {"pivot": order.tolist(), "rank": rank}
        return pivoted
    factor, failed = lapack.dpotrf(matrix)
    if failed:
        raise InputError(
            f"x is not positive definite: its leading minor of order {failed}, which ends at "
            f"column {label_at(columns, failed - 1)}, is not positive."
        )
    return named(factor, index, columns)


def sqrtm(x: Any) -> np.ndarray:
    """The principal square root of a matrix, R with RR = X, as the expm package gives it.

    Parameters
    ----------
    x : square matrix

    Returns
    -------
    array
        Complex if ``x`` has a negative eigenvalue. The root of a covariance matrix is real,
        symmetric and accurate whatever the variables' units, and the matrix may be singular.

    References
    ----------
    Higham (2008), *Functions of Matrices*, chapter 6.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.sqrtm([[5, 4], [4, 5]]).round(10).tolist()
    [[2.0, 1.0], [1.0, 2.0]]
    """
    matrix = square_block(x, "x").values
    deviations = np.sqrt(np.abs(matrix.diagonal()))
    if (np.abs(matrix - matrix.T) <= 100 * _EPSILON * np.outer(deviations, deviations)).all():
        try:
            return symmetric_root(matrix)
        except Indefinite:
            values, vectors = np.linalg.eigh(matrix)
            return (vectors * np.sqrt(values + 0j)) @ vectors.T
    with warnings.catch_warnings(action="ignore"):
        root = linalg.sqrtm(matrix)
        error = np.abs(root @ root - matrix).max()
    if not error <= 1e-8 * np.abs(matrix).max():
        raise InputError("x is singular, or nearly, and has no square root.")
    return root


def is_vector(values: Any) -> bool:
    """Whether input that is known to be numeric has one dimension."""
    return np.ndim(values) == 1


def square_block(x: Any, name: str, *, allow_missing: bool = False) -> Block:
    """A square matrix of finite numbers."""
    block = _finite_matrix(x, name, allow_missing)
    rows, columns = block.values.shape
    if rows != columns:
        raise InputError(f"{name} must be square; it has {rows} rows and {columns} columns.")
    return block


def _finite_matrix(x: Any, name: str, allow_missing: bool = False) -> Block:
    block = numeric_block([x] if np.isscalar(x) else x, name)
    require_finite(block, name, allow_missing=allow_missing)
    return block
