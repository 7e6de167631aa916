"""Discriminant analysis, as in the MASS package."""

from furtado_py.r._discriminants.linear import Lda, lda
from furtado_py.r._discriminants.quadratic import Qda, qda

__all__ = ["Lda", "Qda", "lda", "qda"]
