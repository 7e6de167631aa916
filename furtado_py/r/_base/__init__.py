"""The functions of base R with which course scripts do the algebra by hand."""

from furtado_py.r._base.canonical import cancor
from furtado_py.r._base.matrices import eigen, solve, sqrtm, svd
from furtado_py.r._base.moments import cor, cov, cov2cor, scale, var

__all__ = ["cancor", "cor", "cov", "cov2cor", "eigen", "scale", "solve", "sqrtm", "svd", "var"]
