"""R's FactoMineR package."""

from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.components import PCA
from furtado_py.r._factominer.dimensions import dimdesc
from furtado_py.r._factominer.multiple import MCA
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._factominer.simple import CA

__all__ = ["CA", "MCA", "PCA", "CAResult", "MCAResult", "PCAResult", "dimdesc"]
