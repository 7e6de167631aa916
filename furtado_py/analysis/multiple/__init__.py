"""Multiple and joint correspondence analysis, with labels."""

from furtado_py._core.correspondence.methods import METHODS
from furtado_py.analysis.multiple.fitting import multiple_correspondence
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit

__all__ = ["METHODS", "MultipleCorrespondenceFit", "multiple_correspondence"]
