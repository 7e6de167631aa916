"""Simple correspondence analysis, with labels."""

from furtado_py.analysis.simple.fit import CorrespondenceFit
from furtado_py.analysis.simple.fitting import correspondence
from furtado_py.analysis.simple.inference import Ellipses, MonteCarloTest

__all__ = ["CorrespondenceFit", "Ellipses", "MonteCarloTest", "correspondence"]
