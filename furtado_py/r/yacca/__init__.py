"""R's yacca package (Butts): ``r.yacca.cca``, with its test, its summary and its figure."""

from furtado_py.r._loading import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
