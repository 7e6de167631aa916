"""The book's quality of fit: how well some canonical pairs reproduce the covariances."""

from dataclasses import dataclass

import numpy as np

from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray, labelled, pair_index
from furtado_py.errors import check_count


@dataclass(frozen=True, eq=False)
class QualityOfFit:
    """How well the first k pairs reproduce the covariances, under the book's names.

    ``A_hat_k_menos`` is S11 A for the first k pairs, ``s11_til`` its product with
    its transpose, ``E11 = s11 - s11_til``, and ``SQ_E11`` the sum of squares of ``E11``; likewise
    for the second set and between the sets. ``R2_1_k = tr(s11_til) / tr_s11``, and
    ``R2_1_k_standardized`` is the same share for standardized variables.
    """

    k: int
    A_hat_k_menos: FrameOrArray
    B_hat_k_menos: FrameOrArray
    s11_til: FrameOrArray
    s22_til: FrameOrArray
    s12_til: FrameOrArray
    E11: FrameOrArray
    E22: FrameOrArray
    E12: FrameOrArray
    SQ_E11: float
    SQ_E22: float
    SQ_E12: float
    tr_s11: float
    tr_s22: float
    R2_1_k: float
    R2_2_k: float
    R2_1_k_standardized: float
    R2_2_k_standardized: float

    @property
    def aj_t(self) -> FrameOrArray:
        """The script's other name for ``A_hat_k_menos``."""
        return self.A_hat_k_menos

    @property
    def bj_t(self) -> FrameOrArray:
        """The script's other name for ``B_hat_k_menos``."""
        return self.B_hat_k_menos


def quality_of_pairs(
    s: Floats, a: FrameOrArray, b: FrameOrArray, correlations: Floats, k: int
) -> QualityOfFit:
    """For the covariances ``s`` and the coefficients ``a`` and ``b``, labelled as those are."""
    k, p = check_count("k", k, 1, len(correlations)), len(a)
    s11, s22, s12 = s[:p, :p], s[p:, p:], s[:p, p:]
    a_minus, b_minus = s11 @ np.asarray(a)[:, :k], s22 @ np.asarray(b)[:, :k]
    s11_til, s22_til = a_minus @ a_minus.T, b_minus @ b_minus.T
    s12_til = (a_minus * correlations[:k]) @ b_minus.T
    e11, e22, e12 = s11 - s11_til, s22 - s22_til, s12 - s12_til
    first, second = getattr(a, "index", None), getattr(b, "index", None)
    pairs = None if first is None else pair_index(k)
    return QualityOfFit(
        k=k,
        A_hat_k_menos=labelled(a_minus, first, pairs),
        B_hat_k_menos=labelled(b_minus, second, pairs),
        s11_til=labelled(s11_til, first, first),
        s22_til=labelled(s22_til, second, second),
        s12_til=labelled(s12_til, first, second),
        E11=labelled(e11, first, first),
        E22=labelled(e22, second, second),
        E12=labelled(e12, first, second),
        SQ_E11=float(np.sum(e11**2)),
        SQ_E22=float(np.sum(e22**2)),
        SQ_E12=float(np.sum(e12**2)),
        tr_s11=float(s11.trace()),
        tr_s22=float(s22.trace()),
        R2_1_k=float(s11_til.trace() / s11.trace()),
        R2_2_k=float(s22_til.trace() / s22.trace()),
        R2_1_k_standardized=float((s11_til.diagonal() / s11.diagonal()).mean()),
        R2_2_k_standardized=float((s22_til.diagonal() / s22.diagonal()).mean()),
    )
