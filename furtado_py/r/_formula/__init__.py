"""R's model formulas: their terms, their variables in the data, and the model matrix."""

from furtado_py.r._formula.design import model_matrix
from furtado_py.r._formula.model import Model, model_frame

__all__ = ["Model", "model_frame", "model_matrix"]
