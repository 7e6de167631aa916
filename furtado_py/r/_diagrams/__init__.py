"""The figures of components, normality, discriminants and trees."""

from furtado_py.r._diagrams.components import biplot, screeplot
from furtado_py.r._diagrams.quantiles import qqline, qqnorm
from furtado_py.r._diagrams.trees import rect_hclust

__all__ = ["biplot", "qqline", "qqnorm", "rect_hclust", "screeplot"]
