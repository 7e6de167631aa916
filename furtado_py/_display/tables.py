"""Labelled tables that the steps and the analyses share."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import reduce_between, reduce_set
from furtado_py._core.canonical.significance import Steps
from furtado_py._core.types import Floats
from furtado_py.errors import check_count

Matrix: TypeAlias = Any
"""A DataFrame where the input had labels, and an array where it had none."""


def pair_index(count: int) -> pd.Index:
    """The pairs, numbered from 1."""
    return pd.RangeIndex(1, count + 1, name="pair")


def labelled(values: Floats, index: Any = None, columns: Any = None) -> Matrix:
    """A frame or series over the same memory, or the bare array when there are no labels."""
    if index is None and columns is None:
        return values
    if values.ndim == 1:
        return pd.Series(values, index=index, copy=False)
    return pd.DataFrame(values, index=index, columns=columns, copy=False)


def steps_table(steps: Steps) -> pd.DataFrame:
    """A test table: row k tests that the correlations from pair k on are all zero."""
    return labelled(np.column_stack(steps), pair_index(len(steps.value)), Steps._fields)


@dataclass(frozen=True, eq=False)
class QualityOfFit:
    """How well the first k pairs reproduce the covariances, under the book's names.

    ``A_hat_k_menos`` is S11 A for the first k pairs, ``s11_til`` its product with
    its transpose, ``E11 = s11 - s11_til``, and ``SQ_E11`` the sum of squares of ``E11``; likewise
    for the second set and between the sets. ``R2_1_k = tr(s11_til) / tr_s11``, and
    ``R2_1_k_standardized`` is the same share for standardized variables.
    """

    k: int
    A_hat_k_menos: Matrix
    B_hat_k_menos: Matrix
    s11_til: Matrix
    s22_til: Matrix
    s12_til: Matrix
    E11: Matrix
    E22: Matrix
    E12: Matrix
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
    def aj_t(self) -> Matrix:
        """The script's other name for ``A_hat_k_menos``."""
        return self.A_hat_k_menos

    @property
    def bj_t(self) -> Matrix:
        """The script's other name for ``B_hat_k_menos``."""
        return self.B_hat_k_menos


def quality_table(
    covariances: Floats, a: Matrix, b: Matrix, correlations: Floats, k: int
) -> QualityOfFit:
    """The quality of fit of k pairs with coefficients ``a`` and ``b``, labelled as those are."""
    k, p = check_count("k", k, 1, len(correlations)), len(a)
    x = reduce_set(covariances[:p, :p], np.asarray(a)[:, :k])
    y = reduce_set(covariances[p:, p:], np.asarray(b)[:, :k])
    between = reduce_between(x, y, correlations[:k])
    residual = covariances[:p, p:] - between
    first, second = getattr(a, "index", None), getattr(b, "index", None)
    pairs = None if first is None else pair_index(k)
    return QualityOfFit(
        k=k,
        A_hat_k_menos=labelled(x.pattern, first, pairs),
        B_hat_k_menos=labelled(y.pattern, second, pairs),
        s11_til=labelled(x.fitted, first, first),
        s22_til=labelled(y.fitted, second, second),
        s12_til=labelled(between, first, second),
        E11=labelled(x.residual, first, first),
        E22=labelled(y.residual, second, second),
        E12=labelled(residual, first, second),
        SQ_E11=float(np.sum(x.residual**2)),
        SQ_E22=float(np.sum(y.residual**2)),
        SQ_E12=float(np.sum(residual**2)),
        tr_s11=float(covariances.diagonal()[:p].sum()),
        tr_s22=float(covariances.diagonal()[p:].sum()),
        R2_1_k=x.share,
        R2_2_k=y.share,
        R2_1_k_standardized=x.standardized_share,
        R2_2_k_standardized=y.standardized_share,
    )
