"""R's ``eigen`` and ``svd``."""

import numpy as np
from scipy import linalg

from furtado_py._core.correspondence.singular import full_svd
from furtado_py._core.r_signs.eigen import symmetric_eigen
from furtado_py._core.types import Floats
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import TableLike
from furtado_py.errors import check_count, warn_of_fault
from furtado_py.r._arguments import finite_block, square_block
from furtado_py.r._conventions import EPSILON
from furtado_py.r._results import RList, SparseList


class Eigen(RList):
    """The ``values`` and, in columns, the unit ``vectors`` that `eigen` returns."""

    values: np.ndarray
    vectors: np.ndarray | None

    def _layout(self, digits: int, path: str) -> str:
        title = "" if self.vectors is None else "eigen() decomposition\n"
        return title + super()._layout(digits, path)


class Svd(SparseList):
    """The singular values ``d`` and the vectors ``u`` and ``v`` that `svd` returns."""

    d: Floats
    u: Floats | None
    v: Floats | None


def eigen(x: TableLike, symmetric: bool | None = None, only_values: bool = False) -> Eigen:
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
    if (np.abs(values.imag) <= 10 * EPSILON * np.abs(values.real)).all():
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
    ends = all(_all_equal(matrix[i], matrix[:, i], 800 * EPSILON) for i in (0, 1, -2, -1))
    return ends and _all_equal(matrix, matrix.T, 100 * EPSILON)


def _all_equal(target: Floats, current: Floats, tolerance: float) -> bool:
    """The mean difference of the entries that differ, relative to them unless they are tiny."""
    differ = target != current
    if not differ.any():
        return True
    size, difference = np.abs(target[differ]).mean(), np.abs(target - current)[differ].mean()
    return bool(difference <= tolerance * (size if size > tolerance else 1.0))


def svd(x: TableLike, nu: int | None = None, nv: int | None = None) -> Svd:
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
    matrix = finite_block(x, "x").values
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
