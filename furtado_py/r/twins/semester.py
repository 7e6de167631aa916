"""Components, factors, means, discriminants and clusters."""

from furtado_py.r.twins.row import Twin

TWINS: tuple[Twin, ...] = (
    Twin("stats", "dist", "_clusters", "Distances between rows"),
    Twin("stats", "as.dist", "_clusters", "A matrix as distances"),
    Twin("base", "as.matrix", "_clusters", "Distances as a matrix"),
    Twin("stats", "hclust", "_clusters", "Hierarchical clustering"),
    Twin("stats", "cutree", "_clusters", "The clusters of a tree"),
    Twin("stats", "cophenetic", "_clusters", "The distances of a tree"),
    Twin("stats", "kmeans", "_clusters", "k-means", "random"),
    Twin("stats", "fitted", "_clusters", "The centre of each row's cluster", "generic"),
)
