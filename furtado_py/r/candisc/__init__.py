"""Canonical correlation in R's candisc package (Friendly and Fox): ``r.candisc.cancor``."""

from furtado_py._loading import attach
from furtado_py.r._abbreviations import abbreviating

__getattr__, __dir__, __all__ = attach(__name__, __file__, abbreviating)
