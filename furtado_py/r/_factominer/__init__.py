"""R's FactoMineR package."""

from furtado_py.r._factominer.clusters import HCPC, HCPCResult
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.components import PCA
from furtado_py.r._factominer.dimensions import dimdesc
from furtado_py.r._factominer.groups import catdes, descfreq
from furtado_py.r._factominer.multiple import MCA
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._factominer.simple import CA

__all__ = [
    "CA",
    "HCPC",
    "MCA",
    "PCA",
    "CAResult",
    "HCPCResult",
    "MCAResult",
    "PCAResult",
    "catdes",
    "descfreq",
    "dimdesc",
]
