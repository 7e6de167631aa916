"""Factor analysis."""

from furtado_py.r._factors.adequacy import KMO, cortest_bartlett
from furtado_py.r._factors.likelihood import Factanal, factanal
from furtado_py.r._factors.rotations import promax, varimax

__all__ = ["KMO", "Factanal", "cortest_bartlett", "factanal", "promax", "varimax"]
