"""R's names for the figures. Each returns the Axes that it drew on."""

from furtado_py.r._figures.canonical import img_matcor, plt_cc, plt_indiv, plt_var
from furtado_py.r._figures.factoextra import (
    fviz_ca,
    fviz_ca_biplot,
    fviz_ca_col,
    fviz_ca_row,
    fviz_mca,
    fviz_mca_biplot,
    fviz_mca_ind,
    fviz_mca_var,
    fviz_pca,
    fviz_pca_biplot,
    fviz_pca_ind,
    fviz_pca_var,
)
from furtado_py.r._figures.factoextra_bars import fviz_contrib, fviz_cos2, fviz_eig, fviz_screeplot
from furtado_py.r._figures.generic import plot
from furtado_py.r._figures.panels import plotellipses

__all__ = [
    "fviz_ca",
    "fviz_ca_biplot",
    "fviz_ca_col",
    "fviz_ca_row",
    "fviz_contrib",
    "fviz_cos2",
    "fviz_eig",
    "fviz_mca",
    "fviz_mca_biplot",
    "fviz_mca_ind",
    "fviz_mca_var",
    "fviz_pca",
    "fviz_pca_biplot",
    "fviz_pca_ind",
    "fviz_pca_var",
    "fviz_screeplot",
    "img_matcor",
    "plot",
    "plotellipses",
    "plt_cc",
    "plt_indiv",
    "plt_var",
]
