"""Simple correspondence analysis, with labels."""

from furtado_py.analysis.simple.fitting import correspondence
from furtado_py.analysis.simple.inference import Ellipses, MonteCarloTest
from furtado_py.analysis.simple.result import CorrespondenceFit

__all__ = ["CorrespondenceFit", "Ellipses", "MonteCarloTest", "correspondence"]
