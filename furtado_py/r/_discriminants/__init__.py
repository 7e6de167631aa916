"""Discriminant analysis, as in the MASS package."""
