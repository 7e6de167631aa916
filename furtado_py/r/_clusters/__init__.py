"""Clustering and scaling."""
