"""Until the fits call their own figures."""

from furtado_py.analysis.multiple.figures import draw as draw_multiple
from furtado_py.analysis.simple.figures import dense_table
from furtado_py.analysis.simple.figures import draw as draw_simple

__all__ = ["dense_table", "draw_multiple", "draw_simple"]
