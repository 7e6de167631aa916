"""Canonical correlation and correspondence analysis with R's numbers, signs included."""

from furtado_py._loading import attach

# The names are listed in __init__.pyi.
__getattr__, __dir__, __all__ = attach(__name__, __file__)

__version__ = "0.2.1"
