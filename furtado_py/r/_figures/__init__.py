"""R's names for the figures. Each returns the Axes that it drew on."""

from furtado_py.r._figures.canonical import img_matcor, plt_cc, plt_indiv, plt_var
from furtado_py.r._figures.generic import plot

__all__ = ["img_matcor", "plot", "plt_cc", "plt_indiv", "plt_var"]
