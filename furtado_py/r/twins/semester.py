"""Components, factors, means, discriminants and clusters."""

from furtado_py.r.twins.row import Axes, Loose, Skip, Twin

_MODEL = Skip(
    ("xlevels*", "contrasts*", "model*", "na.action", "*$xlevels*", "*$contrasts*"),
    "R keeps the pieces of the formula for its own methods.",
)

TWINS: tuple[Twin, ...] = (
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
)
