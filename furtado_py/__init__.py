"""Canonical correlation and correspondence analysis with R's numbers, signs included."""

import lazy_loader

# The names are listed in __init__.pyi, and load on first use so that the command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

__version__ = "0.1.0"
