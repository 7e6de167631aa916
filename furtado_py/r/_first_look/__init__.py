"""The figures with which R scripts first look at their data. Each returns its Axes."""

from furtado_py.r._first_look.correlations import corrplot
from furtado_py.r._first_look.ridges import img_estim_regul
from furtado_py.r._first_look.scatters import pairs
from furtado_py.r._first_look.tables import balloonplot, mosaicplot

__all__ = ["balloonplot", "corrplot", "img_estim_regul", "mosaicplot", "pairs"]
