"""Base R: matrices, tables, readers and random numbers."""

from furtado_py.r.twins.row import Axes, Twin

TWINS: tuple[Twin, ...] = (
    Twin("stats", "cov", "_base", "Covariances"),
    Twin("stats", "var", "_base", "Variances and covariances"),
    Twin("stats", "cor", "_base", "Correlations"),
    Twin("stats", "cov2cor", "_base", "Covariances to correlations"),
    Twin("base", "scale", "_base", "Centred and scaled columns"),
    Twin("base", "solve", "_base", "The inverse, or the solution of a system"),
    Twin(
        "base",
        "eigen",
        "_base",
        "Eigenvalues and eigenvectors",
        axes=Axes("values", (("vectors",),)),
    ),
    Twin(
        "base", "svd", "_base", "The singular value decomposition", axes=Axes("d", (("u",), ("v",)))
    ),
    Twin("expm", "sqrtm", "_base", "The square root of a matrix"),
    Twin("base", "table", "_tables", "Counts of categories"),
    Twin("base", "prop.table", "_tables", "Counts as proportions"),
    Twin("stats", "addmargins", "_tables", "A table with its margins"),
    Twin("stats", "chisq.test", "_tables", "Pearson's chi-square test"),
    Twin("base", "set.seed", "_base", "The start of R's random numbers", "random"),
    Twin("stats", "runif", "_base", "Uniform draws", "random"),
    Twin("stats", "rnorm", "_base", "Normal draws", "random"),
    Twin("base", "sample", "_base", "Samples and permutations", "random"),
    Twin("MASS", "mvrnorm", "_base", "Multivariate normal draws", "random"),
    Twin("base", "summary", "_results", "The summary of a result", "generic"),
    Twin("stats", "predict", "_results", "A result applied to new rows", "generic"),
    Twin("stats", "coef", "_results", "The coefficients of a result", "generic"),
)
