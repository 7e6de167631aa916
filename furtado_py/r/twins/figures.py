"""Figures."""

from furtado_py.r.twins.row import Twin

TWINS: tuple[Twin, ...] = (
    Twin("base", "plot", "_figures", "The figure of a result", "figure"),
    Twin("CCA", "plt.cc", "_figures", "Variables and individuals", "figure"),
    Twin("CCA", "plt.var", "_figures", "The circle of correlations", "figure"),
    Twin("CCA", "plt.indiv", "_figures", "The individuals' scores", "figure"),
    Twin("CCA", "img.matcor", "_figures", "Correlations as colours", "figure"),
)
