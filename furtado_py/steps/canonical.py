"""Canonical correlation step by step, under the variable names of the book's R script.

Every function here follows Ferreira, Estatística Multivariada, 3rd edition, chapter 12.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import complements_of
from furtado_py._core.canonical.significance import sequential_test
from furtado_py._core.canonical.whitening import whiten_matrix
from furtado_py._core.r_signs.eigen import symmetric_eigen
from furtado_py._core.roots import symmetric_root
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray, labelled, pair_index, steps_table
from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.matrices import (
    canonical_correlations,
    refusing_indefinite,
    sample_size,
    square_matrix,
    symmetric_values,
)
from furtado_py._inputs.sets import report_set_aside
from furtado_py.errors import InputError, check_count, check_result
from furtado_py.steps.quality import QualityOfFit, quality_of_pairs


@dataclass(frozen=True, eq=False)
class Partition:
    """The covariances of the first set (``s11``), of the second (``s22``) and between them."""

    s11: FrameOrArray
    s12: FrameOrArray
    s21: FrameOrArray
    s22: FrameOrArray

    @property
    def p(self) -> int:
        """The number of variables in the first set."""
        return len(self.s11)

    @property
    def q(self) -> int:
        """The number of variables in the second set."""
        return len(self.s22)

    @property
    def nvc(self) -> int:
        """The number of canonical pairs."""
        return min(self.p, self.q)

    @property
    def s(self) -> FrameOrArray:
        """The whole matrix."""
        names = self.s11.index.append(self.s22.index) if hasattr(self.s11, "index") else None
        rows = [np.hstack([self.s11, self.s12]), np.hstack([self.s21, self.s22])]
        return labelled(np.vstack(rows), names, names)


@dataclass(frozen=True, eq=False)
class EigenRoute(Partition):
    """The blocks, and every matrix of the eigen route. See `eigen_route`."""

    inv_sqrt_s11: FrameOrArray
    inv_sqrt_s22: FrameOrArray
    invs22: FrameOrArray
    matriz: FrameOrArray
    matriz3: FrameOrArray
    Lambda_hat: FrameOrArray
    P_hat: FrameOrArray
    D_hat: FrameOrArray
    A_hat_t: FrameOrArray
    B_hat_t: FrameOrArray
    r_U_V: FrameOrArray

    @property
    def matriz2(self) -> FrameOrArray:
        """The script's second name for ``matriz``."""
        return self.matriz

    @property
    def C_hat(self) -> FrameOrArray:
        """The script's other name for ``P_hat``."""
        return self.P_hat

    C_hat_t = C_hat

    @property
    def A_hat(self) -> FrameOrArray:
        """The coefficients of the first set, one variate in each row."""
        return self.A_hat_t.T

    @property
    def C_hat_t_1(self) -> Floats:
        """The first eigenvector."""
        return np.array(self.P_hat)[:, 0]

    @property
    def Lambda_hat_sqrt_1(self) -> float:
        """The first canonical correlation."""
        return float(np.asarray(self.r_U_V)[0, 0])


@dataclass(frozen=True, eq=False)
class StructureCorrelations:
    """Correlations of the variates (rows) with the variables. See `structure_correlations`."""

    D11: FrameOrArray
    D22: FrameOrArray
    r_U_Y1: FrameOrArray
    r_U_Y2: FrameOrArray
    r_V_Y1: FrameOrArray
    r_V_Y2: FrameOrArray
    res: pd.DataFrame


def partition_covariance(s: MatrixLike, p: int) -> Partition:
    """Split a covariance or correlation matrix after its first ``p`` variables.

    S = [[S11, S12], [S21, S22]]. One triangle of ``s`` is enough. Reference: Ferreira, chapter 12.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.partition_covariance(fp.datasets.soils().cov(), p=2).s12.round(4)
            SB       t
    Ca  0.8628  1.0086
    Mg  0.8262  0.8228
    """
    block = square_matrix(s, "s")
    values = symmetric_values(block, "s")
    if len(values) < 2:
        raise InputError("s must have a variable for each set; it has one.")
    p = check_count("p", p, 1, len(values) - 1)
    with refusing_indefinite(block, "s"):
        whiten_matrix(values, p)
    return _split(values, block.columns, np.arange(p), np.arange(p, len(values)))


def matrixsqrt(s: MatrixLike) -> FrameOrArray:
    """The symmetric square root P Λ^(1/2) P' of a positive semidefinite matrix P Λ P'.

    It is accurate whatever the variables' units. Reference: Ferreira, example 12.1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.matrixsqrt([[5, 4], [4, 5]]).round(6)
    array([[2., 1.],
           [1., 2.]])
    """
    return _root(s, inverse=False)


