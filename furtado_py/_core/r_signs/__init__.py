"""Arithmetic in R's own order, where the last bit decides the sign of an axis."""
