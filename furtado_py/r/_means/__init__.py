"""Normality, and the comparison of means and of covariances."""

from furtado_py.r._means.assumptions import boxM, mahalanobis, shapiro_test
from furtado_py.r._means.fitting import manova
from furtado_py.r._means.results import Manova, summary_aov

__all__ = ["Manova", "boxM", "mahalanobis", "manova", "shapiro_test", "summary_aov"]