def matrixsqrtinv(s: MatrixLike) -> FrameOrArray:
    """The inverse P Λ^(-1/2) P' of `matrixsqrt`; of a singular matrix, its pseudo-inverse.

    The rank is decided on the correlations, so small units are not taken for zero as they are by
    MultBiplotR's function of this name. Reference: Ferreira, example 12.1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.matrixsqrtinv(fp.datasets.soils()[["Ca", "Mg"]].cov()).round(7)
              Ca        Mg
    Ca  1.496879 -0.435376
    Mg -0.435376  1.565010
    """
    return _root(s, inverse=True)


def eigen_route(blocks: Partition) -> EigenRoute:
    """The canonical pairs, from the eigenvectors of S11^(-1/2) S12 S22⁻¹ S21 S11^(-1/2).

    That is ``matriz``. Its first min(p, q) eigenvalues are on the diagonal of ``Lambda_hat``, their
    roots on that of ``r_U_V``, and its eigenvectors in ``P_hat``. The coefficients are
    ``A_hat_t`` = S11^(-1/2) P and ``B_hat_t`` = S22⁻¹ S21 A / r. ``D_hat`` holds the eigenvectors
    of ``matriz3``, the same product for the second set, each with its partner's sign.
    Constant and collinear variables are named and set aside. Reference: Ferreira, example 12.1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> route = fp.eigen_route(fp.partition_covariance(fp.datasets.soils().cov(), p=2))
    >>> route.A_hat_t.round(6)
    pair         1         2
    Ca   -0.763169  1.359328
    Mg   -0.785688 -1.421795
    """
    blocks = _independent(check_result(blocks, Partition, "partition_covariance"))
    k, first, second = blocks.nvc, _names(blocks.s11), _names(blocks.s22)
    pairs = None if first is None else pair_index(k)
    inv_sqrt_s11 = symmetric_root(np.asarray(blocks.s11), inverse=True)
    inv_sqrt_s22 = symmetric_root(np.asarray(blocks.s22), inverse=True)
    whitened = inv_sqrt_s11 @ np.asarray(blocks.s12) @ inv_sqrt_s22
    matriz = whitened @ whitened.T
    vectors = symmetric_eigen(matriz)[1][:, :k]
    # K'P = D r. Its QR gives both without dividing by r, which may be zero, and pairs tied vectors.
    partners, triangle = np.linalg.qr(whitened.T @ vectors, mode="complete")
    partners[:, :k] *= np.where(triangle.diagonal() < 0, -1.0, 1.0)
    correlations = np.minimum.accumulate(np.minimum(np.abs(triangle.diagonal()), 1.0))
    return EigenRoute(
        blocks.s11,
        blocks.s12,
        blocks.s21,
        blocks.s22,
        inv_sqrt_s11=labelled(inv_sqrt_s11, first, first),
        inv_sqrt_s22=labelled(inv_sqrt_s22, second, second),
        invs22=labelled(inv_sqrt_s22 @ inv_sqrt_s22, second, second),
        matriz=labelled(matriz, first, first),
        matriz3=labelled(whitened.T @ whitened, second, second),
        Lambda_hat=labelled(np.diag(correlations**2), pairs, pairs),
        P_hat=labelled(vectors, first, pairs),
        D_hat=labelled(partners, second, None if second is None else pair_index(blocks.q)),
        A_hat_t=labelled(inv_sqrt_s11 @ vectors, first, pairs),
        B_hat_t=labelled(inv_sqrt_s22 @ partners[:, :k], second, pairs),
        r_U_V=labelled(np.diag(correlations), pairs, pairs),
    )


def structure_correlations(route: EigenRoute) -> StructureCorrelations:
    """The correlations of the variates U and V with the variables of both sets.

    ``r_U_Y1`` is A S11 D11^(-1/2) and ``r_U_Y2`` is A S12 D22^(-1/2), with D the diagonal of S;
    likewise for V. ``res`` holds them all. Reference: Ferreira, example 12.1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> route = fp.eigen_route(fp.partition_covariance(fp.datasets.soils().cov(), p=2))
    >>> fp.structure_correlations(route).r_U_Y1.round(4)
              Ca      Mg
    pair
    1    -0.8753 -0.8720
    2     0.4837 -0.4896
    """
    s, p = np.asarray(check_result(route, EigenRoute, "eigen_route").s), route.p
    first, second, names = _names(route.s11), _names(route.s22), _names(route.s)
    pairs = None if first is None else pair_index(route.nvc)
    variances = s.diagonal()
    u = np.asarray(route.A_hat_t).T @ s[:p] / np.sqrt(variances)
    v = np.asarray(route.B_hat_t).T @ s[p:] / np.sqrt(variances)
    variables = pd.Index(range(1, len(s) + 1) if names is None else names, name="Var.Originais")
    variates = [f"{letter}_hat_{k}" for letter in "UV" for k in range(1, route.nvc + 1)]
    return StructureCorrelations(
        D11=labelled(np.diag(variances[:p]), first, first),
        D22=labelled(np.diag(variances[p:]), second, second),
        r_U_Y1=labelled(u[:, :p], pairs, first),
        r_U_Y2=labelled(u[:, p:], pairs, second),
        r_V_Y1=labelled(v[:, :p], pairs, first),
        r_V_Y2=labelled(v[:, p:], pairs, second),
        res=labelled(np.vstack([u, v]).T, variables, variates),
    )


