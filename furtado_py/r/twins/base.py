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
    Twin("base", "chol", "_base", "The Cholesky factor"),
    Twin("base", "cbind", "_base", "Columns side by side"),
    Twin("base", "rbind", "_base", "Rows one under another"),
    Twin("expm", "sqrtm", "_base", "The square root of a matrix"),
    Twin("base", "table", "_tables", "Counts of categories"),
    Twin("base", "prop.table", "_tables", "Counts as proportions"),
    Twin("base", "margin.table", "_tables", "Sums over some ways of a table"),
    Twin("stats", "ftable", "_tables", "A table of many ways, laid flat"),
    Twin("stats", "addmargins", "_tables", "A table with its margins"),
    Twin("stats", "chisq.test", "_tables", "Pearson's chi-square test"),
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
)
