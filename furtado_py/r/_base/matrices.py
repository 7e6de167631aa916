"""R's ``solve`` and ``chol``, and ``sqrtm`` of the expm package."""

import warnings

import numpy as np
import pandas as pd
from scipy import linalg
from scipy.linalg import lapack

from furtado_py._core.roots import Indefinite, symmetric_root
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import MatrixLike, TableLike
from furtado_py._inputs.numeric import Block, label_at
from furtado_py.errors import InputError, check_number, warn, warn_of_fault
from furtado_py.r._arguments import (
    finite_block,
    is_vector,
    refuse_other_order,
    square_block,
)
from furtado_py.r._arrays import Array, Matrix, named
from furtado_py.r._conventions import EPSILON


def solve(a: TableLike, b: TableLike | None = None, tol: float = EPSILON) -> Array:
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
    tol = check_number("tol", tol, -np.inf)
    right = Block(np.eye(len(matrix)), index, None) if b is None else finite_block(b, "b")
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
        pivoted.attrs = {"pivot": order.tolist(), "rank": rank, "dim": list(matrix.shape)}
        return pivoted
    factor, failed = lapack.dpotrf(matrix)
    if failed:
        raise InputError(
            f"x is not positive definite: its leading minor of order {failed}, which ends at "
            f"column {label_at(columns, failed - 1)}, is not positive."
        )
    return named(factor, index, columns)


def sqrtm(x: TableLike) -> np.ndarray:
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
    if (np.abs(matrix - matrix.T) <= 100 * EPSILON * np.outer(deviations, deviations)).all():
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
