"""The table of twins. It imports none of the functions that it lists.

The cross-check and the evidence read it, and ``scripts/refresh-twins`` writes the names of ``r``
and the look-up page's index from it.
"""

from dataclasses import replace

from furtado_py.r.twins.row import Axes, LabelSource, Loose, Skip, Twin, python_name

__all__ = ["TWINS", "Axes", "Twin", "python_name"]

_EIGEN = Axes("values", (("vectors",),))
_SVD = Axes("d", (("u",), ("v",)))
_PAIRS = Axes(
    "cor",
    (("xcoef", "scores$*xscores"), ("ycoef", "scores$*yscores")),
    scalings={("?coef", "scores$?scores"): "sample size"},
    coefficients={"xcoef": "xcenter", "ycoef": "ycenter"},
)
_LABELS = (Skip(("names$*",), "They repeat the labels of the input."),)
_CA_PACKAGE = Axes(
    "sv",
    (("colcoord", "colpcoord"), ("rowcoord", "rowpcoord")),
    ("rowctr", "rowcor", "colctr", "colcor"),
    listed=("inertia.e",),
    scalings={("???coord", "???pcoord"): "singular values", ("???ctr", "???cor"): "hundreds"},
)
_FACTOMINER = Axes(
    "svd$vs",
    (),
    ("*$contrib", "*$cos2", "*$eta2"),
    listed=("eig",),
    argument="ncp",
    may_stop=True,  # from FactoMineR 2.15 on
    scalings={
        ("row$coord", "col$coord"): "singular values",
        ("*$contrib",): "hundreds",
        ("*$cos2",): "hundreds",
    },
)
_VECTORS = {"svd$U": "call$marge.row", "svd$V": "call$marge.col"}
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
_MODEL = Skip(
    ("xlevels*", "contrasts*", "model*", "na.action", "*$xlevels*", "*$contrasts*"),
    "R keeps the pieces of the formula for its own methods.",
)

