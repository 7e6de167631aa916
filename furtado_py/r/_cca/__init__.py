"""R's CCA package."""

from furtado_py.r._cca.fits import cc, comput, estim_regul, loo, matcor, rcc

__all__ = ["cc", "comput", "estim_regul", "loo", "matcor", "rcc"]
