"""The labelled canonical correlation analysis."""

from furtado_py.analysis.canonical.diagnostics import Diagnostics
from furtado_py.analysis.canonical.fitting import (
    canonical_correlation,
    canonical_correlation_from_matrix,
)
from furtado_py.analysis.canonical.inference import Bootstrap, CrossValidation, PermutationTest
from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.analysis.canonical.variables import VariableSet

__all__ = [
    "Bootstrap",
    "CanonicalFit",
    "CanonicalGroups",
    "CrossValidation",
    "Diagnostics",
    "PermutationTest",
    "VariableSet",
    "canonical_correlation",
    "canonical_correlation_from_matrix",
]
