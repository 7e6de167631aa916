"""Canonical correlation in R's candisc package (Friendly and Fox): ``r.candisc.cancor``."""

from furtado_py.r._loading import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
