"""R's yacca package (Butts): ``r.yacca.cca``, with its test, its summary and its figure."""

from furtado_py._loading import attach
from furtado_py.r._abbreviations import abbreviating

__getattr__, __dir__, __all__ = attach(__name__, __file__, abbreviating)