def quality_of_fit(route: EigenRoute, k: int = 1) -> QualityOfFit:
    """How well the first ``k`` pairs reproduce the covariances.

    With A⁻ = S11^(1/2) C and B⁻ = S22^(1/2) D for those pairs, ``s11_til`` is A⁻A⁻', ``s22_til``
    is B⁻B⁻' and ``s12_til`` is A⁻ r B⁻'. ``E11``, ``E22`` and ``E12`` are what is left, and
    ``SQ_E11``, ``SQ_E22`` and ``SQ_E12`` their sums of squares. Reference: Ferreira, example 12.2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> route = fp.eigen_route(fp.partition_covariance(fp.datasets.soils().cov(), p=2))
    >>> round(fp.quality_of_fit(route, k=1).SQ_E12, 8)
    0.01047876
    """
    s = np.asarray(check_result(route, EigenRoute, "eigen_route").s)
    return quality_of_pairs(s, route.A_hat_t, route.B_hat_t, np.diag(route.r_U_V), k)


def r2_1_k(route: EigenRoute, k: int = 1, standardized: bool = False) -> float:
    """The share of the first set's variance that its first ``k`` variates explain.

    It is tr(A⁻A⁻') / tr(S11); for standardized variables, the sum of the squared correlations of
    variables and variates over p. Reference: Ferreira, example 12.2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> route = fp.eigen_route(fp.partition_covariance(fp.datasets.soils().cov(), p=2))
    >>> round(fp.r2_1_k(route), 6), round(fp.r2_1_k(route, standardized=True), 6)
    (0.76332, 0.763202)
    """
    quality = quality_of_fit(route, k)
    return quality.R2_1_k_standardized if standardized else quality.R2_1_k


def r2_2_k(route: EigenRoute, k: int = 1, standardized: bool = False) -> float:
    """As `r2_1_k`, for the second set: tr(B⁻B⁻') / tr(S22). Reference: Ferreira, example 12.2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> route = fp.eigen_route(fp.partition_covariance(fp.datasets.soils().cov(), p=2))
    >>> round(fp.r2_2_k(route), 6), round(fp.r2_2_k(route, standardized=True), 6)
    (0.816968, 0.853336)
    """
    quality = quality_of_fit(route, k)
    return quality.R2_2_k_standardized if standardized else quality.R2_2_k


def sequential_bartlett(rho: MatrixLike, n: int, p: int, q: int) -> pd.DataFrame:
    """Bartlett's tests that the correlations from each pair on are zero; the first is global.

    After k pairs, chi² = -(n - 1 - (p + q + 1)/2) sum(log(1 - rho²)) over the others, with
    (p - k)(q - k) degrees of freedom. ``rho`` is a vector, or the diagonal matrix ``r_U_V``.
    Reference: Ferreira, example 12.3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.sequential_bartlett([0.75, 0.25], n=25, p=2, q=2).round(4)
           value  statistic  df1  df2  pvalue
    pair
    1     0.4102    19.1612  4.0  NaN  0.0007
    2     0.9375     1.3876  1.0  NaN  0.2388
    """
    p, q = check_count("p", p), check_count("q", q)
    values = canonical_correlations(rho, p, q)
    steps = sequential_test("bartlett", values, complements_of(values), sample_size(n), p, q)
    return steps_table(steps)


def _names(matrix: FrameOrArray) -> pd.Index | None:
    return getattr(matrix, "index", None)


def _split(
    values: Floats, names: pd.Index | None, first: np.ndarray, second: np.ndarray
) -> Partition:
    def block(rows: np.ndarray, columns: np.ndarray) -> FrameOrArray:
        labels = () if names is None else (names[rows], names[columns])
        return labelled(values[np.ix_(rows, columns)], *labels)

    return Partition(
        *(block(rows, columns) for rows in (first, second) for columns in (first, second))
    )


def _independent(blocks: Partition) -> Partition:
    values = np.asarray(blocks.s)
    whitening = whiten_matrix(values, blocks.p)
    report_set_aside(whitening.x, _names(blocks.s11), "the first set")
    report_set_aside(whitening.y, _names(blocks.s22), "the second set")
    return _split(values, _names(blocks.s), whitening.x.kept, blocks.p + whitening.y.kept)


def _root(s: MatrixLike, *, inverse: bool) -> FrameOrArray:
    block = square_matrix([[s]] if np.isscalar(s) else s, "s", triangles=False)
    with refusing_indefinite(block, "s"):
        root = symmetric_root(symmetric_values(block, "s"), inverse=inverse)
    return labelled(root, block.columns, block.columns)
