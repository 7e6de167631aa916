"""The functions of base R with which course scripts do the algebra by hand."""

from furtado_py.r._base.binding import cbind, rbind
from furtado_py.r._base.canonical import cancor
from furtado_py.r._base.matrices import chol, solve, sqrtm
from furtado_py.r._base.moments import cor, cov, cov2cor, scale, var
from furtado_py.r._base.random import mvrnorm, rnorm, runif, sample, set_seed
from furtado_py.r._base.spectra import eigen, svd

__all__ = [
    "cancor",
    "cbind",
    "chol",
    "cor",
    "cov",
    "cov2cor",
    "eigen",
    "mvrnorm",
    "rbind",
    "rnorm",
    "runif",
    "sample",
    "scale",
    "set_seed",
    "solve",
    "sqrtm",
    "svd",
    "var",
]
