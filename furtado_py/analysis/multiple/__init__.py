"""Multiple and joint correspondence analysis, with labels."""

from furtado_py._core.correspondence.methods import METHODS
from furtado_py.analysis.multiple.fitting import (
    multiple_correspondence,
    multiple_correspondence_from_matrix,
)
from furtado_py.analysis.multiple.inference import MultipleAxis
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit

__all__ = [
    "METHODS",
    "MultipleAxis",
    "MultipleCorrespondenceFit",
    "multiple_correspondence",
    "multiple_correspondence_from_matrix",
]
