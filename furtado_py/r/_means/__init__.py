"""Normality, and the comparison of means and of covariances."""
