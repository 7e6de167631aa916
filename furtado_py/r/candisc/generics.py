"""The generics of ``r`` for which candisc has methods."""

from furtado_py.r._figures.generic import plot
from furtado_py.r._generics import coef, summary

__all__ = ["coef", "plot", "summary"]
