"""yacca, candisc, ade4, factoextra's tables, FactoMineR's PCA, and a first look."""

from furtado_py.r.twins.row import Axes, Twin

_COMPONENTS = Axes(
    "svd$vs",
    (("var$coord", "svd$V", "var$cor"), ("ind$coord", "svd$U", "*$coord", "*$cor", "*$v.test")),
    ("*$contrib", "*$cos2", "*$eta2"),
)
_DUDI = Axes("eig", (("c1", "co"), ("l1", "li")), ("cr",))
_YACCA = Axes(
    "corr",
    (
        ("xcoef", "canvarx", "xstructcorr", "ycrosscorr"),
        ("ycoef", "canvary", "ystructcorr", "xcrosscorr"),
    ),
    ("*corrsq",),
)
_CANDISC = Axes(
    "cancor", (("coef$X", "scores$X", "*.xscores"), ("coef$Y", "scores$Y", "*.yscores"))
)

TWINS: tuple[Twin, ...] = (
    Twin("yacca", "cca", "yacca", "Canonical correlations, loadings and redundancy", axes=_YACCA),
    Twin("yacca", "F.test.cca", "yacca", "Rao's F for each pair"),
    Twin("yacca", "helio.plot", "yacca", "A pair's loadings around a circle", "figure"),
    Twin("candisc", "cancor", "candisc", "Canonical correlations and structure", axes=_CANDISC),
    Twin("candisc", "scores", "candisc", "Their scores"),
    Twin("candisc", "redundancy", "candisc", "Their redundancy"),
    Twin("candisc", "Wilks", "candisc", "Rao's F for each pair"),
    Twin("FactoMineR", "PCA", "_factominer", "Principal component analysis", axes=_COMPONENTS),
    Twin("ade4", "dudi.coa", "_ade4", "Simple correspondence analysis", axes=_DUDI),
    Twin("ade4", "dudi.acm", "_ade4", "Multiple correspondence analysis", axes=_DUDI),
    Twin("factoextra", "get_eigenvalue", "_factoextra", "Eigenvalues and their percentages"),
    Twin("factoextra", "get_eig", "_factoextra", "The same"),
    Twin("factoextra", "get_ca", "_factoextra", "The rows or the columns of a simple analysis"),
    Twin("factoextra", "get_ca_row", "_factoextra", "Its rows"),
    Twin("factoextra", "get_ca_col", "_factoextra", "Its columns"),
    Twin("factoextra", "get_mca", "_factoextra", "One side of a multiple analysis"),
    Twin("factoextra", "get_mca_var", "_factoextra", "Its categories or variables"),
    Twin("factoextra", "get_mca_ind", "_factoextra", "Its individuals"),
    Twin("factoextra", "get_pca", "_factoextra", "One side of a principal component analysis"),
    Twin("factoextra", "get_pca_var", "_factoextra", "Its variables"),
    Twin("factoextra", "get_pca_ind", "_factoextra", "Its individuals"),
    Twin("graphics", "pairs", "_figures", "A scatter plot for each pair of columns", "figure"),
    Twin("graphics", "mosaicplot", "_figures", "A table of counts as tiles", "figure"),
    Twin("gplots", "balloonplot", "_figures", "A table of counts as balloons", "figure"),
    Twin("corrplot", "corrplot", "_figures", "A matrix of correlations as glyphs", "figure"),
    Twin("CCA", "img.estim.regul", "_figures", "The scores of a grid of ridges", "figure"),
)
