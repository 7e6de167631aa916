"""Trees of clusters, and k-means."""
