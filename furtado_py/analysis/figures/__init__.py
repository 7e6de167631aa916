"""What ``fit.plot`` draws: each kind of figure, from the fit's own tables."""

from furtado_py.analysis.figures.canonical import draw_canonical, draw_groups
from furtado_py.analysis.figures.correspondence import draw_multiple, draw_simple

__all__ = ["draw_canonical", "draw_groups", "draw_multiple", "draw_simple"]
