"""Principal components."""

from furtado_py.r._components.of_covariances import Princomp, PrincompSummary, princomp
from furtado_py.r._components.of_rows import Prcomp, PrcompSummary, prcomp
from furtado_py.r._components.pattern import Loadings, loadings

__all__ = [
    "Loadings",
    "Prcomp",
    "PrcompSummary",
    "Princomp",
    "PrincompSummary",
    "loadings",
    "prcomp",
    "princomp",
]
