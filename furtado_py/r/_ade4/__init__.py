"""The correspondence analyses of R's ade4 package (Dray and Dufour 2007)."""

from furtado_py.r._ade4.analyses import dudi_acm, dudi_coa
from furtado_py.r._ade4.results import Dudi, DudiAcm, DudiCoa

__all__ = ["Dudi", "DudiAcm", "DudiCoa", "dudi_acm", "dudi_coa"]