TWINS: tuple[Twin, ...] = (
    # Base R: matrices, tables, readers, random numbers and generics
    Twin("stats", "cov", "_base", "Covariances"),
    Twin("stats", "var", "_base", "Variances and covariances"),
    Twin("stats", "cor", "_base", "Correlations"),
    Twin("stats", "cov2cor", "_base", "Covariances to correlations"),
    Twin("base", "scale", "_base", "Centred and scaled columns"),
    Twin("base", "solve", "_base", "The inverse, or the solution of a system"),
    Twin("base", "eigen", "_base", "Eigenvalues and eigenvectors", axes=_EIGEN),
    Twin("base", "svd", "_base", "The singular value decomposition", axes=_SVD),
    Twin("base", "chol", "_base", "The Cholesky factor"),
    Twin("base", "cbind", "_base", "Columns side by side"),
    Twin("base", "rbind", "_base", "Rows one under another"),
    Twin("expm", "sqrtm", "_base", "The square root of a matrix"),
    Twin("base", "table", "_tables", "Counts of categories"),
    Twin("base", "prop.table", "_tables", "Counts as proportions"),
    Twin("base", "proportions", "_tables", "The same"),
    Twin("stats", "xtabs", "_tables", "Counts by a formula"),
    Twin("base", "margin.table", "_tables", "Sums over some ways of a table"),
    Twin("stats", "ftable", "_tables", "A table of many ways, laid flat"),
    Twin("stats", "addmargins", "_tables", "A table with its margins"),
    Twin("stats", "chisq.test", "_tables", "Pearson's chi-square test"),
    Twin("utils", "read.table", "_readers", "A data frame from text", "input"),
    Twin("utils", "read.csv", "_readers", "The same with commas", "input"),
    Twin("utils", "read.csv2", "_readers", "The same with semicolons and a decimal comma", "input"),
    Twin("utils", "read.delim", "_readers", "The same with tabs", "input"),
    Twin("utils", "read.delim2", "_readers", "The same with tabs and a decimal comma", "input"),
    Twin("base", "readRDS", "_readers", "An object that R saved", "input"),
    Twin("utils", "data", "_readers", "R's data sets", "input"),
    Twin("base", "set.seed", "_base", "The start of R's random numbers", "random"),
    Twin("stats", "runif", "_base", "Uniform draws", "random"),
    Twin("stats", "rnorm", "_base", "Normal draws", "random"),
    Twin("base", "sample", "_base", "Samples and permutations", "random"),
    Twin("MASS", "mvrnorm", "_base", "Multivariate normal draws", "random"),
    Twin("base", "summary", "_generics", "The summary of a result or of data", "generic"),
    Twin("base", "print", "_generics", "Anything in R's layout", "generic"),
    Twin("base", "names", "_generics", "The names of fields, columns or values", "generic"),
    Twin("stats", "predict", "_generics", "A result applied to new rows", "generic"),
    Twin("stats", "coef", "_generics", "The coefficients of a result", "generic"),
    Twin("stats", "fitted", "_generics", "Its fitted values", "generic"),
    Twin("stats", "residuals", "_generics", "Its residuals", "generic"),
    # Canonical correlation
    Twin(
        "stats",
        "cancor",
        "_base",
        "Canonical correlations",
        axes=_PAIRS,
        marks=("cor", "xcoef", "ycoef", "xcenter"),
        analysis="cca",
    ),
    Twin(
        "CCA",
        "cc",
        "_cca",
        "Canonical correlations, with scores and loadings",
        axes=_PAIRS,
        skipped=_LABELS,
        marks=("cor", "xcoef", "ycoef", "scores$xscores"),
        analysis="cca",
    ),
    Twin("CCA", "rcc", "_cca", "The same with a ridge", axes=_PAIRS, skipped=_LABELS),
    Twin("CCA", "comput", "_cca", "Scores and loadings of given coefficients"),
    Twin("CCA", "matcor", "_cca", "Correlations within and between the sets"),
    Twin("CCA", "loo", "_cca", "The leave-one-out score of a ridge"),
    Twin("CCA", "estim.regul", "_cca", "That score over a grid of ridges"),
    Twin("CCP", "p.asym", "_ccp", "Asymptotic tests of the correlations"),
    Twin("CCP", "p.perm", "_ccp", "Their permutation test", "random"),
    # Correspondence analysis by the ca and FactoMineR packages
    Twin(
        "ca",
        "ca",
        "_ca",
        "Simple correspondence analysis",
        axes=replace(_CA_PACKAGE, argument="nd"),
        names=LabelSource(
            rows={"row[nmdic]*": "rownames", "col[nmdic]*": "colnames", "N": "rownames"},
            columns={"N": "colnames"},
            positions={"rowsup": "rownames", "colsup": "colnames"},
        ),
        marks=("sv", "rowcoord", "colcoord", "rowsup"),
        analysis="ca",
    ),
    Twin(
        "ca",
        "mjca",
        "_ca",
        "Multiple and joint correspondence analysis",
        axes=_CA_PACKAGE,
        names=LabelSource(
            rows={
                "row[nmdicp]*": "rownames",
                "colnames": "colnames",
                **dict.fromkeys(("col[mdicp]*", "levelnames", "Burt*"), "levelnames"),
            },
            columns={"Burt*": "levelnames", "indmat": "levelnames"},
            positions={"colsup": "levelnames", "subsetcol": "factors"},
        ),
        skipped=(
            Skip(
                ("rowdist", "rowinertia"),
                "This method analyses the Burt matrix, which gives individuals no inertia, and "
                "R's values are not their chi-square distances.",
                unless=("lambda", "indicator"),
            ),
        ),
        marks=("sv", "lambda", "levelnames", "colcoord"),
        analysis="mca",
    ),
    Twin(
        "ca",
        "cacoord",
        "_ca",
        "Coordinates in a map's scaling",
        axes=Axes("", (("columns", ""), ("rows",))),
    ),
    Twin("ca", "caconv", "_ca", "Between tables, answers, indicator and Burt matrices"),
    Twin(
        "FactoMineR",
        "CA",
        "_factominer",
        "Simple correspondence analysis",
        axes=replace(
            _FACTOMINER,
            sides=(
                ("col$coord", "svd$V", "col.sup$coord"),
                ("row$coord", "svd$U", "*$coord", "*$v.test", "coord"),
            ),
        ),
        names=LabelSource({**_VECTORS, "row$inertia": "row$coord", "col$inertia": "col$coord"}),
        marks=("eig", "row$coord", "col$coord", "svd$vs"),
        analysis="ca",
    ),
    Twin(
        "FactoMineR",
        "MCA",
        "_factominer",
        "Multiple correspondence analysis",
        axes=replace(
            _FACTOMINER,
            sides=(
                ("var$coord", "svd$V", "var$v.test"),
                ("ind$coord", "svd$U", "*$coord", "*$v.test", "coord"),
            ),
        ),
        names=LabelSource(_VECTORS),
        marks=("eig", "ind$coord", "var$coord", "svd$vs", "var$eta2"),
        analysis="mca",
    ),
    Twin(
        "FactoMineR",
        "dimdesc",
        "_factominer",
        "What each axis is tied to",
        skipped=(Skip(("*$quanti$n",), "FactoMineR has this column from 2.14 on."),),
    ),
    Twin(
        "FactoMineR",
        "HCPC",
        "_factominer",
        "Clusters on principal axes",
        skipped=(
            Skip(("call$t$res*",), "It is the analysis that was clustered."),
            Skip(
                ("call$t$tree$merge", "call$t$tree$order", "call$t$tree$labels", "call$X*"),
                "Rounding decides the order of equal points, and so the numbers of the leaves.",
            ),
        ),
        marks=("data.clust*", "call$t$within"),
    ),
    Twin("FactoMineR", "catdes", "_factominer", "What marks each level of a factor"),
    Twin("FactoMineR", "descfreq", "_factominer", "What marks each row of a table"),
    # Other packages, and the figures for a first look at data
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
    # Components, factors, means, discriminants and clusters
    Twin(
        "stats",
        "prcomp",
        "_components",
        "Principal components of data",
        axes=Axes("sdev", (("rotation", "x", ""),)),
        skipped=(_MODEL,),
        marks=("sdev", "rotation"),
    ),
    Twin(
        "stats",
        "princomp",
        "_components",
        "Principal components of covariances",
        axes=Axes("sdev", (("loadings", "scores", ""),)),
        skipped=(_MODEL,),
        marks=("sdev", "loadings"),
    ),
    Twin("stats", "loadings", "_components", "The loadings of a result", "generic"),
    Twin(
        "stats",
        "factanal",
        "_factors",
        "Maximum-likelihood factor analysis",
        skipped=(_MODEL, Skip(("criteria",), "It counts the steps of the search.")),
        loose=(
            Loose(
                ("", "loadings", "uniquenesses", "rotmat", "scores", "STATISTIC", "PVAL"),
                5e-4,
                "R stops its search near the third decimal, which is the last that it prints.",
            ),
        ),
        marks=("loadings", "uniquenesses"),
    ),
    Twin("stats", "varimax", "_factors", "The varimax rotation"),
    Twin("stats", "promax", "_factors", "The promax rotation"),
    Twin(
        "psych",
        "KMO",
        "_factors",
        "Sampling adequacy",
        skipped=(Skip(("Call",), "It is the text of the call."),),
        marks=("MSA", "MSAi"),
    ),
    Twin("psych", "cortest.bartlett", "_factors", "The test that nothing is correlated"),
    Twin("stats", "mahalanobis", "_means", "Squared Mahalanobis distances"),
    Twin("stats", "shapiro.test", "_means", "The Shapiro-Wilk test of normality"),
    Twin(
        "stats",
        "manova",
        "_means",
        "Multivariate analysis of variance",
        skipped=(
            _MODEL,
            Skip(
                ("qr$*", "effects", "*$qr$*", "*$effects", "*$residuals", "*$fitted.values"),
                "These are in the basis of R's QR decomposition, which we do not form.",
            ),
            Skip(
                ("(Intercept)$*",), "This stratum holds the grand means alone, which are printed."
            ),
        ),
    ),
    Twin("stats", "summary.aov", "_means", "A table for each response", "generic"),
    Twin("biotools", "boxM", "_means", "Box's test of equal covariances"),
    Twin(
        "MASS",
        "lda",
        "_discriminants",
        "Linear discriminant analysis",
        axes=Axes("svd", (("scaling", "x", ""),)),
        skipped=(_MODEL,),
        marks=("prior", "scaling", "svd"),
    ),
    Twin(
        "MASS",
        "qda",
        "_discriminants",
        "Quadratic discriminant analysis",
        skipped=(_MODEL,),
        marks=("prior", "scaling", "ldet"),
    ),
    Twin("stats", "dist", "_clusters", "Distances between rows"),
    Twin("stats", "as.dist", "_clusters", "A matrix as distances"),
    Twin("base", "as.matrix", "_clusters", "Distances as a matrix"),
    Twin("stats", "hclust", "_clusters", "Hierarchical clustering", marks=("merge", "height")),
    Twin("stats", "cutree", "_clusters", "The clusters of a tree"),
    Twin("stats", "cophenetic", "_clusters", "The distances of a tree"),
    Twin("stats", "kmeans", "_clusters", "k-means", "random", marks=("cluster", "withinss")),
    Twin(
        "stats",
        "cmdscale",
        "_clusters",
        "Classical multidimensional scaling",
        axes=Axes("eig", (("", "points"),)),
    ),
    Twin("stats", "screeplot", "_figures", "The variances of components", "figure"),
    Twin("stats", "biplot", "_figures", "Rows and variables on two components", "figure"),
    Twin("stats", "qqnorm", "_figures", "Values against normal quantiles", "figure"),
    Twin("stats", "qqline", "_figures", "The line through the quartiles", "figure"),
    Twin("stats", "rect.hclust", "_figures", "Boxes around a dendrogram's clusters", "figure"),
    # The figures of results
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
