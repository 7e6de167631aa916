"""Clustering and scaling."""

from furtado_py.r._clusters.distances import Dist, as_dist, as_matrix, dist
from furtado_py.r._clusters.partitions import Kmeans, fitted, kmeans
from furtado_py.r._clusters.scaling import cmdscale
from furtado_py.r._clusters.trees import Hclust, cophenetic, cutree, hclust

__all__ = [
    "Dist", "Hclust", "Kmeans", "as_dist", "as_matrix", "cmdscale", "cophenetic", "cutree",
    "dist", "fitted", "hclust", "kmeans",
]  # fmt: skip
