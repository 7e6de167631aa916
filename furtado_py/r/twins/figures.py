"""Figures."""

from furtado_py.r.twins.row import Twin

TWINS: tuple[Twin, ...] = (
    Twin("base", "plot", "_figures", "The figure of a result", "figure"),
    Twin("CCA", "plt.cc", "_figures", "Variables and individuals", "figure"),
    Twin("CCA", "plt.var", "_figures", "The circle of correlations", "figure"),
    Twin("CCA", "plt.indiv", "_figures", "The individuals' scores", "figure"),
    Twin("CCA", "img.matcor", "_figures", "Correlations as colours", "figure"),
    Twin("FactoMineR", "plotellipses", "_figures", "An ellipse for each category", "figure"),
    Twin("factoextra", "fviz_eig", "_figures", "The eigenvalues as bars", "figure"),
    Twin("factoextra", "fviz_screeplot", "_figures", "The eigenvalues as bars", "figure"),
    Twin("factoextra", "fviz_contrib", "_figures", "Contributions as bars", "figure"),
    Twin("factoextra", "fviz_cos2", "_figures", "Squared cosines as bars", "figure"),
    Twin("factoextra", "fviz_ca_row", "_figures", "The map of the rows", "figure"),
    Twin("factoextra", "fviz_ca_col", "_figures", "The map of the columns", "figure"),
    Twin("factoextra", "fviz_ca_biplot", "_figures", "Rows and columns", "figure"),
    Twin("factoextra", "fviz_ca", "_figures", "Rows and columns", "figure"),
    Twin("factoextra", "fviz_mca_var", "_figures", "Categories, or variables", "figure"),
    Twin("factoextra", "fviz_mca_ind", "_figures", "The map of the individuals", "figure"),
    Twin("factoextra", "fviz_mca_biplot", "_figures", "Individuals and categories", "figure"),
    Twin("factoextra", "fviz_mca", "_figures", "Individuals and categories", "figure"),
    Twin("factoextra", "fviz_pca_ind", "_figures", "The map of the individuals", "figure"),
    Twin("factoextra", "fviz_pca_var", "_figures", "The variables as arrows", "figure"),
    Twin("factoextra", "fviz_pca_biplot", "_figures", "Individuals and variables", "figure"),
    Twin("factoextra", "fviz_pca", "_figures", "Individuals and variables", "figure"),
    Twin("factoextra", "fviz_ellipses", "_figures", "An ellipse for each category", "figure"),
    Twin("factoextra", "fviz_cluster", "_figures", "Clusters on principal axes", "figure"),
)
